"""Making a grid from four corners that a player has marked, and a number of columns.

The ruled lines are used as far as they can be seen. Where they can't, the columns and the rows are spaced evenly.
"""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from companion.sheets.photo.boxes import WITH_LINES, Points
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.find_grid import View
from companion.sheets.photo.flatten import Frame
from companion.sheets.photo.grid import EVEN, Grid, width_steps
from companion.sheets.photo.lines import FAINTEST, PIXELS, Marks, plainness_along
from companion.sheets.photo.pictures import Grey

_USUAL_ROWS, _FEWEST_ROWS, _MOST_ROWS = 17, 7, 32
_AROUND = 9  # boxes beyond the corners, for the labels and the totals
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_SHARES = np.linspace(0, 1, 400)  # of the way across the scores, or down them
_SLACK = 0.4  # of a column or a row, by which a finger may miss a line
_FAR_ASTRAY = 0.8  # the same, where every column's lines are seen


def marked_grids(levels: list[Grey], corners: Corners) -> list[Grid]:
    """Give the grid with its columns along each pair of sides: first the one whose columns lie on ruled lines."""
    points = (np.array(corners.points) * levels[0].shape[::-1]).astype(np.float32)
    grids = [_marked_grid(levels, np.roll(points, start, 0), corners.columns) for start in (0, 1)]
    return [grid for _, grid in sorted(grids, key=lambda pair: pair[0])]


def _marked_grid(levels: list[Grey], points: Points, columns: int) -> tuple[float, Grid]:
    """Take the columns to lie between the first two points. Also say how far they are from the lines that were seen."""
    frame = _frame_of(points, columns)
    view = _view_around(levels, frame)
    for _ in range(2):  # these take out the paper's curl
        view = _view_around(levels, view.straighten(*view.trace(view.frame.flat(frame.corners).reshape(-1, 2))))
    across, down = _even_places(view, points)
    seen_xs, seen_ys = view.find_lines()
    seen_xs, seen_ys = _if_ruled(view.down, seen_xs, down), _if_ruled(view.across, seen_ys, across)
    xs, misfit = _column_lines(seen_xs, across, columns)
    ys = _row_lines(seen_ys, view.flat[:, int(xs[0]) : int(xs[-1])], down)
    box = np.array([(xs[0], ys[0]), (xs[-1], ys[-1])]) / PIXELS + view.low
    grid = view.grid_of(_with_outer(xs, seen_xs), _with_outer(ys, seen_ys))
    return misfit, replace(grid, marked=box)


def _frame_of(points: Points, columns: int) -> Frame:
    """Make a frame whose first axis runs from the first point to the second, without their perspective."""
    cells = np.stack(np.meshgrid(np.arange(columns), np.arange(_USUAL_ROWS)), -1).reshape(-1, 1, 2)
    shares = (cells + 0.5 + (_SQUARE - 0.5) / WITH_LINES) / (columns, _USUAL_ROWS)
    boxes = cv2.perspectiveTransform(shares, cv2.getPerspectiveTransform(_SQUARE, points))
    across, down = (points[1:3] - points[[0, 3]]).mean(0), (points[2:] - points[[1, 0]]).mean(0)
    side = max(float(np.hypot(*down)) / _USUAL_ROWS, float(np.hypot(*across)) / 50)
    return Frame.along(boxes, np.array([across / np.hypot(*across), down / np.hypot(*down)]) * side)


def _view_around(levels: list[Grey], frame: Frame) -> View:
    corners = frame.flat(frame.corners).reshape(-1, 2)
    return View.of(levels, frame, corners.min(0) - _AROUND, corners.max(0) + _AROUND)


def _even_places(view: View, points: Points) -> tuple[Points, Points]:
    """Give the view's pixels at even steps across the paper, and down it. The far side's steps look smaller."""
    middle, perspective = np.full_like(_SHARES, 0.5), cv2.getPerspectiveTransform(_SQUARE, points)
    on_paper = np.array([np.column_stack([_SHARES, middle]), np.column_stack([middle, _SHARES])])
    in_picture, frame = cv2.perspectiveTransform(on_paper, perspective), view.frame
    across, down = (frame.flat((in_picture - frame.middle) @ np.linalg.inv(frame.axes)) - view.low) * PIXELS
    return across[:, 0], down[:, 1]


