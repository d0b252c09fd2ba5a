"""How well a sheet's written totals would notice that one of its cells was misread.

A total that agrees is no proof by itself. It may be so unclear that it would agree with another score too. Or two
mistakes may cancel: a 4 read as 6, in a column where an unclear 15 is taken for 13.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.rules.house import HouseRules
from companion.rules.lines import SUMS
from companion.rules.scoring import possible_values
from companion.rules.sheet import Sheet, Value
from companion.sheets.photo.doubts import Place, Reading
from companion.sheets.photo.totals import SLIP, bonus_gained, counts_in

# These were chosen on made-up photos other than those that are measured.
_HUMILITY = 0.5  # the power to which a cell's own odds are raised, since it is the sure mistakes that are looked for
_LEAST_ODDS = 0.003  # of any possible score, however the cell looks
_UNCLEAR = 0.02  # the odds from which another cell's rival reading may be what cancels a mistake
_MOST_UNCLEAR = 60
_REACH = 300  # points each way, within which a total's other readings are weighed

Numbers = NDArray[Any]


class _Rival(NamedTuple):
    odds: float
    cell: Place
    value: Value


class Witnesses:
    """`readings` are by looks alone, and `sheet` has the values that were chosen."""

    def __init__(self, sheet: Sheet, readings: Mapping[Place, Reading], totals: list[Place], rules: HouseRules) -> None:
        self._sheet, self._readings, self._totals, self._rules = sheet, readings, totals, rules
        self._takes_bonus = np.array([total.line.shows != "upper" for total in totals])
        self._fits = np.array([self._fit_by_shift(total) for total in totals])
        self._unclear = self._unclear_rivals()
        self._unclear_shifts = np.vstack(
            [np.zeros(len(totals), int), *(self._shifts(rival.cell, [rival.value]) for rival in self._unclear)]
        )
        self._unclear_fits = self._fit(self._unclear_shifts)

    def odds_of_misreading(self, cell: Place) -> float:
        """Give the odds that a cell holds another score, whether or not one unclear cell does too."""
        row, own = cell.line.row, self._value(cell)
        values: list[Value] = [value for value in possible_values(row, self._rules) if value != own] if row else []
        by_looks = np.array([self._odds(cell, value) for value in values]) ** _HUMILITY + _LEAST_ODDS
        misread = by_looks @ self._fit(self._shifts(cell, values)[:, None] + self._unclear_shifts)
        anywhere = np.array([1, *(0 if rival.cell == cell else rival.odds for rival in self._unclear)])
        # A likely mistake in another column would outweigh this column's, so those are weighed by themselves too.
        nearby = anywhere * [True, *(rival.cell.column == cell.column for rival in self._unclear)]
        return max(float((misread @ odds) / (self._unclear_fits @ odds)) for odds in (anywhere, nearby))

    def _value(self, cell: Place) -> Value:
        return self._sheet.at(cell.line.row, cell.column) if cell.line.row else None

    def _odds(self, cell: Place, value: Value) -> float:
        chances = self._readings[cell].chances
        return chances.get(value, 0) / chances.get(self._value(cell), 1e-6)

    def _unclear_rivals(self) -> list[_Rival]:
        rivals = [
            _Rival(odds, cell, value)
            for cell, reading in self._readings.items()
            if cell.line.row
            for value in reading.chances
            if (value or 0) != (self._value(cell) or 0) and (odds := self._odds(cell, value)) > _UNCLEAR
        ]
        return sorted(rivals, key=lambda rival: -rival.odds)[:_MOST_UNCLEAR]

    def _fit_by_shift(self, total: Place) -> Numbers:
        """Say how well a total's writing fits each number near its sum, beside how well it fits the sum."""
        its_sum, fits = SUMS[total.line.shows](self._sheet, total.column), np.full(2 * _REACH + 1, SLIP)
        for value, chance in self._readings[total].chances.items():
            if value is not None and abs(value - its_sum) < _REACH:
                fits[value - its_sum + _REACH] += chance
        return np.asarray(fits / fits[_REACH])

    def _shifts(self, cell: Place, values: list[Value]) -> Numbers:
        """Give what each of these values in a cell would add to each total."""
        gains = np.array([(value or 0) - (self._value(cell) or 0) for value in values])
        bonuses = np.array([bonus_gained(self._sheet, cell, value) for value in values])
        counts = np.array([counts_in(cell, total) for total in self._totals])
        return np.asarray((gains[:, None] + bonuses[:, None] * self._takes_bonus) * counts)

    def _fit(self, shifts: Numbers) -> Numbers:
        """Say how well all the totals fit their sums, when those are shifted. The last axis is by total."""
        places = shifts.clip(-_REACH, _REACH) + _REACH
        return np.asarray(self._fits[np.arange(len(self._totals)), places].prod(-1))
