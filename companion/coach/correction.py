"""What a preparation may change in a network: weights for fixed features of a position, all of them linear."""

from typing import NamedTuple

import numpy as np

from companion.coach.dice import Floats, Ints
from companion.coach.features import column_outlines, ramps
from companion.coach.network import POINTS_UNIT, Network, hidden_layer
from companion.coach.position import Positions

_CELL_KNOTS = (0, 1, 2, 4, 7, 12)
_ZERO_KNOTS = (0, 1, 2, 4, 8, 16, 40)
_TURN_KNOTS = (0, 1, 2, 3, 5, 8, 12, 18, 26, 36, 50, 70, 95, 120, 150, 180)
#: As shares of the game that are left: where the worth of a cell may bend.
_STAGES = (0, 0.08, 0.3, 1)
#: A feature on a larger scale is held back less by the fit's penalty.
_CLOCK_SCALE, _STAGE_SCALE = 30.0, 0.7


class Fit(NamedTuple):
    """Everything that a preparation learns."""

    #: A weight for each feature, in points to come.
    points: Floats
    #: [general feature, 2]: in the cost of a turn of two rolls, and of one.
    costs: Floats
    #: The variance of the points to come, for each clock; and a weight for each feature, in shares of that.
    variance: Floats
    risks: Floats


class Basis:
    """The features are first the general ones, which are the clock and the network's last layer, and then the cells."""

    def __init__(self, network: Network) -> None:
        self.network, board = network, network.board
        clock = np.arange(board.over + 1)
        left = board.turns_left(clock)
        knots = {*_TURN_KNOTS, max(board.cells - board.rules.mcguffin_rounds, 0)}
        turns = ramps(left, np.array([*sorted(knot for knot in knots if knot < board.cells), board.cells]))
        extra = np.eye(board.over + 1)[:, board.cells : board.over]
        self._clock = (_CLOCK_SCALE * np.column_stack([turns, extra])).astype(np.float32)
        stages = ramps(left / board.cells, np.array(_STAGES))
        self._stages = np.column_stack([np.ones(len(left)), _STAGE_SCALE * stages]).astype(np.float32)

        open_cells = np.arange(board.columns, -1, -1)
        cells = np.column_stack([_steps(open_cells, _CELL_KNOTS), open_cells])
        blocks = column_outlines(), cells, _steps(np.arange(board.cells + 1), _ZERO_KNOTS)
        self._columns, self._cells, self._zeros = (block.astype(np.float32) for block in blocks)

        self._widths = self._columns.shape[1], board.rows * self._cells.shape[1], self._zeros.shape[1]
        self.clocks = self._clock.shape[1]
        self.general = self.clocks + len(network.weights["out"])
        self.size = self.general + sum(self._widths) * self._stages.shape[1]

    def of(self, positions: Positions) -> Floats:
        """[game, feature]"""
        tokens, clock = positions.tokens, positions.clock
        hidden = hidden_layer(self.network.weights, self.network.vectors[tokens].sum(1))
        rows = self._cells[positions.scored].reshape(len(clock), -1)
        sheet = np.column_stack([self._columns[positions.columns].sum(1), rows, self._zeros[positions.zeros]])
        cells = sheet[:, :, None] * self._stages[clock, None]
        return np.column_stack([self._clock[clock], hidden, cells.reshape(len(clock), -1)])

    def corrected(self, points: Floats, costs: Floats) -> Network:
        """The network with those weights built in, so that play is as quick as with the standard one."""
        old, clocks, stages = self.network, self.clocks, self._stages.shape[1]
        general = np.column_stack([points[: self.general], costs]).astype(np.float32)
        weights = dict(old.weights)
        weights["first"] = np.pad(weights["first"], ((stages, 0), (0, 0)))
        weights["out"] = weights["out"] + general[clocks:] / POINTS_UNIT
        by_stage = points[self.general :].reshape(-1, stages).astype(np.float32)
        columns, rows, zeros = np.split(by_stage, np.cumsum(self._widths[:2]))
        counts = (self._cells @ rows.reshape(old.board.rows, -1, stages)).reshape(-1, stages)
        times = np.zeros_like(self._stages)
        cells = np.vstack([self._columns @ columns, counts, times, self._zeros @ zeros])
        vectors, tempo = np.column_stack([cells, old.vectors]), np.column_stack([self._stages, old.tempo])
        return Network(weights, old.board, vectors, tempo, self._clock @ general[:clocks])


def _steps(counts: Ints, knots: tuple[int, ...]) -> Floats:
    """How much of each count lies between each two knots. What lies past the last knot goes with the last."""
    inside = np.array([*(knot for knot in knots if knot < counts.max()), counts.max()])
    steps: Floats = ramps(counts, inside) * np.diff(inside)
    return steps
