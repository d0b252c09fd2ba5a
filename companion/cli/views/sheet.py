"""A player's sheet as lines of text. The standard one is 69 characters wide."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from companion.cli.output import text
from companion.rules.game import Game, Player
from companion.rules.rows import UPPER
from companion.rules.shape import Shape
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.rules.words import signed
from companion.sheets.lines import Line

_CELL = 4
_FRAME = 7  # two bars, and the count of open cells
_GAP = 2
_SCREEN = 80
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
    return max(label_width(shape) + _FRAME + _CELL * len(shape.columns), (_SCREEN - _GAP) // 2)


def sheet_lines(game: Game, player: Player, marked: Collection[Spot] = (), without: Collection[str] = ()) -> list[Text]:
    """Draw a sheet. `without` names the rows and sums to leave out."""
    lines = [line for line in screen_lines(game.shape) if line.shows not in without]
    return [_line(line, player, marked, label_width(game.shape)) for line in lines]


def _line(line: Line, player: Player, marked: Collection[Spot], width: int) -> Text:
    is_heading = line.shows == "heading"
    label = text(player.name if is_heading else line.label)
    label.truncate(width, pad=True)
    drawn = Text(style=_BANDS.get(line.shows, "")).append_text(label)
    bar = " " if line.shows == "surplus" else "\u2502"
    drawn.append(bar)
    values = line.values(player.sheet)
    for column, value in enumerate(values, 1):
        words, style = _cell(line, player.sheet, column, value)
        if (line.row, column) in marked:
            words, style = f">{words}", "reverse"
        drawn.append(" " * (_CELL - len(words))).append(words, style)
    left = "left" if is_heading else (values.count(None) or "-") if line.row else ""
    return drawn.append(f" {bar}{left:>4}")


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


def fit_across(shape: Shape, width: int) -> int:
    return max(1, (width + _GAP) // (sheet_width(shape) + _GAP))


def side_by_side(shape: Shape, blocks: Sequence[list[Text]]) -> list[Text]:
    rows, step = [], sheet_width(shape) + _GAP
    for pieces in zip_longest(*blocks, fillvalue=Text()):
        row = Text()
        for place, piece in enumerate(pieces):
            row.append(" " * (place * step - row.cell_len)).append_text(piece)
        rows.append(row)
    return rows
