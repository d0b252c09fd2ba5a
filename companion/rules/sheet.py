"""One player's cells, and the sums that follow from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.rules.hands import YAHTZEE
from companion.rules.rows import UPPER, Row
from companion.rules.shape import Shape
from companion.rules.turn import Spot
from companion.rules.words import spelt

TARGET = sum(row.par for row in UPPER)

#: None is an open cell, and 0 is a zero.
Value = int | None


class Sheet(NamedTuple):
    shape: Shape
    grid: tuple[tuple[Value, ...], ...]
    filled: int
    #: For a finished sheet of which nothing survives but this total. It counts as full, and its cells read as open.
    only_total: int | None = None

    @classmethod
    def of(cls, shape: Shape, rows: Mapping[Row, Sequence[Value]] | None = None) -> "Sheet":
        """A sheet with these rows; any other row is open."""
        given = {row.key: tuple(cells) for row, cells in (rows or {}).items()}
        grid = tuple(given.get(row.key, (None,) * len(shape.columns)) for row in shape.rows)
        return cls(shape, grid, sum(len(line) - line.count(None) for line in grid))

    @classmethod
    def of_total(cls, shape: Shape, total: int) -> "Sheet":
        return cls.of(shape)._replace(filled=shape.cells, only_total=total)

    def row(self, row: Row) -> tuple[Value, ...]:
        return self.grid[self.shape.places[row.key]]

    def at(self, row: Row, column: int) -> Value:
        return self.grid[self.shape.places[row.key]][column - 1]

    def write(self, row: Row, column: int, value: Value) -> "Sheet":
        place = self.shape.places[row.key]
        line = list(self.grid[place])
        filled = self.filled + (value is not None) - (line[column - 1] is not None)
        line[column - 1] = value
        return Sheet(self.shape, (*self.grid[:place], tuple(line), *self.grid[place + 1 :]), filled)

    def with_row(self, row: Row, cells: Sequence[Value]) -> "Sheet":
        place = self.shape.places[row.key]
        filled = self.filled + self.grid[place].count(None) - cells.count(None)
        return Sheet(self.shape, (*self.grid[:place], tuple(cells), *self.grid[place + 1 :]), filled)

    def columns_holding(self, row: Row, value: Value) -> list[int]:
        return [column for column, held in enumerate(self.row(row), 1) if held == value]

    def upper_rows_holding(self, column: int, value: Value) -> list[Row]:
        return [row for row, line in zip(UPPER, self.grid, strict=False) if line[column - 1] == value]

    def scored(self, row: Row) -> int:
        """How many cells of the row hold points; none, in a game without that row."""
        return sum(map(bool, self.row(row))) if self.shape.has(row) else 0

    def upper(self, column: int) -> int:
        return sum([line[column - 1] or 0 for line in self.grid[: len(UPPER)]])

    def lower(self, column: int) -> int:
        return sum([line[column - 1] or 0 for line in self.grid[len(UPPER) :]])

    def bonus(self, column: int) -> int:
        return bonus_for(self.upper(column), self.shape)

    def column_total(self, column: int) -> int:
        upper = self.upper(column)
        return upper + bonus_for(upper, self.shape) + self.lower(column)

    def surplus(self, column: int) -> int:
        still_to_come = sum(row.par for row in self.upper_rows_holding(column, None))
        return self.upper(column) + still_to_come - TARGET

    def is_perfect(self, column: int) -> bool:
        return self.upper(column) == TARGET and not self.upper_rows_holding(column, None)

    def is_sinkhole(self, row: Row, column: int) -> bool:
        """Whether the cell is an upper zero that the column's surplus covers."""
        return bool(row.face) and self.at(row, column) == 0 and self.surplus(column) >= 0

    @property
    def cells(self) -> dict[Spot, int]:
        """The cells that are filled."""
        lines = zip(self.shape.rows, self.grid, strict=True)
        return {Spot(row, at): value for row, line in lines for at, value in enumerate(line, 1) if value is not None}

    @property
    def total(self) -> int:
        return sum(map(self.column_total, self.shape.columns)) if self.only_total is None else self.only_total

    @property
    def perfects(self) -> int:
        return sum(map(self.is_perfect, self.shape.columns))

    @property
    def rounds_earned(self) -> int:
        """The extra rounds that the Perfect columns are worth as they stand (R4)."""
        return self.shape.rounds_for(self.perfects)

    @property
    def advantages(self) -> int:
        """The columns with a surplus, by which players judge a start before the veto."""
        return sum(self.surplus(column) > 0 for column in self.shape.columns)

    @property
    def zeros(self) -> int:
        return sum(line.count(0) for line in self.grid)

    @property
    def is_full(self) -> bool:
        return self.filled == self.shape.cells

    @property
    def has_every_yahtzee(self) -> bool:
        """Whether one more would be a Mega Yahtzee (R8). With no Yahtzee row it never would."""
        return self.scored(YAHTZEE) == len(self.shape.columns)

    @property
    def perfect_game(self) -> str | None:
        """Why this is a Perfect Game, if it is one. The players use the name for two feats."""
        feats = ["no zero"] if self.is_full and not self.zeros and self.only_total is None else []
        if self.perfects == len(self.shape.columns):
            feats.append(spelt(self.perfects, "Perfect column"))
        return " and ".join(feats) or None


def bonus_for(upper: int, shape: Shape) -> int:
    return shape.bonus if upper >= TARGET else 0
