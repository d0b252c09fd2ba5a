"""Opening a file or a folder in the program that the computer has for it."""

import os
import subprocess
import sys
from pathlib import Path

from companion.rules.errors import UnreadableError


def open_in_its_program(path: Path) -> None:
    """Start that program, and don't wait for it."""
    try:
        _start(path.resolve())
    except OSError:
        raise UnreadableError(f"This computer has no program to open it with. It is at {path.resolve()}") from None


def _start(path: Path) -> None:
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener, nowhere = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        subprocess.Popen([opener, path], stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
