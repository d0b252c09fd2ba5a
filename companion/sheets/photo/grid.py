"""A flattened table's lines: its rows and columns, each way up, and where they are in the picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.sheets.photo.boxes import Points
from companion.sheets.photo.flatten import Frame
from companion.sheets.photo.lines import FAINTEST
from companion.sheets.photo.pictures import Grey

EVEN, _ROUGH = 0.2, 0.36  # by which the logarithm of a score column's width may differ from its neighbour's


@dataclass(frozen=True)
class Grid:
    """A table's lines, one way up."""

    levels: list[Grey]
    frame: Frame
    #: Where the upright and the level lines are, in boxes.
    xs: Points
    ys: Points
    #: How plain each piece of line is: beside each row for the upright ones, and along each column for the level ones.
    #: Both are by row and then column, and go a short piece beyond the last line at each end.
    uprights: Points
    crossbars: Points
    #: From this way up to the frame's.
    turn: Points
    #: Two opposite corners of the scores, in the frame's boxes, if a player has marked them.
    marked: Points | None = None

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.turn) < 0)

    def transposed(self) -> "Grid":
        """Give the grid with its rows as columns."""
        return replace(
            self, xs=self.ys, ys=self.xs, uprights=self.crossbars.T, crossbars=self.uprights.T, turn=self.turn[::-1]
        )

    def ways_up(self) -> Iterator["Grid"]:
        """Give the grid at each quarter turn, and each of those mirrored."""
        grid = self
        for _ in range(4):
            grid = grid.transposed()
            yield grid
            grid = replace(
                grid,
                xs=-grid.xs[::-1],
                uprights=grid.uprights[:, ::-1],
                crossbars=grid.crossbars[:, ::-1],
                turn=grid.turn * [[-1], [1]],
            )
            yield grid

    def with_level_lines(self, first: int, last: int, *ys: float) -> "Grid":
        """Have just these level lines between the two of those numbers. Each is taken to be as plain as the first."""
        kept = np.array([*range(first + 1), *[first] * len(ys), *range(last, len(self.ys))])
        lines = np.r_[self.ys[: first + 1], ys, self.ys[last:]]
        return replace(self, ys=lines, uprights=self.uprights[np.r_[0, kept + 1]], crossbars=self.crossbars[kept])

    def straightened(self, left: float, top: float, right: float, bottom: float, pixels: float) -> Grey:
        corners = np.array([(left, top), (right, bottom)]) @ self.turn
        flat = self.frame.straightened(self.levels, corners.min(0), corners.max(0), pixels)
        flat = flat if self.turn[0, 0] else flat.T
        across, down = self.turn.sum(1)
        return np.ascontiguousarray(flat[::down, ::across])

    def in_picture(self, xs: Points, ys: Points) -> Points:
        """Give the pixel of each of these places across at each of those down."""
        return self.frame.in_picture(np.stack(np.meshgrid(xs, ys), -1) @ self.turn)

    def shows(self, xs: Points, ys: Points) -> bool:
        """Whether all those places are within the picture."""
        pixels = self.in_picture(xs, ys)
        return bool(((pixels >= 0) & (pixels <= self.levels[0].shape[::-1])).all())

    @cached_property
    def ruled_rows(self) -> Points:
        """Say of each row, and of the space before the first and after the last, whether upright lines cross it."""
        return np.asarray(is_crossed(self.uprights) | self._marked_spans(self.ys, 1))

    @cached_property
    def ruled_columns(self) -> Points:
        return np.asarray(is_crossed(self.crossbars.T) | self._marked_spans(self.xs, 0))

    def _marked_spans(self, lines: Points, axis: int) -> Points:
        """Say which spans lie between the marked corners, counting one before the first line and one after the last."""
        if self.marked is None:
            return np.zeros(len(lines) + 1, bool)
        low, high = np.sort((self.marked @ self.turn.T)[:, axis])
        middles = np.r_[-np.inf, (lines[1:] + lines[:-1]) / 2, np.inf]
        return np.asarray((low < middles) & (middles < high))

    def is_open_edge(self, upright: int) -> bool:
        """Whether this upright line is only where the level ones end."""
        return not self.uprights[:, upright].any()

    @cached_property
    def rows(self) -> list[int]:
        """Give the number of the line above each row, leaving out gaps and double lines."""
        return _spans(self.ys, self.ruled_rows, 3)

    @cached_property
    def columns(self) -> list[int]:
        return _spans(self.xs, self.ruled_columns, 0)

    def score_columns(self, wanted: int) -> list[int]:
        """Give the longest run of columns of about one width; or of rougher widths, if that makes as many as wanted."""
        if self.marked is not None:
            return list(np.flatnonzero(self._marked_spans(self.xs, 0)[1:]).tolist())
        steps, runs = width_steps(np.diff(self.xs)[self.columns]), []
        for most in (EVEN, _ROUGH):
            runs.append(max(reversed(np.split(np.array(self.columns), np.flatnonzero(steps > most) + 1)), key=len))
        after = runs[0][-1] + 1
        if after == self.columns[-1] and self.is_open_edge(after + 1):  # an open column may be of any width
            runs.append(np.append(runs[0], after))
        return list(next((run for run in runs if len(run) == wanted), runs[0]).tolist())

    @cached_property
    def row_height(self) -> float:
        return float(np.median(np.diff(self.ys)[self.rows]))

    @property
    def goes_on(self) -> bool:
        """Whether lines run on past the last whole column or row, as they do if something lies on the rest."""
        return self.marked is None and bool(self.ruled_columns[-2:].all() or self.ruled_rows[-2:].all())

    @cached_property
    def is_cut_off(self) -> bool:
        """Whether the table runs out of the picture."""
        return self.marked is None and not self.shows(*self.reach(0, 1.5))

    def reach(self, beyond: float, if_going_on: float) -> list[Points]:
        """Give the ruled part's lines each way, and a place beyond each end: further, if the other lines go on."""
        reaches = []
        for lines, ruled in ((self.xs, self.ruled_columns), (self.ys, self.ruled_rows)):
            first, last = np.flatnonzero(ruled[1:-1])[[0, -1]]
            before, after = (if_going_on if goes_on else beyond for goes_on in ruled[[first, last + 2]])
            reaches.append(np.r_[lines[first] - before, lines[first : last + 2], lines[last + 1] + after])
        return reaches


def width_steps(widths: Points) -> Points:
    """Say by how much the logarithm of each width differs from the next one's."""
    return np.asarray(np.abs(np.diff(np.log(widths))))


def is_crossed(pieces: Points) -> Points:
    """Say whether most of the lines that cross the table cross each span. `pieces` has a row for each span."""
    return are_most_there(pieces, np.sort(pieces, axis=0)[-max(3, len(pieces) // 4)])


def are_most_there(plainness: Points, usual: Points) -> Points:
    """Say of each place whether most lines are there. `plainness` has a row for each place, and a column a line."""
    own = usual > FAINTEST
    return np.asarray((plainness[:, own] > 0.25 * usual[own]).sum(1) > 0.45 * own.sum())


def _spans(lines: Points, ruled: Points, spare: int) -> list[int]:
    """Give the spans from the first that is ruled to the last, and some to spare, since a fill may hide pale lines."""
    sizes, inner = np.diff(lines), np.flatnonzero(ruled[1:-1])
    if not len(inner):
        return []
    usual = min(float(np.median(sizes[inner])), 1.6)
    spans = range(max(inner[0] - min(spare, 1), 0), min(inner[-1] + spare + 1, len(sizes)))
    return [at for at in spans if sizes[at] > (0.36 if ruled[at + 1] else 0.55) * usual]
