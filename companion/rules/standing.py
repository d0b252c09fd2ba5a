"""Who won and by how much, in the words that the screen and the sheets share."""

from companion.rules.game import Game
from companion.rules.words import listed


def outcome(game: Game, winners: list[str]) -> str:
    first, *others = (player for player in game.standings if not player.has_left)
    if len(winners) > 1:
        return f"{listed(winners)} share the win with {first.sheet.total}"
    margin = f", by {first.sheet.total - others[0].sheet.total}" if others else ""
    return f"{first.name} wins with {first.sheet.total}{margin}"
