"""A one-page report: a line chart with paragraphs below it."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import Paper, Style, style

# Told apart by colour and by dash, so that the chart reads in grey too.
_INKS = ("1B6CA8", "C8551B", "2E7D32", "7B3FA0")
_LEFT, _TOP, _HEIGHT = 14.0, 30.0, 85.0


def write_chart(
    title: str, caption: str, series: Mapping[str, Mapping[int, float]], text: Sequence[tuple[str, bool]], paper: Paper
) -> bytes:
    """`text` is paragraphs, each with whether it is a heading."""
    pen = Pen(paper, title)
    pen.box(-1, 0, pen.width, 11, style("title"), title)
    pen.paragraph(0, 12, pen.width, caption)
    _chart(pen, series)
    y = _TOP + _HEIGHT + 14 + 5 * ceil(len(series) / 4)
    for paragraph, is_heading in text:
        if y > pen.height - 22:
            pen.end_page()
            y = 0
        indent, gap = (0, 3) if is_heading else (4, 0.8)
        y = pen.paragraph(indent, y + gap, pen.width - 4, paragraph, 9.5, is_heading)
    pen.end_page()
    return pen.finish()


def _chart(pen: Pen, series: Mapping[str, Mapping[int, float]]) -> None:
    rounds = [x for line in series.values() for x in line]
    totals = [y for line in series.values() for y in line.values()]
    step = next(step for step in (5, 10, 25, 50, 100, 250, 500, 1000) if max(totals) - min(totals) <= 8 * step)
    low, high = floor(min(totals) / step) * step, floor(max(totals) / step + 1) * step
    first, last = min(rounds), max(rounds)
    label = Style(8, ink="grey", edges="")

    def at(x: float, y: float) -> tuple[float, float]:
        across = (x - first) / max(last - first, 1)
        return _LEFT + across * (pen.width - _LEFT - 4), _TOP + _HEIGHT * (high - y) / (high - low)

    for total in range(low, high + 1, step):
        pen.line([at(first, total), at(last, total)], 0.3, "grey" if total == low else "D5DADF")
        pen.box(0, at(first, total)[1] - 2, _LEFT - 1, 4, label._replace(align="right"), f"{total:,}")
    every = next(every for every in (1, 2, 5, 10, 20) if last - first <= 12 * every)
    for number in range(ceil(first / every) * every, last + 1, every):
        pen.box(at(number, low)[0] - 5, _TOP + _HEIGHT + 1, 10, 4, label, str(number))
    pen.box(_LEFT, _TOP + _HEIGHT + 5, pen.width - _LEFT, 4, label, "Round")
    for place, (name, line) in enumerate(series.items()):
        ink, dash = _INKS[place % len(_INKS)], (0, 4, 1, 8)[(place + place // 4) % 4]
        pen.line([at(x, y) for x, y in line.items()], 1.3, ink, dash)
        x, y = _LEFT + 45 * (place % 4), _TOP + _HEIGHT + 13 + 5 * (place // 4)
        pen.line([(x, y), (x + 9, y)], 1.3, ink, dash)
        pen.box(x + 10, y - 2, 34, 4, Style(9, True, align="left", edges=""), name)
