"""Finding which of our pages a picture shows, and where; or saying what is wrong with the picture.

Errors are the second half of a sentence that starts with the file's name.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.rules.errors import Remedy, UnreadableError
from companion.rules.house import HouseRules
from companion.rules.shape import MAX_COLUMNS, STANDARD
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import PAPERS, Paper
from companion.sheets.photo.blank_page import blank_page, cut
from companion.sheets.photo.fit import Fit, fit
from companion.sheets.photo.light import resized
from companion.sheets.photo.locate import Features, picture_features, ruled_window
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.qr import code_anywhere, code_in

_FEWEST_PIXELS_PER_MM = 2.2
_SHORTEST_PICTURE = 600  # pixels along the longer side; a page that filled it would have too few
_MOST_BLUR = 0.6  # millimetres
_SOME_BLUR = 0.4  # from which thin lines may be lost
_FEW_LINES, _SOME_LINES = 0.2, 0.4  # shares of the ruled lines
_DARKEST_PAPER = 28
_MOST_THREADS = 2  # more gain little, and each reserves memory
_MOST_HIDDEN = 0.06  # of the score cells

_SMALL = "the sheet is too small in it to read; fill the picture with the sheet, and send it at full size"
_DARK = "it is too dark to read; take it again in more light"
_BLURRED = "it is too blurred to read a sheet in it; hold the camera still, let it focus, and take it again"
_CUT_OFF = "part of the sheet is cut off; take it again with the whole sheet in the picture"
_HIDDEN = (
    "part of the sheet is cut off, covered or washed out; take it again flat, clear and without glare, "
    "or scan it in grey or colour"
)
_OTHER_SHAPE = (
    "its code can't be read, and its rows or columns are not those of the rules in hand; take a sharper picture"
)
_ITS_RULES = Remedy("Give the rules that it was printed with, as {}.", "rule", ("columns=N", "hand-NAME=HAND"))


class NoSheetError(UnreadableError):
    """A fair picture of something else."""


class Found(NamedTuple):
    fit: Fit
    #: None on a page of the first release, or if it can't be read.
    code: PageCode | None


def find_page(picture: Grey, in_hand: HouseRules) -> Found:
    """Find the page. It has the rules of its code, or else the grid of `in_hand` or of the standard game."""
    if max(picture.shape) < _SHORTEST_PICTURE or min(picture.shape) < _SHORTEST_PICTURE / 2:
        raise UnreadableError(_SMALL)
    cv2.setNumThreads(min(cv2.getNumThreads(), _MOST_THREADS))
    search = _Search(picture, in_hand)
    for features in _features(picture):
        if best := search.best_fit(features):
            _check_legible(best)
            _check_whole(best)
            return Found(best, search.code)
    raise _why_not(picture, search.nearest, search.code)


def _features(picture: Grey) -> Iterator[Features]:
    yield picture_features(picture)
    if window := ruled_window(picture):
        yield picture_features(picture, window)


class _Search:
    """The pages that have been laid on a picture, and its code once that is read."""

    def __init__(self, picture: Grey, in_hand: HouseRules) -> None:
        self.picture, self.in_hand = picture, in_hand
        self.code = code_anywhere(picture)
        self.tried: list[Fit] = []

    @property
    def nearest(self) -> Fit | None:
        return max(self.tried, key=_closeness, default=None)

    def best_fit(self, features: Features) -> Fit | None:
        if not self.code:
            self._try_each(features, (self.in_hand, HouseRules()))
        if self.code:  # it may have been read just now, in the corner of a page that was tried
            self.tried = []
            self._try(features, _rules_of(self.code, self.in_hand), self.code.paper)
        if (nearest := self.nearest) and nearest.lines > _SOME_LINES and not nearest.is_close:
            self.tried.append(nearest.improved())
        if nearest and nearest.lines > _FEW_LINES and not self.code and not self._best() and nearest.has_code:
            columns = max(each.columns_seen for each in self.tried)
            if 1 <= columns <= MAX_COLUMNS and columns != self.in_hand.columns:
                self._try_each(features, [self.in_hand.updated([("columns", columns)])])
                if self.code:
                    return self.best_fit(features)
        return self._best()

    def _best(self) -> Fit | None:
        return max((each for each in self.tried if _is_that_page(each, self.code)), key=_closeness, default=None)

    def _try(self, features: Features, rules: HouseRules, paper: Paper) -> Fit | None:
        if each := fit(blank_page(rules, paper), self.picture, features):
            self.tried.append(each)
        return each

    def _try_each(self, features: Features, choices: Iterable[HouseRules]) -> None:
        """Try each of these rules on each paper, until a page fits closely, shows its code, or has no grid."""
        for rules, paper in product(dict.fromkeys(choices), PAPERS):
            if each := self._try(features, rules, paper):
                if each.lines > _FEW_LINES and each.has_code:
                    self.code = code_in(self.picture, each.snapped.frame, each.blank.geometry.code)
                if self.code or each.lines < _FEW_LINES or (each.is_close and _is_that_page(each, None)):
                    return


def _closeness(each: Fit) -> float:
    return each.lines + 0.2 * median(each.labels or [0])


def _rules_of(code: PageCode, in_hand: HouseRules) -> HouseRules:
    if not code.rules and not code.has_rules(in_hand):
        raise UnreadableError(
            "it was printed under other house rules, too many for its code to hold", remedy=_ITS_RULES
        )
    return code.rules or in_hand


def _is_that_page(each: Fit, code: PageCode | None) -> bool:
    """Whether the lines and the print agree. Where only the print can tell the rows and columns, all of it must."""
    if each.weakest_line < 0.3 or median(each.headings or [0]) < 0.7 or median(each.labels or [0]) < 0.6:
        return False
    if code or (not each.has_code and each.blank.rules.shape == STANDARD):
        return each.lines > 0.6
    return min(each.labels) > 0.93 and min(each.headings) > 0.9 and each.columns_seen <= each.blank.rules.columns


def _check_legible(each: Fit) -> None:
    if np.median(cut(each.straight, each.blank.geometry.frame)) < _DARKEST_PAPER:
        raise UnreadableError(_DARK)
    if each.pixels_per_mm < _FEWEST_PIXELS_PER_MM:
        raise UnreadableError(_SMALL)
    if each.blur > _MOST_BLUR:
        raise UnreadableError(_BLURRED)


def _is_cut_off(each: Fit) -> bool:
    page = each.blank.geometry
    return not all(each.shows(box) for band in page.bands[2:-1] for box in (band.cells[0], band.cells[-1]))


def _check_whole(each: Fit) -> None:
    if _is_cut_off(each):
        raise UnreadableError(_CUT_OFF)
    cells = each.blank.geometry.cells.values()
    if sum(not each.is_in_place(box) for box in cells) > _MOST_HIDDEN * len(cells):
        raise UnreadableError(_BLURRED if each.blur > _SOME_BLUR else _HIDDEN)


def _why_not(picture: Grey, nearest: Fit | None, code: PageCode | None) -> UnreadableError:
    """Name the likeliest reason that no page fits the picture."""
    small = resized(picture, 1000 / max(picture.shape))
    if np.percentile(small, 98) < 2 * _DARKEST_PAPER:
        return UnreadableError(_DARK)
    if nearest and max(nearest.labels, default=0) > 0.8:
        _check_legible(nearest)
        if nearest.blur > _SOME_BLUR:
            return UnreadableError(_BLURRED)
        if _is_cut_off(nearest) and (code or nearest.lines > 0.8 or not nearest.has_code):
            return UnreadableError(_CUT_OFF)
        return (
            UnreadableError(_OTHER_SHAPE, remedy=_ITS_RULES)
            if nearest.has_code and not code
            else UnreadableError(_HIDDEN)
        )
    if _is_blurred(small):
        return UnreadableError(_BLURRED)
    if code or (nearest and nearest.lines > 0.6):
        return UnreadableError(_CUT_OFF)
    return NoSheetError(
        "no Mega Yahtzee sheet of ours was found in it; photograph the whole of a sheet that companion blank printed, "
        "or type another kind in with companion enter"
    )


def _is_blurred(small: Grey) -> bool:
    """Whether a picture has coarse detail but no fine."""
    levels = [cv2.GaussianBlur(small.astype(np.float32), (0, 0), radius) for radius in (1, 2, 4, 8)]
    fine, coarse = (np.percentile(np.abs(levels[at] - levels[at + 1]), 99.5) for at in (0, 2))
    return bool(coarse > 3 and fine < 0.33 * coarse)
