"""A small line chart in plain characters."""

from rich.text import Text

from companion.cli.output import text
from companion.table.blocks import Chart

_MARKS = "*o+x%@=~"
_COLOURS = ("cyan", "yellow", "green", "magenta")
_WIDTH, _HEIGHT, _PERCENT_HEIGHT = 64, 10, 11
_HATCH = "/"


def chart_lines(chart: Chart) -> list[Text]:
    """Draw the first eight series. Where two meet, the mark is #. The shaded spans are hatched on the axis."""
    _, _, (first_label, last_label), in_percent, marked, mark_label = chart
    series = dict(list(chart.series.items())[: len(_MARKS)])
    xs = [x for line in series.values() for x in line]
    ys = [y for line in series.values() for y in line.values()]
    first, (low, high) = min(xs), (0, 100) if in_percent else (min(ys), max(ys))
    span = max(max(xs) - first, 1)
    width = min(_WIDTH, max(span * 6, len(first_label + last_label) + 2))
    height, every = (_PERCENT_HEIGHT, 5) if in_percent else (_HEIGHT if high - low >= 1 else 1, 3)

    def column_of(x: int) -> int:
        return round((x - first) / span * (width - 1))

    marks: dict[tuple[int, int], tuple[str, str]] = {}
    legend = Text(" " * 8)
    for place, (name, line) in enumerate(series.items()):
        mark = _MARKS[place], _COLOURS[place % len(_COLOURS)]
        legend.append(*mark).append_text(text(f" {name}   "))
        columns = {column_of(x): y for x, y in line.items()}
        for column, y in columns.items():
            spot = round((high - y) / max(high - low, 1) * (height - 1)), column
            marks[spot] = ("#", "") if spot in marks else mark
    lines = []
    for row in range(height):
        value = f"{high - (high - low) * row / max(height - 1, 1):.0f}{'%' * in_percent}" if row % every == 0 else ""
        drawn = Text(f"{value:>6} \u2502")
        for column in range(width):
            drawn.append(*marks.get((row, column), (" ", "")))
        drawn.rstrip()
        lines.append(drawn)
    axis = Text(" " * 8 + first_label + last_label.rjust(width - len(first_label)))
    hatched = {column for start, end in marked for column in range(column_of(start), column_of(end) + 1)}
    base = "".join(_HATCH if column in hatched else "\u2500" for column in range(width))
    if marked:
        legend.append(f"{_HATCH * 3} {mark_label}")
    return [*lines, Text(" " * 8 + base), axis, legend]
