"""What the network is told about a position, and the fixed prices that it learns to correct."""

from functools import cache
from typing import NamedTuple

import numpy as np

from companion.coach.board import STANDARD_BOARD
from companion.coach.columns import OPEN, SUM
from companion.coach.dice import Floats, Ints
from companion.rules.rows import UPPER
from companion.rules.sheet import TARGET

_SURPLUSES = np.arange(-13, 14)
_TURN_PRICE = 6.0
_FACE_PRICE = 1.8
_LOWER_PRICES = (19.7, 15.5, 19.7, 27.3, 29.8, 30.8, 20.9, 21.1)
# How often a cell ends with 0 to 5 of its face, in steady play and in play that needs luck.
_HABITS = ((0.02, 0.04, 0.16, 0.52, 0.24, 0.02), (0.10, 0.10, 0.20, 0.25, 0.25, 0.10))
# How much trouble 0 to 5 of a face are to come by.
_EFFORT = (0.6, 0.3, 0.15, 0.0, 0.5, 1.5)


class Features(NamedTuple):
    columns: Floats
    tallies: Floats
    clock: Floats
    #: The fixed price of every token.
    prices: Floats


@cache
def features() -> Features:
    """Describe each token of the standard game."""
    board = STANDARD_BOARD
    columns, column_prices, _ = _columns()
    clock = np.arange(board.over + 1)
    turns_left = np.where(clock < board.cells, board.cells - clock, 0)
    extra = np.eye(board.over + 1)[:, board.cells : board.over]
    # The value bends most near the end of the game, and where the McGuffin rounds stop.
    knots = np.array([0, 1, 2, 3, 5, 8, 12, 18, 26, 36, 50, 70, 95, 120, 148, 168])
    time = np.column_stack([np.ones(board.over + 1), ramps(turns_left, knots), extra])
    left = np.arange(board.columns, -1, -1)
    counts = np.kron(np.eye(board.rows), ramps(left, left[::-1]))
    zeros = ramps(np.arange(board.cells + 1), np.array([0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 60, 100, 168]))
    prices = [
        column_prices,
        np.outer((0,) * len(UPPER) + _LOWER_PRICES, left).ravel(),
        _TURN_PRICE * np.where(clock < board.cells, turns_left, clock - board.last_turn),
        np.zeros(len(zeros)),
    ]
    tables = columns, _diagonal([counts, time, zeros]), time, np.concatenate(prices)
    return Features(*(table.astype(np.float32) for table in tables))


def column_outlines() -> Floats:
    """By column state, the features that are not one for each surplus."""
    start = 3 * len(UPPER) + 4
    return np.delete(_columns()[0], np.s_[start : start + len(_SURPLUSES)], axis=1)


def bonus_chances() -> Floats:
    """By column state, a rough chance that the bonus is still to come."""
    return _columns()[2]


def ramps(values: Ints | Floats, knots: Ints | Floats) -> Floats:
    """A smooth thermometer code: each ramp climbs from 0 to 1 between two knots."""
    code: Floats = np.clip((values[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
    return code


def _diagonal(blocks: list[Floats]) -> Floats:
    rows = [
        [block if other is block else np.zeros((len(block), other.shape[1])) for other in blocks] for block in blocks
    ]
    return np.block(rows)


@cache
def _columns() -> tuple[Floats, Floats, Floats]:
    faces = OPEN @ np.array([row.face for row in UPPER])
    gap = TARGET - SUM
    surplus = np.where(gap < 0, 0, 3 * faces - gap)
    shapes, shape = np.unique(OPEN, axis=0, return_inverse=True)
    outlooks = np.array([_outlook([row.face for row in UPPER if each[row.face - 1]]) for each in shapes])
    outlook = outlooks[shape.ravel(), :, gap + 1]
    live = (gap > 0) & (gap <= 5 * faces)
    table = np.column_stack(
        [
            OPEN,
            OPEN & live[:, None],
            OPEN.sum(1)[:, None] == np.arange(len(UPPER) + 1),
            gap < 0,
            gap == 0,
            live,
            (np.clip(surplus, _SURPLUSES[0], _SURPLUSES[-1])[:, None] == _SURPLUSES) & live[:, None],
            surplus * live / 10,
            outlook,
            np.sqrt(outlook),
        ]
    )
    bonus = live * outlook[:, 0] ** 0.3
    return table, _FACE_PRICE * faces + STANDARD_BOARD.rules.bonus * bonus, bonus


def _outlook(faces: list[int]) -> Floats:
    """By the points still needed, from -1 up: how likely and how easy it is to pass them, and to hit them."""
    size = 2 * TARGET
    lines = []
    for habit in _HABITS:
        chance = np.eye(size)[1]
        for face in faces:
            chance = np.sum([share * np.roll(chance, face * n) for n, share in enumerate(habit)], axis=0)
        lines += [np.cumsum(chance[::-1])[::-1], chance]
    ease = np.eye(size)[1]
    for face in faces:
        ease = np.max([np.exp(-cost) * np.roll(ease, face * n) for n, cost in enumerate(_EFFORT)], axis=0)
    return np.array([*lines, np.maximum.accumulate(ease[::-1])[::-1], ease])
