"""A sheet as the rows of a table, with the lines of the printed one. Only what a turn changed is drawn anew."""

from functools import lru_cache

from flask import render_template
from markupsafe import Markup

from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.table.taps import lines_on_screen


@lru_cache(maxsize=32)
def sheet_html(sheet: Sheet, rules: HouseRules, latest: tuple[Spot, ...], is_still: bool = False) -> Markup:
    def marked(line: Line) -> tuple[int, ...]:
        """Give the columns that are begun, for a surplus; Perfect, for a total; or else last written."""
        if test := {"surplus": sheet.upper, "upper": sheet.is_perfect}.get(line.shows):
            return tuple(filter(test, sheet.shape.columns))
        return tuple(column for row, column in latest if row == line.row)

    lines = lines_on_screen(rules)
    return Markup("".join(_line_html(line, tuple(line.values(sheet)), marked(line), is_still) for line in lines))


def still_sheet_html(sheet: Sheet, rules: HouseRules) -> Markup:
    """Give a sheet that is only to be looked at."""
    return sheet_html(sheet, rules, (), is_still=True)


@lru_cache(maxsize=512)
def _line_html(line: Line, values: tuple[Value, ...], marked: tuple[int, ...], is_still: bool) -> str:
    return render_template("line.html", line=line, values=values, marked=marked, is_still=is_still)
