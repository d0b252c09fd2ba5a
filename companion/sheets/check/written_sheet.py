"""What one player's sheet says, as it is written: its cells, its sums, and the notes around them."""

from typing import NamedTuple

from companion.rules.rows import Row
from companion.sheets.cells import Content
from companion.sheets.small_print import Stamp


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


class WrittenSheet(NamedTuple):
    name: str
    rows: dict[Row, list[Written]]
    sums: list[Sum]
    file: str | None = None
    tab: str | None = None
    #: The cell after the twelfth of each row, and whether that column is headed as a total.
    beside: dict[Row, Written] = {}  # noqa: RUF012
    beside_is_total: bool = False
    split_text: str = ""
    notes: dict[str, Written] = {}  # noqa: RUF012
    stamp: Stamp | None = None
    day: str | None = None
