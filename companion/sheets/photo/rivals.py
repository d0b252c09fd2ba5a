"""What else each cell might hold, with what odds, and what that would do to the sheet's total."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from companion.rules.house import HouseRules
from companion.rules.lines import SUMS
from companion.rules.scoring import possible_values
from companion.rules.sheet import Sheet, Value
from companion.sheets.photo.doubts import Place, Reading
from companion.sheets.photo.network import Floats
from companion.sheets.photo.totals import SLIP, bonus_gained, counts_in, totals_in_pencil

_HUMILITY = 0.85  # the power to which odds are raised, since the network is wrong more often than its long odds say
_LEAST, _LEAST_IF_BELIED = 2e-6, 1e-4  # the odds of any possible score, however it looks; and under a total that is off


class Rivals(NamedTuple):
    """A cell's other possible readings, the likeliest first."""

    values: list[Value]
    odds: Floats
    #: What each would add to the sheet's total.
    gains: Floats


def rivals_of(
    sheet: Sheet, readings: Mapping[Place, Reading], answered: Collection[Place], rules: HouseRules
) -> dict[Place, Rivals]:
    totals = totals_in_pencil(readings)
    sums = {total: SUMS[total.line.shows](sheet, total.column) for total in totals}
    found = {}
    for place, reading in readings.items():
        if not (row := place.line.row) or place in answered or reading.printed:
            continue
        own, witnesses = sheet.at(row, place.column) or 0, [each for each in totals if counts_in(place, each)]
        belied = sum(readings[total].chances.get(sums[total], 0) < SLIP for total in witnesses)
        ranked, own_chance = [], reading.chances.get(sheet.at(row, place.column), 1)
        for value in {*possible_values(row, rules)} - {own}:
            bonus = bonus_gained(sheet, place, value)
            odds = (reading.chances.get(value, 0) / own_chance) ** _HUMILITY + (_LEAST_IF_BELIED if belied else _LEAST)
            for total in witnesses:
                says, now = readings[total].chances, sums[total]
                then = now + value - own + (0 if total.line.shows == "upper" else bonus)
                odds *= (says.get(then, 0) + SLIP) / (says.get(now, 0) + SLIP)
            # Under a total that is not borne out, two cells may be wrong at once.
            ranked.append((min(odds * 4**belied, 1), value - own + bonus, value))
        odds_each, gains, values = zip(*sorted(ranked, reverse=True), strict=True)
        found[place] = Rivals(list(values), np.array(odds_each, np.float32), np.array(gains, np.float32))
    return found
