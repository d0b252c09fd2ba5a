"""Where a chart's lines and labels go in its SVG."""

from math import ceil, floor, log10
from typing import NamedTuple

from companion.table.blocks import Chart

WIDTH, HEIGHT = 400, 210
_LEFT, _RIGHT, _TOP, _FOOT = 42, WIDTH - 8, 10, HEIGHT - 24
_MOST_LEVELS = 5


class Plot(NamedTuple):
    #: For each name, its points.
    lines: dict[str, list[tuple[float, float]]]
    #: Each level's height and label, and each shaded span's left edge and width.
    levels: list[tuple[float, str]]
    shades: list[tuple[float, float]]
    frame: tuple[int, int, int, int] = (_LEFT, _TOP, _RIGHT, _FOOT)
    size: tuple[int, int] = (WIDTH, HEIGHT)


def plot(chart: Chart) -> Plot:
    places = [place for line in chart.series.values() for place in line]
    values = [value for line in chart.series.values() for value in line.values()]
    first, span = min(places), max(max(places) - min(places), 1)
    levels = range(0, 101, 25) if chart.in_percent else _round_levels(min(values), max(values))

    def across(place: float) -> float:
        share = min(max((place - first) / span, 0), 1)
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def up(value: float) -> float:
        return round(_FOOT - (value - levels[0]) / (levels[-1] - levels[0]) * (_FOOT - _TOP), 1)

    return Plot(
        {name: [(across(place), up(value)) for place, value in line.items()] for name, line in chart.series.items()},
        [(up(level), f"{level}%" if chart.in_percent else str(level)) for level in levels],
        [(across(start), max(across(end) - across(start), 2)) for start, end in chart.shaded],
    )


def _round_levels(low: float, high: float) -> range:
    """Give a few round numbers that reach from below the lowest value to above the highest."""
    rough = max((high - low) / _MOST_LEVELS, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    start = floor(low / step) * step
    return range(start, max(ceil(high / step) * step, start + step) + 1, step)
