"""Flattening a table and finding its lines, in rounds."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.sheets.photo.boxes import Points
from companion.sheets.photo.flatten import Frame, Traces
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.lines import PIXELS, Marks, find_lines, plainness_along, plainness_between, trace_lines
from companion.sheets.photo.open_edges import close_edges
from companion.sheets.photo.pictures import Grey

_AROUND = 2.5  # boxes beyond the last that was found closed
_FURTHER = 3.5  # boxes by which lines that go on are followed in each round
_WIDEST, _MOST_ROUNDS = 90, 4
_STRAIGHT = 1.0  # pixels by which nearly all of each line may waver


class View(NamedTuple):
    """A part of the table as one frame flattens it, and the marks of its level and its upright lines."""

    levels: list[Grey]
    frame: Frame
    #: Its first corner, in boxes.
    low: Points
    flat: Grey
    across: Marks
    down: Marks

    @classmethod
    def of(cls, levels: list[Grey], frame: Frame, low: Points, high: Points) -> "View":
        flat = frame.straightened(levels, low, high, PIXELS)
        return cls(levels, frame, low, flat, Marks.of(flat), Marks.of(np.ascontiguousarray(flat.T)))

    def find_lines(self) -> tuple[Points, Points]:
        """Give the pixels of the upright lines, and of the level ones."""
        corners = (self.frame.flat(self.frame.corners) - self.low) * PIXELS
        return find_lines(self.down, corners[..., ::-1]), find_lines(self.across, corners)

    def grid_of(self, xs: Points, ys: Points) -> Grid:
        """Make a grid of the lines at these pixels."""
        uprights = plainness_between(plainness_along(self.down, xs), ys).T
        crossbars = plainness_between(plainness_along(self.across, ys), xs)
        xs, ys = xs / PIXELS + self.low[0], ys / PIXELS + self.low[1]
        return Grid(self.levels, self.frame, xs, ys, uprights, crossbars, np.eye(2, dtype=int))

    def closed_grid_of(self, xs: Points, ys: Points) -> Grid:
        """Make a grid of the lines at these pixels, and close its open edges."""
        level, upright = plainness_along(self.across, ys), plainness_along(self.down, xs)
        (xs, open_xs), (ys, open_ys) = close_edges(self.across, level, xs), close_edges(self.down, upright, ys)
        grid = self.grid_of(xs, ys)
        grid.uprights[:, np.isin(xs, open_xs)] = grid.crossbars[np.isin(ys, open_ys)] = 0
        return grid

    def trace(self, points: Points) -> tuple[Traces, Traces]:
        """Follow the level and the upright lines within the outline of these points, which are in boxes."""
        within = np.zeros_like(self.flat)
        outline = cv2.convexHull(((points - self.low) * PIXELS).astype(np.int32))
        cv2.polylines(cv2.fillConvexPoly(within, outline, [1]), [outline], True, [1], PIXELS)
        return trace_lines(self.across, within), trace_lines(self.down, within.T)

    def straighten(self, level: Traces, upright: Traces) -> Frame:
        """Give a frame in which the lines that were traced here are straight."""
        level = level._replace(points=self.frame.bent(level.points / PIXELS + self.low))
        upright = upright._replace(points=self.frame.bent(upright.points[:, ::-1] / PIXELS + self.low))
        return self.frame.levelling(level, upright, 0.03, 0.04)


def find_grid(levels: list[Grey], boxes: Points) -> Grid | None:
    """Flatten the table of these boxes, and find its lines. `levels` is the picture and its halvings.

    Each round follows the lines further, to the boxes that were not found closed, and bends them straighter.
    """
    frame, reached, grid = Frame.of(boxes), np.zeros((0, 2)), None
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        known = np.vstack([frame.flat(frame.corners).reshape(-1, 2), frame.flat(reached)])
        low, high = known.min(0) - _AROUND, known.max(0) + _AROUND
        if (high - low).max() > _WIDEST:
            break
        view, ends = View.of(levels, frame, low, high), known
        xs, ys = view.find_lines()
        if min(len(xs), len(ys)) > 2:
            grid = view.closed_grid_of(xs, ys)
            if min(grid.ruled_rows[1:-1].sum(), grid.ruled_columns[1:-1].sum()) > 1:
                ends = np.stack(np.meshgrid(*(lines[[0, -1]] for lines in grid.reach(0, _FURTHER))), -1).reshape(-1, 2)
            else:
                grid = None
        level, upright = view.trace(np.vstack([known, ends]))
        has_grown = (ends.min(0) < low + 1).any() or (ends.max(0) > high - 1).any()
        if not rounds_left or (grid and not has_grown and max(level.waver, upright.waver) < _STRAIGHT):
            break
        reached, frame = frame.bent(ends), view.straighten(level, upright)
    return grid
