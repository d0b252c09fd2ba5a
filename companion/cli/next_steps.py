"""Telling players how to go on: by a command at a shell, and by the menu's own words for those who came from it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from companion.cli.output import as_typed, with_remedy
from companion.rules.errors import Remedy
from companion.table.finding import name_of

_FROM_MENU = ContextVar("from_menu", default=False)


@contextmanager
def from_the_menu() -> Iterator[None]:
    token = _FROM_MENU.set(True)
    try:
        yield
    finally:
        _FROM_MENU.reset(token)


def is_from_menu() -> bool:
    return _FROM_MENU.get()


def next_step(*, shell: str, menu: str) -> str:
    """Give the words that suit the way the players came."""
    return menu if is_from_menu() else shell


def tips_in_words(tips: Sequence[Remedy]) -> list[str]:
    """Spell what to type next. Those who came from the menu get no command and no flag."""
    return [with_remedy("", tip) for tip in tips if not (is_from_menu() and (tip.option or "companion " in tip.words))]


def game_flag(path: Path) -> str:
    return f"--game {as_typed(name_of(path))}"
