"""When a game of sheets was played. A date is stated, given or asked; an unknown one stays unknown."""

from collections.abc import Sequence

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import Problem, Remedy, quote
from companion.rules.words import listed
from companion.sheets.check.written_sheet import UnclearDay, WrittenSheet
from companion.table.intake import changes
from companion.table.intake.loose_sheets import Group
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Date, Key, Risk


def find_day(game: Group, told: Day, notes: Notes, is_needed: bool) -> Day:
    """Date a game by its sheets, or else by its file's name. Ask if that is unclear, or if one `is_needed`."""
    if changes.is_day_changed(notes):
        return changes.day_as_changed(UNKNOWN, notes)
    if told and not game[0].document.folders:  # in a folder, it is only for the games that have none
        return told
    hint = told or next(filter(None, (loose.day_in_path for loose in game)), UNKNOWN)
    sheets = [loose.sheet for loose in game]
    if any(sheet.day for sheet in sheets):
        return _written_day(sheets, hint, notes)
    return _ask_for_day(game, hint, notes, is_needed)


def _written_day(sheets: Sequence[WrittenSheet], hint: Day, notes: Notes) -> Day:
    """Give the earliest of the sheets' dates, as exactly as any of them or the hint has it."""
    days = sorted({sheet.day for sheet in sheets} - {UNKNOWN})
    day = next(day for day in days if sum(map(day.covers, days)) == 1)
    dated = [sheet for sheet in sheets if sheet.days]
    if all(any(map(day.agrees_with, sheet.days)) for sheet in dated):
        return hint if day.covers(hint) else day
    notes.add(_dates_differ(dated, day))
    return day


def _dates_differ(sheets: Sequence[WrittenSheet], day: Day) -> Problem:
    dates = listed(f"{sheet.name} {listed(sheet.days, 'or')}" for sheet in sheets)
    message = f"The sheets' dates differ: {dates}. They are taken as one game, begun on {day}."
    return Problem("notice", "dates-differ", message, sheets[0].file)


def _ask_for_day(game: Group, hint: Day, notes: Notes, is_needed: bool) -> Day:
    sheet = next((loose.sheet for loose in game if loose.sheet.unclear_day), game[0].sheet)
    if hint and (hint in sheet.days or not sheet.days):
        return hint
    if sheet.unclear_day and sheet.days:
        return Day(notes.ask(_about_readings(sheet, sheet.unclear_day)))
    return Day(notes.ask(_about_missing_day(game, sheet), is_needed or bool(sheet.unclear_day)))


def _about_readings(sheet: WrittenSheet, unclear: UnclearDay) -> Date:
    readings = unclear.readings
    message = f"The date {quote(unclear.text)} in {unclear.address} may be {listed(readings, 'or')}."
    remedy = Remedy("To settle it, add {}.", "date", (readings[0],))
    return Date(
        key=Key("day"),
        risk=Risk.SLIGHT,
        problem=Problem("notice", "date-unclear", message, sheet.file, None, unclear.address, remedy=remedy),
        words=f"Was it {listed((day.in_words for day in readings), 'or')}?",
        usual=readings[0].year,
        assumption="Only the year is taken.",
        suggestion=readings[0].year,
        readings=readings,
    )


def _about_missing_day(game: Group, sheet: WrittenSheet) -> Date:
    problem = Problem("notice", "undated", "The game has no date on it.", sheet.file)
    if unclear := sheet.unclear_day:
        message = f"The date {quote(unclear.text)} in {unclear.address} can't be read."
        problem = Problem("notice", "date-unclear", message, sheet.file, None, unclear.address)
    photographed = [day for loose in game if (day := loose.day_photographed)]
    return Date(
        key=Key("day"),
        risk=Risk.SLIGHT,
        problem=problem._replace(remedy=Remedy("To settle it, add {}.", "date", ("YYYY-MM-DD",))),
        words="When was it played? A month or a year will do.",
        assumption="It stays undated.",
        suggestion="unknown",
        likely={day: f"{day.in_words}, the day of the photo" for day in photographed[:1]},
    )
