"""Random games, laid out at random as a family might. Each seed gives one file and what is truly in it."""

import csv
import io
import random
from typing import NamedTuple

import xlsxwriter

from companion.rules.house import HouseRules
from companion.rules.scoring import fixed_score, possible_values
from companion.rules.sheet import Sheet
from helpers import house, random_rules

NAMES = ["Ann", "Ben", "Cy", "Grandma", "Uncle Bob", "Zoë", "May", "D'Arcy", "Mary-Jo", "Will"]
SPELLINGS = {
    "ones": ["Aces", "1s"],
    "twos": ["Deuces", "2's"],
    "three-kind": ["Three of a kind", "3 Kind"],
    "four-kind": ["Four of a Kind", "4 kind"],
    "full-house": ["Full Hse", "Full House (25)"],
    "small-straight": ["Sm. Straight"],
    "large-straight": ["Lg Str"],
    "yahtzee": ["YAHTZEE", "Yatzee"],
}
ADDED = ["Two Pair", "All Odd", "Nana's Special", "Evens", "Extra Chance", "Yahtzee Bonus", "Best Three", "Paar"]
TALLIES = ["McGuffin rounds", "Yahtzees so far", "Turns", "Cups of tea", None]
NOTES = [
    [["Games this year", 7]],
    [["Best game ever", 4102], ["Worst", 2710]],
    [["Ann owes Ben a pizza"]],
    [["Yahtzee: twelve unlock the joker"]],
    [["Wins", None, None], ["Us", 5, 7, 9], ["Them", 6, 4, 8]],
    [["Year", "Winner", "Points"], [2001, "Ann", 3400], [2002, "Ben", 3512]],
    [["Last roll", 6, 6, 6, 4, 4]],
    [["Phone", 5551234]],
    [["Full House", "any three and two"]],
]
OTHER_TABS = {
    "Shopping": [["Eggs", 12, 3, 36], ["Milk", 2, 5, 10], ["Tea", 1, 4, 4]],
    "Budget": [["Month", *range(1, 13)], ["Rent", *[650] * 12], ["Food", *range(200, 320, 10)]],
    "Rules": [[row.label, fixed_score(row, HouseRules()) or "dice"] for row in HouseRules().shape.rows],
    "Par": [["Row", "Par", "Most"], *([row.label, row.par, 5 * row.face] for row in HouseRules().shape.rows[:6])],
    "Odds": [[row.label, 71, 29 + number, 3] for number, row in enumerate(HouseRules().shape.lower)],
}
NAMINGS = ["caption", "caption", "inline", "below", "bare", "bare below", "title", "dash", "corner", "listed", "versus"]


class Layout(NamedTuple):
    name: str
    data: bytes
    rules: dict
    #: Each player's name and cells, in the order of the grids.
    sheets: list[tuple[str, Sheet]]
    is_named: bool
    #: Something that holds scores and can't be counted, so that it must be an error.
    trap: str | None
    #: Whether a person could be in doubt over it, so that a refusal or a notice is fair.
    is_unclear: bool


def random_sheet(rng, rules, share, seat):
    def value(row):
        values = possible_values(row, rules)
        return row.par if row.face and rng.random() < 0.6 else rng.choice(values[1:]) if rng.random() < 0.9 else 0

    shape = rules.shape
    cells = {row: [value(row) if rng.random() < share else None for _ in shape.columns] for row in shape.rows}
    cells[shape.rows[2]][0] = 9
    cells[shape.rows[4]][0] = 5 * (seat + 2)  # so that no two sheets are alike
    return Sheet.of(shape, cells)


def random_style(rng):
    return {
        "how": rng.choice([None, "words", "words", "numbers"]),
        "heading": rng.choice(["{}", "{}", "{}", "Game {}", "#{}", None]),
        "corner": rng.choice(["Upper Section", "Row", None]),
        "heading again": rng.random() < 0.3,
        "spaced": rng.random() < 0.1,
        "sums": rng.choice([None, "labelled", "labelled", "empty", "unlabelled"]),
        "surplus": rng.choice([None, "labelled", "signed"]),
        "row totals": rng.random() < 0.1,
        "order": rng.choice(["usual"] * 4 + ["lower first", "shuffled"]),
        "loose": rng.random() < 0.4,
        "title": rng.choice([None, "Mega Yahtzee", "YAHTZEE"]),
        "tally": rng.random() < 0.4 and (rng.choice(TALLIES), rng.choice([12, 12, 20]), rng.randint(1, 3)),
        "tally at": rng.choice(["top", "top", "under heading", "foot"]),
        "note": rng.random() < 0.4 and (rng.choice(NOTES), rng.choice(["beside", "below"])),
        "turned": rng.random() < 0.15,
        "seed": rng.random(),
    }


