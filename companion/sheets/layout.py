"""The layout and the rules card, read from `templates/` and filled in from the rules."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import fixed_score
from companion.rules.sheet import TARGET
from companion.rules.words import NUMBERS, listed, spelt

# Installed, the templates are inside the package. In a checkout they stand beside it.
_PACKAGE = Path(__file__).parent.parent
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen")


class Layout(NamedTuple):
    title: str
    lines: list[Line]
    notes: dict[str, Line]


def _template(name: str) -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / name).read_text(encoding="utf-8"))


@cache
def colours() -> dict[str, str]:
    """Each colour's name, and its six hex digits."""
    return dict(_template("layout.toml")["colours"])


@cache
def layout(rules: HouseRules) -> Layout:
    template = _template("layout.toml")
    shape, per_round = rules.shape, rules.perfects_per_round
    facts = {
        "target": TARGET,
        "points": rules.bonus,
        "all_columns": _all(rules.columns, "column").capitalize(),
        "perfects": "Each earns" if per_round == 1 else f"{NUMBERS[per_round].capitalize()} earn",
    }
    conditions = {"bonus": rules.bonus, "earning": shape.most_extra_rounds, "veto": _has_veto(rules)}
    words = _Wording(facts, template["phrases"], conditions)
    sections = {"upper-rows": UPPER, "lower-rows": shape.lower}
    lines = []
    for fields in template["lines"]:
        if fields["shows"] in sections:
            lines += [_row_line(row, rules, template["how"]) for row in sections[fields["shows"]]]
        else:
            lines.append(words.line(Line(**fields)))
    notes = {key: words.line(Line(key, **fields)) for key, fields in template["notes"].items()}
    return Layout(template["title"], lines, notes)


def _row_line(row: Row, rules: HouseRules, how: dict[str, str]) -> Line:
    score = fixed_score(row, rules)
    kind, takes = "upper" if row.face else "fixed" if score else "sum", ""
    if row.key in dict(rules.hands):
        kind, takes = f"own-{kind}", rules.shape.hand(row).takes.capitalize()
    return Line(row.key, row.label, how[kind].format(face=row.face, score=score, takes=takes), row)


def rules_card(rules: HouseRules) -> tuple[str, list[tuple[str, str]]]:
    """The opening words, and each rule's heading and text."""
    card, shape = _template("rules-card.toml"), rules.shape
    free_rows = [hand.row.label for hand in shape.hands if hand.pattern.kind == "any"]
    yahtzee_points = shape.has(YAHTZEE) and shape.hand(YAHTZEE).points
    facts = {
        "rows": (*NUMBERS, *_TEENS)[len(shape.rows)].capitalize(),
        "columns": spelt(rules.columns, "column"),
        "all_columns": _all(rules.columns, "column"),
        "last_column": rules.columns,
        "target": TARGET,
        "bonus": rules.bonus,
        "mcguffin_rounds": rules.mcguffin_rounds,
        "free_rows": listed(free_rows),
        "perfects_per_round": NUMBERS[rules.perfects_per_round],
        "yahtzee_points": yahtzee_points,
        "all_yahtzee_cells": _all(rules.columns, "Yahtzee cell"),
    }
    conditions = {
        **dict.fromkeys(("in_any_column", "sum", "each_column", "method", "yahtzee_cells"), rules.columns > 1),
        **dict.fromkeys(("first_rounds", "those_rounds"), rules.mcguffin_rounds > 1),
        **dict.fromkeys(("extra_rounds", "in_extra_round"), shape.most_extra_rounds),
        "mcguffin": rules.mcguffin_rounds,
        "hand": len(free_rows) < len(shape.hands),
        "but": free_rows,
        "veto": _has_veto(rules),
        "perfect": rules.bonus,
        "earning": rules.perfects_per_round > 1,
        "chain": rules.extra_rounds_chain,
        "borrowing": rules.max_borrowed,
        "fifth": rules.max_borrowed > 1,
        "in_mcguffin": rules.mcguffin_rounds and not rules.borrow_in_mcguffin,
        "forgiven": shape.most_extra_rounds and rules.extra_round_rolls == "three",
        "jinx": rules.jinx,
        "joker": rules.joker and shape.has(YAHTZEE),
        "yahtzee_score": yahtzee_points,
    }
    words = _Wording(facts, card["phrases"], conditions)
    return card["intro"].format_map(words), [(heading, text.format_map(words)) for heading, text in card["rules"]]


def _has_veto(rules: HouseRules) -> bool:
    return 0 < rules.mcguffin_rounds <= rules.shape.cells


def _all(number: int, noun: str) -> str:
    return {1: f"the one {noun}", 2: f"both {noun}s"}.get(number, f"all {spelt(number, noun)}")


@dataclass
class _Wording:
    """What a template's braces stand for: a fact, or the form of a phrase that its condition picks."""

    facts: Mapping[str, object]
    phrases: Mapping[str, list[str]]
    conditions: Mapping[str, object]

    def __getitem__(self, name: str) -> object:
        if name in self.facts:
            return self.facts[name]
        return self.phrases[name][not self.conditions[name]].format_map(self)

    def line(self, line: Line) -> Line:
        return line._replace(how=line.how.format_map(self))
