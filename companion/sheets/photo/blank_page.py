"""Our own blank page under given rules, as a picture of it is compared with it."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.layout import TEMPLATES
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box, Geometry, Paper, page_geometry
from companion.sheets.photo.light import evened, resized
from companion.sheets.photo.locate import Features, Points, features_of
from companion.sheets.photo.pictures import Grey, first_page

#: Pixels to a millimetre, in a blank page and in a straightened picture.
FINE = 8.0
_FOR_FEATURES = 3.2
_LONGEST_EDGE = 14.0


class BlankPage(NamedTuple):
    rules: HouseRules
    paper: Paper
    geometry: Geometry
    #: With its tinted fills made white.
    grey: Grey
    features: Features
    #: The ruled lines in short pieces, each a pair of points.
    edges: Points


@lru_cache(maxsize=4)
def blank_page(rules: HouseRules, paper: Paper) -> BlankPage:
    """Draw the blank page, and find what it can be recognised by."""
    geometry = page_geometry(rules, paper)
    grey = first_page(_pdf(rules, paper), FINE)
    cut(grey, geometry.code, 1)[:] = 255  # each page has another code, or none
    return BlankPage(rules, paper, geometry, whitened(grey), page_features(grey, geometry), _edges(geometry))


def _pdf(rules: HouseRules, paper: Paper) -> bytes:
    if rules == HouseRules():  # ready made, which saves loading the library that draws
        return (TEMPLATES / f"blank-{paper}.pdf").read_bytes()
    from companion.sheets.write.pdf import write_pdf

    return write_pdf(Game.new(["Blank"], rules), [PageCode.blank(rules, paper)], False)


def page_features(page: Grey, geometry: Geometry) -> Features:
    """Find the features of a straightened page, in millimetres. Only the strips that hold print are searched."""
    upper, lower = (band.how for band in geometry.bands if band.line.shows == "heading")
    split, foot = min(upper.right, upper.x + 30), geometry.grand
    strips = [Box(8, 8, split - 8, foot.bottom - 8)] + [
        Box(split, top, geometry.frame.right - split, bottom - top)
        for top, bottom in ((8, upper.bottom), (lower.y, lower.bottom), (foot.y, foot.bottom))
    ]
    found = [
        features_of(resized(cut(page, box, 4), _FOR_FEATURES / FINE), _FOR_FEATURES, (box.x - 4, box.y - 4))
        for box in strips
    ]
    return Features(np.vstack([each.points for each in found]), np.vstack([each.looks for each in found]))


def whitened(page: Grey) -> Grey:
    """Take the shadows and fills out of a straightened page."""
    return evened(page, 2.6 * FINE)


def cut(page: Grey, box: Box, spare: float = 0) -> Grey:
    """Give a view of a box of a straightened page, with `spare` millimetres around it."""
    sides = (box.x - spare, box.y - spare, box.right + spare, box.bottom + spare)
    left, top, right, bottom = (max(round(side * FINE), 0) for side in sides)
    return page[top:bottom, left:right]


def _edges(geometry: Geometry) -> Points:
    edges = set()
    for band in geometry.bands[1:]:  # the surplus has no box around it
        for box in (band.label, band.how, *band.cells):
            stops = np.linspace(box.x, box.right, max(round(box.width / _LONGEST_EDGE), 1) + 1).tolist()
            sides = [(left, y, right, y) for left, right in pairwise(stops) for y in (box.y, box.bottom)]
            sides += [(x, box.y, x, box.bottom) for x in (box.x, box.right) if band.line.shows != "heading"]
            edges |= {tuple(round(each, 2) for each in side) for side in sides}
    return np.array(sorted(edges)).reshape(-1, 2, 2)
