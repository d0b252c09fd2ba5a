"""Holding a column's readings against its written totals.

A total may settle a doubt by agreeing with the pencil, or raise one by disagreeing. It never changes a reading without
leaving that in doubt.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from companion.rules.house import HouseRules
from companion.rules.lines import SUMS
from companion.rules.rows import UPPER
from companion.rules.sheet import Sheet, Value
from companion.sheets.photo.doubts import Doubt, Place, Reading, favouring, is_impossible

_AGREES = 0.01  # a total that is this likely to say what its cells give is taken to say so
_DISAGREES = 1e-4  # and one that is less likely than this, and clear, is wrong
SLIP = 0.004  # the chance that a total is written, or read, as one number that is not its sum
_RIVAL = 1e-4  # another reading of a cell that is this likely is offered, if it would put a total right
_WRITTEN_OVER = "It is inkier than the others, as if one score was written over another."


def counts_in(cell: Place, total: Place) -> bool:
    """Whether a cell is one of those that a total adds up."""
    row, shows = cell.line.row, total.line.shows
    if not row or shows == "grand":
        return bool(row)
    return cell.column == total.column and (shows == "column" or (row in UPPER) != (shows == "lower"))


def chance_of_sum(total: Place, reading: Reading, sheet: Sheet) -> float:
    """Say how likely it is that a total says what the sheet's cells give."""
    return reading.chances.get(SUMS[total.line.shows](sheet, total.column), 0)


def agrees(total: Place, reading: Reading, sheet: Sheet) -> bool:
    return chance_of_sum(total, reading, sheet) >= _AGREES


def bonus_gained(sheet: Sheet, cell: Place, value: Value) -> int:
    """Give what another value in a cell would add to its column's bonus."""
    row, column = cell.line.row, cell.column
    return sheet.write(row, column, value).bonus(column) - sheet.bonus(column) if row and row.face else 0


def totals_in_pencil(readings: Mapping[Place, Reading]) -> list[Place]:
    """A printed total is left out, since it knows nothing of the pencil."""
    return [
        place
        for place, reading in readings.items()
        if not place.line.row and reading.value is not None and not reading.printed
    ]


class CheckedColumn:
    """One column's cells, held against its written totals; or all the cells, against the grand total."""

    def __init__(
        self, sheet: Sheet, readings: dict[Place, Reading], rules: HouseRules, vouched: Collection[Place] = ()
    ) -> None:
        """`vouched` are the cells that another total already bears out."""
        self.sheet, self.readings, self.rules, self.vouched = sheet, readings, rules, vouched
        self.doubts: dict[Place, Doubt] = {}
        self.unsettled: set[Place] = set()
        totals = [place for place, reading in readings.items() if not place.line.row and reading.value is not None]
        for total in totals:
            self._prefer_what_adds_up(total)
        agreeing = [total for total in totals if agrees(total, readings[total], self.sheet)]
        self.confirmed = {cell for total in agreeing for cell in self._cells_of(total)} | set(vouched)
        self._certain = {cell for total in agreeing if readings[total].sure == 1 for cell in self._cells_of(total)}
        for total in totals:
            if total in agreeing:
                self.readings[total] = replace(readings[total], value=self._sum(total, self.sheet))
            elif readings[total].unseen:  # what shows of it may be only a part, so it can agree and no more
                self.readings[total] = replace(readings[total], value=None)
            else:
                self._question(total)
        for cell, reading in readings.items():
            if cell.line.row and reading.doubtful:
                self._settle_or_doubt(cell, agreeing)

    def _settle_or_doubt(self, cell: Place, agreeing: list[Place]) -> None:
        """Let the totals that agree bear out an unclear cell. If that is not enough, it is a doubt."""
        reading = self.readings[cell]
        if reading.sure > 0.5 and cell not in self.doubts:
            trusts = [self._trust(total, cell) for total in agreeing if counts_in(cell, total)]
            if (trust := max(trusts, default=0)) > 2:
                reading = self.readings[cell] = favouring(reading, reading.value, trust)
        if reading.doubtful:
            why = _WRITTEN_OVER if reading.inky else ""
            self.doubts.setdefault(cell, Doubt(cell, reading.value, reading.others, why, reading.unseen))

    def _cells_of(self, total: Place) -> list[Place]:
        return [place for place in self.readings if counts_in(place, total)]

    def _sum(self, total: Place, sheet: Sheet) -> int:
        return SUMS[total.line.shows](sheet, total.column)

    def _chance(self, total: Place, sheet: Sheet) -> float:
        return chance_of_sum(total, self.readings[total], sheet)

    def _trust(self, total: Place, cell: Place) -> float:
        """Say how many times better a total fits a cell's reading than its rivals. It can't tell a zero from open."""
        row, rivals = cell.line.row, self.readings[cell].others[:2]
        if not row or cell in self.vouched:
            return 1
        chances = [self._chance(total, self.sheet.write(row, cell.column, value)) for value in rivals]
        return self._chance(total, self.sheet) / (max(chances, default=0) + SLIP)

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
        whose = "sheet's" if total.line.shows == "grand" else "column's"
        return f"The {whose} {total.line.label} looks like {says}, and its cells give {gives}."

    def _prefer_what_adds_up(self, total: Place) -> None:
        """Where a cell is in doubt anyway, offer first the reading that the total bears out."""
        if agrees(total, self.readings[total], self.sheet):
            return
        for _, cell, value, sheet in sorted(self._explanations(total), key=lambda each: -each[0])[:1]:
            reading = self.readings[cell]
            may_change = (
                reading.doubtful
                and cell not in self.doubts
                and cell not in self.vouched
                and not is_impossible(cell, reading, self.rules)
            )
            if may_change and (better := favouring(reading, value)).value == value:
                self.sheet, self.readings[cell] = sheet, better
                self.doubts[cell] = Doubt(cell, value, better.others, is_unseen=better.unseen)

    def _question(self, total: Place) -> None:
        """Raise the doubts that a total which disagrees calls for. With none, it is the player's mistake."""
        reading, suspects = self.readings[total], self._suspects(total)
        for cell, value in suspects:
            own = self.readings[cell]
            if not own.unseen:
                self.doubts.setdefault(cell, Doubt(cell, own.value, _offered(value, own), self._says(total)))
        unconfirmed = (self.readings[cell] for cell in self._cells_of(total) if cell not in self.confirmed)
        in_doubt = [each for each in unconfirmed if each.doubtful]
        if suspects or reading.printed:  # a printed total is out of date once the pencil has added to it
            self.unsettled.add(total)
        elif reading.doubtful or self._chance(total, self.sheet) > _DISAGREES or in_doubt:
            self.unsettled.add(total)
            if not any(each.unseen for each in in_doubt):
                gives = self._sum(total, self.sheet)
                self.doubts[total] = Doubt(total, reading.value, _offered(gives, reading), f"Its cells give {gives}.")

    def _suspects(self, total: Place) -> list[tuple[Place, Value]]:
        """Give the two likeliest other readings that would put a total right, of cells that nothing else clears."""
        ranked = sorted(self._explanations(total), key=lambda each: -each[0])
        # A hand's odd 7 may be misread in a cell and in its total alike, so a total that was typed outranks the rest.
        cleared = self._certain if self.readings[total].sure == 1 else self.confirmed
        return [(cell, value) for _, cell, value, _ in ranked if cell not in cleared][:2]


def _offered(first: Value, reading: Reading) -> list[Value]:
    """Give the other values to offer for a reading, with this one first."""
    return [first, *(each for each in reading.others if each != first)][:3]
