"""Finding games: the latest, those to go on with, and their names."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from companion.record import folder

if TYPE_CHECKING:  # every command loads this module, and few need the history
    from companion.record.history.games import History
    from companion.record.history.summaries import Summary


def latest(history: History) -> Summary | None:
    return next(iter(_latest_first(history.games)), None)


def usual_players(history: History) -> list[str]:
    last = latest(history)
    return [player.name for player in last.seated] if last else []


def games_under_way(history: History) -> list[Summary]:
    """List the unfinished games. A copy of one is left out, unless it is on the table."""
    unfinished = (game for game in history.games if not game.is_over)
    return _latest_first(
        [game for game in unfinished if game.path not in history.copies or folder.is_on_table(game.path)]
    )


def _latest_first(games: list[Summary]) -> list[Summary]:
    """Put the game on the table before the others, which go by their dates."""
    current = folder.current_game()
    return sorted(games, key=lambda game: bool(current and folder.is_same_file(game.path, current)))[::-1]


def name_of(path: Path) -> str:
    """Give the name by which a command chooses a game."""
    return folder.name_of(path)


def names_starting(start: str) -> list[str]:
    return [name for name in map(folder.name_of, folder.all_games()) if name.startswith(start)]
