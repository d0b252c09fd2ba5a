"""Finding the tables on a tab: where each has its headings, its rows and its columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from companion.sheets.cells import Content, Tab, address, as_text, is_struck_out, tidy, whole_number
from companion.sheets.read.find.dates import YEARS, days_meant
from companion.sheets.read.labels import row_labelled

#: No sheet of one column that was played to its end has less.
LEAST_TOTAL = 50
_DATE = re.compile(r"(?:game )?(?:dates?|when|played|datum)(?: played| finished| started| of game|\W+time)?")
_REMARK = re.compile(r"\s*(?:\(\D*\)|[-,]? [^\W\d_]\D*|[*!]+)$")
_ABSENT = ("n/a", "na", "dnp", "absent")
_HEADING_ROWS = 30


def total_in(content: Content | None) -> int | None:
    """Read a total, which may have a remark after it, as in "3466 (won)"."""
    return whole_number(_REMARK.sub("", content) if isinstance(content, str) else content, thousands=True)


def is_absent(content: Content | None) -> bool:
    """Whether a cell says that the player was not there."""
    return content is None or is_struck_out(content) or whole_number(content) == 0 or tidy(str(content)) in _ABSENT


def letter_of(column: int) -> str:
    return address(0, column).removesuffix("1")


@dataclass(frozen=True, eq=False)
class Table:
    tab: Tab
    #: The row of its headings, and the heading of each column, which may be empty.
    top: int
    headings: dict[int, str]
    rows: list[int]
    #: Why its headings may not be what they seem, if there is a reason.
    doubt: str = ""

    @property
    def corner(self) -> str:
        return address(self.top, min(self.headings))

    def cells(self, column: int) -> list[Content]:
        return [cell for row in self.rows if (cell := self.tab.at(row, column)) is not None]

    def numbers(self, column: int) -> dict[int, int]:
        """Give the numbers in a column, by row."""
        return {row: total for row in self.rows if (total := total_in(self.tab.at(row, column)))}

    def usual(self, column: int) -> float:
        """Give the median of a column's numbers, or 0."""
        return median(self.numbers(column).values() or [0])

    def headed(self, pattern: re.Pattern[str] | str) -> list[int]:
        return [column for column, text in self.headings.items() if re.fullmatch(pattern, tidy(text).rstrip(":."))]

    def date_columns(self) -> list[int]:
        """Find the column of dates; or those of the year, the month and the day."""
        if whole := self.headed(_DATE) or [*filter(self._holds_dates, self.headings)]:
            return whole[:1]
        year, month, day = (self.headed(word)[:1] for word in ("year|season", "month", "day"))
        if not year:
            return self._bare_years()
        has_days = month and day and all(map(whole_number, self.cells(day[0])))
        return year + month + (day if has_days else [])

    def _holds_dates(self, column: int) -> bool:
        cells = self.cells(column)
        return 2 * sum(bool(days_meant(as_text(cell))) for cell in cells) > len(cells)

    def _bare_years(self) -> list[int]:
        first = min(self.headings)
        are_years = {*map(whole_number, self.cells(first))} <= {*YEARS}
        return [first] if are_years and not self.headings[first] else []


def find_tables(tab: Tab) -> list[Table]:
    """Find the tables on a tab, one below another or side by side. A score sheet has none."""
    if len({label for _, _, text in tab.texts() if len(text) > 3 and (label := row_labelled(text))}) > 3:
        return []
    rows = sorted(tab.rows)
    starts = _heading_places(tab, rows)
    if not starts:
        return [*filter(_may_hold_results, [_make_table(tab, rows[0], {}, rows)] if rows else [])]
    tables: list[Table] = []
    for start, end in pairwise([*starts, len(rows)]):
        table = _table_under(tab, rows[start], rows[start + 1 : end], tables)
        tables += filter(_may_hold_results, _parts_side_by_side(table))
    return tables


