"""A short report: line charts with paragraphs below them."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from companion.sheets.page_geometry import Box
from companion.sheets.write.line_chart import SHADE, Axes, Series, draw_chart
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import Paper, Style, style

# Told apart by colour and by dash, so that the chart reads in grey too.
_INKS = ("1B6CA8", "C8551B", "2E7D32", "7B3FA0")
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


def _chart(pen: Pen, chart: Chart, names: list[str], top: float, charts: int) -> float:
    """Draw one of so many charts, and give where it ends."""
    rounds = [x for line in chart.series.values() for x in line]
    series = []
    for name, line in chart.series.items():
        ink, dash = _stroke(names.index(name))
        series.append(Series(list(line.items()), ink, dash=dash))
    span, height = (min(rounds), max(*rounds, min(rounds) + 1)), _HEIGHTS / charts + 5
    draw_chart(pen, Box(0, top, pen.width, height), series, Axes(span, None, chart.in_percent, chart.shaded))
    return top + height


def _stroke(place: int) -> tuple[str, int]:
    return _INKS[place % len(_INKS)], (0, 4, 1, 8)[(place + place // 4) % 4]


def _legend(pen: Pen, names: list[str], chart: Chart, top: float) -> float:
    labels = names + [chart.shade_label] * bool(chart.shaded)
    for place, label in enumerate(labels):
        x, y = _LEFT + 45 * (place % 4), top + 2 + 5 * (place // 4)
        if place < len(names):
            pen.line([(x, y), (x + 9, y)], 1.3, *_stroke(place))
        else:
            pen.box(x, y - 2, 9, 4, _LABEL._replace(fill=SHADE))
        pen.box(x + 10, y - 2, 34, 4, Style(9, True, align="left", edges=""), label)
    return top + 5 * ceil(len(labels) / 4)
