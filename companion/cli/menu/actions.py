"""What the welcome offers besides playing. Each job asks a question or two, and then runs a command."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer

from companion.cli import questions
from companion.cli.dispatch import run_command, split_words
from companion.cli.menu.choosing import Choice, ask_length, ask_names, choose
from companion.cli.output import say
from companion.files.names import files_meant
from companion.record import folder
from companion.record.history import History
from companion.record.summaries import Summary
from companion.rules.errors import CompanionError, UnreadableError
from companion.table import starting
from companion.table.paths import free_name
from companion.table.wording.record_book import position

# On Windows, Typer's call runs `start`, which is a word of Command Prompt's and no program.
_launch = getattr(os, "startfile", typer.launch)
_DRAG = "Drag the sheets or photos into this window, or type their names. Then press Enter."
#: What can be made: its words, its file's ending and its flags.
_FORMS = (
    ("A PDF to print on Letter paper", ".pdf", ("--paper", "letter")),
    ("A PDF to print on A4 paper", ".pdf", ("--paper", "a4")),
    ("A workbook for any Excel", ".xls", ()),
)


def jobs(history: History) -> Iterator[Choice]:
    """Give the jobs that there is something to do for."""
    under_way = starting.games_under_way(history)
    yield Choice("Print blank sheets", "To make them: companion blank sheets.pdf", _blank)
    if last := starting.latest(history):
        games = under_way if last in under_way else [last, *under_way]
        yield Choice("Print a game's sheets", "To make them: companion export game.pdf", partial(_export, games))
    if under_way:
        label = "Catch a game up after playing on in pencil"
        yield Choice(label, "To do it: companion catch-up", partial(_catch_up, under_way))
    yield Choice("Check sheets or photos, and see who won", "To do it: companion check FILE", _check)
    yield Choice("Add a game that was played on paper or in Excel", "To do it: companion import FILE", _add)
    if history.games:
        yield Choice("See the record book", "To see it: companion stats", _records)
    yield Choice("Open the folder where sheets are written", "", partial(_open, Path()))


def files_in(answer: str) -> list[str]:
    """Read the files that were typed or dragged in. One name with spaces needs no quotes."""
    if not (paths := _existing(answer) if answer else []):
        words = split_words(answer)
        found = [_existing(word) for word in words]
        if not all(found):
            missing = words[found.index([])] if any(found) or len(words) == 1 else answer
            raise UnreadableError(f"There is no file {missing}. Try dragging it into this window.")
        paths = [path for each in found for path in each]
    return [f"./{path}" if str(path).startswith("-") else str(path) for path in paths]


def _existing(typed: str) -> list[Path]:
    with suppress(UnreadableError):
        return [path for path in files_meant(typed) if os.path.lexists(path)]
    return []


def check(files: Sequence[str]) -> None:
    _run("check", *files)


def _run(name: str, *words: str) -> None:
    run_command(name, words)
    pause()


def pause() -> None:
    """Keep what was shown on the screen until it has been read."""
    questions.ask("Press Enter for the welcome.")


def _ask_files(without: str) -> list[str]:
    say(_DRAG)
    while True:
        try:
            return files_in(questions.ask(f"With no file, Enter {without}:"))
        except CompanionError as error:
            questions.refuse(error)


def _which(games: Sequence[Summary]) -> Summary:
    return games[choose([f"{folder.name_of(each.path)}: {position(each)}" for each in games], "Which game?")]


def _form() -> tuple[str, Sequence[str]]:
    return _FORMS[choose([form[0] for form in _FORMS], "Which do you want?")][1:]


def _open(path: Path) -> None:
    """Open a file or a folder in the program that the computer has for it."""
    with suppress(OSError):
        if not _launch(str(path.resolve())):
            return
    raise UnreadableError(f"This computer has no program to open it with. It is at {path.resolve()}")


def _offer_to_open(path: Path) -> None:
    if questions.confirm("Open it now?", default=True):
        _open(path)


def _blank() -> None:
    [(_, columns)] = ask_length()
    ending, flags = _form()
    out, card = free_name("Blank sheets", ending), ["--with-rules"] * (ending == ".pdf")
    run_command("blank", [str(out), "--rule", f"columns={columns}", *flags, *card])
    _offer_to_open(out)


def _export(games: Sequence[Summary]) -> None:
    game = _which(games)
    ending, flags = _form()
    out = free_name(game.path.stem, ending)
    run_command("export", ["--game", str(game.path.absolute()), *flags, "--", str(out)])
    _offer_to_open(out)


def _catch_up(games: Sequence[Summary]) -> None:
    game = _which(games)
    _run("catch-up", "--game", str(game.path.absolute()), *_ask_files("lets you type the new scores"))


def _check() -> None:
    if files := _ask_files("goes back"):
        check(files)


def _add() -> None:
    if files := _ask_files("lets you type the sheets in"):
        _run("import", *files)
    else:
        names, [(_, columns)] = ask_names(), ask_length()
        _run("enter", "--rule", f"columns={columns}", "--", *names)


def _records() -> None:
    run_command("stats", [])
    if questions.confirm("Make a copy to print or to keep?", default=False):
        ending, flags = _form()
        out = free_name("Record book", ending)
        run_command("stats", ["--out", str(out), *flags])
        _offer_to_open(out)
