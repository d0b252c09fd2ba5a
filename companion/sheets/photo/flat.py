"""A grid's picture, flat and upright. Lengths are millimetres, on a page whose usual row is `ROW` high."""

from typing import NamedTuple

import numpy as np

from companion.sheets.page_geometry import Box
from companion.sheets.photo.boxes import Points
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.light import bare_paper, evened
from companion.sheets.photo.pictures import Grey

ROW = 10.0
FINE = 6.4  # pixels to a millimetre


class Flat(NamedTuple):
    """A grid's picture, flat and upright: as it is, without its marks, and in even light."""

    grid: Grid
    origin: Points
    raw: Grey
    paper: Grey
    white: Grey

    @classmethod
    def of(cls, grid: Grid) -> "Flat":
        row, xs, ys = grid.row_height, grid.xs, grid.ys
        first = grid.columns[0]
        labels_may_go_on = grid.ruled_columns[first] or grid.is_open_edge(first) or grid.marked is not None
        left = xs[first] - (6.5 if labels_may_go_on else 0.8) * row
        top, right = ys[grid.rows[0]] - 3.2 * row, xs[grid.columns[-1] + 1] + 0.8 * row
        raw = grid.straightened(left, top, right, ys[grid.rows[-1] + 1] + 1.9 * row, ROW * FINE / row)
        paper = bare_paper(raw, 2.6 * FINE)
        return cls(grid, np.array([left, top]), raw, paper, evened(raw, paper))

    def box(self, row: int, column: int) -> Box:
        """Give the box under and after the grid's lines of these numbers."""
        corners = np.array([(self.grid.xs[column + step], self.grid.ys[row + step]) for step in (0, 1)])
        corner, far = (corners - self.origin) * ROW / self.grid.row_height
        return Box(*corner.tolist(), *(far - corner).tolist())


def cut(page: Grey, box: Box, spare: float = 0) -> Grey:
    """Give a view of a box of a flat page, with `spare` millimetres around it."""
    sides = (box.x - spare, box.y - spare, box.right + spare, box.bottom + spare)
    left, top, right, bottom = (max(round(side * FINE), 0) for side in sides)
    return page[top : max(bottom, top + 1), left : max(right, left + 1)]
