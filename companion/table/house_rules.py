"""Changing a house rule in the middle of a game, and making up a hand."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from companion.record.reader import BadLineError, Record, read_record
from companion.record.writer import rule_change_line, with_lines
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.hands import SPLIT_STRAIGHT, STANDARD_ROWS, row_called
from companion.rules.house import HAND, HouseRules, setting_key
from companion.rules.house_words import OF_THE_SPLIT
from companion.rules.patterns import Pattern, read_pattern
from companion.rules.rows import Row, squashed
from companion.table.session import Session

_Thing = TypeVar("_Thing")


class RuleChange(NamedTuple):
    key: str
    before: Game
    after: Game


def read_setting(words: list[str]) -> tuple[str, str]:
    """Read `set KEY VALUE` into the key and the value."""
    verb, *setting = " ".join(words).replace("=", " ").split() or [""]
    if verb.lower() != "set" or len(setting) < 2:
        raise UnreadableError(
            "To change a house rule, type rules set KEY VALUE, as in: rules set split-score 40. "
            "To make this game's rules your usual ones, type rules keep. "
            "The other words after rules are add, remove, past, restore and share."
        )
    return setting_key(setting[0]), " ".join(setting[1:])


def set_rule(session: Session, key: str, value: str) -> RuleChange:
    """Change what a turn may do from now on; or change a score and rescore the game, unless that spoils a turn."""

    def rewrite(record: Record) -> str:
        rules = record.game.rules
        if key in OF_THE_SPLIT and SPLIT_STRAIGHT.key in dict(rules.hands):
            hand = HAND + SPLIT_STRAIGHT.key
            raise UnreadableError(f"{key} does nothing while {hand} is set. Change that, or set it to on.")
        if rules.updated([(key, value)]) == rules:
            return record.text
        text = with_lines(record.text, [rule_change_line(key, value)])
        try:
            read_record(text, "the game")
        except BadLineError as error:
            raise IllegalError(
                f"That rule stays as it was, because the game would break the new rule: {error.problem.message}",
                error.rule,
            ) from None
        return text

    before = session.change(rewrite)
    return RuleChange(key, before.game, session.record.game)


def new_row(typed: str, rules: HouseRules) -> Row:
    """Read the name of a hand that the rules don't have yet, such as "All Odd"."""
    letters = re.sub(r"[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", typed.lower()))
    if not re.fullmatch(r"[a-z][a-z -]*", letters):
        raise UnreadableError("A hand's name has only letters and spaces. Spell any number out, as in Two Pair.")
    row = row_called("-".join(re.findall("[a-z]+", letters)))
    if row in STANDARD_ROWS or squashed(row.key) in (squashed(each.key) for each in rules.shape.rows):
        raise UnreadableError(f"There is a hand called {row.label} already. Choose another name.")
    return row


def typed_pattern(kind: str, typed: str) -> Pattern:
    """Read the numbers that go with a kind of pattern, however they are spaced. "or" parts sets of dice."""
    sets = [re.findall("[0-9]", part) for part in re.split(r"\bor\b|/", typed.lower())]
    if not all(sets) or (kind != "has" and len(sets) > 1):
        raise UnreadableError("Type just the numbers, as in the example.")
    if kind == "has" and len(sets) == 1 and re.fullmatch(r"[0-9]{2,}(?:[ ,]+[0-9]{2,})+", typed.strip()):
        sets = [list(part) for part in re.findall("[0-9]+", typed)]
    return read_pattern(f"{kind} " + "/".join(("+" if kind == "alike" else "").join(each) for each in sets))


def numbered_one(things: Sequence[_Thing], number: str, what: str, listed_by: str) -> _Thing:
    """Pick from a list by the number that it was shown with."""
    places = {str(place): thing for place, thing in enumerate(things, 1)}
    if number not in places:
        raise UnreadableError(f"There is no {what} with the number {quote(number)}. To see them, type: {listed_by}")
    return places[number]
