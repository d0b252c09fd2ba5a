"""Remarks that are kept with a game, such as "13 Yahtzees!".

Each is a comment line of its own. So it is no step to undo, any text is safe in it, and it never tells one copy of a
game from another. A record only grows, so rubbing a remark out is one more such line.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.files.limits import REMARK_LENGTH
from companion.files.reading import split_lines
from companion.record.writer import with_lines

_KEPT, _RUBBED_OUT = "# Remark: ", "# Remark rubbed out: "
#: The characters that reverse the direction of what follows them on a screen.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Remark(NamedTuple):
    text: str
    #: Its line in the record, which says between which turns it was made.
    line: int


def tidy_text(text: str) -> str:
    """Put a player's own words on one line, with nothing in them that a terminal would obey."""
    words = " ".join(_OVERRIDES.sub("", text).split())
    return "".join("?" if unicodedata.category(char) in ("Cc", "Cs") else char for char in words)


def remark_lines(texts: Iterable[str]) -> list[str]:
    """Give the lines that keep these remarks. An empty one is left out, and one past the limit becomes several."""
    import textwrap

    return [_KEPT + part for text in texts for part in textwrap.wrap(tidy_text(text), REMARK_LENGTH)]


def rubbing_out_line(text: str) -> str:
    return _RUBBED_OUT + text


def read_remarks(text: str) -> list[Remark]:
    """Find the remarks that stand in a record, in the order in which they were made."""
    remarks: list[Remark] = []
    for number, line in _lines_about_remarks(text):
        if line.startswith(_KEPT):
            remarks.append(Remark(tidy_text(line.removeprefix(_KEPT)), number))
        elif alike := [remark for remark in remarks if remark.text == tidy_text(line.removeprefix(_RUBBED_OUT))]:
            remarks.remove(alike[-1])
    return remarks


def rubbed_out_remarks(text: str) -> list[str]:
    return [line.removeprefix(_RUBBED_OUT) for _, line in _lines_about_remarks(text) if line.startswith(_RUBBED_OUT)]


def pooled_remarks(copies: Iterable[tuple[list[str], list[str]]]) -> list[str]:
    """Give the remarks of a game that has several copies, from those that stand and those rubbed out in each."""
    (remarks, rubbed_out), *others = copies
    gone = {*rubbed_out, *(text for _, texts in others for text in texts)}
    return [*remarks, *dict.fromkeys(text for texts, _ in others for text in texts if text not in (*remarks, *gone))]


def with_remarks_of(text: str, other: str) -> str:
    """Add to a record's text the remarks that only another copy of the game has."""
    here = Counter(line for _, line in _lines_about_remarks(text))
    missing = []
    for _, line in _lines_about_remarks(other):
        if here[line]:
            here[line] -= 1
        else:
            missing.append(line)
    return with_lines(text, missing) if missing else text


def _lines_about_remarks(text: str) -> Iterator[tuple[int, str]]:
    if "# Remark" in text:
        lines = enumerate(map(str.strip, split_lines(text)), 1)
        yield from ((number, line) for number, line in lines if line.startswith((_KEPT, _RUBBED_OUT)))
