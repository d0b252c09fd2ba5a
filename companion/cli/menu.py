"""The menu that a bare `companion` offers: the page, the game under way, and then the main jobs."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.cli import intake, questions
from companion.cli.fields import ask_fields, ask_files, files_in
from companion.cli.next_steps import from_the_menu, game_flag
from companion.cli.opening import open_file
from companion.cli.output import complain, say, text, unexpected, warn
from companion.cli.play.start import sit
from companion.cli.present import present
from companion.cli.registry import COMMANDS
from companion.cli.serving import open_page
from companion.cli.typed_rows import enter_sheets, type_new_cells
from companion.cli.views.progress import end_progress
from companion.cli.window import Window
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import listed, spelt
from companion.table.intake.desk import Desk
from companion.table.intake.documents import documents_at
from companion.table.intake.goals import CatchUp, Check
from companion.table.intake.options import Options
from companion.table.jobs import starting
from companion.table.jobs.catalogue import MAIN_JOBS
from companion.table.jobs.fields import length_field, names_field, read_names
from companion.table.jobs.games import Shelf, shelf
from companion.table.jobs.job import Job
from companion.table.jobs.lines import LEAVE
from companion.table.notices import take_notices
from companion.table.replies import Done, FilesWanted, ReadIn, Reply, Report, Seated
from companion.table.table import Table

_KEYS = {"new": "n", "again": "r"}
#: The command that does the same as a job, where that is more than the job's name.
_COMMANDS = {
    "new": "play Ann Ben",
    "again": "play --again",
    "blank": "blank sheets.pdf",
    "paper": "catch-up",
    "check": "check FILE",
    "result": "result 2002 Ann=3446 Ben=3466",
    "house-rules": "rules",
}
_GO_ON, _NEW_GAME = "2", "3"


class _Line(NamedTuple):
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
        games = shelf()
        warn(*take_notices(), *games.gaps)
        lines = _lines(games)
        if not questions.has_terminal():
            offered = (line for line in lines if line.command and line.do)
            say(*(f"{line.label}. To do it: companion {line.command}" for line in offered))
            say("For everything else: companion --help")
            return
        say("", text("Mega Yahtzee", "bold"))
        say(*(text(f" {at:>2}  {line.label}", "" if line.do else "dim") for at, line in enumerate(lines, 1)))
        try:
            if not (chosen := _ask_choice(lines, games)):
                return
            with from_the_menu():
                _do(chosen)
        except (KeyboardInterrupt, EOFError):
            return


def _lines(games: Shelf) -> list[_Line]:
    go_on = _Line("Go on with a game", "", None)
    if games.under_way:
        path, title = games.under_way[0].game.path, games.under_way[0].title
        go_on = _Line(f"Go on with {title}", f"play {game_flag(path)}", partial(_run, starting.play, path))
    return [
        _Line("Open the page, to play in the browser or on your phones", "web", _open_page),
        go_on,
        *(_job_line(job, games) for job in MAIN_JOBS),
        _Line("Read the guide", "", _open_guide, "help"),
    ]


def _job_line(job: Job, games: Shelf) -> _Line:
    label, last = job.label, games.latest
    if job.name == "again" and last:
        length = f", with {spelt(last.columns, 'column')}" if last.columns != MAX_COLUMNS else ""
        label += f" for {listed(player.name for player in last.seated)}{length}"
    return _Line(
        label,
        _COMMANDS.get(job.name, job.name),
        partial(_run, job.begin) if job.begin and games.has_use_for(job) else None,
        _KEYS.get(job.name, ""),
    )


def _ask_choice(lines: Sequence[_Line], games: Shelf) -> Callable[[], None] | None:
    """Give what was chosen, or None to leave. A file dragged in is checked. The first time, names start a game.

    Enter alone never saves anything: it goes on with a game, or asks who is playing.
    """
    keys = {key: line for number, line in enumerate(lines, 1) for key in (str(number), line.key) if key}
    usual = _GO_ON if games.under_way else _NEW_GAME
    while (answer := questions.ask("Type a number, or quit:", usual)).lower() not in LEAVE:
        if line := keys.get(answer.lower().rstrip(".")):
            if line.do:
                return line.do
            warn("There is no game for that yet.")
            continue
        with suppress(CompanionError):
            if Path(answer.strip("\"'")).suffix and (files := files_in(answer)):
                return partial(_check, files)
        with suppress(CompanionError):
            if not games.games and _may_be_names(answer):
                return partial(_run, partial(starting.ask_for_length, names=read_names(answer)))
        warn(f"Type a number from 1 to {len(lines)}, and press Enter.")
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
    except CompanionError as error:
        complain(error)
    except Exception as error:
        warn(unexpected(error))
    finally:
        end_progress()
    pause()


def pause() -> None:
    """Keep what was shown on the screen until it has been read."""
    questions.ask("Press Enter for the menu.")


def _run(begin: Callable[[Table], Reply], game: Path | None = None) -> None:
    window = Window(str(game.absolute()) if game else None)
    last = present(window, begin(window.table))
    if isinstance(last, Seated):
        sit(last)
    elif isinstance(last, FilesWanted):
        _take_files(last)
    elif isinstance(last, ReadIn):
        intake.take_in(last.desk)
        pause()
    elif isinstance(last, Done | Report):
        pause()


def _take_files(wanted: FilesWanted) -> None:
    without = "lets you type the scores in" if wanted.may_be_typed else "goes back"
    files = ask_files(wanted.what, without)
    if files is None or not (files or wanted.may_be_typed):
        return
    if wanted.game:
        window = Window(str(wanted.game.absolute()))
        options = Options(CatchUp(window.session.file))
        if files:
            intake.take_in(Desk(documents_at(files), options), window=window)
        else:
            type_new_cells(window, options)
    elif files:
        _check(files)
        return
    elif typed := ask_fields(fields := [names_field(usual=shelf().usual_players), length_field()]):
        names, columns = (field.read(words) for field, words in zip(fields, typed, strict=True))
        enter_sheets(names, Options(settings=(("columns", str(columns)),)))
    pause()


def _check(files: Sequence[Path]) -> None:
    """Judge sheets, which ends with the offer to save them. A folder or a backup gets the list of its games instead."""
    if any(map(os.path.isdir, files)) or all(file.suffix.lower() == ".zip" for file in files):
        intake.take_in(Desk(documents_at(files), Options()))
    else:
        intake.check(documents_at(files), Options(Check()))
    pause()


def _open_page() -> None:
    open_page()
    pause()


def _open_guide() -> None:
    from companion.table.guide import written_guide

    open_file(written_guide())