def grid_lines(sheet, rules, style, naming, name, trap):
    """One player's grid, as rows of cells."""
    rng, shape = random.Random(style["seed"]), sheet.shape
    lead = 2 if style["how"] else 1

    def line(label, cells=(), how=None):
        return [label, *[how][: lead - 1], *cells]

    def sums(label, of):
        if style["sums"] is None:
            return []
        figures = [] if style["sums"] == "empty" else [of(column) for column in shape.columns]
        return [line(None if style["sums"] == "unlabelled" else label, figures)]

    def scores(row):
        is_loose = style["loose"] and row.key in SPELLINGS
        points = fixed_score(row, rules)
        words = f"Add the {row.face}s" if row.face else f"Score {points}" if points else "Total of all dice"
        cells = list(sheet.row(row))
        if trap == "slipped row" and row.key == "fives":
            cells = [None, *cells[1:], 20]
        cells += [sum(filter(None, cells))] if style["row totals"] and trap != "slipped row" else []
        label = rng.choice(SPELLINGS[row.key]) if is_loose else row.label
        label = f"Zeile {chr(65 + shape.places[row.key])}" if trap == "foreign labels" else label
        how = words if style["how"] == "words" else points
        return [line(None if trap == "no labels" else label, cells, how), *([[]] if style["spaced"] else [])]

    numbers = [style["heading"].format(column) for column in shape.columns] if style["heading"] else []
    numbers += ["Total"] if numbers and style["row totals"] and trap != "slipped row" else []
    corner = name if naming == "corner" else style["corner"]
    heading = [line(corner, numbers)] if numbers or corner else []
    lower_rows = rng.sample(shape.lower, len(shape.lower)) if style["order"] == "shuffled" else shape.lower
    upper = [each for row in shape.rows[:6] for each in scores(row)] + sums("Total", sheet.upper)
    lower = [each for row in lower_rows for each in scores(row)]
    if trap == "added row":
        label = rng.choice([each for each in ADDED if each.lower().replace(" ", "-") not in shape.places])
        cells = [100 if "Bonus" in label else rng.choice([20, rng.randint(8, 28)]) for _ in shape.columns]
        lower.insert(rng.choice([0, len(lower), rng.randint(0, len(lower))]), line(label, cells))
    lower += sums("Lower Total", sheet.lower)
    first, second = (lower, upper) if style["order"] == "lower first" else (upper, lower)
    again = [line("Lower Section", numbers)] if style["heading again"] and style["order"] != "lower first" else []
    foot = sums("Column Total", sheet.column_total)
    foot += [line("Grand Total", [sheet.total])] if style["sums"] == "labelled" else []
    surplus = [f"{sheet.surplus(column):+}" for column in shape.columns]
    top = [line("Surplus" if style["surplus"] == "labelled" else None, surplus)] if style["surplus"] else []
    if style["tally"]:
        label, length, start = style["tally"]
        tally = [label, *[None] * (start - 1), *range(1, length + 1)]
        {"top": top, "under heading": first, "foot": foot}[style["tally at"]].insert(
            len(foot) if style["tally at"] == "foot" else 0, tally
        )
    title = [[style["title"]]] if style["title"] else []
    title += {
        "caption": [[None, "Name:", name]],
        "inline": [[f"Player: {name}"]],
        "bare": [[name]],
        "title": [[f"{name}'s sheet"]],
        "dash": [[f"Mega Yahtzee - {name}"]],
    }.get(naming, [])
    foot += {"below": [["Name:", name]], "bare below": [[name]]}.get(naming, [])
    lines = [*title, *top, *heading, *first, *again, *second, *foot]
    if style["note"]:
        note, where = style["note"]
        width, start = max(map(len, lines)) + 2, rng.randrange(len(lines) - len(note))
        for row, cells in enumerate(note, start) if where == "beside" else ():
            lines[row] = [*lines[row], *[None] * (width - len(lines[row])), *cells]
        lines += [[], *note] if where == "below" else []
    return lines


