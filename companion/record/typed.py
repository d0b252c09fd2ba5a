"""A line that a person types, as opposed to one in a record: a bare number may be their pencilled score."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.record.notation import Reading, read_turn
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.referee import Played, play
from companion.rules.scoring import fixed_score
from companion.rules.turn import Turn


def usual_meaning(game: Game, reading: Reading) -> Turn:
    """A bare number is the column, unless the turn would then have no score."""
    turn, as_score = reading
    if as_score and turn.spot and not turn.dice and not fixed_score(turn.spot.row, game.rules):
        return as_score
    return turn


@contextmanager
def quoting(line: str) -> Iterator[None]:
    """Have any refusal quote the line."""
    try:
        yield
    except CompanionError as error:
        error.typed = error.typed or line
        raise


def play_line(game: Game, line: str) -> Played:
    with quoting(line):
        return play(game, usual_meaning(game, read_turn(line, game.shape)))
