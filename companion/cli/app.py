"""The `companion` command."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from companion import __version__
from companion.cli import output
from companion.rules.errors import CompanionError

_GROUPS = {
    "playing": ("Playing", ("play", "turn", "show", "log", "rules")),
    "correcting": ("Putting things right", ("undo", "redo", "move", "caught", "borrowed", "fix", "insert")),
    "printing": ("Paper and Excel", ("blank", "export")),
    "checking": ("Paper and Excel", ("check",)),
    "importing": ("Paper and Excel", ("import", "enter")),
    "history": ("History", ("games", "stats")),
    "coaching": ("The coach", ("hint", "review", "simulate")),
}
COMMANDS = {name: module for module, (_, names) in _GROUPS.items() for name in names}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"companion {__version__}")
        raise typer.Exit


def _front_door(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A scorekeeper and referee for Mega Yahtzee. With no command, it offers to resume or start a game.

    Example: companion play Ann Ben
    """
    if context.invoked_subcommand is None:
        from companion.cli.welcome import welcome

        welcome()


def build(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="companion",
        rich_markup_mode="markdown",
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(_front_door)
    for name in names:
        module = import_module(f"companion.cli.commands.{COMMANDS[name]}")
        command = getattr(module, "import_" if name == "import" else name)
        app.command(name, rich_help_panel=_GROUPS[COMMANDS[name]][0])(command)
    return app


def main() -> None:
    output.make_streams_forgiving()
    # The coach's sums are too small to gain from threads, and `simulate` runs a process on each core.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    asked_for = [name for name in sys.argv[1:2] if name in COMMANDS]  # building them all slows every start
    try:
        build(asked_for or COMMANDS)(prog_name="companion")
    except CompanionError as error:
        output.complain(error)
        sys.exit(error.status)
    except Exception as error:  # a player can do nothing with a traceback
        if os.environ.get("COMPANION_DEBUG"):
            raise
        with suppress(OSError):
            output.warn(output.unexpected(error))
        sys.exit(2)
