"""One player's 168 cells, and the sums that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.rules.rows import CELLS, COLUMNS, LOWER, ROWS, UPPER, Row

TARGET = sum(row.par for row in UPPER)
BONUS = 37
PERFECTS_PER_ROUND = 3

#: None is an open cell, and 0 is a zero.
Value = int | None


class Sheet(NamedTuple):
    grid: tuple[tuple[Value, ...], ...] = ((None,) * len(COLUMNS),) * len(ROWS)
    filled: int = 0

    @classmethod
    def of(cls, rows: Mapping[Row, Sequence[Value]]) -> "Sheet":
        """A sheet with these rows; any other row is open."""
        grid = tuple(tuple(rows.get(row, cls().row(row))) for row in ROWS)
        return cls(grid, sum(value is not None for line in grid for value in line))

    def row(self, row: Row) -> tuple[Value, ...]:
        return self.grid[row.index]

    def at(self, row: Row, column: int) -> Value:
        return self.grid[row.index][column - 1]

    def write(self, row: Row, column: int, value: Value) -> "Sheet":
        line = list(self.grid[row.index])
        filled = self.filled + (value is not None) - (line[column - 1] is not None)
        line[column - 1] = value
        return Sheet((*self.grid[: row.index], tuple(line), *self.grid[row.index + 1 :]), filled)

    def columns_holding(self, row: Row, value: Value) -> list[int]:
        return [column for column, held in enumerate(self.grid[row.index], 1) if held == value]

    def upper_rows_holding(self, column: int, value: Value) -> list[Row]:
        return [row for row in UPPER if self.at(row, column) == value]

    def scored(self, row: Row) -> int:
        """How many cells of the row hold points."""
        return sum(map(bool, self.row(row)))

    def _sum(self, rows: Iterable[Row], column: int) -> int:
        return sum([self.grid[row.index][column - 1] or 0 for row in rows])

    def upper(self, column: int) -> int:
        return self._sum(UPPER, column)

    def lower(self, column: int) -> int:
        return self._sum(LOWER, column)

    def bonus(self, column: int) -> int:
        return bonus_for(self.upper(column))

    def column_total(self, column: int) -> int:
        return self.upper(column) + self.bonus(column) + self.lower(column)

    def surplus(self, column: int) -> int:
        still_to_come = sum(row.par for row in self.upper_rows_holding(column, None))
        return self.upper(column) + still_to_come - TARGET

    def is_perfect(self, column: int) -> bool:
        return self.upper(column) == TARGET and not self.upper_rows_holding(column, None)

    def is_sinkhole(self, row: Row, column: int) -> bool:
        """Whether the cell is an upper zero that the column's surplus covers."""
        return bool(row.face) and self.at(row, column) == 0 and self.surplus(column) >= 0

    @property
    def total(self) -> int:
        return sum(map(self.column_total, COLUMNS))

    @property
    def perfects(self) -> int:
        return sum(map(self.is_perfect, COLUMNS))

    @property
    def rounds_earned(self) -> int:
        """The extra rounds that the Perfect columns are worth as they stand (R4)."""
        return self.perfects // PERFECTS_PER_ROUND

    @property
    def advantages(self) -> int:
        """The columns with a surplus, by which players judge a start before the veto."""
        return sum(self.surplus(column) > 0 for column in COLUMNS)

    @property
    def zeros(self) -> int:
        return sum(line.count(0) for line in self.grid)

    @property
    def is_full(self) -> bool:
        return self.filled == CELLS

    @property
    def has_joker(self) -> bool:
        """Mega Yahtzee (R8): every Yahtzee cell holds its 50."""
        return all(self.row(Row.YAHTZEE))

    @property
    def perfect_game(self) -> str | None:
        """Why this is a Perfect Game, if it is one. The players use the name for two feats."""
        feats = ["no zero"] if self.is_full and not self.zeros else []
        if self.perfects == len(COLUMNS):
            feats.append("twelve Perfect columns")
        return " and ".join(feats) or None


def bonus_for(upper: int) -> int:
    return BONUS if upper >= TARGET else 0
