"""Finding each score sheet in a picture, and which way up it is."""

from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from companion.rules.errors import UnreadableError
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER
from companion.sheets.photo import refusals
from companion.sheets.photo.boxes import Points, parted, tables_in
from companion.sheets.photo.card import Card, cut_card
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.find_grid import find_grid
from companion.sheets.photo.flat import Flat
from companion.sheets.photo.grid import Grid, width_steps
from companion.sheets.photo.light import resized
from companion.sheets.photo.marked_grid import marked_grids
from companion.sheets.photo.own_page import OwnPage, heading_of, mended, own_page
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.refusals import HIDDEN, NO_GRID, CutOffError, LinesError, NoSheetError, TooPoorError, blamed
from companion.sheets.photo.their_grid import their_page
from companion.sheets.photo.their_page import TheirPage

_MOST_THREADS = 2  # more gain little, and each reserves memory
_MOST_HIDDEN = 0.2  # of the cells
_MOST_TABLES = 6
_HOPELESS = 4.9  # less promise than the best way up has, as with wide labels at the right
_OTHER_SIZES = ((1.2, 0.3), (1, 1.2), (0.8, 0.3))  # a size, and a blur in pixels


class Sighting(NamedTuple):
    card: Card
    page: OwnPage | TheirPage
    #: Where the corners of its grid are in the picture.
    corners: Points


def find_sheets(picture: Grey, in_hand: HouseRules, split_is_known: bool) -> list[Sighting | UnreadableError]:
    """Give the sheets in a picture from left to right, and then why any other can't be read.

    If none is found, the picture is looked at again in slower ways.
    """
    refusals.check_picture(picture)
    cv2.setNumThreads(min(cv2.getNumThreads(), _MOST_THREADS))
    try:
        return _sheets_in(picture, in_hand, split_is_known)
    except (CutOffError, TooPoorError):
        raise
    except UnreadableError as error:
        fault = error
    try:
        return _sheets_in(picture, in_hand, split_is_known, long_lines_only=True)
    except UnreadableError as error:
        fault = error if error.remedy and not fault.remedy else fault
    # The lines fall a little differently at another size. Only on a page of ours can the result be proved right.
    for size, blur in _OTHER_SIZES if isinstance(fault, LinesError) else ():
        with suppress(UnreadableError):
            other = np.asarray(cv2.GaussianBlur(resized(picture, size), (0, 0), blur), np.uint8)
            found = _sheets_in(other, in_hand, split_is_known)
            if all(isinstance(each, Sighting) and isinstance(each.page, OwnPage) for each in found):
                return found
    raise fault


def find_marked_sheet(picture: Grey, corners: Corners, in_hand: HouseRules, split_is_known: bool) -> Sighting:
    """Read the sheet whose scores lie between the corners that a player has marked."""
    refusals.check_picture(picture)
    cv2.setNumThreads(min(cv2.getNumThreads(), _MOST_THREADS))
    faults = []
    for grid in marked_grids(_halvings(picture), corners):
        try:
            return _sheet([way for way in grid.ways_up() if way.turn[0, 0]], in_hand, split_is_known)
        except UnreadableError as error:
            faults.append(error)
    raise faults[0]


def _halvings(picture: Grey) -> list[Grey]:
    half = resized(picture, 0.5)
    return [picture, half, resized(half, 0.5)]


def _sheets_in(
    picture: Grey, in_hand: HouseRules, split_is_known: bool, long_lines_only: bool = False
) -> list[Sighting | UnreadableError]:
    levels = _halvings(picture)

    def attempt(boxes: Points) -> Sighting | UnreadableError:
        try:
            grid = find_grid(levels, boxes)
            return _sheet(list(grid.ways_up()) if grid else [], in_hand, split_is_known)
        except UnreadableError as error:
            return error

    tables, found = tables_in(levels, long_lines_only)[:_MOST_TABLES], []
    for table in (each for each in tables if len(each) > 0.15 * len(tables[0])):
        parts = [attempt(part) for part in parted(table, len(in_hand.shape.rows), in_hand.columns + 1)]
        found += parts if any(isinstance(each, Sighting) for each in parts) else [attempt(table)]
    faults = [each for each in found if isinstance(each, UnreadableError) and not isinstance(each, NoSheetError)]
    if sheets := [each for each in found if isinstance(each, Sighting)]:
        return [*_in_reading_order(sheets), *faults]
    if faults:
        raise faults[0]
    refusals.check_sharp(picture)
    raise next((each for each in found if isinstance(each, NoSheetError)), NoSheetError(NO_GRID))


