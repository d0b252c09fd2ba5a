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
    #: The outer edges that have no line, of "left", "right", "top" and "bottom".
    open_edges: tuple[str, ...] = ()
    #: Which lines are double, of "frame", "sections", "labels" and "columns"; and how far apart the two are.
    doubled: tuple[str, ...] = ()
    double_gap: float = 0.8
    #: The paper beside the grid.
    rim: float = 12
    #: What stands before each column's number.
    column_word: str = ""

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

    @classmethod
    def any_ruling(cls, seed, rules, fonts=(ROBOTO,)):
        """Choose any design, and then perhaps open its edges, double its rules or thin them to pale hairlines."""
        design, rng = cls.any(seed, rules, fonts), np.random.default_rng([seed, 2])
        if rng.random() < 0.6:
            odds = {"left": 0.6, "right": 0.8, "top": 0.4, "bottom": 0.4}
            edges = tuple(edge for edge, chance in odds.items() if rng.random() < chance)
            design = design.but(open_edges=edges, border=0)
        if rng.random() < 0.35:
            lines = tuple(kind for kind in ("frame", "sections", "labels", "columns") if rng.random() < 0.5)
            design = design.but(doubled=lines, double_gap=rng.uniform(0.6, 1.2), border=0)
        if rng.random() < 0.25:
            design = design.but(line=rng.uniform(0.07, 0.12), ink=int(rng.uniform(110, 175)))
        if rng.random() < 0.4:
            design = design.but(rim=rng.uniform(1.5, 5))
        if rng.random() < 0.3:
            design = design.but(heading=None, totals=None, stripe=None)
        if rules.columns <= 6:
            design = design.but(column_word=str(rng.choice(["", "#", "Game "])), beside=0)
        return design

    def but(self, **changes):
        return replace(self, **changes)


@cache
def _font(path, points):
    return ImageFont.truetype(path, round(points * 0.3528 * PIXELS_PER_MM))


def _pixels(*lengths):
    return tuple(round(length * PIXELS_PER_MM) for length in lengths)


def _restyled(strokes, design, xs, ys, section_tops):
    """Leave out the strokes along open edges, and draw the double ones twice."""
    first, gap = len(design.labels), design.double_gap / 2
    upright_edges, level_edges = {"left": xs[0], "right": xs[-1]}, {"top": ys[0], "bottom": ys[-1]}
    doubled_uprights = {"frame": [xs[0], xs[-1]], "labels": [xs[first]], "columns": xs[first + 1 : -1]}
    doubled_levels = {"frame": [ys[0], ys[-1]], "sections": section_tops}
    for left, top, right, bottom in strokes:
        is_upright = left == right
        at, edges, doubled = (
            (left, upright_edges, doubled_uprights) if is_upright else (top, level_edges, doubled_levels)
        )
        if any(edges.get(edge) == at for edge in design.open_edges):
            continue
        is_double = any(at in doubled.get(kind, ()) for kind in design.doubled)
        for aside in (-gap, gap) if is_double else (0,):
            across, down = (aside, 0) if is_upright else (0, aside)
            yield left + across, top + down, right + across, bottom + down


def _rule(picture, strokes, design):
    """Draw the lines. One that is under a pixel wide is drawn paler instead."""
    width = design.line * PIXELS_PER_MM
    ink = round(255 - (255 - design.ink) * min(width, 1))
    pen = ImageDraw.Draw(picture)
    for stroke in strokes:
        pen.line([length * PIXELS_PER_MM for length in stroke], (ink,) * 3, max(round(width), 1))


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
    beside = [design.beside] if design.beside else []
    xs = np.cumsum([design.rim, *design.labels, *[width] * rules.columns, *beside])
    ys = np.cumsum([34, *(line if isinstance(line, float) else height for line in lines)])
    picture = Image.new("RGB", _pixels(xs[-1] + design.rim, ys[-1] + 1.5 * design.rim), "white")
    pen, first, strokes, cells, sums = ImageDraw.Draw(picture), len(design.labels), [], {}, {}

    def text(words, x, y, anchor="lm", ink="black", points=design.points):
        pen.text((x * PIXELS_PER_MM, y * PIXELS_PER_MM), words, ink, _font(design.font, points), anchor)

    text("Mega Yahtzee", xs[0], 16, points=16)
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
                points = 6 if design.column_word == "Game " else design.points
                text(f"{design.column_word}{column}", box.x + width / 2, middle, "mm", ink, points)
        if not is_scores:
            sums[line] = [boxes[0]._replace(width=xs[-1] - xs[first])] if line == "grand" else boxes
        strokes += [(xs[0], y, xs[-1], y) for y in (top, bottom)]
        strokes += [(x, top, x, bottom) for x in ([*xs[: first + 1], xs[-1]] if line == "grand" else xs)]
    strokes += [(x, ys[0] - 8, x, ys[0]) for x in xs[first:] if design.has_surplus]
    section_tops = [top for line, top in zip(lines, ys, strict=False) if line in ("upper", design.foot[0])]
    _rule(picture, _restyled(strokes, design, xs, ys, section_tops), design)
    if design.border:
        corners = [each * PIXELS_PER_MM for each in (xs[0] - 0.3, ys[0] - 0.3, xs[-1] + 0.3, ys[-1] + 0.3)]
        pen.rectangle(corners, outline="black", width=round(design.border * PIXELS_PER_MM))
    return np.array(picture), cells, sums
