"""A sheet as the rows of a table, with the lines of the printed one. Only what a turn changed is drawn anew."""

from functools import lru_cache

from flask import render_template
from markupsafe import Markup

from companion.rules.house import HouseRules
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.sheets.layout import layout
from companion.sheets.lines import Line


@lru_cache(maxsize=32)
def sheet_html(sheet: Sheet, rules: HouseRules, latest: tuple[Spot, ...]) -> Markup:
    def marked(line: Line) -> tuple[int, ...]:
        """Give the columns that are begun, for a surplus; Perfect, for a total; or else last written."""
        if test := {"surplus": sheet.upper, "upper": sheet.is_perfect}.get(line.shows):
            return tuple(filter(test, sheet.shape.columns))
        return tuple(column for row, column in latest if row == line.row)

    lines = (line for line in layout(rules).lines if line.shows not in ("perfect", "grand"))
    return Markup("".join(_line_html(line, tuple(line.values(sheet)), marked(line)) for line in lines))


@lru_cache(maxsize=512)
def _line_html(line: Line, values: tuple[Value, ...], marked: tuple[int, ...]) -> str:
    return render_template("line.html", line=line, values=values, marked=marked)
