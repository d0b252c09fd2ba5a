"""Laying one blank page on a picture, and measuring how well the two agree."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.page_geometry import Box
from companion.sheets.photo.blank_page import FINE, BlankPage, cut, page_features, whitened
from companion.sheets.photo.locate import Features, Placing, Points, near_matches, place, scale_at
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.snap import Snapped, snap

_BLURS = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.7, 0.9, 1.2)  # millimetres


@dataclass(frozen=True)
class Fit:
    blank: BlankPage
    picture: Grey
    snapped: Snapped

    @cached_property
    def straight(self) -> Grey:
        """The page, flat and upright, at `FINE` pixels to a millimetre."""
        page = self.blank.geometry
        return self.snapped.frame.straightened(self.picture, (0, 0, page.width, page.height), FINE)

    @cached_property
    def white(self) -> Grey:
        """The same, without its shadows."""
        return whitened(self.straight)

    @cached_property
    def pixels_per_mm(self) -> float:
        """How finely the picture shows the middle of the page."""
        page = self.blank.geometry
        return scale_at(self.snapped.frame.perspective, np.array([page.width, page.height]) / 2)

    @cached_property
    def lines(self) -> float:
        """The share of the ruled lines that were found, of those that lie within the picture."""
        shown = self._shows(self.blank.edges.mean(1))
        return float(self.snapped.found[shown].mean()) if shown.any() else 0.0

    @cached_property
    def weakest_line(self) -> float:
        """The least share that was found of any one long line. A grid that has slipped by a cell lacks a whole line."""
        edges = self.blank.edges
        shown, shares = self._shows(edges.mean(1)), []
        for axis in (0, 1):
            places = np.where(shown & (edges[:, 0, axis] == edges[:, 1, axis]), edges[:, 0, axis], np.nan)
            lines = (self.snapped.found[places == place] for place in np.unique(places))
            shares += [float(found.mean()) for found in lines if len(found) > 8]
        return min(shares, default=0.0)

    @cached_property
    def labels(self) -> list[float]:
        """How like its print each score row's label looks, up to 1."""
        return self._likenesses([band.label for band in self.blank.geometry.bands if band.line.row])

    @cached_property
    def headings(self) -> list[float]:
        """The same for the number above each column."""
        bands = self.blank.geometry.bands
        return self._likenesses([box for band in bands if band.line.shows == "heading" for box in band.cells])

    @cached_property
    def blur(self) -> float:
        """How far the picture smears a point, in millimetres."""
        labels = [band.label for band in self.blank.geometry.bands if band.line.row][::3]
        likenesses = [np.median(self._likenesses(labels, blur, 0) or [0]) for blur in _BLURS]
        return _BLURS[int(np.argmax(likenesses))]

    @cached_property
    def has_code(self) -> bool:
        """Whether the page was printed with a code. The first release had a wider title, over bare paper, there."""
        box = self.blank.geometry.code
        below_title = box._replace(y=box.y + 0.45 * box.height, height=0.2 * box.height)
        paper = np.percentile(cut(self.straight, below_title, 4), 90)
        is_bare = self.shows(box) and cut(self.straight, below_title, -0.8).mean() > 0.85 * paper
        return not is_bare or max(self._likenesses([self.blank.geometry.title]), default=0) > 0.7

    @property
    def is_close(self) -> bool:
        """Whether nearly every line and every label is where it belongs.

        Bending makes a page fit either paper, but stretches its labels. They matter only beside a code that is unread.
        """
        return self.lines > 0.985 and (not self.has_code or min(self.labels, default=0) > 0.93)

    @property
    def columns_seen(self) -> int:
        """Count the picture's own columns, by the upright lines that cross the upper total."""
        total = next(band.label for band in self.blank.geometry.bands if band.line.shows == "upper")
        strip = cut(self.white, Box(4, total.y + 1, self.blank.geometry.width - 8, total.height - 2))
        is_line = np.percentile(cv2.erode(strip, np.ones((1, 7), np.uint8)), 90, axis=0) < np.median(strip) - 22
        return int((np.diff(is_line.astype(int)) > 0).sum()) - 3

    def improved(self) -> "Fit":
        """Match the words again on the straightened page, where those of a curled corner show better, and snap anew."""
        on_page, straightened = near_matches(self.blank.features, page_features(self.straight, self.blank.geometry))
        if len(on_page) < 20:
            return self
        frame = self.snapped.frame
        again = _snapped(self.blank, self.picture, Placing(frame.perspective, on_page, frame(straightened)))
        return again if again and again.lines > self.lines else self

    def shows(self, box: Box) -> bool:
        """Whether a box lies within the picture, to a millimetre."""
        corners = [(x, y) for x in (box.x + 1, box.right - 1) for y in (box.y + 1, box.bottom - 1)]
        return bool(self._shows(np.array(corners)).all())

    def is_in_place(self, box: Box) -> bool:
        """Whether a line was found above or below a cell, and one beside it."""
        x, y = np.abs(self._found_middles - (box.x + box.width / 2, box.y + box.height / 2)).T
        above_or_below = (x < box.width / 2 - 0.1) & (y < box.height / 2 + 0.1)
        beside = (x < box.width / 2 + 0.1) & (y < box.height / 2 - 0.1)
        return bool(above_or_below.any() and beside.any())

    @cached_property
    def _found_middles(self) -> Points:
        return np.asarray(self.blank.edges[self.snapped.found].mean(1))

    def _shows(self, points: Points) -> NDArray[np.bool_]:
        pixels = self.snapped.frame(points)
        return np.asarray(((pixels >= 0) & (pixels <= self.picture.shape[::-1])).all(1))

    def _likenesses(self, boxes: list[Box], blur: float = 0.3, softening: float = 0.2) -> list[float]:
        found = []
        for box in filter(self.shows, boxes):
            printed = cv2.GaussianBlur(cut(self.blank.grey, box, -0.8), (0, 0), blur * FINE)
            seen = cut(self.white, box, 0.2)
            soft = cv2.GaussianBlur(seen, (0, 0), softening * FINE) if softening else seen
            found.append(float(cv2.matchTemplate(soft, printed, cv2.TM_CCOEFF_NORMED).max()))
        return found


def fit(blank: BlankPage, picture: Grey, features: Features) -> Fit | None:
    """Lay the blank page on the picture. None if its words are not there."""
    placing = place(blank.features, features)
    return _snapped(blank, picture, placing) if placing else None


def _snapped(blank: BlankPage, picture: Grey, placing: Placing) -> Fit | None:
    try:
        return Fit(blank, picture, snap(picture, placing, blank.edges))
    except (np.linalg.LinAlgError, cv2.error):  # words that matched by chance, and fold the page onto a line
        return None
