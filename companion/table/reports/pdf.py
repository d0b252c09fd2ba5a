"""Any report, drawn on paper."""

from collections.abc import Sequence
from math import ceil

from companion.rules import standing
from companion.sheets.page_geometry import Box
from companion.sheets.write.line_chart import SHADE, Axes, Series, draw_chart
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.small_sheet import LINE_HEIGHT, draw_small_sheet
from companion.sheets.write.styles import Paper, Style, style
from companion.table.blocks import Block, Chart, Gap, Grid, Heading, Listing, MarkedSheet, Sheets, Text, Verbatim
from companion.table.replies import Report

# Told apart by colour and by dash, so that a chart reads in grey too.
_INKS = ("1B6CA8", "C8551B", "2E7D32", "7B3FA0")
#: In millimetres: a detail's indent, a listing's, a row of a table, and a chart without its legend.
_INDENT, _HANGING, _ROW, _CHART = 4, 14, 5.5, 38
_SIZE = 8.5


def report_as_pdf(report: Report, paper: Paper) -> bytes:
    page = _Pages(paper, report)
    for block in report.blocks:
        page.draw(block)
    page.pen.end_page()
    return page.pen.finish()


class _Pages:
    def __init__(self, paper: Paper, report: Report) -> None:
        self.pen = Pen(paper, report.title)
        self.pen.box(-1, 0, self.pen.width, 11, style("title"), report.title)
        self._y = 12.0
        charts = (block for block in report.blocks if isinstance(block, Chart))
        self._names = list(dict.fromkeys(name for chart in charts for name in chart.series))

    def draw(self, block: Block) -> None:
        match block:
            case Heading(words):
                self._make_room(22)
                self._y += 2
                self._paragraph(0, words, is_bold=True)
            case Text(words, is_detail):
                self._paragraph(_INDENT if is_detail else 0, words)
            case Verbatim(lines):
                for line in lines:
                    self._paragraph(0, line)
            case Listing(items):
                for figure, words in items:
                    self._make_room(12)
                    self.pen.paragraph(_INDENT, self._y + 0.4, _HANGING - _INDENT, figure, _SIZE)
                    self._paragraph(_HANGING, words)
            case Grid():
                self._grid(block)
            case Chart():
                self._chart(block)
            case Sheets(game):  # the sheets themselves have pages of their own
                self._paragraph(0, standing.standings(game))
            case MarkedSheet(caption, game, marks):
                self._make_room(len(block.lines) * LINE_HEIGHT + 12)
                self._paragraph(_INDENT, caption)
                self._y = draw_small_sheet(self.pen, self._y + 1, game.player.sheet, block.lines, marks)
            case Gap():
                self._y += 2

    def _make_room(self, height: float) -> None:
        if self._y > self.pen.height - height:
            self.pen.end_page()
            self._y = 0

    def _paragraph(self, indent: float, words: str, is_bold: bool = False) -> None:
        self._make_room(10)
        self._y = self.pen.paragraph(indent, self._y + 0.4, self.pen.width - indent, words, _SIZE + is_bold, is_bold)

    def _grid(self, grid: Grid) -> None:
        letters = [max(map(len, column)) + 2 for column in zip(*grid.rows, strict=True)]
        scale = min(2.0, self.pen.width / sum(letters))
        for number, row in enumerate(grid.rows):
            self._make_room(_ROW)
            x = 0.0
            for column, words in enumerate(row):
                align = "left" if column in grid.of_words else "right"
                look = Style(_SIZE, number in (0, grid.marked), align=align, edges="")
                self.pen.box(x, self._y, letters[column] * scale, _ROW, look, words)
                x += letters[column] * scale
            self._y += _ROW

    def _chart(self, chart: Chart) -> None:
        self._make_room(_CHART + 22)
        self._paragraph(0, chart.caption, is_bold=True)
        series = []
        for name, line in chart.series.items():
            ink, dash = self._stroke(name)
            series.append(Series(list(line.items()), ink, dash=dash))
        places = [place for line in chart.series.values() for place in line]
        axes = Axes((min(places), max(*places, min(places) + 1)), None, chart.in_percent, chart.shaded)
        draw_chart(self.pen, Box(0, self._y + 3, self.pen.width, _CHART), series, axes)
        self._y += _CHART + 4
        self._legend(list(chart.series), chart.shade_label if chart.shaded else "")

    def _stroke(self, name: str) -> tuple[str, int]:
        place = self._names.index(name)
        return _INKS[place % len(_INKS)], (0, 4, 1, 8)[(place + place // 4) % 4]

    def _legend(self, names: Sequence[str], shade_label: str) -> None:
        labels = [*names, shade_label] if shade_label else names
        for place, label in enumerate(labels):
            x, y = 14 + 45 * (place % 4), self._y + 2 + 5 * (place // 4)
            if place < len(names):
                self.pen.line([(x, y), (x + 9, y)], 1.3, *self._stroke(label))
            else:
                self.pen.box(x, y - 2, 9, 4, Style(8, fill=SHADE, edges=""))
            self.pen.box(x + 10, y - 2, 34, 4, Style(9, True, align="left", edges=""), label)
        self._y += 5 * ceil(len(labels) / 4)
