"""Changing a turn that was typed: the latest one, or the one that wrote a cell."""

import re

from companion.record.corrections.later_turns import (
    Correction,
    cells_wanted,
    last_writer,
    replaced,
    stay_clear,
)
from companion.record.corrections.paper_cells import SCORE_ALONE, fix_cell
from companion.record.notation import read_turn, split_cell
from companion.record.reader import Record
from companion.record.typed import read_typed, usual_meaning
from companion.rules.cell_edits import Pencilled
from companion.rules.errors import IllegalError, Remedy, UnreadableError
from companion.rules.placements import points
from companion.rules.referee import Played
from companion.rules.turn import Action, Call, Turn

_COLUMN_ALONE = re.compile(r"\s*col(?:umn)?(?![a-z])", re.IGNORECASE)


def move(record: Record, words: str) -> Correction:
    """Put the latest turn's dice somewhere else (R1)."""
    place, old = _latest(record, "move")
    typed = _in_same_row(old, words) if _COLUMN_ALONE.match(words) else read_turn(words, record.game.shape).turn
    if typed.events or typed.action in (None, Action.VETO):
        raise UnreadableError("move takes a row, a column or both, as in move 3k col 4. For new dice, undo.")
    was, turn = old.turn, typed._replace(events=old.turn.events)
    if turn.spot and was.action is Action.FORFEIT:
        turn = turn._replace(action=Action.FORFEIT, score=None)
    elif was.spot and turn.action is Action.SCORE and turn.score is None and not was.dice:
        # With no dice to go by, a zero stays a zero, and a score holds only in its own row.
        if was.action is Action.ZERO:
            turn = turn._replace(action=Action.ZERO)
        elif typed.spot and typed.spot.row == was.spot.row:
            turn = turn._replace(score=was.score)
    return replaced(record, place, turn)


def _in_same_row(old: Played, words: str) -> Turn:
    """Read words that start with a column, such as `col 5`, as a move along the turn's own row."""
    was = old.turn
    if was.spot is None:
        raise UnreadableError("The latest turn wrote nothing, so name the row too, as in move 3k col 4.")
    action = "zero " if was.action is Action.ZERO else ""
    turn = read_turn(f"{action}{was.spot.row.key} {words}", old.before.shape).turn
    takes_another_zero = turn.spot is not None and old.before.player.sheet.at(*turn.spot) == 0
    return turn._replace(zero_to=turn.zero_to or was.zero_to) if takes_another_zero else turn


def caught(record: Record, words: str) -> Correction:
    """Turn the latest turn into a forfeit (R7)."""
    place, old = _latest(record, "call a forfeit")
    if not words.strip():
        raise UnreadableError("caught needs the row that takes the zero, as in caught y.")
    turn = read_turn(f"{Action.FORFEIT.value} {words}", record.game.shape).turn
    return replaced(record, place, turn._replace(events=old.turn.events))


def borrowed(record: Record) -> Correction:
    """Add a forgotten borrow to the latest turn."""
    place, old = _latest(record, "add a borrowed roll to")
    return replaced(record, place, old.turn.with_borrowed(1))


def fix(record: Record, name: str, words: str) -> Correction:
    """Put a cell right. `words` are the cell, and then its score or the turn that should have written it."""
    player = record.game.named(name)
    if not words:
        raise UnreadableError(f"Name the cell and its right score, as in: fix {player.name} 5s col 1 =15")
    cell, retyped = split_cell(words, record.game.shape)
    place = last_writer(record, player.name, cell)
    old = None if place is None else record.outcomes[place]
    score = SCORE_ALONE.fullmatch(retyped)
    if place is None or not isinstance(old, Played) or (score and (cell != old.turn.spot or score[1] == ".")):
        return fix_cell(record, place, Pencilled(player.name, cell, player.sheet.at(*cell), None), retyped)
    if score:
        calls = tuple(event for event in old.turn.events if event is Call.BORROW)
        return replaced(record, place, old.turn._replace(events=calls, action=Action.SCORE, score=int(score[1])))
    turn = usual_meaning(old.before, read_typed(old.before, retyped))
    if turn.action is Action.VETO or not (turn.action or turn.dice):
        raise UnreadableError("That cell needs its right turn.", remedy=Remedy("As in: fix Ann fh col 3 66644 3k"))
    if turn.action is None:
        owed = max(old.turn.borrowed - turn.borrowed, 0)
        now_scores = old.turn.action is Action.ZERO and points(old.before, turn.dice or (), cell.row)
        action = Action.SCORE if now_scores else old.turn.action
        turn = old.turn._replace(events=turn.events, score=None, action=action).with_borrowed(owed)
    later = cells_wanted(record.outcomes[place + 1 :], player.name)
    spot = stay_clear(old.before, turn.spot, old.turn.spot, later, turn)
    zero_to = stay_clear(old.before, turn.zero_to, old.turn.zero_to, later, None)
    return replaced(record, place, turn._replace(spot=spot, zero_to=zero_to))


def _latest(record: Record, verb: str) -> tuple[int, Played]:
    for place in range(len(record.outcomes) - 1, record.since_veto - 1, -1):
        latest = record.outcomes[place]
        if isinstance(latest, Played):
            return place, latest
        if latest.is_catch_up:
            remedy = Remedy("Put its cell right with fix, as in fix Ann chance col 3 =22.")
            raise IllegalError("The latest turn was on paper.", remedy=remedy)
    raise IllegalError(f"There is no turn yet to {verb}.")
