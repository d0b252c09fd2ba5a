"""Finding score grids on a tab by their labels, wherever they stand and whichever way they lie."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.files import limits
from companion.rules.errors import UnreadableError
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import ONES, Row
from companion.rules.words import listed
from companion.sheets.cells import Box, Place, Tab, tidy, whole_number
from companion.sheets.read.find.columns import Beside, Columns, find_columns, score_columns
from companion.sheets.read.find.label_lists import DOUBTFUL, LabelList, label_lists
from companion.sheets.read.find.score_patterns import fits, is_count, is_worth_of_rows
from companion.sheets.read.labels import NOTE_WORDS, column_headed, is_own_name, sum_labelled

#: A column to the left of A.
MARGIN = -1
#: How many rows above the first label its heading is looked for.
_HEADROOM = 8
_ABOUT_ROWS = re.compile(NOTE_WORDS.pattern + r"|\bodds\b|\bworth\b|\bvalues?\b")


class Grid(NamedTuple):
    #: Turned, if the grid lies on its side. Rows and columns below are this tab's.
    tab: Tab
    label_column: int
    #: The tab's row for each label that was found, which may be more or fewer than the game's.
    rows: dict[Row, int]
    numbering: Columns
    #: The first column that is another grid's.
    end: int
    #: Whether its numbers look like somebody's scores.
    has_scores: bool
    #: Where each label has a row for each player: this one's name, and how far its rows are below the labels.
    player: Place | None = None
    shift: int = 0

    @property
    def columns(self) -> list[int]:
        return self.numbering.columns

    @property
    def heading(self) -> int | None:
        return self.numbering.heading

    @property
    def top(self) -> int:
        return min(min(self.rows.values()) - self.shift, self.bottom if self.heading is None else self.heading)

    @property
    def bottom(self) -> int:
        return max(self.rows.values())

    @property
    def box(self) -> Box:
        """Where it lies in the file."""
        return self.tab.box(Box(self.top, self.label_column, self.bottom, max(self.columns, default=self.label_column)))


def find_grids(tab: Tab, rules: HouseRules) -> list[Grid]:
    """Find every list of labels with its columns, whether or not that is the game's shape, in reading order."""
    lists = label_lists(tab, rules.shape)
    limits.check_limit(len(lists), limits.GRIDS, "it", "grids on a tab")
    grids: list[Grid] = []
    for labels in lists:
        row, column = labels.tab.place(labels.core[0][0], labels.column)
        if not any(grid.box.holds(row, column) for grid in grids):  # labels again, within a grid
            grids += _by_player(_grid(labels, lists, rules))
    if len({(each.tab.is_turned, each.column) for each in lists}) == 1 and not any(grid.columns for grid in grids):
        moved = [each._replace(tab=_labels_first(each), column=MARGIN) for each in lists[:1]]
        moved += [each._replace(tab=moved[0].tab, column=MARGIN) for each in lists[1:]]
        from_left = [_grid(each, moved, rules) for each in moved]
        grids = from_left if all(grid.heading is not None for grid in from_left) else grids
    return _in_reading_order(grids)


def _in_reading_order(grids: Sequence[Grid]) -> list[Grid]:
    """Sort grids from the top. Those side by side go from left to right, even if one starts a little lower."""
    bands: list[list[Grid]] = []
    for grid in sorted(grids, key=lambda grid: grid.box.top):
        if bands and 2 * grid.box.top <= bands[-1][0].box.top + bands[-1][0].box.bottom:
            bands[-1].append(grid)
        else:
            bands.append([grid])
    return [grid for band in bands for grid in sorted(band, key=lambda grid: grid.box.left)]


def _labels_first(labels: LabelList) -> Tab:
    """Move labels that stand to the right of the scores to the margin. Every other cell keeps its address."""
    rows = {
        row: dict(sorted((MARGIN if at == labels.column else at, content) for at, content in cells.items()))
        for row, cells in labels.tab.rows.items()
    }
    return labels.tab._replace(rows=rows)


