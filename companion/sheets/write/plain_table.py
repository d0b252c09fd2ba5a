"""A plain table with one row of headings, as CSV or a workbook. Text always stays text."""

import csv
from collections.abc import Sequence
from io import BytesIO, StringIO

from companion.sheets.cells import guarded
from companion.sheets.layout import colours

Rows = Sequence[Sequence[str | int | None]]
_WIDEST = 45


def _widths(rows: Rows) -> list[int]:
    return [min(max(len(str(cell or "")) for cell in column), _WIDEST) + 3 for column in zip(*rows, strict=True)]


def _has_numbers(rows: Rows, column: int) -> bool:
    return any(isinstance(row[column], int) for row in rows)


def table_as_csv(rows: Rows) -> bytes:
    out = StringIO()
    csv.writer(out).writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Windows-1252


def table_as_xls(rows: Rows, tab: str) -> bytes:
    import xlwt

    book = xlwt.Workbook(encoding="utf-8")
    sheet = book.add_sheet(tab)
    sheet.panes_frozen, sheet.horz_split_pos = True, 1
    sheet.portrait, sheet.fit_num_pages, sheet.fit_width_to_pages, sheet.fit_height_to_pages = True, 1, 1, 0
    sheet.header_str = sheet.footer_str = b""
    looks = {
        (is_heading, side): xlwt.easyxf(
            f"align: horiz {side}, indent 1"
            + "; font: bold on; pattern: pattern solid, fore_colour light_green" * is_heading,
            "@" if is_heading or side == "left" else "0",
        )
        for is_heading in (True, False)
        for side in ("left", "right")
    }
    for column, width in enumerate(_widths(rows)):
        sheet.col(column).width = (width + 1) * 256
        side = "right" if _has_numbers(rows, column) else "left"
        for number, row in enumerate(rows):
            sheet.write(number, column, row[column], looks[number == 0, side])
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def table_as_xlsx(rows: Rows, tab: str) -> bytes:
    from companion.sheets.write.xlsx import new_xlsx, write_value

    out = BytesIO()
    book = new_xlsx(out)
    sheet = book.add_worksheet(tab)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)
    heading = {"bold": True, "bg_color": f"#{colours()['green']}", "num_format": "@"}
    for column, width in enumerate(_widths(rows)):
        sheet.set_column(column, column, width + 1)
        side, kind = ("right", "0") if _has_numbers(rows, column) else ("left", "@")
        body = {"indent": 1, "align": side, "num_format": kind}
        looks = book.add_format(body | heading), book.add_format(body)
        for number, row in enumerate(rows):
            if row[column] is not None:
                write_value(sheet, number, column, row[column], looks[number > 0])
    book.close()
    return out.getvalue()
