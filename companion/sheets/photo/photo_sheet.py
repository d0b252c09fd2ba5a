"""One player's sheet as it was read from a picture: its readings, its doubts, and the answers to them.

A total, or what a game already holds, may settle a doubt by agreeing with the pencil, or raise one by disagreeing.
Neither ever changes a reading without leaving it in doubt.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image

from companion.rules.house import HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Sheet, Value
from companion.sheets.check.written_sheet import Sum, Written, WrittenSheet
from companion.sheets.layout import SUMS, Line
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box, Geometry
from companion.sheets.photo.handwriting import SURE, Reading
from companion.sheets.photo.pictures import Grey

#: The lines of column totals that are read, and the name of each among the rows of a doubt.
TOTALS = {"upper": "upper-total", "upper-with-bonus": "upper-with-bonus", "lower": "lower-total", "column": "total"}

_AGREES = 0.01  # a total that is this likely to say what its cells give is taken to say so
_DISAGREES = 1e-4  # and one that is less likely than this, and clear, is wrong
_RIVAL = 1e-4  # another reading of a cell that is this likely is offered, if it would put a total right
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


def _is_impossible(place: Place, reading: Reading, rules: HouseRules) -> bool:
    """Whether the pencil more likely than not says what the row can't hold. No witness may bend that."""
    row, value = place.line.row, reading.value
    return bool(row and value is not None and reading.sure > 0.5 and why_impossible(value, row, rules))


