"""The house rules under which a sheet of another shape could be read."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import UnreadableError
from companion.rules.hands import SCORES, SPLIT_STRAIGHT, STANDARD_ROWS
from companion.rules.house import HAND, OFF, ON, HouseRules
from companion.rules.rows import UPPER
from companion.rules.scoring import possible_values
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import NUMBERS, count, listed
from companion.sheets.cells import tidy
from companion.sheets.check.rules_in_force import stated_score
from companion.sheets.read.find.area import Area, label_in
from companion.sheets.read.labels import bare_label, column_headed, is_own_name, row_labelled, spelt_out

Setting = tuple[str, str]

#: The most that an ordinary Yahtzee card has.
ORDINARY_COLUMNS = 6
_SAYS_SUM = re.compile(r"\b(?:total|sum|add)\b.*\b(?:dice|all)\b|\bsum\b")
_KNOWN_HANDS = {
    r"two pairs?": "alike 2+2",
    r"\bodds?\b": "only 135",
    r"\bevens?\b": "only 246",
    r"\bpair\b": "alike 2",
    r"all different": "alike 1+1+1+1+1",
    r"\blows?\b": "only 123",
    r"\bhighs?\b": "only 456",
}


class AddedRow(NamedTuple):
    """A row of a grid that the game has no hand for."""

    #: Its label, and after " | " any how-to-score text.
    lead: str
    numbers: Sequence[int]


def wrong_shape(area: Area) -> str | None:
    """Say why a grid lacks the game's rows or columns, if it does. A row too many is not counted here."""
    grid, shape = area.grid, area.rules.shape
    missing = [row.label for row in shape.rows if row not in grid.rows]
    columns, wanted = len(grid.columns), len(shape.columns)
    if missing == [SPLIT_STRAIGHT.label] and columns <= ORDINARY_COLUMNS and wanted == MAX_COLUMNS:
        return (
            "it is an ordinary Yahtzee card, with no Split Straight and fewer than 12 columns; "
            "print a blank Mega Yahtzee sheet"
        )
    if missing:
        return f"it has no row for {listed(missing)}; add what is missing, or correct the label"
    if columns == wanted and grid.numbering.is_tidy:
        return None
    if grid.heading is None:
        return f"no row numbers its columns; add one above the scores that counts from 1 to {wanted}"
    numbers = [column_headed(cell.content) for cell in area.across(grid.heading)]
    if columns > wanted and numbers == [*shape.columns] * (columns // wanted):
        return (
            f"it has {count(columns, 'score column')} instead of {wanted}, which may be several players'; "
            "give each player a grid with its own labels"
        )
    if columns == wanted:
        return f"its columns are misnumbered; number them from 1 to {wanted}"
    return f"it has {count(columns, 'score column')} instead of {wanted}; number exactly {wanted}, from 1 to {wanted}"


def in_pieces(areas: Sequence[Area]) -> str | None:
    """Say so if the first of these grids is only a part of a sheet, whose other part stands elsewhere on its tab."""
    tab, grid, shape = areas[0].tab, areas[0].grid, areas[0].rules.shape
    others = [each.grid for each in areas[1:] if each.tab is tab]
    if any(not other.rows.keys() & grid.rows.keys() and {*other.rows, *grid.rows} >= {*shape.rows} for other in others):
        return "its upper and lower sections stand apart; move the lower one to below the upper one"
    rest = [*shape.columns][len(grid.columns) :]
    lines = (cells.values() for row, cells in tab.rows.items() if row > grid.bottom)
    if len(rest) > 1 and any([*filter(None, map(column_headed, line))] == rest for line in lines):
        return f"its columns from {rest[0]} on stand in a block of their own; move them to the right of the others"
    return None


def settings_to_fit(areas: Sequence[Area], added: Sequence[AddedRow]) -> list[Setting]:
    """The settings that would make the first grid the game's shape; none, if no settings can."""
    grid, rules = areas[0].grid, areas[0].rules
    hands = added_hands(added, rules)
    is_numbered = grid.numbering.is_tidy and (grid.heading is not None or _is_headed_by_nothing(areas[0]))
    if not set(UPPER) <= set(grid.rows) or not is_numbered or not grid.columns or None in hands.values():
        return []
    settings = [("columns", str(len(grid.columns)))] if len(grid.columns) != rules.columns else []
    settings += dict.fromkeys(filter(None, hands.values()))
    settings += [(HAND + row.key, OFF) for row in rules.shape.lower if row not in grid.rows]
    settings += [*_rescored_hands(areas), *stated_bonus(areas[0])]
    try:
        rules.updated(settings)
    except UnreadableError:
        return []
    return settings


def _is_headed_by_nothing(area: Area) -> bool:
    """Whether no words head the columns. With words, each column may be another player's."""
    above = area.across(min(area.grid.rows.values()) - 1)
    return len(above) == 1 or not any(isinstance(cell.content, str) for cell in above)


def added_hands(added: Sequence[AddedRow], rules: HouseRules) -> dict[str, Setting | None]:
    """For each added row's lead, the setting that would count it on every sheet, if there is one."""
    numbers: dict[str, list[int]] = {}
    for row in added:
        numbers.setdefault(_name_of(row.lead), []).extend(row.numbers)
    leads = {_name_of(row.lead): row.lead for row in sorted(added, key=lambda row: len(row.lead))}
    hands = {name: _hand(name, leads[name], scores, rules) for name, scores in numbers.items()}
    return {row.lead: hands[_name_of(row.lead)] for row in added}


def _name_of(lead: str) -> str:
    label = label_in(lead)
    if (row := row_labelled(label)) and is_own_name(label, row):
        return row.key
    plain = unicodedata.normalize("NFKD", spelt_out(bare_label(label)) if label.strip() else "")
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain)))


