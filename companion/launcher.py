"""What the Windows download's launcher runs: a check of any files that were dropped on it, and then the menu."""

import os
import sys
from contextlib import suppress

from platformdirs import user_documents_path

from companion.__main__ import main
from companion.cli import questions
from companion.cli.menu import pause


def launch() -> None:
    _restore_scrolling()
    if dropped := sys.argv[1:]:
        sys.argv[1:] = ["check", *dropped]
        if not questions.has_terminal():
            main()
        with suppress(SystemExit):
            main()
        with suppress(KeyboardInterrupt, EOFError):
            pause()
        del sys.argv[1:]
    _go_to_documents()
    main()


def _restore_scrolling() -> None:
    """Give the window its scroll-back lines again, which the launcher's `mode` command takes away."""
    if sys.platform == "win32" and "WT_SESSION" not in os.environ and sys.stdout.isatty():
        from ctypes import windll, wintypes
        from msvcrt import get_osfhandle

        size = wintypes._COORD(os.get_terminal_size().columns, 3000)
        windll.kernel32.SetConsoleScreenBufferSize(wintypes.HANDLE(get_osfhandle(sys.stdout.fileno())), size)


def _go_to_documents() -> None:
    """Have files written where people look for them. The launcher's own folder goes when a new zip comes."""
    with suppress(OSError):
        (folder := user_documents_path() / "Mega Yahtzee").mkdir(parents=True, exist_ok=True)
        os.chdir(folder)


if __name__ == "__main__":
    launch()
