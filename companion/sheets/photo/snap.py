"""Bending a flat page onto the ruled lines of a picture, which undoes curl and folds.

Each edge of a cell is looked for across its expected place. A grid repeats itself, so an edge is only looked for once
its place is known to well within a cell. That starts at the recognised words and spreads over the page: a Gaussian
process gives the bend, and how far off it may be, from all that has been found so far.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.photo.light import evened, resized
from companion.sheets.photo.locate import Placing, Points, scale_at, through
from companion.sheets.photo.pictures import Grey

# All in millimetres.
_REACH = 3.0  # the furthest that an edge is looked for
_STEP = 0.125
_SWELLS = ((5.0, 130.0), (1.2, 45.0), (0.2, 15.0))  # how far the page bends, over what distance
_EDGE_ERROR, _WORD_ERROR = 0.12, 0.7
_WORD_SPACING = 3.0  # between the recognised spots that are used
_MESH = 5.0  # between the points at which the bend is worked out for a whole page

_FAINTEST = 2.5  # grey levels by which a line is darker than both its sides
_MOST_ROUNDS = 18


def _kinship(these: Points, those: Points) -> Points:
    """Give the covariance of the bend between each of these points and each of those."""
    apart = ((these**2).sum(1)[:, None] + (those**2).sum(1) - 2 * these @ those.T).astype(np.float32)
    kinship = np.zeros_like(apart)
    for size, over in _SWELLS:
        kinship += size**2 * np.exp(np.maximum(apart * (-0.5 / over**2), -30))  # tinier numbers are slow
    return np.asarray(kinship, float)


class _Bend(NamedTuple):
    """How far the page is from flat along one axis."""

    known: Points
    weights: Points
    inverse: Points

    @classmethod
    def fitted(cls, known: Points, shifts: Points, errors: Points) -> "_Bend":
        """Fit the shifts at known points, without those that the rest contradict."""
        covariance, kept = _kinship(known, known) + np.diag(errors**2), np.arange(len(known))
        inverse = np.linalg.inv(covariance)
        for last in (False, False, False, True):
            weights = inverse @ shifts[kept]
            surprise = np.abs(weights) / np.sqrt(np.diag(inverse))
            if last or surprise.max() < 3.5:
                break
            stays = surprise < max(3.5, 0.5 * surprise.max())
            linked = inverse[stays][:, ~stays]  # the inverse without the others, from the one with them
            inverse = inverse[stays][:, stays] - linked @ np.linalg.solve(inverse[~stays][:, ~stays], linked.T)
            kept = kept[stays]
        return cls(known[kept], weights, inverse)

    def at(self, points: Points) -> Points:
        return _kinship(points, self.known) @ self.weights

    def doubt_at(self, points: Points) -> Points:
        kinship = _kinship(points, self.known)
        left = sum(size**2 for size, _ in _SWELLS) - ((kinship @ self.inverse) * kinship).sum(1)
        return np.asarray(np.sqrt(np.maximum(left, 0)))


@dataclass(frozen=True)
class Frame:
    """Where each point of a page is in a picture."""

    perspective: Points
    bends: tuple[_Bend, _Bend] | None = None

    def __call__(self, points: Points) -> Points:
        """Map millimetres on the page, in an array of any shape, to pixels."""
        flat = points.reshape(-1, 2)
        if self.bends:
            flat = flat + np.stack([bend.at(flat) for bend in self.bends], 1)
        return through(self.perspective, flat).reshape(points.shape)

    def straightened(self, grey: Grey, box: tuple[float, float, float, float], pixels_per_mm: float) -> Grey:
        """Cut a box of the page (left, top, width, height) out of the picture, flat and upright."""
        left, top, width, height = box
        shrink = min(1.4 * pixels_per_mm / abs(scale_at(self.perspective, np.array(box[:2]) + box[2] / 2)), 1)
        source = resized(grey, shrink) if shrink < 0.8 else grey
        step = round(_MESH * pixels_per_mm)
        size = round(width * pixels_per_mm), round(height * pixels_per_mm)
        across, down = ((np.arange(-1, side // step + 2) + 0.5) * step / pixels_per_mm for side in size)
        mesh = self(np.stack(np.meshgrid(left + across, top + down), -1))
        mesh = (mesh * np.divide(source.shape[::-1], grey.shape[::-1]) - 0.5).astype(np.float32)
        places = cv2.resize(mesh, None, fx=step, fy=step)[step : step + size[1], step : step + size[0]]
        return np.asarray(cv2.remap(source, places, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE), np.uint8)


class Snapped(NamedTuple):
    frame: Frame
    #: For each edge, whether a line runs where the frame puts it.
    found: NDArray[np.bool_]


def snap(grey: Grey, placing: Placing, edges: Points) -> Snapped:
    """Bend the placed page until its edges, each a pair of points, lie on the picture's lines."""
    pixels_per_mm = scale_at(placing.perspective, placing.on_page.mean(0))
    shrink = min(6 / pixels_per_mm, 1)
    small = resized(grey, shrink)
    ink = cv2.GaussianBlur(255 - evened(small, max(2 * pixels_per_mm * shrink, 5)), (0, 0), 0.7).astype(np.float32)
    to_ink = np.divide(small.shape[::-1], grey.shape[::-1])

    middles = edges.mean(1)
    axes = (np.abs(edges[:, 1, 0] - edges[:, 0, 0]) > 0.1).astype(int)  # along which each edge can be told to move
    normals = np.eye(2)[axes]
    some = np.unique(placing.on_page // _WORD_SPACING, axis=0, return_index=True)[1]
    words, seen_words = placing.on_page[some], placing.in_picture[some]
    perspective = placing.perspective
    found, seen = np.zeros(len(edges), bool), np.zeros((len(edges), 2))

    def fitted() -> tuple[_Bend, _Bend]:
        def along(axis: int) -> _Bend:
            own = found & (axes == axis)
            # Once lines are at hand they are the better witness: words are printed alike in several places.
            errors = np.repeat([_WORD_ERROR * (1 + own.sum() / 40), _EDGE_ERROR], [len(words), own.sum()])
            known = np.vstack([words, middles[own]])
            shifts = through(np.linalg.inv(perspective), np.vstack([seen_words, seen[own]])) - known
            return _Bend.fitted(known, shifts[:, axis], errors)

        return along(0), along(1)

    bends, counts, boldness = fitted(), [0], 1.0
    for _ in range(_MOST_ROUNDS):
        frame = Frame(perspective, bends)
        doubt = np.zeros(len(edges))
        for axis in (0, 1):
            doubt[axes == axis] = bends[axis].doubt_at(middles[axes == axis])
        ends = frame(edges)
        across = (through(perspective, middles + normals) - through(perspective, middles)) * to_ink
        reach = np.minimum((0.7 + 3 * doubt) * np.where(found, 1, boldness), _REACH)
        shifts, strengths = _lines_near(ink, ends * to_ink - 0.5, across, reach)
        found = (doubt < 0.45 * _REACH * boldness) & (strengths > _FAINTEST)
        seen = ends.mean(1) + shifts[:, None] * across / to_ink
        counts.append(int(found.sum()))
        if counts[-1] > 30:  # the words gave the perspective of their own part of the page only
            flat = cv2.findHomography(np.vstack([words, middles[found]]), np.vstack([seen_words, seen[found]]))[0]
            perspective = perspective if flat is None else np.asarray(flat, np.float64)
        bends = fitted()
        if len(counts) > 2 and counts[-1] <= max(counts[:-1]):
            if found.mean() > 0.997 or boldness > 3:
                break
            boldness *= 1.8  # to cross the wide gap on a page of few columns, or to follow a sharp curl
    frame = Frame(perspective, bends)
    back = np.linalg.inv(perspective)
    misses = ((through(back, seen) - through(back, frame(middles))) * normals).sum(1)
    return Snapped(frame, found & (np.abs(misses) < 0.35))


def _lines_near(ink: NDArray[np.float32], ends: Points, across: Points, reach: Points) -> tuple[Points, Points]:
    """Give, for each edge, the shift in millimetres to the plainest line within its reach, and how plain that is.

    A line must run along most of the edge, which handwriting seldom does.
    """
    side = round(0.75 / _STEP)
    shifts = np.arange(-round(_REACH / _STEP) - side, round(_REACH / _STEP) + side + 1) * _STEP
    along = ends[:, :1] + np.linspace(0.08, 0.92, 12)[:, None] * (ends[:, 1:] - ends[:, :1])
    places = (along[:, :, None] + shifts[:, None] * across[:, None, None]).astype(np.float32)
    cuts = cv2.remap(ink, places.reshape(-1, len(shifts), 2).clip(-9, 30_000), None, cv2.INTER_LINEAR)
    ridges = cuts[:, side:-side] - (cuts[:, : -2 * side] + cuts[:, 2 * side :]) / 2
    # The second figure tells where the line is, and the first allows it to slant a little.
    slack = cv2.dilate(ridges, np.ones((1, 3), np.uint8)).reshape(len(ends), 12, -1)
    plainness = np.minimum(np.sort(slack, 1)[:, 2] * 1.5, np.sort(ridges.reshape(slack.shape), 1)[:, 2:8].mean(1))
    shifts = shifts[side:-side]
    best = (plainness * np.exp(-((shifts / reach[:, None]) ** 2)) * (np.abs(shifts) <= reach[:, None])).argmax(1)
    around = np.clip(best[:, None] + np.arange(-2, 3), 0, len(shifts) - 1)
    weights = np.maximum(np.take_along_axis(plainness, around, 1), 1e-3) ** 2
    return (shifts[around] * weights).sum(1) / weights.sum(1), plainness[np.arange(len(ends)), best]
