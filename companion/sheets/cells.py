"""Spreadsheet cells as people fill them in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.rules.errors import quote


class Odd(NamedTuple):
    """A cell that is neither text nor a number, such as a date or #REF!."""

    what: str


def odd_date(moment: object) -> Odd:
    """Describe a date, with its time if it has one."""
    return Odd(f"the date {str(moment)[:16].replace('T', ' ').removesuffix(' 00:00')}")


NO_STORED_VALUE = Odd("a formula with no stored value")

Content = int | float | str | Odd
#: A row and a column, counted from 0.
Place = tuple[int, int]

_FORMULA_START = re.compile(r"'*[=+\-@]")
_HAS_DIGIT = re.compile(r"\d")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")


class Box(NamedTuple):
    """A rectangle of cells, with its edges."""

    top: int
    left: int
    bottom: int
    right: int

    def turned(self) -> "Box":
        return Box(self.left, self.top, self.right, self.bottom)

    def distance(self, row: int, column: int) -> tuple[int, int]:
        """How many rows and columns a cell lies outside."""
        return max(self.top - row, row - self.bottom, 0), max(self.left - column, column - self.right, 0)

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def __str__(self) -> str:
        return ":".join(dict.fromkeys((address(self.top, max(self.left, 0)), address(self.bottom, self.right))))


class Tab(NamedTuple):
    #: None in a text file.
    name: str | None
    #: By row and then column, counted from 0. Empty cells are left out.
    rows: dict[int, dict[int, Content]]
    hidden: bool = False
    merged: tuple[Box, ...] = ()
    #: Whether rows and columns have changed places, so that a grid that lies on its side can be read like any other.
    is_turned: bool = False
    #: For a text file, its encoding, if that is only a guess.
    guessed_encoding: str | None = None
    #: Whether its workbook counts days from 1904, as old Macs did.
    is_1904: bool = False

    def at(self, row: int, column: int) -> Content | None:
        return self.rows.get(row, {}).get(column)

    def texts(self) -> Iterator[tuple[int, int, str]]:
        for row, cells in self.rows.items():
            for column, text in cells.items():
                if isinstance(text, str):
                    yield row, column, text

    def words(self, places: Iterable[Place]) -> list[str]:
        """Give the tidied text of those of these cells that hold any."""
        return [tidy(content) for place in places if isinstance(content := self.at(*place), str)]

    def in_file(self, file: str, tabs: int) -> str:
        """Name a file of so many tabs for a message, with this tab if it has others."""
        return f"{file} (tab {quote(self.name)})" if self.name and tabs > 1 else file

    def turned(self) -> "Tab":
        rows: dict[int, dict[int, Content]] = {}
        for row, cells in self.rows.items():
            for column, content in cells.items():
                rows.setdefault(column, {})[row] = content
        merged = tuple(box.turned() for box in self.merged)
        return self._replace(rows=dict(sorted(rows.items())), merged=merged, is_turned=not self.is_turned)

    def place(self, row: int, column: int) -> Place:
        """Where a cell stands in the file, whichever way the tab is turned."""
        return (column, row) if self.is_turned else (row, column)

    def box(self, box: Box) -> Box:
        """Convert a box between this tab's rows and columns and the file's, in either direction."""
        return box.turned() if self.is_turned else box

    def address(self, row: int, column: int) -> str:
        return address(*self.place(row, column))


@lru_cache(maxsize=4096)
def address(row: int, column: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def tidy(text: str) -> str:
    """Lower case, with plain spaces, dashes and digits."""
    if not text.isascii():
        text = re.sub("[\u00b4\u2122\u00ae]", "", text)
        text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).translate(_DASHES)
    return " ".join(text.lower().split())


def as_text(content: Content | None) -> str:
    """Give a cell as it is shown: 25.0 is "25", and an empty cell is ""."""
    if isinstance(content, Odd):
        return content.what
    shown = "" if content is None else str(content)
    return re.sub(r"^(-?[0-9]+)\.0$", r"\1", shown) if ".0" in shown else shown


def whole_number(content: Content | None, thousands: bool = False) -> int | None:
    """25, 25.0, "25,0", " 25 " and "'25" are all 25. With `thousands`, "3,592" is 3592."""
    if isinstance(content, int | float):
        return round(content) if abs(content) < 1e9 and abs(content - round(content)) < 1e-9 else None
    if not isinstance(content, str):
        return None
    return _number_in(content, thousands) if _HAS_DIGIT.search(content) else None


@lru_cache(maxsize=8192)
def _number_in(content: str, thousands: bool) -> int | None:
    text = re.sub(r'^\'|^="(.*)"$', r"\1", tidy(content)).strip()
    if thousands:
        text = re.sub(r"^([0-9]{1,2})[ .,'\u2019]([0-9]{3})\b", r"\1\2", text)
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?e[+-][0-9]{1,2}", text):  # a column too narrow for its numbers
        return whole_number(float(text.replace(",", ".")))
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0*)?", text)
    return int(found[1] + found[2]) if found else None


def is_struck_out(content: Content | None) -> bool:
    """Whether the cell holds one of the marks that people make for a zero: a cross, a stroke or the letter O."""
    return isinstance(content, str) and bool(re.fullmatch(r"[xo/\\\u00d7\u00f8\u2717\u2718]|-+", tidy(content)))


def guarded(text: str) -> str:
    """Text for a CSV that a spreadsheet won't run as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text
