"""Finding score grids on a tab by their labels, wherever they stand."""

from collections.abc import Collection
from typing import NamedTuple

from companion.files import limits
from companion.rules.dice import FACES
from companion.rules.errors import UnreadableError
from companion.rules.hands import SPLIT_STRAIGHT, YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import ONES, UPPER, Row
from companion.rules.scoring import fixed_score
from companion.rules.standard import COLUMNS, ROWS
from companion.rules.words import count, listed
from companion.sheets.cells import Tab, address, whole_number
from companion.sheets.read.labels import column_headed, row_labelled

#: A column to the left of A.
MARGIN = -1
_ENOUGH_LABELS = 5
_SHORTEST_RUN = 3
# An ordinary Yahtzee card has up to six columns. With more, a table is surely meant as a score grid.
_FEW_COLUMNS = 6


class Grid(NamedTuple):
    label_column: int
    #: The tab's row for each of the fourteen, and its column for each of the twelve.
    rows: dict[Row, int]
    columns: list[int]
    #: The row that numbers the columns, if there is one.
    heading: int | None

    @property
    def top(self) -> int:
        return min(*self.rows.values(), self.bottom if self.heading is None else self.heading)

    @property
    def bottom(self) -> int:
        return max(self.rows.values())


class Search(NamedTuple):
    grids: list[Grid]
    #: Why a list of the rows' labels was not taken for a grid, and whether it has scores beside it.
    passed_over: list[tuple[str, bool]]


def labels_first(tab: Tab) -> Tab:
    """Labels that stand to the right of the scores move to the margin, and every other cell keeps its address."""
    column = min(_label_columns(tab), default=None)
    if column is None or _has_heading(tab, column) or not _has_heading(tab, MARGIN):
        return tab
    rows = {
        row: dict(sorted((MARGIN if at == column else at, content) for at, content in cells.items()))
        for row, cells in tab.rows.items()
    }
    return tab._replace(rows=rows)


def find_grids(tab: Tab) -> Search:
    """Grids may stand one below another or side by side. One that is plainly damaged is refused."""
    search = Search([], [])
    label_columns = _label_columns(tab)
    for column, labels in sorted(label_columns.items()):
        if not any(grid.label_column < column <= max(grid.columns) for grid in search.grids):
            _search_column(tab, column, labels, label_columns, search)
    if not search.grids and _has_heading(tab, MARGIN):
        search.passed_over.append(("it has twelve numbered columns but no row labels; add Ones to Chance", True))
    return search


def _label_columns(tab: Tab) -> dict[int, dict[int, Row]]:
    labels: dict[int, dict[int, Row]] = {}
    for row, column, text in tab.texts():
        if labelled := row_labelled(text):
            labels.setdefault(column, {})[row] = labelled
    labels = {column: found for column, found in labels.items() if len(set(found.values())) >= _ENOUGH_LABELS}
    for column, found in labels.items():
        if not any(row.face for row in found.values()):  # the upper rows may be labelled with bare faces
            faces = ((row, whole_number(cells.get(column))) for row, cells in tab.rows.items())
            found |= {row: UPPER[face - 1] for row, face in faces if face and face in FACES}
    return labels


def _has_heading(tab: Tab, right_of: int) -> bool:
    return any(_run(_numbers(tab, row, right_of)) >= len(COLUMNS) for row in tab.rows)


def _search_column(tab: Tab, column: int, labels: dict[int, Row], others: Collection[int], search: Search) -> None:
    headings = {
        row: numbers
        for row in tab.rows
        if _run(numbers := _numbers(tab, row, column)) >= (len(COLUMNS) if row in labels else _SHORTEST_RUN)
    }
    earlier = -1
    for group in _groups(tab, column, labels, headings):
        first, last = min(group.values()), max(group.values())
        near = [row for row in headings if earlier < row < last] or [row for row in headings if row < first]
        near = near or [row for row in headings if _run(headings[row]) == len(COLUMNS)]
        heading = max(near, key=lambda row: (min(_run(headings[row]), len(COLUMNS)), -row), default=None)
        earlier = last
        if heading is None:
            columns = _columns_with_scores(tab, column, group)
        else:
            end = min((other for other in others if other > min(headings[heading].values())), default=limits.COLUMNS)
            columns = _headed_columns(tab, heading, headings[heading], end)
        reason = _wrong_shape(group, len(columns))
        if reason is None:
            search.grids.append(Grid(column, group, columns, heading))
        elif len(columns) > _FEW_COLUMNS and (heading is not None or len(columns) == len(COLUMNS)):
            raise UnreadableError(reason)
        elif heading is None and len(group) == len(ROWS):
            reason = "no row numbers its columns; add one above the scores that counts from 1 to 12"
            search.passed_over.append((reason, len(columns) > 2))
        else:  # a list of the rows with something else beside it, such as their odds
            search.passed_over.append((reason, len(columns) > 2))


