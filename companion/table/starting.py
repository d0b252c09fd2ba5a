"""Starting a game, and finding those to go on with."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import History, read_history
from companion.record.history.summaries import Summary
from companion.record.store import GameFile
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.names import checked_names

#: The columns of the game that fits in an evening.
SHORT_GAME = 3


def start_game(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> GameFile:
    rules = folder.default_rules().updated(settings)
    return folder.start_game(Game.new([for_people(name) for name in names], rules), game)


def assumed_split_score(settings: list[tuple[str, str]]) -> int | None:
    """Give the Split Straight's score, if the next game is the first and nobody has chosen one."""
    usual = HouseRules().split_score
    is_chosen = "split-score" in dict(settings) or folder.default_rules().split_score != usual
    return None if is_chosen or folder.has_games() else usual


def start_rematch(settings: list[tuple[str, str]], game: str | None) -> GameFile:
    """Start a game with the last one's players and rules. `game` is another one to follow, or the new one's name."""
    if game is not None and os.path.exists(earlier := folder.path_of(game)):
        return rematch_of(earlier, settings)
    last = latest(read_history())
    if last is None:
        raise UnreadableError("There is no game to play again. Start one with: companion play Ann Ben")
    return rematch_of(last.path, settings, game)


def rematch_of(path: Path, settings: Sequence[tuple[str, str]] = (), name: str | None = None) -> GameFile:
    earlier = GameFile(path).record.game
    return folder.start_game(Game.new([each.name for each in earlier.seated], earlier.rules.updated(settings)), name)


def read_names(answer: str) -> list[str]:
    """Read players' names, parted by commas or by "and"."""
    return checked_names([name for name in re.split(r",|\s+and\s+", answer) if name.strip()])


def latest(history: History) -> Summary | None:
    return next(iter(_latest_first(history.games)), None)


def games_under_way(history: History) -> list[Summary]:
    return _latest_first([game for game in history.games if not game.is_over and _is_listed(game, history)])


def _is_listed(game: Summary, history: History) -> bool:
    return game.path not in history.copies or folder.is_on_table(game.path)


def _latest_first(games: list[Summary]) -> list[Summary]:
    """Put the game on the table before the others, which go by their dates."""
    current = folder.current_game()
    return sorted(games, key=lambda game: bool(current and folder.is_same_file(game.path, current)))[::-1]
