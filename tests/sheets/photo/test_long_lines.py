import pytest

pytest.importorskip("cv2")

import cv2
import numpy as np

from companion.sheets.photo.long_lines import long_lines, rulers


@pytest.mark.parametrize("shape", [(200, 150), (131, 260), (5, 90)])
def test_the_long_lines_are_those_that_opencv_keeps(shape):
    rng, mask = np.random.default_rng(1), np.zeros(shape, np.uint8)
    for start, end in rng.integers(shape[::-1], size=(12, 2, 2)):
        cv2.line(mask, start, end, 255, 2)
    mask[rng.random(shape) < 0.02] ^= 255
    kept = np.max([cv2.dilate(cv2.erode(mask, ruler), ruler[::-1, ::-1]) for ruler in rulers()], axis=0)
    assert 0 < np.count_nonzero(kept) < np.count_nonzero(mask)
    assert np.array_equal(long_lines(mask), kept)
