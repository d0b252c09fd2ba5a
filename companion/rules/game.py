"""The state of a game: the sheets, whose turn it is, and what each player owes or has earned."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.rules.errors import UnknownPlayerError
from companion.rules.house import HouseRules
from companion.rules.names import checked_names, name_key
from companion.rules.shape import Shape
from companion.rules.sheet import Sheet

ROLLS = 3
#: The most that any game lets a turn borrow.
MAX_BORROWED = HouseRules().max_borrowed

Phase = Literal["mcguffin", "normal", "extra", "finished"]


class Player(NamedTuple):
    name: str
    sheet: Sheet
    #: The rolls that this player's next turn has (R7).
    rolls: int = ROLLS
    #: Extra rounds as counted when the sheet filled up, and how many of them are played (R4).
    earned: int = 0
    played: int = 0
    #: Whoever has left the table keeps their sheet, takes no turns and can't win.
    has_left: bool = False

    @property
    def turns(self) -> int:
        """The turns taken. Extra rounds count on from the last cell."""
        return self.sheet.filled + self.played

    @property
    def extra_rounds(self) -> int:
        return self.earned if self.sheet.is_full else self.sheet.rounds_earned

    @property
    def extra_rounds_left(self) -> int:
        lapsed = self.sheet.is_full and not self.sheet.zeros
        return 0 if lapsed else self.extra_rounds - self.played


class Game(NamedTuple):
    """A game at one moment. It never changes: playing a turn gives a new one."""

    rules: HouseRules
    players: tuple[Player, ...]
    #: The seat whose turn it is. In a finished game, the seat after the last to play.
    seat: int
    phase: Phase
    #: Since a change of seats, the sheets have not been level. Until they are, each turn is sought from the first seat.
    is_settling: bool = False

    @classmethod
    def new(cls, names: Sequence[str], rules: HouseRules) -> "Game":
        return cls.at(rules, [Player(name, Sheet.of(rules.shape)) for name in checked_names(names)])

    @classmethod
    def at(cls, rules: HouseRules, players: Sequence[Player], start: int = 0) -> "Game":
        """Make a game of these players, in which the turn goes to the first seat from `start` on that is due one.

        Whoever has filled the fewest cells is due, so a player who is behind on an imported
        sheet catches up. When all sheets are full, whoever has an extra round left is.
        """
        cells = rules.shape.cells
        fewest = min([player.sheet.filled for player in players if not player.has_left])
        for step in range(len(players)):
            seat = (start + step) % len(players)
            player = players[seat]
            if player.has_left:
                continue
            if fewest < cells and player.sheet.filled == fewest:
                early = fewest < rules.mcguffin_rounds
                return cls(rules, tuple(players), seat, "mcguffin" if early else "normal")
            if fewest == cells and player.extra_rounds_left:
                return cls(rules, tuple(players), seat, "extra")
        return cls(rules, tuple(players), start % len(players), "finished")

    @classmethod
    def from_first_seat(cls, rules: HouseRules, players: Sequence[Player]) -> "Game":
        """The game after a change of seats: whoever is behind catches up, and then the first seat opens the round."""
        due = [seat for seat, player in enumerate(players) if player.extra_rounds_left and not player.has_left]
        game = cls.at(rules, players)
        if game.phase == "extra":
            return cls.at(rules, players, min(due, key=lambda seat: players[seat].played))
        return game._replace(is_settling=len({player.sheet.filled for player in game.seated}) > 1)

    def under(self, rules: HouseRules) -> "Game":
        """The same moment under rules that differ only in what a turn may do."""
        if self.phase not in ("mcguffin", "normal"):
            return self._replace(rules=rules)
        is_early = self.player.sheet.filled < rules.mcguffin_rounds
        return self._replace(rules=rules, phase="mcguffin" if is_early else "normal")

    @property
    def shape(self) -> Shape:
        return self.rules.shape

    @property
    def seated(self) -> list[Player]:
        """Everyone who has not left."""
        return [player for player in self.players if not player.has_left]

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def is_over(self) -> bool:
        return self.phase == "finished"

    @property
    def round(self) -> int | None:
        """The round of the next turn; None once the sheets are full."""
        return None if self.is_over or self.player.sheet.is_full else self.player.sheet.filled + 1

    @property
    def has_joker(self) -> bool:
        """Whether five alike is a joker for the player whose turn it is (R8)."""
        return self.rules.joker and self.player.sheet.has_every_yahtzee

    @property
    def may_veto(self) -> bool:
        last = self.rules.mcguffin_rounds
        return 0 < last <= self.shape.cells and all(player.turns == last for player in self.seated)

    @property
    def standings(self) -> list[Player]:
        """The most points first, and whoever has left last."""
        return sorted(self.players, key=lambda player: (player.has_left, -player.sheet.total))

    @property
    def leaders(self) -> list[str]:
        """Who has the most points. A tie is shared."""
        best = self.standings[0].sheet.total
        return [player.name for player in self.seated if player.sheet.total == best]

    @property
    def winners(self) -> list[str]:
        return self.leaders if self.is_over else []

    def named(self, name: str) -> Player:
        return self.players[self.seat_of(name)]

    def seat_of(self, name: str) -> int:
        for seat, player in enumerate(self.players):
            if name_key(player.name) == name_key(name):
                return seat
        raise UnknownPlayerError(name, self.names)
