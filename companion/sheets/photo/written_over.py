"""Doubting a cell that is much inkier than the others, as it is when one score was written over another."""

from collections.abc import Mapping

import numpy as np

from companion.rules.sheet import Value
from companion.sheets.photo.doubts import Place, Reading
from companion.sheets.photo.network import Floats
from companion.sheets.photo.pictures import Grey

_INKY = 2.2  # times the ink that three cells in four keep within
_FEWEST_CELLS = 8  # to compare with
_TRUST = 0.8  # in the best reading of such a cell, at most


def find_inky_cells(readings: Mapping[Place, Reading], pencil: Mapping[Place, Grey]) -> list[Place]:
    """Compare the ink in each pencilled score with the others', allowing for its number of digits."""
    pencilled = {
        place: reading.value
        for place, reading in readings.items()
        if reading.value is not None and not reading.printed and not reading.unseen
    }
    inks = {place: _ink_for_its_length(pencil[place], value) for place, value in pencilled.items()}
    usual = [ink for place, ink in inks.items() if pencilled[place]]  # a zero may be only a dash
    if len(usual) < _FEWEST_CELLS:
        return []
    most = _INKY * np.percentile(usual, 75)
    return [place for place, ink in inks.items() if ink > most]


def _ink_for_its_length(pencil: Grey, value: int) -> float:
    """Darkness is cubed, so that strokes which were gone over count for more than wide ones."""
    length = sum(0.6 if digit == "1" else 1 for digit in str(value))
    return float(((255.0 - pencil) ** 3).mean() / (length + 1))


def doubt_as_written_over(reading: Reading, looks: Floats, usual: Mapping[int, float]) -> Reading:
    """Make a doubt that offers only possible scores. Two numbers on top of each other often read as neither."""
    weights = {value: weight * (float(looks[value]) ** 0.5 + 1e-4) for value, weight in usual.items()}
    whole = sum(weights.values())
    best = reading.value if reading.value in weights else max(weights, key=weights.__getitem__)
    trust = _TRUST * reading.sure if best == reading.value else 0
    chances: dict[Value, float] = {value: (1 - trust) * weight / whole for value, weight in weights.items()}
    chances[best] += trust
    others = sorted(chances.keys() - {best}, key=lambda value: -chances[value])
    chances = {value: chances[value] for value in (best, *others)}
    return Reading(best, min(chances[best], _TRUST), others[:3], True, chances, inky=True)
