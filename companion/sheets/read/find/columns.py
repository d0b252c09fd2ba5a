"""Which columns beside a list of labels hold its scores. The heading is the row that lines up with them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.shape import MAX_COLUMNS
from companion.sheets.cells import Tab, is_struck_out, whole_number
from companion.sheets.read.find.score_patterns import is_worth_of_rows, mostly_fit
from companion.sheets.read.labels import HEADING_WORDS, TALLY_WORDS, column_headed, sum_labelled

#: Fewer numbers than this may count up by chance, so they are a heading only in a game of that many columns.
_SHORTEST_RUN = 3


class Beside(NamedTuple):
    """The part of a tab that lies to the right of a list of labels."""

    tab: Tab
    label_column: int
    rows: Mapping[Row, int]
    #: The next column of labels. The same labels may be repeated there, with more of this grid's columns after them.
    next_labels: int
    #: The first column that surely is another grid's.
    end: int

    def numbers(self, end: int) -> dict[int, dict[Row, int]]:
        """The numbers in the labelled rows, by column, up to `end` or to a note that stands beside them."""
        columns: dict[int, dict[Row, int]] = {}
        for label, row in self.rows.items():
            for column, content in self.tab.rows.get(row, {}).items():
                if self.label_column < column < end and (number := whole_number(content)) is not None:
                    columns.setdefault(column, {})[label] = number
                elif column > self.label_column + 2 and isinstance(content, str) and self._is_note(row, column):
                    break
        return dict(sorted(columns.items()))

    def _is_note(self, row: int, column: int) -> bool:
        """Whether text stands clear of the scores, and not among them or in a column of how to score."""
        text = str(self.tab.at(row, column))
        return len(text) > 1 and self.tab.at(row, column - 1) is None and not self.is_wordy(column)

    def lead(self, row: int, first: int) -> str:
        return " ".join(self.tab.words((row, column) for column in range(self.label_column - 1, first)))

    def is_wordy(self, column: int) -> bool:
        """Whether the column holds text, such as how to score, in the labelled rows."""
        cells = (self.tab.at(row, column) for row in self.rows.values())
        words = [cell for cell in cells if isinstance(cell, str) and whole_number(cell) is None]
        return 2 * sum(not is_struck_out(cell) for cell in words) > len(self.rows)


class Columns(NamedTuple):
    columns: list[int]
    #: The row that numbers them, if one does.
    heading: int | None = None
    #: Whether they are numbered from 1 with no gap or repeat.
    is_tidy: bool = True
    #: Another row that numbers other columns, and would do as well.
    rival: int | None = None


class _Merit(NamedTuple):
    """What speaks for a heading, the weightiest first."""

    scores_under_it: int
    has_no_text_under_it: bool
    is_no_tally: bool
    is_called_a_heading: bool

    @property
    def is_plausible(self) -> bool:
        return self.is_called_a_heading or (self.is_no_tally and self.has_no_text_under_it)


def score_columns(beside: Beside, rules: HouseRules) -> dict[int, int]:
    """The columns that seem to hold scores, and how many each holds."""
    numbers = beside.numbers(beside.next_labels)
    found = {
        column: len(cells)
        for column, cells in numbers.items()
        if mostly_fit(cells, rules) and not _is_totals(beside, column, cells)
    }
    if found and _says_how(numbers[min(found)], rules):
        del found[min(found)]
    return found


def _is_totals(beside: Beside, column: int, cells: Mapping[Row, int]) -> bool:
    """Whether a column holds the rows' totals: it is headed so, or has the zeros that formulas give for empty rows."""
    top = min(beside.rows.values())
    heads = (beside.tab.at(row, column) for row in range(top - 3, top))
    is_headed = any(isinstance(text, str) and sum_labelled(text) == "total" for text in heads)
    return is_headed or (len(cells) == len(beside.rows) and not any(cells.values()))


def _says_how(column: Mapping[Row, int], rules: HouseRules) -> bool:
    """Whether a column gives the score of the fixed rows, in bare numbers, and nothing else."""
    fixed = {hand.row: hand.points for hand in rules.shape.hands if hand.points}
    return column == fixed or (is_worth_of_rows(column, rules) and not any(row.face for row in column))


