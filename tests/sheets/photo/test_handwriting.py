"""Reading the cells of a sheet from made-up crops, in handwriting that the network was not trained on."""

from collections import Counter

import numpy as np
import pytest

from companion.rules import rows
from companion.sheets.photo import network
from companion.sheets.photo.handwriting import CROP_SIZE, interpret, read_cells, usual_scores
from helpers import ROOT

pytest.importorskip("cv2")

from handwriting.cells import Camera, Photographer
from handwriting.glyphs import mnist_digits
from handwriting.measure import ALLOWED, made_up_sheet, tally
from handwriting.writer import STROKES, Writer

CAMERA = Camera(cell=(11.4, 10.5), pixels=100, blur=0.8, noise=2, quality=80, lines=0.6)
FIVES = usual_scores(rows.FIVES, range(0, 26, 5))
SUMS = range(5, 31)


def crop_of(text, darkness=0.7, ghost=False):
    """Gives a clear crop, in a neat hand on clean paper."""
    writer = Writer(seed=1, haste=0, darkness=darkness)
    writer.height, writer.gap, writer.pen, writer.skips = 0.55, 0.2, 0.4, False
    ink = writer.draw(text, (11.4, 11.4), CROP_SIZE[0] / 14.25, ghost=ghost)
    return np.rint(255 * (1 - ink)).astype(np.uint8)


def crops_of(texts, darkness=0.7):
    return [crop_of(text, darkness) for text in texts]


def values_of(crops, allowed=None):
    return [reading.value for reading in read_cells(crops, [allowed] * len(crops))]


def sight_of(*cells):
    """Makes up a sight of two-digit cells, each as its tens, its units' chances, and a number for the units' shape."""
    kinds, digits, shapes = (np.zeros((len(cells), *shape), np.float32) for shape in ((6,), (10, 10), (10, 20)))
    kinds[:, network.STROKE + 2] = 20
    digits[:] = -12
    for cell, (tens, units, shape) in enumerate(cells):
        digits[cell, 1, tens], digits[cell, 2, list(units)] = 0, np.log(list(units.values()))
        shapes[cell, 1, tens] = shapes[cell, 2, shape] = 1
    no = np.full(len(cells), -12, np.float32)
    return network.Sight(kinds, no, no, digits, shapes, np.full(len(cells), 0.7, np.float32))


def last_reading(allowed, *cells):
    return interpret(sight_of(*cells), [allowed] * len(cells))[-1]


@pytest.fixture(scope="module")
def neat_sheets():
    """The counts of `tally` over four sheets of MNIST's test digits."""
    digits, counts = mnist_digits(ROOT / "tests" / "cases" / "mnist-digits.npz"), Counter()
    for seed in range(2000, 2004):
        crops, values = made_up_sheet(digits, 0.1, seed)
        counts.update(tally(read_cells(crops, ALLOWED), values))
    return counts


def test_nearly_every_neat_cell_is_read_right(neat_sheets):
    assert neat_sheets["right"] >= 0.98 * neat_sheets["cells"]


def test_few_neat_cells_are_asked_about(neat_sheets):
    assert neat_sheets["asked"] <= 0.05 * neat_sheets["cells"]


def test_hardly_any_neat_cell_is_wrong_and_not_asked(neat_sheets):
    assert neat_sheets["silent"] <= 2


@pytest.mark.parametrize("texts", [("3", "7", "0"), ("18", "25", "40"), ("100", "263", "357")])
def test_numbers_of_each_length_are_read(texts):
    assert values_of(crops_of(texts)) == [int(text) for text in texts]


def test_a_dash_slash_backslash_or_cross_is_zero():
    assert values_of(crops_of(STROKES), FIVES) == [0] * 4


def test_empty_cells_are_open_despite_lines_and_corner_print():
    photographer = Photographer(seed=1)
    assert values_of([photographer.crop(None, Writer(), CAMERA)[0] for _ in range(30)], FIVES) == [None] * 30


def test_plain_paper_is_open():
    assert values_of([np.full(CROP_SIZE, 255, np.uint8)], FIVES) == [None]


def test_a_ghost_alone_is_open():
    assert values_of([*crops_of(["15"] * 6), crop_of("20", ghost=True)], FIVES)[-1] is None


def test_corner_print_does_not_make_a_ghost_look_dark():
    ghost = crop_of("-", ghost=True)
    beside_print = ghost.copy()
    beside_print[12:21, 12:26] = 100
    assert network.look([beside_print]).ink == network.look([ghost]).ink


