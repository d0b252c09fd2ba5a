"""Reading an Excel 97-2003 workbook."""

from io import StringIO
from typing import Any

import xlrd

from companion.files import limits
from companion.rules.errors import CompanionError, UnreadableError
from companion.sheets.cells import NO_STORED_VALUE, Content, Odd, Tab
from companion.sheets.read.tabs import SAVE_AS, damaged, encrypted, gather


def read_xls(data: bytes) -> list[Tab]:
    if "EncryptedPackage".encode("utf-16-le") in data:  # an encrypted .xlsx starts like an .xls
        raise encrypted()
    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, on_demand=True, logfile=StringIO())
        limits.check_limit(book.nsheets, limits.TABS, "it", "tabs")
        tabs: list[Tab] = []
        for sheet in map(book.sheet_by_index, range(book.nsheets)):
            rows = ((row, [_content(cell, book) for cell in sheet.row(row)]) for row in range(sheet.nrows))
            tabs.append(gather(sheet.name, rows, bool(sheet.visibility)))
            values = sum(len(cells) for tab in tabs for cells in tab.rows.values())
            limits.check_limit(values, limits.VALUES, "it", "filled cells")
            book.unload_sheet(sheet.name)
    except CompanionError:
        raise
    except Exception as error:  # xlrd meets a broken file with whatever its parsing happens to raise
        if "encrypted" in str(error):
            raise encrypted() from None
        if "Can't find workbook" in str(error):
            raise UnreadableError(f"it is an Office document but no workbook; {SAVE_AS}") from None
        raise damaged() from None
    return tabs


def _content(cell: Any, book: Any) -> Content | None:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return float(cell.value)
        case xlrd.XL_CELL_TEXT:
            return str(cell.value) or NO_STORED_VALUE  # only a formula leaves text of no length
        case xlrd.XL_CELL_DATE if 0 <= cell.value < 2_000_000:
            return Odd(f"the date {xlrd.xldate_as_datetime(cell.value, book.datemode).date()}")
        case xlrd.XL_CELL_DATE:
            return Odd("a date")
        case xlrd.XL_CELL_BOOLEAN:
            return Odd("TRUE" if cell.value else "FALSE")
        case xlrd.XL_CELL_ERROR:
            return Odd(xlrd.error_text_from_code.get(cell.value, "an error"))
    return None
