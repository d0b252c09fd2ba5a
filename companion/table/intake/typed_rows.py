"""Taking pencilled sheets row by row. A draft on disk keeps the place if that is interrupted."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.reading import read_lines
from companion.files.writing import save
from companion.record.header import spell_row
from companion.record.home import home, made_home
from companion.record.notation import without_comment
from companion.record.typed import quoting
from companion.rules.errors import CompanionError, Problem, UnreadableError
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.rules.rows import Row
from companion.rules.sheet import Sheet, Value
from companion.sheets.check.audit import audit
from companion.sheets.check.written_sheet import Found, Sum, WrittenSheet
from companion.sheets.read.typed_scores import read_new_cells, read_row, read_totals, split_label
from companion.table.intake.documents import Document

_BACK = ("back", "undo")


class Wanted(NamedTuple):
    """A question: this row of this player's sheet, or with no row, the pencilled totals."""

    name: str
    row: Row | None


class RowEntry(ABC):
    """The rows typed so far, and which comes next."""

    def __init__(self, game: Game, order: list[tuple[int, Row]], draft: Path) -> None:
        self.game = game
        self._order, self._draft = order, draft
        self._rows: dict[tuple[int, Row], list[Value]] = {}
        self._totals: dict[int, list[Sum]] = {}
        #: The draft's rows that the game has changed since, as they were typed.
        self.outdated: list[str] = []

    @property
    def rows_typed(self) -> int:
        return len(self._rows)

    def wanted(self) -> Wanted | None:
        """Say what to ask for next, or None once everything is in."""
        cell = self._next_row()
        return Wanted(self.game.names[cell[0]], cell[1]) if cell else None

    def sheets(self) -> list[Sheet]:
        """Each player's sheet, with the rows typed so far."""
        sheets = [player.sheet for player in self.game.players]
        for (seat, row), values in self._rows.items():
            for column, value in enumerate(values, 1):
                sheets[seat] = sheets[seat].write(row, column, value)
        return sheets

    def _written(self) -> list[WrittenSheet]:
        sheets = enumerate(zip(self.game.names, self.sheets(), strict=True))
        return [
            WrittenSheet.of(name, sheet, self._totals.get(seat, ()))
            for seat, (name, sheet) in sheets
            if sheet.only_total is None
        ]

    def document(self) -> Document:
        """What was typed, for a plan."""
        return Document("Entered from paper", content=Found(self._written(), []))

    def take(self, typed: str, into_draft: bool = True) -> None:
        """Take the answer to `wanted`, a row typed again, or `back`."""
        with quoting(typed):
            line = without_comment(typed)
            if line.lower() not in _BACK:
                self._take(line)
            elif latest := self._totals or self._rows:
                latest.popitem()
            if into_draft:
                self._save_draft()

    def restore(self) -> bool:
        """Take the rows of the draft, and say whether there is one."""
        if not self._draft.exists():
            return False
        for line in read_lines(self._draft):
            (name, _, rest), was = without_comment(line).partition(":"), line.partition("#")[2].strip()
            with suppress(CompanionError):
                seat, (row, values) = self.game.seat_of(name), split_label(rest.strip(), self.game.shape)
                if row and was in ("", self._held(seat, row)):
                    self._rows[seat, row] = read_row(values, row, self.game.rules)
                    continue
            self.outdated += filter(None, [without_comment(line)])
        return True

    def _held(self, seat: int, row: Row) -> str:
        return f"was {spell_row(row, self.game.players[seat].sheet.row(row))}"

    def is_all_again(self, lines: Sequence[str]) -> bool:
        """Say whether these lines are all the rows again, as when a file is corrected and piped a second time."""
        rows = self._rows_in(lines)
        if not self._order or len(rows) < len(self._order):
            return False
        with suppress(CompanionError):
            return self._read(split_label(rows[0], self.game.shape)[1], *self._order[0]) == self._rows.get(
                self._order[0]
            )
        return False

    def forget_rows(self) -> None:
        self._rows.clear()

    def discard_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def _rows_in(self, lines: Sequence[str]) -> list[str]:
        return [line for line in map(without_comment, lines) if line]

    def _read(self, values: str, seat: int, row: Row) -> list[Value]:
        return read_row(values, row, self.game.rules)

    @abstractmethod
    def _take(self, line: str) -> None:
        """Take a line, without its comment."""

    def _next_row(self) -> tuple[int, Row] | None:
        return next((cell for cell in self._order if cell not in self._rows), None)

    def _split(self, line: str) -> tuple[int, Row | None, str]:
        """Give the seat that a line is for, the row that it names if any, and its values."""
        name, _, rest = line.rpartition(":")
        if name and not split_label(rest, self.game.shape)[0]:  # Full House: 25x12
            name, rest = "", f"{name} {rest}"
        row, values = split_label(rest.strip(), self.game.shape)
        return self.game.seat_of(name) if name else self._seat_meant(row), row, values

    def _seat_meant(self, row: Row | None) -> int:
        """Say whose a row with no name is. Until the next player has begun, a row typed again is the last player's."""
        wanted = self._next_row()
        latest = next(reversed(self._rows), None)
        if not wanted:
            return latest[0] if latest else 0
        has_begun = any(seat == wanted[0] for seat, _ in self._rows)
        return latest[0] if latest and not has_begun and row not in (None, wanted[1]) else wanted[0]

    def _save_draft(self) -> None:
        lines = (
            f"{self.game.names[seat]}: {spell_row(row, values)}  # {self._held(seat, row)}\n"
            for (seat, row), values in self._rows.items()
        )
        made_home()
        save(self._draft, "".join(lines).encode("utf-8"))


