"""Starting a game, and what a bare `companion` offers."""

import os
import re
from collections.abc import Sequence

from companion.cli import questions, telling
from companion.cli.output import complain, say
from companion.cli.sitting import resume, resume_command, sit
from companion.record import folder
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.names import checked_names


def start(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> None:
    rules = folder.default_rules().updated(settings)
    usual = HouseRules().split_score
    is_assumed = rules.split_score == usual and "split-score" not in dict(settings) and not folder.all_games()
    file = folder.start_game(Game.new(names, rules), game)
    news = [f"The Split Straight's {usual} is assumed. To change it: rules set split-score 40"] if is_assumed else []
    sit(file, f"New game {folder.name_of(file.path)}.", news)


def ask_names() -> list[str]:
    while True:
        answer = questions.ask("Who is playing? Put commas between the names:")
        try:
            return checked_names([name for name in re.split(r",|\s+and\s+", answer) if name.strip()])
        except CompanionError as error:
            complain(error)


def _game_under_way() -> GameFile | None:
    """The game played last; or if that is over, the unfinished one that was saved last."""
    last = folder.last_played()
    others = sorted(folder.all_games(), key=os.path.getmtime, reverse=True)
    for path in dict.fromkeys([last, *others] if last else others):
        try:
            if not (file := GameFile(path)).record.game.is_over:
                return file
        except CompanionError as error:
            if path == last:
                complain(error)
    return None


def welcome() -> None:
    if unfinished := _game_under_way():
        name, game = folder.name_of(unfinished.path), unfinished.record.game
        say(f"{name} is under way: {telling.standings(game)}. {telling.whose_turn(game)}.")
    if not questions.has_terminal():
        if unfinished:
            say(f"To resume it: {resume_command(unfinished)}")
        say("To start a game: companion play Ann Ben", "For everything else: companion --help")
    elif unfinished and not questions.ask("Resume it? Enter for yes, n for a new game:").lower().startswith("n"):
        resume(unfinished)
    else:
        start(ask_names(), [], None)
