"""Reads the cells of one sheet from their crops, and says which readings are in doubt.

A crop is a grey uint8 image of `CROP_SIZE`, with paper at about 255. It shows one cell, straightened and cut at its
ruled lines to about half a millimetre, and on each side a further `MARGIN` of the cell's width or height: the lines
lie near pixels 6.4 and 57.6 of 64. Shrink to that size with `cv2.INTER_AREA`, and leave the ink as faint as it is.
From a cell much wider than high, cut a window of about the usual shape around the writing.

A dash, slash or cross reads as 0. An empty cell reads as None, and so does one with only the ghost of a rubbed-out
number, or only the small print in its top left corner.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.rules.rows import Row
from companion.sheets.photo import network
from companion.sheets.photo.doubts import SURE, Reading
from companion.sheets.photo.network import BLANK, CROP_SIZE, MARGIN, PLACES, STROKE, Crop, Floats, Sight, softmax

__all__ = ["CROP_SIZE", "MARGIN", "Allowed", "interpret", "read_cells", "usual_scores"]

#: A cell's possible values, perhaps each with a weight for how usual it is. None allows any value, as in a total.
Allowed = Collection[int] | Mapping[int, float] | None

OPEN = 1000  # where an open cell stands in a table of chances, after the values 0 to 999

# These were chosen on handwriting left out of training: tools/handwriting/measure.py, with --tuning.
TEMPERATURE = 1.0  # by which the network's logits are divided
SLIP = 6e-4  # the prior of each impossible value, where the possible ones share 1
CLEAR = 0.95  # an impossible number that looks this likely by itself is read as it stands
RIVAL = 0.0015  # unless the possible ones together look this likely
SUSPECT = 0.9  # a cell that looks this likely to hold something impossible is at least asked about
LIKENESS = 14.0  # logits for each unit of likeness to the writer's other digits
GHOST_SHARE = 0.46  # writing fainter than this share of the writer's usual ink is likelier a ghost


def usual_scores(row: Row, possible: Iterable[int]) -> dict[int, float]:
    """Weighs a row's possible values by roughly how often players score them, for `read_cells`."""
    values = sorted(possible)
    if row.face:
        by_count = {0: 0.5, 1: 0.8, 2: 1.6, 3: 3.0, 4: 1.6}
        return {value: by_count.get(value // row.face, 0.4) for value in values}
    if len(values) > 20:  # the sum of the dice
        return {value: 1.5 if value == 0 else 0.2 + float(np.exp(-(((value - 22) / 7) ** 2))) for value in values}
    return {value: 0.3 if value == 0 and row.key != "yahtzee" else 1.0 for value in values}


def read_cells(crops: Sequence[Crop], allowed: Sequence[Allowed]) -> list[Reading]:
    """Reads all the cells of one sheet together, each in the light of its possible values and of the other cells.

    Possible values settle an unclear number, but a clear impossible one is read as it stands.
    """
    if len(crops) != len(allowed):
        raise ValueError(f"{len(crops)} crops came with possible values for {len(allowed)}")
    if any(crop.shape != CROP_SIZE[::-1] or crop.dtype != np.uint8 for crop in crops):
        raise ValueError(f"each crop must be a grey uint8 image of {CROP_SIZE[0]} by {CROP_SIZE[1]}")
    return interpret(network.look(crops), allowed) if len(crops) else []


def interpret(sight: Sight, allowed: Sequence[Allowed]) -> list[Reading]:
    """Turns what the network saw in a sheet's cells into readings."""
    kinds, digits = softmax(sight.kinds / TEMPERATURE), sight.digits / TEMPERATURE
    ghosts = _ghost_chances(sight, kinds)
    alone = _looks(kinds, softmax(digits), ghosts)
    priors, possible = _priors(allowed, alone)
    first = _shares(alone * priors)
    looks = _looks(kinds, softmax(digits + LIKENESS * _likeness(sight, kinds, first)), ghosts)
    chances = _shares(looks * priors)
    return [_decide(*cell) for cell in zip(chances, alone, possible, (sight.printed > 0).tolist(), strict=True)]


def looks_of(sight: Sight) -> Floats:
    """Give each cell's chance of each value, and at `OPEN` of being open, by its looks alone."""
    kinds = softmax(sight.kinds / TEMPERATURE)
    return _looks(kinds, softmax(sight.digits / TEMPERATURE), _ghost_chances(sight, kinds))


def read_long_number(crop: Crop) -> Reading:
    """Read a grand total, which may have four digits."""
    sight = network.look([crop])
    kinds = softmax(sight.kinds / TEMPERATURE)
    ghost = 1 / (1 + np.exp(-sight.ghost))
    chances = _looks(kinds, softmax(sight.digits / TEMPERATURE), ghost, 10**4)[0]
    return _ranked(chances, bool(sight.printed[0] > 0))


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares


def _ghost_chances(sight: Sight, kinds: Floats) -> Floats:
    """Gives the chance that each cell's writing was rubbed out, by its looks and by the sheet's usual ink."""
    logits = sight.ghost
    pencilled = (kinds[:, BLANK] < 0.1) & (sight.ghost < 0) & (sight.printed < 0)
    if pencilled.sum() >= 5:  # the usual ink is taken on the faint side, since a long game may see two pens
        share = np.maximum(sight.ink, 0.01) / max(float(np.percentile(sight.ink[pencilled], 35)), 0.01)
        logits = logits + np.clip(5 * np.log(GHOST_SHARE / share), -5, 3)
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def _looks(kinds: Floats, digits: Floats, ghosts: Floats, size: int = OPEN) -> Floats:
    """Give each cell's chance of each value below `size`, and last of being open."""
    looks = np.zeros((len(kinds), size + 1), np.float32)
    for length, places in PLACES.items():
        if 10**length > size:  # too long to be any score
            looks[:, size // 2 : size] += kinds[:, STROKE + length, None] / (size // 2)
            continue
        numbers = kinds[:, STROKE + length, None]
        for place in places:
            numbers = (numbers[:, :, None] * digits[:, place, None]).reshape(len(kinds), -1)
        looks[:, : 10**length] += numbers
    looks[:, 0] += kinds[:, STROKE]
    looks[:, size] = kinds[:, BLANK] + looks.sum(1) * ghosts
    looks[:, :size] *= 1 - ghosts[:, None]
    return looks


def _priors(allowed: Sequence[Allowed], looks: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Gives each cell's prior for each value, and which values are possible there.

    The prior follows the given weights, then the other cells that have the same, and how full the sheet is.
    """
    priors, possible = np.zeros_like(looks), np.ones(looks.shape, bool)
    alike = defaultdict(list)
    for cell, values in enumerate(allowed):
        weights = values if values is None or isinstance(values, Mapping) else dict.fromkeys(values, 1.0)
        alike[frozenset(each for each in (weights or {}).items() if 0 <= each[0] < OPEN)].append(cell)
    open_share = (looks[:, OPEN].sum() + 2) / (len(looks) + 4)
    for weighed, cells in alike.items():
        if not weighed:
            priors[cells] = 1
            continue
        given = np.zeros(OPEN + 1, np.float32)
        for value, weight in weighed:
            given[value] = max(weight, 1e-6)
        given = _shares(given)
        given[OPEN] = np.clip(open_share, 0.02, 0.3)
        seen = _shares(looks[cells] * (given + SLIP)) * (given > 0)
        priors[cells] = _shares(12 * given + seen.sum(0) - seen) + SLIP
        possible[cells] = given > 0
    return priors, possible


def _likeness(sight: Sight, kinds: Floats, chances: Floats) -> Floats:
    """Says how like the sheet's surely read examples of each digit the writing at each place of each cell is."""
    examples: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for cell, value in enumerate(chances.argmax(1).tolist()):
        text = str(value)
        handwritten = value != OPEN and sight.printed[cell] < 0
        if handwritten and chances[cell, value] > 0.95 and kinds[cell, STROKE + len(text)] > 0.8:
            for place, digit in zip(PLACES[len(text)], text, strict=True):
                examples[int(digit)].append((cell, place))
    shapes = sight.shapes.astype(np.float32)
    shapes /= np.linalg.norm(shapes, axis=-1, keepdims=True) + 1e-6
    likeness = np.full(sight.digits.shape, np.nan, np.float32)
    for number, found in examples.items():
        if len(found) >= 4:
            cells, places = np.array(found).T
            cosines = np.tensordot(shapes, shapes[cells, places], (2, 1))
            cosines[cells, :, np.arange(len(cells))] = -1  # a cell is no witness for itself
            likeness[..., number] = np.sort(cosines)[..., -2:].mean(-1)
    # A digit with too few examples is neither helped nor hindered against the likeliest by looks.
    best = np.nan_to_num(likeness).max(-1, keepdims=True)
    return np.where(np.isnan(likeness), np.minimum(best, 0.85), likeness)


def _decide(chances: Floats, looks: Floats, possible: NDArray[np.bool_], printed: bool) -> Reading:
    """Choose one cell's reading from its chances in context and by its looks alone.

    An impossible number is read only if it is clear. For any other cell, only what its row can hold is offered.
    """
    plainest, could_be = int(looks.argmax()), float(looks[possible].sum())
    # Nobody means 48 by a Large Straight, though another hand's score may well land in its row.
    is_unheard_of = possible[:OPEN].sum() == 2 and plainest % 5
    if not possible[plainest] and looks[plainest] >= CLEAR and could_be < RIVAL / (5 if is_unheard_of else 1):
        return Reading(plainest, float(looks[plainest]), [], False, {plainest: float(looks[plainest])}, printed)
    astray = max(float(chances[~possible].sum()), 1.5 * (1 - SURE) * (1 - could_be >= SUSPECT))
    chances = (chances + 1e-30) * possible
    chances[OPEN] *= 0.01 if astray > 0.5 and looks[OPEN] < 0.01 else 1  # something is written, whatever it is
    return _ranked(_shares(chances) * (1 - min(astray, 0.5)), printed)


def _ranked(chances: Floats, printed: bool) -> Reading:
    """Make a reading of a table of chances, the last of which is that of an open cell."""
    likely = np.flatnonzero(chances > 1e-6)
    order = likely[np.argsort(-chances[likely])].tolist()
    ranked = {None if at == len(chances) - 1 else at: float(chances[at]) for at in order}
    value, *others = list(ranked)[:4]
    others = [other for rank, other in enumerate(others) if rank == 0 or ranked[other] > 0.002]
    return Reading(value, ranked[value], others, ranked[value] < SURE, ranked, printed)
