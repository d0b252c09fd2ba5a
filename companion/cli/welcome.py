"""Starting a game, and what a bare `companion` offers."""

from collections.abc import Sequence

from companion.cli import questions
from companion.cli.opening import resume, resume_command, sit
from companion.cli.output import complain, say
from companion.record import folder
from companion.rules.errors import CompanionError
from companion.table import summary
from companion.table.starting import game_under_way, read_names, start_game


def start(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> None:
    file, assumed = start_game(names, settings, game)
    news = [f"The Split Straight's {assumed} is assumed. To change it: rules set split-score 40"] if assumed else []
    sit(file, f"New game {folder.name_of(file.path)}.", news)


def ask_names() -> list[str]:
    while True:
        try:
            return read_names(questions.ask("Who is playing? Put commas between the names:"))
        except CompanionError as error:
            complain(error)


def welcome() -> None:
    unfinished, trouble = game_under_way()
    if trouble:
        complain(trouble)
    if unfinished:
        name, game = folder.name_of(unfinished.path), unfinished.record.game
        say(f"{name} is under way: {summary.standings(game)}. {summary.whose_turn(game)}.")
    if not questions.has_terminal():
        if unfinished:
            say(f"To resume it: {resume_command(unfinished)}")
        say("To start a game: companion play Ann Ben", "For everything else: companion --help")
    elif unfinished and not questions.ask("Resume it? Enter for yes, n for a new game:").lower().startswith("n"):
        resume(unfinished)
    else:
        start(ask_names(), [], None)
