"""Changing a house rule in the middle of a game."""

from typing import NamedTuple

from companion.record.reader import BadLineError, Record, read_record
from companion.record.writer import rule_change_line, with_lines
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.game import Game
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HAND, setting_key
from companion.table.session import Session

_OF_THE_SPLIT = ("split-score", "split-shapes")


class RuleChange(NamedTuple):
    key: str
    before: Game
    after: Game


def read_setting(words: list[str]) -> tuple[str, str]:
    """Read `set KEY VALUE` into the key and the value."""
    verb, *setting = " ".join(words).replace("=", " ").split() or [""]
    if verb.lower() != "set" or len(setting) < 2:
        raise UnreadableError("To change a house rule, type rules set KEY VALUE, as in: rules set split-score 40")
    return setting_key(setting[0]), " ".join(setting[1:])


def set_rule(session: Session, key: str, value: str) -> RuleChange:
    """Change a house rule and rescore the game, unless a turn would become illegal."""

    def rewrite(record: Record) -> str:
        rules = record.game.rules
        if key in _OF_THE_SPLIT and SPLIT_STRAIGHT.key in dict(rules.hands):
            hand = HAND + SPLIT_STRAIGHT.key
            raise UnreadableError(f"{key} does nothing while {hand} is set. Change that, or set it to on.")
        if rules.updated([(key, value)]) == rules:
            return record.text
        text = with_lines(record.text, [rule_change_line(key, value)])
        try:
            read_record(text, "the game")
        except BadLineError as error:
            raise IllegalError(
                f"{key} stays as it was, because the game would break the new rule: {error.problem.message}", error.rule
            ) from None
        return text

    before = session.change(rewrite)
    return RuleChange(key, before.game, session.record.game)
