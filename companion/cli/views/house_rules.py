"""The rules card, and the house rules in force."""

from pathlib import Path

from companion.cli.output import say, text
from companion.record import folder
from companion.rules.house import SETTINGS, HouseRules
from companion.sheets.layout import rules_card
from companion.table import summary
from companion.table.house_rules import RuleChange


def say_rules(house: HouseRules) -> None:
    intro, items = rules_card(house)
    say(intro, "", *(f"{heading}. {words}" for heading, words in items), "", text("House rules in force", "bold"))
    say(*(text(f"  {key:<19}{value:<7}{SETTINGS[key].meaning}") for key, value in house.settings().items()))
    say("To change one: rules set KEY VALUE")


def rule_changed(change: RuleChange, path: Path) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a changed house rule."""
    key, before, after = change
    old, new = before.rules.settings()[key], after.rules.settings()[key]
    standings = summary.standings(after)
    news = [] if standings == summary.standings(before) else [f"Rescored: {standings}."]
    return f"In {folder.name_of(path)}, {key} is now {new}, and was {old}.", news
