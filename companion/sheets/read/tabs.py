"""What the readers of all formats share: gathering a tab within the limits, and their refusals."""

from collections.abc import Iterable

from companion.files import limits
from companion.rules.errors import UnreadableError
from companion.sheets.cells import Content, Tab, tidy

SAVE_AS = "save it as .xls, .xlsx or .csv"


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
