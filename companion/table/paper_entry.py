"""Taking pencilled sheets row by row. A draft on disk keeps the place if that is interrupted."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.files.reading import read_lines
from companion.files.writing import save
from companion.record import folder
from companion.record.header import spell_row
from companion.record.notation import without_comment
from companion.record.typed import quoting
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.rules.rows import Row
from companion.rules.sheet import Value
from companion.rules.standard import ROWS
from companion.sheets.check.written_sheet import Sum, Written, WrittenSheet
from companion.sheets.read.typed_rows import read_row, read_totals, split_label
from companion.table.sheet_check import Judged, judge


class Wanted(NamedTuple):
    """A question: this row of this player's sheet, or with no row, the pencilled totals."""

    name: str
    row: Row | None


class PaperEntry:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rows: dict[tuple[int, Row], list[Value]] = {}
        self._totals: dict[int, list[Sum]] = {}
        players = hashlib.sha256("\n".join(map(name_key, game.names)).encode()).hexdigest()[:12]
        self._draft = folder.home() / f"entering-{players}.txt"

    @property
    def rows_typed(self) -> int:
        return len(self._rows)

    def wanted(self) -> Wanted | None:
        """Say what to ask for next, or None once everything is in."""
        names = self._game.names
        if cell := self._next_row():
            return Wanted(names[cell[0]], cell[1])
        return Wanted(names[len(self._totals)], None) if len(self._totals) < len(names) else None

    def take(self, typed: str, into_draft: bool = True) -> None:
        """Take the answer to `wanted`, a row typed again, or `back`."""
        with quoting(typed):
            self._take(without_comment(typed), self._next_row())
            if into_draft:
                self._save_draft()

    def judged(self) -> Judged:
        """Judge the sheets, once every row is in."""
        sheets = [
            WrittenSheet(
                name, {row: list(map(Written, self._rows[seat, row])) for row in ROWS}, self._totals.get(seat, [])
            )
            for seat, name in enumerate(self._game.names)
        ]
        return judge(sheets, list(self._game.rules.settings().items()))

    def restore(self) -> bool:
        """Take the rows of the draft, and say whether there is one."""
        if not self._draft.exists():
            return False
        for line in read_lines(self._draft):
            name, _, rest = line.partition(":")
            row, values = split_label(rest.strip())
            with suppress(CompanionError):  # a row that is no longer legal is asked for again
                if row:
                    self._rows[self._game.seat_of(name), row] = read_row(values, row, self._game.rules)
        return True

    def is_all_again(self, lines: Sequence[str]) -> bool:
        """Say whether these lines are all the rows again, as when a file is corrected and piped a second time."""
        rows = [line for line in map(without_comment, lines) if line]
        if len(rows) < len(ROWS) * len(self._game.players):
            return False
        with suppress(CompanionError):
            return read_row(split_label(rows[0])[1], ROWS[0], self._game.rules) == self._rows.get((0, ROWS[0]))
        return False

    def forget_rows(self) -> None:
        self._rows.clear()

    def discard_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def _next_row(self) -> tuple[int, Row] | None:
        cells = ((seat, row) for seat in range(len(self._game.players)) for row in ROWS)
        return next((cell for cell in cells if cell not in self._rows), None)

    def _take(self, line: str, cell: tuple[int, Row] | None) -> None:
        if line.lower() in ("back", "undo"):
            with suppress(KeyError):
                (self._totals or self._rows).popitem()
        else:
            name, _, rest = line.rpartition(":")
            if name and not split_label(rest)[0]:  # Full House: 25x12
                name, rest = "", f"{name} {rest}"
            row, values = split_label(rest.strip())
            seat = self._game.seat_of(name) if name else self._seat_for(row, cell)
            if row := row or (cell[1] if cell and line else None):
                self._rows[seat, row] = read_row(values, row, self._game.rules)
            elif not cell:
                self._totals[seat] = read_totals(values)

    def _seat_for(self, row: Row | None, cell: tuple[int, Row] | None) -> int:
        """A row typed again before the next player's first is the last player's."""
        if not cell:
            return len(self._game.players) - 1 if row and not self._totals else len(self._totals)
        just_finished = cell[0] > 0 and not any(seat == cell[0] for seat, _ in self._rows)
        return cell[0] - (just_finished and row not in (None, ROWS[0]))

    def _save_draft(self) -> None:
        lines = (f"{self._game.names[seat]}: {spell_row(row, values)}\n" for (seat, row), values in self._rows.items())
        folder.made_home()
        save(self._draft, "".join(lines).encode("utf-8"))
