"""Reading a table that was saved as text."""

import csv
import re
from io import StringIO

from companion.files import limits
from companion.files.reading import split_lines
from companion.rules.errors import UnreadableError
from companion.sheets.cells import Tab, unguarded, whole_number
from companion.sheets.read.formats.tabs import SAVE_AS, gather
from companion.sheets.read.labels import row_labelled
from companion.sheets.small_print import PREFIX

_LONGEST_PRINT = 5_000


def read_csv(text: str) -> Tab:
    if not text.strip():
        raise UnreadableError("it is empty; choose the file that holds the scores")
    if "\0" in text:
        raise UnreadableError(f"it is no kind of file that can be read here; open it in its own program and {SAVE_AS}")
    limits.check_count(re.finditer(r"[^,;\s][^\r\n]*", text), limits.ROWS, "it", "rows")
    lines = split_lines(text)
    # Our own small print spells out every house rule, however long that is.
    limits.check_lines(["" if len(line) < _LONGEST_PRINT and PREFIX in line[:30] else line for line in lines], "it")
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


def _likeness(tab: Tab) -> tuple[int, int, int]:
    """Rank a way of splitting the text. The right delimiter gives the most labels and numbers."""
    texts = [text for _, _, text in tab.texts()][:5000]
    return len(set(map(row_labelled, texts))), sum(whole_number(text, True) is not None for text in texts), len(texts)
