"""Reading a sheet that we did not print: its rows by their names, and its totals by what they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from companion.rules.house import HouseRules
from companion.rules.lines import SUMS, Line
from companion.rules.rows import UPPER, Row
from companion.rules.sheet import TARGET, Sheet
from companion.sheets.layout import layout
from companion.sheets.page_geometry import Box
from companion.sheets.photo.card import Card
from companion.sheets.photo.design import Design
from companion.sheets.photo.doubts import TOTALS, Place, Reading
from companion.sheets.photo.handwriting import OPEN
from companion.sheets.photo.read_page import boxes_of, cells_of, read_lines
from companion.sheets.photo.row_names import Naming, Pins, name_rows, possible_share

_OVERRULED = 15  # by which the writing may fit a known design's order worse than the best order
_NEARLY_FULL = 0.8
_HIGHEST_SCORE = 50  # on a usual sheet; a row of higher numbers holds totals


@dataclass(frozen=True, eq=False)
class TheirPage:
    card: Card
    rules: HouseRules
    split_is_known: bool
    naming: Naming
    #: Whether the players have vouched for every row's name.
    is_confirmed: bool = False
    _renamed: "dict[object, TheirPage]" = field(default_factory=dict)

    @property
    def design(self) -> Design:
        rows = self.naming.rows
        return Design(tuple(row.key for row in rows.values()), self.card.label_marks[list(rows)])

    def renamed(self, pins: Pins, is_confirmed: bool) -> "TheirPage":
        """Name the rows again, around those that the players have named."""
        if (key := (*pins.items(), is_confirmed)) not in self._renamed:
            naming = name_rows(self.card, self.rules, self.split_is_known, pins)
            self._renamed[key] = replace(self, naming=naming, is_confirmed=is_confirmed, _renamed={})
        return self._renamed[key]

    def pins_by(self, design: Design) -> Pins | None:
        """Give the rows' names by a known design. None if the labels are others, or the writing belies them."""
        names = {row.key: row for row in self.rules.shape.rows}
        if set(design.keys) != set(names) or not (rows := design.rows_among(self.card.label_marks)):
            return None
        pins = {at: names[key] for at, key in rows.items()}
        return pins if self.renamed(pins, True).naming.fit > self.naming.fit - _OVERRULED else None

    def read(self) -> tuple[dict[Place, Reading], dict[Place, Box]]:
        """Read the score rows, and the totals that can be told for what they are."""
        card, lines = self.card, self._score_lines()
        sheet = self._sheet()
        ours = {line.shows: line for line in layout(self.rules).lines}
        lines |= {at: ours[kind] for at, kind in self._totals(sheet).items() if kind in TOTALS}
        readings, boxes = read_lines(card, lines, self.rules, self.split_is_known), boxes_of(card, lines)
        for row, box, reading in card.grands if self.rules.columns > 1 else ():
            if row not in lines and abs((reading.value or 0) - sheet.total) < 0.15 * sheet.total:
                readings[Place(ours["grand"], 1)], boxes[Place(ours["grand"], 1)] = reading, box
        return readings, boxes

    def unsure(self) -> dict[Place, Place | None]:
        """Give each cell of the rows whose names are not sure, and the cell that may be the right one instead."""
        if self.is_confirmed:
            return {}
        lines = self._score_lines()
        emptiest = self.card.looks[list(lines), :, OPEN].min(0)
        rivals = {at: at for at in self.lacking(True)} | self.naming.unsure
        return {
            place: Place(lines[rivals[row]], place.column) if rivals[row] in lines else None
            for place, (row, column) in cells_of(self.card, lines).items()
            if row in rivals and emptiest[column] < 0.5
        }

    def lacking(self, if_bare: bool) -> list[int]:
        """Find the named rows that the sheet may not have: they hold totals, or nothing while the rest are full."""
        rows, lacking = self.naming.rows, []
        values = self.card.looks.argmax(2)
        is_any_full = ((values[list(rows)] < OPEN).mean(0) >= _NEARLY_FULL).any()
        earns_bonus = (values[[at for at, row in rows.items() if row.face]] % OPEN).sum(0) >= TARGET
        for place, (at, row) in enumerate(rows.items()):
            own, is_moved = values[at, values[at] < OPEN], self.rules.shape.rows.index(row) != place
            if not len(own):
                lacking += [at] if if_bare and is_moved and is_any_full else []
            elif not possible_share(self.card, {at: row}, self.rules)[0] and np.median(own) > _HIGHEST_SCORE:
                lacking.append(at)
            elif is_moved and place == len(UPPER) and at + 1 not in rows:  # by itself between the sections
                lacking += [at] if ((own > 0) == earns_bonus[values[at] < OPEN]).all() else []
        return lacking

    def strays(self) -> list[int]:
        """Find the rows among the lower ones, or next to them, that hold scores and have no name."""
        lower = [at for at, row in self.naming.rows.items() if row not in UPPER]
        looks, sheet = self.card.looks, self._sheet()
        usual = np.median((looks[list(self.naming.rows), :, OPEN] < 0.5).sum(1))
        printed = (self.card.sight.printed > 0).reshape(looks.shape[:2])
        clear = (
            (looks[..., 5 : _HIGHEST_SCORE + 1].max(2) > 0.9)
            & ~printed
            & (looks.argmax(2) != np.arange(looks.shape[1]) + 1)
        )
        near = range(max(min(lower, default=1) - 1, 0), min(max(lower, default=-1) + 2, len(looks)))
        return [
            at
            for at in near
            if at not in self.naming.rows and clear[at].sum() >= max(0.5 * usual, 1)
            if max(self._agreements(at, sheet).values()) < 0.5
            and len(set(looks[at, clear[at]].argmax(1)) - {35, 37}) > (at < lower[0])
        ]

    def _score_lines(self) -> dict[int, Line]:
        lines = {line.row: line for line in layout(self.rules).lines}
        return {at: lines[row] for at, row in self.naming.rows.items()}

    def _sheet(self) -> Sheet:
        readings = read_lines(self.card, self._score_lines(), self.rules, self.split_is_known)
        rows: dict[Row, list[int | None]] = {}
        for place, reading in readings.items():
            if place.line.row:
                rows.setdefault(place.line.row, []).append(reading.value)
        return Sheet.of(self.rules.shape, rows)

    def _totals(self, sheet: Sheet) -> dict[int, str]:
        """Say which sum each other row below the first section shows, where most of it agrees with one."""
        kinds: dict[int, str] = {}
        for at in range(sorted(self.naming.rows)[len(UPPER) - 1], len(self.card.boxes)):
            if at not in self.naming.rows and (agreements := self._agreements(at, sheet)):
                best = max(agreements.values())
                free = [kind for kind, each in agreements.items() if each == best >= 0.5 and kind not in kinds.values()]
                kinds |= {at: free[0]} if free else {}
        return kinds

    def _agreements(self, at: int, sheet: Sheet) -> Mapping[str, float]:
        """Give the share of a row's numbers that each kind of sum explains. A near miss counts half."""
        written = {column: looks for column, looks in enumerate(self.card.looks[at], 1) if looks[OPEN] < 0.5}

        def agreement(kind: str) -> float:
            sums = {column: min(abs(SUMS[kind](sheet, column)), OPEN - 1) for column in written}
            is_near = {column: 6 * abs(written[column].argmax() - total) < total for column, total in sums.items()}
            return sum(1 if written[each][sums[each]] > 0.01 else is_near[each] / 2 for each in sums) / max(
                len(sums), 1
            )

        kinds = ("heading", "bonus", "upper", "upper-with-bonus", "lower", "column", "surplus")
        return {kind: agreement(kind) for kind in kinds}
