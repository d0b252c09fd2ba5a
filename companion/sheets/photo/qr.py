"""Reading the code in the corner of a page."""

from collections.abc import Iterator
from contextlib import suppress

import cv2
import numpy as np

from companion.sheets.page_code import PageCode
from companion.sheets.photo.pictures import Grey


def code_in(patch: Grey) -> PageCode | None:
    """Read a code that is about 330 pixels across."""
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
