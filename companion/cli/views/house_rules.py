"""The rules card, the hands, and the house rules in force."""

from pathlib import Path

from companion.cli.output import say, text
from companion.record import folder
from companion.rules.hands import Hand
from companion.rules.house import HAND, OFF, SETTINGS, HouseRules
from companion.rules.odds import chance_of
from companion.sheets.layout import rules_card
from companion.table.house_rules import RuleChange
from companion.table.wording import standing


def say_rules(house: HouseRules) -> None:
    intro, items = rules_card(house)
    say(intro, "", *(f"{heading}. {words}" for heading, words in items), "")
    names = [_names(hand) for hand in house.shape.hands]
    width = max(map(len, names))
    say(text(f"{'Hands':<{width + 2}}  Score  In 3 rolls  The dice", "bold"))
    for name, hand in zip(names, house.shape.hands, strict=True):
        say(text(f"  {name:<{width}}  {hand.points or 'sum':>5}  {chance_of(hand):>10.1%}  {hand.takes}"))
    say("", text("House rules in force", "bold"))
    say(*(text(_setting(key, value)) for key, value in house.settings().items()))
    say("To change one: rules set KEY VALUE", "To add a hand: rules set hand-two-pair alike 2+2 for sum")


def _names(hand: Hand) -> str:
    row = hand.row
    return row.label if row.short == row.key else f"{row.label} ({row.short})"


def _setting(key: str, value: str) -> str:
    return f"  {key:<18} {value:<7}{SETTINGS[key].meaning}" if key in SETTINGS else f"  {key:<18} {value}"


def rule_changed(change: RuleChange, path: Path) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a changed house rule."""
    key, before, after = change
    standings = standing.standings(after)
    news = [] if standings == standing.standings(before) else [f"Rescored: {standings}."]
    if key == "columns" and before.rules.mcguffin_rounds != after.rules.mcguffin_rounds:
        news.append(f"There are now {after.rules.mcguffin_rounds} McGuffin rounds.")
    if hand := _hand(after.rules, key):
        news.append(f"{_names(hand)} takes {hand.takes}. Its chance in three rolls is {chance_of(hand):.1%}.")
    old, new = _value(before.rules, key), _value(after.rules, key)
    return f"In {folder.name_of(path)}, {key} is now {new}, and was {old}.", news


def _hand(rules: HouseRules, key: str) -> Hand | None:
    return next((hand for hand in rules.shape.hands if HAND + hand.row.key == key), None)


def _value(rules: HouseRules, key: str) -> str:
    hand = _hand(rules, key)
    return hand.definition if hand else rules.settings().get(key, OFF)
