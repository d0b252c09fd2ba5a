"""Reading an OpenDocument spreadsheet, which is what LibreOffice saves.

Empty cells and rows are stored as runs, often of a million, so the XML is walked and no run is spelt out.
"""

from xml.parsers import expat

from companion.files import limits
from companion.sheets.cells import NO_STORED_VALUE, Box, Content, Odd, Tab, odd_date, tidy
from companion.sheets.read.formats.tabs import damaged

#: What a cell may hold besides its own text.
_ASIDES = ("annotation", "drawing", "shapes", "tracked-changes", "dde-links")
_MOST_ELEMENTS = 6 * limits.VALUES
_LONGEST_TEXT = 40_000


def read_ods(content: bytes) -> list[Tab]:
    walk = _Walk()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = walk.start, walk.end, walk.text
    parser.EntityDeclHandler = _no_entities
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, ValueError):
        raise damaged() from None
    return walk.tabs


def _no_entities(*_: object) -> None:
    raise damaged()


def _local(name: str) -> str:
    space, _, tag = name.rpartition(":")
    return "drawing" if space in ("draw", "dr3d") else tag


class _Walk:
    def __init__(self) -> None:
        self.tabs: list[Tab] = []
        self._hidden_styles: set[str] = set()
        self._style = ""
        self._merged: list[Box] = []
        self._row = self._column = self._values = self._elements = self._asides = 0
        self._rows_alike = 1
        self._cells: dict[int, Content] = {}
        self._cell: dict[str, str] = {}
        self._lines: list[str] = []
        self._is_in_line = self._is_1904 = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        self._elements += 1
        limits.check_limit(self._elements, _MOST_ELEMENTS, "it", "cells and formats")
        self._asides += tag in _ASIDES
        if self._asides:
            return
        if tag in ("table-cell", "covered-table-cell"):
            self._cell, self._lines = attributes, []
        elif tag == "p":
            self._lines.append("")
            self._is_in_line = True
        elif tag in ("s", "tab", "line-break"):
            self.text("\n" if tag == "line-break" else " " * min(int(attributes.get("text:c", 1)), 100))
        elif tag == "table-row":
            self._cells, self._column = {}, 0
            self._rows_alike = int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table":
            is_hidden = attributes.get("table:style-name") in self._hidden_styles
            self.tabs.append(Tab(attributes.get("table:name", ""), {}, is_hidden, is_1904=self._is_1904))
            self._row, self._merged = 0, []
            limits.check_limit(len(self.tabs), limits.TABS, "it", "tabs")
        elif tag == "null-date":
            self._is_1904 = attributes.get("table:date-value", "").startswith("1904")
        elif tag == "style":
            self._style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, text: str) -> None:
        if self._is_in_line and not self._asides and self._lines and len(self._lines[-1]) < _LONGEST_TEXT:
            self._lines[-1] += text

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if self._asides:
            self._asides -= tag in _ASIDES
        elif tag == "p":
            self._is_in_line = False
        elif tag in ("table-cell", "covered-table-cell"):
            self._end_cell(is_shown=tag == "table-cell")
        elif tag == "table-row" and self.tabs:
            self._end_row()
        elif tag == "table":
            self.tabs[-1] = self.tabs[-1]._replace(merged=tuple(self._merged))

    def _end_cell(self, is_shown: bool) -> None:
        cell, first = self._cell, self._column
        self._column += max(int(cell.get("table:number-columns-repeated", 1)), 1)
        if is_shown and (content := _content(cell, self._lines)) is not None:
            self._cells |= dict.fromkeys(range(first, min(self._column, limits.COLUMNS)), content)
        rows, columns = (int(cell.get(f"table:number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if rows * columns > 1:
            self._merged.append(Box(self._row, first, self._row + rows - 1, first + columns - 1))
            limits.check_limit(len(self._merged), limits.MERGED, "it", "merged cells on a tab")

    def _end_row(self) -> None:
        rows, alike = self.tabs[-1].rows, max(self._rows_alike, 1)
        if self._cells:
            self._values += len(self._cells) * alike
            limits.check_limit(len(rows) + alike, limits.ROWS, "it", "rows on a tab")
            limits.check_limit(self._values, limits.VALUES, "it", "filled cells")
            rows |= {row: dict(self._cells) for row in range(self._row, self._row + alike)}
        self._row += alike


def _content(cell: dict[str, str], lines: list[str]) -> Content | None:
    text = "\n".join(lines)
    match "error" if cell.get("calcext:value-type") == "error" else cell.get("office:value-type"):
        case "float" | "percentage" | "currency":
            return float(cell.get("office:value", text))
        case "date":
            return odd_date(cell.get("office:date-value", ""))
        case "time":
            return Odd(f"the time {text}")
        case "boolean":
            return Odd(cell.get("office:boolean-value", "").upper())
        case "error":
            return Odd(text or "an error")
        case None if "table:formula" in cell and not lines:  # one that gave "" has an empty line
            return NO_STORED_VALUE
    text = cell.get("office:string-value") or text
    return text if tidy(text) else None
