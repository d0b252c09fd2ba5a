"""The Excel 97-2003 workbook, which is the only kind that Excel 2002 opens."""

import struct
from functools import cache
from io import BytesIO
from typing import Any

import xlwt
from xlwt import BIFFRecords
from xlwt.Cell import FormulaCell
from xlwt.UnicodeUtils import upack2

from companion.sheets.layout import colours
from companion.sheets.write.styles import EXCEL_PAPER, SIDES, Paper, style
from companion.sheets.write.workbook import Cell, Page

_FIRST_FREE_COLOUR = 0x28
_STRING_RECORD = 0x0207
_RESULT = slice(10, 18)  # in a FORMULA record, after its header, row, column and style
_TEXT_FOLLOWS = b"\0\0\0\0\0\0\xff\xff"
_RECALCULATE_ON_LOAD = 0x02


class _StoredFormula(FormulaCell):  # type: ignore[misc]
    """A formula with its value, for which xlwt has no call."""

    def __init__(self, cell: Cell, style_index: int, formula: Any) -> None:
        super().__init__(cell.row, cell.column, style_index, formula)
        self.value = cell.value

    def get_biff_data(self) -> bytes:
        formula = BIFFRecords.FormulaRecord(self.rowx, self.colx, self.xf_idx, self.frmla.rpn(), _RECALCULATE_ON_LOAD)
        record = bytearray(formula.get())
        if isinstance(self.value, str):
            text = upack2(self.value)
            record[_RESULT] = _TEXT_FOLLOWS
            record += struct.pack("<HH", _STRING_RECORD, len(text)) + text
        else:
            record[_RESULT] = struct.pack("<d", self.value)
        return bytes(record)


def write_xls(pages: list[Page], paper: Paper) -> bytes:
    book = xlwt.Workbook(encoding="utf-8")
    palette = {name: index for index, name in enumerate(colours(), _FIRST_FREE_COLOUR)}
    for name, index in palette.items():
        book.set_colour_RGB(index, *bytes.fromhex(colours()[name]))

    @cache
    def format_of(name: str) -> Any:
        look = style(name)
        parts = [
            f"font: name Arial, height {round(look.size * 20)}, bold {look.bold}, colour {palette[look.ink]}",
            f"align: horiz {look.align}, vert center, wrap {look.wrap}, shrink_to_fit {not look.wrap}",
            *(f"borders: {SIDES[edge]} thin, {SIDES[edge]}_colour {palette['grey']}" for edge in look.edges),
            *([f"pattern: pattern solid, fore_colour {palette[look.fill]}"] if look.fill else []),
        ]
        return xlwt.easyxf("; ".join(parts), look.number)

    @cache  # parsing is slow, and every tab has the same formulas
    def parsed(text: str) -> Any:
        formula = xlwt.Formula(text)
        book.add_sheet_reference(formula)
        return formula

    sheets = [book.add_sheet(page.tab, cell_overwrite_ok=True) for page in pages]  # formulas name later tabs
    for sheet, page in zip(sheets, pages, strict=True):
        _set_up(sheet, page, paper)
        for cell in page.cells:
            look = format_of(cell.style)
            if cell.span > 1:
                sheet.write_merge(cell.row, cell.row, cell.column, cell.column + cell.span - 1, None, look)
            sheet.write(cell.row, cell.column, cell.value, look)
            if cell.formula and _can_be_stored(cell.value):
                formula = _StoredFormula(cell, book.add_style(look), parsed(cell.formula))
                sheet.row(cell.row).insert_cell(cell.column, formula)
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def _can_be_stored(value: object) -> bool:
    """Whether xlrd could read this back as a formula's value. It miscounts an emoji there, but not in a plain cell."""
    return not isinstance(value, str) or all(char <= "\uffff" for char in value)


def _set_up(sheet: Any, page: Page, paper: Paper) -> None:
    sheet.show_grid = False
    sheet.paper_size_code = EXCEL_PAPER[paper]
    sheet.portrait = True
    sheet.header_str = sheet.footer_str = b""
    sheet.left_margin = sheet.right_margin = 0.4
    sheet.top_margin = sheet.bottom_margin = 0.5
    sheet.fit_num_pages = sheet.fit_width_to_pages = sheet.fit_height_to_pages = 1
    for column, width in enumerate(page.widths):
        sheet.col(column).width = round((width + 0.7) * 256)
    for row, height in page.heights.items():
        sheet.row(row).height_mismatch = True
        sheet.row(row).height = round((height or 15) * 20)
        sheet.row(row).hidden = not height
