"""What one player's sheet says, as it is written: its cells, its sums, and the notes around them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from companion.rules.errors import Problem, UnreadableError, quote
from companion.rules.house import HouseRules
from companion.rules.names import MAX_NAME
from companion.rules.rows import LOWER, UPPER, Row
from companion.sheets.cells import Content, Odd, Tab, address, tidy, whole_number
from companion.sheets.grid import MARGIN, Grid, find_grids, labels_first
from companion.sheets.labels import sum_labelled
from companion.sheets.layout import layout
from companion.sheets.read import read_tabs
from companion.sheets.stamp import Stamp

_NAME = re.compile(
    r"\s*(?:player(?:['\u2019]?s)?\s+name|name|player(?:\s*\d)?)\s*(?::(.*)|$)", re.IGNORECASE | re.DOTALL
)
_DATE = re.compile(r"\s*date\s*(?::(.*)|$)", re.IGNORECASE | re.DOTALL)
_UNNAMED_TAB = re.compile(
    r"(?:sheet|tab|table|tabelle|feuille?|hoja|foglio|blad|planilha|folha|ark(?:usz)?|list|лист|page|worksheet)"
    r"[ _]?\d*(?: ?\(\d+\))?"
)
_SPARE_TAB = re.compile(r"(?:blank|template|empty|spare|player)\b.*")


class Written(NamedTuple):
    content: Content | None
    address: str | None = None


class Sum(NamedTuple):
    label: str
    #: Which of the layout's sums it may be, the likeliest first.
    kinds: tuple[str, ...]
    #: By column; or one cell alone, for the whole sheet.
    cells: list[Written]


class WrittenSheet(NamedTuple):
    name: str
    rows: dict[Row, list[Written]]
    sums: list[Sum]
    file: str | None = None
    tab: str | None = None
    #: The cell after the twelfth of each row, and whether that column is headed as a total.
    beside: dict[Row, Written] = {}  # noqa: RUF012
    beside_is_total: bool = False
    split_text: str = ""
    notes: dict[str, Written] = {}  # noqa: RUF012
    stamp: Stamp | None = None
    day: str | None = None


def read_sheets(data: bytes, path: Path) -> tuple[list[WrittenSheet], list[Problem]]:
    """Every player's sheet in a file, and notices of anything that was passed over."""
    place = str(path)
    sheets: list[WrittenSheet] = []
    skipped: list[str] = []
    reasons = ["no score grid was found; it needs the fourteen row labels, Ones to Chance, down one column"]
    try:
        tabs = [labels_first(tab) for tab in read_tabs(data)]
        for tab in tabs:
            where = f"tab {quote(tab.name)}" if tab.name else "part of the file"
            if tab.hidden and not all(each.hidden for each in tabs):
                skipped += [f"The hidden {where} was passed over."] * _has_grid(tab)
                continue
            place = f"{path} ({where})" if tab.name and len(tabs) > 1 else str(path)
            grids, passed_over = find_grids(tab)
            sheets += [_Reader(tab, grid, grids).sheet(path) for grid in grids]
            reasons += [reason for reason, _ in passed_over]
            skipped += [f"The {where} was passed over: {why}." for why, has_scores in passed_over if has_scores]
        if not sheets:
            place = str(path)
            raise UnreadableError(reasons[-1])
    except UnreadableError as error:
        raise UnreadableError(f"{place} can't be used: {error.message.removesuffix('.')}.") from None

    used = [sheet for sheet in sheets if not _is_spare(sheet)]
    if any(cell.content is not None for sheet in used for cells in sheet.rows.values() for cell in cells):
        skipped += ["An empty sheet with no name was passed over."] * (len(sheets) - len(used))
        sheets = used
    return _all_named(sheets, path), [Problem("notice", message, str(path)) for message in skipped]


def _has_grid(tab: Tab) -> bool:
    try:
        return bool(find_grids(tab).grids)
    except UnreadableError:
        return True


