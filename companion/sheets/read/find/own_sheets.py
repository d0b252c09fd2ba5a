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


def own_pages(tab: Tab) -> tuple[list[OwnPage], Tab]:
    """Our own pages on a tab, and the tab without their names and standings, since a player may be called Total."""
    pages: list[OwnPage] = []
    notes = layout(HouseRules()).notes
    keys = {tidy(label): key for key, note in notes.items() for label in (note.label, note.was) if label}
    rows = dict(tab.rows)
    for row, column, text in tab.texts():
        if len(text) <= 40 or not (stamp := Stamp.read(text)):  # a name is never longer
            continue
        top = max((page.place[0] + 1 for page in pages if page.place[0] < row), default=0)
        labels = [
            (at, left, keys[tidy(cell)])
            for at in reversed(range(max(top, row - 100), row))
            for left, cell in tab.rows.get(at, {}).items()
            if isinstance(cell, str) and left >= column and tidy(cell) in keys
        ]
        name, standings = "", []
        if caption := next(((at, left) for at, left, key in labels if key == "name"), None):
            name = _name_in(tab.at(caption[0], caption[1] + 1))
            rows[caption[0]] = {at: cell for at, cell in rows[caption[0]].items() if at != caption[1] + 1}
        headings = [(at, left) for at, left, key in labels if key == "standings" and "Points" in tab.rows[at].values()]
        for heading, left in headings[-1:]:
            for at in (at for at in range(heading, row) if at in rows):
                standings += _standing(tab, at, left, stamp.rules) if at > heading else []
                rows[at] = {each: cell for each, cell in rows[at].items() if each < left}
        typed = {key: at for at, left, key in reversed(labels) if left == column}
        pages.append(OwnPage(stamp, (row, column), top, name, tuple(standings), typed))
    return pages, tab._replace(rows=rows)


def _name_in(content: Content | None) -> str:
    return "" if isinstance(content, Odd) else as_text(content)


def _standing(tab: Tab, row: int, left: int, rules: HouseRules) -> list[tuple[str, int | None]]:
    """Give the name in a row of the standings, and the points if they are final. An unused tab has none."""
    name = _name_in(tab.at(row, left + 1))
    figures = [as_text(cell) for at, cell in tab.rows[row].items() if at > left + 1]
    is_unused = re.fullmatch(r"Player \d", name) and set(figures) <= {"0"}
    turns, points = [None, None, *map(whole_number, figures)][-2:]
    return [(name, points if turns == rules.shape.cells else None)] if name and not is_unused else []
