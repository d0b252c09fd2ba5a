"""Rules in the players' own words. They are printed with the rest, and the referee does not enforce them."""

from functools import partial

from companion.files.limits import OWN_RULES
from companion.record.house_rules_file import checked_own_rule
from companion.record.usual_rules import keep_usual, read_usual
from companion.rules.errors import UnreadableError
from companion.table.blocks import texts
from companion.table.house_rules import numbered_one
from companion.table.replies import Ask, Done, Field, Link, Reply, Report

_UNENFORCED = "It is printed with your other rules, and keeping it is up to you."


def list_rules() -> Reply:
    """Offer to add a rule, or to drop any that there is."""
    own = read_usual().own
    if not own:
        return ask_for_rule()
    links = [Link("Add one", ask_for_rule), *(Link(f"Drop: {words}", partial(remove, words)) for words in own)]
    return Report("Rules in your own words", [], links=links)


def ask_for_rule() -> Ask:
    field = Field("What is the rule?", checked_own_rule)
    return Ask("A rule in your own words", [field], add, texts(_UNENFORCED), button="Add it")


def add(typed: str) -> Done:
    usual, words = read_usual(), checked_own_rule(typed)
    own = tuple(dict.fromkeys((*usual.own, words)))
    if len(own) > OWN_RULES:
        raise UnreadableError(f"There is room for {OWN_RULES} rules in your own words. Drop one first.")
    keep_usual(usual._replace(own=own))
    return Done(f"In your own words: {words}", [_UNENFORCED])


def remove(words: str) -> Done:
    usual = read_usual()
    keep_usual(usual._replace(own=tuple(other for other in usual.own if other != words)))
    return Done(f"Dropped: {words}", ["It is remembered among the rules that you have dropped."])


def remove_numbered(number: str) -> Done:
    return remove(numbered_one(read_usual().own, number, "rule in your own words", "rules"))
