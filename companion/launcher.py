"""What the Windows download's launcher runs: the page, or a check of dropped files; and then the menu."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_documents_path

from companion.__main__ import main
from companion.cli import questions
from companion.cli.menu import pause
from companion.cli.output import complain, make_streams_forgiving, say
from companion.cli.serving import open_page
from companion.rules.errors import CompanionError
from companion.table.backup import dated


def launch() -> None:
    _restore_scrolling()
    _start_backups_in_documents()
    if sys.argv[1:]:
        _check_dropped_files()
        _go_to_documents()
    else:
        _go_to_documents()
        _open_the_page()
    main()


def _check_dropped_files() -> None:
    sys.argv[1:1] = ["check"]
    if not questions.has_terminal():
        main()
    with suppress(SystemExit):
        main()
    with suppress(KeyboardInterrupt, EOFError):
        pause()
    del sys.argv[1:]


def _open_the_page() -> None:
    """Serve the page, and come back if the terminal is asked for. If the page can't be served, the menu still can."""
    make_streams_forgiving()
    try:
        open_page()
    except CompanionError as error:
        complain(error)
        return
    say(
        "To stop for the night, just close this window.",
        "",
        "To use the terminal instead, press Enter here for its menu.",
    )
    try:
        while not sys.stdin.readline():  # with no keyboard, there is only the page
            time.sleep(1)
    except KeyboardInterrupt:
        sys.exit(0)


def _restore_scrolling() -> None:
    """Give the window its scroll-back lines again, which the launcher's `mode` command takes away."""
    if sys.platform == "win32" and "WT_SESSION" not in os.environ and sys.stdout.isatty():
        from ctypes import windll, wintypes
        from msvcrt import get_osfhandle

        size = wintypes._COORD(os.get_terminal_size().columns, 3000)
        windll.kernel32.SetConsoleScreenBufferSize(wintypes.HANDLE(get_osfhandle(sys.stdout.fileno())), size)


def _our_documents() -> Path:
    folder = user_documents_path() / "Mega Yahtzee"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _go_to_documents() -> None:
    """Have files written where people look for them. The launcher's own folder goes when a new zip comes."""
    with suppress(OSError):
        os.chdir(_our_documents())


def _start_backups_in_documents() -> None:
    """Give the dated backups a second place, unless the players have chosen one, or chosen to have none."""
    with suppress(OSError, CompanionError):
        if dated.second_place() is None:
            dated.choose_second_place(_our_documents() / "Backups")


if __name__ == "__main__":
    launch()
