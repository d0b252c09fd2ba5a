"""The `companion` command."""

import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from companion import __version__
from companion.cli import output
from companion.cli.dispatch import run
from companion.cli.registry import COMMANDS, build
from companion.cli.views.progress import end_progress
from companion.rules.errors import CompanionError
from companion.table.notices import take_notices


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
    """A scorekeeper and referee for Mega Yahtzee. With no command, it offers a menu.

    Example: companion play Ann Ben
    """
    if context.invoked_subcommand is None:
        from companion.cli.menu import run_menu

        run_menu()


def main() -> None:
    output.make_streams_forgiving()
    # The coach's sums are too small to gain from threads, and `simulate` runs a process on each core.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    asked_for = [name for name in sys.argv[1:2] if name in COMMANDS]  # building them all slows every start
    try:
        run(build(asked_for or COMMANDS, _front_door), sys.argv[1:])
    except CompanionError as error:
        output.complain(error)
        sys.exit(error.status)
    except Exception as error:  # a player can do nothing with a traceback
        if os.environ.get("COMPANION_DEBUG"):
            raise
        with suppress(OSError):
            output.warn(output.unexpected(error))
        sys.exit(2)
    finally:
        end_progress()
        output.warn(*take_notices())
