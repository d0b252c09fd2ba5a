"""Finding a table's ruled lines, black or pale, or only the edge of a coloured band."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from companion.sheets.photo.boxes import WITH_LINES, Points
from companion.sheets.photo.flatten import Frame, Traces
from companion.sheets.photo.pictures import Grey

_PIXELS = 32  # to a box, while lines are looked for
_AROUND = 2.5  # boxes beyond the last that was found closed
_FAINTEST = 0.006  # the share of the light that a line takes
_FAINTEST_STEP = 0.025
_WIDEST, _MOST_ROUNDS = 90, 4
_STRAIGHT = 1.0  # pixels by which nearly all of each line may waver
_UNEVEN = (0.2, 0.36)  # by which the logarithm of a score column's width may differ from its neighbour's
_STRETCH = 16  # pixels along a line for each point that is traced


class Marks(NamedTuple):
    """How plainly a line runs across each pixel, for most of a box's length: as a dark one, and as a step in shade."""

    ridge: Points
    step: Points
    #: The picture, smoothed along such lines.
    calm: Points

    @classmethod
    def of(cls, flat: Grey) -> "Marks":
        """Only every other pixel along the lines is kept."""
        narrow = cv2.resize(flat, (flat.shape[1] // 2, len(flat)), interpolation=cv2.INTER_NEAREST)
        calm = cv2.sepFilter2D(flat, cv2.CV_32F, np.full(7, 1 / 7), np.array([0.17, 0.66, 0.17]))[
            :, : 2 * narrow.shape[1] : 2
        ]
        padded = cv2.copyMakeBorder(calm, 3, 3, 0, 0, cv2.BORDER_REPLICATE)
        above, below = padded[:-6], padded[6:]
        # Beyond the picture, all is black.
        scale = (cv2.erode(narrow, np.ones((9, 5), np.uint8)) > 0) / (np.maximum(above, below) + 12)
        run, slack = np.ones((1, 13), np.uint8), np.ones((3, 1), np.uint8)
        ridge, step = (
            cv2.morphologyEx(cv2.dilate(each * scale, slack), cv2.MORPH_OPEN, run)
            for each in (np.minimum(above, below) - padded[3:-3], np.abs(padded[2:-4] - padded[4:-2]))
        )
        return cls(ridge, step, calm)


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

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.turn) < 0)

    def ways_up(self) -> Iterator["Grid"]:
        """Give the grid at each quarter turn, and each of those mirrored."""
        grid = self
        for _ in range(4):
            grid = replace(
                grid, xs=grid.ys, ys=grid.xs, uprights=grid.crossbars.T, crossbars=grid.uprights.T, turn=grid.turn[::-1]
            )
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
        return _is_crossed(self.uprights)

    @cached_property
    def ruled_columns(self) -> Points:
        return _is_crossed(self.crossbars.T)

    @cached_property
    def rows(self) -> list[int]:
        """Give the number of the line above each row, leaving out gaps and double lines."""
        return _spans(self.ys, self.ruled_rows, 3)

    @cached_property
    def columns(self) -> list[int]:
        return _spans(self.xs, self.ruled_columns, 0)

    def score_columns(self, wanted: int) -> list[int]:
        """Give the longest run of columns of about one width; or of rougher widths, if that makes as many as wanted."""
        steps, runs = np.abs(np.diff(np.log(np.diff(self.xs)[self.columns]))), []
        for most in _UNEVEN:
            runs.append(max(reversed(np.split(np.array(self.columns), np.flatnonzero(steps > most) + 1)), key=len))
        return list(next((run for run in runs if len(run) == wanted), runs[0]).tolist())

    @cached_property
    def row_height(self) -> float:
        return float(np.median(np.diff(self.ys)[self.rows]))

    @property
    def goes_on(self) -> bool:
        """Whether lines run on past the last whole column or row, as they do if something lies on the rest."""
        return bool(self.ruled_columns[-1] or self.ruled_rows[-1])

    @cached_property
    def is_cut_off(self) -> bool:
        """Whether the table runs out of the picture."""
        return not self.shows(*self.reach(0.3, 1.5))

    def reach(self, beyond: float, if_going_on: float) -> list[Points]:
        """Give the ruled part's lines each way, and a place beyond each end: further, if the other lines go on."""
        reaches = []
        for lines, ruled in ((self.xs, self.ruled_columns), (self.ys, self.ruled_rows)):
            first, last = np.flatnonzero(ruled[1:-1])[[0, -1]]
            before, after = (if_going_on if goes_on else beyond for goes_on in ruled[[first, last + 2]])
            reaches.append(np.r_[lines[first] - before, lines[first : last + 2], lines[last + 1] + after])
        return reaches


