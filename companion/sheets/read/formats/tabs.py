"""What the readers of all formats share: gathering a tab within the limits, and their refusals."""

from collections.abc import Iterable
from itertools import islice
from zipfile import ZipFile

from companion.files import limits
from companion.rules.errors import UnreadableError
from companion.sheets.cells import Box, Content, Tab, tidy

OLE = b"\xd0\xcf\x11\xe0"
SAVE_AS = "save it as .xls, .xlsx, .ods or .csv"


def damaged() -> UnreadableError:
    return UnreadableError("it is cut off or damaged; copy it again, or open it in Excel and save it")


def encrypted() -> UnreadableError:
    return UnreadableError("it is encrypted; open it in Excel and save a copy with no password")


def gather(
    name: str | None,
    rows: Iterable[tuple[int, Iterable[Content | None]]],
    hidden: bool = False,
    merged: Iterable[Box] = (),
) -> Tab:
    """A tab from numbered rows, within the limits. A cell of spaces is an empty one."""
    tab, values = Tab(name, {}, hidden, tuple(islice(merged, limits.MERGED + 1))), 0
    limits.check_limit(len(tab.merged), limits.MERGED, "it", "merged cells on a tab")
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


def unread(kind: str, program: str = "the program that made it") -> UnreadableError:
    return UnreadableError(f"it is {kind}, which can't be read; open it in {program} and {SAVE_AS}")


def unpacked(archive: ZipFile, name: str) -> bytes:
    """Read a part of a zip file, but no more of it than the size that it claims."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)
