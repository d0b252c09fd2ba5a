"""Which cells are proved, so that nobody need look at them: print, and pencil that a written total agrees with."""

from collections.abc import Collection, Mapping

from companion.rules.lines import SUMS
from companion.rules.sheet import Sheet
from companion.sheets.photo.doubts import Place, Reading
from companion.sheets.photo.totals import counts_in

_CLEAR_PRINT = 0.99
_SAYS_SO = 0.3  # the chance that a total says what its cells give, from which it is a witness


def find_proved_cells(
    sheet: Sheet, readings: Mapping[Place, Reading], was_printed_on: bool, bare: Collection[Place]
) -> set[Place]:
    """`was_printed_on` is whether the page's code says that it has scores in print. `bare` cells have no mark."""
    cells = {place: reading for place, reading in readings.items() if place.line.row}
    written = {place: reading for place, reading in cells.items() if reading.value is not None}
    printed = _cells_in_print(written, was_printed_on)
    if written and len(printed) == len(written):  # with no pencil on the page, an open cell is as it was printed
        return printed | set(bare)
    proved = printed
    for total, reading in readings.items():
        if not total.line.row and _is_witness(reading, SUMS[total.line.shows](sheet, total.column)):
            proved |= _cells_proved_by(total, cells)
    return proved


def _cells_in_print(written: Mapping[Place, Reading], was_printed_on: bool) -> set[Place]:
    """A very neat hand passes for print now and then, so with no code to say so, half of the cells must."""
    printed = {place for place, reading in written.items() if reading.printed and reading.sure > _CLEAR_PRINT}
    return printed if was_printed_on or 2 * len(printed) >= len(written) else set()


def _cells_proved_by(total: Place, cells: Mapping[Place, Reading]) -> set[Place]:
    """A total can't tell a zero from an open cell, but nobody adds up cells that are still open."""
    own = [place for place in cells if counts_in(place, total)]
    is_full = all(cells[place].value is not None for place in own)
    return {place for place in own if is_full or cells[place].value}


def _is_witness(total: Reading, its_sum: int) -> bool:
    """A printed total is none, since it knows nothing of the pencil."""
    return total.value is not None and not total.printed and total.chances.get(its_sum, 0) >= _SAYS_SO
