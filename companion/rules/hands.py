"""The hands of the lower section. The standard ones are written in the same language as a family's own."""

import re
from typing import NamedTuple

from companion.rules.dice import Dice, five_alike
from companion.rules.errors import UnreadableError, quote
from companion.rules.patterns import Pattern, read_pattern
from companion.rules.rows import UPPER, Row, names_of, squashed

SCORES = range(1, 101)
MAX_HAND_NAME = 30
EXAMPLE = "hand-two-pair=alike 2+2 for sum"


class Hand(NamedTuple):
    row: Row
    pattern: Pattern
    #: None for the sum of all five dice.
    points: int | None
    #: Better words than the pattern's own, if there are any.
    wording: str = ""
    or_five_alike: bool = False

    def is_made_by(self, dice: Dice) -> bool:
        """Whether the dice are this hand, leaving the joker aside."""
        return self.pattern.matches(dice) or (self.or_five_alike and five_alike(dice))

    @property
    def takes(self) -> str:
        """What the hand asks of the dice, in words."""
        return (self.wording or self.pattern.in_words) + (", or five alike" if self.or_five_alike else "")

    @property
    def definition(self) -> str:
        """The hand as a house rule spells it."""
        return f"{self.pattern} for {self.points or 'sum'}"


def read_hand(row: Row, definition: str, wording: str = "") -> Hand:
    """Read `PATTERN for SCORE`."""
    found = re.fullmatch(r"(.+) for (\S+)", " ".join(definition.lower().split()))
    if not found:
        raise UnreadableError(f"A hand is written PATTERN for SCORE, or off, and not {quote(definition)}.")
    return Hand(row, read_pattern(found[1]), read_points(found[2]), wording)


def read_points(text: str) -> int | None:
    """Read what a hand scores. None is the sum of the dice."""
    if text.lower() not in ("sum", *map(str, SCORES)):
        raise UnreadableError(f"A hand scores {SCORES[0]} to {SCORES[-1]}, or sum, and not {quote(text)}.")
    return int(text) if text.isdigit() else None


STANDARD_HANDS = (
    read_hand(THREE_KIND := Row("three-kind", "3 of a Kind", "3k", ("three of a kind", "3 kind")), "alike 3 for sum"),
    read_hand(FOUR_KIND := Row("four-kind", "4 of a Kind", "4k", ("four of a kind", "4 kind")), "alike 4 for sum"),
    read_hand(FULL_HOUSE := Row("full-house", "Full House", "fh"), "alike 3+2 for 25"),
    read_hand(
        SMALL_STRAIGHT := Row("small-straight", "Small Straight", "ss", ("small", "sm straight")),
        "has 1234/2345/3456 for 30",
        "four numbers in a run",
    ),
    read_hand(
        SPLIT_STRAIGHT := Row("split-straight", "Split Straight", "sp", ("split",)),
        "has 12346/12356/12456/13456 for 35",
    ),
    read_hand(
        LARGE_STRAIGHT := Row("large-straight", "Large Straight", "ls", ("large", "lg straight")),
        "has 12345/23456 for 40",
    ),
    read_hand(YAHTZEE := Row("yahtzee", "Yahtzee", "y"), "alike 5 for 50"),
    read_hand(CHANCE := Row("chance", "Chance", "c"), "any for sum"),
)
#: What the house rule `split-shapes middle` leaves of the Split Straight.
MIDDLE_SPLITS = read_pattern("has 12356/12456")
STANDARD_ROWS = (*UPPER, *(hand.row for hand in STANDARD_HANDS))

#: The words of a turn besides its row. No part of a hand's name may be one, or `zero chance` could mean two things.
TURN_WORDS = frozenset(("zero", "z", "forfeit", "miss", "veto", "borrow", "mcguffin", "jinx", "col", "column"))
# Words that already mean something in a record, on a sheet or at the prompt. A longer list would shut out stored games.
_OTHER_WORDS = """
    player rule date was now undo redo correction start next rolls extra-rounds paper total from to
    name surplus perfect bonus subtotal sum grand-total upper-section lower-section upper-total lower-total column-total
    play turn show log rules move caught borrowed fix insert blank export check import enter games stats hint review
    simulate catch-up rename seat discard result help more recap cancel quit exit q back companion
"""
_TAKEN = {squashed(word): f"the word {word}" for word in (*TURN_WORDS, *_OTHER_WORDS.split())} | {
    squashed(name): f"the row {row.label}" for row in STANDARD_ROWS for name in names_of(row)
}


def is_taken(name: str) -> bool:
    return squashed(name) in _TAKEN


def row_called(name: str) -> Row:
    """The lower row that `hand-NAME` is about: a standard one, or a new one whose name is free."""
    if standard := next((hand.row for hand in STANDARD_HANDS if hand.row.key == name), None):
        return standard
    if not re.fullmatch(r"[a-z]+(?:-[a-z]+)*", name) or len(name) > MAX_HAND_NAME:
        raise UnreadableError(
            f"A hand's name is words of a to z joined by hyphens, {MAX_HAND_NAME} characters at most, "
            f"and not {quote(name)}."
        )
    words = name.split("-")
    for part in (squashed(name), *(word for word in words if word in TURN_WORDS)):
        if part in _TAKEN:
            raise UnreadableError(f"The name {name} clashes with {_TAKEN[part]}. Choose another.")
    return Row(name, " ".join(words).title(), name)
