"""The rules that were tried and dropped, and bringing one back."""

from collections.abc import Sequence
from functools import partial

from companion.files.days import Day
from companion.record import folder
from companion.record.history.games import read_history
from companion.record.history.summaries import Summary
from companion.record.rules_past import OWN, Dropped, Rule, dropped_rules, read_past
from companion.record.usual_rules import note_edits, read_usual
from companion.rules.errors import Remedy
from companion.rules.house import ON, HouseRules
from companion.rules.house_words import rule_in_words
from companion.rules.words import count, listed
from companion.table.blocks import Listing, texts
from companion.table.house_rules import numbered_one
from companion.table.jobs import own_rules
from companion.table.replies import Done, Link, Report

_TITLE = "Rules that you have dropped"


def past() -> Report:
    dropped = _dropped()
    if not dropped:
        return Report(_TITLE, texts("None yet. When you change your rules for new games, the old ones are kept here."))
    games = [game for game in read_history().counted if any(player.filled for player in game.players)]
    items = [(str(number), _story(old, games)) for number, old in enumerate(dropped, 1)]
    links = [Link(f"Bring back: {_in_words(old.rule)}", partial(restore, old.rule)) for old in dropped]
    return Report(_TITLE, [Listing(items)], links=links, tips=[Remedy("To bring one back, type: rules restore NUMBER")])


def restore(rule: Rule) -> Done:
    if rule.key == OWN:
        return own_rules.add(rule.value or "")
    rules = folder.default_rules()
    folder.keep_rules(rules := rules.updated([_setting(rule, rules.columns)]))
    return Done(f"Brought back, for new games: {rule_in_words(rules, rule.key)}")


def restore_numbered(number: str) -> Done:
    return restore(numbered_one(_dropped(), number, "dropped rule", "rules past").rule)


def _dropped() -> list[Dropped]:
    read_usual()  # a slip in the file is reported, and not taken for rules that were dropped
    note_edits()
    return dropped_rules(read_past())


def _setting(rule: Rule, columns: int) -> tuple[str, str]:
    """Spell a rule as a setting. The standard number of McGuffin rounds goes by the columns."""
    standard = HouseRules() if rule.key == "columns" else HouseRules().updated([("columns", columns)])
    return rule.key, rule.value or standard.settings().get(rule.key, ON)


def _in_words(rule: Rule) -> str:
    if rule.key == OWN:
        return f'"{rule.value}"'
    return rule_in_words(HouseRules().updated([_setting(rule, folder.default_rules().columns)]), rule.key)


def _story(dropped: Dropped, games: Sequence[Summary]) -> str:
    when = listed(_spell_in_words(first, last) for first, last in dropped.spells)
    played = sum(_was_played_under(dropped, game) for game in games)
    return f"{_in_words(dropped.rule)} In force {when}, for {count(played, 'game') if played else 'no game'}."


def _spell_in_words(first: Day, last: Day) -> str:
    if first == last:
        return f"on {last.in_words}"
    return f"from {first.in_words} to {last.in_words}" if first else f"until {last.in_words}"


def _was_played_under(dropped: Dropped, game: Summary) -> bool:
    """A game stores its settings. For a rule in the players' own words, there are only the dates to go by."""
    key, value = dropped.rule
    if key == OWN:
        return any(game.started <= last and first <= game.last_played for first, last in dropped.spells)
    return (game.are_rules_known or key == "columns") and game.settings.get(key) == value
