"""Keeping the long straight lines of a mask, at any angle.

This is a morphological opening by a ruler, at sixty angles. OpenCV would spend a byte on each pixel. Here the mask is
cut into eight bands that share their bytes, a bit each, which is over three times as quick.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.sheets.photo.pictures import Grey

LONG = 52  # the pixels that a line must run for
_BANDS = 8


def rulers() -> Iterator[Grey]:
    """Give small masks that each have one line through their middle."""
    for angle in np.radians(np.arange(0, 180, 3)):
        reach = np.rint(LONG / 2 * np.array([np.cos(angle), np.sin(angle)])).astype(int)
        ruler = cv2.line(np.zeros((LONG + 1, LONG + 1), np.uint8), LONG // 2 - reach, LONG // 2 + reach, [1])
        yield np.asarray(ruler, np.uint8)


def long_lines(mask: Grey) -> Grey:
    """Keep what a ruler covers when it lies wholly on the mask. It may hang over the edge by up to half."""
    bands, inside = _in_bands(mask, beyond=True), _in_bands(np.ones_like(mask), beyond=False).ravel()
    width, dark, lines = bands.shape[1], bands.ravel(), np.zeros_like(inside)
    to_middle = LONG // 2 * (width + 1)
    places = dark.size - 2 * to_middle  # where a ruler's top left corner may be, counted along the rows
    for ruler in rulers():
        offsets = np.argwhere(ruler) @ (width, 1)
        fits = inside[to_middle:][:places].copy()
        for offset in offsets:
            fits &= dark[offset:][:places]
        for offset in offsets:
            lines[offset:][:places] |= fits
    return _from_bands(lines.reshape(bands.shape))[: len(mask)]


def _in_bands(mask: Grey, beyond: bool) -> Grey:
    """Give each band a bit, and a margin of what lies round it. `beyond` is what lies round the whole mask."""
    height = -(-len(mask) // _BANDS)
    padded = np.pad(mask > 0, ((LONG, LONG + _BANDS), (LONG, LONG)), constant_values=beyond).view(np.uint8)
    bands = [padded[band * height :][: height + 2 * LONG] << band for band in range(_BANDS)]
    return np.asarray(np.bitwise_or.reduce(bands), np.uint8)


def _from_bands(bands: Grey) -> Grey:
    within = bands[LONG:-LONG, LONG:-LONG]
    return np.vstack([(within >> band & 1) * np.uint8(255) for band in range(_BANDS)])