def placed(lines, top, left, is_turned=False):
    cells = ((row, column, cell) for row, line in enumerate(lines) for column, cell in enumerate(line))
    spots = (((column, row) if is_turned else (row, column), cell) for row, column, cell in cells if cell is not None)
    return {(top + row, left + column): cell for (row, column), cell in spots}


def random_layout(seed):
    rng = random.Random(seed)
    settings = random_rules(seed) if rng.random() < 0.3 else {}
    rules, share = house(**settings), rng.choice([1, 1, 1, 0.6, 0.1])
    names = rng.sample(NAMES, rng.choice([1, 2, 2, 2, 3]))
    sheets = [(name, random_sheet(rng, rules, share, seat)) for seat, name in enumerate(names)]
    arrangement = rng.choice(["tabs", "tabs", "stacked", "stacked", "side by side", "stairs"])
    naming = rng.choice([*NAMINGS, *(["tab", "tab"] if arrangement == "tabs" else []), None])
    traps = ["added row", "added row", "slipped row", *(["foreign labels", "no labels"] if share == 1 else [])]
    trap = rng.choice(traps) if rng.random() < 0.25 else None
    trapped = rng.randrange(len(names))
    one_style, is_uniform = random_style(rng), rng.random() < 0.7
    styles = [one_style if is_uniform else random_style(rng) for _ in names]
    roll = {"listed": [[f"Player {n}:", name] for n, name in enumerate(names, 1)], "versus": [[" v ".join(names)]]}
    tabs, top, left = {}, rng.randint(0, 3), rng.randint(0, 3)
    if naming in roll:
        tabs["Sheet1"] = placed(roll[naming], top, left)
        top += len(roll[naming]) + 1
    for seat, ((name, sheet), style) in enumerate(zip(sheets, styles, strict=True)):
        lines = grid_lines(sheet, rules, style, naming, name, trap if seat == trapped else None)
        cells = placed(lines, top, left, style["turned"])
        tab = "Sheet1" if arrangement != "tabs" else name if naming == "tab" else f"Sheet{seat + 1}"
        tabs.setdefault(tab, {}).update(cells)
        bottom, right = max(row for row, _ in cells), max(column for _, column in cells)
        if arrangement == "stacked":
            top, left = bottom + rng.randint(1, 4), rng.choice([left, left, rng.randint(0, 4)])
        elif arrangement == "side by side":
            top, left = top + rng.choice([0, 0, 1, 3]), right + rng.randint(2, 4)
        elif arrangement == "stairs":
            top, left = bottom + rng.randint(1, 3), right + rng.randint(1, 3)
    if rng.random() < 0.3:
        tab = rng.choice(list(OTHER_TABS))
        tabs[tab] = placed(OTHER_TABS[tab], 0, 0)
    if rng.random() < 0.2:
        blank = grid_lines(Sheet.of(rules.shape), rules, one_style | {"surplus": None}, "caption", None, None)
        tabs[rng.choice(["Master", "Template", "Sheet9"])] = placed(blank, 0, 0)
    is_unclear = any(_is_unclear(style, share, rules) for style in styles)
    file = ("sheet.csv", as_csv(tabs["Sheet1"])) if list(tabs) == ["Sheet1"] else ("sheet.xlsx", as_xlsx(tabs))
    return Layout(*file, settings, sheets, naming is not None, trap, is_unclear)


def _is_unclear(style, share, rules):
    is_tally_like_heading = style["tally"] and style["tally"][0] in (None, "Cups of tea")
    has_lone_figures = rules.columns < 3 and (style["sums"] == "unlabelled" or not style["heading"] or style["note"])
    lacks_heading = not style["heading"] and (
        share < 1 or style["row totals"] or style["how"] == "numbers" or style["tally"]
    )
    return bool(is_tally_like_heading or has_lone_figures or lacks_heading)


def as_csv(cells):
    rows, columns = (max(place[axis] for place in cells) + 1 for axis in (0, 1))
    out = io.StringIO()
    csv.writer(out).writerows([cells.get((row, column)) for column in range(columns)] for row in range(rows))
    return out.getvalue().encode("utf-8")


def as_xlsx(tabs):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        for name, cells in tabs.items():
            tab = book.add_worksheet(name)
            for place, cell in cells.items():
                tab.write(*place, cell)
    return out.getvalue()
