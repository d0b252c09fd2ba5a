"""Starting a game, and finding the one to go on with."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.record import folder
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.names import checked_names


class Started(NamedTuple):
    file: GameFile
    #: The Split Straight's score, if this is the first game and nobody has chosen one.
    assumed_split_score: int | None


class UnderWay(NamedTuple):
    file: GameFile | None
    #: Why the game played last could not be opened, if it couldn't.
    trouble: CompanionError | None


def start_game(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> Started:
    rules = folder.default_rules().updated(settings)
    usual = HouseRules().split_score
    is_assumed = rules.split_score == usual and "split-score" not in dict(settings) and not folder.all_games()
    return Started(folder.start_game(Game.new(names, rules), game), usual if is_assumed else None)


def read_names(answer: str) -> list[str]:
    """Read players' names, parted by commas or by "and"."""
    return checked_names([name for name in re.split(r",|\s+and\s+", answer) if name.strip()])


def game_under_way() -> UnderWay:
    """Find the game played last; or if that is over, the unfinished one that was saved last."""
    last, trouble = folder.last_played(), None
    others = sorted(folder.all_games(), key=os.path.getmtime, reverse=True)
    for path in dict.fromkeys([last, *others] if last else others):
        try:
            if not (file := GameFile(path)).record.game.is_over:
                return UnderWay(file, trouble)
        except CompanionError as error:
            if path == last:
                trouble = error
    return UnderWay(None, trouble)
