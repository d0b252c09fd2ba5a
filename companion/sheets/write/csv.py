"""The grid as text, one player below the other."""

import csv
from io import StringIO

from companion.sheets.cells import guarded
from companion.sheets.write.workbook import EDGE, Page


def write_csv(pages: list[Page]) -> bytes:
    out = StringIO()
    for page in pages:
        rows: list[list[object]] = [[""] * (EDGE + 1) for _ in range(max(page.heights) + 1)]
        for row, column, value, style, *_ in page.cells:
            if value is not None and style not in ("flag", "ticks"):
                rows[row][column] = guarded(value.strip()) if isinstance(value, str) else value
        csv.writer(out).writerows(rows if page is pages[0] else [[], *rows])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Windows-1252
