"""The layout and the rules card, read from `templates/` and filled in from the rules."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.rules.house import HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import fixed_score
from companion.rules.sheet import TARGET, Sheet, Value

# Installed, the templates are inside the package. In a checkout they stand beside it.
_PACKAGE = Path(__file__).parent.parent
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

#: What each line of sums shows for a column.
SUMS: dict[str, Callable[[Sheet, int], int]] = {
    "surplus": Sheet.surplus,
    "heading": lambda _, column: column,
    "upper": Sheet.upper,
    "perfect": Sheet.is_perfect,
    "bonus": Sheet.bonus,
    "upper-with-bonus": lambda sheet, column: sheet.upper(column) + sheet.bonus(column),
    "lower": Sheet.lower,
    "column": Sheet.column_total,
    "grand": lambda sheet, _: sheet.total,
}


class Line(NamedTuple):
    shows: str
    label: str
    how: str = ""
    #: Its label in the terminal, if it appears there.
    screen: str = ""
    row: Row | None = None

    def values(self, sheet: Sheet) -> list[Value]:
        if self.row:
            return list(sheet.row(self.row))
        return [SUMS[self.shows](sheet, column) for column in sheet.shape.columns]


class Layout(NamedTuple):
    title: str
    lines: list[Line]
    notes: dict[str, Line]
    colours: dict[str, str]


def _template(name: str) -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / name).read_text(encoding="utf-8"))


@cache
def layout(rules: HouseRules) -> Layout:
    template = _template("layout.toml")
    sections = {"upper-rows": UPPER, "lower-rows": rules.shape.lower}
    lines = []
    for fields in template["lines"]:
        if fields["shows"] in sections:
            lines += [_row_line(row, rules, template["how"]) for row in sections[fields["shows"]]]
        else:
            line = Line(**fields)
            lines.append(line._replace(how=line.how.format(target=TARGET, bonus=rules.bonus)))
    notes = {key: Line(key, **fields) for key, fields in template["notes"].items()}
    return Layout(template["title"], lines, notes, template["colours"])


def _row_line(row: Row, rules: HouseRules, how: dict[str, str]) -> Line:
    score = fixed_score(row, rules)
    words = how["upper" if row.face else "fixed" if score else "sum"].format(face=row.face, score=score)
    return Line(row.key, row.label, words, row.label, row)


def rules_card(rules: HouseRules) -> tuple[str, list[tuple[str, str]]]:
    """The opening words, and each rule's heading and text."""
    card = _template("rules-card.toml")
    facts = {
        "target": TARGET,
        "bonus": rules.bonus,
        "mcguffin_rounds": rules.mcguffin_rounds,
        "no_borrowing": "" if rules.borrow_in_mcguffin else ", nor in the McGuffin rounds",
    }
    return card["intro"], [
        (heading, card["off"] if "{mcguffin_rounds}" in text and not rules.mcguffin_rounds else text.format(**facts))
        for heading, text in card["rules"]
    ]
