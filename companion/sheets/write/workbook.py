"""A player's tab as plain cells, with live formulas and their values. Each spreadsheet format writes these.

The formulas use only what Excel 97 and xlwt know.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from companion.rules.game import ROLLS, Game
from companion.rules.lines import Line
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import possible_in_words, possible_values
from companion.rules.shape import MAX_COLUMNS
from companion.rules.sheet import TARGET
from companion.rules.standing import outcome
from companion.sheets.cells import address
from companion.sheets.layout import layout
from companion.sheets.small_print import Stamp

FIRST = 2  # the spreadsheet column of score column 1
#: The last spreadsheet column of the head and the standings, which keep their places however few the score columns.
EDGE = FIRST + MAX_COLUMNS - 1
# In characters.
_LABEL_WIDTH = 21
_HOW_WIDTH, _WIDE_HOW_WIDTH = 14.5, 24
_CELL_WIDTH, _WIDEST_CELL = 5.8, 18
_FLAG_WIDTH, _SPARE_WIDTH = 6, 3
#: The height in points that fills a printed page, for each character of the width. Fonts move it by a tenth.
_PAGE_HEIGHT = 8.6
_HOW_LETTERS = 19  # of small type, in `_HOW_WIDTH`
_TOP = 2  # the spreadsheet row of the layout's first line
_NAME = FIRST + 1
_PLACE = FIRST + 3
_SPANS = {"place": 1, "player": 4, "turns": 2, "points": 2}
_TAB_LENGTH = 31
# A formula that gives "" is stored like one that was never computed, so it gives a space instead.
_NOTHING = " "


class Cell(NamedTuple):
    row: int
    column: int
    value: int | str | None
    style: str
    formula: str | None = None
    span: int = 1
    #: For a cell that people type in: what it may hold, and that in words.
    allowed: tuple[Sequence[int], str] | None = None


class Page(NamedTuple):
    tab: str
    cells: list[Cell]
    #: A row of no height is hidden, as the small print's is.
    heights: dict[int, float]
    widths: tuple[float, ...]


def pages(game: Game, day: str | None, named: bool = True, seats: Sequence[int] = ()) -> list[Page]:
    """With `named` off, the players' names only title the tabs, and the name cells are left to fill in.

    A player of whom only the total is known has no tab, and stands in the standings alone.
    """
    tabs = {seat: tab for seat, tab in enumerate(_tab_names(game.names)) if not seats or seat in seats}
    return [_Tab(game, seat, tabs, named).page(day) for seat in tabs if game.players[seat].sheet.only_total is None]


def _tab_names(names: Sequence[str]) -> list[str]:
    tabs: list[str] = []
    for seat, name in enumerate(names, 1):
        tab = re.sub(r'[/\\:?*\[\]"]|[^\x00-\uffff]', " ", name)[:_TAB_LENGTH].strip(" '")
        number = seat
        # Excel keeps "History" for itself, and xlwt takes a name of digits for a tab's number.
        while not tab or tab.isdigit() or tab.lower() in ("history", *map(str.lower, tabs)):
            tab, number = f"Player {number}", number + 1
        tabs.append(tab)
    return tabs


def _count(cell: str) -> str:
    """1 if the cell holds a number.

    It is a range because xlwt passes a lone cell by value. With ISNUMBER, LibreOffice saves a surplus as TRUE.
    """
    return f"COUNT({cell}:{cell})"


class _Tab:
    def __init__(self, game: Game, seat: int, tabs: dict[int, str], named: bool) -> None:
        self.game, self.seat, self.tabs, self.named = game, seat, tabs, named
        self.player = game.players[seat]
        self.layout, self.shape = layout(game.rules), game.shape
        self.last = FIRST + game.rules.columns - 1
        self.rows = {line.shows: row for row, line in enumerate(self.layout.lines, _TOP)}
        self.foot = _TOP + len(self.layout.lines) + 1

    def page(self, day: str | None) -> Page:
        cells = [*self._head(day)]
        heights = {0: 33.0, 1: 21.0, self.foot - 1: 9.0}  # whole pixels, of 0.75 points
        for row, line in enumerate(self.layout.lines, _TOP):
            cells += self._line(row, line)
            heights[row] = 18 if line.shows in ("heading", "perfect") else 30
            if line.row:
                heights[row] = max(heights[row], 10.5 * ceil(len(line.how) / _WIDE_HOW_WIDTH) + 3)
        cells += [*self._notes(), *self._standings()]
        small_print = str(Stamp.of(self.game, self.seat))
        last = max(cell.row for cell in cells) + 1
        heights |= dict.fromkeys(range(self.foot, last), 22.5) | {last: 0}
        cells.append(Cell(last, 0, small_print, "small", span=EDGE + 1))
        widths = self._widths()
        spare = max(_PAGE_HEIGHT * sum(widths) - sum(heights.values()), 0) / len(self.shape.rows)
        heights |= {self.rows[row.key]: heights[self.rows[row.key]] + spare // 0.75 * 0.75 for row in self.shape.rows}
        return Page(self.tabs[self.seat], cells, heights, widths)

    def _widths(self) -> tuple[float, ...]:
        rows, columns = [line for line in self.layout.lines if line.row], len(self.shape.columns)
        label = max(_LABEL_WIDTH, *(len(line.label) + 2 for line in rows))
        how = _WIDE_HOW_WIDTH if any(len(line.how) > _HOW_LETTERS for line in rows) else _HOW_WIDTH
        cell = min(_CELL_WIDTH * MAX_COLUMNS / columns, _WIDEST_CELL)
        spare = (_FLAG_WIDTH, *(_SPARE_WIDTH,) * (MAX_COLUMNS - columns))
        return (label, how, *(cell,) * columns, *spare)

    def _block(self, rows: Sequence[Row], column: int | None = None, tab: str = "") -> str:
        first, last = (FIRST, self.last) if column is None else (column, column)
        return f"{tab}{address(self.rows[rows[0].key], first)}:{address(self.rows[rows[-1].key], last)}"

    def _filled(self, tab: str = "") -> str:
        return f"COUNT({self._block(UPPER, tab=tab)},{self._block(self.shape.lower, tab=tab)})"

    def _across(self, shows: str) -> str:
        return f"{address(self.rows[shows], FIRST)}:{address(self.rows[shows], self.last)}"

    def _head(self, day: str | None) -> Iterator[Cell]:
        notes = self.layout.notes
        yield Cell(0, 0, self.layout.title, "title", span=2)
        yield Cell(0, _NAME - 1, notes["name"].label, "caption")
        yield Cell(0, _NAME, self.player.name if self.named else None, "name", span=7)
        yield Cell(0, EDGE - 3, notes["date"].label, "caption")
        yield Cell(0, EDGE - 2, day, "date", span=3)
        if rounds := self.game.rules.mcguffin_rounds:
            done, ticks = min(self.player.sheet.filled, rounds), f"MIN({self._filled()},{rounds})"
            yield Cell(1, 0, notes["mcguffin"].label, "note")
            yield Cell(1, 1, notes["mcguffin"].how or None, "note-how")
            formula = f'REPT("\u25a0 ",{ticks})&REPT("\u25a1 ",{rounds}-{ticks})'
            yield Cell(1, FIRST, "\u25a0 " * done + "\u25a1 " * (rounds - done), "ticks", formula, MAX_COLUMNS)

    def _line(self, row: int, line: Line) -> Iterator[Cell]:
        style = "score" if line.row else line.shows
        yield Cell(row, 0, line.label, f"{style} label")
        yield Cell(
            row, 1, line.how or None, f"{style} {'long-how' if line.row and len(line.how) > _HOW_LETTERS else 'how'}"
        )
        values = line.values(self.player.sheet)
        if line.shows == "grand":
            yield Cell(row, FIRST, values[0], style, f"SUM({self._across('column')})", span=min(3, len(values)))
        elif line.row:
            legal = possible_values(line.row, self.game.rules)
            words = f"{line.label} can hold {possible_in_words(line.row, self.game.rules)}."
            for column, value in enumerate(values, FIRST):
                yield Cell(row, column, value, style, allowed=(legal, words))
            cells = self._across(line.shows)
            counted = "+".join(f"COUNTIF({cells},{value})" for value in legal)
            yield Cell(row, self.last + 1, _NOTHING, "flag", f'IF(COUNTA({cells})>{counted},"< wrong","{_NOTHING}")')
        else:
            for column, value in enumerate(values, FIRST):
                shown = (line.label if value else _NOTHING) if line.shows == "perfect" else value
                yield Cell(row, column, shown, style, self._formula(line, column))

    def _formula(self, line: Line, column: int) -> str | None:
        at = {shows: address(row, column) for shows, row in self.rows.items()}
        upper = self._block(UPPER, column)
        return {
            "surplus": at["upper"] + "".join(f"-{row.par}*{_count(at[row.key])}" for row in UPPER),
            "upper": f"SUM({upper})",
            "perfect": f'IF(AND(COUNT({upper})={len(UPPER)},{at["upper"]}={TARGET}),"{line.label}","{_NOTHING}")',
            "upper-with-bonus": f"{at['upper']}+IF({at['upper']}>={TARGET},{self.shape.bonus},0)",
            "lower": f"SUM({self._block(self.shape.lower, column)})",
            "column": f"{at['upper-with-bonus']}+{at['lower']}",
        }.get(line.shows)

    def _notes(self) -> Iterator[Cell]:
        player, sheet = self.player, self.player.sheet
        rules, most = self.game.rules, self.shape.most_extra_rounds
        extras = ("earned", "counted", "played", "left")
        # Without its cell, what is owed is only in the small print.
        shows_owed = rules.remind_owed and rules.max_borrowed >= max(ROLLS - player.rolls, 1)
        keys = ("perfects", *(extras if most else ()), *(("owed",) if shows_owed else ()))
        at = {key: address(row, FIRST) for row, key in enumerate(("perfects", *extras), self.foot)}
        mark = next(line.label for line in self.layout.lines if line.shows == "perfect")
        live = f"INT({at['perfects']}/{rules.perfects_per_round})"
        fixed = f"MAX({at['counted']},{live})" if rules.extra_rounds_chain else at["counted"]
        no_zero = f"COUNTIF({self._block(UPPER)},0)+COUNTIF({self._block(self.shape.lower)},0)=0"
        left = f"IF(AND({self._filled()}={self.shape.cells},{no_zero}),0,MAX({at['earned']}-SUM({at['played']}),0))"
        differs = player.played or player.extra_rounds != sheet.rounds_earned
        facts: dict[str, tuple[int | None, str | int]] = {  # a value, and its formula or the most it may be
            "perfects": (sheet.perfects, f'COUNTIF({self._across("perfect")},"{mark}")'),
            "earned": (player.extra_rounds, f"IF({_count(at['counted'])}=1,{fixed},{live})"),
            "counted": (player.earned if differs else None, most),
            "played": (player.played if sheet.is_full else None, most),
            "left": (player.extra_rounds_left, left),
            "owed": (ROLLS - player.rolls or None, rules.max_borrowed),
        }
        for row, key in enumerate(keys, self.foot):
            note, (value, source) = self.layout.notes[key], facts[key]
            yield Cell(row, 0, note.label, "note")
            yield Cell(row, 1, note.how or None, "note-how")
            if isinstance(source, str):
                yield Cell(row, FIRST, value, "figure", source)
            else:
                yield Cell(row, FIRST, value, "input", allowed=(range(source + 1), f"Type 0 to {source}."))

    def _standings(self) -> Iterator[Cell]:
        """Whoever has left the table is listed last, and has no place."""
        points = _PLACE + sum(_SPANS.values()) - _SPANS["points"]
        seats = sorted(self.tabs, key=lambda seat: self.game.players[seat].has_left)
        totals = [self.game.players[seat].sheet.total for seat in seats if not self.game.players[seat].has_left]
        rivals = f"{address(self.foot + 1, points)}:{address(self.foot + len(totals), points)}"
        yield Cell(self.foot, _PLACE, self.layout.notes["standings"].label, "heading label", span=5)
        yield Cell(self.foot, points - 2, "Turns", "heading", span=2)
        yield Cell(self.foot, points, "Points", "heading", span=2)
        if self.game.is_over:
            words = f"{outcome(self.game, self.game.winners)}."
            # It goes if a total is changed. A text in a formula has at most 255 characters.
            same = ",".join(f"{address(row, points)}={total}" for row, total in enumerate(totals, self.foot + 1))
            text = words.replace('"', '""')
            formula = f'IF(AND({same}),"{text}","{_NOTHING}")' if totals and len(text) < 250 else None
            yield Cell(self.foot + len(seats) + 1, _PLACE, words, "outcome", formula, sum(_SPANS.values()))
        for row, seat in enumerate(seats, self.foot + 1):
            player, title = self.game.players[seat], self.tabs[seat]
            total = player.sheet.total
            tab = "'" + title.replace("'", "''") + "'!"
            name = tab + address(0, _NAME)
            place = 1 + sum(other > total for other in totals), f"RANK({address(row, points)},{rivals})"
            fields: dict[str, tuple[int | str, str | None]] = {
                "player": (player.name, f'IF({name}="","{title}",{name})'),
                "turns": (player.sheet.filled, self._filled(tab)),
                "points": (total, tab + address(self.rows["grand"], FIRST)),
            }
            if player.sheet.only_total is not None:
                fields = {key: (value, None) for key, (value, _) in fields.items()}
            column = _PLACE
            for key, (value, formula) in {"place": ("left", None) if player.has_left else place, **fields}.items():
                yield Cell(row, column, value, "player" if key == "player" else "figure", formula, _SPANS[key])
                column += _SPANS[key]
