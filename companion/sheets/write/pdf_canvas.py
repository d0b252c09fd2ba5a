"""Drawing on a PDF page in millimetres from the top left, with a font for Latin, Greek and Cyrillic."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, letter
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.rules.errors import quote
from companion.sheets.layout import TEMPLATES, colours
from companion.sheets.page_geometry import MARGIN
from companion.sheets.write.styles import Paper, Style

if TYPE_CHECKING:
    from reportlab.graphics.shapes import Drawing

_PADDING = 1.2
_LEADING = 1.12
_SMALLEST = 4.0
_MOST_AT_LEVEL_M = 154  # characters in 41 modules a side; a longer text gives up error correction rather than size


@cache
def typeface(bold: bool) -> TTFont:
    name = "Roboto-Bold" if bold else "Roboto-Regular"
    face = TTFont(name, str(TEMPLATES / "fonts" / f"{name}.ttf"))
    registerFont(face)
    return face


def printable(text: str) -> str:
    glyphs = typeface(True).face.charToGlyph
    return "".join(char if ord(char) in glyphs else "?" for char in unicodedata.normalize("NFC", text))


def glyph_notices(names: Iterable[str]) -> list[str]:
    return [
        f"The PDF's font lacks some letters of {quote(name)}, which prints as {quote(printable(name))}."
        for name in names
        if printable(name) != unicodedata.normalize("NFC", name)
    ]


@cache
def _qr_modules(text: str) -> tuple[bytearray, ...]:
    import segno

    return segno.make_qr(text, "M" if len(text) <= _MOST_AT_LEVEL_M else "L", boost_error=False).matrix


class Pen:
    def __init__(self, paper: Paper, title: str) -> None:
        size = A4 if paper == "a4" else letter
        self._paper: Paper = paper
        self._out = BytesIO()
        self._canvas = Canvas(self._out, size, invariant=1)
        self._canvas.setTitle(title)
        # Cells' borders wait to be drawn together: once each, and on top of their neighbours' fills.
        self._borders: dict[tuple[float, ...], None] = {}
        self.width, self.height = size[0] / mm - 2 * MARGIN, size[1] / mm - 2 * MARGIN

    def scrap(self) -> "Pen":
        """A pen on scrap paper of the same size, to find out how much room something takes."""
        return Pen(self._paper, "")

    def colour(self, name: str) -> Color:
        return HexColor("#" + colours().get(name, name))

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (MARGIN + x) * mm, (MARGIN + self.height - y) * mm

    def line(self, points: list[tuple[float, float]], weight: float = 0.5, ink: str = "grey", dash: int = 0) -> None:
        self._draw_borders()
        self._choose_pen(weight, ink, dash)
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        self._canvas.drawPath(path)

    def dot(self, x: float, y: float, size: float, ink: str) -> None:
        """Draw a round dot of that many points across."""
        self._canvas.setFillColor(self.colour(ink))
        self._canvas.circle(*self._at(x, y), size / 2, stroke=0, fill=1)

    def _choose_pen(self, weight: float, ink: str, dash: int = 0) -> None:
        self._canvas.setStrokeColor(self.colour(ink))
        self._canvas.setLineWidth(weight)
        self._canvas.setLineCap(2)
        self._canvas.setLineJoin(1)
        self._canvas.setDash([dash, 3] if dash else [])

    def _draw_borders(self) -> None:
        if self._borders:
            self._choose_pen(0.5, "grey")
            self._canvas.lines(list(self._borders))
            self._borders.clear()

    def box(self, x: float, y: float, width: float, height: float, look: Style, text: str = "") -> None:
        """A cell. Its text shrinks to fit."""
        right, bottom = x + width, y + height
        if look.fill:
            self._canvas.setFillColor(self.colour(look.fill))
            self._canvas.rect(*self._at(x, bottom), width * mm, height * mm, stroke=0, fill=1)
        sides = {
            "l": (x, y, x, bottom),
            "r": (right, y, right, bottom),
            "t": (x, y, right, y),
            "b": (x, bottom, right, bottom),
        }
        for x1, y1, x2, y2 in map(sides.__getitem__, look.edges):
            self._borders[tuple(round(each, 1) for each in (*self._at(x1, y1), *self._at(x2, y2)))] = None
        if text:
            text, font = printable(text), typeface(look.bold).fontName
            room = (width - 2 * _PADDING) * mm
            size = min(look.size, room / max(stringWidth(text, font, 1), 0.01))
            slack = room - stringWidth(text, font, size)
            left, middle = self._at(x + _PADDING, y + height / 2)
            self._canvas.setFont(font, size)
            self._canvas.setFillColor(self.colour(look.ink))
            shift = {"left": 0, "center": slack / 2, "right": slack}[look.align]
            self._canvas.drawString(left + shift, middle - 0.35 * size, text)

    def wrapped_box(self, x: float, y: float, width: float, height: float, look: Style, text: str) -> None:
        """A cell whose text takes more lines rather than shrink by much."""
        font, room = typeface(look.bold).fontName, (width - 2 * _PADDING) * mm
        if stringWidth(printable(text), font, look.size * 0.75) <= room:
            self.box(x, y, width, height, look, text)
            return
        self.box(x, y, width, height, look)
        size = look.size * 0.9
        while len(lines := simpleSplit(printable(text), font, size, room)) * size * _LEADING > (height - 0.6) * mm:
            if size <= _SMALLEST:
                break
            size -= 0.25
        leading = min(size * _LEADING / mm, height / len(lines))
        top = y + (height - leading * len(lines)) / 2
        for number, line in enumerate(lines):
            self.box(x, top + number * leading, width, leading, look._replace(size=size, fill=None, edges=""), line)

    def qr_code(self, x: float, y: float, side: float, text: str) -> None:
        """A QR code that fills the square. It is one path, so that no seams show between its modules."""
        modules = _qr_modules(text)
        step, path = side / len(modules), self._canvas.beginPath()
        for row, line in enumerate(modules):
            for is_dark, run in groupby(range(len(line)), line.__getitem__):
                if is_dark:
                    places = list(run)
                    path.rect(*self._at(x + places[0] * step, y + (row + 1) * step), len(places) * step * mm, step * mm)
        self._canvas.setFillColor(self.colour("ink"))
        self._canvas.drawPath(path, stroke=0, fill=1)

    def drawing(self, x: float, y: float, drawing: "Drawing") -> None:
        self._draw_borders()
        drawing.drawOn(self._canvas, *self._at(x, y + drawing.height / mm))

    def paragraph(self, x: float, y: float, width: float, text: str, size: float = 10, bold: bool = False) -> float:
        """Wrapped text. Returns where it ends."""
        leading = size * 1.3 / mm
        for line in simpleSplit(printable(text), typeface(bold).fontName, size, (width - 2 * _PADDING) * mm):
            self.box(x, y, width, leading, Style(size, bold, align="left", edges=""), line)
            y += leading
        return y

    def end_page(self) -> None:
        self._draw_borders()
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._out.getvalue()
