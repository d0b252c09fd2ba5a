"""How often a hand comes, for a player who goes for nothing else."""

from functools import lru_cache

from companion.rules.dice import DICE, FACES, Dice, sets_of
from companion.rules.hands import Hand


@lru_cache(maxsize=256)
def chance_of(hand: Hand, rolls: int = 3) -> float:
    """The exact chance of making the hand with the best holds, and no jinx, restart or borrowed roll."""
    best = {dice: float(hand.is_made_by(dice)) for dice in sets_of(DICE)}
    for _ in range(rolls - 1):
        best = _best_holds(_throwing(best))
    return _throwing(best)[()]


def _throwing(by_roll: dict[Dice, float]) -> dict[Dice, float]:
    """The chance for each hold when the other dice are thrown, worked out one die at a time."""
    chances = dict(by_roll)
    for size in range(DICE - 1, -1, -1):
        for held in sets_of(size):
            chances[held] = sum(chances[tuple(sorted((*held, face)))] for face in FACES) / len(FACES)
    return chances


def _best_holds(by_hold: dict[Dice, float]) -> dict[Dice, float]:
    """The chance for each roll when its best part is held."""
    best = dict(by_hold)
    for size in range(1, DICE + 1):
        for dice in sets_of(size):
            best[dice] = max(best[dice], *(best[dice[:place] + dice[place + 1 :]] for place in range(size)))
    return {dice: best[dice] for dice in sets_of(DICE)}
