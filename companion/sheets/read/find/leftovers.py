"""Accounting for the numbers in and beside a grid that are no score, heading, sum, name or date.

What is plainly a note or a tally passes quietly. The rest is reported, as an error if it may hold scores.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.dice import DICE
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.rows import Row
from companion.rules.scoring import fixed_score
from companion.sheets.cells import Box, tidy
from companion.sheets.read.find.area import Area
from companion.sheets.read.find.fitting_rules import AddedRow
from companion.sheets.read.find.score_patterns import is_count, is_worth_of_rows, may_be_scores, mostly_fit
from companion.sheets.read.labels import HEADING_WORDS, NOTE_WORDS, TALLY_WORDS, row_labelled, sum_labelled

HAND_WORDS = re.compile(
    r"\b(?:pairs?|odds?|evens?|kind|straights?|house|flush|chance|two|three|four|five|six|"
    r"yahtzee bonus|bonus yahtzees?|extra yahtzees?|hand)\b"
)
_SAYS_HOW = re.compile(r"\|.*(?:\bscores? \d|\b\d+ (?:pts?|points)|\b(?:total|sum|add)\b.*\bdice\b)")
#: Numbers with no more empty cells than this between them are of one block.
GAP = 2
SHORTEST_ROW = 3


class Leftover(NamedTuple):
    #: Its cells in the file.
    box: Box
    may_hold_scores: bool
    #: For a row of a grid that the game has no hand for.
    added: AddedRow | None = None


def leftover_rows(area: Area) -> Iterator[Leftover]:
    """Account for the other rows among a grid's own, and straight below them."""
    grid, shape = area.grid, area.rules.shape
    for label, row in grid.rows.items():
        if not shape.has(label):
            yield _added(area, row, area.numbers(row))
    for row in _body(area):
        numbers = list(area.free_numbers(row, grid.columns).values())
        if row in grid.rows.values() or row in area.sum_rows or not area.is_free(row, grid.label_column):
            continue
        line = area.free_numbers(row, (at for at in area.tab.rows[row] if at > grid.label_column and area.is_mine(at)))
        lead = tidy(area.lead(row))
        if not numbers:
            if _SAYS_HOW.search(lead) and "bonus" not in lead and area.is_among_hands(row, 1):
                area.claim(row, [grid.label_column])
                yield _added(area, row, [])
            continue
        verdict = _judge_row(_Line(area, row, numbers, line))
        if verdict or area.texts(row) or is_count(list(line.values())):  # bare numbers may yet be part of a block
            area.claim(row, [grid.label_column, *(grid.columns if verdict else line)])
        if verdict:
            yield verdict


def _added(area: Area, row: int, numbers: Sequence[int]) -> Leftover:
    box = area.tab.box(Box(row, area.grid.label_column, row, area.after - 1))
    return Leftover(box, bool(numbers), AddedRow(area.lead(row), numbers))


def _body(area: Area) -> list[int]:
    """The rows from the grid's top to its last sum, and on for as long as they follow closely."""
    last = max([area.grid.bottom, *area.sum_rows])
    top = area.grid.top
    top -= area.grid.heading is None and bool(area.lead(top - 1))  # a hand may stand first, where no heading does
    rows = []
    for row in area.rows:
        if top <= row <= last + GAP + 1:
            is_bare = not area.free_numbers(row, area.grid.columns)
            if row > last and is_bare and NOTE_WORDS.search(tidy(area.lead(row))):  # the heading of something else
                break
            rows.append(row)
            last = max(last, row) if area.lead(row) or not is_bare else last
    return rows


class _Line(NamedTuple):
    """A row of numbers that has no known label."""

    area: Area
    row: int
    #: Those in the score columns; and all within reach, by column.
    numbers: Sequence[int]
    by_column: dict[int, int]

    @property
    def columns(self) -> list[int]:
        return [column for column in self.area.grid.columns if column in self.by_column]

    @property
    def box(self) -> Box:
        return self.area.tab.box(Box(self.row, min(self.columns), self.row, max(self.columns)))

    @property
    def lead(self) -> str:
        return tidy(self.area.lead(self.row))

    @property
    def words(self) -> str:
        """All the text before its numbers."""
        return " ".join(tidy(text) for at, text in self.area.texts(self.row) if at < min(self.columns))

    @property
    def is_labelled(self) -> bool:
        """Whether it is laid out as a hand is: a label among the labels, and no words among the scores."""
        among_scores = (text for at, text in self.area.texts(self.row) if self.area.first <= at < min(self.columns))
        return bool(self.lead) and all(len(text) <= 3 for text in among_scores)

    def as_added(self) -> Leftover:
        return _added(self.area, self.row, self.numbers)


def _judge_row(line: _Line) -> Leftover | None:
    """Say what to report of a row of numbers. None if it is a tally or a note."""
    if _says_how_it_scores(line):
        return line.as_added()
    if _counts_by_ones(line):
        return Leftover(line.box, True) if _is_shifted_heading(line) else None
    if _is_a_hand(line):
        is_unused_bonus = not any(line.numbers) and re.search("bonus|extra", line.lead)
        return None if is_unused_bonus else line.as_added()
    return None if _is_a_note(line) else _judge_bare_numbers(line)


def _says_how_it_scores(line: _Line) -> bool:
    is_said = line.is_labelled and _SAYS_HOW.search(line.lead) and not TALLY_WORDS.search(line.lead)
    return bool(is_said) and may_be_scores([1, *line.numbers])


def _counts_by_ones(line: _Line) -> bool:
    is_lone_heading = line.numbers == [1] and HEADING_WORDS.search(line.lead)
    return is_count(list(line.by_column.values())) or is_count(line.numbers) or bool(is_lone_heading)


