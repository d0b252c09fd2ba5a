"""A place on a pictured sheet, its reading, a doubt about that, and weighing a witness. It needs no library."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Value

#: The lines of totals that are read, and the name of each among the rows of a doubt.
TOTALS = {
    "upper": "upper-total",
    "upper-with-bonus": "upper-with-bonus",
    "lower": "lower-total",
    "column": "total",
    "grand": "grand-total",
}
SURE = 0.98  # a reading less likely than this is a doubt
_TRUST = 60  # by which a witness, such as the game, multiplies a reading's odds


@dataclass(frozen=True)
class Reading:
    """What one cell holds: a score, or None if it is open."""

    value: int | None
    sure: float  # the chance that `value` is right
    others: list[int | None]  # up to three other readings, likeliest first
    doubtful: bool
    chances: Mapping[int | None, float] = field(default_factory=dict)  # of each reading above one in a million
    printed: bool = False  # it looks like print rather than handwriting
    unseen: bool = False  # glare, a shadow or a thumb hides it, so that it could hold anything
    inky: bool = False  # it is so much inkier than the other cells that one score may be written over another


class Place(NamedTuple):
    """A score cell, or a column's total."""

    line: Line
    column: int

    @property
    def key(self) -> str:
        return TOTALS.get(self.line.shows, self.line.shows) if not self.line.row else self.line.row.key

    @property
    def label(self) -> str:
        return self.line.label if self.line.shows == "grand" else f"{self.line.label}, column {self.column}"


class Doubt(NamedTuple):
    place: Place
    read: Value
    others: list[Value]
    #: Anything but unclear writing that raised it, as a sentence.
    why: str = ""
    #: Whether the cell can't be seen at all.
    is_unseen: bool = False


def favouring(reading: Reading, value: Value, trust: float = _TRUST) -> Reading:
    """Weigh in a witness for one value. If that changes the best reading, it stays in doubt."""
    weights = {each: chance * (trust if each == value else 1) for each, chance in reading.chances.items()}
    whole = sum(weights.values())
    chances = {each: weights[each] / whole for each in sorted(weights, key=weights.__getitem__, reverse=True)}
    best, *others = chances
    if not reading.unseen:
        others = [each for each in others if each in (reading.value, value, *reading.others)][:3]
    doubtful = chances[best] < SURE or best != reading.value or reading.unseen
    return replace(reading, value=best, sure=chances[best], others=others, doubtful=doubtful, chances=chances)


def is_impossible(place: Place, reading: Reading, rules: HouseRules) -> bool:
    """Whether the pencil more likely than not says what the row can't hold. No witness may bend that."""
    row, value = place.line.row, reading.value
    return bool(row and value is not None and reading.sure > 0.5 and why_impossible(value, row, rules))
