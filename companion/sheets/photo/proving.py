"""Which cells are proved, so that nobody need look at them: print, and pencil that the written totals bear out."""

from collections.abc import Collection, Mapping

from companion.rules.house import HouseRules
from companion.rules.sheet import Sheet
from companion.sheets.photo.doubts import Place, Reading
from companion.sheets.photo.totals import agrees, counts_in, totals_in_pencil
from companion.sheets.photo.witnesses import Witnesses

_CLEAR_PRINT = 0.99
_BARE = 0.99  # the chance from which a cell is plainly open
_PROVED = 0.012  # the odds of another score, below which the totals prove a cell


def find_proved_cells(
    sheet: Sheet, readings: Mapping[Place, Reading], rules: HouseRules, was_printed_on: bool
) -> set[Place]:
    """`readings` are by looks alone. `was_printed_on` is whether the page's code says that it has scores in print."""
    cells = {place: reading for place, reading in readings.items() if place.line.row}
    written = {place: reading for place, reading in cells.items() if reading.value is not None}
    printed = _cells_in_print(written, was_printed_on)
    if written and len(printed) == len(written):  # with no pencil on the page, an open cell is as it was printed
        return printed | {place for place, reading in cells.items() if reading.value is None and reading.sure > _BARE}
    totals, added_up = totals_in_pencil(readings), set()
    for total in totals:
        if agrees(total, readings[total], sheet):
            added_up |= _cells_added_up(total, cells, sheet)
    if not added_up:
        return printed
    witnesses = Witnesses(sheet, readings, totals, rules)
    return printed | {cell for cell in added_up if witnesses.odds_of_misreading(cell) < _PROVED}


def _cells_in_print(written: Mapping[Place, Reading], was_printed_on: bool) -> set[Place]:
    """A very neat hand passes for print now and then, so with no code to say so, half of the cells must."""
    printed = {place for place, reading in written.items() if reading.printed and reading.sure > _CLEAR_PRINT}
    return printed if was_printed_on or 2 * len(printed) >= len(written) else set()


def _cells_added_up(total: Place, cells: Collection[Place], sheet: Sheet) -> set[Place]:
    """A total can't tell a zero from an open cell, but nobody adds up cells that are still open."""
    own = {cell: sheet.at(cell.line.row, cell.column) for cell in cells if cell.line.row and counts_in(cell, total)}
    is_full = None not in own.values()
    return {cell for cell, value in own.items() if is_full or value}
