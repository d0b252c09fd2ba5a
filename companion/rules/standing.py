"""Where a game stands, in a few words. Refusals quote these, and so do the screens and the sheets."""

from companion.rules.game import ROLLS, Game
from companion.rules.owing import rolls_shown
from companion.rules.words import listed

DOT = " \u00b7 "


def outcome(game: Game, winners: list[str]) -> str:
    first, *others = (player for player in game.standings if not player.has_left)
    if len(winners) > 1:
        return f"{listed(winners)} share the win with {first.sheet.total}"
    margin = f", by {first.sheet.total - others[0].sheet.total}" if others else ""
    return f"{first.name} wins with {first.sheet.total}{margin}"


def whose_turn(game: Game) -> str:
    if game.is_over:
        return f"Game over: {outcome(game, game.winners)}!"
    player = game.player
    stage = f"round {game.round}" if game.round else f"extra round {player.played + 1} of {player.earned}"
    parts = [f"{player.name}'s turn", stage + (" (McGuffin)" if game.phase == "mcguffin" else "")]
    if (rolls := rolls_shown(game)) < ROLLS:
        parts.append("ONLY ONE ROLL" if rolls == 1 else "ONLY TWO ROLLS")
    if game.has_joker:
        parts.append("joker")
    return DOT.join(parts)


def standings(game: Game) -> str:
    return ", ".join(f"{player.name} {player.sheet.total}" + " (left)" * player.has_left for player in game.standings)
