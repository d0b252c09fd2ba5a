"""Putting back the lines that can't be seen at all, as grey ones can't on a grey band. The writing shows their places.

    ----------------           ----------------
     Total   63  46             Total   63  46
                         ->    - - - - - - - -
     Bonus   37   0             Bonus   37   0
    ----------------           ----------------

Lengths are in the grid's boxes.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.sheets.photo.grid import Grid

_PIXELS = 24  # to the usual row
_ROWS_BELOW = 4  # the most rows of totals that are looked for under the last line
_ROOM = 1.7  # usual rows, from which a space may hold two
_SLACK = 0.15  # of a row, by which a lost line may be off its even place
_WRITTEN = 0.3  # of the usual row's ink, from which a row has writing in it
_CLEAR = 0.55  # of the ink beside it, up to which a line's place is clear of writing


def with_lost_lines(grid: Grid, columns: int) -> Grid:
    """Put back the level lines; and the upright ones too, if just that gives the number of columns that is wanted."""
    if len(grid.score_columns(columns)) != columns:
        parted = (step.transposed() for step in _mend_level_lines(grid.transposed(), rows_below=0))
        grid = next((step for step in parted if _has_columns(step, columns, seen=grid)), grid)
    return [grid, *_mend_level_lines(grid, _ROWS_BELOW)][-1]


def _has_columns(parted: Grid, wanted: int, seen: Grid) -> bool:
    """The first column must have been seen, or it might be a piece of the labels."""
    columns = parted.score_columns(wanted)
    return len(columns) == wanted and bool(np.isin(parted.xs[columns[0] : columns[0] + 2], seen.xs).all())


class _Writing:
    """Where a table's writing lies, going down it."""

    def __init__(self, grid: Grid, bottom: float) -> None:
        top, left, right = grid.ys[grid.rows[0]], grid.xs[grid.columns[0]], grid.xs[grid.columns[-1] + 1]
        flat = grid.straightened(left, top, right, bottom, _PIXELS / grid.row_height)
        strokes = cv2.morphologyEx(flat, cv2.MORPH_BLACKHAT, np.ones((1, 7), np.uint8))  # a level line leaves none
        ink = strokes.mean(1) / (flat.mean(1) + 12)
        self._ys = np.linspace(top, bottom, len(ink))
        grain = np.percentile(ink[self._ys < grid.ys[grid.rows[-1] + 1]], 5)  # with the lines that cross every row
        self._ink = ink - grain
        rows = zip(grid.ys[grid.rows], np.diff(grid.ys)[grid.rows], strict=True)
        self._least = _WRITTEN * float(np.median([self._in_row(top, height) for top, height in rows]))

    def is_crossed_at(self, y: float, height: float) -> bool:
        """Whether a line here would run through the middle of a row of writing."""
        above, across, below = (self._in_row(y - share * height, height) for share in (1, 0.5, 0))
        return across > max(above, below, self._least)

    def lines_between(self, top: float, bottom: float, height: float, is_foot: bool) -> list[float]:
        """Give the lines that part a space's rows of writing. At the table's foot, one goes under the last too."""
        lines = []
        while bottom - top > _ROOM * height:
            places = top + height * np.linspace(1 - _SLACK, 1 + _SLACK, 9)
            ink = np.interp(places, self._ys, self._ink)
            line = float(places[ink.argmin()])
            above, below = self._in_row(top, height), self._in_row(line, height)
            has_writing = above >= self._least and (is_foot or below >= self._least)
            if not has_writing or ink.min() > _CLEAR * max(above, below):
                break
            lines.append(line)
            top = line
        return lines

    def _in_row(self, top: float, height: float) -> float:
        """Give the ink in the middle half of a row."""
        return float(np.interp(top + height * np.linspace(0.25, 0.75, 7), self._ys, self._ink).mean())


def _mend_level_lines(seen: Grid, rows_below: int) -> Iterator[Grid]:
    """Give the grid after each mend, from the bottom up. Its foot is what lies below the last row that is ruled."""
    bottom = seen.ys[seen.rows[-1] + 1] + rows_below * seen.row_height
    writing, foot = _Writing(seen, bottom), np.flatnonzero(seen.ruled_rows[1:-1])[-1] + 1
    grid = seen
    for line in reversed(range(seen.rows[0], len(seen.ys))):
        top, height = seen.ys[line], _usual_height(seen, line)
        end = min([bottom, *grid.ys[line + 1 :]])
        if line > foot and writing.is_crossed_at(top, height):  # there, a row of figures can pass for a line
            grid = grid.with_level_lines(line - 1, line + 1)
            yield grid
        elif lost := writing.lines_between(top, end, height, line >= foot):
            grid = grid.with_level_lines(line, line + 1, *lost)
            yield grid


def _usual_height(grid: Grid, line: int) -> float:
    """Give the height of the ordinary rows near a line. A tilt makes it vary."""
    heights = np.diff(grid.ys)
    ordinary = [row for row in grid.rows if abs(np.log(heights[row] / grid.row_height)) < 0.4] or grid.rows
    return float(np.median(heights[sorted(ordinary, key=lambda row: abs(row - line))[:5]]))
