"""Reading the code in the corner of a page."""

from collections.abc import Iterator
from contextlib import suppress

import cv2
import numpy as np

from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box
from companion.sheets.photo.light import resized
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.snap import Frame

_SEARCHED = 1600  # pixels along the longer side of a whole picture
_SIDE = 330  # pixels across a code that has been cut out
_QUIET = 60  # and of white around it


def code_anywhere(grey: Grey) -> PageCode | None:
    """Look for a code in a whole picture."""
    scale = min(_SEARCHED / max(grey.shape), 1)
    corners = None
    with suppress(cv2.error):
        corners = cv2.QRCodeDetectorAruco().detect(resized(grey, scale))[1]
    if corners is None:
        return None
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _SIDE + _QUIET
    flat = cv2.getPerspectiveTransform((corners.reshape(4, 2) / scale).astype(np.float32), square)
    patch = cv2.warpPerspective(grey, flat, (_SIDE + 2 * _QUIET,) * 2, flags=cv2.INTER_CUBIC)
    return _decoded(np.asarray(patch, np.uint8))


def code_in(grey: Grey, frame: Frame, box: Box) -> PageCode | None:
    """Read the code that stands in a box of a page that has been found."""
    spare = box.width * _QUIET / _SIDE
    around = (box.x - spare, box.y - spare, box.width + 2 * spare, box.height + 2 * spare)
    return _decoded(frame.straightened(grey, around, _SIDE / box.width))


def _decoded(patch: Grey) -> PageCode | None:
    for version in _sharpened(patch):
        for detector in (cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector()):
            with suppress(cv2.error, UnicodeDecodeError):
                if text := detector.detectAndDecode(version)[0]:
                    return PageCode.read(text)
    return None


def _sharpened(patch: Grey) -> Iterator[Grey]:
    """Give the patch in even light, and then ever sharper."""
    light = cv2.blur(cv2.dilate(patch, np.ones((45, 45), np.uint8)), (31, 31))
    even = cv2.divide(patch, light, scale=255)
    for amount, radius in ((0, 1), (1.5, 5), (4, 5), (8, 4)):
        sharp = cv2.addWeighted(even, 1 + amount, cv2.GaussianBlur(even, (0, 0), radius), -amount, 0)
        yield np.asarray(cv2.GaussianBlur(sharp, (0, 0), 1), np.uint8)
