"""Sheets as lines of text. The standard one is 69 characters wide, and two that share their labels are 78."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Span, Text

from companion.cli.output import text
from companion.rules.game import Game, Player
from companion.rules.lines import Line
from companion.rules.rows import UPPER
from companion.rules.shape import Shape
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.rules.words import signed

_CELL = 4
_FRAME = 7  # two bars, and the count of open cells
_GAP = 2
_SCREEN = 80
_BAR = "\u2502"
_SHORT = 4  # the width of a short label
_SHORT_SUMS = {"surplus": "+/-", "heading": "col", "upper": "sum"}
_BANDS = {"heading": "black on green", "upper": "bold white on blue", "column": "bold"}


def screen_lines(shape: Shape) -> list[Line]:
    """The rows, and the few sums that the screen has room for. Reading the printed layout would slow every start."""
    upper, lower = ([Line(row.key, row.label, row=row) for row in rows] for rows in (UPPER, shape.lower))
    top = [Line("surplus", "Surplus"), Line("heading", "Column")]
    return [*top, *upper, Line("upper", "Total"), *lower, Line("column", "Column total")]


def label_width(shape: Shape) -> int:
    """Room for the longest label, as far as a small screen has it."""
    longest = max(len("Small Straight"), *(len(row.label) for row in shape.rows))
    return min(longest, _SCREEN - 1 - _FRAME - _CELL * len(shape.columns))


def sheet_width(shape: Shape) -> int:
    """The width that a sheet takes up. A narrow one gets half a small screen, for the words below it."""
    return max(label_width(shape) + _FRAME + _CELL * len(shape.columns), (_SCREEN - 1 - _GAP) // 2)


def sheet_lines(game: Game, player: Player, marked: Collection[Spot] = (), lines: Sequence[Line] = ()) -> list[Text]:
    """Draw a sheet, or only those lines of it."""
    return [_line(line, player, marked, label_width(game.shape)) for line in lines or screen_lines(game.shape)]


def _line(line: Line, player: Player, marked: Collection[Spot], width: int) -> Text:
    is_heading = line.shows == "heading"
    label = text(player.name if is_heading else line.label)
    label.truncate(width, pad=True)
    left = "left" if is_heading else (player.sheet.row(line.row).count(None) or "-") if line.row else ""
    cells, bar = _cells(line, player.sheet, marked, _CELL), _bar(line)
    return Text.assemble(label, bar, cells, f" {bar}{left:>4}", style=_BANDS.get(line.shows, ""))


def _bar(line: Line) -> str:
    return " " if line.shows == "surplus" else _BAR


def _cells(line: Line, sheet: Sheet, marked: Collection[Spot], width: int) -> Text:
    plain, spans = "", []
    for column, value in enumerate(line.values(sheet), 1):
        words, style = _cell(line, sheet, column, value)
        if (line.row, column) in marked:
            words, style = f">{words}", "reverse"
        words = words[-width:]
        plain += words.rjust(width)
        if style and words:
            spans.append(Span(len(plain) - len(words), len(plain), style))
    return Text(plain, spans=spans)


class Facing(NamedTuple):
    """Two sheets with one column of labels between them. These are the widths of a cell and of a label."""

    shape: Shape
    cell: int
    label: int

    @classmethod
    def within(cls, shape: Shape, width: int) -> "Facing | None":
        """Give the roomiest way that fits, if any does."""
        full = label_width(shape) + 2
        ways = (cls(shape, _CELL, full), cls(shape, _CELL - 1, full), cls(shape, _CELL - 1, _SHORT))
        return next((way for way in ways if 2 * way.step - way.label - 2 <= width), None)

    @property
    def step(self) -> int:
        """Where the second sheet starts."""
        return self.cell * len(self.shape.columns) + self.label + 2

    @property
    def has_column_totals(self) -> bool:
        return self.cell == _CELL

    def lines(self, line: Line, sheets: Sequence[Sheet], marks: Sequence[Collection[Spot]]) -> list[Text]:
        """Draw a line of both sheets. Only the surpluses may take more than one line of the screen."""
        if self.label == _SHORT:
            label = f"{line.row.short if line.row else _SHORT_SUMS[line.shows]:^{_SHORT}.{_SHORT}}"
            label = f" {label[:-1]}" if len(label.strip()) == 3 else label
        else:
            label = f" {line.label:<{self.label - 2}.{self.label - 2}} "
        if line.shows == "surplus":
            lefts, rights = (_surpluses(line, sheet, self.cell) for sheet in sheets)
            labelled = side_by_side([lefts, [text(label)]], self.step - self.label - 1)
            return side_by_side([labelled, rights], self.step)[::-1]
        left, right = (_cells(line, sheet, marked, self.cell) for sheet, marked in zip(sheets, marks, strict=True))
        return [Text.assemble(left, _BAR, label, _BAR, right, style=_BANDS.get(line.shows, ""))]


def _surpluses(line: Line, sheet: Sheet, width: int) -> list[Text]:
    """Draw the surpluses with a space between each two, though one such as -10 may fill its whole cell.

    One that would touch its neighbour stands a place to the right. If that is not enough, it goes on a further line.
    """
    drawn = [Text()]
    for column, value in enumerate(line.values(sheet), 1):
        words, style = _cell(line, sheet, column, value)
        if not words:
            continue
        start = column * width - len(words)
        if all(other.cell_len > start for other in drawn):
            drawn.append(Text())
        free = next(other for other in drawn if other.cell_len <= start)
        gap = max(start - free.cell_len, 1) if free.cell_len else start
        free.append(" " * gap).append(words, style)
    return drawn


def _cell(line: Line, sheet: Sheet, column: int, value: Value) -> tuple[str, str | None]:
    if value is None:
        return "\u00b7", None
    if line.row:
        return str(value), None if value else "bold red"
    if line.shows == "surplus":
        started = sheet.upper(column) or value
        return signed(value) if started else "", "bold green" if value > 0 else "bold red" if value else None
    if line.shows == "upper" and sheet.is_perfect(column):
        return f"*{value}", "bold yellow"
    return str(value or ""), None


def step_across(shape: Shape) -> int:
    """How far apart sheets stand that each have their own labels."""
    return sheet_width(shape) + _GAP


def fit_across(shape: Shape, width: int) -> int:
    return max(1, (width + _GAP) // step_across(shape))


def side_by_side(blocks: Sequence[list[Text]], step: int) -> list[Text]:
    rows = []
    for pieces in zip_longest(*blocks, fillvalue=Text()):
        row = Text()
        for place, piece in enumerate(pieces):
            row.append(" " * (place * step - row.cell_len)).append_text(piece)
        rows.append(row)
    return rows
