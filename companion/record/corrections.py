"""Putting slips right. Each correction is worked out in full, and put to the referee, before it is saved."""

from collections.abc import Iterator
from itertools import product

from companion.record.cell_fix import SCORE_ALONE, fix_cell
from companion.record.notation import read_turn, split_cell
from companion.record.reader import Adjusted, Record
from companion.record.rejudging import (
    Change,
    Correction,
    blocked_by,
    cells_wanted,
    correction_of,
    free_cell,
    last_writer,
    moments_of,
    replaced,
    stay_clear,
)
from companion.record.typed import read_typed, usual_meaning
from companion.rules.cell_edits import Pencilled
from companion.rules.errors import CompanionError, IllegalError, UnreadableError
from companion.rules.game import Game
from companion.rules.placements import points
from companion.rules.referee import Played, play
from companion.rules.sheet import Value
from companion.rules.turn import Action, Call, Spot, Turn


def move(record: Record, words: str) -> Correction:
    """Put the latest turn's dice somewhere else (R1)."""
    place, old = _latest(record, "move")
    typed = read_turn(words, record.game.shape).turn
    if typed.events or typed.action in (None, Action.VETO):
        raise UnreadableError("move takes a row and perhaps a column, as in move 3k col 4. For new dice, undo.")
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
        raise UnreadableError("fix needs the right turn after the cell, as in fix Ann fh col 3 66644 3k.")
    if turn.action is None:
        owed = max(old.turn.borrowed - turn.borrowed, 0)
        now_scores = old.turn.action is Action.ZERO and points(old.before, turn.dice or (), cell.row)
        action = Action.SCORE if now_scores else old.turn.action
        turn = old.turn._replace(events=turn.events, score=None, action=action).with_borrowed(owed)
    later = cells_wanted(record.outcomes[place + 1 :], player.name)
    spot = stay_clear(old.before, turn.spot, old.turn.spot, later, turn)
    zero_to = stay_clear(old.before, turn.zero_to, old.turn.zero_to, later, None)
    return replaced(record, place, turn._replace(spot=spot, zero_to=zero_to))


def insert(record: Record, round_number: int, name: str, words: str) -> Correction:
    """Add a turn that nobody typed, and hand each later entry to the player that it belongs to."""
    name = record.game.named(name).name
    moments = moments_of(record)
    places = {(game.player.turns + 1, game.player.name): place for place, game in enumerate(moments)}
    place = places.get((round_number, name), -1)
    if place < record.since_veto:
        raise IllegalError(f"The typed turns don't reach {name}'s round {round_number}. See them with log.")
    game = moments[place]
    added = play(game, usual_meaning(game, read_typed(game, words)))
    changes = [Change(place, None, added)]
    chosen = [None if isinstance(each, Played) and _is_picked(each) else each for each in record.outcomes[place:]]
    for number, old in enumerate(record.outcomes[place:], place + 1):
        if isinstance(old, Adjusted):
            raise IllegalError(
                "insert can't reach back past cells from paper or a change of seats. Add the turn with catch-up."
            )
        wanted = cells_wanted(record.outcomes[number:], old.player.name)
        game, turn = changes[-1].new.after, old.turn
        if turn.spot and not chosen[number - place - 1] and game.player.name != old.player.name:
            needed = cells_wanted([each for each in chosen[number - place :] if each], old.player.name)
            if turn.spot not in needed:
                turn = turn._replace(spot=free_cell(game, turn.spot, old.score, None, needed) or turn.spot)
        changes.append(Change(number, old, _handed_on(game, old._replace(turn=turn), wanted)))
    return correction_of(record, changes, changes[-1].new.after, shift=1)


def _is_picked(played: Played) -> bool:
    """Whether a turn has the open cell that it would have been given with no column typed."""
    spot, game = played.turn.spot, played.before
    return spot is not None and spot == free_cell(game, spot, played.score, None, set())


def _latest(record: Record, verb: str) -> tuple[int, Played]:
    for place in range(len(record.outcomes) - 1, record.since_veto - 1, -1):
        latest = record.outcomes[place]
        if isinstance(latest, Played):
            return place, latest
        if latest.is_catch_up:
            raise IllegalError(
                "The latest turn was on paper. Put its cell right with fix, as in fix Ann chance col 3 =22."
            )
    raise IllegalError(f"There is no turn yet to {verb}.")


def _handed_on(game: Game, old: Played, wanted: set[Spot]) -> Played:
    errors = []
    for turn in _ways_to_place(game, old, wanted):
        try:
            return play(game, turn)
        except CompanionError as error:
            errors.append(error)
    raise blocked_by(old, errors[0])


def _ways_to_place(game: Game, old: Played, wanted: set[Spot]) -> Iterator[Turn]:
    """The entry in its own cells; or in free ones; or, where the zero was the other player's, with no zero to move."""
    turn = old.turn._replace(name=None)
    yield turn

    def cells(spot: Spot | None, value: int, holding: Value) -> list[Spot | None]:
        return [spot, free_cell(game, spot, value, holding, wanted) or Spot(spot.row)] if spot else [None]

    holding = 0 if turn.zero_to or game.phase == "extra" else None
    for spot, zero_to in product(cells(turn.spot, old.score, holding), cells(turn.zero_to, 0, None)):
        yield turn._replace(spot=spot, zero_to=zero_to)
    for spot in cells(turn.spot, old.score, None):
        yield turn._replace(spot=spot, zero_to=None)