def _hand(name: str, lead: str, numbers: Sequence[int], rules: HouseRules) -> Setting | None:
    settings = ((HAND + key, definition) for key, definition in _definitions_to_try(name, lead, numbers, rules))
    return next((setting for setting in settings if _fits_the_row(setting, lead, numbers)), None)


def _definitions_to_try(name: str, lead: str, numbers: Sequence[int], rules: HouseRules) -> list[tuple[str, str]]:
    standard = row_labelled(label_in(lead))
    tries = [(standard.key, ON)] if standard and not standard.face and not rules.shape.has(standard) else []
    if tries or name not in (row.key for row in STANDARD_ROWS):
        scores = _scores_to_try(tidy(lead)[len(name) - 1 :], numbers)
        tries += [(name, f"{pattern} for {score}") for score in scores for pattern in (_pattern(lead), "any")]
    return tries


def _scores_to_try(how: str, numbers: Sequence[int]) -> list[int | str]:
    """List what a hand may score: as its text says, the one score that its cells hold, or the sum of the dice."""
    scored = {*numbers} - {0}
    scores: list[int | str] = [stated_score(how), "sum" if _SAYS_SUM.search(how) else 0]
    return [*filter(None, scores), *(scored if len(scored) == 1 else ()), "sum"]


def _fits_the_row(setting: Setting, lead: str, numbers: Sequence[int]) -> bool:
    try:
        changed = HouseRules().updated([setting])
    except UnreadableError:
        return False
    row = next(row for row in changed.shape.lower if HAND + row.key == setting[0])
    wrong = sum(number not in possible_values(row, changed) for number in numbers)
    return row_labelled(label_in(lead), changed.shape) == row and wrong <= len(numbers) // 8


def _pattern(lead: str) -> str:
    """The dice that a hand takes, as far as its name and how-to-score text tell."""
    label, _, how = tidy(lead).partition(" | ")
    number = "|".join(NUMBERS[size] for size in range(1, 6))
    sizes = {NUMBERS[size]: str(size) for size in range(1, 6)}
    if groups := re.findall(rf"\b({number}) (?:of one number|of another|(?:or more )?alike)", how):
        return "alike " + "+".join(sizes[each] for each in groups)
    if found := re.search(rf"\b({number}) different", how):
        return "alike " + "+".join("1" * int(sizes[found[1]]))
    if found := re.search(r"\bonly ((?:[1-6]s?\b|[, ]|and|or)+)", how):
        return "only " + re.sub(r"\D", "", found[1])
    if found := re.match(r"((?:[1-6]{1,5}(?:, | or )?)+)(?: among the dice|:)", how):
        return "has " + "/".join(re.findall(r"\d+", found[1]))
    known = (pattern for words, pattern in _KNOWN_HANDS.items() if re.search(words, spelt_out(label)))
    return "any" if how.startswith("any dice") else next(known, "any")


def _rescored_hands(areas: Sequence[Area]) -> list[Setting]:
    """Hands that the how-to-score text gives another score, which their cells bear out."""
    rules, settings = areas[0].rules, []
    for hand in rules.shape.hands:
        if hand.row not in areas[0].grid.rows or hand.row == SPLIT_STRAIGHT:
            continue
        how = tidy(areas[0].lead(areas[0].grid.rows[hand.row])).partition(" | ")[2]
        points = stated_score(how) if re.search(r"score|p(?:oin)?ts|^\d+$", how) else 0
        stated = points or ("sum" if _SAYS_SUM.search(how) else hand.points or "sum")
        rows = ((area, area.grid.rows[hand.row]) for area in areas if hand.row in area.grid.rows)
        scored = {number for area, row in rows for number in area.numbers(row)}
        if stated != (hand.points or "sum") and not scored <= {*possible_values(hand.row, rules)}:
            settings.append((HAND + hand.row.key, f"{hand.pattern} for {stated}"))
    return settings


def stated_bonus(area: Area) -> list[Setting]:
    """The bonus that the text beside a sum states, if it is not the game's."""
    for row in sorted(area.sum_rows):
        lead = tidy(area.lead(row))
        found = re.search(r"\b(?:add|scores?|earns?|bonus(?: of)?)\W+(\d{1,3})\b", re.sub(r"\b6[23]\b", "x", lead))
        if found and re.search(r"bonus|\b6[23]\b", lead) and int(found[1]) in SCORES:
            return [("bonus", found[1])] if int(found[1]) != area.rules.bonus else []
        if lead.endswith("| no bonus") and area.rules.bonus:
            return [("bonus", "0")]
    return []
