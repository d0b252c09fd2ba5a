"""One player's sheet as it was read from a picture: its readings, its doubts, and the answers to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from PIL import Image

from companion.files.days import UNKNOWN
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Sheet, Value
from companion.sheets.check.written_sheet import FILE_NAME, Sum, Written, WrittenSheet
from companion.sheets.lines import SUMS, Line
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box, Geometry
from companion.sheets.photo.doubts import Doubt, Place, favouring, is_impossible
from companion.sheets.photo.handwriting import Reading
from companion.sheets.photo.pictures import Grey
from companion.sheets.photo.totals import CheckedColumn

IN_DOUBT, ANSWERED, WRONG = "in doubt", "answered", "impossible, or adds up wrong"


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
                readings[place] = reading if is_impossible(place, reading, self.rules) else favouring(reading, value)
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

    @property
    def marks(self) -> dict[Place, str]:
        """The cells that are not simply as read, and what is to be said of each."""
        doubted = dict.fromkeys((doubt.place for doubt in self.doubts), IN_DOUBT)
        return dict.fromkeys(self.answers, ANSWERED) | dict.fromkeys(self.mistakes, WRONG) | doubted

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
            day=code.day if code else UNKNOWN,
            name_guessed_from="" if code and code.name else FILE_NAME,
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
            checked = CheckedColumn(
                self._sheet_of({place: each.value for place, each in readings.items()}), own, self.rules
            )
            readings |= checked.readings
            doubts |= checked.doubts
            unsettled |= checked.unsettled
        return {place: reading.value for place, reading in readings.items()}, doubts, unsettled


class RowsOfPicture(dict[Row, list[Written]]):
    """A written sheet's rows, which remember what they were read from wherever the sheet is passed."""

    photo: PhotoSheet
