"""A sheet as the rows of a table, with the lines of the printed one. Only what a tap changed is drawn anew."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flask import current_app
from markupsafe import Markup

from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.rows import Row
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.table.taps import Way, lines_on_screen
from companion.table.touch import Placing
from companion.table.wording import touch as wording


@dataclass(frozen=True)
class Marks:
    """What stands out on a sheet: the cells last written, the cell or the column that was tapped, and the coach's."""

    latest: tuple[Spot, ...] = ()
    tapped: Spot | None = None
    column: int = 0
    advised: tuple[Spot, ...] = ()


class _Choice(NamedTuple):
    """What a tap on a lit row would write."""

    column: int
    score: int
    words: str
    surplus: str


class _Look(NamedTuple):
    """How a cell is drawn: its classes, and what a tap on it would do."""

    classes: str = ""
    title: str = ""


def sheet_html(sheet: Sheet, rules: HouseRules, marks: Marks, placing: Placing | None = None) -> Markup:
    return _draw_sheet(sheet, rules, marks, placing) if placing else _unlit_sheet(sheet, rules, marks)


def still_sheet_html(sheet: Sheet, rules: HouseRules) -> Markup:
    """Give a sheet that is only to be looked at."""
    return _draw_sheet(sheet, rules, Marks(), None, is_still=True)


@lru_cache(maxsize=32)
def _unlit_sheet(sheet: Sheet, rules: HouseRules, marks: Marks) -> Markup:
    return _draw_sheet(sheet, rules, marks, None)


def _draw_sheet(
    sheet: Sheet, rules: HouseRules, marks: Marks, placing: Placing | None, is_still: bool = False
) -> Markup:
    looks, marked = _looks(marks, placing), placing.marked if placing else {}

    def draw(line: Line) -> str:
        if line.row:
            choice = _choice(marked[line.row]) if line.row in marked else None
            return _row_html(line, sheet.row(line.row), tuple(looks[line.row].items()), choice, is_still)
        return _sum_html(line, sheet, marks.column, is_still)

    return Markup("".join(map(draw, lines_on_screen(rules))))


def _looks(marks: Marks, placing: Placing | None) -> defaultdict[Row, dict[int, _Look]]:
    looks: defaultdict[Row, dict[int, _Look]] = defaultdict(dict)
    for (row, column), way in placing.lit.items() if placing else ():
        words = wording.choice(way.game, way.offer)
        looks[row][column] = _Look("lit closes" if wording.is_perfect(way.game, way.offer) else "lit", words)
    kinds = {
        "latest": marks.latest,
        "tapped": [marks.tapped] if marks.tapped else [],
        "advised": marks.advised,
        "pencilled": placing.pencilled if placing else (),
        "marked": [way.offer.spot for way in placing.marked.values()] if placing else [],
    }
    for kind, spots in kinds.items():
        for row, column in spots:
            look = looks[row].get(column, _Look())
            looks[row][column] = look._replace(classes=f"{look.classes} {kind}".strip())
    return looks


def _choice(way: Way) -> _Choice:
    offer = way.offer
    return _Choice(
        offer.spot.column, offer.score, wording.choice(way.game, offer), wording.surplus_change(way.game, offer)
    )


@lru_cache(maxsize=512)
def _row_html(
    line: Line, values: tuple[Value, ...], looks: tuple[tuple[int, _Look], ...], choice: _Choice | None, is_still: bool
) -> str:
    template = current_app.jinja_env.get_template("row.html")
    return template.render(line=line, values=values, looks=dict(looks), choice=choice, is_still=is_still)


def _sum_html(line: Line, sheet: Sheet, column: int, is_still: bool) -> str:
    """Draw a line of sums. A surplus stands out once its column is begun, and a total if it is Perfect."""
    test = {"surplus": sheet.upper, "upper": sheet.is_perfect}.get(line.shows)
    standing_out = tuple(filter(test, sheet.shape.columns)) if test else ()
    return _line_html(line, tuple(line.values(sheet)), standing_out, column, is_still)


@lru_cache(maxsize=256)
def _line_html(line: Line, values: tuple[Value, ...], marked: tuple[int, ...], column: int, is_still: bool) -> str:
    template = current_app.jinja_env.get_template("line.html")
    return template.render(line=line, values=values, marked=marked, column=column, is_still=is_still)
