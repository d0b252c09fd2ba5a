"""Finding the cells that glare, a shadow or a thumb hides. What hides the pencil hides the ruled lines too."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.photo.boxes import Points
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.pictures import Grey

DARKEST_PAPER = 24
_LOST, _WEAK = 0.25, 0.55  # shares of a line's usual plainness
_PLAIN = 0.012  # a line that is usually fainter than this says nothing by its absence
_BLOT, _GLINT = 0.3, 0.1  # by how much a patch is darker, or lighter, than the paper all around it
_SHRINK = 4


def unseen_cells(
    grid: Grid, rows: Sequence[int], columns: Sequence[int], paper: Grey, boxes: Points
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Say which cells can't be seen, and in which faint writing could be missed. `boxes` are pixels of `paper`."""
    row, column = np.ix_(rows, columns)
    level = _shares(np.array([grid.crossbars[row + step, column + 1] for step in (0, 1)]), 2)
    upright = _shares(np.array([grid.uprights[row + 1, column + step] for step in (0, 1)]), 1)
    in_row = np.percentile(upright, 70, axis=(0, 2), keepdims=True)  # a coloured band may hide them all along
    sides = np.concatenate([level, np.where(in_row > 0.4, upright / np.clip(in_row, 0.4, 1), 1)])
    lost = (sides < _LOST).sum(0)
    dark, blot, glint = _light(paper, boxes)
    hidden = (lost > 1) | (dark > 0.1) | (blot > 0.06) | (glint > 0.06)
    return hidden, hidden | ((lost > 0) & ((sides < _WEAK).sum(0) > 1)) | (np.minimum(sides, 1).mean(0) < _WEAK)


def _shares(pieces: Points, along: int) -> Points:
    """Give each piece's plainness as a share of what is usual along its line."""
    usual = np.percentile(pieces, 65, axis=along, keepdims=True)
    return np.where(usual > _PLAIN, pieces / np.maximum(usual, _PLAIN), 1)


def _light(paper: Grey, boxes: Points) -> Points:
    """Give the share of each cell that is too dark, that something lies on, and that glare has burnt out."""
    small = paper[::_SHRINK, ::_SHRINK].astype(np.float32)
    broad = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))  # without even a thick pen's knots
    reach = round(2.2 * np.median(boxes[..., 2:].max(-1)) / _SHRINK)
    # A coloured row or column is darker than its surroundings one way only.
    around = np.minimum(
        *(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones(each, np.uint8)) for each in ((1, reach), (reach, 1)))
    )
    under = np.maximum(
        *(cv2.morphologyEx(small, cv2.MORPH_OPEN, np.ones(each, np.uint8)) for each in ((1, 2 * reach), (2 * reach, 1)))
    )
    faults = np.dstack(
        [small < DARKEST_PAPER, broad < (1 - _BLOT) * around, (small > 250) & (small > (1 + _GLINT) * under)]
    )
    sums = cv2.integral(faults.astype(np.uint8))
    x, y, width, height = np.moveaxis(boxes / _SHRINK, -1, 0)
    left, right = ((x + share * width).astype(int).clip(0, small.shape[1]) for share in (0.14, 0.9))
    top, bottom = ((y + share * height).astype(int).clip(0, small.shape[0]) for share in (0.14, 0.9))
    counts = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return np.asarray(np.moveaxis(counts, -1, 0) / np.maximum((right - left) * (bottom - top), 1))
