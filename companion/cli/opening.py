"""Opening a file in another program."""

import os
from contextlib import suppress
from pathlib import Path

import typer

from companion.rules.errors import UnreadableError

# On Windows, Typer's call runs `start`, which is a word of Command Prompt's and no program.
_launch = getattr(os, "startfile", typer.launch)


def open_file(path: Path) -> None:
    """Open a file or a folder in the program that the computer has for it."""
    with suppress(OSError):
        if not _launch(str(path.resolve())):
            return
    raise UnreadableError(f"This computer has no program to open it with. It is at {path.resolve()}")
