"""What one player's sheet says, as it is written: its cells, its sums, and the notes around them."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.rows import Row
from companion.rules.sheet import Sheet
from companion.sheets.cells import Content
from companion.sheets.small_print import Stamp

#: Where the name of a sheet comes from when nothing gives one, and it is called Player 1 or Player 2.
ORDER_OF_SHEETS = "the order of the sheets"
FILE_NAME = "the file's name"
TAB_NAME = "the tab's name"


class Written(NamedTuple):
    content: Content | None
    address: str | None = None


class Sum(NamedTuple):
    label: str
    #: Which of the layout's sums it may be, the likeliest first.
    kinds: tuple[str, ...]
    #: By column; or one cell alone, for the whole sheet.
    cells: list[Written]
    #: If given, the sum to check is this one, of the whole line, and the cells only show what kind it is.
    corner: Written | None = None


class UnclearDay(NamedTuple):
    """A written date that is not one day for sure."""

    text: str
    address: str | None
    #: The days that it may be; none if it can't be read at all.
    readings: tuple[Day, ...] = ()


class WrittenSheet(NamedTuple):
    name: str
    rows: dict[Row, list[Written]]
    sums: list[Sum]
    file: str | None = None
    tab: str | None = None
    #: The cell after the last of each row, and whether that column is headed as a total.
    beside: dict[Row, Written] = {}  # noqa: RUF012
    beside_is_total: bool = False
    split_text: str = ""
    notes: dict[str, Written] = {}  # noqa: RUF012
    stamp: Stamp | None = None
    day: Day = UNKNOWN
    unclear_day: UnclearDay | None = None
    #: Where the name came from, such as "the file's name", if it is only a guess. Empty if it is sure.
    name_guessed_from: str = ""
    #: The players that the standings on our own sheet list, with their points if they have had every turn.
    standings: tuple[tuple[str, int | None], ...] = ()

    @classmethod
    def of(cls, name: str, sheet: Sheet, sums: Sequence[Sum] = ()) -> "WrittenSheet":
        return cls(name, {row: list(map(Written, sheet.row(row))) for row in sheet.shape.rows}, list(sums))

    @property
    def contents(self) -> list[Content | None]:
        return [cell.content for cells in self.rows.values() for cell in cells]

    @property
    def days(self) -> tuple[Day, ...]:
        """Each day that the written date may mean."""
        return (self.day,) if self.day else self.unclear_day.readings if self.unclear_day else ()


class Found(NamedTuple):
    """The sheets in one file, or of one game."""

    sheets: list[WrittenSheet]
    #: What came up in reading them. An error says that scores may have been left out, so no winner can be named.
    problems: list[Problem]


def unusable(place: str, reason: str, remedy: Remedy | None = None) -> UnreadableError:
    """Put a file's name before a reader's reason to refuse it, which is only the second half of a sentence."""
    return UnreadableError(f"{place} can't be used: {reason.removesuffix('.')}.", remedy=remedy)
