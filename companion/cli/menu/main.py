"""Starting a game, and the menu that a bare `companion` offers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.cli import questions
from companion.cli.dispatch import CommandFailedError
from companion.cli.menu import actions
from companion.cli.menu.choosing import Choice, ask_length, ask_names, say_numbered
from companion.cli.output import complain, say, text, unexpected, warn
from companion.cli.play.lines import LEAVE
from companion.cli.play.start import resume, sit
from companion.cli.registry import COMMANDS
from companion.cli.views.history import game_flag, warn_of_gaps
from companion.record import folder
from companion.record.history import History, read_history
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import listed, spelt
from companion.table import starting
from companion.table.people import slips
from companion.table.wording.record_book import position


def welcome() -> None:
    """Offer the menu, and again after each choice, until the person leaves."""
    while True:
        history = read_history()
        warn_of_gaps(history)
        choices = [*_games(history), *actions.jobs(history)]
        if not questions.has_terminal():
            commands = (f"{each.label}. {each.command}" for each in choices if each.command)
            say(*commands, "For everything else: companion --help")
            return
        say("", text("Mega Yahtzee", "bold"))
        say_numbered([each.label for each in choices])
        try:
            if not (chosen := _ask_choice(choices, is_first_time=not history.games)):
                return
            _do(chosen)
        except (KeyboardInterrupt, EOFError):
            return


def _ask_choice(choices: Sequence[Choice], is_first_time: bool) -> Callable[[], None] | None:
    """Give what was chosen, or None to leave. A file dragged in is checked. The first time, names start a game."""
    keys = {key: each.do for number, each in enumerate(choices, 1) for key in (str(number), each.key) if key}
    while (answer := questions.ask("Type a number, or quit:", "1")).lower() not in LEAVE:
        if chosen := keys.get(answer.lower().rstrip(".")):
            return chosen
        with suppress(CompanionError):
            if Path(answer.strip("\"'")).suffix and (files := actions.files_in(answer)):
                return partial(actions.check, files)
        with suppress(CompanionError):
            if is_first_time and _may_be_names(answer):
                return partial(_new_game, starting.read_names(answer))
        warn(f"Type a number from 1 to {len(choices)}, and press Enter.")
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


def _games(history: History) -> Iterator[Choice]:
    """Give the games that can be played. Enter takes the first."""
    for game in starting.games_under_way(history):
        label = f"Go on with {folder.name_of(game.path)}: {position(game)}"
        yield Choice(label, f"To resume it: companion play {game_flag(game.path)}", partial(_go_on, game.path))
    if last := starting.latest(history):
        length = "" if last.columns == MAX_COLUMNS else f", with {spelt(last.columns, 'column')}"
        label = f"A rematch for {listed(player.name for player in last.seated)}{length}"
        yield Choice(label, "To start it: companion play --again", partial(_play_again, last.path), "r")
    yield Choice("A new game", "To start one: companion play Ann Ben", _new_game, "n")


def _go_on(path: Path) -> None:
    resume(GameFile(path), from_welcome=True)


def _play_again(path: Path) -> None:
    sit_at_new(starting.rematch_of(path), from_welcome=True)


def _new_game(names: Sequence[str] = ()) -> None:
    start(as_meant(names or ask_names()), ask_length(), None, from_welcome=True)


def as_meant(names: Sequence[str]) -> list[str]:
    """Ask about each new name that is one slip away from a known player's."""
    meant = list(names)
    if questions.has_terminal():
        for typed, known in slips(names, read_history().people).items():
            if known not in meant and questions.confirm(f"{typed} has not played here before. Did you mean {known}?"):
                meant[meant.index(typed)] = known
    return meant


def start(
    names: Sequence[str],
    settings: list[tuple[str, str]],
    game: str | None,
    from_welcome: bool = False,
    encoding: str | None = None,
) -> None:
    file, assumed = starting.start_game(names, settings, game)
    news = [f"The Split Straight's {assumed} is assumed. To change it: rules set split-score 40"] if assumed else []
    sit_at_new(file, news, from_welcome, encoding)


def sit_at_new(
    file: GameFile, news: Sequence[str] = (), from_welcome: bool = False, encoding: str | None = None
) -> None:
    sit(file, f"New game {folder.name_of(file.path)}.", news, from_welcome, encoding)
