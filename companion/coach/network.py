"""The learned value of a position: the points still to come, and what a shortened turn would cost.

Each token of a position has a vector, and the position's is their sum, so a placement changes it
by a few additions. `embed` and `read_out` use only operations that numpy and PyTorch share, so
that training and play run the very same network.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from companion.coach.board import STANDARD_BOARD, Board
from companion.coach.dice import Floats, Ints
from companion.coach.features import Features, features
from companion.coach.position import Positions
from companion.rules.game import ROLLS

WIDTH = 128
#: The first entries of a vector also count straight towards the value, by a weight that follows the clock.
DIRECT = 8
_ENCODER = 128
_HIDDEN = 96
POINTS_UNIT = 20.0
PRICE_UNIT = 500.0

#: A numpy array, or a PyTorch tensor.
Array = Any


def shapes() -> dict[str, tuple[int, ...]]:
    known = features()
    return {
        "prices": known.prices.shape,
        "encode": (known.columns.shape[1], _ENCODER),
        "encode_bias": (_ENCODER,),
        "columns": (_ENCODER, WIDTH - 1),
        "tallies": (known.tallies.shape[1], WIDTH - 1),
        "tempo": (known.clock.shape[1], DIRECT - 1),
        "first": (WIDTH, _HIDDEN),
        "first_bias": (_HIDDEN,),
        "second": (_HIDDEN, _HIDDEN),
        "second_bias": (_HIDDEN,),
        "out": (_HIDDEN, ROLLS),
        "out_bias": (ROLLS,),
    }


def embed(weights: Mapping[str, Array], known: Features, library: Any) -> tuple[Array, Array]:
    """The vector of every token, with its price first; and the direct weights for every clock."""
    encoded = _rectify(known.columns @ weights["encode"] + weights["encode_bias"])
    learned = library.vstack([encoded @ weights["columns"], known.tallies @ weights["tallies"]])
    vectors = library.column_stack([(known.prices + weights["prices"]) / PRICE_UNIT, learned])
    tempo = library.column_stack([known.clock[:, 0] * PRICE_UNIT, known.clock @ weights["tempo"] * POINTS_UNIT])
    return vectors, tempo


def read_out(weights: Mapping[str, Array], sums: Array, tempo: Array, library: Any) -> tuple[Array, Array]:
    """The points to come; and how many fewer they are when the next turn has two rolls, and one."""
    hidden = hidden_layer(weights, sums)
    out = (hidden @ weights["out"] + weights["out_bias"]).reshape(*sums.shape[:-1], ROLLS) * POINTS_UNIT
    direct = library.einsum("...k,...k->...", sums[..., : tempo.shape[-1]], tempo)
    return direct + out[..., 0], out[..., 1:]


def hidden_layer(weights: Mapping[str, Array], sums: Array) -> Array:
    hidden = _rectify(_rectify(sums.reshape(-1, sums.shape[-1])) @ weights["first"] + weights["first_bias"])
    return hidden + _rectify(hidden @ weights["second"] + weights["second_bias"])


def _rectify(values: Array) -> Array:
    """Twice the usual ReLU. numpy does this in half the time of `maximum(values, 0)`."""
    return abs(values) + values


class Network(NamedTuple):
    weights: Mapping[str, Floats]
    board: Board
    vectors: Floats
    tempo: Floats
    #: [clock, 3]: what a preparation adds to the points to come, and to the two costs.
    offsets: Floats | None = None

    @classmethod
    def standard(cls, weights: Mapping[str, Floats]) -> "Network":
        return cls(weights, STANDARD_BOARD, *embed(weights, features(), np))

    def worth(self, sums: Floats, clock: Ints) -> Floats:
        """[..., rolls borrowed]: the points to come for summed vectors. None are when the game is over."""
        points, costs = read_out(self.weights, sums, self.tempo[clock], np)
        if self.offsets is not None:
            points, costs = points + self.offsets[clock, 0], costs + self.offsets[clock, 1:]
        worth = np.stack([points, points - abs(costs[..., 0]), points - abs(costs[..., 1])], axis=-1)
        if clock.max() >= self.board.last_turn:
            worth = np.where(self.board.forgiven[clock][..., None], worth[..., :1], worth)
            worth = np.maximum(worth, 0) * (clock != self.board.over)[..., None]
        return worth

    def value(self, positions: Positions) -> Floats:
        return self.worth(self.vectors[positions.tokens].sum(1), positions.clock)


@cache
def shipped() -> Network:
    with files("companion.coach").joinpath("weights.npz").open("rb") as file:
        return Network.standard(dict(np.load(file, allow_pickle=False)))
