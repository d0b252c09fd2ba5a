"""Five dice."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

Dice = tuple[int, ...]
DICE = 5
FACES = range(1, 7)


def sets_of(size: int) -> list[Dice]:
    """Every set of that many dice, each in rising order."""
    return list(combinations_with_replacement(FACES, size))


def spell(dice: Sequence[int]) -> str:
    return "".join(map(str, dice))


def five_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def contains(dice: Dice, part: Dice) -> bool:
    """Whether `part` can be picked out of the dice."""
    return all(part.count(face) <= dice.count(face) for face in part)