def _grid(labels: LabelList, lists: Sequence[LabelList], rules: HouseRules) -> Grid:
    tab, column = labels.tab, labels.column
    own = tab.box(labels.box(rules.columns))
    others = [(other, tab.box(other.box(rules.columns))) for other in lists if other is not labels]
    repeated, end = _labels_to_the_right(labels, own, others)
    next_labels = min([end, *(left for left in repeated if _has_numbers(labels, left))])
    beside = Beside(tab, column, _one_row_each(labels, next_labels, rules), next_labels, end)
    numbering = find_columns(beside, _rows_for_a_heading(beside, own, [box for _, box in others]), rules)
    if (last := max(numbering.columns, default=MARGIN)) > next_labels:
        next_labels = min([end, *(left for left in repeated if left > last)])
    return Grid(tab, column, dict(beside.rows), numbering, next_labels, _has_scores(beside, numbering, rules))


def _labels_to_the_right(labels: LabelList, own: Box, others: Sequence[tuple[LabelList, Box]]) -> tuple[list[int], int]:
    """Give the columns in which the same labels come again, and the first that is another grid's."""
    to_right = [
        (other, box.left)
        for other, box in others
        # One that only reaches the heading's row stands beside this grid, and not above it, if it leaves room.
        if box.left > labels.column and box.top <= own.bottom and box.bottom >= own.top - 2 * (box.left > own.right)
    ]
    repeated = [left for other, left in to_right if other.tab is labels.tab and len({*other.core} & {*labels.core}) > 3]
    return repeated, min(
        (left for _, left in to_right if left not in repeated), default=max(limits.COLUMNS, limits.ROWS)
    )


def _rows_for_a_heading(beside: Beside, own: Box, others: Sequence[Box]) -> list[int]:
    top, bottom = min(beside.rows.values()), max(beside.rows.values())
    overlapping = (box for box in others if box.left <= own.right and beside.label_column < box.right)
    start = max([top - _HEADROOM, *(box.bottom + 1 for box in overlapping if box.bottom < top)])
    return [row for row in range(start, bottom) if row in beside.tab.rows and not _is_sum(beside, row)]


def _has_numbers(labels: LabelList, end: int) -> bool:
    """Whether any number stands between the labels and column `end`. If none does, that column says how to score."""
    rows = range(labels.core[0][0] - _HEADROOM, labels.core[-1][0] + 1)
    return any(column_headed(labels.tab.at(row, at)) for row in rows for at in range(labels.column + 1, end))


def _is_sum(beside: Beside, row: int) -> bool:
    label = beside.tab.at(row, beside.label_column)
    return isinstance(label, str) and sum_labelled(label) is not None


def _has_scores(beside: Beside, numbering: Columns, rules: HouseRules) -> bool:
    """Whether the numbers are somebody's scores, and not the rows' odds, their worth or the family's records."""
    scores, numbers = score_columns(beside, rules), beside.numbers(beside.next_labels)
    if numbering.heading is not None:
        return bool(scores)
    top = min(beside.rows.values())
    above = [row for row in (top - 1, top - 2) if all(whole_number(beside.tab.at(row, at)) is None for at in scores)]
    texts = [beside.tab.name, *(beside.tab.at(row, at) for row in above[: 1 + (top - 1 in above)] for at in scores)]
    texts += [beside.tab.at(top - 1, beside.label_column)] if top - 1 in above and len(scores) == 1 else []
    is_note = len(scores) < 4 and any(isinstance(text, str) and _ABOUT_ROWS.search(tidy(text)) for text in texts)
    return not is_note and not all(is_worth_of_rows(numbers[column], rules) for column in scores)


