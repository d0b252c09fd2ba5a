"""The small print at the foot of our own sheets: what the grid can't show, as it stood on export.

Comparing it with the cells tells what was edited since, so that the edits win.
"""

import re
from typing import NamedTuple

from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.house import SETTINGS, HouseRules

VERSION = 1
_PREFIX = "mega-yahtzee-sheet"


class Stamp(NamedTuple):
    rules: HouseRules
    seat: int
    #: 1 for the seat that the game's turn is at, and for a finished game.
    next: int
    over: int
    filled: int
    zeros: int
    rolls: int
    earned: int
    played: int

    @classmethod
    def of(cls, game: Game, seat: int) -> "Stamp":
        _, sheet, rolls, earned, played = game.players[seat]
        at_turn, over = int(seat == game.seat), int(game.is_over)
        return cls(game.rules, seat + 1, at_turn, over, sheet.filled, sheet.zeros, rolls, earned, played)

    @classmethod
    def read(cls, text: str) -> "Stamp | None":
        """None for any other text."""
        found = re.fullmatch(rf"{_PREFIX} ([0-9]{{1,6}})\b(.*)", " ".join(text.lower().split()))
        if not found:
            return None
        if int(found[1]) > VERSION:
            raise UnreadableError(f"it is in sheet format {found[1]}, from a newer companion; upgrade to open it")
        facts = dict(re.findall(r"([a-z-]+)=(\w+)", found[2]))
        try:
            rules = HouseRules().updated((key, facts[key]) for key in SETTINGS)
            return cls(rules, *(int(facts[field]) for field in cls._fields[1:]))
        except (KeyError, ValueError, UnreadableError):
            raise UnreadableError(f"the small print that starts {_PREFIX} is damaged; delete that cell") from None

    def __str__(self) -> str:
        facts = self.rules.settings() | dict(zip(self._fields[1:], self[1:], strict=True))
        return f"{_PREFIX} {VERSION} " + " ".join(f"{key}={value}" for key, value in facts.items())
