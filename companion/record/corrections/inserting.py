"""Adding a turn that nobody typed."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from companion.record.corrections.later_turns import (
    Change,
    Correction,
    blocked_by,
    cells_wanted,
    correction_of,
    free_cell,
    moments_of,
    played_at,
)
from companion.record.reader import Adjusted, Record, judge_in_its_time
from companion.record.typed import read_typed, usual_meaning
from companion.rules.errors import CompanionError, IllegalError, Remedy
from companion.rules.game import Game
from companion.rules.referee import Played, play
from companion.rules.sheet import Value
from companion.rules.turn import Spot, Turn


def insert(record: Record, round_number: int, name: str, words: str) -> Correction:
    """Add a turn that nobody typed, and hand each later entry to the player that it belongs to."""
    name = record.game.named(name).name
    moments = moments_of(record)
    places = {(game.player.turns + 1, game.player.name): place for place, game in enumerate(moments)}
    place = places.get((round_number, name), -1)
    if place < record.since_veto:
        raise IllegalError(
            f"The turns that were entered don't reach {name}'s round {round_number}.",
            remedy=Remedy("See them with log."),
        )
    game = moments[place]
    added = played_at(record, place, usual_meaning(game, read_typed(game, words)))
    changes = [Change(place, None, added)]
    chosen = [None if isinstance(each, Played) and _is_picked(each) else each for each in record.outcomes[place:]]
    for number, old in enumerate(record.outcomes[place:], place + 1):
        if isinstance(old, Adjusted):
            raise IllegalError(
                "An added turn can't reach back past cells from paper or a change of seats.",
                remedy=Remedy("Add it with catch-up."),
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


def _handed_on(game: Game, old: Played, wanted: set[Spot]) -> Played:
    errors = []
    for turn in _ways_to_place(game, old, wanted):
        try:
            return judge_in_its_time(game, old.before.rules, partial(play, turn=turn))
        except CompanionError as error:
            errors.append(error)
    raise blocked_by(old, errors[0])


def _ways_to_place(game: Game, old: Played, wanted: set[Spot]) -> Iterator[Turn]:
    """Give turns to try: in the same cells; then in free ones; then with no zero to move, as that was another's."""
    turn = old.turn._replace(name=None)
    yield turn

    def cells(spot: Spot | None, value: int, holding: Value) -> list[Spot | None]:
        return [spot, free_cell(game, spot, value, holding, wanted) or Spot(spot.row)] if spot else [None]

    holding = 0 if turn.zero_to or game.phase == "extra" else None
    for spot, zero_to in product(cells(turn.spot, old.score, holding), cells(turn.zero_to, 0, None)):
        yield turn._replace(spot=spot, zero_to=zero_to)
    for spot in cells(turn.spot, old.score, None):
        yield turn._replace(spot=spot, zero_to=None)
