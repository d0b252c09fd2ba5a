"""Sitting at a game: at the prompt if there is a terminal, and otherwise on piped lines."""

from companion.cli import questions
from companion.cli.next_steps import game_flag, is_from_menu, next_step, tips_in_words
from companion.cli.output import say, warn
from companion.cli.play.lines import run_pipe
from companion.cli.views.blocks import report_lines
from companion.cli.window import TableClosed, Window
from companion.rules.game import ROLLS
from companion.rules.owing import game_shown
from companion.rules.words import listed
from companion.table.finding import name_of
from companion.table.replies import Seated
from companion.table.reports.log import recap_blocks
from companion.table.wording import turns as wording


def sit(seated: Seated, encoding: str | None = None) -> None:
    """Play until the players leave."""
    window = Window(str(seated.path.absolute()), "prompt" if questions.has_terminal() else "pipe")
    news = [" ".join([*seated.news, *tips_in_words(seated.tips)])] if seated.news else []
    try:
        if window.is_prompt:
            _at_the_prompt(window, seated, news)
        else:
            _on_piped_lines(window, seated, news, encoding)
    except TableClosed:
        if not is_from_menu():
            warn("No more lines are taken. To choose a game, run: companion")


def _on_piped_lines(window: Window, seated: Seated, news: list[str], encoding: str | None) -> None:
    record = window.table.record
    if seated.is_new:
        warn(f"New game {name_of(seated.path)}.", *news)
    else:
        say(*report_lines(recap_blocks(record)))
        warn(f"Going on with {name_of(seated.path)}.")
    run_pipe(window, encoding)


def _at_the_prompt(window: Window, seated: Seated, news: list[str]) -> None:
    """From the menu, `quit` goes back there, and Ctrl-C or Ctrl-D ends it all."""
    from companion.cli.play.prompt import run_prompt

    record = window.table.record
    if seated.is_new:
        name = f"for {listed(record.game.names)}" if is_from_menu() else name_of(seated.path)
        window.report(f"New game {name}.", news)
    else:
        last = [wording.briefly(step) for step in record.outcomes[-2:]]
        gist = [f"Last: {'; '.join(last)}."] if last else []
        owing = (player for player in game_shown(record.game).seated if player.rolls < ROLLS)
        gist += [f"{player.name} {wording.owes(player)}." for player in owing]
        window.report("Welcome back. For the last turns, type recap.", gist)
    has_quit = run_prompt(window)
    way_on = f" To go on with it: companion play {game_flag(window.table.path)}"
    say("The game is saved." + next_step(shell=way_on, menu=""))
    if is_from_menu() and not has_quit:
        raise SystemExit(0)