def _numbers(tab: Tab, row: int, label_column: int) -> dict[int, int]:
    """The first cell right of the labels that is headed with each number."""
    numbers: dict[int, int] = {}
    for column, content in tab.rows[row].items():
        if column > label_column and (number := column_headed(content)):
            numbers.setdefault(number, column)
    return numbers


def _run(numbers: dict[int, int]) -> int:
    """How far the numbers count up from 1. A single gap is let through, to be reported as a lost column."""
    run = next(number for number in range(1, len(numbers) + 2) if number not in numbers) - 1
    return len(COLUMNS) - 1 if len(set(numbers) & set(COLUMNS)) == len(COLUMNS) - 1 else run


def _headed_columns(tab: Tab, row: int, numbers: dict[int, int], end: int) -> list[int]:
    """The numbered columns, and after them any that repeat a number before the next labels at `end`."""
    counted = [numbers[number] for number in range(1, max(_run(numbers), len(COLUMNS)) + 1) if number in numbers]
    again = {number: column for number, column in _numbers(tab, row, max(counted)).items() if column < end}
    reach = max(again.values()) if _run(again) >= _SHORTEST_RUN else max(counted) + 1
    repeats = [
        column
        for column, content in tab.rows[row].items()
        if min(counted) < column <= reach and column not in counted and column_headed(content) in COLUMNS
    ]
    return counted + repeats


def _columns_with_scores(tab: Tab, label_column: int, group: dict[Row, int]) -> list[int]:
    used = {
        column
        for row in group.values()
        for column, content in tab.rows[row].items()
        if column > label_column and whole_number(content) is not None
    }
    # Numbers in the rows of fixed score alone are more likely how to score them than scores.
    first = {label for label, row in group.items() if used and whole_number(tab.at(row, min(used))) is not None}
    if first and first == {label for label in group if fixed_score(label, HouseRules())}:
        used.remove(min(used))
    return list(range(min(used), max(used) + 1)) if used else []


def _groups(tab: Tab, column: int, labels: dict[int, Row], headings: dict[int, dict[int, int]]) -> list[dict[Row, int]]:
    """Split a column's labels into grids: a repeated label starts a new one, or is a doubled row."""
    full = [row for row in headings if _run(headings[row]) >= len(COLUMNS)]

    def scores(row: int) -> int:
        return sum(whole_number(content) is not None for at, content in tab.rows[row].items() if at > column)

    groups: list[dict[Row, int]] = [{}]
    for row, label in sorted(labels.items()):
        group = groups[-1]
        if row in headings:
            continue
        if label not in group:
            group[label] = row
            continue
        is_title = bool(full) and group[label] < min(full) < row and group[label] == min(group.values())
        after_heading = any(max(group.values()) < heading < row for heading in full)
        is_reworded = tab.at(row, column) != tab.at(group[label], column)
        if (is_title and label is YAHTZEE) or (
            is_reworded and scores(row) and not scores(group[label]) and not after_heading
        ):
            group[label] = row
        elif after_heading or (len(group) == len(ROWS) and not full and label is ONES):
            groups.append({label: row})
        elif scores(row) > _FEW_COLUMNS or (full and (scores(row) or not (is_reworded or len(group) == len(ROWS)))):
            cells = listed(address(each, column) for each in (group[label], row))
            raise UnreadableError(f"it has the row {label.label} twice, at {cells}; delete or rename one")
    return [group for group in groups if group]


def _wrong_shape(group: dict[Row, int], columns: int) -> str | None:
    missing = [row.label for row in ROWS if row not in group]
    if missing == [SPLIT_STRAIGHT.label] and columns <= _FEW_COLUMNS:
        return (
            "it is an ordinary Yahtzee card, with no Split Straight and fewer than 12 columns; "
            "get a Mega Yahtzee sheet with companion blank"
        )
    if missing:
        return f"it has no row for {listed(missing)}; add what is missing, or correct the label"
    if columns != len(COLUMNS):
        return f"it has {count(columns, 'score column')} instead of 12; number exactly twelve, from 1 to 12"
    return None
