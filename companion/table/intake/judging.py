"""The verdict on one game's sheets: their rules, their cells and sums, their date, and whose sheet is missing."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import IllegalError, Problem, Remedy, has_error, quote
from companion.rules.game import Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names, name_key
from companion.rules.scoring import possible_values
from companion.rules.shape import MAX_COLUMNS
from companion.rules.sheet import Sheet
from companion.rules.words import listed, spelt
from companion.sheets.check.audit import Audited, audit
from companion.sheets.check.notes import in_seat_order
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import WrittenSheet
from companion.table.intake import pictures
from companion.table.intake.grouping import Group
from companion.table.intake.questions import Asker, Key, Options, Question, Risk

Totals = Sequence[tuple[str, int]]


class Judged(NamedTuple):
    #: In seat order.
    sheets: list[Audited]
    rules: HouseRules
    problems: list[Problem]
    #: False if something that may be a score was left out.
    is_all_counted: bool
    #: Those of players who have no sheet.
    totals: Totals
    #: The notice that a player's sheet is missing.
    missing: Problem | None
    #: For each sheet's photo, the sheet's place, which goes into an answer's key.
    places: Mapping[Any, Hashable]

    @property
    def is_sound(self) -> bool:
        """Whether the sheets can be made a game: every score is counted, and is a possible one."""
        return self.is_all_counted and all(each.is_sound for each in self.sheets)


def stated_rules(sheets: Sequence[WrittenSheet]) -> HouseRules | None:
    """Give the rules in the first small print, or else in the first printed page's code."""
    return next((sheet.stamp.rules for sheet in sheets if sheet.stamp), None) or pictures.printed_rules(sheets)


def judge(
    game: Group, of_files: Sequence[Problem], in_force: RulesInForce, options: Options, held: Game | None, asker: Asker
) -> Judged:
    """Settle the rules and audit each sheet.

    `of_files` is what came up in reading the sheets' files. The scores of the game that is `held` settle doubts.
    """
    is_saving = options.goal != "check" and options.assume is Risk.NOTHING
    written = pictures.settled([(each.sheet, each.place) for each in game], held, is_saving, asker)
    of_files = [*of_files, *_given_twice(game)]
    if not in_force.are_a_games_own and (stated := stated_rules(written)):
        in_force = in_force._replace(usual=stated, are_a_games_own=True)
    rules, about_rules = in_force.for_sheets(written)
    pictures.check_rules(written, rules)
    sheets = in_seat_order([audit(sheet, rules) for sheet in written])
    totals, missing = _absent(written, options.totals)
    missing = missing or _lost(game, options)
    problems = [*of_files, *about_rules, *(problem for each in sheets for problem in each.problems)]
    places = {pictures.photo_of(sheet): each.place for sheet, each in zip(written, game, strict=True)}
    return Judged(sheets, rules, problems, not has_error(of_files), totals, missing, places)


def _given_twice(game: Group) -> list[Problem]:
    """Say that one sheet was given twice, so that a player's may be missing. In a folder, it may only be a retake."""
    message = "{} shows the same sheet as {}, so no winner is named. Give one picture of each player's sheet."
    return [
        Problem("error", "same-sheet", message.format(each.twin, each.source), each.sheet.file)
        for each in game
        if each.twin and (len(game) == 1 or not each.document.folders)
    ]


def _lost(game: Group, options: Options) -> Problem | None:
    """Say that a player's sheet may be missing, if one in the game's file could not be read."""
    for each in game:
        if (photo := pictures.photo_of(each.sheet)) and photo.lost and not options.game:
            own = [other for other in game if other.document is each.document]
            if len(game) == 1 or len(own) == photo.in_file:
                message = "A sheet that can't be read may be another player's, so no winner is named."
                return Problem("notice", "sheet-missing", message, photo.file)
    return None


def _absent(sheets: Sequence[WrittenSheet], told: Totals) -> tuple[Totals, Problem | None]:
    """Find the players who have no sheet here, as our own sheets show: those with a total, and any who are missing."""
    here = {name_key(name) for name in (*(sheet.name for sheet in sheets), *dict(told))}
    absent = {name: points for sheet in sheets for name, points in sheet.standings if name_key(name) not in here}
    stamps = [sheet.stamp for sheet in sheets if sheet.stamp]
    is_short = max(len(sheet.standings) for sheet in sheets) > len(here)
    # A workbook lists only the tabs that it has, and totals alone. One tab that was saved as text lists the other tabs.
    if absent and is_short and (sheets[0].tab or stamps[0].totals == len(absent)) and all(absent.values()):
        return [*told, *((name, points or 0) for name, points in absent.items())], None
    seats = max([*(stamp.seat for stamp in stamps), *map(pictures.players_printed, sheets)])
    lacks_the_turn = len(stamps) == len(here) and not any(stamp.next for stamp in stamps)
    if absent and is_short:
        whose = listed(f"{name}'s" for name in absent) + (" sheet is" if len(absent) == 1 else " sheets are")
    elif (seats > len(here) or lacks_the_turn) and any(cell is not None for each in sheets for cell in each.contents):
        whose = "Another player's sheet is"
    else:
        return told, None
    is_photo = pictures.photo_of(sheets[0])
    way = "Add a photo of each player's sheet." if is_photo else "Give the whole workbook, or a file for each player."
    message = f"{whose} missing, so no winner is named. {way}"
    return told, Problem("notice", "sheet-missing", message, sheets[0].file)


