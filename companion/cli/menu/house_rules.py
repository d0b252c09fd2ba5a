"""Changing the family's house rules, and making up a hand, by answering questions."""

from collections.abc import Sequence
from functools import partial

from companion.cli import questions
from companion.cli.choosing import ask_until_read, choose
from companion.cli.menu.actions import pause
from companion.cli.output import say, text
from companion.cli.views.house_rules import hand_lines, rules_lines
from companion.record import folder
from companion.record.history.summaries import Summary
from companion.record.store import GameFile
from companion.rules.hands import STANDARD_HANDS, Hand, read_points
from companion.rules.house import HAND, OFF, ON, SETTINGS, HouseRules, read_value
from companion.rules.house_words import hand_called, keys_in_force, rule_in_words
from companion.rules.odds import chance_of
from companion.rules.patterns import Pattern
from companion.rules.rows import Row
from companion.table.house_rules import new_row, set_rule, typed_pattern
from companion.table.session import Session
from companion.table.wording.record_book import title

_TRIAL_GAMES = 100
#: Each kind of pattern: its line in the list, and the question that follows.
_KINDS = {
    "alike": ("Groups of dice that are alike, such as two pairs", "How many in each group? For two pairs, type 2 2:"),
    "only": ("Only certain numbers, such as all odd", "Which numbers may the dice show? For example, 1 3 5:"),
    "has": ("Certain dice among the five, such as a run", "Which dice? For example, 123 or 456:"),
    "any": ("Any dice at all", ""),
}


def change_house_rules(under_way: Sequence[Summary]) -> None:
    """List the rules for new games and change the one that is chosen, until none is."""
    while True:
        usual = folder.default_rules()
        keys = keys_in_force(usual)
        others = ["Add a hand of your own", "Change a hand's score, drop it, or bring it back", "Read all the rules"]
        say("", text("Your house rules, for new games and blank sheets", "bold"))
        labels = [*(rule_in_words(usual, key) for key in keys), *others]
        place = choose(labels, "Which do you want to change? Enter goes back:", default="") - len(keys)
        if place == 2:
            questions.say_paged(*rules_lines(usual))
            pause()
            continue
        key, value = _ask_setting(usual, keys[place]) if place < 0 else (_ask_new_hand, _ask_hand)[place](usual)
        changed = usual.updated([(key, value)])
        folder.keep_rules(changed)
        say(f"From now on: {rule_in_words(changed, key)}")
        if key.startswith(HAND) and changed != usual and not _is_kept_after_a_trial(changed, usual):
            folder.keep_rules(usual)
        elif under_way and questions.confirm(f"In this game too? {title(under_way[0])}", default=False):
            set_rule(Session(GameFile(under_way[0].path)), key, value)


def _ask_setting(rules: HouseRules, key: str) -> tuple[str, str]:
    values, question = SETTINGS[key]
    now = rules.settings()[key]
    if question:
        return key, str(ask_until_read(question, partial(read_value, key, called="That"), now))
    ways = [str(value) for value in values]
    labels = [rule_in_words(rules.updated([(key, way)]), key) for way in ways]
    return key, ways[choose(labels, "Which is your rule?", str(ways.index(now) + 1))]


def _ask_new_hand(rules: HouseRules) -> tuple[str, str]:
    row = ask_until_read("What is the hand called?", lambda typed: new_row(typed, rules))
    rules.updated([(HAND + row.key, "any for sum")])  # a full sheet is refused before any more is asked
    kind = list(_KINDS)[choose([label for label, _ in _KINDS.values()], "Which dice make it?")]
    pattern = Pattern("any") if kind == "any" else ask_until_read(_KINDS[kind][1], partial(typed_pattern, kind))
    return _ask_score(rules, row, pattern)


def _ask_score(rules: HouseRules, row: Row, pattern: Pattern) -> tuple[str, str]:
    new, key = Hand(row, pattern, None), HAND + row.key
    say(*hand_lines(sorted([new, *(hand for hand in rules.shape.hands if hand.row != row)], key=chance_of), new))
    question = f"What does {row.label} score? Type a number, or sum for all five dice:"
    return key, Hand(row, pattern, ask_until_read(question, read_points)).definition


def _ask_hand(rules: HouseRules) -> tuple[str, str]:
    keys = list(dict.fromkeys(HAND + hand.row.key for hand in (*rules.shape.hands, *STANDARD_HANDS)))
    key = keys[choose([rule_in_words(rules, key) for key in keys], "Which hand?", default="")]
    if not (hand := hand_called(rules, key)):
        return key, ON
    if choose(["Give it another score", "Drop it from the sheet"], "What is to happen?"):
        return key, OFF
    return _ask_score(rules, hand.row, hand.pattern)


def _is_kept_after_a_trial(changed: HouseRules, usual: HouseRules) -> bool:
    if not questions.confirm(f"Have the coach play {_TRIAL_GAMES} games with that, and without?", default=False):
        return True
    from companion.cli.views.simulation import try_rules

    try_rules(changed, usual, _TRIAL_GAMES)
    return questions.confirm("Keep the change?", default=True)
