"""Finding roughly where a page lies in a picture, any way up, by its printed words."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.photo.light import evened, resized
from companion.sheets.photo.pictures import Grey

Points = NDArray[Any]

_SIDE = 1200  # pixels along the longer side of what is searched
_MOST_FEATURES = 5000
_FEWEST_MATCHES = 14
_NEARLY = 20.0  # millimetres by which a page that has been straightened once may still be out of place
_CURL = 2.5  # millimetres by which a match may lie off a flat page


class Features(NamedTuple):
    """Distinctive spots, and what each looks like."""

    points: Points
    looks: NDArray[np.float32]


class Placing(NamedTuple):
    """Where a page would lie if it were flat."""

    #: The perspective from the page's millimetres to the picture's pixels.
    perspective: Points
    #: The printed spots that were recognised, on the page and in the picture.
    on_page: Points
    in_picture: Points


def through(perspective: Points, points: Points) -> Points:
    """Map points, in an array of any shape, through a perspective."""
    return np.asarray(cv2.perspectiveTransform(points.reshape(-1, 1, 2), perspective)).reshape(points.shape)


def scale_at(perspective: Points, point: Points) -> float:
    """Give the pixels to a millimetre at a point of the page; less than zero if the page is mirrored there."""
    here, right, below = through(perspective, point + np.array([(0.0, 0), (1, 0), (0, 1)]))
    area = float(np.linalg.det([right - here, below - here]))
    return float(np.sign(area) * np.sqrt(abs(area)))


def features_of(grey: Grey, scale: float, origin: tuple[float, float] = (0, 0)) -> Features:
    """Find the features of a picture whose pixels are `1 / scale` apart."""
    found, looks = cv2.SIFT.create(_MOST_FEATURES, contrastThreshold=0.03).detectAndCompute(evened(grey, 15), None)
    if not found:
        return Features(np.zeros((0, 2)), np.zeros((0, 128), np.float32))
    rooted = np.sqrt(looks / np.maximum(looks.sum(1, keepdims=True), 1)).astype(np.float32)
    return Features((np.array([each.pt for each in found]) + 0.25) / scale + origin, rooted)


def picture_features(grey: Grey, window: tuple[int, int, int, int] | None = None) -> Features:
    """Find the features of a picture, or of a window in it: left, top, width and height."""
    left, top, width, height = window or (0, 0, *grey.shape[::-1])
    scale = min(_SIDE / max(width, height), (_SIDE * 0.9) / np.sqrt(width * height), 3)
    return features_of(resized(grey[top : top + height, left : left + width], scale), scale, (left, top))


def ruled_window(grey: Grey) -> tuple[int, int, int, int] | None:
    """Give the window around the densest net of dark lines, if a closer look there could show more."""
    scale = _SIDE / max(grey.shape)
    marks = (evened(resized(grey, scale), 7) < 225).astype(np.uint8)
    outlines, family = cv2.findContours(marks, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parents = [family[0, place, 3] for place, outline in enumerate(outlines) if cv2.contourArea(outline) > 40]
    if not (holes := [parent for parent in parents if parent >= 0]):
        return None
    left, top, width, height = np.array(cv2.boundingRect(outlines[int(np.bincount(holes).argmax())])) / scale
    spare = 0.2 * max(width, height)
    low = np.maximum([left - spare, top - spare], 0).astype(int)
    high = np.minimum([left + width + spare, top + height + spare], grey.shape[::-1]).astype(int)
    size = high - low
    return (low[0], low[1], size[0], size[1]) if size.max() < 0.8 * max(grey.shape) else None


def near_matches(page: Features, straightened: Features) -> tuple[Points, Points]:
    """Pair the features of a blank page with those of a picture that is nearly in place, both in millimetres."""
    if min(len(page.points), len(straightened.points)) < _FEWEST_MATCHES:
        return np.zeros((0, 2)), np.zeros((0, 2))
    distances = np.sqrt(np.maximum(2 - 2 * page.looks @ straightened.looks.T, 0))
    for axis in (0, 1):
        distances[np.abs(page.points[:, axis, None] - straightened.points[:, axis]) > _NEARLY] = 1
    nearest = np.argpartition(distances, (0, 1), axis=1)[:, :2]
    near = np.take_along_axis(distances, nearest, 1)
    own = np.flatnonzero((near[:, 0] < 0.7 * near[:, 1]) & (near[:, 0] < 0.4))
    here, there = page.points[own], straightened.points[nearest[own, 0]]
    # A true match has neighbours that are out of place in the same way.
    shifts = there - here
    apart = np.linalg.norm(here[:, None] - here, axis=2)
    alike = np.linalg.norm(shifts[:, None] - shifts, axis=2) < 0.6 + 0.1 * apart
    close = (apart > 0.5) & (apart < 25)
    kept = (alike & close).sum(1) >= np.maximum(2, 0.5 * close.sum(1))
    return here[kept], there[kept]


def place(page: Features, picture: Features) -> Placing | None:
    """Match a blank page's features with a picture's. None if too few agree on one perspective."""
    if min(len(page.points), len(picture.points)) < _FEWEST_MATCHES:
        return None
    distances = np.sqrt(np.maximum(2 - 2 * page.looks @ picture.looks.T, 0))
    nearest = np.argpartition(distances, (0, 1, 2), axis=1)[:, :3]
    near = np.take_along_axis(distances, nearest, 1)
    # Much is printed twice, such as the columns' numbers, so the second nearest may be the right one.
    own, rank = np.nonzero(near[:, :2] < 0.8 * near[:, 2:])
    pairs = np.unique(np.hstack([page.points[own], picture.points[nearest[own, rank]]]).round(2), axis=0)
    if len(pairs) < _FEWEST_MATCHES:
        return None
    on_page, in_picture = pairs[:, :2], pairs[:, 2:]
    back, agree = cv2.findHomography(in_picture, on_page, cv2.USAC_ACCURATE, _CURL, maxIters=10_000, confidence=0.9999)
    if back is None or abs(np.linalg.det(back)) < 1e-12:
        return None
    on_page, in_picture = on_page[agree.ravel() > 0], in_picture[agree.ravel() > 0]
    perspective = np.asarray(np.linalg.inv(back), np.float64)
    distinct = min(len(np.unique(points.round(), axis=0)) for points in (on_page, in_picture))
    if distinct < _FEWEST_MATCHES or scale_at(perspective, on_page.mean(0)) < 0.3:
        return None
    return Placing(perspective, on_page, in_picture)
