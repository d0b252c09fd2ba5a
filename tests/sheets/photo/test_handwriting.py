"""Reading the cells of a sheet from made-up crops, in handwriting that the network was not trained on."""

import numpy as np
import pytest

from companion.rules import rows
from companion.sheets.photo.handwriting import CROP_SIZE, read_cells, usual_scores
from helpers import ROOT

pytest.importorskip("cv2")

from handwriting.cells import Camera, Photographer
from handwriting.writer import STROKES, Writer

CAMERA = Camera(cell=(11.4, 10.5), pixels=100, blur=0.8, noise=2, quality=80, lines=0.6)
FIVES = range(0, 26, 5)


def crop_of(text, darkness=0.7, ghost=False):
    """Gives a clear crop, in a neat hand on clean paper."""
    writer = Writer(seed=1, haste=0, darkness=darkness)
    writer.height, writer.gap, writer.pen, writer.skips = 0.55, 0.2, 0.4, False
    ink = writer.draw(text, (11.4, 11.4), CROP_SIZE[0] / 14.25, ghost=ghost)
    return np.rint(255 * (1 - ink)).astype(np.uint8)


def crops_of(texts):
    return [crop_of(text) for text in texts]


def values_of(crops, allowed=None):
    return [reading.value for reading in read_cells(crops, [allowed] * len(crops))]


@pytest.mark.parametrize("texts", [("3", "7", "0"), ("18", "25", "40"), ("100", "263", "357")])
def test_numbers_of_each_length_are_read(texts):
    assert values_of(crops_of(texts)) == [int(text) for text in texts]


def test_a_dash_slash_backslash_or_cross_is_zero():
    assert values_of(crops_of(STROKES), FIVES) == [0] * 4


def test_empty_cells_are_open_despite_lines_and_corner_print():
    photographer = Photographer(seed=1)
    assert values_of([photographer.crop(None, Writer(), CAMERA)[0] for _ in range(30)], FIVES) == [None] * 30


def test_a_clear_impossible_number_is_not_bent():
    assert values_of(crops_of(["15"] * 11 + ["12"]), usual_scores(rows.FIVES, FIVES)) == [15] * 11 + [12]


def test_no_cells_give_no_readings():
    assert read_cells([], []) == []


def test_a_crop_of_another_size_is_refused():
    with pytest.raises(ValueError, match=f"{CROP_SIZE[0]} by {CROP_SIZE[1]}"):
        read_cells([np.zeros((10, 10), np.uint8)], [None])


def test_the_weights_are_at_most_three_megabytes():
    assert (ROOT / "companion" / "sheets" / "photo" / "weights.npz").stat().st_size <= 3_000_000
