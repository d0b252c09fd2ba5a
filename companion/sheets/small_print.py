"""The small print at the foot of our own sheets: what the grid can't show, as it stood on export.

Comparing it with the cells tells what was edited since, so that the edits win.
"""

import re
from typing import NamedTuple

from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.house import HAND, SETTINGS, HouseRules

#: Earlier versions lack some of the settings and counts, which then take their defaults.
VERSION = 3
PREFIX = "mega-yahtzee-sheet"
_COUNTS = ("seat", "next", "over", "filled", "zeros", "rolls", "earned", "played")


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
    left: int = 0
    #: How many players have no sheet, since only their totals are known. They are in the standings.
    totals: int = 0

    @classmethod
    def of(cls, game: Game, seat: int) -> "Stamp":
        _, sheet, rolls, earned, played, left = game.players[seat]
        at_turn, over = int(seat == game.seat), int(game.is_over)
        totals = sum(player.sheet.only_total is not None for player in game.players)
        counts = sheet.filled, sheet.zeros, rolls, earned, played, int(left), totals
        return cls(game.rules, seat + 1, at_turn, over, *counts)

    @classmethod
    def read(cls, text: str) -> "Stamp | None":
        """Read the small print; None for any other text. A setting that it lacks takes its default."""
        found = re.fullmatch(rf"{PREFIX} ([0-9]{{1,6}})\b(.*)", " ".join(text.lower().split()))
        if not found:
            return None
        if int(found[1]) > VERSION:
            raise UnreadableError(f"it is in sheet format {found[1]}, from a newer companion; upgrade to open it")
        facts = dict(re.findall(r"([a-z-]+)=([\w+/]+)", found[2]))
        try:
            settings = [
                (key, text.replace("_", " ")) for key, text in facts.items() if key in SETTINGS or key.startswith(HAND)
            ]
            counts = [*(int(facts[key]) for key in _COUNTS), *(int(facts.get(key, 0)) for key in ("left", "totals"))]
            return cls(HouseRules().updated(settings), *counts)
        except (KeyError, ValueError, UnreadableError):
            raise UnreadableError(f"the small print that starts {PREFIX} is damaged; delete that cell") from None

    def __str__(self) -> str:
        settings = {key: text.replace(" ", "_") for key, text in self.rules.settings().items()}
        facts = settings | dict(zip(_COUNTS, self[1:], strict=False)) | ({"left": 1} if self.left else {})
        facts |= {"totals": self.totals} if self.totals else {}
        return f"{PREFIX} {VERSION} " + " ".join(f"{key}={value}" for key, value in facts.items())
