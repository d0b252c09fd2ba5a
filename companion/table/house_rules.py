"""Changing a house rule in the middle of a game."""

from typing import NamedTuple

from companion.record.reader import BadLineError
from companion.record.writer import with_rules
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.game import Game
from companion.rules.house import setting_key
from companion.table.session import Session


class RuleChange(NamedTuple):
    key: str
    before: Game
    after: Game


def read_setting(words: list[str]) -> tuple[str, str]:
    """Read `set KEY VALUE` into the key and the value."""
    verb, *setting = " ".join(words).replace("=", " ").split() or [""]
    if verb.lower() != "set" or len(setting) != 2:
        raise UnreadableError("To change a house rule, type rules set KEY VALUE, as in: rules set split-score 40")
    return setting_key(setting[0]), setting[1]


def set_rule(session: Session, key: str, value: str) -> RuleChange:
    """Change a house rule and rescore the game, unless a turn would become illegal."""
    try:
        before = session.change(lambda record: with_rules(record, record.game.rules.updated([(key, value)])))
    except BadLineError as error:
        raise IllegalError(
            f"{key} stays as it was, because a turn would become illegal: {error.problem.message}", error.rule
        ) from None
    return RuleChange(key, before.game, session.record.game)