def _in_reading_order(sheets: list[Sighting]) -> list[Sighting]:
    """Sort sheets from left to right, or from the top down, as one who reads them sees them."""
    corners = np.array([each.corners for each in sheets])
    across, down = (np.diff(corners, axis=axis).mean((0, 1, 2)) for axis in (2, 1))
    if np.hypot(*across) < 0.8 * np.linalg.norm(np.diff(corners, axis=2), axis=-1).mean():  # they face different ways
        across, down = np.eye(2)
    places = corners.mean((1, 2)) @ (across / np.hypot(*across) + 1.5 * down / np.hypot(*down))
    return [sheets[at] for at in np.argsort(places)]


def _sheet(ways: list[Grid], in_hand: HouseRules, split_is_known: bool) -> Sighting:
    if not (ways := [way for way in ways if way.columns and way.rows]):
        raise NoSheetError(NO_GRID)
    ways.sort(key=lambda way: -_promise(way, in_hand))
    least = _promise(ways[0], in_hand) - _HOPELESS
    ways = [way for way in ways if _promise(way, in_hand) > least]
    grid = mended(ways[0])
    flat = Flat.of(grid)
    refusals.check_legible(flat)
    page: OwnPage | TheirPage
    if own := own_page(flat, grid.score_columns(in_hand.columns), in_hand):
        card, page = _own_card(flat, own), own._replace(lines=dict(enumerate(own.lines.values())))
        hidden = card.hidden
    else:
        page, grid = their_page(flat, ways, in_hand, split_is_known)
        card, hidden = page.card, page.card.hidden[list(page.naming.rows)]
    if hidden.mean() > _MOST_HIDDEN:
        raise blamed(flat, LinesError(HIDDEN))
    return Sighting(card, page, grid.in_picture(*(lines[[0, -1]] for lines in grid.reach(0, 0))))


def _promise(grid: Grid, rules: HouseRules) -> float:
    """Say how like a score sheet a grid's lines are, this way up. Above all, the labels are at the left."""
    columns, widths = grid.score_columns(rules.columns), np.diff(grid.xs)
    before = widths[[each for each in grid.columns if each < columns[0]]].sum()
    before += 3 * grid.ruled_columns[grid.columns[0]]  # its left side is not ruled, or is cut off
    after = widths[[each for each in grid.columns if each > columns[-1]]].sum()
    usual = np.median(widths[columns])
    labels = float(np.clip((before - after) / usual, -2, 2))
    if columns[0] > grid.columns[0] and widths[grid.columns[0] : columns[0]].max() > 1.6 * usual:
        labels += 1
    has_size = (len(columns) == rules.columns) + (len(grid.rows) >= len(rules.shape.rows))
    return labels + 2 * has_size + 6 * (heading_of(grid) is not None) - 0.5 * grid.is_mirrored


def _own_card(flat: Flat, page: OwnPage) -> Card:
    """Cut up one of our own pages, if all its rows and columns are where they should be."""
    grid, rows = flat.grid, list(page.lines)
    columns = grid.score_columns(page.rules.columns)
    if len(columns) == page.rules.columns + 2 == len(grid.columns) - 1:  # a false line halves How to Score
        columns = columns[2:]
    is_whole = len(columns) == page.rules.columns and rows[-1] + 1 < len(grid.ys)
    if not is_whole or width_steps(np.diff(grid.ys)[rows[len(UPPER) + 1 :]]).max() > 0.5:
        raise blamed(flat, LinesError(HIDDEN))
    refusals.check_in_picture(grid, rows, columns)
    return cut_card(flat, rows, columns, page.grand(flat, columns))
