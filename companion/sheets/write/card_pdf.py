"""The rules card, on one page."""

from collections.abc import Sequence

from companion.rules.house import HouseRules
from companion.rules.house_words import keys_in_force, rule_in_words
from companion.sheets.layout import layout, rules_card
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import style

_HEADING = 36.0
_VALUE = 24.0


def draw_rules_card(pen: Pen, rules: HouseRules, own_rules: Sequence[str] = ()) -> None:
    """Draw all the rules as large as the page allows. Those in the players' own words may run on to another."""

    def fits(scale: float) -> bool:
        end = _draw(pen.scrap(), rules, scale)
        return _draw_own(pen.scrap(), own_rules, end, scale, may_run_on=False) <= pen.height

    scales = [1 - step / 50 for step in range(15)]
    scale = next(filter(fits, scales), scales[-1])
    _draw_own(pen, own_rules, _draw(pen, rules, scale), scale, may_run_on=True)


def _draw_own(pen: Pen, own_rules: Sequence[str], y: float, scale: float, may_run_on: bool) -> float:
    size, width = 10 * scale, pen.width - _HEADING
    for number, words in enumerate(own_rules):
        y += 1.5
        if may_run_on and pen.scrap().paragraph(_HEADING, y, width, words, size) > pen.height:
            pen.end_page()
            y = 0
        if not number:
            pen.paragraph(0, y, _HEADING, "In our own words", size, bold=True)
        y = pen.paragraph(_HEADING, y, width, words, size)
    return y


def _draw(pen: Pen, rules: HouseRules, scale: float) -> float:
    """Draw the card, and return where it ends."""
    intro, items = rules_card(rules)
    size, height = 10 * scale, 5.2 * scale
    pen.box(-1, 0, pen.width, 11, style("title")._replace(size=23), f"{layout(rules).title}: the rules")
    y = pen.paragraph(0, 13, pen.width, intro, size) + 2.5
    for heading, text in items:
        pen.line([(0, y), (pen.width, y)], 0.3)
        pen.paragraph(0, y + 1.3 * scale, _HEADING, heading, size, bold=True)
        y = pen.paragraph(_HEADING, y + 1.3 * scale, pen.width - _HEADING, text, size) + 1.5 * scale
    hands = [(hand.row.label, hand.takes, str(hand.points or "all dice")) for hand in rules.shape.hands]
    first = max(_HEADING, 1.75 * max(len(row.label) for row in rules.shape.lower))
    columns = ((0, first), (first, pen.width - first - _VALUE), (pen.width - _VALUE, _VALUE))
    y += 3
    for number, fields in enumerate([("Hand", "Dice", "Score"), *hands]):
        look = style("score label" if number else "heading label")._replace(size=9 * scale, bold=not number)
        for (x, width), text in zip(columns, fields, strict=True):
            pen.wrapped_box(x, y, width, height, look, text)
        y += height
    said_above = {key for key in ("jinx", "joker", "remind-owed") if key not in rules.changes()}
    house = " ".join(rule_in_words(rules, key) for key in keys_in_force(rules) if key not in said_above)
    pen.paragraph(0, y + 3, _HEADING, "Our house rules", size, bold=True)
    return pen.paragraph(_HEADING, y + 3, pen.width - _HEADING, house, size)
