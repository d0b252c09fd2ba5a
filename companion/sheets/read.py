"""Opening a spreadsheet by its content, whatever its suffix says."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from companion.files import limits
from companion.files.reading import decode, split_lines
from companion.rules.errors import UnreadableError
from companion.sheets.cells import Content, Tab, tidy, unguarded, whole_number
from companion.sheets.labels import row_labelled

SAVE_AS = "save it as .xls, .xlsx or .csv"
_OLE = b"\xd0\xcf\x11\xe0"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0")


def read_tabs(data: bytes) -> list[Tab]:
    """Errors are the second half of a sentence that starts with the file's name."""
    if data.startswith((b"%PDF", *_PICTURES)):
        kind = "a PDF" if data.startswith(b"%PDF") else "a picture"
        raise UnreadableError(f"it is {kind}, which can't be read; type the sheet in with companion enter")
    if data.startswith(_OLE):
        from companion.sheets.read_xls import read_xls

        return read_xls(data)
    if data.startswith(_ZIP):
        from companion.sheets.read_xlsx import read_xlsx

        return read_xlsx(data)
    return [_read_text(decode(data))]


def damaged() -> UnreadableError:
    return UnreadableError("it is cut off or damaged; copy it again, or open it in Excel and save it")


def encrypted() -> UnreadableError:
    return UnreadableError("it is encrypted; open it in Excel and save a copy with no password")


def gather(name: str | None, rows: Iterable[tuple[int, Iterable[Content | None]]], hidden: bool = False) -> Tab:
    """A tab from numbered rows, within the limits. A cell of spaces is an empty one."""
    tab, values = Tab(name, {}, hidden), 0
    for row, contents in rows:
        cells = {
            column: content
            for column, content in zip(range(limits.COLUMNS), contents, strict=False)
            if content is not None and (not isinstance(content, str) or tidy(content))
        }
        if cells:
            tab.rows[row] = cells
            values += len(cells)
            limits.check_limit(len(tab.rows), limits.ROWS, "it", "rows on a tab")
            limits.check_limit(values, limits.VALUES, "it", "filled cells")
    return tab


def _read_text(text: str) -> Tab:
    if not text.strip():
        raise UnreadableError("it is empty; choose the file that holds the scores")
    if "\0" in text:
        raise UnreadableError(f"it is neither a spreadsheet nor a game record; {SAVE_AS}")
    if re.match(r"\s*<(?:\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise UnreadableError(f"it is a web page or XML inside; open it in Excel and {SAVE_AS}")
    limits.check_count(re.finditer(r"[^,;\s][^\r\n]*", text), limits.ROWS, "it", "rows")
    lines = split_lines(text)
    limits.check_limit(max(map(len, lines)), limits.LINE_LENGTH, "it", "characters on a line")
    if re.fullmatch(r'"?sep=."?[,;\t]*', lines[0]):
        del lines[0]  # Excel hides this line, so cell addresses don't count it
    text = "\n".join(lines).rstrip(",;\t\n ")
    return max((_split(text, delimiter) for delimiter in ",;\t|" if delimiter in text + ","), key=_likeness)


def _split(text: str, delimiter: str) -> Tab:
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return gather(None, ((row, map(unguarded, cells)) for row, cells in enumerate(rows) if any(cells)))
    except csv.Error:
        raise UnreadableError("a quotation mark in it is never closed; remove that mark") from None


def _likeness(tab: Tab) -> tuple[int, int]:
    """The right delimiter is the one that sets the labels and the numbers apart."""
    texts = [text for _, _, text in tab.texts()][:5000]
    return len(set(map(row_labelled, texts))), sum(whole_number(text) is not None for text in texts)
