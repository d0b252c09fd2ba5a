"""A booklet: chapters of paragraphs, with dice and sheets drawn among them."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.dice import DICE, Dice
from companion.rules.lines import Line
from companion.rules.sheet import Sheet
from companion.rules.turn import Spot
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.small_sheet import LINE_HEIGHT, draw_small_sheet
from companion.sheets.write.styles import Paper, Style

#: The type's size in points; and in millimetres a die, the room for a throw's label, and the page's foot.
_SIZE, _DIE, _LABEL, _FOOT = 11.5, 6.0, 36.0, 8.0
_DIAGONAL, _CORNERS = [(-1, 1), (1, -1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


class Throw(NamedTuple):
    """Five dice, with a label before them and words after. The first `held` of them were kept from the roll before."""

    label: str
    dice: Dice
    words: str = ""
    held: int = 0


class Picture(NamedTuple):
    sheet: Sheet
    lines: Sequence[Line]
    marked: Sequence[Spot] = ()


Part = str | Throw | Picture


class Chapter(NamedTuple):
    heading: str
    parts: Sequence[Part]
    starts_page: bool = False


def write_booklet(title: str, chapters: Sequence[Chapter], paper: Paper) -> bytes:
    pages = _Pages(Pen(paper, title))
    pages.pen.box(0, 0, pages.pen.width, 16, Style(24, True, fill="green", edges=""), title)
    pages.y = 17
    for chapter in chapters:
        pages.add(chapter)
    pages.end_page()
    return pages.pen.finish()


class _Pages:
    def __init__(self, pen: Pen) -> None:
        self.pen, self.y, self._number = pen, 0.0, 1
        self._scrap = pen.scrap()

    def add(self, chapter: Chapter) -> None:
        """Draw a chapter. It is split between pages only if it is too long for one."""
        heights = [self._height(part) for part in chapter.parts]
        whole, room = 11 + sum(heights), self.pen.height - _FOOT
        needed = whole if whole <= room else 11 + heights[0]
        if self.y and (chapter.starts_page or self.y + needed > room):
            self.end_page()
        self.pen.box(0, self.y + 3, self.pen.width, 7, Style(14, True, align="left", edges="b"), chapter.heading)
        self.y += 11
        for part, height in zip(chapter.parts, heights, strict=True):
            if self.y + height > room:
                self.end_page()
            self.y = _draw(self.pen, self.y, part)

    def end_page(self) -> None:
        self.pen.box(0, self.pen.height - 4, self.pen.width, 4, Style(9, ink="grey", edges=""), str(self._number))
        self.pen.end_page()
        self.y, self._number = 0, self._number + 1

    def _height(self, part: Part) -> float:
        return len(part.lines) * LINE_HEIGHT + 3 if isinstance(part, Picture) else _draw(self._scrap, 0, part)


def _draw(pen: Pen, y: float, part: Part) -> float:
    """Draw a part, and return where it ends."""
    if isinstance(part, str):
        return pen.paragraph(0, y + 0.8, pen.width, part, _SIZE) + 0.8
    if isinstance(part, Picture):
        return draw_small_sheet(pen, y + 1.5, part.sheet, part.lines, dict.fromkeys(part.marked, "")) + 1.5
    pen.wrapped_box(3, y + 0.7, _LABEL - 3, _DIE, Style(10, True, align="left", edges=""), part.label)
    for place, face in enumerate(part.dice):
        _draw_die(pen, _LABEL + place * (_DIE + 1), y + 0.7, face, is_held=place < part.held)
    x = _LABEL + DICE * (_DIE + 1) + 2
    return max(pen.paragraph(x, y + 1.4, pen.width - x, part.words, 10.5) + 0.7, y + _DIE + 1.4)


def _draw_die(pen: Pen, x: float, y: float, face: int, is_held: bool) -> None:
    pen.box(x, y, _DIE, _DIE, Style(fill="gold" if is_held else None))
    for across, down in _PIPS[face]:
        pen.dot(x + _DIE * (0.5 + 0.26 * across), y + _DIE * (0.5 + 0.27 * down), 3.1, "ink")
