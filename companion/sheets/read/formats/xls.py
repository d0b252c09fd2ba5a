"""Reading an .xls workbook, of Excel 2003 or any earlier one."""

import struct
from io import StringIO
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from companion.files import limits
from companion.rules.errors import CompanionError, UnreadableError
from companion.sheets.cells import NO_STORED_VALUE, Box, Content, Odd, Tab, odd_date
from companion.sheets.read.formats.tabs import OLE, SAVE_AS, damaged, encrypted, gather, unread

_START, _TAB, _MERGED, _FORMULA_TEXT = 0x0809, 0x0085, 0x00E5, 0x0207
_LOCKED = 0x002F
_EXCEL_97 = b"\x00\x06"
#: Other files that are packed like an .xls, by the name of a part of theirs.
_LOOKALIKES = {
    "WordDocument": "a Word document",
    "PowerPoint Document": "a PowerPoint file",
}


def read_xls(data: bytes) -> list[Tab]:
    if "EncryptedPackage".encode("utf-16-le") in data:  # an encrypted .xlsx starts like an .xls
        raise encrypted()
    try:
        stream, merged = _looked_over(_workbook_in(data) if data.startswith(OLE) else data)
        book = xlrd.open_workbook(file_contents=stream, ragged_rows=True, on_demand=True, logfile=StringIO())
        limits.check_limit(book.nsheets, limits.TABS, "it", "tabs")
        tabs: list[Tab] = []
        for number, sheet in enumerate(map(book.sheet_by_index, range(book.nsheets))):
            rows = ((row, [_content(cell, book) for cell in sheet.row(row)]) for row in range(sheet.nrows))
            tabs.append(gather(sheet.name, rows, bool(sheet.visibility), merged[number] if merged else ()))
            values = sum(len(cells) for tab in tabs for cells in tab.rows.values())
            limits.check_limit(values, limits.VALUES, "it", "filled cells")
            book.unload_sheet(number)
    except CompanionError:
        raise
    except Exception:  # xlrd meets a broken file with whatever its parsing happens to raise
        raise damaged() from None
    return [tab._replace(is_1904=bool(book.datemode)) for tab in tabs]


def _workbook_in(data: bytes) -> bytes:
    parts = CompDoc(data, logfile=StringIO())
    for name in ("Workbook", "Book"):
        memory, start, size = parts.locate_named_stream(name)
        if memory:
            return bytes(memory[start : start + size])
    if kind := next((kind for part, kind in _LOOKALIKES.items() if part.encode("utf-16-le") in data), None):
        raise unread(kind)
    raise UnreadableError(f"it is an Office document but no workbook; {SAVE_AS}")


def _looked_over(stream: bytes) -> tuple[bytes, list[list[Box]]]:
    """Find each tab's merged cells, which xlrd gives only with every format, and mend what it would choke on."""
    if stream[4:6] != _EXCEL_97:
        return stream, []
    mended, at = bytearray(stream), 0
    starts: list[int] = []
    merged: dict[int, list[Box]] = {}
    current: list[Box] = []
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _START and at in starts[: limits.TABS]:
            current = merged.setdefault(at, [])
        elif kind == _TAB and stream[at + 9] == 0:  # a worksheet, and no chart
            starts.append(struct.unpack_from("<I", stream, at + 4)[0])
        elif kind == _MERGED and len(current) <= limits.MERGED:
            edges = struct.iter_unpack("<4H", stream[at + 6 : at + 6 + (size - 2) // 8 * 8])
            current += [Box(top, left, bottom, right) for top, bottom, left, right in edges]
        elif kind == _FORMULA_TEXT and size > 3 and stream[at + 6] & 1:
            # The format counts an emoji as two characters and xlrd as one, so xlrd would look for more.
            text = stream[at + 7 : at + 4 + size].decode("utf-16-le", "replace")
            length = struct.unpack_from("<H", stream, at + 4)[0]
            struct.pack_into("<H", mended, at + 4, max(length - sum(char > "\uffff" for char in text), 0))
        elif kind == _LOCKED:
            raise UnreadableError(
                "it is protected, which makes Excel encrypt it; in Excel choose Unprotect Workbook, under Tools and "
                "Protection or under Review, and save it. If Excel asks for a password to open it, save it without one"
            )
        elif not kind:  # the padding at the end
            break
        at += 4 + size
    return bytes(mended), [merged.get(start, []) for start in starts]


def _content(cell: Any, book: Any) -> Content | None:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return float(cell.value)
        case xlrd.XL_CELL_TEXT:
            return str(cell.value) or NO_STORED_VALUE  # only a formula leaves text of no length
        case xlrd.XL_CELL_DATE if 0 <= cell.value < 1:
            return Odd(f"the time {xlrd.xldate_as_datetime(cell.value, book.datemode):%H:%M}")
        case xlrd.XL_CELL_DATE if 0 <= cell.value < 2_000_000:
            return odd_date(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_DATE:
            return Odd("a date")
        case xlrd.XL_CELL_BOOLEAN:
            return Odd("TRUE" if cell.value else "FALSE")
        case xlrd.XL_CELL_ERROR:
            return Odd(xlrd.error_text_from_code.get(cell.value, "an error"))
    return None
