"""The printed sheet, one page a player, and the rules card."""

from collections.abc import Sequence

from companion.rules.game import MAX_BORROWED, ROLLS, Player
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.scoring import fixed_score
from companion.rules.sheet import Sheet
from companion.rules.standard import COLUMNS, LOWER, MAX_EXTRA_ROUNDS
from companion.rules.words import signed
from companion.sheets.layout import Layout, Line, layout, rules_card
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import Paper, Style, style

# Millimetres. Score rows share what is left of the page, which is over 9 mm each on both papers.
_CELL = 11.4
_HEAD = 22.0
_HEIGHTS = {"heading": 5.5, "perfect": 6.5, "grand": 14.0}
_SUM_HEIGHT = 9.2
_TICK = 4.6
_MOST_TICKS = 28


def write_pdf(players: Sequence[Player], rules: HouseRules, day: str | None, paper: Paper, with_rules: bool) -> bytes:
    pen = Pen(paper, layout(rules).title)
    for player in players:
        _head(pen, player, rules, day)
        _grid(pen, player, layout(rules))
        pen.end_page()
    if with_rules:
        _rules_card(pen, rules)
        pen.end_page()
    return pen.finish()


def _grid_left(pen: Pen) -> float:
    return pen.width - _CELL * len(COLUMNS)


def _head(pen: Pen, player: Player, rules: HouseRules, day: str | None) -> None:
    plan, left = layout(rules), _grid_left(pen)
    pen.box(-1, 0, left, 11, style("title")._replace(size=23), plan.title)
    pen.box(left, 2, 14, 9, style("caption"), plan.notes["name"].label)
    pen.box(left + 14, 2, 76, 9, style("name"), player.name)
    pen.box(pen.width - 45, 2, 13, 9, style("caption"), plan.notes["date"].label)
    pen.box(pen.width - 32, 2, 32, 9, style("date"), day or "")
    if not (rounds := rules.mcguffin_rounds):
        return
    note = plan.notes["mcguffin"]
    pen.box(0, 14, left * 0.56, _TICK, style("surplus label"), note.label)
    pen.box(left * 0.56, 14, left * 0.44, _TICK, style("surplus how"), note.how)
    if rounds > _MOST_TICKS:
        done = min(player.sheet.filled, rounds) or ""
        pen.box(left, 14, pen.width - left, _TICK, Style(9, align="right", edges="b"), f"{done} of {rounds}")
        return
    step = min(7.0, (pen.width - left - _TICK) / max(rounds - 1, 1))
    for number in range(rounds):
        _tick_box(pen, left + number * step, 14, number < player.sheet.filled, str(number + 1))


def _tick_box(pen: Pen, x: float, y: float, ticked: bool, hint: str = "") -> None:
    pen.box(x, y, _TICK, _TICK, Style(5.5, ink="grey"), "" if ticked else hint)
    if ticked:
        pen.line([(x + 1, y + 2.5), (x + 1.9, y + 3.6), (x + 3.7, y + 1)], 1.2, "ink")


def _grid(pen: Pen, player: Player, plan: Layout) -> None:
    left = _grid_left(pen)
    sums = sum(_HEIGHTS.get(line.shows, _SUM_HEIGHT) for line in plan.lines if not line.row)
    row_height = (pen.height - _HEAD - sums) / sum(bool(line.row) for line in plan.lines)
    y, edges = _HEAD, []
    for line in plan.lines:
        height = row_height if line.row else _HEIGHTS.get(line.shows, _SUM_HEIGHT)
        kind = "score" if line.row else line.shows
        pen.box(0, y, left * 0.56, height, style(f"{kind} label"), line.label)
        pen.box(left * 0.56, y, left * 0.44, height, style(f"{kind} how"), line.how)
        if kind == "grand":
            pen.box(left, y, 3 * _CELL, height, style(kind), str(player.sheet.total) if player.sheet.filled else "")
            _foot(pen, left + 3 * _CELL, y, player, plan)
        else:
            _cells(pen, y, height, line, player.sheet)
        if kind in ("heading", "upper", "upper-with-bonus", "grand"):
            edges.append(y)
        y += height
    # Heavier rules part the sections, and every third column, so the eye keeps its place.
    for edge in edges:
        pen.line([(0, edge), (pen.width, edge)], 1.1, "ink")
    for x in (0, *(left + column * _CELL for column in range(0, len(COLUMNS) + 1, 3))):
        pen.line([(x, edges[0]), (x, y if x < left + 4 * _CELL else edges[-1])], 1.1, "ink")
    pen.line([(0, y), (left + 3 * _CELL, y)], 1.1, "ink")


def _cells(pen: Pen, y: float, height: float, line: Line, sheet: Sheet) -> None:
    for column, value in zip(COLUMNS, line.values(sheet), strict=True):
        look = style("score" if line.row else line.shows)
        text = str(value) if value or (line.row and value == 0) else ""
        if line.row and value == 0:
            look = look._replace(fill="rose", ink="red", bold=True)
        elif line.shows in ("upper", "perfect") and sheet.is_perfect(column):
            look, text = look._replace(fill="gold"), line.label if line.shows == "perfect" else text
        elif line.shows == "surplus" and value:
            text = signed(value)
        pen.box(_grid_left(pen) + (column - 1) * _CELL, y, _CELL, height, look, text)


def _foot(pen: Pen, x: float, y: float, player: Player, plan: Layout) -> None:
    groups = (
        ("earned", MAX_EXTRA_ROUNDS, player.extra_rounds),
        ("played", MAX_EXTRA_ROUNDS, player.played),
        ("owed", MAX_BORROWED, ROLLS - player.rolls),
    )
    for number, (key, boxes, ticked) in enumerate(groups):
        left = x + 5 + 37 * number
        pen.box(left - 1.2, y + 2.5, 35, 4.5, Style(9, True, align="left", edges=""), plan.notes[key].label)
        for box in range(boxes):
            _tick_box(pen, left + box * 7, y + 8.5, box < ticked, str(box + 1))


def _rules_card(pen: Pen, rules: HouseRules) -> None:
    intro, items = rules_card(rules)
    pen.box(-1, 0, pen.width, 11, style("title")._replace(size=23), f"{layout(rules).title}: the rules")
    y = pen.paragraph(0, 13, pen.width, intro) + 2.5
    for heading, text in items:
        pen.line([(0, y), (pen.width, y)], 0.3)
        pen.paragraph(0, y + 1.3, 36, heading, bold=True)
        y = pen.paragraph(36, y + 1.3, pen.width - 36, text) + 1.5
    hands = [(row.label, rules.shape.hand(row).takes, str(fixed_score(row, rules) or "all dice")) for row in LOWER]
    house = [(key, SETTINGS[key].meaning, value) for key, value in rules.to_store().items() if key in SETTINGS]
    for table in ([("Hand", "Dice", "Score"), *hands], [("House rule", "Meaning", "In force"), *house]):
        y += 3
        for number, fields in enumerate(table):
            look = style("score label" if number else "heading label")._replace(size=9, bold=not number)
            for x, width, text in zip((0, 36, pen.width - 24), (36, pen.width - 60, 24), fields, strict=True):
                pen.box(x, y, width, 5.2, look, text)
            y += 5.2
