"""Starting or opening a game for play: at the prompt if there is a terminal, and otherwise on piped lines."""

from collections.abc import Sequence

from companion.cli import questions
from companion.cli.next_steps import game_flag, is_from_menu, next_step
from companion.cli.output import say, warn
from companion.cli.play.lines import run_pipe
from companion.cli.play.screen import TableClosed, Window
from companion.cli.views.log import recap
from companion.record import folder
from companion.record.history.games import read_history
from companion.record.store import GameFile
from companion.rules.game import ROLLS
from companion.rules.words import listed
from companion.table import starting
from companion.table.people import slips
from companion.table.wording import turns as wording
from companion.table.wording.record_book import did_you_mean


def sit(file: GameFile, greeting: str, news: Sequence[str] = (), encoding: str | None = None) -> None:
    """Play until the players leave."""
    folder.put_on_table(file.path)
    try:
        if questions.has_terminal():
            _at_the_prompt(file, greeting, news)
        else:
            warn(greeting, *news)
            run_pipe(Window(file, "pipe"), encoding)
    except TableClosed:
        if not is_from_menu():
            warn("No more lines are taken. To choose a game, run: companion")


def _at_the_prompt(file: GameFile, greeting: str, news: Sequence[str]) -> None:
    """From the menu, `quit` goes back there, and Ctrl-C or Ctrl-D ends it all."""
    from companion.cli.play.prompt import run_prompt

    window = Window(file, "prompt")
    window.report(greeting, news)
    has_quit = run_prompt(window)
    way_on = f" To go on with it: companion play {game_flag(file.path)}"
    say("The game is saved." + next_step(shell=way_on, menu=""))
    if is_from_menu() and not has_quit:
        raise SystemExit(0)


def resume(file: GameFile, encoding: str | None = None) -> None:
    record = file.record
    if not questions.has_terminal():
        say(*recap(record))
        sit(file, f"Going on with {folder.name_of(file.path)}.", encoding=encoding)
        return
    last = [wording.briefly(each) for each in record.outcomes[-2:]]
    gist = [f"Last: {'; '.join(last)}."] if last else []
    gist += [f"{player.name} {wording.owes(player)}." for player in record.game.seated if player.rolls < ROLLS]
    sit(file, "Welcome back. For the last turns, type recap.", gist)


def as_meant(names: Sequence[str]) -> list[str]:
    """Ask about each new name that is one slip away from a known player's."""
    meant = list(names)
    if questions.has_terminal():
        for typed, known in slips(names, read_history().people).items():
            if known not in meant and questions.confirm(did_you_mean(typed, known)):
                meant[meant.index(typed)] = known
    return meant


def start(names: Sequence[str], settings: list[tuple[str, str]], game: str | None, encoding: str | None = None) -> None:
    assumed = starting.assumed_split_score(settings)
    news = [f"The Split Straight's {assumed} is assumed. To change it: rules set split-score 40"] if assumed else []
    sit_at_new(starting.start_game(names, settings, game), news, encoding)


def sit_at_new(file: GameFile, news: Sequence[str] = (), encoding: str | None = None) -> None:
    name = f"for {listed(file.record.game.names)}" if is_from_menu() else folder.name_of(file.path)
    sit(file, f"New game {name}.", news, encoding)
