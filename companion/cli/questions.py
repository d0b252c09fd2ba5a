"""Asking the person at the terminal, and reading lines when there is nobody to ask."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from io import BufferedReader

from companion.files.limits import LINE_LENGTH, RECORD_BYTES
from companion.files.reading import decode, split_lines
from companion.rules.errors import UnreadableError

# Nothing that we draw needs the cursor's position, and a terminal that won't tell it would stall us.
os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str, default: str = "") -> str:
    """Raises KeyboardInterrupt or EOFError if the person leaves."""
    from prompt_toolkit import prompt

    return prompt(f"{question} [{default}] " if default else f"{question} ").strip() or default


def ask_below(lines: Sequence[str], question: str) -> str:
    """Ask under some lines, which are wiped with the question once it is answered."""
    from prompt_toolkit import PromptSession

    return str(PromptSession("\n".join([*lines, f"{question} "]), erase_when_done=True).prompt()).strip()


def confirm(question: str) -> bool:
    while (answer := ask(f"{question} (y/n)").lower()) not in ("y", "yes", "n", "no"):
        pass
    return answer.startswith("y")


def press(invitation: str) -> str:
    """The next key, with no Enter. Enter and Escape give an empty string."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

    keys = KeyBindings()

    @keys.add("<any>")
    @keys.add("escape", eager=True)
    def _(event: KeyPressEvent) -> None:
        event.app.exit(result=event.data if event.data.isprintable() else "")

    return str(PromptSession(f"{invitation} ", key_bindings=keys, erase_when_done=True).prompt())


def piped_lines() -> Iterator[str]:
    """Each line as soon as it arrives, in whatever encoding it was saved."""
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    if isinstance(stream, BufferedReader) and stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from split_lines(decode(stream.read(RECORD_BYTES)))
        return
    longest = 4 * LINE_LENGTH
    while line := stream.readline(longest):
        if len(line) == longest:
            raise UnreadableError(f"A line has at most {LINE_LENGTH:,} characters.")
        yield from split_lines(decode(line).rstrip("\r\n"))
