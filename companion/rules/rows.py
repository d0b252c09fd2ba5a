"""What the rows are called, and the six upper rows, which every game has."""

from typing import NamedTuple


class Row(NamedTuple):
    #: Its name in records and JSON, its label on the sheet, and its shortest name at the prompt.
    key: str
    label: str
    short: str
    nicknames: tuple[str, ...] = ()
    #: The face that an upper row counts; 0 for a lower row.
    face: int = 0

    @property
    def par(self) -> int:
        """Three of the face: six cells at par make exactly 63."""
        return 3 * self.face


UPPER = ONES, TWOS, THREES, FOURS, FIVES, SIXES = (
    Row("ones", "Ones", "1s", ("aces",), face=1),
    Row("twos", "Twos", "2s", face=2),
    Row("threes", "Threes", "3s", face=3),
    Row("fours", "Fours", "4s", face=4),
    Row("fives", "Fives", "5s", face=5),
    Row("sixes", "Sixes", "6s", face=6),
)


def names_of(row: Row) -> tuple[str, ...]:
    """Every name for the row, in lower case, with spaces between its words."""
    return tuple(
        dict.fromkeys(name.lower().replace("-", " ") for name in (row.key, row.label, row.short, *row.nicknames))
    )


def squashed(name: str) -> str:
    """A row's name without what may or may not be typed between its words."""
    return name.replace("-", "").replace(" ", "").replace("_", "")
