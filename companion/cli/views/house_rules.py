"""The rules card, the hands, and the house rules in force."""

from collections.abc import Sequence

from rich.text import Text

from companion.cli.output import text
from companion.rules import standing
from companion.rules.hands import Hand
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.house_words import changes_in_words, hand_called, rule_in_words
from companion.rules.odds import chance_of
from companion.sheets.layout import rules_card
from companion.table.house_rules import RuleChange


def rules_lines(house: HouseRules) -> list[str | Text]:
    intro, items = rules_card(house)
    settings = house.settings().items()
    return [
        intro,
        "",
        *(f"{heading}. {words}" for heading, words in items),
        "",
        *hand_lines(house.shape.hands),
        "",
        text("House rules in force", "bold"),
        *(
            f"  {key:<18} {value:<6} {rule_in_words(house, key) * (key in SETTINGS)}".rstrip()
            for key, value in settings
        ),
        "To change one, use the menu, or type: rules set KEY VALUE",
        "To add a hand: rules set hand-two-pair alike 2+2 for sum",
    ]


def hand_lines(hands: Sequence[Hand], new: Hand | None = None) -> list[Text]:
    """Draw a table of hands with their scores and odds. A `new` one stands out, and has no score yet."""
    width = max(len(_names(hand)) for hand in hands)
    lines = [text(f"{'Hands':<{width + 2}}  Score  In 3 rolls  The dice", "bold")]
    for hand in hands:
        mark, score, style = (">", "?", "reverse") if hand is new else (" ", hand.points or "sum", "")
        lines.append(text(f"{mark} {_names(hand):<{width}}  {score:>5}  {chance_of(hand):>10.1%}  {hand.takes}", style))
    return lines


def _names(hand: Hand) -> str:
    row = hand.row
    return row.label if row.short == row.key else f"{row.label} ({row.short})"


def rule_changed(change: RuleChange, usual: HouseRules | None) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a changed house rule. It offers to keep one that is not yet `usual`."""
    key, before, after = change
    standings, hand = standing.standings(after), hand_called(after.rules, key)
    news = [] if standings == standing.standings(before) else [f"Rescored: {standings}."]
    if usual and rule_in_words(usual, key) != rule_in_words(after.rules, key):
        news.append("To play new games by this game's rules, type rules keep.")
    if key == "columns" and before.rules.mcguffin_rounds != after.rules.mcguffin_rounds:
        news.append(rule_in_words(after.rules, "mcguffin-rounds"))
    if hand:
        news.append(f"Type it as {hand.row.short}. Its chance in three rolls is {chance_of(hand):.1%}.")
    opening = "New hand" if hand and not hand_called(before.rules, key) else "In this game"
    return f"{opening}: {rule_in_words(after.rules, key)}", news


def what_they_are(rules: HouseRules) -> str:
    return " ".join(changes_in_words(rules)) or "They are the standard ones."


def rules_kept(rules: HouseRules) -> list[str]:
    return ["New games and blank sheets now go by this game's rules.", what_they_are(rules)]