def _is_spare(sheet: WrittenSheet) -> bool:
    empty = all(cell.content is None for cells in sheet.rows.values() for cell in cells)
    return empty and not sheet.stamp and (not sheet.name or bool(_SPARE_TAB.fullmatch(tidy(sheet.name))))


def _all_named(sheets: list[WrittenSheet], path: Path) -> list[WrittenSheet]:
    several = sum(not sheet.name for sheet in sheets) > 1
    stem = _as_name(path.stem)[: MAX_NAME - 2].strip() or "Player"
    return [
        sheet if sheet.name else sheet._replace(name=f"{stem} {number}" if several else stem)
        for number, sheet in enumerate(sheets, 1)
    ]


def _as_name(text: str) -> str:
    return re.sub(r"[:#\t\r\n\u200b\ufeff]", " ", text).strip()[:MAX_NAME].strip()


class _Reader:
    """Reads one grid, and the part of the tab that is nearer to it than to any other."""

    def __init__(self, tab: Tab, grid: Grid, grids: Sequence[Grid]) -> None:
        self.tab, self.grid = tab, grid
        stacked = [other for other in grids if other.label_column == grid.label_column and other is not grid]
        start = max((other.bottom + 1 for other in stacked if other.top < grid.top), default=0)
        end = min((other.top - 1 for other in stacked if other.top > grid.top), default=max(tab.rows) + 1)
        self.above = [row for row in reversed(tab.rows) if start <= row <= grid.top]
        self.below = [row for row in tab.rows if grid.top < row < end]
        self.is_alone = not stacked
        self.shares_tab = len(grids) > 1
        left = max(
            (max(other.columns) + 1 for other in grids if other.label_column < grid.label_column), default=MARGIN
        )
        right = min((other.label_column for other in grids if other.label_column > grid.label_column), default=10**6)
        self.span = range(left, right)

    def sheet(self, path: Path) -> WrittenSheet:
        grid = self.grid
        after = max(grid.columns) + 1
        beside_heading = self.tab.at(grid.top, after) if grid.heading is not None else None
        is_total = isinstance(beside_heading, str) and sum_labelled(beside_heading) == "total"
        stamps = (Stamp.read(text) for row in self.below for _, text in self._texts(row))
        return WrittenSheet(
            name=self._name(),
            rows={label: self._across(row) for label, row in grid.rows.items()},
            sums=list(self._sums()),
            file=str(path),
            tab=self.tab.name,
            beside={
                label: self._cell(row, after) for label, row in grid.rows.items() if is_total or beside_heading is None
            },
            beside_is_total=is_total,
            split_text=self._lead(grid.rows[Row.SPLIT_STRAIGHT]),
            notes=self._notes(),
            stamp=next(filter(None, stamps), None),
            day=self._day(),
        )

    def _cell(self, row: int, column: int) -> Written:
        return Written(self.tab.at(row, column), address(row, column))

    def _across(self, row: int) -> list[Written]:
        return [self._cell(row, column) for column in self.grid.columns]

    def _texts(self, row: int) -> list[tuple[int, str]]:
        return [(at, text) for at, text in self.tab.rows[row].items() if at in self.span and isinstance(text, str)]

    def _lead(self, row: int) -> str:
        """The label and how-to-score text that start a row."""
        lead = [self.tab.at(row, column) for column in range(self.grid.label_column, min(self.grid.columns))]
        return " | ".join(str(whole_number(each) or each) for each in lead if each and not isinstance(each, Odd))

    def _captioned(self, caption: re.Pattern[str]) -> Content | None:
        """What follows a caption such as "Name:", in its own cell or in one of the next."""
        found = [
            (row, column, match)
            for row in (*self.above, *(self.below if self.is_alone else ()))
            for column, text in self._texts(row)
            if (match := caption.fullmatch(text)) and (match[1] is not None or row < self.grid.top)
        ]
        if not found:
            return None
        row, column, match = min(found, key=lambda each: each[2][1] is None)
        if inline := (match[1] or "").strip().strip("_").strip():
            return inline
        following = (self.tab.at(row, at) for at in range(column + 1, column + 5) if at in self.span)
        content = next((each for each in following if each is not None), None)
        is_caption = isinstance(content, str) and (":" in content or not content.strip("_ "))
        return None if is_caption and not re.match(r"\d{4}-", str(content)) else content

    def _name(self) -> str:
        content = self._captioned(_NAME)
        if isinstance(content, int | float):
            content = f"{content:g}"
        if isinstance(content, str) and _as_name(content):
            return _as_name(content)
        tab = self.tab.name or ""
        return "" if self.shares_tab or _UNNAMED_TAB.fullmatch(tidy(tab)) else _as_name(tab)

    def _day(self) -> str | None:
        """Only year-month-day and real date cells are taken: 01/02 could be either month."""
        if found := re.search(r"\b\d{4}-\d\d-\d\d", str(self._captioned(_DATE))):
            with suppress(ValueError):
                return date.fromisoformat(found[0]).isoformat()
        return None

    def _notes(self) -> dict[str, Written]:
        keys = {tidy(note.label): key for key, note in layout(HouseRules()).notes.items()}
        labels = ((row, self.tab.at(row, self.grid.label_column)) for row in self.below)
        return {
            keys[tidy(label)]: self._cell(row, self.grid.columns[0])
            for row, label in labels
            if isinstance(label, str) and tidy(label) in keys
        }

    def _sums(self) -> Iterator[Sum]:
        grid = self.grid
        labelled = {
            row: (text, kind)
            for row in sorted((*(self.above if self.is_alone else self.above[:2]), *self.below))
            if row not in grid.rows.values() and row != grid.heading
            for column, text in reversed(self._texts(row))
            if (column < min(grid.columns) or sum_labelled(text) == "grand") and (kind := sum_labelled(text))
        }
        over = (grid.top if grid.heading is None else grid.heading) - 1
        if over in self.tab.rows and not any(kind == "surplus" for _, kind in labelled.values()):
            cells = self._across(over)
            if not self._lead(over) and all(
                abs(whole_number(cell.content or 0) or 99 * bool(cell.content)) < 99 for cell in cells
            ):
                yield Sum("the surplus", ("surplus",), cells)
        for row, (text, kind) in labelled.items():
            figures = [
                self._cell(row, column)
                for column, content in self.tab.rows[row].items()
                if column in self.span and column > grid.label_column and whole_number(content, True) is not None
            ]
            cells = self._across(row)
            label = " ".join(text.split()).rstrip(":")
            if kind == "grand" and len(figures) == 1:
                yield Sum(label, ("grand",), figures)
            elif kind == "grand" and not figures:
                yield Sum(label, ("grand",), [cell for cell in cells if cell.content not in (None, text)][:1])
            elif row > grid.top or kind == "surplus" or len(figures) > 2:
                others = {at: other for at, (_, other) in labelled.items() if at != row}
                yield Sum(label, self._kinds(row, kind, others), cells)

    def _kinds(self, row: int, kind: str, others: dict[int, str]) -> tuple[str, ...]:
        """What a total may mean, from its label, where it stands, and the other totals on the sheet."""
        rows = self.grid.rows
        follows = max((each for each in rows if rows[each] < row), key=rows.__getitem__, default=None)
        if kind == "total" and follows not in UPPER:
            return ("column", "grand") if "lower" in others.values() else ("column", "lower", "grand")
        if kind not in ("total", "upper"):
            return ("column", "grand") if kind in ("grand", "column") else (kind,)
        lead = tidy(self._lead(row))
        if re.search(r"before|without|excl|no bonus|sub", lead):
            return ("upper",)
        start = rows[follows] if follows else -1
        if follows in LOWER or re.search("37|bonus", lead) or any(start < at < row for at in others):
            return ("upper-with-bonus", "column") if kind == "total" else ("upper-with-bonus",)
        has_later = any(other in ("upper", "upper-with-bonus", "bonus") for other in others.values())
        return ("upper",) if has_later else ("upper", "upper-with-bonus")
