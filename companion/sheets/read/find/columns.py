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
    scores = score_columns(beside, rules)
    unheaded = Columns(_unheaded(beside, scores, rules))
    headings = filter(None, (_numbered(beside, row, rules.columns) for row in near))
    if likely := _likely_headings([_Heading(found, _merit(beside, found, scores)) for found in headings], scores):
        return _by_best_heading(likely, unheaded, min(beside.rows.values()), rules.columns, bool(scores))
    if len(unheaded.columns) == rules.columns:
        return unheaded
    return _by_far_heading(beside, scores, rules.columns) or unheaded


class _Heading(NamedTuple):
    found: Columns
    merit: _Merit

    @property
    def row(self) -> int:
        return self.found.heading or 0


def _likely_headings(headings: list[_Heading], scores: Mapping[int, int]) -> list[_Heading]:
    likely = [heading for heading in headings if heading.merit.is_plausible]
    # A run of more numbers than any game has columns is the heading only if no other row will do.
    likely = [heading for heading in likely if len(heading.found.columns) <= MAX_COLUMNS] or likely
    over_scores = [heading for heading in likely if 2 * heading.merit.scores_under_it >= sum(scores.values())]
    return over_scores or [heading for heading in likely if heading.merit.is_called_a_heading]


def _by_best_heading(likely: list[_Heading], unheaded: Columns, top: int, wanted: int, has_scores: bool) -> Columns:
    best = max(likely, key=lambda heading: (heading.merit, -abs(heading.row - top)))
    columns, merit = best.found.columns, best.merit
    if _misses_the_scores(best, unheaded, wanted):
        return unheaded
    above = [heading for heading in likely if heading.found.columns == columns and heading.row < top]
    best = max(above, key=lambda heading: (heading.merit, heading.row), default=best)  # and not its repeat
    rivals = (heading.row for heading in likely if heading.merit == merit and heading.found.columns != columns)
    return best.found._replace(rival=next(rivals, None) if has_scores else None)


def _misses_the_scores(heading: _Heading, unheaded: Columns, wanted: int) -> bool:
    """Whether a bare run of numbers stands to one side of scores that fill just the game's columns."""
    is_off = len(unheaded.columns) == wanted and not set(unheaded.columns) <= set(heading.found.columns)
    return is_off and not heading.merit.is_called_a_heading and len(heading.found.columns) >= wanted


def _by_far_heading(beside: Beside, scores: Mapping[int, int], wanted: int) -> Columns | None:
    top = min(beside.rows.values())
    rows = sorted(beside.tab.rows, key=lambda row: abs(row - top)) if wanted >= _SHORTEST_RUN else []
    for found in filter(None, (_numbered(beside, row, wanted) for row in rows)):
        if len(found.columns) == wanted and set(scores) <= set(found.columns):
            merit = _merit(beside, found, scores)
            if merit.has_no_text_under_it and merit.is_no_tally:
                return Columns(found.columns)
    return None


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
    first, repeats = _numbers_along(beside, row)
    run = next(number for number in range(1, len(first) + 2) if number not in first) - 1
    is_one_lost = _is_one_lost(first, run, wanted)
    columns = [first[number] for number in range(1, (wanted if is_one_lost else run) + 1) if number in first]
    if not columns or _is_too_short(beside, row, columns, wanted, has_others=len(first) > run):
        return None
    doubled = _doubled(columns, repeats, beside.end)
    return Columns(columns + doubled, row, not (doubled or is_one_lost))


def _numbers_along(beside: Beside, row: int) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """Give the column in which each number first stands, and each later column with its number."""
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
    return first, repeats


def _is_one_lost(first: Mapping[int, int], run: int, wanted: int) -> bool:
    return run < wanted - 1 and wanted > _SHORTEST_RUN and len(set(first) & {*range(1, wanted + 1)}) == wanted - 1


def _is_too_short(beside: Beside, row: int, columns: list[int], wanted: int, has_others: bool) -> bool:
    """Whether so few numbers may count up by chance, with nothing to say that they are a heading."""
    if len(columns) >= _SHORTEST_RUN or len(columns) == wanted:
        return False
    is_placed = HEADING_WORDS.search(beside.lead(row, min(columns))) or row + 1 == min(beside.rows.values())
    return has_others or not is_placed


def _doubled(columns: list[int], repeats: list[tuple[int, int]], end: int) -> list[int]:
    """Find the columns that repeat a number within the run, or that start the run again."""
    again = {number for column, number in repeats if column > max(columns)}
    reach = end if again >= {*range(1, min(len(columns), _SHORTEST_RUN) + 1)} else max(columns) + 1
    return [column for column, number in repeats if min(columns) < column <= reach and number <= len(columns)]
