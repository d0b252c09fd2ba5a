"""What a report is made of. The terminal, the page and the PDF each have one way to draw every kind."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.rules.game import Game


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


class Gap(NamedTuple):
    """Room between two parts of a report."""


Block = Heading | Text | Verbatim | Listing | Grid | Chart | Sheets | Gap


def texts(*paragraphs: str) -> list[Block]:
    return [Text(words) for words in paragraphs]
