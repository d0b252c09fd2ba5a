"""The 252 rolls and the 210 holds of up to four dice, as tables for numpy."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules.dice import DICE, FACES, Dice
from companion.rules.rolling import JINX_HOLD

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

#: The worth of something that can't be done. It is finite so that 0 times it stays 0.
NEVER = -1e6


def _sets(size: int) -> list[Dice]:
    return list(combinations_with_replacement(FACES, size))


def _chance(thrown: Dice) -> float:
    orders = factorial(len(thrown)) / prod(map(factorial, Counter(thrown).values()))
    return float(orders / len(FACES) ** len(thrown))


ROLLS = _sets(DICE)
HOLDS = [hold for size in range(DICE) for hold in _sets(size)]
_ROLL_NUMBER = {roll: number for number, roll in enumerate(ROLLS)}
_HOLD_NUMBER = {hold: number for number, hold in enumerate(HOLDS)}


def roll_number(dice: Dice) -> int:
    return _ROLL_NUMBER[tuple(sorted(dice))]


def hold_number(dice: Dice) -> int:
    return _HOLD_NUMBER[tuple(sorted(dice))]


def _outcomes() -> Floats:
    table = np.zeros((len(HOLDS), len(ROLLS)), np.float32)
    throws = [[(thrown, _chance(thrown)) for thrown in _sets(size)] for size in range(DICE + 1)]
    for number, hold in enumerate(HOLDS):
        for thrown, chance in throws[DICE - len(hold)]:
            table[number, roll_number(hold + thrown)] = chance
    return table


def _parts(dice: Dice, sizes: range) -> list[int]:
    return [_HOLD_NUMBER[part] for size in sizes for part in combinations(dice, size)]


#: OUTCOMES[hold, roll] is the chance of that roll after that hold. Hold 0 keeps nothing.
OUTCOMES = _outcomes()
#: COUNTS[roll, face - 1] is how many dice show that face.
COUNTS = np.array([[roll.count(face) for face in FACES] for roll in ROLLS])
#: The 31 ways to hold some of each roll, the most dice first. Alike dice make repeats.
HOLDS_OF = np.array([_parts(roll, range(DICE - 1, -1, -1)) for roll in ROLLS])
#: For the sets of each size from 1 to 5, the holds that have one die fewer.
ONE_FEWER = [np.array([_parts(dice, range(size - 1, size)) for dice in _sets(size)]).T for size in range(1, DICE + 1)]
HOLD_SIZE = np.array([len(hold) for hold in HOLDS])
PAIRS = np.flatnonzero(HOLD_SIZE == JINX_HOLD)
#: The 56 rolls that each held pair can lead to.
PAIR_ROLLS = np.array([np.flatnonzero(OUTCOMES[pair]) for pair in PAIRS])

# A set of dice as one number: each die adds the weight of its face.
_WEIGHT = (DICE + 1) ** np.arange(len(FACES))
_HOLD_CODE = np.array([sum(_WEIGHT[face - 1] for face in hold) for hold in HOLDS])
_ROLL_OF_CODE = np.zeros(DICE * _WEIGHT[-1] + 1, np.intp)
_ROLL_OF_CODE[COUNTS @ _WEIGHT] = np.arange(len(ROLLS))


def throw(holds: Ints, rng: np.random.Generator) -> Ints:
    """Throw fair dice beside each hold."""
    faces = rng.integers(len(FACES), size=(len(holds), DICE))
    loose = np.arange(DICE) >= HOLD_SIZE[holds, None]
    rolls: Ints = _ROLL_OF_CODE[_HOLD_CODE[holds] + (_WEIGHT[faces] * loose).sum(1)]
    return rolls
