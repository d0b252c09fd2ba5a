"""Asking the person at the terminal, and reading lines when there is nobody to ask."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from io import BufferedReader

from rich.text import Text

from companion.cli.output import all_wrapped, complain, console, say, warn
from companion.files.limits import LINE_LENGTH, RECORD_BYTES
from companion.files.reading import decode, split_lines
from companion.rules.errors import CompanionError, UnknownPlayerError, UnreadableError
from companion.rules.words import count

# Nothing that we draw needs the cursor's position, and a terminal that won't tell it would stall us.
os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and _has_keyboard()


def _has_keyboard() -> bool:
    """Tell a console from the null device, which Windows calls a terminal too."""
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(sys.stdin.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def ask(question: str, default: str = "") -> str:
    """Ask, and give the answer or the default. Raises KeyboardInterrupt or EOFError if the person leaves."""
    return _answer(f"{question} [{default}] " if default else f"{question} ") or default


def ask_below(lines: Sequence[str], question: str) -> str:
    """Ask under some lines, which are wiped with the question once it is answered."""
    return _answer("\n".join([*lines, f"{question} "]), is_wiped=True)


def _answer(message: str, is_wiped: bool = False) -> str:
    from prompt_toolkit import PromptSession

    from companion.cli import paste

    paste.stop_guessing()
    return paste.first_line(PromptSession[str](message, erase_when_done=is_wiped).prompt())


def refuse(error: CompanionError) -> None:
    """Say why an answer was refused. If it was pasted, the lines after it must not answer the wrong questions."""
    left_out = drop_paste()
    note_lost_accents(error)
    complain(error)
    if left_out:
        warn(f"{count(left_out, 'more line')} left out.")


def drop_paste() -> int:
    if not has_terminal():
        return 0
    from companion.cli.paste import drop_rest

    return drop_rest()


def confirm(question: str, default: bool | None = None) -> bool:
    """Ask for yes or no. With a default, Enter alone is an answer."""
    usual = "" if default is None else "y" if default else "n"
    while (answer := ask(f"{question} (y/n)", usual).lower()) not in ("y", "yes", "n", "no"):
        drop_paste()
    return answer.startswith("y")


def piped_lines(encoding: str | None = None) -> Iterator[str]:
    """Give each line as soon as it arrives."""
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    is_wide = isinstance(stream, BufferedReader) and stream.peek(2).startswith(
        (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    )
    if is_wide or len("\n".encode(encoding or "ascii")) > 1:  # its lines can't be told apart as bytes
        yield from split_lines(decode(stream.read(RECORD_BYTES), encoding))
        return
    longest = 4 * LINE_LENGTH
    for number, line in enumerate(iter(lambda: stream.readline(longest), b""), 1):
        if len(line) == longest:
            raise UnreadableError(f"A line has at most {LINE_LENGTH:,} characters, and line {number} has more.")
        yield from split_lines(decode(line, encoding).rstrip("\r\n"))


def note_lost_accents(error: CompanionError) -> None:
    """Say how to pipe UTF-8, if a piped name may be unknown only because it was misread."""
    if isinstance(error, UnknownPlayerError) and not error.is_ascii and not has_terminal():
        error.add_note(
            "If its accents were lost, pipe UTF-8: save the file as UTF-8, or first run chcp 65001 in Command Prompt, "
            "or $OutputEncoding = [Text.Encoding]::UTF8 in PowerShell. Or add --encoding, as in --encoding cp850."
        )


def say_paged(*lines: str | Text) -> None:
    """Say the lines a screenful at a time, if somebody is there to ask for the next."""
    screen = console()
    drawn = all_wrapped(lines, screen)
    size = max(screen.height - 3, 5) if has_terminal() and sys.stdout.isatty() else len(drawn)
    while len(drawn) > size:
        # A page ends before a blank line if one is near, so that a chart stays whole.
        end = next((at for at in range(size, size // 3, -1) if not drawn[at].plain), size)
        say(*drawn[:end])
        if ask_below([], "Press Enter for more, or type q to stop:"):
            return
        drawn = drawn[end:]
    say(*drawn)
