"""The menu's jobs, and choosing among them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.cli import printouts, questions
from companion.cli.choosing import ask_columns, ask_names, choose
from companion.cli.dispatch import CommandFailedError, run_command
from companion.cli.menu import actions
from companion.cli.menu.house_rules import change_house_rules
from companion.cli.next_steps import from_the_menu, game_flag
from companion.cli.opening import open_file
from companion.cli.output import complain, say, text, unexpected, warn
from companion.cli.play.lines import LEAVE
from companion.cli.play.start import as_meant, resume, sit_at_new, start
from companion.cli.registry import COMMANDS
from companion.cli.views.history import warn_of_gaps
from companion.record.history.games import History, read_history
from companion.record.history.summaries import Summary
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import listed, spelt
from companion.table import starting
from companion.table.wording.record_book import title


class _Job(NamedTuple):
    """A line of the menu. Each keeps its number, even while there is nothing to do it for."""

    label: str
    #: What to type instead, for when there is no terminal to choose at.
    command: str
    do: Callable[[], None] | None
    #: A letter or a word that picks it too.
    key: str = ""


def run_menu() -> None:
    """Offer the menu, and again after each choice, until the person leaves."""
    while True:
        history = read_history()
        warn_of_gaps(history)
        jobs = _jobs(history)
        if not questions.has_terminal():
            commands = (
                f"{each.label}. To do it: companion {each.command}" for each in jobs if each.command and each.do
            )
            say(*commands, "For everything else: companion --help")
            return
        say("", text("Mega Yahtzee", "bold"))
        say(*(text(f" {at:>2}  {job.label}", "" if job.do else "dim") for at, job in enumerate(jobs, 1)))
        try:
            if not (chosen := _ask_choice(jobs, is_first_time=not history.games)):
                return
            with from_the_menu():
                _do(chosen)
        except (KeyboardInterrupt, EOFError):
            return


def _jobs(history: History) -> list[_Job]:
    under_way, last = starting.games_under_way(history), starting.latest(history)
    now, players = next(iter(under_way), None), [player.name for player in last.seated] if last else []
    games = [*under_way, *(game for game in reversed(history.games) if game.is_over)]
    printable = [game for game in games if game.has_sheets]
    length = f", with {spelt(last.columns, 'column')}" if last and last.columns != MAX_COLUMNS else ""
    return [
        _Job(
            f"Go on with {title(now) if now else 'a game'}",
            f"play {game_flag(now.path)}" if now else "",
            (lambda: resume(GameFile(now.path))) if now else None,
        ),
        _Job("A new game", "play Ann Ben", _new_game, "n"),
        _Job(
            f"A rematch for {listed(players)}{length}" if last else "A rematch",
            "play --again",
            (lambda: sit_at_new(starting.rematch_of(last.path))) if last else None,
            "r",
        ),
        _Job("Play on your phones", "web --phones", partial(run_command, "web", ["--phones"])),
        _Job("Print blank sheets", "blank sheets.pdf", partial(printouts.make_blanks, players)),
        _Job("Print a game's sheets", "export game.pdf", partial(actions.print_game, printable) if printable else None),
        _Job(
            "Catch a game up after playing on in pencil",
            "catch-up",
            partial(actions.catch_up, under_way) if now else None,
        ),
        _Job("Check or add a game, from photos, Excel or paper", "check FILE", partial(actions.check_or_add, players)),
        _Job("Add an old game's totals", "result 2002 Ann=3446 Ben=3466", partial(actions.add_totals, players)),
        _Job("See the record book", "stats", actions.record_book if games else None),
        _Job(
            "All games: go on with one, review it or discard it", "games", partial(_pick_game, games) if games else None
        ),
        _Job("House rules, and hands of your own", "rules", partial(change_house_rules, under_way)),
        _Job("Back up, or bring a backup back", "backup backup.zip", actions.back_up),
        _Job("Open the folder where sheets are written", "", partial(open_file, Path())),
        _Job("Read the guide", "", printouts.open_guide, "help"),
    ]


def _ask_choice(jobs: Sequence[_Job], is_first_time: bool) -> Callable[[], None] | None:
    """Give what was chosen, or None to leave. A file dragged in is checked. The first time, names start a game.

    Enter alone never saves anything: it goes on with a game, or asks who is playing.
    """
    keys = {key: each for number, each in enumerate(jobs, 1) for key in (str(number), each.key) if key}
    while (answer := questions.ask("Type a number, or quit:", "1" if jobs[0].do else "2")).lower() not in LEAVE:
        if job := keys.get(answer.lower().rstrip(".")):
            if job.do:
                return job.do
            warn("There is no game for that yet.")
            continue
        with suppress(CompanionError):
            if Path(answer.strip("\"'")).suffix and (files := actions.files_in(answer)):
                return partial(actions.check, files)
        with suppress(CompanionError):
            if is_first_time and _may_be_names(answer):
                return partial(_new_game, starting.read_names(answer))
        warn(f"Type a number from 1 to {len(jobs)}, and press Enter.")
    return None


def _may_be_names(answer: str) -> bool:
    return len(answer) > 1 and answer[0].isalpha() and answer.lower() not in (*COMMANDS, "help") and "." not in answer


def _do(chosen: Callable[[], None]) -> None:
    """Do what was chosen. Whatever goes wrong stays on the screen until it has been read."""
    try:
        chosen()
        return
    except (KeyboardInterrupt, EOFError):  # at a question, this means "never mind"
        return
    except CommandFailedError:
        pass
    except CompanionError as error:
        complain(error)
    except Exception as error:
        warn(unexpected(error))
    actions.pause()


def _pick_game(games: Sequence[Summary]) -> None:
    game = actions.which(games)
    say(text(title(game), "bold"))
    jobs: dict[str, Callable[[], None]] = {
        "Look at its sheets" if game.is_over else "Go on with it": lambda: resume(GameFile(game.path)),
        "Have the coach review it": partial(actions.run_and_pause, "review", *actions.game_words(game)),
        "Discard it": partial(actions.run_and_pause, "discard", *actions.game_words(game)),
    }
    list(jobs.values())[choose(list(jobs), "What do you want to do?")]()


def _new_game(names: Sequence[str] = ()) -> None:
    start(as_meant(names or ask_names()), [("columns", str(ask_columns()))], None)
