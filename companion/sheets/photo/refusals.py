"""Saying what is wrong with a picture. A message ends a sentence that starts with the file's name."""

import cv2
import numpy as np

from companion.rules.errors import UnreadableError
from companion.rules.rows import UPPER
from companion.sheets.photo.flat import Flat, cut
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.light import resized
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.unseen import DARKEST_PAPER

_SHORTEST_PICTURE = 600  # pixels along the longer side; a page that filled it would have too few
_FEWEST_PIXELS = 21  # across a cell
_SHARP, _SOFT = 0.42, 0.55  # the least fine detail for its coarse detail; and from where thin lines may be lost
_FAINTEST_PRINT = 0.2  # of the light; anything fainter shows through from the back

_SMALL = "the sheet is too small in it to read; fill the picture with the sheet, and send it at full size"
_DARK = "it is too dark to read; take it again in more light"
_BLURRED = "it is too blurred to read a sheet in it; hold the camera still, let it focus, and take it again"
_CUT_OFF = "part of the sheet is cut off; take it again with the whole sheet in the picture"
HIDDEN = (
    "part of the sheet is covered or washed out; take it again flat, clear and without glare, "
    "or scan it in grey or colour"
)
NO_GRID = (
    "no Mega Yahtzee sheet was found in it, nor any other grid with a line around every cell; "
    "photograph the whole sheet"
)


class NoSheetError(UnreadableError):
    """A fair picture of something else."""


class LinesError(UnreadableError):
    """A sheet's lines are not those that it should have. One may only have been missed, or imagined."""


class TooPoorError(UnreadableError):
    """A picture, or a sheet that was found in it, is too dark, small or blurred to read."""


class CutOffError(UnreadableError):
    """Part of a sheet is beyond the picture's edge."""


def check_picture(picture: Grey) -> None:
    """Refuse a picture in which no sheet could be read."""
    if max(picture.shape) < _SHORTEST_PICTURE or min(picture.shape) < _SHORTEST_PICTURE / 2:
        raise TooPoorError(_SMALL)
    height, width = picture.shape
    middle = picture[height // 12 : -height // 12 : 3, width // 12 : -width // 12 : 3]
    darkest, paper = np.searchsorted(np.bincount(middle.ravel()).cumsum(), np.array([0.0005, 0.98]) * middle.size)
    if paper < 1.5 * DARKEST_PAPER:
        raise TooPoorError(_DARK)
    if darkest > (1 - _FAINTEST_PRINT) * paper:
        raise NoSheetError(NO_GRID)


def check_sharp(picture: Grey) -> None:
    """Refuse a picture for its blur, once no sheet was found in it."""
    if _sharpness(resized(picture, 1000 / max(picture.shape))) < _SHARP:
        raise UnreadableError(_BLURRED)


def check_legible(flat: Flat) -> None:
    """Refuse a table that is too dark, small or blurred, if it has rows enough to be a sheet."""
    if len(flat.grid.rows) <= len(UPPER):
        return
    if np.percentile(_table(flat, flat.paper)[::8, ::8], 70) < 1.2 * DARKEST_PAPER:
        raise CutOffError(_CUT_OFF) if flat.grid.is_cut_off else TooPoorError(_DARK)
    if flat.grid.frame.pixels < _FEWEST_PIXELS:
        raise TooPoorError(_SMALL)
    if _table_sharpness(flat) < _SHARP:
        raise TooPoorError(_BLURRED)


def check_in_picture(grid: Grid, rows: list[int], columns: list[int]) -> None:
    xs, ys = grid.xs[columns[0] : columns[-1] + 2], grid.ys[rows[0] : rows[-1] + 2]
    if not grid.shows(xs.clip(xs[0] + 0.1, xs[-1] - 0.1), ys.clip(ys[0] + 0.1, ys[-1] - 0.1)):
        raise CutOffError(_CUT_OFF)


def blamed(flat: Flat, otherwise: UnreadableError) -> UnreadableError:
    """Give the picture's fault, if it has one that would explain why a grid is not what it should be."""
    if flat.grid.is_cut_off:
        return CutOffError(_CUT_OFF)
    if _table_sharpness(flat) < _SOFT:
        return UnreadableError(_BLURRED)
    return LinesError(HIDDEN) if flat.grid.goes_on else otherwise


def _table(flat: Flat, image: Grey) -> Grey:
    rows, columns = flat.grid.rows, flat.grid.columns
    first, last = flat.box(rows[0], columns[0]), flat.box(rows[-1], columns[-1])
    return cut(image, first._replace(width=last.right - first.x, height=last.bottom - first.y))


def _table_sharpness(flat: Flat) -> float:
    table = _table(flat, flat.raw)
    return _sharpness(resized(table[:, : table.shape[1] // 2 + 1], 1 / 1.5))  # the half with the labels


def _sharpness(grey: Grey) -> float:
    """Give a picture's fine detail as a share of its coarse detail."""
    levels = [cv2.GaussianBlur(grey.astype(np.float32), (0, 0), radius)[::2, ::2] for radius in (1, 2, 4, 8)]
    fine, coarse = (np.percentile(np.abs(levels[at] - levels[at + 1]), 99.5) for at in (0, 2))
    return float(fine / coarse) if coarse > 1.5 else 1