def _if_ruled(marks: Marks, lines: Points, along: Points) -> Points:
    """Give the lines, or none if most have gaps, as they do if they are only rows of writing."""
    plainness = plainness_along(marks, lines)[:, (along / 2).astype(int).clip(0, marks.ridge.shape[1] - 1)]
    is_ruled = len(lines) and np.median((plainness > 0.6 * FAINTEST).mean(1)) > 0.6
    return lines if is_ruled else lines[:0]


def _divide(places: Points, parts: int) -> Points:
    return np.asarray(np.interp(np.linspace(0, 1, parts + 1), _SHARES, places))


def _nearest(lines: Points, at: float, reach: float) -> float:
    """Give the line that is nearest to a place, or the place itself if none is within reach."""
    near = lines[np.abs(lines - at) < reach]
    return float(near[np.argmin(np.abs(near - at))]) if len(near) else at


def _column_lines(seen: Points, across: Points, columns: int) -> tuple[Points, float]:
    """Give the lines of the columns, and how many lines differ between those and the ones that were seen."""
    even = _divide(across, columns)
    if (ruled := _ruled_columns(seen, even)) is not None:
        return ruled, 0
    reach = _SLACK * min(np.diff(even).mean(), 1.5 * PIXELS)
    first, last = (_nearest(seen, edge, reach) - edge for edge in even[[0, -1]])
    even += np.linspace(first, last, columns + 1)
    lines = np.array([_nearest(seen, at, reach) for at in even])
    return lines, float(len(np.setxor1d(lines, seen[(seen >= lines[0]) & (seen <= lines[-1])])))


def _ruled_columns(seen: Points, even: Points) -> Points | None:
    """Give the run of seen lines that is most like the even ones, if it is near them and about as even."""
    runs = [seen[first : first + len(even)] for first in range(len(seen) - len(even) + 1)]
    nearest = min(runs, key=lambda run: np.abs(run - even).sum(), default=None)
    if nearest is None or np.abs(nearest - even).max() > _FAR_ASTRAY * np.diff(even).mean():
        return None
    return nearest if width_steps(np.diff(nearest)).max(initial=0) < EVEN else None


def _row_lines(seen: Points, scores: Grey, down: Points) -> Points:
    """Give the lines of the rows, with any that a space of two rows or more must lack."""
    top, bottom = _nearest(seen, down[0], _SLACK * PIXELS), _nearest(seen, down[-1], _SLACK * PIXELS)
    lines = np.r_[top, seen[(seen > top) & (seen < bottom)], bottom]
    if len(lines) <= _FEWEST_ROWS + 3:
        return _divide(down, _count_rows(scores, down))
    usual = np.median(np.diff(lines))
    spaces = pairwise(lines)
    parts = [np.linspace(above, below, max(int((below - above) / usual + 0.25), 1) + 1)[1:] for above, below in spaces]
    return np.concatenate([[top], *parts])


def _count_rows(scores: Grey, down: Points) -> int:
    """Count the rows of a sheet that has no lines between them, by the beat of its writing."""
    ink = cv2.morphologyEx(scores, cv2.MORPH_BLACKHAT, np.ones((9, 9), np.uint8)).mean(1)
    beats = -np.fft.rfft(np.interp(down, np.arange(len(ink)), ink)).real  # writing is midway between a row's edges
    return _FEWEST_ROWS + int(np.argmax(beats[_FEWEST_ROWS:_MOST_ROWS]))


def _with_outer(lines: Points, seen: Points) -> Points:
    """Add the lines that were seen beyond the marked ones."""
    return np.concatenate([seen[seen < lines[0] - 0.3 * PIXELS], lines, seen[seen > lines[-1] + 0.3 * PIXELS]])
