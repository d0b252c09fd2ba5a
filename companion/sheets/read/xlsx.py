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
from companion.rules.errors import CompanionError, UnreadableError
from companion.sheets.cells import NO_STORED_VALUE, Content, Odd, Tab
from companion.sheets.read.tabs import SAVE_AS, damaged, encrypted, gather

_LAST_ROW = 1_048_576
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)[ >]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ >]")
_BARE_FORMULA = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*(?!\s|<(?:\w+:)?v\b[^<>/]*>[^<])")


def read_xlsx(data: bytes) -> list[Tab]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it leaves out
            has_bare_formulas = _survey(ZipFile(BytesIO(data)))
            tabs = _tabs(data, formulas=False)
            if has_bare_formulas:
                for tab, formulas in zip(tabs, _tabs(data, formulas=True), strict=True):
                    for row, cells in formulas.rows.items():
                        tab.rows[row] = cells | tab.rows.get(row, {})
    except CompanionError:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl each have their own ways to fail
        raise damaged() from None
    return [tab._replace(rows=_without_blanks(tab)) for tab in tabs]


def _survey(archive: ZipFile) -> bool:
    """Apply the limits before any slow parsing. Says whether some formula has no stored value."""
    members, names = archive.infolist(), archive.namelist()
    if any(member.flag_bits & 1 for member in members):
        raise encrypted()
    if "content.xml" in names:
        raise UnreadableError(f"it is an OpenDocument (.ods) file; open it in LibreOffice and {SAVE_AS}")
    if not any(name.startswith("xl/") for name in names) or "xl/workbook.bin" in names:
        raise UnreadableError(f"it is not a kind of workbook that can be read; {SAVE_AS}")
    limits.check_limit(sum(member.file_size for member in members), limits.UNPACKED_BYTES, "its unpacked size", "bytes")
    limits.check_count((name for name in names if re.fullmatch("xl/worksheets/[^/]+", name)), limits.TABS, "it", "tabs")
    parts = []
    for member in members:
        if member.filename.endswith(".xml"):
            with archive.open(member) as part:
                parts.append(part.read(member.file_size))
    for pattern in (_VALUE, _FORMULA, _SHARED_TEXT):
        limits.check_count(chain.from_iterable(map(pattern.finditer, parts)), limits.VALUES, "it", "filled cells")
    return any(map(_BARE_FORMULA.search, parts))


def _tabs(data: bytes, formulas: bool) -> list[Tab]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    limits.check_limit(len(book.worksheets), limits.TABS, "it", "tabs")
    return [gather(sheet.title, _rows(sheet, formulas), sheet.sheet_state != "visible") for sheet in book.worksheets]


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
    return Odd(f"the date {value:%Y-%m-%d}" if isinstance(value, date) else "a time")


def _without_blanks(tab: Tab) -> dict[int, dict[int, Content]]:
    return {
        row: {column: content for column, content in sorted(cells.items()) if content is not _COMPUTED_BLANK}
        for row, cells in sorted(tab.rows.items())
    }
