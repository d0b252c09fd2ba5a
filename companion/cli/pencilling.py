"""Taking pencilled sheets row by row. A draft on disk keeps the place if that is interrupted."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress

from companion.cli import questions
from companion.cli.output import complain, say, warn
from companion.files.reading import read_lines
from companion.files.writing import save
from companion.record import folder
from companion.record.header import spell_row
from companion.record.notation import without_comment
from companion.record.typed import quoting
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.rules.rows import ROWS, Row
from companion.rules.sheet import Value
from companion.sheets.check.written_sheet import Sum, Written, WrittenSheet
from companion.sheets.read.typed_rows import read_row, read_totals, split_label

_INSTRUCTIONS = (
    "Type each row's twelve cells, with . for an open one and 25x12 for a run.",
    "To type a row again: back, or its name first (fh 25x12, or Ann: fh 25x12).",
)


class Pencilling:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rows: dict[tuple[int, Row], list[Value]] = {}
        self._totals: dict[int, list[Sum]] = {}
        self._piped: Iterator[str] | None = None if questions.has_terminal() else questions.piped_lines()
        # After a refusal in a pipe, later lines may have slipped by a row, so they stay out of the draft.
        self._refusal: CompanionError | None = None
        self._totals_refused = False
        players = hashlib.sha256("\n".join(map(name_key, game.names)).encode()).hexdigest()[:12]
        self._draft = folder.home() / f"entering-{players}.txt"

    def take_sheets(self) -> list[WrittenSheet]:
        if self._piped is None:
            say(*_INSTRUCTIONS)
        self._restore()
        seats = range(len(self._game.players))
        while (cell := self._next_row()) or len(self._totals) < len(seats):
            line = self._read(cell)
            if line is None:
                break
            try:
                with quoting(line):
                    self._take(without_comment(line), cell)
            except CompanionError as error:
                complain(error)
                self._refusal = error if self._piped else None
                self._totals_refused = bool(self._piped) and not cell
        return [
            WrittenSheet(
                name, {row: list(map(Written, self._rows[seat, row])) for row in ROWS}, self._totals.get(seat, [])
            )
            for seat, name in zip(seats, self._game.names, strict=True)
        ]

    def discard_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def _next_row(self) -> tuple[int, Row] | None:
        cells = ((seat, row) for seat in range(len(self._game.players)) for row in ROWS)
        return next((cell for cell in cells if cell not in self._rows), None)

    def _read(self, cell: tuple[int, Row] | None) -> str | None:
        """None when the input ends with every row in."""
        name = self._game.names[cell[0] if cell else len(self._totals)]
        question = (
            f"{name}, {cell[1].label + ':':<15}"
            if cell
            else f"{name}'s pencilled column totals or grand total (Enter skips):"
        )
        try:
            return next(self._piped) if self._piped else questions.ask(question)
        except (StopIteration, EOFError, KeyboardInterrupt) as leaving:
            if not cell and not isinstance(leaving, KeyboardInterrupt) and not self._totals_refused:
                return None
        where = f"{name}'s {cell[1].label}" if cell else "the totals"
        stopped = UnreadableError(f"Stopped before {where}. Your place is kept: run the same command to go on.")
        stopped.status = self._refusal.status if self._refusal else stopped.status
        raise stopped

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
        if not self._refusal:
            self._save_draft()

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

    def _restore(self) -> None:
        if not self._draft.exists():
            return
        for line in read_lines(self._draft):
            name, _, rest = line.partition(":")
            row, values = split_label(rest.strip())
            with suppress(CompanionError):  # a row that is no longer legal is asked for again
                if row:
                    self._rows[self._game.seat_of(name), row] = read_row(values, row, self._game.rules)
        if self._piped_from_the_top():
            self._rows.clear()
        else:
            warn(f"Going on with the {len(self._rows)} rows typed earlier. To start over, add --fresh.")

    def _piped_from_the_top(self) -> bool:
        """Whether the input is all the rows again, as when a file is corrected and piped a second time."""
        if self._piped is None:
            return False
        lines = list(self._piped)
        self._piped = iter(lines)
        rows = [line for line in map(without_comment, lines) if line]
        if len(rows) < len(ROWS) * len(self._game.players):
            return False
        with suppress(CompanionError):
            return read_row(split_label(rows[0])[1], ROWS[0], self._game.rules) == self._rows.get((0, ROWS[0]))
        return False
