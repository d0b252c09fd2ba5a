"""What a report is made of. The terminal, the page and the PDF each have one way to draw every kind."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.rules.game import Game
from companion.rules.lines import Line
from companion.rules.rows import UPPER
from companion.rules.turn import Spot
from companion.rules.words import signed


class Heading(NamedTuple):
    words: str


class Text(NamedTuple):
    """A paragraph. A detail stands in from the one above it."""

    words: str
    is_detail: bool = False


class Verbatim(NamedTuple):
    """Lines that are neither wrapped nor spaced anew."""

    lines: Sequence[str]


class Listing(NamedTuple):
    """Sentences that each hang beside a short figure, such as a round or a cost."""

    items: Sequence[tuple[str, str]]


class Grid(NamedTuple):
    """A table. Its first row is the headings, and each row starts with its label."""

    rows: Sequence[Sequence[str]]
    #: The columns that hold words. The others hold figures, and stand to the right.
    of_words: Collection[int] = (0,)
    #: A row that stands out.
    marked: int | None = None


class Chart(NamedTuple):
    caption: str
    #: For each name, its value at each round or game.
    series: Mapping[str, Mapping[int, float]]
    #: What to write at each end of the foot.
    ends: tuple[str, str]
    in_percent: bool = False
    #: Spans along the foot to shade, and what the shade means.
    shaded: Sequence[tuple[int, int]] = ()
    shade_label: str = ""


class Sheets(NamedTuple):
    """Every player's sheet, and where the game stands."""

    game: Game


class MarkedSheet(NamedTuple):
    """The sheet of the player whose turn it is, with a short mark in some of its cells."""

    caption: str
    game: Game
    marks: Mapping[Spot, str]

    @property
    def lines(self) -> list[Line]:
        upper, lower = ([Line(row.key, row.label, row=row) for row in rows] for rows in (UPPER, self.game.shape.lower))
        return [Line("heading", "Column"), Line("surplus", "Surplus"), *upper, *lower]

    def cells(self, line: Line) -> list[tuple[str, bool]]:
        """Give what each cell of a line shows, and whether that is a mark."""
        cells = []
        for column, value in enumerate(line.values(self.game.player.sheet), 1):
            mark = self.marks.get(Spot(line.row, column)) if line.row else None
            figure = "" if value is None else signed(value) if line.shows == "surplus" else str(value)
            cells.append((mark or figure, bool(mark)))
        return cells


class Gap(NamedTuple):
    """Room between two parts of a report."""


Block = Heading | Text | Verbatim | Listing | Grid | Chart | Sheets | MarkedSheet | Gap


def texts(*paragraphs: str) -> list[Block]:
    return [Text(words) for words in paragraphs]
