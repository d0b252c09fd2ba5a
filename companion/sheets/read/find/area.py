"""The part of a tab that belongs to one grid, and which of its cells are accounted for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from companion.rules.house import HouseRules
from companion.rules.sheet import Sheet
from companion.sheets.cells import Box, Odd, Place, Tab, tidy, whole_number
from companion.sheets.check.written_sheet import Written
from companion.sheets.read.find.grids import MARGIN, Grid
from companion.sheets.read.find.score_patterns import is_count


class Area:
    """Rows and columns here are those of the grid's tab, which may be turned."""

    def __init__(self, grid: Grid, grids: Sequence[Grid], rules: HouseRules, claimed: set[Place]) -> None:
        self.tab, self.grid, self.rules = grid.tab, grid, rules
        #: The file's cells that are known to be a score, a heading, a sum, a name or a date. A tab's areas share them.
        self.claimed = claimed
        #: The first score column, and the one after the last.
        self.first = min(grid.columns, default=grid.label_column + 1)
        self.after = max(grid.columns, default=grid.label_column) + 1
        own = self.tab.box(grid.box)
        others = _boxes_of_others(grid, grids)
        stacked = [box for box in others if box.left <= own.right and own.left <= box.right]
        # A grid that stands aside and lower, or higher, still has the cells beside it.
        self._aside = [box for box in others if box not in stacked]
        self.has_grid_above = any(box.bottom < own.top for box in stacked)
        self.has_grid_below = any(box.top > own.bottom for box in stacked)
        (top, bottom), (left, right) = (
            _rows_between(own, stacked, self.tab),
            _columns_between(own, self._aside, grid.end),
        )
        self.reach = Box(top, left, bottom, right)
        self.rows = [row for row in self.tab.rows if self.reach.top <= row <= self.reach.bottom]
        self.sum_rows: set[int] = set()
        self._across: dict[int, list[Written]] = {}
        self._claim_the_grid()

    def _claim_the_grid(self) -> None:
        grid = self.grid
        for row in grid.rows.values():
            self.claim(row, [*grid.columns, grid.label_column])
        if grid.heading is not None:
            self.claim(grid.heading, grid.columns)

    def claim(self, row: int, columns: Iterable[int]) -> None:
        self.claimed.update(self.tab.place(row, column) for column in columns)

    def is_free(self, row: int, column: int) -> bool:
        return self.tab.place(row, column) not in self.claimed

    def is_mine(self, column: int) -> bool:
        """Whether a column is within reach, and not straight above or below a grid that stands aside."""
        is_others = any(box.left <= column <= box.right for box in self._aside)
        return self.reach.left <= column <= self.reach.right and not is_others

    def is_players(self, row: int) -> bool:
        """Whether the row bears this player's name, where several players share the labels."""
        if not self.grid.player:
            return True
        return tidy(str(self.tab.at(row, self.grid.player[1]))) == tidy(str(self.tab.at(*self.grid.player)))

    def cell(self, row: int, column: int) -> Written:
        return Written(self.tab.at(row, column), self.tab.address(row, column))

    def across(self, row: int) -> list[Written]:
        if row not in self._across:
            self._across[row] = [self.cell(row, column) for column in self.grid.columns]
        return self._across[row]

    def numbers(self, row: int) -> list[int]:
        """The numbers in a row's score columns."""
        return [number for cell in self.across(row) if (number := whole_number(cell.content)) is not None]

    def is_among_hands(self, row: int, slack: int = 0) -> bool:
        """Whether a row lies in the lower section, or no more than `slack` rows outside it."""
        lower = [at for label, at in self.grid.rows.items() if not label.face]
        return bool(lower) and min(lower) - slack <= row <= max(lower) + slack

    @cached_property
    def sheet(self) -> Sheet:
        """The grid's numbers. Ask for this only if it has the game's columns."""
        rows = self.grid.rows.items()
        return Sheet.of(
            self.rules.shape, {row: [whole_number(cell.content) for cell in self.across(at)] for row, at in rows}
        )

    def texts(self, row: int) -> list[tuple[int, str]]:
        """The row's cells of text within reach, leaving out numbers that are stored as text."""
        cells = self.tab.rows.get(row, {}).items()
        words = ((at, text) for at, text in cells if isinstance(text, str) and whole_number(text, True) is None)
        return [(at, text) for at, text in words if self.is_mine(at)]

    def free_numbers(self, row: int, columns: Iterable[int]) -> dict[int, int]:
        """The numbers in those columns of a row that are not accounted for."""
        numbers = ((column, whole_number(self.tab.at(row, column))) for column in columns if self.is_free(row, column))
        return {column: number for column, number in numbers if number is not None}

    def is_tally(self, column: int) -> bool:
        """Whether the numbers down a column count up or down by ones."""
        numbers = [number for row in self.rows if (number := whole_number(self.tab.at(row, column))) is not None]
        return len(numbers) > 2 and is_count(numbers)

    def lead(self, row: int) -> str:
        """The label and how-to-score text that start a row, joined by " | "."""
        row -= self.grid.shift if self.is_players(row) else 0
        columns = (at for at in range(self.grid.label_column, self.first) if at not in (self.grid.player or ())[1:])
        lead = [self.tab.at(row, column) for column in columns]
        return " | ".join(str(whole_number(each) or each) for each in lead if each and not isinstance(each, Odd))


def label_in(lead: str) -> str:
    return lead.partition(" | ")[0]


def _boxes_of_others(grid: Grid, grids: Sequence[Grid]) -> list[Box]:
    return [grid.tab.box(other.box) for other in grids if not (other is grid or _is_interleaved(grid, other))]


def _rows_between(own: Box, stacked: Sequence[Box], tab: Tab) -> tuple[int, int]:
    """Give the first and the last row between the grids above and below."""
    top = max((box.bottom + 1 for box in stacked if box.bottom < own.top), default=0)
    return top, min((box.top - 1 for box in stacked if box.top > own.bottom), default=max(tab.rows))


def _columns_between(own: Box, aside: Sequence[Box], end: int) -> tuple[int, int]:
    """Give the first and the last column between the grids to the left and to the right."""
    level = [box for box in aside if box.top <= own.bottom + 8 and own.top <= box.bottom + 8]
    left = max((box.right + 1 for box in level if box.right < own.left), default=MARGIN)
    return left, min([end, *(box.left for box in level if box.left > own.right)]) - 1


def _is_interleaved(grid: Grid, other: Grid) -> bool:
    return bool(grid.player and other.player) and (grid.top, grid.label_column) == (other.top, other.label_column)
