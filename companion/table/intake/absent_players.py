"""The players who have no sheet among those that came, as our own sheets show."""

from collections.abc import Sequence

from companion.rules.errors import Problem
from companion.rules.names import name_key
from companion.rules.words import listed
from companion.sheets.check.written_sheet import WrittenSheet
from companion.table.intake import pictures
from companion.table.intake.loose_sheets import Group
from companion.table.intake.totals_alone import Totals


def find_absent_players(
    game: Group, sheets: Sequence[WrittenSheet], told: Totals, is_of_named_game: bool
) -> tuple[Totals, Problem | None]:
    """Give the totals of those who have no sheet, and the notice that somebody's sheet is missing."""
    here = {name_key(name) for name in (*(sheet.name for sheet in sheets), *dict(told))}
    absent = _listed_without_sheet(sheets, here)
    if absent and _are_totals_alone(absent, sheets):
        return [*told, *((name, points or 0) for name, points in absent.items())], None
    if whose := _whose_is_missing(absent, sheets, len(here)):
        return told, _missing(whose, sheets[0])
    return told, None if is_of_named_game else _lost_in_its_file(game)


def _listed_without_sheet(sheets: Sequence[WrittenSheet], here: set[str]) -> dict[str, int | None]:
    if max(len(sheet.standings) for sheet in sheets) <= len(here):
        return {}
    return {name: points for sheet in sheets for name, points in sheet.standings if name_key(name) not in here}


def _are_totals_alone(absent: dict[str, int | None], sheets: Sequence[WrittenSheet]) -> bool:
    """A workbook lists only the tabs that it has, and totals alone. One tab that was saved as text lists the others."""
    stamp = next(sheet.stamp for sheet in sheets if sheet.stamp)
    return bool(sheets[0].tab or stamp.totals == len(absent)) and all(absent.values())


def _whose_is_missing(absent: dict[str, int | None], sheets: Sequence[WrittenSheet], players: int) -> str:
    if absent:
        return listed(f"{name}'s" for name in absent) + (" sheet is" if len(absent) == 1 else " sheets are")
    is_begun = any(cell is not None for sheet in sheets for cell in sheet.contents)
    return "Another player's sheet is" if is_begun and _had_more_seats(sheets, players) else ""


def _had_more_seats(sheets: Sequence[WrittenSheet], players: int) -> bool:
    stamps = [sheet.stamp for sheet in sheets if sheet.stamp]
    seats = max([*(stamp.seat for stamp in stamps), *map(pictures.players_printed, sheets)])
    lacks_the_turn = len(stamps) == players and not any(stamp.next for stamp in stamps)
    return seats > players or lacks_the_turn


def _missing(whose: str, sheet: WrittenSheet) -> Problem:
    is_photo = pictures.photo_of(sheet)
    way = "Add a photo of each player's sheet." if is_photo else "Give the whole workbook, or a file for each player."
    return Problem("notice", "sheet-missing", f"{whose} missing, so no winner is named. {way}", sheet.file)


def _lost_in_its_file(game: Group) -> Problem | None:
    """Say that a player's sheet may be missing, if one in the game's file could not be read."""
    for loose in game:
        if (photo := pictures.photo_of(loose.sheet)) and photo.lost:
            own = [other for other in game if other.document is loose.document]
            if len(game) == 1 or len(own) == photo.in_file:
                message = "A sheet that can't be read may be another player's, so no winner is named."
                return Problem("notice", "sheet-missing", message, photo.file)
    return None
