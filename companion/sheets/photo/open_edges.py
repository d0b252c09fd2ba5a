"""Closing a table that has no line along an outer edge. The edge is then where the lines that cross it end.

    Game 5 | Game 6            Game 5 | Game 6 :
    -------+-------     ->     -------+--------:
           |                          |        :

Lengths are pixels of the flat picture.
"""

import numpy as np

from companion.sheets.photo.boxes import Points
from companion.sheets.photo.grid import are_most_there, is_crossed
from companion.sheets.photo.lines import PIXELS, Marks, plainness_between

_NARROWEST = 0.62  # an open span, as a share of the usual one
_PAST_A_LINE = 0.25 * PIXELS  # a crossing breaks a line for less than this


def close_edges(marks: Marks, plainness: Points, crossings: Points) -> tuple[Points, list[float]]:
    """Give the crossings with one at each open edge, and those edges. `plainness` is of the lines that they cross."""
    pieces = plainness_between(plainness, crossings).T
    ruled = np.flatnonzero(is_crossed(pieces)[1:-1])
    if len(ruled) < 2:
        return crossings, []
    runs_on = np.repeat(are_most_there(plainness.T, np.median(pieces[ruled + 1], axis=0)), 2)
    outside = (marks.calm == 0).mean(0)
    in_picture = np.repeat(outside < outside.min() + 0.1, 2)
    span, size = float(np.median(np.diff(crossings)[ruled])), len(runs_on)
    first, last = crossings[ruled[0] : ruled[0] + 2], crossings[ruled[-1] : ruled[-1] + 2]
    edges = []
    if after := _find_end(runs_on, in_picture, last[0], last[1], span):
        start, edge = after
        crossings = np.sort(np.r_[crossings[(crossings <= start) | (crossings > edge + 0.7 * span)], edge])
        edges.append(edge)
    if before := _find_end(runs_on[::-1], in_picture[::-1], size - first[1], size - first[0], span):
        start, edge = size - before[0], size - before[1]
        crossings = np.sort(np.r_[crossings[(crossings >= start - 1) | (crossings < edge - 0.7 * span)], edge])
        edges.append(edge)
    return crossings, edges


def _find_end(
    runs_on: Points, in_picture: Points, inner: float, outer: float, span: float
) -> tuple[float, float] | None:
    """Give the start and the end of an open span: beyond the last ruled one, or in its place. None if it is closed."""

    def end_after(line: float) -> float:
        start = int(line + _PAST_A_LINE)
        return float(start + np.argmin(np.append(runs_on[start:], False)))

    end = end_after(outer)
    if end - outer > _NARROWEST * span:
        is_in_sight = end + 8 < len(runs_on) and in_picture[int(end) + 8]
        return (outer, end) if is_in_sight else None
    # The paper's rim looks like a line, but the rules stop short of it.
    end = end_after(inner + 0.3 * span)
    if outer - inner > 1.1 * span and inner + 0.8 * span < end < outer - 0.2 * PIXELS:
        return inner, end
    return None
