"""The players' own method for the upper section: which column, and what each column still needs."""

from collections.abc import Iterable
from itertools import product
from math import ceil
from typing import Literal, NamedTuple

from companion.rules import hands
from companion.rules.dice import DICE
from companion.rules.odds import chance_of
from companion.rules.rows import UPPER, Row
from companion.rules.shape import Shape
from companion.rules.sheet import TARGET, Sheet
from companion.rules.turn import Spot
from companion.rules.words import listed, of_a_face, signed

PAR_DICE = 3
# Hardest hands first: a zero that never moves again costs least in a cell that would not have filled.
_ZERO_ROWS = (
    hands.YAHTZEE,
    hands.FOUR_KIND,
    hands.LARGE_STRAIGHT,
    hands.FULL_HOUSE,
    hands.SPLIT_STRAIGHT,
    hands.THREE_KIND,
    hands.SMALL_STRAIGHT,
    hands.CHANCE,
)


class Choice(NamedTuple):
    rank: tuple[int, ...]
    column: int
    why: str


def choose_column(sheet: Sheet, row: Row, score: int, columns: Iterable[int]) -> Choice:
    """The best of these columns for the score. Columns of a lower row are all alike."""
    if not row.face:
        return Choice((), min(columns), "")
    return min(_judge(sheet.write(row, column, None), row, score, column) for column in columns)


def _judge(sheet: Sheet, row: Row, score: int, column: int) -> Choice:
    before = sheet.surplus(column)
    after = before + score - row.par
    written = sheet.write(row, column, score)
    closes = not written.upper_rows_holding(column, None)
    if written.is_perfect(column):
        return Choice((0, -column), column, f"closes it on {TARGET}")
    if not _can_reach(sheet, column):
        return Choice((3 if score < row.par else 7, -column), column, f"{TARGET} is out of reach there anyway")
    if not _can_reach(written, column):
        return Choice((8, -after, -column), column, "no open column can cover it")
    if closes:
        return Choice((4 if before else 6, after, -column), column, "keeps its bonus")
    if score == row.par:
        return Choice((1, column), column, "three of a kind goes from the left")
    if score < row.par:
        if after >= 0:
            return Choice((1, after, -column), column, f"its {signed(before)} covers it")
        return Choice((5, -after, -column), column, "waits there for a later four")
    if before < 0:
        verb = "covers" if after >= 0 else "eases"
        return Choice((1, after < 0, abs(after), -column), column, f"{verb} its {signed(before)}")
    return Choice((2, before, -column), column, "a surplus goes from the right")


def _can_reach(sheet: Sheet, column: int, with_zeros: bool = False) -> bool:
    rows = sheet.upper_rows_holding(column, None)
    if with_zeros:
        rows += sheet.upper_rows_holding(column, 0)
    return sheet.upper(column) + DICE * sum(row.face for row in rows) >= TARGET


def home_for_zero(sheet: Sheet) -> Spot:
    """A good open cell for a zero: one that makes a Perfect, or else one that is hard to fill."""
    upper = [
        (choose_column(sheet, row, 0, columns), row) for row in UPPER if (columns := sheet.columns_holding(row, None))
    ]
    best = min(upper, key=lambda pair: pair[0].rank[0], default=None)
    lower = [Spot(row, column) for row in _hardest_first(sheet.shape) for column in sheet.columns_holding(row, None)]
    if best and (not lower or sheet.write(best[1], best[0].column, 0).is_perfect(best[0].column)):
        return Spot(best[1], best[0].column)
    return lower[0]


def _hardest_first(shape: Shape) -> list[Row]:
    if set(shape.lower) <= set(_ZERO_ROWS):
        return [row for row in _ZERO_ROWS if shape.has(row)]
    return [hand.row for hand in sorted(shape.hands, key=chance_of)]


#: How many dice of its face each open upper cell of a column is to get.
Hands = list[tuple[Row, int]]


def closing_hands(sheet: Sheet, column: int) -> Hands | None:
    """The likeliest dice for each open upper cell that close the column on exactly 63, if any do."""
    rows = sheet.upper_rows_holding(column, None)
    if not sheet.surplus(column):
        return [(row, PAR_DICE) for row in rows]
    gap = TARGET - sheet.upper(column)
    # Ordered by how gladly a player would go for that many of a face.
    effort = {3: 0, 2: 1, 1: 2, 0: 3, 4: 4, 5: 9}
    ways = [
        numbers
        for numbers in product(effort, repeat=len(rows))
        if sum(row.face * number for row, number in zip(rows, numbers, strict=True)) == gap
    ]
    if not ways:
        return None
    return list(zip(rows, min(ways, key=lambda way: sum(map(effort.__getitem__, way))), strict=True))


def bonus_hands(sheet: Sheet, column: int) -> Hands | None:
    """Find plain dice for each open upper cell that bring the column to 63 or more. None if nothing can.

    They are three of each, with as few fours and fives alike as cover a deficit. A last cell gets just what it needs.
    """
    if not _can_reach(sheet, column):
        return None
    rows, short = sheet.upper_rows_holding(column, None), -sheet.surplus(column)
    if len(rows) == 1:
        return [(rows[0], max(ceil((TARGET - sheet.upper(column)) / rows[0].face), 0))]
    numbers = dict.fromkeys(rows, PAR_DICE)
    while short > 0:
        easiest = [row for row in rows if numbers[row] == min(numbers.values())]
        row = next((row for row in easiest if row.face >= short), easiest[-1])
        numbers[row] += 1
        short -= row.face
    return list(numbers.items())


class Need(NamedTuple):
    column: int
    hands: Hands
    #: What they bring. It is "both" if the plainest way to the bonus is also a Perfect.
    aim: Literal["both", "perfect", "bonus"]


def nearest_needs(sheet: Sheet) -> list[Need]:
    """Find what the columns with one or two open upper cells still need, the nearest first."""
    nearly_done = (column for column in sheet.shape.columns if 1 <= len(sheet.upper_rows_holding(column, None)) <= 2)
    found = filter(None, (_need(sheet, column) for column in nearly_done))
    return sorted(found, key=lambda need: (need.aim == "bonus", len(need.hands)))


def _need(sheet: Sheet, column: int) -> Need | None:
    exact, enough = closing_hands(sheet, column), bonus_hands(sheet, column)
    if not sheet.shape.bonus or sheet.bonus(column) or not enough:
        return Need(column, exact, "perfect") if exact else None
    if exact and all(number <= most for (_, number), (_, most) in zip(exact, enough, strict=True)):
        return Need(column, exact, "both")
    return Need(column, enough, "bonus")


def hands_in_words(hands: Hands) -> str:
    return listed(of_a_face(number, row.face) for row, number in hands)


def needs(sheet: Sheet) -> list[str]:
    """Say what the columns that are nearly done still need, the nearest first."""
    purposes = {"both": "", "perfect": " for a Perfect", "bonus": " for its bonus"}
    return [
        f"column {column} needs {hands_in_words(hands)}{purposes[aim]}" for column, hands, aim in nearest_needs(sheet)
    ]


def out_of_reach(sheet: Sheet) -> dict[int, bool]:
    """The columns whose open cells can't bring them to 63, and whether replacing a zero still could."""
    return {
        column: _can_reach(sheet, column, with_zeros=True)
        for column in sheet.shape.columns
        if not _can_reach(sheet, column)
    }