def _is_crossed(pieces: Points) -> Points:
    """Say whether most of the lines that cross the table cross each span. `pieces` has a row for each span."""
    usual = np.sort(pieces, axis=0)[-max(3, len(pieces) // 4)]
    own = usual > _FAINTEST
    return np.asarray((pieces[:, own] > 0.25 * usual[own]).sum(1) > 0.45 * own.sum())


def _spans(lines: Points, ruled: Points, spare: int) -> list[int]:
    """Give the spans from the first that is ruled to the last, and some to spare, since a fill may hide pale lines."""
    sizes, inner = np.diff(lines), np.flatnonzero(ruled[1:-1])
    if not len(inner):
        return []
    usual = min(float(np.median(sizes[inner])), 1.6)
    spans = range(max(inner[0] - min(spare, 1), 0), min(inner[-1] + spare + 1, len(sizes)))
    return [at for at in spans if sizes[at] > (0.36 if ruled[at + 1] else 0.55) * usual]


def find_grid(levels: list[Grey], boxes: Points) -> Grid | None:
    """Flatten the table of these boxes, and find its lines. `levels` is the picture and its halvings.

    Each round follows the lines further, to the boxes that were not found closed, and bends them straighter.
    """
    frame, reached, grid = Frame.of(boxes), np.zeros((0, 2)), None
    for left in reversed(range(_MOST_ROUNDS)):
        corners = frame.flat(frame.corners)
        known = np.vstack([corners.reshape(-1, 2), frame.flat(reached)])
        low, high = known.min(0) - _AROUND, known.max(0) + _AROUND
        if (high - low).max() > _WIDEST:
            break
        flat = frame.straightened(levels, low, high, _PIXELS)
        across, down = Marks.of(flat), Marks.of(np.ascontiguousarray(flat.T))
        corners = (corners - low) * _PIXELS
        ys, xs = _lines(across, corners), _lines(down, corners[..., ::-1])
        ends = known
        if min(len(xs), len(ys)) > 2:
            pieces = _pieces(down, xs, ys).T, _pieces(across, ys, xs)
            grid = Grid(levels, frame, xs / _PIXELS + low[0], ys / _PIXELS + low[1], *pieces, np.eye(2, dtype=int))
            grid = grid if min(grid.ruled_rows[1:-1].sum(), grid.ruled_columns[1:-1].sum()) > 1 else None
            ends = (
                np.stack(np.meshgrid(*(each[[0, -1]] for each in grid.reach(0, 2))), -1).reshape(-1, 2)
                if grid
                else known
            )
        within = np.zeros_like(flat)
        outline = cv2.convexHull(((np.vstack([known, ends]) - low) * _PIXELS).astype(np.int32))
        cv2.polylines(cv2.fillConvexPoly(within, outline, [1]), [outline], True, [1], _PIXELS)
        level, upright = _traced(across, within), _traced(down, within.T)
        has_grown = (ends.min(0) < low + 1).any() or (ends.max(0) > high - 1).any()
        if not left or (grid and not has_grown and max(level.waver, upright.waver) < _STRAIGHT):
            break
        reached = frame.bent(ends)
        level = level._replace(points=frame.bent(level.points / _PIXELS + low))
        upright = upright._replace(points=frame.bent(upright.points[:, ::-1] / _PIXELS + low))
        frame = frame.levelling(level, upright, 0.03, 0.04)
    return grid


def _traced(marks: Marks, within: Grey) -> Traces:
    """Follow each long dark line that runs across."""
    ridge = marks.ridge
    crest = (ridge > _FAINTEST) & (ridge >= 0.7 * cv2.dilate(ridge, np.ones((7, 1), np.uint8)))
    crest &= within[:, : 2 * ridge.shape[1] : 2] > 0
    _, parts, stats, _ = cv2.connectedComponentsWithStats(crest.view(np.uint8))
    y, x = np.nonzero(crest[:, :: _STRETCH // 2])
    part = np.asarray(parts, np.int32)[y, x * _STRETCH // 2]
    is_long = stats[part, cv2.CC_STAT_WIDTH] > 0.75 * _PIXELS
    y, x, part = y[is_long], x[is_long], part[is_long]
    _, first, which = np.unique(part * 1000 + x, return_index=True, return_inverse=True)
    middles = np.bincount(which, y) / np.bincount(which)
    return Traces(np.column_stack([x[first] * _STRETCH, middles]) + 0.5, part[first])


def _lines(marks: Marks, corners: Points) -> Points:
    """Give the pixel row of each line that runs across the table of these boxes."""
    left, right = np.percentile(corners[..., 0], (3, 97)).astype(int) // 2
    middles, sizes = corners[..., 1].mean(1), np.ptp(corners[..., 1], axis=1) * WITH_LINES
    ridge, step, calm = (each[:, left : right + 1 : 3] for each in marks)
    mostly, usually, at_times = np.percentile(ridge, (22, 55, 75), axis=1)
    dark = _peaks(usually, _FAINTEST)
    plain = 0.25 * float(np.median(list(dark.values()) or [0]))
    unbroken = {at: max(mostly[int(at)], 0) / strength for at, strength in dark.items() if strength > plain}
    solid = 0.3 * float(np.median(list(unbroken.values()) or [0])) - 0.05
    lines = sorted(
        at for at, share in unbroken.items() if share > solid
    )  # a row of small print is dark too, but has gaps
    # A weaker sign counts only where a line is wanting, so that a shadow's edge or the back of the page adds none.
    edges, parts = (_peaks(each, _FAINTEST_STEP) for each in np.percentile(step, (20, 40), axis=1))
    rise = np.log(calm + 12)
    above, below = np.roll(rise, 2, 0), np.roll(rise, -2, 0)
    hints = np.maximum(np.median(above + below - 2 * rise, 1), np.abs(np.median(above - below, 1)) / 2)
    unsure: list[float] = []
    # Each kind of sign, how near and how far the next line may be, and how wide a space it must part.
    for places, least, most, whole in (
        (edges, 0.3, np.inf, 0),
        (parts, 0.33, np.inf, 1.28),
        (dark | _peaks(at_times, _FAINTEST), 0.33, np.inf, 1.45),
        (_peaks(hints, _FAINTEST), 0.7, 1.35, 1.65),
    ):
        for at in places:
            before = min((at - line for line in lines if line <= at), default=np.inf)
            after = min((line - at for line in lines if line > at), default=np.inf)
            if min(before, after) > 0.25 * _PIXELS:
                usual = _usual_span(np.array(lines), at, sizes[np.argsort(np.abs(middles - at))[: len(sizes) // 3]])
                if least < min(before, after) / usual < most and before + after > whole * usual:
                    insort(lines, at)
                    unsure += [at] * bool(whole)
    for at in list(lines):
        if _sides_against(np.diff(lines), lines.index(at)) >= (1 if at in unsure else 2):
            lines.remove(at)
    return np.array(lines)


def _sides_against(spans: Points, after: int) -> int:
    """Count the sides by whose sizes the two spans at a line are really one, as when dashes stand in a row."""
    if not 0 < after < len(spans):
        return 0
    own, sides = spans[after - 1 : after + 1], (spans[max(after - 3, 0) : after - 1], spans[after + 1 : after + 3])

    def are_like(size: Points, others: Points) -> bool:
        return len(others) == 2 and bool(np.abs(np.log(size / others)).max() < 0.15)

    return 0 if any(are_like(own, side) for side in sides) else sum(are_like(own.sum(), side) for side in sides)


def _usual_span(lines: Points, at: float, sizes: Points) -> float:
    """Give the usual space between lines near a place, where the boxes have these sizes. A tilt makes it vary."""
    size = float(np.median(sizes))
    spans = np.diff(lines)[np.argsort(np.abs(lines[1:] + lines[:-1] - 2 * at))[:5]]
    spans = spans[(spans > 0.7 * size) & (spans < 1.5 * size)]
    return float(np.median(spans)) if len(spans) > 1 else size


def _peaks(profile: Points, least: float) -> dict[float, float]:
    """Give the place and the height of each peak, the highest first. A double line is one."""
    peaks: dict[float, float] = {}
    for at in np.argsort(-profile)[: int((profile > least).sum())].tolist():
        if all(abs(at - other) > 0.22 * _PIXELS for other in peaks):
            near = np.arange(max(at - 3, 0), min(at + 4, len(profile)))
            peaks[float(np.average(near, weights=np.maximum(profile[near] - profile[at] / 2, 0))) + 0.5] = profile[at]
    return peaks


def _pieces(marks: Marks, lines: Points, crossings: Points) -> Points:
    """Say how plain each line is between each two crossings, and just beyond the first and the last."""
    near = (lines.astype(int)[:, None] + np.arange(-2, 3)).clip(0, len(marks.ridge) - 1)
    plainness = np.maximum(marks.ridge[near], marks.step[near] - _FAINTEST_STEP / 2).max(1)
    stops = np.r_[crossings[0] - 0.6 * _PIXELS, crossings, crossings[-1] + 0.6 * _PIXELS] / 2
    places = (stops[:-1, None] + np.diff(stops)[:, None] * np.linspace(0.25, 0.75, 5)).astype(int)
    return np.asarray(np.median(plainness[:, places.clip(0, plainness.shape[1] - 1)], axis=2))
