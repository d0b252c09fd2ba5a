"""What the table may be told of the rolls that a player owes (R7).

With `remind-owed no`, remembering them is up to the players. Any word, refusal or advice that rested on the debt would
give it away, so the referee and the coach take every turn for a full one too. A forfeit then shows the truth.
"""

from companion.rules.game import ROLLS, Game, Player
from companion.rules.turn import Roll, Turn
from companion.rules.words import spelt


def rolls_shown(game: Game, player: Player | None = None) -> int:
    """Give the rolls that a screen may say a player's next turn has. By default, that of the player at turn."""
    return (player or game.player).rolls if game.rules.remind_owed else ROLLS


def game_shown(game: Game) -> Game:
    """Give the game with only those debts that may be shown."""
    return game._replace(players=tuple(player._replace(rolls=rolls_shown(game, player)) for player in game.players))


def turn_shown(game: Game, turn: Turn) -> Turn:
    """Give a recent turn as it may be shown while `game` stands: with no sign of borrowing, if that is a secret."""
    if game.rules.remind_owed or game.is_over:
        return turn
    return turn._replace(events=(Roll((), turn.dice),) if turn.dice else ())


def debt_in_words(player: Player) -> str:
    """Say whether somebody who is caught did owe a roll. `player` is as they stood before that turn."""
    if player.rolls == ROLLS:
        return f"{player.name} owed no roll, and had all three."
    return f"{player.name} did owe {spelt(ROLLS - player.rolls, 'roll')}, and had only {spelt(player.rolls, 'roll')}."
