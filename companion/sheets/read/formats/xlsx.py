"""Reading an .xlsx or .xlsm workbook."""

import re
import warnings
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from itertools import chain
from typing import Any
from zipfile import ZipFile

from companion.files import limits
from companion.sheets.cells import NO_STORED_VALUE, Box, Content, Odd, Tab, odd_date
from companion.sheets.read.formats.tabs import gather, unpacked
from companion.sheets.read.formats.xlsx_slimming import slimmed

_LAST_ROW = 1_048_576
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)[ >]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ >]")
_BARE_FORMULA = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*(?!\s|<(?:\w+:)?v\b[^<>/]*>[^<])")
_MERGED = re.compile(rb"mergeCell ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")


def read_xlsx(archive: ZipFile) -> list[Tab]:
    names = archive.namelist()
    limits.check_count((name for name in names if re.fullmatch("xl/worksheets/[^/]+", name)), limits.TABS, "it", "tabs")
    parts = slimmed({name: unpacked(archive, name) for name in names if name.endswith((".xml", ".rels"))})
    for pattern in (_VALUE, _FORMULA, _SHARED_TEXT):
        found = chain.from_iterable(map(pattern.finditer, parts.values()))
        limits.check_count(found, limits.VALUES, "it", "filled cells")
    packed = BytesIO()
    with ZipFile(packed, "w") as slim:
        for name, content in parts.items():
            slim.writestr(name, content)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl warns of every feature that it leaves out
        tabs = _tabs(packed, parts, formulas=False)
        if any(map(_BARE_FORMULA.search, parts.values())):
            for tab, formulas in zip(tabs, _tabs(packed, parts, formulas=True), strict=True):
                for row, cells in formulas.rows.items():
                    tab.rows[row] = cells | tab.rows.get(row, {})
    return [tab._replace(rows=_without_blanks(tab)) for tab in tabs]


def _tabs(packed: BytesIO, parts: dict[str, bytes], formulas: bool) -> list[Tab]:
    from openpyxl import load_workbook

    book = load_workbook(packed, read_only=True, data_only=not formulas, keep_links=False)
    limits.check_limit(len(book.worksheets), limits.TABS, "it", "tabs")
    tabs = [
        gather(sheet.title, _rows(sheet, formulas), sheet.sheet_state != "visible", _merged(sheet, parts))
        for sheet in book.worksheets
    ]
    return [tab._replace(is_1904=book.epoch.year == 1904) for tab in tabs]


def _merged(sheet: Any, parts: dict[str, bytes]) -> Iterator[Box]:
    """Find the merged cells in the XML, since openpyxl doesn't give them in read-only mode."""
    from openpyxl.utils import range_boundaries

    for found in _MERGED.finditer(parts[sheet._worksheet_path]):
        left, top, right, bottom = ((edge or 1) - 1 for edge in range_boundaries(found[1].decode()))
        yield Box(top, left, bottom, right)


def _rows(sheet: Any, formulas: bool) -> Iterator[tuple[int, list[Content | None]]]:
    sheet.reset_dimensions()  # a wrong dimension tag would lose data
    for row, cells in enumerate(sheet.iter_rows(max_row=_LAST_ROW)):
        if cells:
            yield row, [(_formula if formulas else _content)(cell) for cell in cells[: limits.COLUMNS]]


def _formula(cell: Any) -> Content | None:
    return NO_STORED_VALUE if cell.data_type == "f" else None


# A formula that was computed and gave "" is an empty cell, but must not pass for one with no stored value.
_COMPUTED_BLANK = Odd("")


def _content(cell: Any) -> Content | None:
    value = cell.value
    if cell.data_type in ("str", "s") and not (value or "").strip():
        return _COMPUTED_BLANK
    if isinstance(value, bool) or cell.data_type == "e":
        return Odd(str(value).upper())
    if value is None or isinstance(value, int | float | str):
        return value
    return odd_date(value) if isinstance(value, date) else Odd(f"the time {str(value)[:5]}")


def _without_blanks(tab: Tab) -> dict[int, dict[int, Content]]:
    return {
        row: {column: content for column, content in sorted(cells.items()) if content is not _COMPUTED_BLANK}
        for row, cells in sorted(tab.rows.items())
    }