def find_columns(beside: Beside, near: Iterable[int], rules: HouseRules) -> Columns:
    """Find the score columns by a heading in the rows `near` the labels.

    Failing that, take the columns that hold scores, or else a heading further off.
    """
    scores, wanted = score_columns(beside, rules), rules.columns
    top = min(beside.rows.values())
    headings = [found for row in near if (found := _numbered(beside, row, wanted))]
    merits = {found.heading: _merit(beside, found, scores) for found in headings}
    # A run of more numbers than any game has columns is the heading only if no other row will do.
    likely = [found for found in headings if merits[found.heading].is_plausible]
    likely = [found for found in likely if len(found.columns) <= MAX_COLUMNS] or likely
    likely = [found for found in likely if 2 * merits[found.heading].scores_under_it >= sum(scores.values())] or [
        found for found in likely if merits[found.heading].is_called_a_heading
    ]
    unheaded = Columns(_unheaded(beside, scores, rules))
    if likely:
        best = max(likely, key=lambda found: (merits[found.heading], -abs((found.heading or 0) - top)))
        merit = merits[best.heading]
        above = [each for each in likely if each.columns == best.columns and (each.heading or 0) < top]
        best = max(above, key=lambda each: (merits[each.heading], each.heading), default=best)  # not its repeat
        is_off = len(unheaded.columns) == wanted and not set(unheaded.columns) <= set(best.columns)
        if is_off and not merit.is_called_a_heading and len(best.columns) >= wanted:
            return unheaded
        rivals = (each for each in likely if merits[each.heading] == merit and each.columns != best.columns)
        return best._replace(rival=next((each.heading for each in rivals if scores), None))
    if len(unheaded.columns) == wanted:
        return unheaded
    far = (_numbered(beside, row, wanted) for row in sorted(beside.tab.rows, key=lambda row: abs(row - top)))
    for found in far if wanted >= _SHORTEST_RUN else ():
        if found and len(found.columns) == wanted and set(scores) <= set(found.columns):
            merit = _merit(beside, found, scores)
            if merit.has_no_text_under_it and merit.is_no_tally:
                return Columns(found.columns)
    return unheaded


def _unheaded(beside: Beside, scores: Mapping[int, int], rules: HouseRules) -> list[int]:
    """The columns from the first with scores to the last. Those at the edge may hold little but mistakes."""
    if not scores:
        return []
    numbers = beside.numbers(beside.next_labels)
    with_numbers = [at for at, column in numbers.items() if at in scores or not _says_how(column, rules)]
    spans = [range(min(some), max(some) + 1) for some in (scores, with_numbers)]
    return list(next((span for span in spans if len(span) == rules.columns), spans[0]))


def _merit(beside: Beside, found: Columns, scores: Mapping[int, int]) -> _Merit:
    lead = beside.lead(found.heading or 0, min(found.columns))
    return _Merit(
        sum(scores.get(column, 0) for column in found.columns),
        not any(map(beside.is_wordy, found.columns)),
        not TALLY_WORDS.search(lead),
        bool(HEADING_WORDS.search(lead)) and not TALLY_WORDS.search(lead),
    )


def _numbered(beside: Beside, row: int, wanted: int) -> Columns | None:
    """The columns that a row numbers from 1, if it does. One lost number, or repeats, are let through to be refused."""
    if row in beside.rows.values():
        return None
    first: dict[int, int] = {}
    repeats: list[tuple[int, int]] = []
    for column, content in beside.tab.rows.get(row, {}).items():
        if not beside.label_column < column < beside.end or not (number := column_headed(content)):
            continue
        if column >= beside.next_labels and (number in first or not first):
            break
        if number in first:
            repeats.append((column, number))
        first.setdefault(number, column)
    run = next(number for number in range(1, len(first) + 2) if number not in first) - 1
    is_one_lost = (
        run < wanted - 1 and wanted > _SHORTEST_RUN and len(set(first) & {*range(1, wanted + 1)}) == wanted - 1
    )
    columns = [first[number] for number in range(1, (wanted if is_one_lost else run) + 1) if number in first]
    if not columns:
        return None
    if len(columns) < _SHORTEST_RUN and len(columns) != wanted:
        lead = beside.lead(row, min(columns))
        if len(first) > run or not (HEADING_WORDS.search(lead) or row + 1 == min(beside.rows.values())):
            return None
    again = {number for column, number in repeats if column > max(columns)}
    reach = beside.end if again >= {*range(1, min(len(columns), _SHORTEST_RUN) + 1)} else max(columns) + 1
    doubled = [column for column, number in repeats if min(columns) < column <= reach and number <= len(columns)]
    return Columns(columns + doubled, row, not doubled and not is_one_lost)
