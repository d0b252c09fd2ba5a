"""A table that has been flattened and cut into cells, before anything is known of what its rows are.

Lengths are millimetres, on a page whose usual row is `ROW` high.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.sheets.page_geometry import Box
from companion.sheets.photo import network
from companion.sheets.photo.boxes import Points
from companion.sheets.photo.doubts import Reading
from companion.sheets.photo.flat import FINE, ROW, Flat, cut
from companion.sheets.photo.handwriting import CROP_SIZE, MARGIN, looks_of, read_long_number
from companion.sheets.photo.labels import find_labels
from companion.sheets.photo.network import Floats, Sight
from companion.sheets.photo.pictures import FlatPage, Grey
from companion.sheets.photo.unseen import unseen_cells

_USUAL_WIDTH = 1.4  # times its height; from a wider cell, a window is cut around the writing
_SHADED = 9  # grey levels by which the small print darkens its corner, at the least
_LAST_ROWS = 3  # in which a grand total is looked for

Flags = NDArray[np.bool_]


class Grand(NamedTuple):
    """A number near the foot that may be the grand total."""

    row: int
    box: Box
    reading: Reading


@dataclass(frozen=True, eq=False)
class Card:
    """Each array is by row and then column."""

    page: FlatPage
    boxes: list[list[Box]]
    labels: list[Box]
    #: Each label in small, to know the design by.
    label_marks: Grey
    #: Whether upright lines cross each row.
    ruled: Flags
    sight: Sight
    marked: Flags
    #: The cells that can't be seen, and those in which faint writing could be missed.
    hidden: Flags
    dimmed: Flags
    #: The cells that hold one slanting stroke, and those with small print in their corner.
    slanting: Flags
    cornered: Flags
    #: The writing of each cell in small, to know the same sheet by.
    pencil: Grey
    grands: list[Grand]

    @cached_property
    def looks(self) -> Floats:
        return looks_of(self.sight).reshape(*self.marked.shape, -1)

    def only(self, columns: slice) -> "Card":
        """Give a card that is good only for naming the rows by some of the columns."""
        places = np.arange(self.marked.size).reshape(self.marked.shape)[:, columns].ravel()
        sight = Sight(*(part[places] for part in self.sight))
        return replace(self, sight=sight, marked=self.marked[:, columns], hidden=self.hidden[:, columns])

    def sight_of(self, cells: Sequence[tuple[int, int]]) -> Sight:
        places = [row * self.marked.shape[1] + column for row, column in cells]
        return Sight(*(part[places] for part in self.sight))


def cut_card(flat: Flat, rows: Sequence[int], columns: Sequence[int], grand: Box | None = None) -> Card:
    """Look at the cells of these rows and columns. Without the box of the `grand` total, it is looked for."""
    boxes = [[flat.box(row, column) for column in columns] for row in rows]
    crops = np.array([[crop_of(flat.white, box) for box in own] for own in boxes])
    inner = crops[:, :, 10:-10, 10:-10]
    marked = np.partition(inner.reshape(*inner.shape[:2], -1), 6)[..., 6] < 236
    seen = network.look([np.full(CROP_SIZE, 255, np.uint8), *crops[marked]])
    seen = seen._replace(shapes=seen.shapes.astype(np.float16))
    whole = [own[0]._replace(width=own[-1].right - own[0].x) for own in boxes]
    below = whole[-1]._replace(y=whole[-1].bottom, height=ROW)
    strips = {len(rows): grand} if grand else dict([*enumerate([*whole, below])][-_LAST_ROWS - 2 :])
    lines = [] if grand else [box.x for box in boxes[0]]
    numbers = {row: box for row, strip in strips.items() if (box := _lone_number(flat.white, strip, lines))}
    height, width = np.array(flat.white.shape) / FINE
    ruled = flat.grid.ruled_rows[np.add(rows, 1)]
    top = whole[0].y - ROW if grand else whole[int(np.argmax(ruled))].y + ROW
    name = Box(whole[0].x, max(top - 3.6 * ROW, 0), whole[0].width * (0.6 if grand else 1), min(top, 3.6 * ROW))
    jpeg = cv2.imencode(".jpg", flat.white, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    return Card(
        FlatPage(width, height, jpeg, name),
        boxes,
        *find_labels(flat, rows, columns[0]),
        ruled,
        Sight(*(part[marked.ravel().cumsum() * marked.ravel()] for part in seen)),
        marked,
        *unseen_cells(flat.grid, rows, columns, flat.paper, np.array(boxes) * FINE),
        np.array([[is_slanting_stroke(crop) for crop in own] for own in crops]),
        np.array([[bool(grand) and _has_corner_print(flat.white, box) for box in own] for own in boxes]),
        np.array([[cv2.resize(crop, (11, 11), interpolation=cv2.INTER_AREA) for crop in own] for own in inner]),
        [Grand(row, box, read_long_number(_crop(flat.white, box))) for row, box in numbers.items()],
    )


def crop_of(page: Grey, box: Box) -> Grey:
    """Cut out a cell as the network wants it."""
    usual = _USUAL_WIDTH * max(box.height, 0.9 * ROW)
    if box.width > usual + 1:
        ink = _ink_across(page, box)
        marked = np.flatnonzero(ink > max(0.3 * ink.max(), 18)) / FINE + 0.8
        middle, reach = ((marked[0] + marked[-1]) / 2, np.ptp(marked)) if len(marked) else (box.width, 0)
        width = float(np.clip(reach + 4, usual, box.width))
        box = box._replace(x=box.x + float(np.clip(middle - width / 2, 0, box.width - width)), width=width)
    return _crop(page, box)


def _crop(page: Grey, box: Box) -> Grey:
    spare_x, spare_y = box.width * MARGIN, box.height * MARGIN
    outer = Box(box.x - spare_x, box.y - spare_y, box.width + 2 * spare_x, box.height + 2 * spare_y)
    crop = cv2.resize(cut(page, outer), CROP_SIZE, interpolation=cv2.INTER_AREA)
    paper = np.partition(crop.ravel(), light := crop.size * 65 // 100)[light]
    return np.asarray(cv2.convertScaleAbs(crop, alpha=255 / max(int(paper), 128)), np.uint8)


def _ink_across(page: Grey, box: Box) -> Points:
    """Give the darkest ink at each pixel across a box, from 0.8 millimetres in, and below any small print."""
    inside = cut(page, box, -0.8)
    return np.asarray(255 - cv2.blur(inside, (3, 3))[len(inside) // 4 : len(inside) * 7 // 8 + 1].min(0).astype(int))


def _lone_number(page: Grey, strip: Box, lines: Sequence[float]) -> Box | None:
    """Give a window around the writing in a strip, if it is all in one place. Upright lines may cross at `lines`."""
    ink = _ink_across(page, strip)
    places = np.arange(len(ink)) / FINE + strip.x + 0.8
    ink[np.abs(places[:, None] - [-9, *lines]).min(1) < 0.8] = 0
    marked = places[ink > max(0.35 * ink.max(), 30)]
    if len(marked) < 2 * FINE or np.ptp(marked) > 4 * ROW:
        return None
    width = max(float(np.ptp(marked)) + 4, 1.3 * strip.height)
    return strip._replace(x=float(marked[0] + marked[-1] - width) / 2, width=width)


def is_slanting_stroke(crop: Grey) -> bool:
    ink = 255 - crop[12:-12, 12:-12]
    shape = cv2.moments((ink > 0.45 * ink.max()).astype(np.uint8))
    (across, along), axes = np.linalg.eigh([[shape["mu20"], shape["mu11"]], [shape["mu11"], shape["mu02"]]])
    return bool(along > 6 * across and abs(axes[1, 1]) > 0.35)


def _has_corner_print(page: Grey, box: Box) -> bool:
    corner, *beside = (cut(page, Box(box.x + x, box.y + 0.9, 1.2, 1.5)).mean() for x in (0.7, 3.4, 4.8, 6.2, 7.5))
    return bool(np.median(beside) - corner > _SHADED)
