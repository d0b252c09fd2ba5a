"""Made-up score sheets that we did not print: other fonts, lines, bands, sizes and orders of rows."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.rules.rows import UPPER
from companion.rules.scoring import fixed_score
from companion.sheets.page_geometry import Box

PIXELS_PER_MM = 9
ROBOTO = Path(__file__).parent.parent / "templates" / "fonts" / "Roboto-Regular.ttf"
_GREEN, _BLUE = (153, 204, 0), (153, 204, 255)
_FILLS = (_GREEN, _BLUE, (255, 255, 153), (204, 255, 204), (192, 192, 192), (255, 204, 153), (225, 225, 225), None)
_LABELS = {
    "upper": "Total",
    "bonus": "Bonus",
    "upper-with-bonus": "TOTAL (Upper)",
    "lower": "TOTAL (Lower)",
    "column": "TOTAL",
    "grand": "GRAND TOTAL",
    "heading": "Upper Section",
}


@dataclass(frozen=True)
class Design:
    """By default, a guess at the sheet that a family drew in Excel. Lengths are millimetres."""

    cell: tuple[float, float] = (10.8, 9.8)
    labels: tuple[float, ...] = (36, 24)
    line: float = 0.25
    ink: int = 0
    border: float = 0
    heading: tuple[int, int, int] | None = _GREEN
    totals: tuple[int, int, int] | None = _BLUE
    stripe: tuple[int, int, int] | None = None
    #: What stands between the sections and at the foot. A number is a gap.
    middle: tuple[str | float, ...] = ("upper", 2.5)
    foot: tuple[str, ...] = ("lower", "upper-with-bonus", "grand")
    #: The keys of the lower rows from the top, if they are not in the rules' order.
    order: tuple[str, ...] = ()
    has_surplus: bool = True
    #: The width of a column for each row's total.
    beside: float = 0
    font: Path = ROBOTO
    points: float = 9

    @classmethod
    def any(cls, seed, rules, fonts=(ROBOTO,)):
        rng = np.random.default_rng([seed, 1])

        def one_of(*choices):
            return choices[rng.integers(len(choices))]

        order = [row.key for row in rules.shape.lower]
        for _ in range(one_of(0, 1, 2, 5)):
            order.insert(rng.integers(2, len(order)), order.pop(rng.integers(2, len(order))))
        is_pale = rng.random() < 0.4
        width = rng.uniform(9, 12) if rng.random() < 0.7 else rng.uniform(12, 17)
        return cls(
            (width, rng.uniform(7, 10.5)),
            one_of((rng.uniform(30, 45),), (rng.uniform(30, 36), rng.uniform(18, 28))),
            rng.uniform(0.12, 0.3) if is_pale else rng.uniform(0.12, 0.55),
            int(rng.uniform(160, 212) if is_pale else rng.uniform(0, 90)),
            one_of(0, 0, 0.7),
            one_of(*_FILLS, (30, 50, 110)),
            one_of(*_FILLS),
            one_of(None, None, None, (232, 232, 232), (215, 230, 250)),
            one_of(("upper",), ("upper", "bonus"), ("upper", "bonus", "upper-with-bonus"))
            + one_of((), (2.5,), (9.0,), ("heading",), (4.0, "heading")),
            one_of(
                ("lower", "upper-with-bonus", "column"), ("upper-with-bonus", "lower", "column", "grand"), ("column",)
            ),
            tuple(order),
            rng.random() < 0.5,
            one_of(0, 0, 0, 0, width * 1.6),
            one_of(*fonts),
            rng.uniform(7.5, 10),
        )

    def but(self, **changes):
        return replace(self, **changes)


@cache
def _font(path, points):
    return ImageFont.truetype(path, round(points * 0.3528 * PIXELS_PER_MM))


def drawn(design, rules):
    """Gives the blank sheet's picture, each score cell's box by its row and column, and each total's boxes."""
    rows = {row.key: row for row in rules.shape.rows}
    lines = [
        "heading",
        *UPPER,
        *design.middle,
        *([rows[key] for key in design.order] or rules.shape.lower),
        *design.foot,
    ]
    width, height = design.cell
    xs = np.cumsum([12, *design.labels, *[width] * rules.columns, *[design.beside] * bool(design.beside)])
    ys = np.cumsum([34, *(line if isinstance(line, float) else height for line in lines)])
    picture = Image.new("RGB", tuple(round(each * PIXELS_PER_MM) for each in (xs[-1] + 12, ys[-1] + 18)), "white")
    pen, first, strokes, cells, sums = ImageDraw.Draw(picture), len(design.labels), [], {}, {}

    def text(words, x, y, anchor="lm", ink="black", points=design.points):
        pen.text((x * PIXELS_PER_MM, y * PIXELS_PER_MM), words, ink, _font(design.font, points), anchor)

    text("Mega Yahtzee", 12, 16, points=16)
    text("Name: ______________", xs[-1], 16, "rm")
    for number, (line, top, bottom) in enumerate(zip(lines, ys, ys[1:], strict=False)):
        if isinstance(line, float):
            continue
        is_scores, middle = not isinstance(line, str), (top + bottom) / 2
        fill = (
            (design.stripe if number % 2 else None)
            if is_scores
            else design.heading
            if line == "heading"
            else design.totals
        )
        if fill:
            pen.rectangle([each * PIXELS_PER_MM for each in (xs[0], top, xs[-1], bottom)], fill)
        ink = "white" if fill and sum(fill) < 300 else "black"
        text(line.label if is_scores else _LABELS[line], xs[0] + 1, middle, ink=ink)
        if is_scores and first > 1:
            how = f"Add {line.face}s" if line.face else f"Score {fixed_score(line, rules) or 'all'}"
            text(how, xs[1] + 1, middle, points=design.points - 1)
        boxes = [Box(x, top, width, height) for x in xs[first : first + rules.columns]]
        for column, box in enumerate(boxes, 1):
            if is_scores:
                cells[line, column] = box
            elif line == "heading":
                text(str(column), box.x + width / 2, middle, "mm", ink)
        if not is_scores:
            sums[line] = [boxes[0]._replace(width=xs[-1] - xs[first])] if line == "grand" else boxes
        strokes += [(xs[0], y, xs[-1], y) for y in (top, bottom)]
        strokes += [(x, top, x, bottom) for x in ([*xs[: first + 1], xs[-1]] if line == "grand" else xs)]
    strokes += [(x, ys[0] - 8, x, ys[0]) for x in xs[first:] if design.has_surplus]
    for stroke in strokes:
        pen.line(
            [each * PIXELS_PER_MM for each in stroke], (design.ink,) * 3, max(round(design.line * PIXELS_PER_MM), 1)
        )
    if design.border:
        corners = [each * PIXELS_PER_MM for each in (xs[0] - 0.3, ys[0] - 0.3, xs[-1] + 0.3, ys[-1] + 0.3)]
        pen.rectangle(corners, outline="black", width=round(design.border * PIXELS_PER_MM))
    return np.array(picture), cells, sums
