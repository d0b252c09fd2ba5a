"""What five dice are worth in each row."""

from collections.abc import Sequence
from functools import cache

from companion.rules.house import HouseRules
from companion.rules.rows import LOWER, Row
from companion.rules.words import listed

Dice = tuple[int, ...]
DICE = 5
FACES = range(1, 7)

_FIXED = {Row.FULL_HOUSE: 25, Row.SMALL_STRAIGHT: 30, Row.LARGE_STRAIGHT: 40, Row.YAHTZEE: 50}
_SPLITS = {"any": ("12346", "12356", "12456", "13456"), "middle": ("12356", "12456")}
_TAKES = {
    Row.THREE_KIND: "three or more alike",
    Row.FOUR_KIND: "four or more alike",
    Row.FULL_HOUSE: "three of one number and two of another",
    Row.SMALL_STRAIGHT: "four numbers in a run",
    Row.LARGE_STRAIGHT: "12345 or 23456",
    Row.YAHTZEE: "five alike",
    Row.CHANCE: "any dice",
}


def spell(dice: Sequence[int]) -> str:
    return "".join(map(str, dice))


def fixed_score(row: Row, rules: HouseRules) -> int | None:
    """The one score that the row pays, or None where it depends on the dice."""
    return rules.split_score if row is Row.SPLIT_STRAIGHT else _FIXED.get(row)


def takes(row: Row, rules: HouseRules) -> str:
    """What a lower row asks of the dice, in words."""
    return listed(_SPLITS[rules.split_shapes], "or") if row is Row.SPLIT_STRAIGHT else _TAKES[row]


def five_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def makes(dice: Dice, row: Row, rules: HouseRules) -> bool:
    """Whether the dice are that lower row's hand, leaving the joker aside."""
    faces = spell(sorted(set(dice)))
    most = max(map(dice.count, dice))
    match row:
        case Row.THREE_KIND:
            return most >= 3
        case Row.FOUR_KIND:
            return most >= 4
        case Row.FULL_HOUSE:
            return (most, len(faces)) == (3, 2) or (most == DICE and rules.yahtzee_full_house)
        case Row.SMALL_STRAIGHT:
            return any(run in faces for run in ("1234", "2345", "3456"))
        case Row.SPLIT_STRAIGHT:
            return faces in _SPLITS[rules.split_shapes]
        case Row.LARGE_STRAIGHT:
            return faces in ("12345", "23456")
        case Row.YAHTZEE:
            return most == DICE
        case _:
            return True


def hands(dice: Dice, rules: HouseRules) -> list[Row]:
    """The hands that stop a McGuffin restart (R3): any lower row but Chance."""
    return [row for row in LOWER if row is not Row.CHANCE and makes(dice, row, rules)]


def score(dice: Dice, row: Row, rules: HouseRules, joker: bool = False) -> int:
    """The points for these dice in this row; 0 if they make nothing there."""
    if row.face:
        return row.face * dice.count(row.face)  # R9
    if makes(dice, row, rules) or (joker and five_alike(dice)):  # R8
        return fixed_score(row, rules) or sum(dice)
    return 0


@cache
def possible_values(row: Row, rules: HouseRules) -> tuple[int, ...]:
    """Every number that a cell of this row can hold."""
    if row.face:
        return tuple(row.face * number for number in range(DICE + 1))
    fixed = fixed_score(row, rules)
    return (0, fixed) if fixed else (0, *range(DICE * FACES[0], DICE * FACES[-1] + 1))


def possible_in_words(row: Row, rules: HouseRules) -> str:
    values = possible_values(row, rules)
    return listed(values, "or") if len(values) <= DICE + 1 else f"0, or {values[1]} to {values[-1]}"


def why_impossible(value: int, row: Row, rules: HouseRules) -> str | None:
    if value in possible_values(row, rules):
        return None
    return f"{value} is impossible in {row.label}, which can hold {possible_in_words(row, rules)}."