def dated(game: Group, told: Day, asker: Asker, is_needed: bool) -> tuple[Day, list[Problem]]:
    """Date a game by its sheets, or else by its file's name. Ask if that is unclear, or if one `is_needed`."""
    first, sheets = game[0], [each.sheet for each in game]
    if told and not first.document.folders:  # in a folder, it is only for the games that have none
        return told, []
    hint = told or next(filter(None, (each.day_in_path for each in game)), UNKNOWN)
    if days := sorted({sheet.day for sheet in sheets if sheet.day}):
        day = next(day for day in days if not any(other != day and day.covers(other) for other in days))
        if all(any(map(day.agrees_with, sheet.days)) for sheet in sheets if sheet.days):
            return hint if day.covers(hint) else day, []
        dates = listed(f"{sheet.name} {listed(sheet.days, 'or')}" for sheet in sheets if sheet.days)
        message = f"The sheets' dates differ: {dates}. They are taken as one game, begun on {day}."
        return day, [Problem("notice", "dates-differ", message, first.sheet.file)]
    sheet = next((sheet for sheet in sheets if sheet.unclear_day), first.sheet)
    unclear, readings = sheet.unclear_day, sheet.days
    if hint in readings or (hint and not readings) or not (unclear or is_needed):
        return hint, []
    remedy = Remedy("To settle it, add {}.", "date", (readings[0] if readings else "YYYY-MM-DD",))
    if unclear:
        fault = f"may be {listed(readings, 'or')}." if readings else "can't be read."
        message = f"The date {quote(unclear.text)} in {unclear.address} {fault}"
        problem = Problem("notice", "date-unclear", message, sheet.file, None, unclear.address, remedy=remedy)
    else:
        problem = Problem("notice", "undated", "The game has no date on it.", sheet.file, remedy=remedy)
    usual = readings[0].year if readings else UNKNOWN
    shown = usual or fallback_day(game)
    choices = {str(number): day for number, day in enumerate(readings, 1)}
    words = f"Was it {listed((day.in_words for day in readings), 'or')}? ({'/'.join(choices)})"
    words = words if readings else "When was it played? A month or a year will do."
    taken = "Only the year is taken." if readings else f"It is taken to be from {shown}."
    return asker.ask(Question(Key("day"), Risk.SLIGHT, problem, words, usual, taken, shown, choices)), []


def fallback_day(game: Group) -> Day:
    """Date an undated game in a folder by its file, and any other by today."""
    return (game[0].document.saved if game[0].document.folders else UNKNOWN) or Day.today()


def game_of_totals(totals: Totals, given: Sequence[tuple[str, str]], usual: HouseRules) -> Game:
    """Make a game of totals alone. Today's usual rules say nothing of an old game, apart from its likely length."""
    rules = HouseRules().updated([("columns", usual.columns), *given])
    most = max(_best_total(rules), _best_total(usual.updated([("columns", rules.columns)])))
    return _with_totals(rules, [], totals, 0, most)


def with_totals(rules: HouseRules, seated: Sequence[Player], totals: Totals, seat: int = 0) -> Game:
    """Make a game of these players, and of others of whom only the total is known."""
    if not all(player.sheet.is_full or player.has_left for player in seated):
        raise IllegalError("A total alone can only go with finished sheets. Fill in the open cells, or leave it out.")
    return _with_totals(rules, seated, totals, seat, _best_total(rules))


def _best_total(rules: HouseRules) -> int:
    return rules.columns * (rules.bonus + sum(possible_values(row, rules)[-1] for row in rules.shape.rows))


def _with_totals(rules: HouseRules, seated: Sequence[Player], totals: Totals, seat: int, most: int) -> Game:
    names = checked_names([*(player.name for player in seated), *(name for name, _ in totals)])[len(seated) :]
    for name, total in totals:
        if not 0 <= total <= most:
            longer = Remedy.of_rules([("columns", str(MAX_COLUMNS))], "For the full game, add {}.")
            raise IllegalError(
                f"{name.strip()} can't have scored {total}: "
                f"a sheet of {spelt(rules.columns, 'column')} holds 0 to {most}.",
                remedy=longer if rules.columns < MAX_COLUMNS else None,
            )
    sheets = [Sheet.of_total(rules.shape, total) for _, total in totals]
    return Game.at(rules, [*seated, *map(Player, names, sheets)], seat)
