"""Telling players how to go on: by a command at a shell, and by the menu's own words for those who came from it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from companion.files.names import for_people
from companion.record import folder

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


def as_typed(word: str) -> str:
    """Put a name or a path in quotes, if a command needs them."""
    word = for_people(word)
    return word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"'


def game_flag(path: Path) -> str:
    return f"--game {as_typed(folder.name_of(path))}"
