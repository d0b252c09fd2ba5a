"""The cells that are to be looked over, grouped by what they were read as, so that the odd one stands out."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image

from companion.rules.sheet import Value
from companion.sheets.page_geometry import Box
from companion.sheets.photo.doubts import Place
from companion.sheets.photo.photo_sheet import PhotoSheet

_SPARE = 0.5  # millimetres around a cell, since figures overrun their lines


class Alike(NamedTuple):
    """A sheet's cells that were read as one value."""

    value: Value
    places: list[Place]
    #: The part of the page that shows each.
    windows: list[Box]


def group_by_reading(photo: PhotoSheet, places: Sequence[Place]) -> list[Alike]:
    """Give the groups from the lowest score up, and the open cells last."""
    groups: dict[Value, list[Place]] = {}
    for place in places:
        groups.setdefault(photo.values[place], []).append(place)
    return [
        Alike(value, groups[value], [_window_on(photo, place) for place in groups[value]])
        for value in sorted(groups, key=lambda value: (value is None, value))
    ]


def _window_on(photo: PhotoSheet, place: Place) -> Box:
    box = photo.box(place)
    return Box(box.x - _SPARE, box.y - _SPARE, box.width + 2 * _SPARE, box.height + 2 * _SPARE)


def darkened_page(photo: PhotoSheet) -> Image.Image:
    """Give the flat page with its paper white and its pencil nearly black, however faint that was."""
    page = photo.image
    scale = page.shape[1] / photo.geometry.width
    darkest = []
    for place, value in photo.values.items():
        box = photo.box(place)
        left, top, right, bottom = (
            round(side * scale) for side in (box.x + 1, box.y + 1, box.right - 1, box.bottom - 1)
        )
        if value is not None and (inside := page[top:bottom, left:right]).size:
            darkest.append(np.percentile(inside, 2))
    ink = min(float(np.percentile(darkest, 75)) if darkest else 0, 190)
    paper = np.median(page) - 3
    levels = np.interp(np.arange(256), (min(ink - 25, paper - 60), paper), (0, 255)).astype(np.uint8)
    return Image.fromarray(levels[page])


def darkened_jpeg(photo: PhotoSheet) -> bytes:
    out = BytesIO()
    darkened_page(photo).save(out, "JPEG", quality=75)
    return out.getvalue()


def crop_png(photo: PhotoSheet, box: Box, width: int) -> bytes:
    out, levels = BytesIO(), photo.close_up(box, width, max(round(width * box.height / box.width), 6))
    Image.fromarray(np.array(levels, np.uint8)).save(out, "PNG")
    return out.getvalue()


def number_cells(photo: PhotoSheet) -> dict[Place, int]:
    """Number a sheet's score cells from 1, in reading order. A cell keeps its number whatever is answered."""
    cells = [place for place in photo.readings if place.line.row]
    return {place: number for number, place in enumerate(cells, 1)}
