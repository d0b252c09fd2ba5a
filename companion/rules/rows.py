"""The fourteen rows and twelve columns, and what they are called."""

from enum import Enum

COLUMNS = range(1, 13)


class Row(Enum):
    """A row, with its name in records, its label on the sheet and its shortest name at the prompt."""

    ONES = 0, "ones", "Ones", "1s"
    TWOS = 1, "twos", "Twos", "2s"
    THREES = 2, "threes", "Threes", "3s"
    FOURS = 3, "fours", "Fours", "4s"
    FIVES = 4, "fives", "Fives", "5s"
    SIXES = 5, "sixes", "Sixes", "6s"
    THREE_KIND = 6, "three-kind", "3 of a Kind", "3k"
    FOUR_KIND = 7, "four-kind", "4 of a Kind", "4k"
    FULL_HOUSE = 8, "full-house", "Full House", "fh"
    SMALL_STRAIGHT = 9, "small-straight", "Small Straight", "ss"
    SPLIT_STRAIGHT = 10, "split-straight", "Split Straight", "sp"
    LARGE_STRAIGHT = 11, "large-straight", "Large Straight", "ls"
    YAHTZEE = 12, "yahtzee", "Yahtzee", "y"
    CHANCE = 13, "chance", "Chance", "c"

    def __init__(self, index: int, key: str, label: str, short: str) -> None:
        self.index = index
        self.key = key
        self.label = label
        self.short = short
        #: The face that an upper row counts; 0 for a lower row.
        self.face = index + 1 if index < 6 else 0
        #: Three of the face: six cells at par make exactly 63.
        self.par = 3 * self.face


ROWS = tuple(Row)
UPPER = tuple(row for row in ROWS if row.face)
LOWER = tuple(row for row in ROWS if not row.face)
CELLS = len(ROWS) * len(COLUMNS)

_NICKNAMES = {
    Row.ONES: ("aces",),
    Row.THREE_KIND: ("three of a kind", "3 kind"),
    Row.FOUR_KIND: ("four of a kind", "4 kind"),
    Row.SMALL_STRAIGHT: ("small", "sm straight"),
    Row.SPLIT_STRAIGHT: ("split",),
    Row.LARGE_STRAIGHT: ("large", "lg straight"),
}


def names_of(row: Row) -> tuple[str, ...]:
    """Every name for the row, in lower case, with spaces between its words."""
    names = (row.key.replace("-", " "), row.label.lower(), row.short, *_NICKNAMES.get(row, ()))
    return tuple(dict.fromkeys(names))