def _is_shifted_heading(line: _Line) -> bool:
    """Whether the heading of a section numbers other columns than the grid's."""
    starts, columns = [column for column, number in line.by_column.items() if number == 1], line.area.grid.columns
    return "section" in line.lead and len(line.by_column) == len(columns) and starts != columns[:1]


def _is_a_hand(line: _Line) -> bool:
    area, row, lead = line.area, line.row, line.lead
    if not line.is_labelled:
        return False
    is_placed_or_named = area.is_among_hands(row) or bool(HAND_WORDS.search(lead) or row_labelled(lead))
    if not NOTE_WORDS.search(line.words):
        return is_placed_or_named
    has_scores = len(line.numbers) >= min(2, len(area.grid.columns)) and _are_like_a_hands(line.numbers, lead)
    return has_scores and (is_placed_or_named or _is_last_hand(area, row, lead))


def _is_a_note(line: _Line) -> bool:
    is_small_count = len(set(line.numbers) - {0}) > 1 and max(line.numbers) < DICE and bool(line.words)
    return bool(NOTE_WORDS.search(line.words)) or is_small_count or not any(line.numbers)


def _judge_bare_numbers(line: _Line) -> Leftover | None:
    if not may_be_scores(line.numbers):
        return Leftover(line.box, False) if len(line.numbers) >= SHORTEST_ROW else None
    if len(line.by_column) == 1 and len(line.area.grid.columns) > 1 and _is_a_stray_figure(line):
        return None
    return line.as_added() if line.is_labelled else Leftover(line.box, True)


def _is_a_stray_figure(line: _Line) -> bool:
    """Whether a lone number stands below the last sum, or after words that are no hand's."""
    area, bottom = line.area, line.area.grid.bottom
    if line.row > max(area.sum_rows, default=0) > bottom:
        return True
    return bool(line.words) and (not line.is_labelled or (line.row > bottom + 1 and _is_nearly_full(area)))


def _is_last_hand(area: Area, row: int, lead: str) -> bool:
    """Whether a row straight below the hands may be one more, such as Lucky Dice, though a word of it suits a note."""
    is_all_note = not re.search(r"[^\W\d_]{4}", NOTE_WORDS.sub("", lead))
    return row == area.grid.bottom + 1 and (not is_all_note or any(at > row for at in area.sum_rows))


def _are_like_a_hands(numbers: Sequence[int], lead: str) -> bool:
    """Whether the numbers may be a hand's scores. Counts are small, and five dice add up to five at least."""
    is_said_to_be_none = re.search(r"so far|tally|count|average|need|running|cumulative|total|%", lead)
    return not is_said_to_be_none and may_be_scores(numbers) and all(number >= DICE for number in numbers if number)


def _is_nearly_full(area: Area) -> bool:
    """Whether most cells are filled, so that a real row of scores would hold more than one number."""
    cells = [cell.content is not None for row in area.grid.rows.values() for cell in area.across(row)]
    return len(area.grid.columns) > 2 and 4 * sum(cells) > 3 * len(cells)


def leftover_columns(area: Area, is_ours: bool) -> Iterator[Leftover]:
    """Account for the numbers that stand in a grid's rows, but in none of its columns."""
    grid, columns = area.grid, dict[int, dict[Row, int]]()
    for label, row in grid.rows.items():
        note = min((at for at, text in area.texts(row) if at >= area.after and len(text) > 1), default=grid.end)
        within = (at for at in area.tab.rows.get(row, {}) if at < note and area.is_mine(at))
        for column, number in area.free_numbers(row, within).items():
            columns.setdefault(column, {})[label] = number
    for column, cells in columns.items():
        rows = [grid.rows[label] for label in cells]
        is_close = grid.label_column < column <= area.after + 1
        if not _is_harmless(area, column, cells, is_ours):
            if not (mostly_fit(cells, area.rules) and (is_close or len(cells) >= SHORTEST_ROW)):
                continue
            yield Leftover(area.tab.box(Box(min(rows), column, max(rows), column)), True)
        for row in rows:
            area.claim(row, [column])


def _is_harmless(area: Area, column: int, cells: dict[Row, int], is_ours: bool) -> bool:
    """Whether a column beside the scores is a tally, their totals, a note, or what the rows are worth."""
    grid = area.grid
    top = min(grid.rows.values()) - grid.shift
    heading = " ".join(area.tab.words((row, column) for row in range(min(grid.top, top - 2), top)))
    if NOTE_WORDS.search(heading) or sum_labelled(heading) or area.is_tally(column):
        return True
    if is_ours and not any(cells.values()):  # LibreOffice may store our flags as 0
        return True
    return _gives_the_worth(area, column, cells, heading) or _gives_the_totals(area, column, cells)


def _gives_the_worth(area: Area, column: int, cells: dict[Row, int], heading: str) -> bool:
    fixed = {row for row in area.rules.shape.lower if fixed_score(row, area.rules)}
    is_fixed = set(cells) <= fixed and (len(cells) >= min(2, len(fixed)) or SPLIT_STRAIGHT in cells)
    if column < area.first and (is_fixed or re.search(r"how|value|worth|points", heading)):
        return True
    return is_worth_of_rows(cells, area.rules) and not area.first <= column <= area.after


def _gives_the_totals(area: Area, column: int, cells: dict[Row, int]) -> bool:
    rows = [area.grid.rows[label] for label in cells]
    has_gap = any(area.tab.at(row, area.first) is None for row in rows)  # as a row that slipped has
    are_totals = list(cells.values()) == [sum(area.numbers(row)) for row in rows]
    return column >= area.after and are_totals and (len(cells) > 1 or not has_gap)
