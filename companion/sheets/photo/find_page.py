"""Finding which of our pages a picture shows, and where; or saying what is wrong with the picture.

Errors are the second half of a sentence that starts with the file's name.
"""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.rules.errors import UnreadableError
from companion.rules.house import HouseRules
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import PAPERS
from companion.sheets.photo.blank_page import blank_page, cut
from companion.sheets.photo.fit import Fit, fit
from companion.sheets.photo.light import resized
from companion.sheets.photo.locate import Features, picture_features, ruled_window
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.qr import code_anywhere, code_in

_FEWEST_PIXELS_PER_MM = 2.5
_SHORTEST_PICTURE = 640  # pixels along the longer side; a page that filled it would have too few
_MOST_BLUR = 0.6  # millimetres
_DARKEST_PAPER = 28
_MOST_HIDDEN = 0.06  # of the score cells

_SMALL = "the sheet is too small in it to read; fill the picture with the sheet, and send it at full size"
_DARK = "it is too dark to read; take it again in more light"
_BLURRED = "it is too blurred to read a sheet in it; hold the camera still, let it focus, and take it again"
_CUT_OFF = "part of the sheet is cut off; take it again with the whole sheet in the picture"
_HIDDEN = "part of the sheet is cut off, covered or lost in glare; lay it flat and clear, and take it again"
_OTHER_SHAPE = (
    "its code can't be read, and its rows or columns are not those of the rules in hand; take a sharper picture, "
    "or give its house rules, as in --rule columns=6 or --rule hand-chance=off"
)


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
    code, tried = code_anywhere(picture), []
    for features in _searches(picture):
        for each in _fits(picture, features, code, in_hand):
            if not code and each.has_code and (code := code_in(picture, each.snapped.frame, each.blank.geometry.code)):
                tried = list(_fits(picture, features, code, in_hand))
                break
            tried.append(each)
            if each.is_close and _is_that_page(each, code):
                break
        if tried and not (nearest := max(tried, key=lambda each: each.lines)).is_close:
            tried.append(nearest.improved())
        if right := [each for each in tried if _is_that_page(each, code)]:
            best = max(right, key=lambda each: each.lines + median(each.labels))
            _check_legible(best)
            _check_whole(best)
            return Found(best, code)
    raise _why_not(picture, max(tried, key=lambda each: each.lines, default=None), code)


def _searches(picture: Grey) -> Iterator[Features]:
    yield picture_features(picture)
    if window := ruled_window(picture):
        yield picture_features(picture, window)


def _fits(picture: Grey, features: Features, code: PageCode | None, in_hand: HouseRules) -> Iterator[Fit]:
    if code:
        pages = [(_rules_of(code, in_hand), code.paper)]
    else:
        pages = [(rules, paper) for rules in dict.fromkeys((in_hand, HouseRules())) for paper in PAPERS]
    return filter(None, (fit(blank_page(rules, paper), picture, features) for rules, paper in pages))


def _rules_of(code: PageCode, in_hand: HouseRules) -> HouseRules:
    if not code.rules and not code.has_rules(in_hand):
        raise UnreadableError(
            "it was printed under other house rules, too many for its code to hold; give each of them with --rule"
        )
    return code.rules or in_hand


def _is_that_page(each: Fit, code: PageCode | None) -> bool:
    """Whether the lines and the print agree. Where only the labels can tell the rows, every one of them must."""
    if each.lines < 0.6 or not each.headings or median(each.headings) < 0.7 or median(each.labels or [0]) < 0.6:
        return False
    if code or not each.has_code:
        return True
    return each.lines > 0.85 and min(each.labels) > 0.8 * median(each.labels)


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
        raise UnreadableError(_HIDDEN)


def _why_not(picture: Grey, nearest: Fit | None, code: PageCode | None) -> UnreadableError:
    """Name the likeliest reason that no page fits the picture."""
    small = resized(picture, 1000 / max(picture.shape))
    if np.percentile(small, 98) < 2 * _DARKEST_PAPER:
        return UnreadableError(_DARK)
    if nearest and max(nearest.labels, default=0) > 0.8:
        _check_legible(nearest)
        if _is_cut_off(nearest) and (code or nearest.lines > 0.8 or not nearest.has_code):
            return UnreadableError(_CUT_OFF)
        return UnreadableError(_OTHER_SHAPE if nearest.has_code and not code else _HIDDEN)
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