def _one_row_each(labels: LabelList, end: int, rules: HouseRules) -> dict[Row, int]:
    """Settle which row each label means. A title, a note or a tally may be worded like one."""
    rows = {}
    for label in dict.fromkeys(label for _, label in labels.labels):
        scores = {row: _count_scores(labels, row, label, end, rules) for row, other in labels.labels if other == label}
        if places := _best_places(labels, label, _possible_places(labels, label, scores, rules)):
            rows[label] = min(places, key=lambda row: abs(row - labels.middle))
    return rows or {label: row for row, label in labels.core}  # a bare list of hands that the game lacks


def _count_scores(labels: LabelList, row: int, label: Row, end: int, rules: HouseRules) -> int:
    cells = (content for at, content in labels.tab.rows[row].items() if labels.column < at < end)
    numbers = [number for number in map(whole_number, cells) if number is not None]
    fitting = sum(fits(number, label, rules) for number in numbers)
    return fitting if 2 * fitting > len(numbers) and not _is_tally(numbers, label) else 0


def _is_tally(numbers: Sequence[int], label: Row) -> bool:
    return not label.face and len(numbers) > 1 and is_count(numbers) and min(numbers) == 1


def _possible_places(labels: LabelList, label: Row, scores: dict[int, int], rules: HouseRules) -> dict[int, int]:
    """Of the rows with a label, and the number of scores in each, keep those that may be the grid's."""
    return {
        row: number
        for row, number in scores.items()
        if (label not in DOUBTFUL or not _is_astray(labels, row, label, number)) and (rules.shape.has(label) or number)
    }


def _best_places(labels: LabelList, label: Row, scores: dict[int, int]) -> list[int]:
    """One that has scores, or stands among the others, beats one that doesn't. Then a proper name beats a loose one."""
    marked = {row for row, _ in labels.labels}
    places = [row for row in scores if scores[row] or {row - 1, row + 1} <= marked] or [*scores]
    places = [row for row in places if is_own_name(str(labels.tab.at(row, labels.column)), label)] or places
    scored = [*filter(scores.get, places)]
    _refuse_doubled_row(labels, label, scored)
    return scored or places


def _refuse_doubled_row(labels: LabelList, label: Row, scored: Sequence[int]) -> None:
    if len(scored) > 1:
        cells = listed(labels.tab.address(row, labels.column) for row in scored[:2])
        raise UnreadableError(f"it has the row {label.label} twice, at {cells}; delete or rename one")


def _is_astray(labels: LabelList, row: int, label: Row, scores: int) -> bool:
    """Whether a Yahtzee or a Chance is a title above the grid, or a note or a name below its totals."""
    tab, (top, first), (bottom, last) = labels.tab, labels.core[0], labels.core[-1]
    if row < top:
        is_above_heading = any(
            column_headed(each) == 1 for at in range(row, top) for each in tab.rows.get(at, {}).values()
        )
        return not scores and (is_above_heading or (label == YAHTZEE and first == ONES) or top - row > _HEADROOM)
    between = (tab.at(at, labels.column) for at in range(bottom + 1, min(row, bottom + 50)))
    kinds = {sum_labelled(text) for text in between if isinstance(text, str)}
    return row - bottom >= 50 or (
        not scores and bool(kinds & {"grand", "lower", "column"} or (kinds - {None} and not last.face))
    )


def _by_player(grid: Grid) -> Iterator[Grid]:
    """Part a grid in which each label has a row for each player, with the names in a column of their own."""
    tab, rows = grid.tab, sorted(grid.rows.values())
    room = min((below - above for above, below in pairwise(rows)), default=1)
    for column in range(grid.label_column + 1, min(grid.columns, default=0)) if room > 1 else ():
        names = [{tidy(str(tab.at(row + shift, column) or "")) for row in rows} for shift in range(min(room, 8))]
        players = [shift for shift, each in enumerate(names) if len(each) == 1 and each != {""}]
        if len({name for shift in players for name in names[shift]}) == len(players) > 1:
            for shift in players:
                shifted = {label: row + shift for label, row in grid.rows.items()}
                yield grid._replace(rows=shifted, player=(rows[0] + shift, column), shift=shift)
            return
    yield grid
