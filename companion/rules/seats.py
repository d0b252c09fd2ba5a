"""Coming and going: who is at the table, and in what order."""

from typing import NamedTuple

from companion.rules.game import Game, Player
from companion.rules.names import checked_names, name_key
from companion.rules.sheet import Sheet


class Seats(NamedTuple):
    names: tuple[str, ...]


def with_seats(game: Game, seats: Seats) -> Game:
    """The game with just these players at the table, in this order.

    A new name starts with an empty sheet. Whoever is not named has left, and is listed after the others.
    """
    known = {name_key(player.name): player for player in game.players}
    blank = Sheet.of(game.shape)
    seated = [known.pop(name_key(name), Player(name, blank)) for name in checked_names(seats.names)]
    players = [player._replace(has_left=False) for player in seated]
    players += [player._replace(has_left=True) for player in known.values()]
    checked_names([player.name for player in players])  # those who left still have a sheet, so they count
    return Game.from_first_seat(game.rules, players)
