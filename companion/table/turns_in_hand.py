"""The turns that have been begun on the page. The laptop holds them, so a phone can sleep, reload or be swapped."""

from contextlib import suppress
from typing import NamedTuple

from companion.record.reader import Record
from companion.rules.errors import IllegalError
from companion.rules.game import Game
from companion.rules.rolling import follow
from companion.rules.turn import Call, Event, Roll, Turn
from companion.table.shared_game import Visit


class _Held(NamedTuple):
    name: str
    #: Which of that player's turns it is, and how many lines the record had when it was last added to.
    moment: tuple[int, int]
    line: int
    so_far: Turn


class TurnsInHand:
    """For each game, what each player has rolled and called. It outlasts corrections, and other players' undos."""

    def __init__(self) -> None:
        self._held: dict[str, list[_Held]] = {}

    def hold(self, visit: Visit, so_far: Turn) -> None:
        """Keep the start of a turn, for the player whose turn the visit saw."""
        record = visit.record
        held = _Held(record.game.player.name, _moment(record), record.text.count("\n"), so_far)
        others = [other for other in self._held.get(visit.tag, ()) if _name_now(visit, other) != held.name]
        self._held[visit.tag] = [held, *others]

    def adopt(self, visit: Visit, so_far: Turn) -> None:
        """Take a screen's word for the turn so far, if the laptop has been restarted since."""
        if so_far.events and visit.tag not in self._held:
            self.hold(visit, so_far)

    def so_far(self, visit: Visit) -> Turn:
        """Give the turn so far. After an undo, that is the dice and the calls of the turn that was taken back."""
        record, held = visit.record, self._held_for(visit)
        line, taken_back = _taken_back(record)
        if held and held.moment == _moment(record) and held.line >= line:
            return _still_legal(record.game, held.so_far)
        if taken_back.events:
            self.hold(visit, taken_back)
        return _still_legal(record.game, taken_back)

    def _held_for(self, visit: Visit) -> _Held | None:
        name = visit.record.game.player.name
        return next((held for held in self._held.get(visit.tag, ()) if _name_now(visit, held) == name), None)


def turn_key(visit: Visit) -> str:
    """Give a code that changes when it is another turn, and not when an earlier one is put right."""
    vetoed, turns = _moment(visit.record)
    return f"{visit.tag}-{vetoed}-{turns}-{visit.record.game.seat}"


def _moment(record: Record) -> tuple[int, int]:
    return record.since_veto, record.game.player.turns


def _name_now(visit: Visit, held: _Held) -> str:
    return visit.record.journal.name_now(held.name, held.line)


def _taken_back(record: Record) -> tuple[int, Turn]:
    """Give the line and the events of the turn that has just been undone, if one has."""
    undone = record.journal.undone
    if not undone or undone[-1].kind != "turn":
        return 0, Turn()
    entry = undone[-1].edits[0].entry
    return entry.line, Turn(entry.turn.events if isinstance(entry.turn, Turn) else ())


def _still_legal(game: Game, so_far: Turn) -> Turn:
    """Keep as much of a turn as the game allows, which a correction or a new house rule may have changed."""
    if game.is_over:
        return Turn()
    last_roll = (Roll((), so_far.dice),) if so_far.dice else ()
    for events in (so_far.events, (Call.BORROW,) * so_far.borrowed + last_roll, last_roll):
        with suppress(IllegalError):
            follow(game, Turn(events))
            return Turn(events)
    return Turn()


def without_call(so_far: Turn, call: Call) -> Turn:
    """Take back the latest call of a kind."""
    events: list[Event] = list(reversed(so_far.events))
    if call in events:
        events.remove(call)
    return Turn(tuple(reversed(events)))
