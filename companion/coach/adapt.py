"""The standard network, read as a network for other house rules.

A game of fewer columns is like the end of a standard one whose other columns are done. A dropped row is like a full
one. A family's own hand is like the standard hands that are nearest in odds, with its own score.
"""

import numpy as np

from companion.coach import dice
from companion.coach.board import STANDARD_BOARD, Board
from companion.coach.columns import DONE, SUM
from companion.coach.dice import Floats, Ints
from companion.coach.features import bonus_chances
from companion.coach.network import PRICE_UNIT, Network
from companion.coach.solver import with_rolls_left
from companion.rules.game import ROLLS
from companion.rules.rows import UPPER

# The standard game's turns left when its McGuffin rounds end, and a span before that over which to take a slope.
_PLAIN_TURNS = STANDARD_BOARD.cells - STANDARD_BOARD.rules.mcguffin_rounds
_SPAN = 28


def adapted(standard: Network, board: Board) -> Network:
    """The network with a vector for each of this board's tokens."""
    vectors, usual = standard.vectors, STANDARD_BOARD
    columns = vectors[: len(SUM)].copy()
    columns[:, 0] += (board.rules.bonus - usual.rules.bonus) * bonus_chances() / PRICE_UNIT

    # [row, cells left]: what open cells add to a full row.
    full = vectors[usual.count_tokens + usual.columns]
    cells = vectors[usual.count_tokens[:, None] + usual.columns - np.arange(board.columns + 1)] - full[:, None]
    likeness, extra_points = _likeness(board)
    lower = np.einsum("hr,rcv->hcv", likeness, cells[len(UPPER) :])
    lower[..., 0] += np.outer(extra_points, np.arange(board.columns + 1)) / PRICE_UNIT
    counts = np.concatenate([cells[: len(UPPER)], lower])[:, ::-1].reshape(-1, vectors.shape[1])

    clock, beyond = _standard_clock(board)
    clocks = vectors[usual.clock_tokens + clock] + full.sum(0) + (usual.columns - board.columns) * vectors[DONE]
    plain = usual.clock_tokens + usual.cells - _PLAIN_TURNS
    clocks += np.outer(beyond, vectors[plain] - vectors[plain + _SPAN]) / _SPAN
    zeros = vectors[usual.zero_tokens + np.minimum(np.arange(board.cells + 1), usual.cells)]
    table = np.vstack([columns, counts, clocks, zeros]).astype(np.float32)
    return Network(standard.weights, board, table, standard.tempo[clock])


def _standard_clock(board: Board) -> tuple[Ints, Ints]:
    """For each of the board's clocks, the standard one with as many turns left, and the turns that it falls short."""
    usual, clock = STANDARD_BOARD, np.arange(board.over + 1)
    left = board.turns_left(clock)
    known = np.minimum(left, np.where(clock < board.cells, _PLAIN_TURNS, usual.over - usual.cells))
    standard = np.where(clock < board.cells, usual.cells - known, usual.last_turn + known)
    return np.where(clock == board.over, usual.over, standard), (left - known) * (clock < board.cells)


def _odds_and_points(board: Board) -> tuple[Floats, Floats]:
    """Each hand's chance in a turn that goes for it, and its usual score when it comes."""
    scores = board.scores[0]
    chance, mean = (
        dice.OUTCOMES[0] @ with_rolls_left(worth, ROLLS - 1) for worth in ((scores > 0).astype(np.float32), scores)
    )
    return chance, mean / chance


def _likeness(board: Board) -> tuple[Floats, Floats]:
    """[hand, standard hand]: shares that add up to 1. And the points by which each hand's cell is worth more."""
    usual = STANDARD_BOARD
    chance, points = _odds_and_points(board)
    usual_chance, usual_points = _odds_and_points(usual)
    same_dice = ((board.scores[0] > 0)[:, :, None] == (usual.scores[0] > 0)[:, None]).all(0)
    nearness = np.exp(-8 * np.abs(np.log(chance[:, None] / usual_chance)))
    shares = np.where(same_dice.any(1, keepdims=True), same_dice, nearness)
    shares /= shares.sum(1, keepdims=True)
    # A hard hand's cell may end as a zero, so not all of its score counts.
    return shares, (points - shares @ usual_points) * (1 - (1 - chance) ** 12)
