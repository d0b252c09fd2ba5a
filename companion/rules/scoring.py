"""What five dice are worth in each row."""

from functools import lru_cache

from companion.rules.dice import DICE, Dice, five_alike, sets_of
from companion.rules.hands import YAHTZEE, Hand
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.words import listed


def fixed_score(row: Row, rules: HouseRules) -> int | None:
    """The one score that the row pays, or None where it depends on the dice."""
    return None if row.face else rules.shape.hand(row).points


def hands(dice: Dice, rules: HouseRules) -> list[Row]:
    """List the hands that the dice make, apart from any like Chance. One of them stops a McGuffin restart (R3)."""
    return [hand.row for hand in rules.shape.hands if hand.pattern.kind != "any" and hand.is_made_by(dice)]


def score(dice: Dice, row: Row, rules: HouseRules, joker: bool = False) -> int:
    """The points for these dice in this row; 0 if they make nothing there."""
    if row.face:
        return row.face * dice.count(row.face)  # R9
    return _points(dice, rules.shape.hand(row), joker)


def _points(dice: Dice, hand: Hand, joker: bool) -> int:
    if hand.is_made_by(dice) or (joker and five_alike(dice)):  # R8
        return hand.points or sum(dice)
    return 0


@lru_cache(maxsize=1024)
def possible_values(row: Row, rules: HouseRules) -> tuple[int, ...]:
    """Every number that a cell of this row can hold. A joker's counts, since it may have been dropped mid-game."""
    if row.face:
        return tuple(row.face * number for number in range(DICE + 1))
    hand, joker = rules.shape.hand(row), rules.shape.has(YAHTZEE)
    if hand.points:
        return 0, hand.points
    return tuple(sorted({0, *(_points(dice, hand, joker) for dice in sets_of(DICE))}))


def possible_in_words(row: Row, rules: HouseRules) -> str:
    values = possible_values(row, rules)
    is_run = len(values) > DICE + 1 and values[-1] - values[1] == len(values) - 2
    return f"0, or {values[1]} to {values[-1]}" if is_run else listed(values, "or")


def why_impossible(value: int, row: Row, rules: HouseRules) -> str | None:
    if value in possible_values(row, rules):
        return None
    return f"{value} is impossible in {row.label}, which can hold {possible_in_words(row, rules)}."
