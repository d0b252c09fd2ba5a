"""A grid, and the part of its tab that is nearer to it than to any other grid."""

from collections.abc import Sequence

from companion.files import limits
from companion.sheets.cells import Odd, Tab, address, whole_number
from companion.sheets.check.written_sheet import Written
from companion.sheets.read.find_grid import MARGIN, Grid


class Area:
    def __init__(self, tab: Tab, grid: Grid, grids: Sequence[Grid]) -> None:
        self.tab, self.grid = tab, grid
        stacked = [other for other in grids if other.label_column == grid.label_column and other is not grid]
        start = max((other.bottom + 1 for other in stacked if other.top < grid.top), default=0)
        end = min((other.top - 1 for other in stacked if other.top > grid.top), default=max(tab.rows) + 1)
        left = max(
            (max(other.columns) + 1 for other in grids if other.label_column < grid.label_column), default=MARGIN
        )
        right = min(
            (other.label_column for other in grids if other.label_column > grid.label_column), default=limits.COLUMNS
        )
        #: Rows from the grid's top upwards, and from there down; and the columns that go with them.
        self.above = [row for row in reversed(tab.rows) if start <= row <= grid.top]
        self.below = [row for row in tab.rows if grid.top < row < end]
        self.span = range(left, right)
        #: The column after the twelfth.
        self.after = max(grid.columns) + 1
        self.is_alone = not stacked
        self.shares_tab = len(grids) > 1

    def cell(self, row: int, column: int) -> Written:
        return Written(self.tab.at(row, column), address(row, column))

    def across(self, row: int) -> list[Written]:
        return [self.cell(row, column) for column in self.grid.columns]

    def texts(self, row: int) -> list[tuple[int, str]]:
        return [(at, text) for at, text in self.tab.rows[row].items() if at in self.span and isinstance(text, str)]

    def lead(self, row: int) -> str:
        """The label and how-to-score text that start a row."""
        lead = [self.tab.at(row, column) for column in range(self.grid.label_column, min(self.grid.columns))]
        return " | ".join(str(whole_number(each) or each) for each in lead if each and not isinstance(each, Odd))
