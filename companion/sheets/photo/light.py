"""Taking shadows, tinted fills and the paper's colour out of a picture."""

import cv2
import numpy as np

from companion.sheets.photo.pictures import Grey


def resized(grey: Grey, scale: float) -> Grey:
    """Enlarge or shrink a picture smoothly."""
    size = max(round(grey.shape[1] * scale), 1), max(round(grey.shape[0] * scale), 1)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), np.uint8)


def bare_paper(grey: Grey, widest: float) -> Grey:
    """Give the picture as it would be without any mark that is under `widest` pixels wide."""
    side = round(widest / 2) * 2 + 1
    calm = cv2.GaussianBlur(grey, (0, 0), max(widest / 20, 0.6))
    return np.asarray(cv2.morphologyEx(calm, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)), np.uint8)


def evened(grey: Grey, paper: Grey) -> Grey:
    """Make the bare paper white everywhere, and leave each mark as much darker than the paper as it was."""
    return np.asarray(cv2.divide(grey, cv2.max(paper, np.full_like(grey, 8)), scale=255), np.uint8)
