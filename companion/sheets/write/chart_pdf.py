"""A short report: line charts with paragraphs below them."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import Paper, Style, style

# Told apart by colour and by dash, so that the chart reads in grey too.
_INKS = ("1B6CA8", "C8551B", "2E7D32", "7B3FA0")
_SHADE = "E9ECEF"
_LEFT, _HEIGHTS = 14.0, 80.0
_LABEL = Style(8, ink="grey", edges="")


class Chart(NamedTuple):
    caption: str
    #: For each name, its value after each round.
    series: Mapping[str, Mapping[int, float]]
    in_percent: bool = False
    #: Spans of rounds to shade, and what the shade means.
    shaded: Sequence[tuple[int, int]] = ()
    shade_label: str = ""


def write_charts(
    title: str, opening: Sequence[str], charts: Sequence[Chart], text: Sequence[tuple[str, bool]], paper: Paper
) -> bytes:
    """`text` is paragraphs, each with whether it is a heading."""
    pen = Pen(paper, title)
    pen.box(-1, 0, pen.width, 11, style("title"), title)
    y = 12.0
    for paragraph in opening:
        y = pen.paragraph(0, y, pen.width, paragraph, 9.5)
    names = list(dict.fromkeys(name for chart in charts for name in chart.series))
    for chart in charts:
        y = _chart(pen, chart, names, pen.paragraph(0, y + 2, pen.width, chart.caption, 9.5, True) + 3, len(charts))
    y = _legend(pen, names, charts[0], y + 2)
    for paragraph, is_heading in text:
        if y > pen.height - (22 if is_heading else 10):
            pen.end_page()
            y = 0
        indent, gap = (0, 2.5) if is_heading else (4, 0.4)
        y = pen.paragraph(indent, y + gap, pen.width - 4, paragraph, 8.5 + is_heading, is_heading)
    pen.end_page()
    return pen.finish()


def _scale(chart: Chart) -> range:
    """The values that get a grid line."""
    if chart.in_percent:
        return range(0, 101, 25)
    values = [y for line in chart.series.values() for y in line.values()]
    step = next((step for step in (5, 10, 25, 50, 100, 250, 500) if max(values) - min(values) <= 6 * step), 2000)
    return range(floor(min(values) / step) * step, floor(max(values) / step + 1) * step + 1, step)


def _chart(pen: Pen, chart: Chart, names: list[str], top: float, charts: int) -> float:
    """Draw one of so many charts, and give where it ends."""
    rounds = [x for line in chart.series.values() for x in line]
    first, last, scale, height = min(rounds), max(rounds), _scale(chart), _HEIGHTS / charts
    low, high = scale[0], scale[-1]

    def at(x: float, y: float) -> tuple[float, float]:
        across = (min(max(x, first), last) - first) / max(last - first, 1)
        return _LEFT + across * (pen.width - _LEFT - 4), top + height * (high - y) / (high - low)

    for start, end in chart.shaded:
        left, right = at(start, low)[0], at(end, low)[0]
        pen.box(left, top, max(right - left, 0.6), height, _LABEL._replace(fill=_SHADE))
    for value in scale:
        pen.line([at(first, value), at(last, value)], 0.3, "grey" if value == low else "D5DADF")
        label = f"{value}%" if chart.in_percent else f"{value:,}"
        pen.box(0, at(first, value)[1] - 2, _LEFT - 1, 4, _LABEL._replace(align="right"), label)
    every = next((every for every in (1, 2, 5, 10) if last - first <= 12 * every), 20)
    for number in range(ceil(first / every) * every, last + 1, every):
        pen.box(at(number, low)[0] - 5, top + height + 1, 10, 4, _LABEL, str(number))
    for name, line in chart.series.items():
        pen.line([at(x, y) for x, y in line.items()], 1.3, *_stroke(names.index(name)))
    return top + height + 5


def _stroke(place: int) -> tuple[str, int]:
    return _INKS[place % len(_INKS)], (0, 4, 1, 8)[(place + place // 4) % 4]


def _legend(pen: Pen, names: list[str], chart: Chart, top: float) -> float:
    labels = names + [chart.shade_label] * bool(chart.shaded)
    for place, label in enumerate(labels):
        x, y = _LEFT + 45 * (place % 4), top + 2 + 5 * (place // 4)
        if place < len(names):
            pen.line([(x, y), (x + 9, y)], 1.3, *_stroke(place))
        else:
            pen.box(x, y - 2, 9, 4, _LABEL._replace(fill=_SHADE))
        pen.box(x + 10, y - 2, 34, 4, Style(9, True, align="left", edges=""), label)
    return top + 5 * ceil(len(labels) / 4)
