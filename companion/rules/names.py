"""Who may sit at the table."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from companion.rules.errors import UnreadableError, quote

MAX_PLAYERS = 8
MAX_NAME = 40
# Persian and the Indic scripts need these joiners, which Python does not call printable.
_JOINERS = "\u200c\u200d"


def _in_letters(name: str) -> str:
    """Give back the letters of a name that a system with no language set has passed on as raw UTF-8 bytes."""
    try:
        return name if name.isascii() else name.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        return name


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """What is left of a name when letter case, spacing and the encoding of accents don't count."""
    return " ".join(unicodedata.normalize("NFC", _in_letters(name)).casefold().split())


def checked_name(typed: str) -> str:
    name = _in_letters(typed).replace("\u00a0", " ").replace("\u3000", " ").strip()
    if not 1 <= len(name) <= MAX_NAME:
        raise UnreadableError(f"A name has 1 to {MAX_NAME} characters, and {quote(name)} has {len(name)}.")
    if any(char in ":#" or not (char.isprintable() or char in _JOINERS) for char in name):
        raise UnreadableError(f"A name can't hold : or # or unprintable characters. Change {quote(name)}.")
    return name


def checked_names(typed: Sequence[str]) -> list[str]:
    if not 1 <= len(typed) <= MAX_PLAYERS:
        raise UnreadableError(f"A game has 1 to {MAX_PLAYERS} players, not {len(typed)}.")
    names = [checked_name(name) for name in typed]
    for seat, name in enumerate(names):
        if name_key(name) in map(name_key, names[:seat]):
            raise UnreadableError(f"Two players are called {quote(name)}. Give each a name of their own.")
    return names
