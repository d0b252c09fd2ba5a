"""A scorekeeper and referee for Mega Yahtzee.

The names in `__all__` are the whole public API, and docs/programs.md describes them.
Every submodule is private, and may change in any release.
"""

from companion._api import Game, new_game, replay
from companion.rules.errors import AmbiguousError, CompanionError, IllegalError, UnreadableError

__version__ = "1.3.0"
__all__ = [
    "AmbiguousError",
    "CompanionError",
    "Game",
    "IllegalError",
    "UnreadableError",
    "new_game",
    "replay",
]
