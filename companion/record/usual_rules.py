"""The household's usual rules, in the games folder. Every change to them is noted in their past."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion.files.limits import RECORD_BYTES
from companion.files.reading import decode, split_lines
from companion.record import rules_past, spares
from companion.record.home import HOUSE_RULES, home, made_home
from companion.record.house_rules_file import RuleSet, read_own_rules, read_rule_set, with_rules
from companion.record.mending import read_settings
from companion.record.store import locked
from companion.rules.errors import CompanionError
from companion.rules.house import HouseRules


def read_usual() -> RuleSet:
    path = home() / HOUSE_RULES
    return read_rule_set(_lines_of(path), path)


def own_rules() -> tuple[str, ...]:
    """Give the rules in the players' own words. A slip in the file is no reason not to show a game's rules."""
    with suppress(CompanionError):
        return _read_own()
    return ()


def keep_settings(rules: HouseRules) -> None:
    keep_usual(RuleSet(rules, _read_own()))


def keep_usual(usual: RuleSet) -> None:
    path = made_home() / HOUSE_RULES
    note_edits()
    with locked(path):
        spares.save_with_spare(path, with_rules(_lines_of(path), *usual).encode("utf-8"))
    with suppress(CompanionError):  # the rules are saved, and the next look at their past notes them
        rules_past.note(usual, datetime.now())


def note_edits() -> None:
    """Note rules that were put into the file by hand, as of when it was saved."""
    with suppress(CompanionError, OSError, ValueError, OverflowError):
        path = home() / HOUSE_RULES
        saved = datetime.fromtimestamp(path.stat().st_mtime) if os.path.exists(path) else datetime.now()
        rules_past.note(read_usual(), saved)


def _read_own() -> tuple[str, ...]:
    path = home() / HOUSE_RULES
    return read_own_rules(_lines_of(path), path)


def _lines_of(path: Path) -> list[str]:
    return split_lines(decode(read_settings(path, RECORD_BYTES))) if os.path.exists(path) else []
