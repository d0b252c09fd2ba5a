"""Finding the ruled lines that run across a flat picture: black or pale, or only the edge of a coloured band.

Upright lines are found in the same way, in the picture's transpose. Lengths are pixels.
"""

from bisect import insort
from collections.abc import Iterable
from math import ceil
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.sheets.photo.boxes import WITH_LINES, Points
from companion.sheets.photo.flatten import Traces
from companion.sheets.photo.pictures import Grey

PIXELS = 32  # to a box, while lines are looked for
FAINTEST = 0.006  # the share of the light that a line takes
_FAINTEST_STEP = 0.025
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


def trace_lines(marks: Marks, within: Grey) -> Traces:
    """Follow each long dark line that runs across."""
    ridge = marks.ridge
    crest = (ridge > FAINTEST) & (ridge >= 0.7 * cv2.dilate(ridge, np.ones((7, 1), np.uint8)))
    crest &= within[:, : 2 * ridge.shape[1] : 2] > 0
    _, parts, stats, _ = cv2.connectedComponentsWithStats(crest.view(np.uint8))
    y, x = np.nonzero(crest[:, :: _STRETCH // 2])
    part = np.asarray(parts, np.int32)[y, x * _STRETCH // 2]
    is_long = stats[part, cv2.CC_STAT_WIDTH] > 0.75 * PIXELS
    y, x, part = y[is_long], x[is_long], part[is_long]
    _, first, which = np.unique(part * 1000 + x, return_index=True, return_inverse=True)
    middles = np.bincount(which, y) / np.bincount(which)
    return Traces(np.column_stack([x[first] * _STRETCH, middles]) + 0.5, part[first])


class _WeakSign(NamedTuple):
    """Places where a line may be. Its distances are in usual spaces between lines."""

    places: Iterable[float]
    #: How near and how far the next line may be, and how wide a space it must part.
    least: float
    most: float
    whole: float


def find_lines(marks: Marks, corners: Points) -> Points:
    """Give the pixel row of each line that runs across the table of these boxes."""
    left, right = np.percentile(corners[..., 0], (3, 97)).astype(int) // 2
    middles, sizes = corners[..., 1].mean(1), np.ptp(corners[..., 1], axis=1) * WITH_LINES
    ridge, step, calm = (each[:, left : right + 1 : 3] for each in marks)
    mostly, usually, at_times = _percentiles(ridge, 22, 55, 75)
    dark = _peaks(usually, FAINTEST)
    lines = _unbroken_lines(dark, mostly)
    unsure: list[float] = []
    # A weaker sign counts only where a line is wanting, so that a shadow's edge or the back of the page adds none.
    for sign in _weak_signs(dark | _peaks(at_times, FAINTEST), step, calm):
        for at in sign.places:
            if _is_wanting(at, sign, lines, middles, sizes):
                insort(lines, at)
                unsure += [at] * bool(sign.whole)
    for at in list(lines):
        if _sides_against(np.diff(lines), lines.index(at)) >= (1 if at in unsure else 2):
            lines.remove(at)
    return np.array(lines)


def _unbroken_lines(dark: dict[float, float], mostly: Points) -> list[float]:
    """Keep the dark rows that are dark nearly all the way along. A row of small print is dark too, but has gaps."""
    plain = 0.25 * float(np.median(list(dark.values()) or [0]))
    unbroken = {at: max(mostly[int(at)], 0) / strength for at, strength in dark.items() if strength > plain}
    solid = 0.3 * float(np.median(list(unbroken.values()) or [0])) - 0.05
    return sorted(at for at, share in unbroken.items() if share > solid)


def _weak_signs(dark_in_part: Iterable[float], step: Points, calm: Points) -> list[_WeakSign]:
    """List the other signs of a line, the surest first."""
    edges, parts = (_peaks(profile, _FAINTEST_STEP) for profile in _percentiles(step, 20, 40))
    rise = np.log(calm + 12)
    above, below = np.roll(rise, 2, 0), np.roll(rise, -2, 0)
    hints = np.maximum(_percentiles(above + below - 2 * rise, 50), np.abs(_percentiles(above - below, 50)) / 2)[0]
    # The two halves of a pale double line hide each other, unless they are taken together.
    broad = cv2.blur(rise, (1, 5))
    doubles = _peaks(_percentiles(np.roll(broad, 7, 0) + np.roll(broad, -7, 0) - 2 * broad, 30)[0], FAINTEST)
    return [
        _WeakSign(edges, 0.3, np.inf, 0),
        _WeakSign(parts, 0.33, np.inf, 1.28),
        _WeakSign(dark_in_part, 0.33, np.inf, 1.45),
        _WeakSign(_peaks(hints, FAINTEST), 0.7, 1.35, 1.65),
        _WeakSign([*sorted(doubles), *sorted(doubles, reverse=True)], 0.8, 1.25, 1.8),
    ]


def _is_wanting(at: float, sign: _WeakSign, lines: list[float], middles: Points, sizes: Points) -> bool:
    """Whether the lines so far leave room for one here, going by the boxes with these middles and sizes."""
    before = min((at - line for line in lines if line <= at), default=np.inf)
    after = min((line - at for line in lines if line > at), default=np.inf)
    if min(before, after) <= 0.25 * PIXELS:
        return False
    usual = _usual_span(np.array(lines), at, sizes[np.argsort(np.abs(middles - at))[: len(sizes) // 3]])
    return sign.least < min(before, after) / usual < sign.most and before + after > sign.whole * usual


def _percentiles(rows: Points, *percents: int) -> Points:
    """Give some percentiles of each row. Sorting is several times quicker than numpy's own way."""
    return np.asarray(np.sort(rows, axis=1)[:, np.rint(np.array(percents) * (rows.shape[1] - 1) / 100).astype(int)].T)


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
    size = float(median(sizes.tolist()))
    spans = np.diff(lines)[np.argsort(np.abs(lines[1:] + lines[:-1] - 2 * at))[:5]]
    spans = spans[(spans > 0.7 * size) & (spans < 1.5 * size)]
    return float(median(spans.tolist())) if len(spans) > 1 else size


def _peaks(profile: Points, least: float) -> dict[float, float]:
    """Give the place and the height of each peak, the highest first. A double line is one."""
    peaks: dict[float, float] = {}
    is_taken, reach = np.zeros(len(profile), bool), 0.22 * PIXELS
    for at in np.argsort(-profile)[: int((profile > least).sum())].tolist():
        if not is_taken[at]:
            near = np.arange(max(at - 3, 0), min(at + 4, len(profile)))
            weights = np.maximum(profile[near] - profile[at] / 2, 0)
            place = float(near @ weights / weights.sum()) + 0.5
            peaks[place] = profile[at]
            is_taken[max(ceil(place - reach), 0) : int(place + reach) + 1] = True
    return peaks


def plainness_along(marks: Marks, lines: Points) -> Points:
    """Say how plain each line is at every other pixel."""
    near = (lines.astype(int)[:, None] + np.arange(-2, 3)).clip(0, len(marks.ridge) - 1)
    return np.asarray(np.maximum(marks.ridge[near], marks.step[near] - _FAINTEST_STEP / 2).max(1))


def plainness_between(plainness: Points, crossings: Points) -> Points:
    """Say how plain each line is between each two crossings, and just beyond the first and the last."""
    stops = np.r_[crossings[0] - 0.6 * PIXELS, crossings, crossings[-1] + 0.6 * PIXELS] / 2
    places = (stops[:-1, None] + np.diff(stops)[:, None] * np.linspace(0.25, 0.75, 5)).astype(int)
    return np.asarray(np.median(plainness[:, places.clip(0, plainness.shape[1] - 1)], axis=2))
