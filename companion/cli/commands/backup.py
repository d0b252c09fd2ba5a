"""Making a backup."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import ForceOption
from companion.cli.present import present
from companion.cli.window import Window
from companion.rules.errors import UnreadableError
from companion.table.jobs.backing_up import back_up, set_second_place


def backup(
    out: Annotated[Path | None, typer.Argument(metavar="[FILE.zip]", help="By default, today's dated backup.")] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="A second place for every dated backup, such as a stick.")
    ] = None,
    only_here: Annotated[bool, typer.Option("--only-here", help="Forget the second place.")] = False,
    force: ForceOption = False,
) -> None:
    """Write every game and the house rules to one file, which import brings back.

    Example: companion backup backup.zip
    """
    if to and only_here:
        raise UnreadableError("Give --to for a second place or --only-here for none, but not both.")
    present(Window(), set_second_place(to, out, force) if to or only_here else back_up(out, force))
