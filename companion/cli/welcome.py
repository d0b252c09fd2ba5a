"""Starting a game, and the menu that a bare `companion` offers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.cli import questions
from companion.cli.opening import resume, sit
from companion.cli.output import complain, say, warn
from companion.cli.views.history import game_flag, position, warn_of_gaps
from companion.record import folder
from companion.record.history import History, read_history
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import listed, spelt
from companion.table import starting
from companion.table.people import slips


class Choice(NamedTuple):
    """A line of the menu."""

    label: str
    #: What to type instead, for when there is no terminal to choose at.
    command: str
    do: Callable[[], None]
    #: A letter that picks it too, wherever it stands.
    key: str = ""


def welcome() -> None:
    history = read_history()
    warn_of_gaps(history)
    choices = list(_choices(history))
    if questions.has_terminal():
        (choose(choices) if len(choices) > 1 else choices[0]).do()
    else:
        say(*(f"{each.label}. {each.command}" for each in choices), "For everything else: companion --help")


def _choices(history: History) -> Iterator[Choice]:
    """Give the lines of the menu. Enter takes the first."""
    for game in starting.games_under_way(history):
        label = f"Go on with {folder.name_of(game.path)}: {position(game)}"
        yield Choice(label, f"To resume it: companion play {game_flag(game.path)}", partial(_go_on, game.path))
    if last := starting.latest(history):
        length = "" if last.columns == MAX_COLUMNS else f", with {spelt(last.columns, 'column')}"
        label = f"A rematch for {listed(player.name for player in last.seated)}{length}"
        yield Choice(label, "To start it: companion play --again", partial(_play_again, last.path), "r")
    yield Choice("A new game", "To start one: companion play Ann Ben", _new_game, "n")


def choose(choices: Sequence[Choice]) -> Choice:
    say(*(f" {number:>2}  {each.label}" for number, each in enumerate(choices, 1)))
    answers = {key: each for number, each in enumerate(choices, 1) for key in (str(number), each.key) if key}
    while (answer := questions.ask("Type a number, or just press Enter:", "1").lower().rstrip(".")) not in answers:
        warn(f"Type a number from 1 to {len(choices)}. To leave, press Ctrl-C.")
    return answers[answer]


def _go_on(path: Path) -> None:
    resume(GameFile(path))


def _play_again(path: Path) -> None:
    _sit_at_new(starting.rematch_of(path))


def _new_game() -> None:
    names = as_meant(ask_names())
    _start(names, _ask_length(), None)


def _ask_length() -> list[tuple[str, str]]:
    """Offer the short game beside the family's usual one; or the full game, if the short one is usual."""
    usual = folder.default_rules().columns
    other, word = (starting.SHORT_GAME, "short") if usual > starting.SHORT_GAME else (MAX_COLUMNS, "full")
    question = f"Enter for {spelt(usual, 'column')}, or {word[0]} for the {word} game of {spelt(other, 'column')}:"
    answers = {"": usual, word: other, word[0]: other} | {str(each): each for each in range(1, MAX_COLUMNS + 1)}
    while (answer := questions.ask(question).lower()) not in answers:
        warn(f"Press Enter, or type {word[0]}, or any number of columns up to {MAX_COLUMNS}.")
    return [("columns", str(answers[answer]))]


def ask_names() -> list[str]:
    while True:
        try:
            return starting.read_names(questions.ask("Who is playing? Put commas between the names:"))
        except CompanionError as error:
            complain(error)


def as_meant(names: Sequence[str]) -> list[str]:
    """Ask about each new name that is one slip away from a known player's."""
    meant = list(names)
    if questions.has_terminal():
        for typed, known in slips(names, read_history().people).items():
            if known not in meant and questions.confirm(f"{typed} has not played here before. Did you mean {known}?"):
                meant[meant.index(typed)] = known
    return meant


def start(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> None:
    _start(as_meant(names), settings, game)


def _start(names: Sequence[str], settings: list[tuple[str, str]], game: str | None) -> None:
    file, assumed = starting.start_game(names, settings, game)
    news = [f"The Split Straight's {assumed} is assumed. To change it: rules set split-score 40"] if assumed else []
    _sit_at_new(file, news)


def rematch(settings: list[tuple[str, str]], game: str | None) -> None:
    _sit_at_new(starting.start_rematch(settings, game))


def _sit_at_new(file: GameFile, news: Sequence[str] = ()) -> None:
    sit(file, f"New game {folder.name_of(file.path)}.", news)