def _draft(kind: str, lines: Sequence[str]) -> Path:
    digest = hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:12]
    return home() / f"{kind}-{digest}.txt"


class PaperEntry(RowEntry):
    """Whole sheets for a new game, and then the totals that were pencilled on them."""

    def __init__(self, game: Game) -> None:
        order = [(seat, row) for seat in range(len(game.players)) for row in game.shape.rows]
        super().__init__(game, order, _draft("entering", [name_key(name) for name in game.names]))

    def wanted(self) -> Wanted | None:
        names = self.game.names
        return super().wanted() or (Wanted(names[len(self._totals)], None) if len(self._totals) < len(names) else None)

    def disagreeing(self) -> dict[int, list[Problem]]:
        """Find the seats whose pencilled totals are not what their rows add up to."""
        audited = (audit(sheet, self.game.rules) for sheet in self._written())
        return {seat: each.problems for seat, each in enumerate(audited) if each.problems}

    def _take(self, line: str) -> None:
        seat, row, values = self._split(line)
        wanted = self._next_row()
        if row := row or (wanted[1] if wanted and line else None):
            self._rows[seat, row] = self._read(values, seat, row)
        elif not wanted:
            self._totals[seat] = read_totals(values, self.game.shape)

    def _seat_meant(self, row: Row | None) -> int:
        if self._next_row():
            return super()._seat_meant(row)
        if len(self._totals) == len(self.game.players):
            return next(iter(self.disagreeing()), len(self._totals) - 1)
        return len(self.game.players) - 1 if row and not self._totals else len(self._totals)


class NewCellsEntry(RowEntry):
    """What was pencilled on since the game was last typed. A row is asked for if it has an open cell or a zero."""

    def __init__(self, game: Game, path: Path) -> None:
        order = [
            (seat, row)
            for seat, player in enumerate(game.players)
            for row in game.shape.rows
            if not player.has_left and player.sheet.only_total is None and not all(player.sheet.row(row))
        ]
        super().__init__(game, order, _draft("catching-up", [os.path.realpath(path)]))

    def _rows_in(self, lines: Sequence[str]) -> list[str]:
        return list(map(without_comment, lines))  # an empty line is a row with nothing new

    def _read(self, values: str, seat: int, row: Row) -> list[Value]:
        return read_new_cells(values, row, self.game.rules, self.game.players[seat].sheet.row(row))

    def _take(self, line: str) -> None:
        if line.lower() == "done":
            self._rows |= {cell: self._read("", *cell) for cell in self._order if cell not in self._rows}
            return
        seat, row, values = self._split(line)
        wanted = self._next_row()
        if not (row := row or (wanted[1] if wanted else None)):
            raise UnreadableError("Name the row first, as in Ann: 5s 15.")
        self._rows[seat, row] = self._read(values, seat, row)
