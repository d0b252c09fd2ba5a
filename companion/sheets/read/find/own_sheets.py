"""What stands around the grid on our own sheets: the name, the standings, the notes and the small print."""

import re
from typing import NamedTuple

from companion.rules.house import HouseRules
from companion.sheets.cells import Content, Odd, Place, Tab, as_text, tidy, whole_number
from companion.sheets.layout import layout
from companion.sheets.small_print import Stamp


class OwnPage(NamedTuple):
    stamp: Stamp
    #: The small print's cell, and the first row of the page that it ends.
    place: Place
    top: int
    #: Empty on a blank sheet that nobody has signed.
    name: str
    standings: tuple[tuple[str, int | None], ...]
    #: The cells that people type in at the foot, by the layout's keys.
    notes: dict[str, int]
    #: Whether it is in a CSV as the second release exported a finished game.
    is_old_export: bool


def note_keys() -> dict[str, str]:
    """Give the layout's key for each label of a note, as this release or an earlier one wrote it."""
    notes = layout(HouseRules()).notes
    return {tidy(label): key for key, note in notes.items() for label in (note.label, note.was) if label}


def own_pages(tab: Tab) -> tuple[list[OwnPage], Tab]:
    """Find our own pages on a tab.

    Also gives the tab without their names and standings, since a player may be called Total.
    """
    pages: list[OwnPage] = []
    rows = dict(tab.rows)
    for row, column, text in tab.texts():
        if len(text) > 40 and (stamp := Stamp.read(text)):  # a name is never longer
            top = max((page.place[0] + 1 for page in pages if page.place[0] < row), default=0)
            pages.append(_read_page(tab, stamp, (row, column), top, rows))
    return [_with_totals_counted(page, len(pages)) for page in pages], tab._replace(rows=rows)


#: A note's row, its column and its key.
_Label = tuple[int, int, str]
_Rows = dict[int, dict[int, Content]]


def _read_page(tab: Tab, stamp: Stamp, place: Place, top: int, rows: _Rows) -> OwnPage:
    """Read the page that ends in this small print, and take its name and standings out of `rows`."""
    (end, column), keys = place, note_keys()
    labels = [
        (row, left, keys[tidy(cell)])
        for row in reversed(range(max(top, end - 100), end))
        for left, cell in tab.rows.get(row, {}).items()
        if isinstance(cell, str) and left >= column and tidy(cell) in keys
    ]
    name, standings = _take_name(tab, labels, rows), _take_standings(tab, labels, end, stamp.rules, rows)
    typed = {key: row for row, left, key in reversed(labels) if left == column}
    is_old_export = bool(tab.name is None and stamp.over) and _lacks_ticks_and_outcome(tab, labels, end)
    return OwnPage(stamp, place, top, name, tuple(standings), typed, is_old_export)


def _take_name(tab: Tab, labels: list[_Label], rows: _Rows) -> str:
    for row, left, key in labels:
        if key == "name":
            rows[row] = {column: cell for column, cell in rows[row].items() if column != left + 1}
            return _name_in(tab.at(row, left + 1))
    return ""


def _take_standings(
    tab: Tab, labels: list[_Label], end: int, rules: HouseRules, rows: _Rows
) -> list[tuple[str, int | None]]:
    headings = [(row, left) for row, left, key in labels if key == "standings" and "Points" in tab.rows[row].values()]
    if not headings:
        return []
    (heading, left), standings = headings[-1], []
    for row in filter(rows.__contains__, range(heading, end)):
        standings += _standing(tab, row, left, rules) if row > heading else []
        rows[row] = {column: cell for column, cell in rows[row].items() if column < left}
    return standings


def _lacks_ticks_and_outcome(tab: Tab, labels: list[_Label], end: int) -> bool:
    """A tab that a spreadsheet saved as text has the McGuffin ticks, and a later export says who won."""
    places = {key: (row, column) for row, column, key in labels}
    if not places.keys() >= {"mcguffin", "standings"}:
        return False
    (row, column), (heading, left) = places["mcguffin"], places["standings"]
    has_outcome = any(tab.at(at, left) and not tab.at(at, left + 1) for at in range(heading + 1, end))
    return tab.at(row, column + 2) is None and not has_outcome


def _with_totals_counted(page: OwnPage, pages: int) -> OwnPage:
    """Count the players who have only a total, which an old export's small print leaves out."""
    if not page.is_old_export:
        return page
    return page._replace(stamp=page.stamp._replace(totals=max(len(page.standings) - pages, 0)))


def _name_in(content: Content | None) -> str:
    return "" if isinstance(content, Odd) else as_text(content)


def _standing(tab: Tab, row: int, left: int, rules: HouseRules) -> list[tuple[str, int | None]]:
    """Give the name in a row of the standings, and the points if they are final. An unused tab has none."""
    name = _name_in(tab.at(row, left + 1))
    figures = [as_text(cell) for at, cell in tab.rows[row].items() if at > left + 1]
    is_unused = re.fullmatch(r"Player \d", name) and set(figures) <= {"0"}
    turns, points = [None, None, *map(whole_number, figures)][-2:]
    return [(name, points if turns == rules.shape.cells else None)] if name and not is_unused else []
