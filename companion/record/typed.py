"""A line that a person types, as opposed to one in a record. It may be looser, and a bare number may be a score."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.record.notation import Reading, read_turn
from companion.rules.dice import DICE
from companion.rules.errors import AmbiguousError, CompanionError, UnreadableError
from companion.rules.game import Game
from companion.rules.names import MAX_NAME, name_key
from companion.rules.referee import Played, play
from companion.rules.scoring import fixed_score
from companion.rules.shape import Shape
from companion.rules.turn import Action, Turn
from companion.rules.words import of_a_face

_SCORE_FIRST = re.compile(r"(?i)(?<!\S)(100|[0-9]{1,2}) +(?:(?:in|for|on) +)?(?=[0-9]?[a-z]|[34] (?:of|kind))")


def read_typed(game: Game, line: str) -> Reading:
    """Read a turn. A name needs no colon, and the score may stand before the row, as in `Ann 25 full house`."""
    try:
        return read_turn(line, game.shape)
    except (UnreadableError, AmbiguousError):
        words, names = line.split(), set(map(name_key, game.names))
        for size in range(min(len(words) - 1, MAX_NAME), 0, -1):
            if ":" not in line and name_key(name := " ".join(words[:size]).rstrip(",")) in names:
                return read_typed(game, f"{name}: {' '.join(words[size:])}")
        if turn := _with_score_first(line, game.shape):
            return Reading(turn)
        raise


def _with_score_first(line: str, shape: Shape) -> Turn | None:
    turn = None
    if found := _SCORE_FIRST.search(line):
        with suppress(CompanionError):
            turn = read_turn(line[: found.start()] + line[found.end() :], shape).turn
    if not found or not turn or not turn.spot or turn.action is not Action.SCORE or turn.score is not None:
        return None
    number, row = int(found[1]), turn.spot.row
    if row.face > 1 and 0 < number <= DICE and not turn.dice:
        dice = f"{row.short} ={number * row.face}"
        raise AmbiguousError(f"For {of_a_face(number, row.face)}, type {dice}. A score follows its row and an = sign.")
    return turn._replace(score=number)


def usual_meaning(game: Game, reading: Reading) -> Turn:
    """Take a bare number as the column, unless the turn would then have no score."""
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
        return play(game, usual_meaning(game, read_typed(game, line)))
