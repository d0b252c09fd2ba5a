"""The grid as text, one player below the other."""

from companion.sheets.write.plain_table import table_as_csv
from companion.sheets.write.workbook import EDGE, Page


def write_csv(pages: list[Page]) -> bytes:
    lines: list[list[str | int]] = []
    for page in pages:
        rows: list[list[str | int]] = [[""] * (EDGE + 1) for _ in range(max(page.heights) + 1)]
        for row, column, value, style, *_ in page.cells:
            if value is not None and style not in ("flag", "ticks"):
                rows[row][column] = value.strip() if isinstance(value, str) else value
        lines += [[], *rows] if lines else rows
    return table_as_csv(lines)
