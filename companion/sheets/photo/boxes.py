"""Finding the ruled tables in a picture, as clusters of closed boxes. It needs no template, and any angle will do."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.photo.light import resized
from companion.sheets.photo.long_lines import long_lines
from companion.sheets.photo.pictures import Grey

Points = NDArray[Any]

_PIXELS = 1_900_000  # in what is searched
_PALEST, _CONTRASTS = 0.005, (0.025, 0.07)  # shares of the light, at which lines and edges are traced
_LONG_CONTRASTS = (0.003, 0.03)  # the same for long lines
_SIDES = (9, 170)  # the least and the most pixels across a box
WITH_LINES, _LINE = 1.12, 6  # from a box to the space between its lines: a usual ratio, and the least pixels
_FEWEST = 12  # boxes in a table
_FAR, _NEARER = 5.5, (3, 1.6, 0.8)  # the gaps, in boxes, that a table may have; and that may part two sheets


def tables_in(levels: list[Grey], long_lines_only: bool = False) -> list[Points]:
    """Give each table's boxes by their corners, the largest table first. `levels` is a picture and its halvings."""
    source = levels[levels[1].size > 0.8 * _PIXELS]
    small = resized(source, min(float(np.sqrt(_PIXELS / source.size)), 1.5))
    boxes = _boxes(small, long_lines_only) * np.float32(len(levels[0]) / len(small))
    together = _clusters(boxes, 1.2, 5) if len(boxes) else []  # the grain of a table closes a box here and there
    return sorted(_clusters(np.vstack(together), _FAR), key=len, reverse=True) if together else []


def parted(table: Points, rows: int, columns: int) -> list[Points]:
    """Part what may be several sheets that lie close, each of at least that size. Gives nothing if it can't be."""
    blocks = (
        [each for each in _clusters(table, gap) if (_extent(each) > sorted((rows, columns))).all()] for gap in _NEARER
    )
    if not (sheets := next((each for each in blocks if len(each) > 1), None)):
        return []
    outlines = [cv2.convexHull(sheet.reshape(-1, 2)) for sheet in sheets]
    depths = [[cv2.pointPolygonTest(each, at, True) for each in outlines] for at in table.mean(1).tolist()]
    return [table[np.argmax(depths, 1) == number] for number in range(len(sheets))]


def usual_side(boxes: Points) -> float:
    """Give the shorter side of the usual box."""
    return float(np.median(_lengths(boxes).min(1)))


def _extent(boxes: Points) -> Points:
    """Count how many of the usual box would fit along a table each way, the fewer first."""
    turn = np.radians(cv2.minAreaRect(boxes.reshape(-1, 2))[2])
    level = boxes @ np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    return np.sort(np.ptp(level, axis=(0, 1)) / np.median(np.ptp(level, axis=1), axis=0) / 1.1)


def _lengths(boxes: Points) -> Points:
    """Give each box's two sides."""
    sides = np.linalg.norm(boxes - np.roll(boxes, 1, 1), axis=2)
    return np.asarray((sides[:, :2] + sides[:, 2:]) / 2)


def _boxes(grey: Grey, long_lines_only: bool) -> Points:
    """Trace the patches that a line or a change of colour closes in. Writing only dents one, so its hull is taken."""
    found = {}
    for clear in (_between_long_lines if long_lines_only else _clear_patches)(grey):
        outlines, family = cv2.findContours(clear, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for number, outline in enumerate(outlines):
            if len(outline) < 4 or family[0, number, 3] >= 0:
                continue
            (x, y), sides, _ = cv2.minAreaRect(outline)
            if not _SIDES[0] < min(sides) < _SIDES[1] or max(sides) > 12 * min(sides):
                continue
            hull = cv2.convexHull(outline)
            corners = cv2.approxPolyDP(hull, 0.16 * min(sides), True)
            if len(corners) == 4 and cv2.contourArea(corners) > max(
                0.86 * cv2.contourArea(hull), 0.66 * sides[0] * sides[1]
            ):
                found[x // 8, y // 8] = corners[:, 0]
    boxes = np.array(list(found.values()), np.float32).reshape(-1, 4, 2)
    if not len(boxes):
        return boxes
    short = _lengths(boxes).min(1)
    is_closed = ((boxes > 1) & (boxes < np.subtract(grey.shape[::-1], 2))).all((1, 2))  # and not by the picture's edge
    usual = np.median(np.repeat(short, np.minimum(short, 40).astype(int)))  # specks count for less
    is_usual = is_closed & (short > 0.45 * usual) & (short < 2.5 * usual)
    # The lines take as many pixels from a small box as from a large one, and so a larger share.
    middles, growth = boxes.mean(1, keepdims=True), max((1 + _LINE / usual) / WITH_LINES, 1)
    return np.asarray((middles + (boxes - middles) * growth)[is_usual], np.float32)


def _clear_patches(grey: Grey) -> Iterator[Grey]:
    """Give masks of what is no line: first for the palest lines, and up to black ones on grainy paper."""
    calm, square = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1.1), np.ones((3, 3), np.uint8)
    is_dark = cv2.compare(calm, cv2.blur(calm, (11, 11)) * (1 - _PALEST), cv2.CMP_LT)
    yield ~np.asarray(cv2.dilate(is_dark, square), np.uint8)
    light = cv2.dilate(calm, square)
    edges = (light - cv2.erode(calm, square)) / np.maximum(light, 40)
    for contrast in _CONTRASTS:
        yield np.asarray(cv2.morphologyEx((edges < contrast).view(np.uint8), cv2.MORPH_OPEN, square[1:, 1:]), np.uint8)


def _between_long_lines(grey: Grey) -> Iterator[Grey]:
    """Give masks of what is no long straight line. That is slower, but leaves out writing that fills its boxes."""
    calm, square = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1.1), np.ones((3, 3), np.uint8)
    paper = cv2.morphologyEx(calm, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    for contrast in _LONG_CONTRASTS:
        faded = np.maximum(calm, paper * (1 - 6 * contrast))  # so that the pencil does not outshine a line beside it
        is_dark = cv2.dilate(cv2.compare(calm, cv2.blur(faded, (11, 11)) * (1 - contrast), cv2.CMP_LT), square[1:, 1:])
        yield ~np.asarray(cv2.dilate(long_lines(np.asarray(is_dark, np.uint8)), square), np.uint8)


def _clusters(boxes: Points, gap: float, fewest: int = _FEWEST) -> list[Points]:
    """Group the boxes that lie within `gap` of the usual box of each other."""
    pixels = 6  # to the usual box
    corners = np.rint((boxes - boxes.min((0, 1))) * pixels / usual_side(boxes)).astype(np.int32)
    mask = np.zeros(corners.max((0, 1))[::-1] + 1, np.uint8)
    for box in corners:
        cv2.fillConvexPoly(mask, box, [1])
    parts = cv2.connectedComponents(cv2.dilate(mask, np.ones((round(gap * pixels),) * 2, np.uint8)))[1]
    part = parts[corners[:, 0, 1], corners[:, 0, 0]]
    return [boxes[part == each] for each in np.flatnonzero(np.bincount(part) >= fewest)]
