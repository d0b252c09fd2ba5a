"""The lines of a sheet: a row of scores, or one of the sums."""

from collections.abc import Callable
from typing import NamedTuple

from companion.rules.rows import Row
from companion.rules.sheet import Sheet, Value

#: What each line of sums shows for a column.
SUMS: dict[str, Callable[[Sheet, int], int]] = {
    "surplus": Sheet.surplus,
    "heading": lambda _, column: column,
    "upper": Sheet.upper,
    "perfect": Sheet.is_perfect,
    "bonus": Sheet.bonus,
    "upper-with-bonus": lambda sheet, column: sheet.upper(column) + sheet.bonus(column),
    "lower": Sheet.lower,
    "column": Sheet.column_total,
    "grand": lambda sheet, _: sheet.total,
}


class Line(NamedTuple):
    shows: str
    label: str
    how: str = ""
    row: Row | None = None
    #: The label that an earlier release wrote.
    was: str = ""

    def values(self, sheet: Sheet) -> list[Value]:
        if self.row:
            return list(sheet.row(self.row))
        return [SUMS[self.shows](sheet, column) for column in sheet.shape.columns]