@dataclass(frozen=True, eq=False)
class PhotoSheet:
    file: str
    #: Counted from 1, in a file of several pages.
    page: int | None
    rules: HouseRules
    code: PageCode | None
    geometry: Geometry
    #: The page, straightened and in even light.
    image: Grey
    readings: Mapping[Place, Reading]
    answers: Mapping[Place, Value] = field(default_factory=dict)

    def box(self, place: Place) -> Box:
        return next(band for band in self.geometry.bands if band.line == place.line).cells[place.column - 1]

    def answered(self, place: Place, value: Value) -> "PhotoSheet":
        return replace(self, answers={**self.answers, place: value})

    def beside(self, held: Sheet) -> "PhotoSheet":
        """Weigh in the scores that a game already holds. Its zeros may have moved since, and say nothing."""
        readings = dict(self.readings)
        for place, reading in self.readings.items():
            row = place.line.row
            if row and held.shape == self.rules.shape and (value := held.at(row, place.column)):
                readings[place] = reading if _is_impossible(place, reading, self.rules) else favouring(reading, value)
        return replace(self, readings=readings)

    @property
    def values(self) -> dict[Place, Value]:
        """The best reading of each cell and total, or the answer about it."""
        return self._weighed[0]

    @property
    def doubts(self) -> list[Doubt]:
        """What is still in doubt: the cells in reading order, and then the totals."""
        return sorted(self._weighed[1].values(), key=lambda doubt: (not doubt.place.line.row, self._order[doubt.place]))

    @property
    def impossible(self) -> list[Doubt]:
        """The cells that clearly hold no possible score, and have not been answered for."""
        return [
            Doubt(place, value, [], why)
            for place, value in self.values.items()
            if place.line.row and value is not None and place not in self.answers and place not in self._weighed[1]
            if (why := why_impossible(value, place.line.row, self.rules))
        ]

    @property
    def mistakes(self) -> list[Place]:
        """The cells that hold no possible score, and the totals that are clearly not what their cells give."""
        sheet, (values, _, unsettled) = self.sheet, self._weighed
        return [
            place
            for place, value in values.items()
            if value is not None and place not in unsettled
            if (
                why_impossible(value, place.line.row, self.rules)
                if place.line.row
                else value != SUMS[place.line.shows](sheet, place.column)
            )
        ]

    def total_range(self) -> tuple[int, int]:
        """Give the least and the most that the sheet could total, over the possible readings of its doubts."""
        offered = {
            place: [read or 0, *(each or 0 for each in others if not why_impossible(each or 0, row, self.rules))]
            for place, read, others, _ in self.doubts
            if (row := place.line.row)
        }
        least, most = (
            self._sheet_of(self.values | {place: pick(values) for place, values in offered.items()}).total
            for pick in (min, max)
        )
        return least, most

    def close_up(self, box: Box, width: int, height: int) -> list[list[int]]:
        """Give a box of the page as rows of grey levels, with the darkest of its writing made black."""
        mm = self.image.shape[1] / self.geometry.width
        corners = tuple(side * mm for side in (box.x - 0.7, box.y - 0.5, box.right + 0.7, box.bottom + 0.5))
        levels = np.asarray(
            Image.fromarray(self.image).resize((width, height), Image.Resampling.LANCZOS, corners), float
        )
        paper = np.percentile(levels, 60) - 4
        ink = min(np.percentile(levels[height // 6 : -height // 6, width // 6 : -width // 6], 3), paper - 70)
        return list(np.interp(levels, (ink, paper), (0, 255)).astype(int).tolist())

    @property
    def sheet(self) -> Sheet:
        return self._sheet_of(self.values)

    def written(self, guessed_name: str) -> WrittenSheet:
        """Give the best readings, under the name in the code or else under one made of the file's."""
        code = self.code
        sheet = WrittenSheet(
            name=code.name if code and code.name else guessed_name,
            rows={},
            sums=[],
            file=self.file,
            stamp=code.stamp(self.rules) if code and code.seat else None,
            day=code.day if code else None,
            name_guessed_from="" if code and code.name else "the file's name",
        )
        return self.onto(sheet)

    def onto(self, sheet: WrittenSheet) -> WrittenSheet:
        """Put the best readings on a sheet. A total that a doubt may explain is left out."""
        values, _, unsettled = self._weighed
        lines: dict[Line, list[Written]] = {}
        for place, value in values.items():
            lines.setdefault(place.line, []).append(Written(None if place in unsettled else value))
        rows = RowsOfPicture({line.row: cells for line, cells in lines.items() if line.row})
        rows.photo = self
        sums = [Sum(line.label, (line.shows,), cells) for line, cells in lines.items() if not line.row]
        return sheet._replace(rows=rows, sums=sums)

    @cached_property
    def _order(self) -> dict[Place, int]:
        return {place: number for number, place in enumerate(self.readings)}

    def _sheet_of(self, values: Mapping[Place, Value]) -> Sheet:
        rows: dict[Row, list[Value]] = {}
        for place, value in values.items():
            if place.line.row:
                rows.setdefault(place.line.row, []).append(value)
        return Sheet.of(self.rules.shape, rows)

    @cached_property
    def _weighed(self) -> tuple[dict[Place, Value], dict[Place, Doubt], set[Place]]:
        """Hold the cells against the totals. Gives the values, the doubts, and the totals that can't be judged yet."""
        certain = {place: Reading(value, 1, [], False, {value: 1}) for place, value in self.answers.items()}
        readings = {**self.readings, **certain}
        doubts: dict[Place, Doubt] = {}
        unsettled: set[Place] = set()
        for column in self.rules.shape.columns:
            own = {place: reading for place, reading in readings.items() if place.column == column}
            checked = _Column(self._sheet_of({place: each.value for place, each in readings.items()}), own, self.rules)
            readings |= checked.readings
            doubts |= checked.doubts
            unsettled |= checked.unsettled
        return {place: reading.value for place, reading in readings.items()}, doubts, unsettled


class RowsOfPicture(dict[Row, list[Written]]):
    """A written sheet's rows, which remember what they were read from wherever the sheet is passed."""

    photo: PhotoSheet


class _Column:
    """One column's cells, held against its written totals."""

    def __init__(self, sheet: Sheet, readings: dict[Place, Reading], rules: HouseRules) -> None:
        self.sheet, self.readings, self.rules = sheet, readings, rules
        self.doubts: dict[Place, Doubt] = {}
        self.unsettled: set[Place] = set()
        totals = [place for place, reading in readings.items() if not place.line.row and reading.value is not None]
        for total in totals:
            self._prefer_what_adds_up(total)
        agreeing = [total for total in totals if self._chance(total, self.sheet) >= _AGREES]
        self.confirmed = {cell for total in agreeing for cell in self._cells_of(total)}
        for total in totals:
            if total in agreeing:
                self.readings[total] = replace(readings[total], value=self._sum(total, self.sheet))
            else:
                self._question(total)
        for cell, reading in readings.items():
            # A total can't tell a zero from an open cell.
            is_confirmed = cell in self.confirmed and (
                reading.value or {0, None} - {reading.value, *reading.others[:1]}
            )
            if is_confirmed and reading.doubtful and reading.sure > 0.5 and cell not in self.doubts:
                reading = favouring(reading, reading.value)
            if cell.line.row and reading.doubtful:
                self.doubts.setdefault(cell, Doubt(cell, reading.value, reading.others))

    def _cells_of(self, total: Place) -> list[Place]:
        shape = self.sheet.shape
        rows = {"lower": shape.lower, "column": shape.rows}.get(total.line.shows, UPPER)
        return [place for place in self.readings if place.line.row in rows]

    def _sum(self, total: Place, sheet: Sheet) -> int:
        return SUMS[total.line.shows](sheet, total.column)

    def _chance(self, total: Place, sheet: Sheet) -> float:
        """How likely it is that the total says what the sheet's cells give."""
        return self.readings[total].chances.get(self._sum(total, sheet), 0)

    def _explanations(self, total: Place) -> Iterator[tuple[float, Place, Value, Sheet]]:
        """Give each other reading of one cell that would put the total right, with the chance of both."""
        for cell in self._cells_of(total):
            reading, row = self.readings[cell], cell.line.row
            for value, chance in reading.chances.items():
                if row and value != reading.value and chance >= _RIVAL:
                    sheet = self.sheet.write(row, cell.column, value)
                    if (fits := self._chance(total, sheet)) >= _AGREES:
                        yield chance * fits, cell, value, sheet

    def _says(self, total: Place) -> str:
        says, gives = self.readings[total].value, self._sum(total, self.sheet)
        return f"The column's {total.line.label} looks like {says}, and its cells give {gives}."

    def _prefer_what_adds_up(self, total: Place) -> None:
        """Where a cell is in doubt anyway, offer first the reading that the total bears out."""
        if self._chance(total, self.sheet) >= _AGREES:
            return
        for _, cell, value, sheet in sorted(self._explanations(total), key=lambda each: -each[0])[:1]:
            reading = self.readings[cell]
            may_change = reading.doubtful and cell not in self.doubts and not _is_impossible(cell, reading, self.rules)
            if may_change and (better := favouring(reading, value)).value == value:
                self.sheet, self.readings[cell] = sheet, better
                self.doubts[cell] = Doubt(cell, value, better.others)

    def _question(self, total: Place) -> None:
        """Raise the doubts that a total which disagrees calls for. With none, it is the player's mistake."""
        reading = self.readings[total]
        ranked = sorted(self._explanations(total), key=lambda each: -each[0])
        suspects = [(cell, value) for _, cell, value, _ in ranked if cell not in self.confirmed][:2]
        for cell, value in suspects:
            own = self.readings[cell]
            others = [value, *(each for each in own.others if each != value)][:3]
            self.doubts.setdefault(cell, Doubt(cell, own.value, others, self._says(total)))
        in_doubt = [
            cell for cell in self._cells_of(total) if self.readings[cell].doubtful and cell not in self.confirmed
        ]
        is_unclear = reading.doubtful or self._chance(total, self.sheet) > _DISAGREES or in_doubt
        if suspects or is_unclear or reading.printed:  # a printed total is out of date once the pencil has added to it
            self.unsettled.add(total)
        if is_unclear and not suspects and not reading.printed:
            gives = self._sum(total, self.sheet)
            others = [gives, *(each for each in reading.others if each != gives)][:3]
            self.doubts[total] = Doubt(total, reading.value, others, f"Its cells give {gives}.")
