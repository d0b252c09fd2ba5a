"""A line chart on a PDF page, for the review and the record book alike."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from reportlab.graphics.charts.lineplots import LinePlot
from reportlab.graphics.shapes import Drawing, Rect
from reportlab.graphics.widgets.markers import makeMarker
from reportlab.lib.units import mm

from companion.sheets.page_geometry import Box
from companion.sheets.write.pdf_canvas import Pen, typeface
from companion.sheets.write.styles import RULE

#: Room for the labels at the left and the foot, in millimetres.
_LEFT, _FOOT = 13, 6
SHADE = "E9ECEF"

_marker: Any = partial(makeMarker, "FilledCircle")

Point = tuple[float, float]


class Series(NamedTuple):
    points: Sequence[Point]
    ink: str
    #: The line's width and the dots' size, in points. Either may be 0.
    weight: float = 1.4
    dot: float = 0
    dash: int = 0


class Axes(NamedTuple):
    #: The first and the last value along the foot, and what to write there. With no labels, round values are written.
    span: Point
    labels: Mapping[float, str] | None = None
    in_percent: bool = False
    shaded: Sequence[Point] = ()


def draw_chart(pen: Pen, frame: Box, series: Sequence[Series], axes: Axes, marks: Sequence[Point] = ()) -> list[Point]:
    """Draw the chart, and return where each of the `marks` lies on the page."""
    x, y, width, height = frame
    plot: Any = LinePlot()
    plot.x, plot.y, plot.width, plot.height = (side * mm for side in (_LEFT, _FOOT, width - _LEFT - 2, height - _FOOT))
    plot.data = [list(each.points) for each in series]
    for place, each in enumerate(series):
        line, colour = plot.lines[place], pen.colour(each.ink)
        line.strokeColor, line.strokeWidth = colour if each.weight else None, each.weight
        line.strokeDashArray = [each.dash, 3] if each.dash else None
        if each.dot:
            line.symbol = _marker(size=each.dot, fillColor=colour, strokeColor=None)
    _set_axes(pen, plot, axes)
    lines = plot.draw()  # which also settles the axes' scales
    across, up = plot.xValueAxis.scale, plot.yValueAxis.scale
    drawing = Drawing(width * mm, height * mm)
    for span in axes.shaded:
        left, right = (across(min(max(end, axes.span[0]), axes.span[1])) for end in span)
        shade = Rect(left, plot.y, max(right - left, 2), plot.height)
        shade.fillColor, shade.strokeColor = pen.colour(SHADE), None
        drawing.add(shade)
    drawing.add(lines)
    pen.drawing(x, y, drawing)
    return [(x + across(mark[0]) / mm, y + height - up(mark[1]) / mm) for mark in marks]


def _set_axes(pen: Pen, plot: Any, axes: Axes) -> None:
    foot, side = plot.xValueAxis, plot.yValueAxis
    for axis in (foot, side):
        axis.labels.fontName, axis.labels.fontSize = typeface(False).fontName, 8
        axis.labels.fillColor = pen.colour("grey")
        axis.strokeColor, axis.strokeWidth = pen.colour("grey"), 0.3
    foot.valueMin, foot.valueMax = axes.span
    foot.maximumTicks, foot.labelTextFormat = 13, lambda value: "" if value % 1 else f"{value:.0f}"
    if axes.labels is not None:
        foot.valueSteps, foot.labelTextFormat = list(axes.labels), lambda value: (axes.labels or {})[value]
    side.visibleAxis, side.visibleTicks, side.visibleGrid = False, False, True
    side.gridStrokeColor, side.gridStrokeWidth = pen.colour(RULE), 0.3
    side.rangeRound, side.avoidBoundFrac, side.labelTextFormat = "both", 0.25, lambda value: f"{value:,.0f}"
    if axes.in_percent:
        side.valueMin, side.valueMax, side.valueStep = 0, 100, 25
        side.avoidBoundFrac, side.labelTextFormat = None, "%d%%"