def _heading_places(tab: Tab, rows: Sequence[int]) -> list[int]:
    """Find the rows of headings: the last row of words above the first numbers, and any that head them all anew."""
    with_numbers = [place for place, row in enumerate(rows) if _columns_of_numbers(tab, row)]
    if not with_numbers:
        return []
    places = []
    for before, place in pairwise([-1, *with_numbers]):
        wordy = [above for above in range(before + 1, place) if _is_all_words(tab, rows[above])]
        numbered = _columns_of_numbers(tab, rows[place])
        if covering := [above for above in wordy if numbered <= tab.rows[rows[above]].keys()]:
            places.append(covering[-1])
        elif wordy and not places and place <= _HEADING_ROWS:
            places.append(max(wordy, key=lambda above: (len(tab.rows[rows[above]]), above)))
    return places


def _columns_of_numbers(tab: Tab, row: int) -> set[int]:
    """Find the columns in which a row has a number. Its first cell may be a year or a title, so it counts last."""
    first, *others = sorted(tab.rows[row]) or [0]
    numbered = {column for column in others if total_in(tab.at(row, column)) is not None}
    is_first_a_figure = others and whole_number(tab.at(row, first), thousands=True) is not None
    return numbered or ({first} if is_first_a_figure else set())


def _is_all_words(tab: Tab, row: int) -> bool:
    cells = tab.rows[row].values()
    if not all(isinstance(cell, str) and not days_meant(cell) and whole_number(cell) is None for cell in cells):
        return False
    return any(re.search(r"[^\W\d_]", str(cell)) and not is_absent(cell) for cell in cells)


def _table_under(tab: Tab, top: int, rows: list[int], earlier: Sequence[Table]) -> Table:
    headings = {column: str(text).strip() for column, text in tab.rows[top].items()}
    if _has_upper_headings(tab, top):
        upper = tab.rows[top - 1]
        headings = {column: _joined_heading(upper, column, headings) for column in (*upper, *headings)}
        return _make_table(tab, top, headings, rows, "The headings stand in two rows.")
    table = _make_table(tab, top, headings, rows)
    if earlier and not table.headed(_DATE) and {*headings.values()}.isdisjoint(earlier[-1].headings.values()):
        return _make_table(tab, top, headings, rows, f"Row {top + 1} may be new headings, or only a note.")
    return table


def _has_upper_headings(tab: Tab, top: int) -> bool:
    """Whether the row above belongs to the headings, as "Ann" may stand over "Upper, Lower, Total"."""
    upper, lower = tab.rows.get(top - 1, {}), tab.rows[top]
    if len(upper) < 2 or not _is_all_words(tab, top - 1):
        return False
    return min(upper) not in lower or len({*lower.values()}) < len(lower)


def _joined_heading(upper: dict[int, Content], column: int, lower: dict[int, str]) -> str:
    over = max((left for left in upper if left <= column), default=None)
    return " ".join(filter(None, ("" if over is None else str(upper[over]).strip(), lower.get(column))))


def _make_table(tab: Tab, top: int, headings: dict[int, str], rows: list[int], doubt: str = "") -> Table:
    columns = sorted({*headings, *(column for row in rows for column in tab.rows[row])})
    return Table(tab, top, {column: headings.get(column, "") for column in columns}, rows, doubt)


def _parts_side_by_side(table: Table) -> Iterator[Table]:
    """Part a table wherever the headings that lead to its dates come again."""
    dates, first = table.headed(_DATE), min(table.headings)
    again = [column for column in dates if table.headings[column] == table.headings[dates[0]]]
    edges = [column - (dates[0] - first) for column in again] or [first]
    for left, right in pairwise([*edges, max(table.headings) + 1]):
        headings = {column: text for column, text in table.headings.items() if left <= column < right}
        rows = [row for row in table.rows if not headings.keys().isdisjoint(table.tab.rows[row])]
        yield Table(table.tab, table.top, headings, rows, table.doubt)


def _may_hold_results(table: Table) -> bool:
    """Whether it has numbers beside its dates; or with no dates, a headed column of numbers that may be totals."""
    if not table.rows or not table.headings:
        return False
    dates = table.date_columns()
    figures = [column for column in table.headings if column not in dates and table.numbers(column)]
    headed = [column for column in figures if table.headings[column]]
    if dates and headed:
        return True
    return any(table.usual(column) >= LEAST_TOTAL for column in (figures if dates else headed))
