"""Which turns stand. A record only ever grows, so undo, redo and corrections are lines of their own."""

from typing import NamedTuple

from companion.rules.errors import IllegalError
from companion.rules.turn import Turn


class Entry(NamedTuple):
    """A turn as it is written, with its line in the record and the day it was entered."""

    turn: Turn
    line: int
    day: str | None


class Edit(NamedTuple):
    place: int
    entry: Entry
    adds: bool


class Step(NamedTuple):
    """What one undo takes back: a turn, or a correction with all of its edits."""

    is_correction: bool
    edits: list[Edit]


class Journal:
    """Keeps the list of turns without judging them, so that the referee goes over a game only once."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, entry: Entry) -> None:
        self.undone.clear()
        self.done.append(Step(False, [Edit(len(self.entries), entry, True)]))
        self.entries.append(entry)

    def begin_correction(self) -> None:
        self.undone.clear()
        self.done.append(Step(True, []))

    def edit(self, number: int, entry: Entry, adds: bool) -> None:
        if self.undone or not self.done or not self.done[-1].is_correction:
            raise IllegalError("was and now lines belong under a correction line.")
        if not 1 <= number <= len(self.entries) + adds:
            raise IllegalError(f"There is no turn {number} to correct.")
        standing = entry if adds else self.entries[number - 1]
        if standing.turn != entry.turn:
            raise IllegalError(
                f"Turn {number} is {standing.turn} on line {standing.line}, not what this line says. "
                "Put back what was changed above, or delete this correction."
            )
        edit = Edit(number - 1, standing, adds)
        self._apply(edit, adds)
        self.done[-1].edits.append(edit)

    def undo(self) -> None:
        if not self.done:
            raise IllegalError("There is nothing to undo.")
        self.undone.append(self.done.pop())
        for edit in reversed(self.undone[-1].edits):
            self._apply(edit, not edit.adds)

    def redo(self) -> None:
        if not self.undone:
            raise IllegalError("There is nothing to redo.")
        self.done.append(self.undone.pop())
        for edit in self.done[-1].edits:
            self._apply(edit, edit.adds)

    def _apply(self, edit: Edit, adds: bool) -> None:
        if adds:
            self.entries.insert(edit.place, edit.entry)
        else:
            del self.entries[edit.place]
