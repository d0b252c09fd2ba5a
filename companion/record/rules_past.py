"""The usual rules as they have stood over the years, and the rules that were dropped from them."""

import json
import os
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.limits import RECORD_BYTES
from companion.record import spares
from companion.record.home import RULES_PAST, home, made_home
from companion.record.house_rules_file import RuleSet, checked_own_rule
from companion.record.mending import read_settings
from companion.record.store import locked
from companion.rules.errors import UnreadableError
from companion.rules.hands import STANDARD_HANDS
from companion.rules.house import HAND, SETTINGS, HouseRules

_VERSION = 1
#: In place of a setting's key, for a rule in the players' own words.
OWN = "own"


class Edition(NamedTuple):
    """The usual rules from some moment on, by the kitchen clock."""

    since: datetime
    usual: RuleSet


class Rule(NamedTuple):
    key: str
    #: A setting's value, which is None for the standard one; or the players' words.
    value: str | None


class Dropped(NamedTuple):
    rule: Rule
    #: When it was taken up and when it was dropped, each time. A standard rule's first day is unknown.
    spells: list[tuple[Day, Day]]


def read_past() -> list[Edition]:
    path = home() / RULES_PAST
    return _editions(read_settings(path, RECORD_BYTES), str(path)) if os.path.exists(path) else []


def note(usual: RuleSet, when: datetime) -> None:
    """Add the rules to their past, unless it ends with them."""
    if usual == _latest(read_past()):
        return
    with locked(made_home() / RULES_PAST):
        past = read_past()
        if usual != _latest(past):
            since = max([when, *(edition.since + timedelta(microseconds=1) for edition in past[-1:])])
            _save([*past, Edition(since, usual)])


def bring_back(data: bytes, name: str) -> None:
    """Join the past that is in a backup to the one here."""
    brought = _editions(data, name)
    with locked(made_home() / RULES_PAST):
        past = read_past()
        if new := [edition for edition in brought if edition not in past]:
            _save(sorted([*past, *new], key=lambda edition: edition.since))


def dropped_rules(past: Sequence[Edition]) -> list[Dropped]:
    """List the rules that were usual once and are not now, the one dropped last first."""
    taken_up = dict.fromkeys(_rules_of(RuleSet()), UNKNOWN)
    spells: dict[Rule, list[tuple[Day, Day]]] = {}
    for edition in past:
        day, rules = Day(edition.since.date()), _rules_of(edition.usual)
        for rule in [rule for rule in taken_up if rule not in rules]:
            spells[rule] = [*spells.pop(rule, []), (taken_up.pop(rule), day)]
        taken_up = dict.fromkeys(rules, day) | taken_up
    return [Dropped(rule, spells[rule]) for rule in reversed(spells) if rule not in taken_up]


def _rules_of(usual: RuleSet) -> list[Rule]:
    standard = dict.fromkeys([*SETTINGS, *(HAND + hand.row.key for hand in STANDARD_HANDS)])
    settings = standard | usual.rules.changes()
    return [*(Rule(key, value) for key, value in settings.items()), *(Rule(OWN, words) for words in usual.own)]


def _latest(past: Sequence[Edition]) -> RuleSet:
    return past[-1].usual if past else RuleSet()


def _editions(data: bytes, name: str) -> list[Edition]:
    try:
        stored = json.loads(data)
        if stored["version"] <= _VERSION:
            return [
                Edition(
                    datetime.fromisoformat(entry["since"]).replace(tzinfo=None),
                    RuleSet(HouseRules().updated(entry["rules"].items()), tuple(map(checked_own_rule, entry["own"]))),
                )
                for entry in stored["editions"]
            ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, UnreadableError):
        raise UnreadableError(f"{name} is damaged. Delete it, or take it from a backup.") from None
    raise UnreadableError(f"{name} is from a newer companion; upgrade to open it.")


def _save(past: Sequence[Edition]) -> None:
    editions = [{"since": since.isoformat(), "rules": usual.rules.changes(), "own": usual.own} for since, usual in past]
    text = json.dumps({"version": _VERSION, "editions": editions}, indent=1)
    spares.save_with_spare(home() / RULES_PAST, text.encode("ascii"))
