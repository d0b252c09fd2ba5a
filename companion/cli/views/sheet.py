"""A player's sheet as lines of text, 69 characters wide."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from companion.cli.output import text
from companion.rules.game import Game, Player
from companion.rules.rows import COLUMNS
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.rules.words import signed
from companion.sheets.layout import Line, layout

LABEL_WIDTH = 14
_CELL = 4
SHEET_WIDTH = LABEL_WIDTH + 1 + _CELL * len(COLUMNS) + 6
_GAP = 2
_BANDS = {"heading": "black on green", "upper": "bold white on blue", "column": "bold"}


def sheet_lines(game: Game, player: Player, marked: Spot | None = None, short: bool = False) -> list[Text]:
    """`short` leaves out the column totals, to save a line."""
    lines = [line for line in layout(game.rules).lines if line.screen and not (short and line.shows == "column")]
    return [_line(line, player, marked) for line in lines]


def _line(line: Line, player: Player, marked: Spot | None) -> Text:
    is_heading = line.shows == "heading"
    label = text(player.name if is_heading else line.screen)
    label.truncate(LABEL_WIDTH, pad=True)
    drawn = Text(style=_BANDS.get(line.shows, "")).append_text(label)
    bar = " " if line.shows == "surplus" else "\u2502"
    drawn.append(bar)
    values = line.values(player.sheet)
    for column, value in zip(COLUMNS, values, strict=True):
        words, style = _cell(line, player.sheet, column, value)
        drawn.append(" " * (_CELL - len(words)))
        drawn.append(words, "reverse" if marked and marked == (line.row, column) else style)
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


def fit_across(width: int) -> int:
    return max(1, (width + _GAP) // (SHEET_WIDTH + _GAP))


def side_by_side(blocks: Sequence[list[Text]]) -> list[Text]:
    rows = []
    for pieces in zip_longest(*blocks, fillvalue=Text()):
        row = Text()
        for place, piece in enumerate(pieces):
            row.append(" " * (place * (SHEET_WIDTH + _GAP) - row.cell_len)).append_text(piece)
        rows.append(row)
    return rows
