"""Which turns stand. A record only ever grows, so undo, redo and corrections are lines of their own."""

from typing import Literal, NamedTuple

from companion.files.days import Day
from companion.rules.cell_edits import Paper
from companion.rules.errors import IllegalError
from companion.rules.house import HouseRules
from companion.rules.names import name_key
from companion.rules.seats import Seats
from companion.rules.turn import Turn


class Unread(NamedTuple):
    """A player's line that the present house rules can't read. It is an error only while it stands."""

    words: str
    reason: str

    def __str__(self) -> str:
        return self.words


#: Whatever takes the game from one moment to the next.
Move = Turn | Paper | Seats | Unread
Kind = Literal["turn", "correction", "catch-up", "seat", "rename"]


class Entry(NamedTuple):
    """A move as it is written, with its line in the record, and the day and the house rules when it was entered."""

    turn: Move
    line: int
    day: Day
    rules: HouseRules
    #: The rules at its place in the game. They differ for a turn that was retyped, or put in, after a change of rule.
    played_under: HouseRules


class Edit(NamedTuple):
    place: int
    entry: Entry
    adds: bool


class Rename(NamedTuple):
    """A change of name. It applies to every line above it, so that a player has one name throughout the game."""

    old: str
    new: str
    line: int


class Step(NamedTuple):
    """What one undo takes back."""

    kind: Kind
    edits: list[Edit]
    rename: Rename | None = None


class Journal:
    """Keeps the list of moves without judging them, so that the referee goes over a game only once."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.renames: list[Rename] = []
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, entry: Entry, kind: Kind = "turn") -> None:
        self._do(Step(kind, [Edit(len(self.entries), entry, True)]))

    def rename(self, rename: Rename) -> None:
        self._do(Step("rename", [], rename))

    def begin_correction(self) -> None:
        self._do(Step("correction", []))

    def edit(self, number: int, entry: Entry, adds: bool) -> None:
        if self.undone or not self.done or self.done[-1].kind != "correction":
            raise IllegalError("was and now lines belong under a correction line.")
        if not 1 <= number <= len(self.entries) + adds:
            raise IllegalError(f"There is no turn {number} to correct.")
        standing = entry if adds else self.entries[number - 1]
        if standing.turn != entry.turn and str(standing.turn) != str(entry.turn):  # a row's initials may have changed
            words = f"is {standing.turn} on" if isinstance(standing.turn, Turn | Unread) else "is the step on"
            raise IllegalError(
                f"Turn {number} {words} line {standing.line}, not what this line says. "
                "Put back what was changed above, or delete this correction."
            )
        if adds:
            standing = standing._replace(played_under=self._rules_at(number - 1, entry))
        edit = Edit(number - 1, standing, adds)
        self._apply(edit, adds)
        self.done[-1].edits.append(edit)

    def _rules_at(self, place: int, entry: Entry) -> HouseRules:
        """Give the rules of the turn that a correction has just taken out of this place, or else of the next one."""
        taken_out = [edit.entry for edit in self.done[-1].edits[-1:] if edit.place == place and not edit.adds]
        return [*taken_out, *self.entries[place : place + 1], entry][0].played_under

    def undo(self) -> None:
        if not self.done:
            raise IllegalError("There is nothing to undo.")
        step = self.done.pop()
        self.undone.append(step)
        for edit in reversed(step.edits):
            self._apply(edit, not edit.adds)
        if step.rename:
            self.renames.pop()

    def redo(self) -> None:
        if not self.undone:
            raise IllegalError("There is nothing to redo.")
        self._take(self.undone.pop())

    def name_now(self, name: str, line: int) -> str:
        """What the player who had that name on that line is called now."""
        for rename in self.renames:
            if rename.line > line and name_key(rename.old) == name_key(name):
                name = rename.new
        return name

    def move(self, entry: Entry) -> Move:
        """The entry's move, with the names that its players have now."""
        move = entry.turn
        if not self.renames or isinstance(move, Unread):
            return move
        if isinstance(move, Turn):
            return move._replace(name=move.name and self.name_now(move.name, entry.line))
        if isinstance(move, Seats):
            return Seats(tuple(self.name_now(name, entry.line) for name in move.names))
        return move._replace(
            facts=tuple(fact._replace(name=self.name_now(fact.name, entry.line)) for fact in move.facts)
        )

    def _do(self, step: Step) -> None:
        self.undone.clear()
        self._take(step)

    def _take(self, step: Step) -> None:
        self.done.append(step)
        for edit in step.edits:
            self._apply(edit, edit.adds)
        if step.rename:
            self.renames.append(step.rename)

    def _apply(self, edit: Edit, adds: bool) -> None:
        if adds:
            self.entries.insert(edit.place, edit.entry)
        else:
            del self.entries[edit.place]
