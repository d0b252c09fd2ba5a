"""Late in a game: how the player stands against the closest rival, and what it will take."""

from typing import NamedTuple

from companion.coach.advice import rivals
from companion.coach.preparation import coach_for
from companion.coach.winning import outlooks_of
from companion.rules.game import Game, Player

_LATE = 8  # turns left


class Race(NamedTuple):
    rival: Player
    #: The points by which the player leads that rival now.
    lead: int
    #: The rival's expected final total, and the points that the player needs to pass it.
    expected: int
    to_win: int
    #: Whether every rival has finished, so that those figures are exact.
    is_settled: bool


def turns_left(player: Player) -> int:
    """Open cells, and the extra rounds that the sheet has earned so far."""
    return player.sheet.shape.cells - player.sheet.filled + player.extra_rounds_left


def race(game: Game) -> Race | None:
    """None with no rival, or while it is too early to count."""
    others = rivals(game)
    is_settled = not any(map(turns_left, others))
    if not others or (turns_left(game.player) > _LATE and not is_settled):
        return None
    ends = [outlook.mean for outlook in outlooks_of(coach_for(game.rules), others)]
    rival, total = others[ends.index(max(ends))], game.player.sheet.total
    return Race(rival, total - rival.sheet.total, round(max(ends)), max(round(max(ends)) + 1 - total, 0), is_settled)
