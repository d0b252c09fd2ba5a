"""One player's sheet as it was read from a picture: its readings, its doubts, and the answers to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from PIL import Image

from companion.files.days import UNKNOWN
from companion.rules.house import HouseRules
from companion.rules.lines import SUMS, Line
from companion.rules.rows import Row
from companion.rules.scoring import possible_values, why_impossible
from companion.rules.sheet import Sheet, Value
from companion.sheets.check.written_sheet import FILE_NAME, Sum, Written, WrittenSheet
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box
from companion.sheets.photo.doubts import Doubt, Place, Reading, favouring, is_impossible
from companion.sheets.photo.pictures import FlatPage, Grey
from companion.sheets.photo.proving import find_proved_cells
from companion.sheets.photo.rivals import Rivals, rivals_of
from companion.sheets.photo.totals import CheckedColumn

if TYPE_CHECKING:
    from companion.sheets.photo.their_page import TheirPage

#: What a proof says of a cell.
MARKS = AS_READ, IN_DOUBT, ANSWERED, MISTAKEN = ("as read", "in doubt", "answered", "impossible, or adds up wrong")
_CLOSE = "The game is close, and this is one of the least sure cells."
_UNSURE_ROW = "Which row this is, is not sure."
_MOST_OFFERED = 6
_SAME_PENCIL, _TELLING_CELLS = 0.72, 6


class _Weighed(NamedTuple):
    readings: dict[Place, Reading]
    doubts: dict[Place, Doubt]
    #: The totals that can't be judged yet.
    unsettled: set[Place]


@dataclass(frozen=True, eq=False)
class PhotoSheet:
    file: str
    #: Counted from 1, in a file of several pages.
    page: int | None
    rules: HouseRules
    code: PageCode | None
    geometry: FlatPage
    boxes: Mapping[Place, Box]
    readings: Mapping[Place, Reading]
    #: The writing of each score cell in small, by the rules' rows and then by column.
    pencil: Grey | None = None
    #: For a sheet that we did not print, how its rows were named.
    theirs: "TheirPage | None" = None
    #: How many sheets were read in its file; and among all there, the numbers of those that could not be.
    in_file: int = 1
    lost: tuple[int, ...] = ()
    answers: Mapping[Place, Value] = field(default_factory=dict)
    #: The cells that are asked about only because the game is close.
    rechecks: tuple[Place, ...] = ()
    #: The cells that hold what the game itself does.
    as_in_game: frozenset[Place] = frozenset()
    #: A plan is made again after each answer, so what was worked out for this sheet is kept.
    worked_out: dict[object, Any] = field(default_factory=dict, init=False)

    @property
    def image(self) -> Grey:
        """The page, straightened and in even light."""
        return np.asarray(Image.open(BytesIO(self.geometry.jpeg)))

    def box(self, place: Place) -> Box:
        return self.boxes[place]

    def of_their(self, page: "TheirPage") -> "PhotoSheet":
        """Read a sheet that we did not print, with its rows named so."""
        if page is self.theirs:
            return self
        if page not in self.worked_out:
            readings, boxes = page.read()
            places = {row: at for at, row in page.naming.rows.items()}
            pencil = page.card.pencil[[places[row] for row in self.rules.shape.rows]]
            self.worked_out[page] = replace(self, boxes=boxes, readings=readings, pencil=pencil, theirs=page)
        return cast(PhotoSheet, self.worked_out[page])

    def answered(self, answers: Mapping[Place, Value], rechecks: tuple[Place, ...] = ()) -> "PhotoSheet":
        if not answers and not rechecks:
            return self
        if (key := (*answers.items(), rechecks)) not in self.worked_out:
            self.worked_out[key] = replace(self, answers={**self.answers, **answers}, rechecks=rechecks)
        return cast(PhotoSheet, self.worked_out[key])

    def is_same_paper(self, other: "PhotoSheet") -> bool:
        """Whether another picture shows this very sheet: the same strokes, and not only the same scores."""
        if self.pencil is None or other.pencil is None or self.pencil.shape != other.pencil.shape:
            return False
        both = (self._scores > 0) & (other._scores > 0)
        if both.sum() < _TELLING_CELLS or (self._scores == other._scores)[both].mean() < 0.85:
            return False
        if self.code and other.code and self.code.seat != other.code.seat:
            return False
        one, two = (each[both].reshape(both.sum(), -1).astype(float) for each in (self.pencil, other.pencil))
        one, two = (each - each.mean(1, keepdims=True) for each in (one, two))
        alike = (one * two).sum(1) / (np.linalg.norm(one, axis=1) * np.linalg.norm(two, axis=1) + 1)
        return bool(np.median(alike) > _SAME_PENCIL)

    def beside(self, held: Sheet) -> "PhotoSheet":
        """Weigh in the scores that a game already holds. Its zeros may have moved since, and say nothing."""
        readings = dict(self.readings)
        for place, reading in self.readings.items():
            row = place.line.row
            if row and held.shape == self.rules.shape and (value := held.at(row, place.column)):
                if reading.unseen:  # no play changes a score
                    readings[place] = Reading(value, 1, [], False, {value: 1})
                elif not is_impossible(place, reading, self.rules):
                    readings[place] = favouring(reading, value)
        cells = [(place, place.line.row) for place in readings if held.shape == self.rules.shape]
        agreed = [place for place, row in cells if row and held.at(row, place.column) == readings[place].value]
        as_in_game = frozenset(place for place in agreed if readings[place].value is not None)
        return replace(self, readings=readings, as_in_game=as_in_game)

    @cached_property
    def values(self) -> dict[Place, Value]:
        """The best reading of each cell and total, or the answer about it."""
        return {place: reading.value for place, reading in self._weighed.readings.items()}

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What is still in doubt: the cells in reading order, and then the totals."""
        doubts, order = dict(self._weighed.doubts), {place: number for number, place in enumerate(self.readings)}
        for place, rival in self._in_unsure_rows.items():
            own = doubts.get(place, Doubt(place, self.values[place], []))
            instead = self.values[rival] if rival else None
            is_possible = place.line.row and not why_impossible(instead or 0, place.line.row, self.rules)
            others = [*own.others, instead] if is_possible and instead not in (own.read, *own.others) else own.others
            doubts[place] = own if own.is_unseen else own._replace(others=others, why=_UNSURE_ROW)
        for place in self.rechecks:
            doubts.setdefault(place, Doubt(place, self.values[place], self.rivals[place].values[:2], _CLOSE))
        return sorted(doubts.values(), key=lambda doubt: (not doubt.place.line.row, order[doubt.place]))

    @cached_property
    def unproved(self) -> list[Place]:
        """The cells that are neither proved, nor in doubt, nor answered for, in reading order."""
        proved = find_proved_cells(self.sheet, self._as_answered, self.rules, bool(self.code and self.code.game))
        settled = {*proved, *self.as_in_game, *self.answers, *(doubt.place for doubt in self.doubts)}
        return [place for place in self.readings if place.line.row and place not in settled]

    @cached_property
    def rivals(self) -> dict[Place, Rivals]:
        """What else each cell that has not been answered for might hold, in the light of the totals."""
        return rivals_of(self.sheet, self._as_answered, self.answers, self.rules)

    def other_scores(self, place: Place) -> list[Value]:
        """Give what else a cell may hold, in order: all that its row can, or the likeliest few."""
        if not place.line.row:
            return []
        possible = [value for value in possible_values(place.line.row, self.rules) if value != self.values[place]]
        chances = self.readings[place].chances
        return [*sorted(sorted(possible, key=lambda value: -chances.get(value, 0))[:_MOST_OFFERED])]

    @property
    def has_gaps(self) -> bool:
        """Whether some cell is unseen, or some row's name unsure."""
        return bool(self._in_unsure_rows) or any(doubt.is_unseen for doubt in self.doubts)

    @property
    def marks(self) -> dict[Place, str]:
        """Give one of `MARKS` for each cell that is more than just read."""
        marks = dict.fromkeys(self.answers, ANSWERED) | dict.fromkeys(self.mistakes, MISTAKEN)
        return marks | {doubt.place: IN_DOUBT for doubt in self.doubts}

    @cached_property
    def impossible(self) -> list[Doubt]:
        """The cells that clearly hold no possible score, and have not been answered for."""
        return [
            Doubt(place, value, [], why)
            for place, value in self.values.items()
            if place.line.row and value is not None and place not in self.answers and place not in self._weighed.doubts
            if (why := why_impossible(value, place.line.row, self.rules))
        ]

    @property
    def mistakes(self) -> list[Place]:
        """The cells that hold no possible score, and the totals that are clearly not what their cells give."""
        sheet, values, unsettled = self.sheet, self.values, self._weighed.unsettled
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
            for place, read, others, *_ in self.doubts
            if (row := place.line.row)
        }
        least, most = (
            self._sheet_of(self.values | {place: pick(values) for place, values in offered.items()}).total
            for pick in (min, max)
        )
        return least, most

    def close_up(self, box: Box, width: int, height: int) -> list[list[int]]:
        """Give a box of the page as rows of grey levels, with the darkest of its writing made black."""
        image = Image.fromarray(self.image)
        sides = np.array([(box.x - 0.7, box.y - 0.5), (box.right + 0.7, box.bottom + 0.5)])
        corners = (sides * image.width / self.geometry.width).clip(0, image.size).ravel().tolist()
        levels = np.asarray(image.resize((width, height), Image.Resampling.LANCZOS, tuple(corners)), float)
        paper = np.percentile(levels, 60) - 4
        ink = min(np.percentile(levels[height // 6 : -height // 6, width // 6 : -width // 6], 3), paper - 70)
        return list(np.interp(levels, (ink, paper), (0, 255)).astype(int).tolist())

    @cached_property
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
        values, unsettled = self.values, self._weighed.unsettled
        lines: dict[Line, list[Written]] = {}
        for place, value in values.items():
            lines.setdefault(place.line, []).append(Written(None if place in unsettled else value))
        scores = {line.row: cells for line, cells in lines.items() if line.row}
        rows = RowsOfPicture({row: scores[row] for row in self.rules.shape.rows})
        rows.photo = self
        sums = [Sum(line.label, (line.shows,), cells) for line, cells in lines.items() if not line.row]
        return sheet._replace(rows=rows, sums=sums)

    @cached_property
    def _in_unsure_rows(self) -> dict[Place, Place | None]:
        """The unanswered cells of rows whose names are not sure, each with the cell that may be the right one."""
        unsure = self.theirs.unsure() if self.theirs else {}
        return {place: rival for place, rival in unsure.items() if place not in self.answers}

    @cached_property
    def _scores(self) -> Grey:
        return np.array([[value or 0 for value in self.sheet.row(row)] for row in self.rules.shape.rows])

    def _sheet_of(self, values: Mapping[Place, Value]) -> Sheet:
        rows: dict[Row, list[Value]] = {}
        for place, value in values.items():
            if place.line.row:
                rows.setdefault(place.line.row, []).append(value)
        return Sheet.of(self.rules.shape, rows)

    @property
    def _as_answered(self) -> dict[Place, Reading]:
        """The readings by looks alone, with each answer as a certain one."""
        certain = {place: Reading(value, 1, [], False, {value: 1}) for place, value in self.answers.items()}
        return {**self.readings, **certain}

    @cached_property
    def _weighed(self) -> _Weighed:
        """Hold the cells against their columns' totals, and then against the grand total."""
        readings = self._as_answered
        sheet = self._sheet_of({place: each.value for place, each in readings.items()})
        doubts: dict[Place, Doubt] = {}
        unsettled: set[Place] = set()
        vouched: set[Place] = set()
        grand = [place for place in readings if place.line.shows == "grand"]
        for column in self.rules.shape.columns:
            own = {place: each for place, each in readings.items() if place.column == column and place not in grand}
            checked = CheckedColumn(sheet, own, self.rules)
            sheet, readings, doubts = checked.sheet, readings | checked.readings, doubts | checked.doubts
            unsettled, vouched = unsettled | checked.unsettled, vouched | checked.confirmed
        if grand:
            own = {place: each for place, each in readings.items() if place.line.row or place in grand}
            checked = CheckedColumn(sheet, own, self.rules, vouched)
            left = {place: each for place, each in doubts.items() if each.why or checked.readings[place].doubtful}
            changed = {at: each for at, each in checked.doubts.items() if at not in left or each.read != left[at].read}
            readings, doubts, unsettled = readings | checked.readings, left | changed, unsettled | checked.unsettled
        return _Weighed(readings, doubts, unsettled)


class RowsOfPicture(dict[Row, list[Written]]):
    """A written sheet's rows, which remember what they were read from wherever the sheet is passed."""

    photo: PhotoSheet
