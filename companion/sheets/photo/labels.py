"""Finding the printed name of each row, clear of the ruled lines, and making a small picture to know it by."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.sheets.page_geometry import Box
from companion.sheets.photo.boxes import Points
from companion.sheets.photo.design import LABEL_SIZE
from companion.sheets.photo.flat import FINE, ROW, Flat, cut
from companion.sheets.photo.pictures import Grey

_NARROWEST = 1.8 * ROW  # a line that is nearer than this to the table's edge may be letters that stand in a column
_WIDE_GAP = 0.7 * ROW
_INSET = 0.7  # millimetres from a row's lines


def find_labels(flat: Flat, rows: Sequence[int], first: int) -> tuple[list[Box], Grey]:
    """Give the box and the mark of each row's name, which is before the column `first`."""
    boxes = [flat.box(row, first) for row in rows]
    print_only = _without_lines(flat.white[:, : max(round((boxes[0].x + 1) * FINE), 2)], boxes)
    strips = [cut(print_only, Box(0, box.y + _INSET, box.x, box.height - 2 * _INSET)) for box in boxes]
    darkest = np.array([255 - cv2.blur(strip, (3, 3)).min(0) for strip in strips])
    is_inked = darkest > 0.35 * np.median(darkest.max(1))
    left, right = _label_span(flat, rows[0], first, is_inked)
    start, end = round(left * FINE), max(round(right * FINE), round(left * FINE) + 1)
    labels = []
    for box, inked in zip(boxes, is_inked, strict=True):
        places = np.flatnonzero(inked[start:end]) / FINE + left
        low, high = (places[0] - 1, places[-1] + 1) if len(places) else (left, right)
        labels.append(Box(float(low), box.y, max(float(high - low), ROW), box.height))
    return labels, np.array([label_mark(strip[:, start:end]) for strip in strips])


def _without_lines(white: Grey, rows: Sequence[Box]) -> Grey:
    """Take out long strokes. Level ones are left in the middle of a row, where a blurred word may look like one."""
    ink, length = 255 - white, round(0.75 * ROW * FINE)
    level = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    upright = cv2.morphologyEx(
        cv2.dilate(ink, np.ones((1, 2), np.uint8)), cv2.MORPH_OPEN, np.ones((length, 1), np.uint8)
    )
    for row in rows:
        level[round((row.y + 0.25 * row.height) * FINE) : round((row.bottom - 0.25 * row.height) * FINE)] = 0
    lines = cv2.dilate(cv2.max(level, upright), np.ones((3, 3), np.uint8))
    return np.asarray(255 - cv2.subtract(ink, lines), np.uint8)


def _label_span(flat: Flat, row: int, first: int, is_inked: Points) -> tuple[float, float]:
    """Give where the column of names starts and ends. `is_inked` is by row, and then by pixel across."""
    grid, inked_share = flat.grid, is_inked.mean(0)
    lines = [flat.box(row, column).x for column in grid.columns if column <= first]
    before_edge = np.flatnonzero(inked_share[: round(lines[0] * FINE)] > 0.5)
    has_no_edge = len(lines) == 1 or grid.ruled_columns[grid.columns[0]]
    left = before_edge[-1] / FINE if has_no_edge and len(before_edge) else lines[0] + 1
    while left > 1.5 and inked_share[round((left - 1.5) * FINE) : round(left * FINE)].max(initial=0) > 0.15:
        left -= 0.5
    left = min(max(left - 0.5, 0), max(lines[-1] - 1, 0))
    ends = (line for line in lines if line - left > _NARROWEST and not _cuts_words(is_inked, line))
    return left, min(next(ends, lines[-1]) - 0.6, _first_wide_gap(inked_share, left))


def _first_wide_gap(inked_share: Points, left: float) -> float:
    """Give where all the names have ended and other print follows, in case the line between them is too pale to see."""
    inked = np.flatnonzero(inked_share > 0.15) / FINE
    inked = inked[inked > left]
    gaps = np.flatnonzero((np.diff(inked) > _WIDE_GAP) & (inked[:-1] - left > _NARROWEST))
    return float(inked[gaps[0] + 1]) - 2 if len(gaps) else np.inf


def _cuts_words(is_inked: Points, line: float) -> bool:
    """Whether several rows have print hard against both sides of an upright line, so that it is only letters."""
    at, reach = round(line * FINE), round(0.9 * FINE)
    return bool((is_inked[:, at - reach : at].any(1) & is_inked[:, at : at + reach].any(1)).sum() > 2)


def label_mark(label: Grey) -> Grey:
    """Give a label's print in small, centred and stretched alike however it was photographed."""
    ink = (255 - label).astype(np.float32)
    ink = np.maximum(ink - 0.3 * np.percentile(ink, 99.5), 0)
    if (shape := cv2.moments(ink))["m00"] < 1:
        return np.zeros(LABEL_SIZE[::-1], np.uint8)
    x, y = shape["m10"] / shape["m00"], shape["m01"] / shape["m00"]
    wide, tall = (4.4 * np.sqrt(abs(shape[spread]) / shape["m00"]) + 1 for spread in ("mu20", "mu02"))
    window = cv2.getRectSubPix(np.pad(ink, 1), (round(wide), round(1.3 * tall)), (x + 1, y + 1))
    small = cv2.GaussianBlur(cv2.resize(window, LABEL_SIZE, interpolation=cv2.INTER_AREA), (0, 0), 0.9)
    return np.asarray(small * 255 / max(float(small.max()), 1), np.uint8)
