"""Which sheets make one game, when it was played, and whose sheet is missing."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from companion.rules.errors import Problem, UnreadableError, quote
from companion.rules.names import name_key
from companion.rules.words import listed
from companion.sheets.check.written_sheet import ORDER_OF_SHEETS, Found, UnclearDay, WrittenSheet

#: A game lasts for days. Sheets that are dated further apart than this are of different games.
_LONGEST_GAME_DAYS = 60


class Dating(NamedTuple):
    #: As much of the date as is sure.
    day: str | None
    #: A written date that somebody should settle, and the notice that says so.
    unclear: UnclearDay | None = None
    doubt: Problem | None = None
    notices: Sequence[Problem] = ()


def dating(sheets: Sequence[WrittenSheet]) -> Dating:
    """Date a game by the earliest day on its sheets. Of 3/4/2002 only the year is sure."""
    dated = [sheet for sheet in sheets if sheet.day]
    if dated:
        days = sorted({sheet.day or "" for sheet in dated})
        first = next(day for day in days if not any(other != day and other.startswith(day) for other in days))
        at_odds = [(each.name, each.unclear_day) for each in sheets if not each.day and _days_apart(dated, [each])]
        if all(first.startswith(day) for day in days) and not at_odds:
            return Dating(first)
        as_written = [f"{name} {quote(unclear.text)}" for name, unclear in at_odds if unclear]
        dates = listed([*(f"{sheet.name} {sheet.day}" for sheet in dated), *as_written])
        message = f"The sheets' dates differ: {dates}. They are taken as one game, begun on {first}."
        return Dating(first, notices=[Problem("notice", message, dated[0].file)])
    for sheet in sheets:
        if unclear := sheet.unclear_day:
            year = unclear.readings[0][:4] if unclear.readings else None
            written = f"The date {quote(unclear.text)} in {unclear.address}"
            if year:
                message = f"{written} may be {listed(unclear.readings, 'or')}, so only the year is taken."
            else:
                message = f"{written} can't be read, so an imported game is dated today."
            advice = f"To settle it, add --date {unclear.readings[0] if year else 'YYYY-MM-DD'}."
            return Dating(year, unclear, Problem("notice", f"{message} {advice}", sheet.file, None, unclear.address))
    return Dating(None)


def _days_of(sheets: Sequence[WrittenSheet]) -> set[str]:
    """Every day that the sheets may be dated."""
    return {
        day
        for sheet in sheets
        for day in ([sheet.day] if sheet.day else sheet.unclear_day.readings if sheet.unclear_day else ())
    }


def _days_apart(one: Sequence[WrittenSheet], other: Sequence[WrittenSheet]) -> int:
    """The least number of days between two sets of sheets; 0 if either has no date."""

    def ordinal(day: str) -> int:
        return date.fromisoformat(f"{day}-01-01"[:10]).toordinal()

    gaps = (
        0 if first.startswith(second) or second.startswith(first) else abs(ordinal(first) - ordinal(second))
        for first in _days_of(one)
        for second in _days_of(other)
    )
    return min(gaps, default=0)


def _by_date(sheets: Sequence[WrittenSheet]) -> list[list[WrittenSheet]]:
    """Part sheets that are dated far apart, if that leaves several players in each part."""
    parts: list[list[WrittenSheet]] = []
    for sheet in sheets:
        if near := next((part for part in parts if _days_apart(part, [sheet]) <= _LONGEST_GAME_DAYS), None):
            near.append(sheet)
        else:
            parts.append([sheet])
    return parts if all(len(part) > 1 for part in parts) else [list(sheets)]


def _may_join(game: Sequence[WrittenSheet], sheet: WrittenSheet) -> bool:
    first = game[0]
    return (
        name_key(sheet.name) not in [name_key(each.name) for each in game]
        and bool(_days_of(game)) == bool(_days_of([sheet]))
        and _days_apart(game, [sheet]) <= _LONGEST_GAME_DAYS
        and _size(first) == _size(sheet)
    )


def _size(sheet: WrittenSheet) -> dict[str, int]:
    return {row.key: len(cells) for row, cells in sheet.rows.items()}


def games_among(files: Sequence[Found]) -> list[Found]:
    """Sort the sheets of many files into games, in the order of the files.

    A file with several players' sheets is a game, or several if their dates lie far apart. A file with one sheet joins
    the nearest in date of the games that are made of such files and lack its player.
    """
    games: list[Found] = []
    loose: list[Found] = []
    for sheets, problems in files:
        if len(sheets) != 1:
            games += [Found(part, list(problems)) for part in _by_date(sheets)]
        elif open_games := [game for game in loose if _may_join(game.sheets, sheets[0])]:
            nearest = min(reversed(open_games), key=lambda game: _days_apart(game.sheets, sheets))
            nearest.sheets.extend(sheets)
            nearest.problems.extend(problems)
        else:
            loose.append(Found(list(sheets), list(problems)))
            games.append(loose[-1])
    return games


def as_one_game(files: Sequence[Found]) -> Found:
    """Put together files that were given as one game, or refuse them if they are plainly two."""
    sheets = [sheet for found in files for sheet in found.sheets]
    sheets = [_renumbered(sheet, number) for number, sheet in enumerate(sheets, 1)]
    problems = [problem for found in files for problem in found.problems]
    whole = [found.sheets for found in files if len(found.sheets) > 1]
    if any(_days_apart(one, other) for one in whole for other in whole):
        raise _several_games(whole)
    if len(parts := _by_date(sheets)) > 1:
        raise _several_games(parts)
    if len(whole) > 1 and not all(map(_days_of, whole)):
        message = (
            f"Each of {listed(_described(each) for each in whole)} may be a game of its own. They are taken as one; "
            "if they are not, give one file at a time."
        )
        problems.append(Problem("notice", message))
    return Found(sheets, problems)


def _renumbered(sheet: WrittenSheet, number: int) -> WrittenSheet:
    return sheet._replace(name=f"Player {number}") if sheet.name_guessed_from == ORDER_OF_SHEETS else sheet


def _described(game: Sequence[WrittenSheet]) -> str:
    files, day = listed(dict.fromkeys(sheet.file for sheet in game)), dating(game).day
    return f"{files} ({listed(sheet.name for sheet in game)}{f', {day}' if day else ''})"


def _several_games(games: Sequence[Sequence[WrittenSheet]]) -> UnreadableError:
    return UnreadableError(
        f"These are {'two' if len(games) == 2 else len(games)} games, not one: {listed(map(_described, games))}. "
        "Give one game at a time, each in files of its own."
    )


def missing_sheets(sheets: Sequence[WrittenSheet]) -> Problem | None:
    """Say whose sheet is missing, where our own sheets show that the game has more players."""
    listers = [sheet for sheet in sheets if sheet.standings]
    stamps = [sheet.stamp for sheet in sheets if sheet.stamp]
    everyone = {name_key(name): name for sheet in listers for name in sheet.standings}
    here = {name_key(sheet.name) for sheet in sheets}
    absent = [name for key, name in everyone.items() if key not in here]
    if absent and max(len(sheet.standings) for sheet in listers) > len(sheets):
        whose = listed(f"{name}'s" for name in absent) + (" sheet is" if len(absent) == 1 else " sheets are")
    elif (
        len(stamps) == len(sheets)
        and any(stamp.filled for stamp in stamps)
        and (max(stamp.seat for stamp in stamps) > len(sheets) or not any(stamp.next for stamp in stamps))
    ):
        whose = "Another player's sheet is"
    else:
        return None
    message = f"{whose} missing, so no winner is named. Give the whole workbook, or a file for each player."
    return Problem("notice", message, sheets[0].file)