def test_a_number_is_read_over_a_ghost():
    assert values_of([np.minimum(crop_of("15"), crop_of("20", ghost=True))], FIVES) == [15]


def test_a_sheet_in_faint_pencil_is_not_taken_for_ghosts():
    assert values_of(crops_of(["15", "20"] * 4, darkness=0.22), FIVES) == [15, 20] * 4


def test_pencil_beside_a_darker_pen_is_not_taken_for_a_ghost():
    assert values_of([*crops_of(["15"] * 10, darkness=1), crop_of("20", darkness=0.35)], FIVES)[-1] == 20


def test_print_is_read_and_known_for_print():
    photographer = Photographer(seed=1)
    crops = [photographer.crop(str(value), Writer(), CAMERA, in_print=True)[0] for value in SUMS]
    readings = read_cells(crops, [SUMS] * len(crops))
    assert [(reading.value, reading.printed) for reading in readings] == [(value, True) for value in SUMS]


def test_handwriting_is_not_taken_for_print():
    assert not read_cells([crop_of("15")], [FIVES])[0].printed


@pytest.mark.parametrize("text", ["12", "16", "26", "7", "35"])
def test_a_clear_impossible_number_is_not_bent(text):
    assert values_of(crops_of(["15"] * 11 + [text]), FIVES) == [15] * 11 + [int(text)]


def test_possible_values_settle_an_unclear_digit():
    reading = last_reading(FIVES, (1, {3: 0.55, 5: 0.45}, 5))
    assert reading.value == 15
    assert reading.doubtful is False


def test_a_number_that_looks_rather_impossible_is_a_doubt():
    reading = last_reading(FIVES, (1, {3: 0.96, 5: 0.04}, 5))
    assert reading.doubtful is True
    assert reading.value == 15


@pytest.mark.parametrize(("allowed", "tens", "units"), [((0, 40), 4, {8: 0.93, 0: 0.07}), (SUMS, 2, {8: 0.6, 3: 0.4})])
def test_an_unclear_cell_is_offered_only_what_its_row_can_hold(allowed, tens, units):
    sight = sight_of((tens, units, 0))
    sight.digits[0, 1, 7] = -2  # as in 78
    [reading] = interpret(sight, [allowed])
    assert reading.doubtful or reading.value == 40
    assert {reading.value, *reading.others} <= {*allowed, None}


def test_a_doubt_lists_the_other_readings_likeliest_first():
    reading = last_reading(SUMS, (2, {1: 0.15, 7: 0.6, 9: 0.25}, 7))
    assert reading.value == 27
    assert reading.others == [29, 21]
    assert reading.doubtful is True


def test_the_chances_of_a_cell_add_up_to_one():
    assert sum(last_reading(SUMS, (2, {1: 0.4, 7: 0.6}, 7)).chances.values()) == pytest.approx(1, abs=1e-3)


def test_the_usual_score_wins_between_equal_looks():
    assert last_reading(FIVES, (1, {0: 0.5, 5: 0.5}, 5)).value == 15


@pytest.mark.parametrize(("shape", "value"), [(11, 21), (17, 27)])
def test_an_unclear_digit_is_read_like_the_same_writers_clear_ones(shape, value):
    clear = [(1, {1: 1}, 11), (1, {7: 1}, 17)] * 4
    assert last_reading(SUMS, *clear, (2, {1: 0.5, 7: 0.5}, shape)).value == value


def test_no_cells_give_no_readings():
    assert read_cells([], []) == []


def test_a_crop_of_another_size_is_refused():
    with pytest.raises(ValueError, match=f"{CROP_SIZE[0]} by {CROP_SIZE[1]}"):
        read_cells([np.zeros((10, 10), np.uint8)], [None])


def test_the_weights_are_at_most_three_megabytes():
    assert (ROOT / "companion" / "sheets" / "photo" / "weights.npz").stat().st_size <= 3_000_000


def test_numpy_runs_the_network_as_torch_trains_it():
    torch = pytest.importorskip("torch")
    from handwriting.train import Reader

    torch.manual_seed(0)
    reader, crops = Reader(), np.stack(crops_of(["7", "25", "263"]))
    grid = torch.from_numpy(network.prepare(crops))
    reader(grid)  # moves the batch norms off their defaults
    weights = {name: value.astype(np.float32) for name, value in reader.weights().items()}
    expected = reader.eval()(grid)[1].detach().numpy()
    assert network.look_once(crops, weights).digits == pytest.approx(expected, abs=1e-3)
