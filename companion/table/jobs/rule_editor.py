"""Choosing a change to some house rules by answering questions. Whoever calls says what becomes of the change."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.record.usual_rules import own_rules
from companion.rules.hands import STANDARD_HANDS, Hand, read_points
from companion.rules.house import HAND, OFF, ON, SETTINGS, HouseRules, read_value
from companion.rules.house_words import hand_called, keys_in_force, rule_in_words
from companion.rules.odds import chance_of
from companion.rules.patterns import Pattern
from companion.rules.rows import Row
from companion.table.blocks import Block, texts
from companion.table.house_rules import new_row, typed_pattern
from companion.table.replies import Ask, Field, Link, Reply, Report, one_of
from companion.table.reports.house_rules import hands_grid, rules_blocks, what_is_not_standard
from companion.table.table import Table

#: Takes the key and the value that were chosen.
Chosen = Callable[[str, str], Reply]

#: Each kind of pattern: its line in the list, and the question and the example that follow.
_KINDS = {
    "alike": ("Groups of dice that are alike, such as two pairs", "How many in each group?", "For two pairs: 2 2"),
    "only": ("Only certain numbers, such as all odd", "Which numbers may the dice show?", "For example: 1 3 5"),
    "has": ("Certain dice among the five, such as a run", "Which dice?", "For example: 123 or 456"),
    "any": ("Any dice at all", "", ""),
}


def edit_rules(
    table: Table, title: str, rules: HouseRules, chosen: Chosen, first: Link | None = None, notes: Sequence[str] = ()
) -> Report:
    """List the rules, each as a link that changes it."""
    links = [Link(rule_in_words(rules, key), partial(_ask_setting, rules, key, chosen)) for key in keys_in_force(rules)]
    links += [
        Link("Add a hand of your own", partial(_ask_new_hand, rules, chosen)),
        Link("Change a hand's score, drop it, or bring it back", partial(_list_hands, rules, chosen)),
        Link("Read all the rules", partial(all_rules, rules, with_keys=False)),
    ]
    choose = "Tap a rule to change it." if table.is_touch else "Choose a rule to change it."
    return Report(title, texts(*notes, what_is_not_standard(rules), choose), links=[first, *links] if first else links)


def all_rules(rules: HouseRules, with_keys: bool) -> Report:
    return Report("The rules", rules_blocks(rules, with_keys, own_rules()), is_long=True)


def _ask_setting(rules: HouseRules, key: str, chosen: Chosen) -> Ask:
    values, question = SETTINGS[key]
    now = rules.settings()[key]
    if question:
        field = Field(question, lambda typed: str(read_value(key, typed, called="That")), now, kind="number")
    else:
        ways = {rule_in_words(rules.updated([(key, str(value))]), key): str(value) for value in values}
        field = one_of("Which is your rule?", ways, now)
    return Ask("Change a rule", [field], partial(chosen, key))


def _ask_new_hand(rules: HouseRules, chosen: Chosen) -> Ask:
    def read_name(typed: str) -> Row:
        row = new_row(typed, rules)
        rules.updated([(HAND + row.key, "any for sum")])  # a full sheet is refused before any more is asked
        return row

    kinds = one_of("Which dice make it?", {label: kind for kind, (label, _, _) in _KINDS.items()})
    fields = [Field("What is the hand called?", read_name), kinds]
    return Ask("Add a hand of your own", fields, partial(_ask_pattern, rules, chosen))


def _ask_pattern(rules: HouseRules, chosen: Chosen, row: Row, kind: str) -> Ask:
    if kind == "any":
        return _ask_score(rules, chosen, row, Pattern("any"))
    _, question, example = _KINDS[kind]
    field = Field(question, partial(typed_pattern, kind), hint=example)
    return Ask(row.label, [field], partial(_ask_score, rules, chosen, row))


def _ask_score(rules: HouseRules, chosen: Chosen, row: Row, pattern: Pattern) -> Ask:
    new = Hand(row, pattern, None)
    hands = sorted([new, *(hand for hand in rules.shape.hands if hand.row != row)], key=chance_of)
    field = Field(f"What does {row.label} score?", read_points, hint="A number, or sum for all five dice")
    odds: list[Block] = [hands_grid(hands, new)]
    return Ask(row.label, [field], lambda points: chosen(HAND + row.key, Hand(row, pattern, points).definition), odds)


def _list_hands(rules: HouseRules, chosen: Chosen) -> Report:
    keys = dict.fromkeys(HAND + hand.row.key for hand in (*rules.shape.hands, *STANDARD_HANDS))
    links = [Link(rule_in_words(rules, key), partial(_ask_about_hand, rules, key, chosen)) for key in keys]
    return Report("Which hand?", [], links=links)


def _ask_about_hand(rules: HouseRules, key: str, chosen: Chosen) -> Reply:
    if not (hand := hand_called(rules, key)):
        return chosen(key, ON)
    links = [
        Link("Give it another score", partial(_ask_score, rules, chosen, hand.row, hand.pattern)),
        Link("Drop it from the sheet", partial(chosen, key, OFF)),
    ]
    return Report(hand.row.label, texts(rule_in_words(rules, key)), links=links)
