"""Where a game stands, in a few words. Refusals quote these, and so does every view."""

from companion.rules.game import ROLLS, Game
from companion.rules.outcome import outcome as outcome

DOT = " \u00b7 "


def whose_turn(game: Game) -> str:
    if game.is_over:
        return f"Game over: {outcome(game, game.winners)}!"
    player = game.player
    stage = f"round {game.round}" if game.round else f"extra round {player.played + 1} of {player.earned}"
    parts = [f"{player.name}'s turn", stage + (" (McGuffin)" if game.phase == "mcguffin" else "")]
    if player.rolls < ROLLS:
        parts.append("ONLY ONE ROLL" if player.rolls == 1 else "ONLY TWO ROLLS")
    if player.sheet.has_joker:
        parts.append("joker")
    return DOT.join(parts)


def standings(game: Game) -> str:
    return ", ".join(f"{player.name} {player.sheet.total}" + " (left)" * player.has_left for player in game.standings)
