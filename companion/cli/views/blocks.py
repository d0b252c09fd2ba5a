"""Any report, as lines for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text as Line

from companion.cli.output import console, text, wrapped
from companion.cli.views.game_screen import all_sheets
from companion.table.blocks import Block, Chart, Gap, Grid, Heading, Listing, MarkedSheet, Sheets, Text, Verbatim

_BETWEEN_COLUMNS = 2
_LONGEST_LABEL = 24


def report_lines(blocks: Sequence[Block]) -> list[str | Line]:
    """A plain string is still to be wrapped, and a `Line` is drawn as it is."""
    return [line for block in blocks for line in _lines(block)]


def _lines(block: Block) -> Sequence[str | Line]:
    match block:
        case Heading(words):
            return wrapped(words, console(), "bold")
        case Text(words, is_detail):
            return [f"  {words}" if is_detail else words]
        case Verbatim(lines):
            return [text(line) for line in lines]
        case Listing(items):
            width = max([4, *(len(figure) + 2 for figure, _ in items if len(figure) > 3)])
            return [f"{figure:>{width}}  {words}" for figure, words in items]
        case Grid():
            return _grid_lines(block)
        case Chart():
            from companion.cli.views.chart import chart_lines

            return [text(block.caption, "bold"), *chart_lines(block)]
        case Sheets(game):
            return all_sheets(game)
        case MarkedSheet():
            return [f"  {block.caption}", *_marked_sheet_lines(block)]
        case Gap():
            return [""]


def _marked_sheet_lines(sheet: MarkedSheet) -> list[Line]:
    drawn = []
    width = min(max(len(line.label) for line in sheet.lines), _LONGEST_LABEL)
    for line in sheet.lines:
        row = text(f"    {line.label:<{width}.{width}}", "" if line.row else "bold")
        for shown, is_mark in sheet.cells(line):
            words = shown or "\u00b7"
            row.append(" " * (4 - len(words))).append(words, "reverse" if is_mark else None)
        drawn.append(row)
    return drawn


def _grid_lines(grid: Grid) -> list[Line]:
    """Draw labelled rows under their headings. Columns of figures that don't fit across go in another table below."""
    widths = [max(map(cell_len, column)) + _BETWEEN_COLUMNS for column in zip(*grid.rows, strict=True)]
    parts: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        is_too_wide = sum(widths[at] for at in (*parts[-1], column)) >= console().width
        if is_too_wide and len(parts[-1]) > 1 and column not in grid.of_words:
            parts.append([0])
        parts[-1].append(column)
    return [_grid_line(grid, number, widths, part) for part in parts for number in range(len(grid.rows))]


def _grid_line(grid: Grid, number: int, widths: Sequence[int], columns: Sequence[int]) -> Line:
    words = "" if grid.marked is None else "> " if number == grid.marked else "  "
    for column in columns:
        cell = grid.rows[number][column]
        room = " " * (widths[column] - cell_len(cell))
        if column not in grid.of_words:
            words += room + cell
        elif column == 0:
            words += cell + room
        else:
            words += " " * _BETWEEN_COLUMNS + cell + room[_BETWEEN_COLUMNS:]
    return text(words.rstrip(), "bold" if number == 0 else "reverse" if number == grid.marked else "")
