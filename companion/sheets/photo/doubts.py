"""A place on a pictured sheet, a doubt about it, and weighing a witness for its reading."""

from dataclasses import replace
from typing import NamedTuple

from companion.rules.house import HouseRules
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Value
from companion.sheets.lines import Line
from companion.sheets.photo.handwriting import SURE, Reading

#: The lines of column totals that are read, and the name of each among the rows of a doubt.
TOTALS = {"upper": "upper-total", "upper-with-bonus": "upper-with-bonus", "lower": "lower-total", "column": "total"}
_TRUST = 60  # by which agreeing with a total or with the game multiplies a reading's odds


class Place(NamedTuple):
    """A score cell, or a column's total."""

    line: Line
    column: int

    @property
    def key(self) -> str:
        return TOTALS.get(self.line.shows, self.line.shows) if not self.line.row else self.line.row.key

    @property
    def label(self) -> str:
        return f"{self.line.label}, column {self.column}"


class Doubt(NamedTuple):
    place: Place
    read: Value
    others: list[Value]
    #: Anything but unclear writing that raised it, as a sentence.
    why: str = ""


def favouring(reading: Reading, value: Value) -> Reading:
    """Weigh in a witness for one value. If that changes the best reading, it stays in doubt."""
    weights = {each: chance * (_TRUST if each == value else 1) for each, chance in reading.chances.items()}
    whole = sum(weights.values())
    chances = {each: weights[each] / whole for each in sorted(weights, key=weights.__getitem__, reverse=True)}
    best, *others = chances
    others = [each for each in others if each in (reading.value, value, *reading.others)][:3]
    doubtful = chances[best] < SURE or best != reading.value
    return replace(reading, value=best, sure=chances[best], others=others, doubtful=doubtful, chances=chances)


def is_impossible(place: Place, reading: Reading, rules: HouseRules) -> bool:
    """Whether the pencil more likely than not says what the row can't hold. No witness may bend that."""
    row, value = place.line.row, reading.value
    return bool(row and value is not None and reading.sure > 0.5 and why_impossible(value, row, rules))
