"""The .xlsx workbook. XlsxWriter writes it, since openpyxl can't store a formula's value."""

from datetime import datetime
from functools import cache
from io import BytesIO
from itertools import groupby
from typing import Any

import xlsxwriter

from companion.sheets.cells import address
from companion.sheets.layout import colours
from companion.sheets.write.styles import EXCEL_PAPER, SIDES, Paper, style
from companion.sheets.write.workbook import Cell, Page


def new_xlsx(out: BytesIO) -> Any:
    font = {"font_name": "Arial", "font_size": 10}
    book = xlsxwriter.Workbook(out, {"in_memory": True, "default_format_properties": font})
    book.set_properties({"created": datetime(2000, 1, 1)})  # so that the same cells give the same bytes
    return book


def write_xlsx(pages: list[Page], paper: Paper) -> bytes:
    out = BytesIO()
    book = new_xlsx(out)
    rgb = {name: f"#{digits}" for name, digits in colours().items()}

    @cache
    def format_of(name: str) -> Any:
        look = style(name)
        settings = {"font_name": "Arial", "font_size": look.size, "bold": look.bold, "num_format": look.number}
        settings |= {"font_color": rgb[look.ink], "align": look.align, "valign": "vcenter"}
        settings |= {"text_wrap": look.wrap, "shrink": not look.wrap}
        for side in map(SIDES.__getitem__, look.edges):
            settings |= {side: 1, f"{side}_color": rgb["grey"]}
        return book.add_format(settings | ({"bg_color": rgb[look.fill]} if look.fill else {}))

    fills = {name: book.add_format({"bg_color": rgb[name], "bold": True}) for name in ("gold", "rose")}
    fills["red"] = book.add_format({"bg_color": rgb["red"], "font_color": "#FFFFFF", "bold": True})
    for page in pages:
        sheet = book.add_worksheet(page.tab)
        _set_up(sheet, page, paper)
        for cell in page.cells:
            _write(sheet, cell, format_of(cell.style))
        _add_checks(sheet, page, fills)
    book.close()
    return out.getvalue()


def _set_up(sheet: Any, page: Page, paper: Paper) -> None:
    sheet.hide_gridlines(2)
    sheet.set_paper(EXCEL_PAPER[paper])
    sheet.set_portrait()
    sheet.set_margins(0.4, 0.4, 0.5, 0.5)
    sheet.center_horizontally()
    sheet.fit_to_pages(1, 1)
    sheet.print_area(0, 0, max(page.heights) - 1, len(page.widths) - 1)
    for column, width in enumerate(page.widths):
        sheet.set_column(column, column, width)
    for row, height in page.heights.items():
        sheet.set_row(row, height or None, options={"hidden": not height})


def _write(sheet: Any, cell: Cell, look: Any) -> None:
    row, column, value = cell[:3]
    if cell.span > 1:
        sheet.merge_range(row, column, row, column + cell.span - 1, "", look)
    if cell.formula:
        sheet.write_formula(row, column, f"={cell.formula}", look, value)
    else:
        write_value(sheet, row, column, value, look)


def write_value(sheet: Any, row: int, column: int, value: int | str | None, look: Any) -> None:
    """Write a value so that no text is taken for a formula or for XML."""
    if isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
        sheet.write_rich_string(row, column, value[0], value[1], value[2:], look)
    elif isinstance(value, str):
        sheet.write_string(row, column, value, look)
    else:
        sheet.write(row, column, value, look)


def _add_checks(sheet: Any, page: Page, fills: dict[str, Any]) -> None:
    def highlight(first: Cell, last: int, formula: str, fill: str) -> None:
        rule = {"type": "formula", "criteria": f"={formula}", "format": fills[fill]}
        sheet.conditional_format(first.row, first.column, first.row, last, rule)

    for _, run in groupby(page.cells, key=lambda cell: (cell.row, cell.allowed)):
        cells = list(run)
        first, last = cells[0], cells[-1].column
        if first.allowed:
            values, words = first.allowed
            rule = {"validate": "list", "source": list(values), "error_title": "Impossible", "error_message": words}
            sheet.data_validation(first.row, first.column, first.row, last, rule)
        if first.allowed and first.style == "score":
            here = address(first.row, first.column)
            legal = ",".join(f"{here}={value}" for value in first.allowed[0])
            highlight(first, last, f'AND({here}<>"",NOT(OR({legal})))', "red")  # pasting skips validation
            highlight(first, last, f"AND(ISNUMBER({here}),{here}=0)", "rose")
    marks, totals = ([cell for cell in page.cells if cell.style == name] for name in ("perfect", "upper"))
    for line in (marks, totals):
        highlight(line[0], line[-1].column, f'TRIM({address(marks[0].row, marks[0].column)})<>""', "gold")
