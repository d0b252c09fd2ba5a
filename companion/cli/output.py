"""Results go to stdout and messages to stderr. Users' text is never read as markup."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from typing import Any, TypeVar

from rich.console import Console
from rich.control import Control
from rich.text import Text

from companion.files.names import for_people
from companion.rules.errors import CompanionError, Problem, Remedy

_Thing = TypeVar("_Thing")
_FEW, _LINE_EVERY = 2, 25
_STAND_INS = {"\u00b7": ".", "\u2502": "|", "\u2500": "-", "\u0141": "L", "\u0142": "l", "\u2026": "."}
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    plain = _STAND_INS.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?", error.start + 1


def make_streams_forgiving() -> None:
    """Have an old console print the nearest ASCII for what it can't show, instead of crashing."""
    codecs.register_error("companion", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="companion")


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def text(words: str, style: str = "") -> Text:
    return Text(_CONTROL.sub("?", words), style)


def say(*lines: str | Text, stderr: bool = False) -> None:
    """Print lines. Plain strings wrap at words on a terminal, and a `Text` is drawn as it is."""
    screen = console(stderr)
    if drawn := all_wrapped(lines, screen):
        screen.print(Text("\n").join(drawn), soft_wrap=True)


def say_from_top(lines: Sequence[Text]) -> None:
    """Draw lines at the top of a terminal's window. What was there scrolls away, and is not wiped."""
    screen = console()
    spare = max(screen.height - len(lines) - 1, 0) if screen.is_terminal else 0
    say(*lines, *[Text()] * spare)
    screen.control(Control.move(y=-spare))


def all_wrapped(lines: Sequence[str | Text], screen: Console) -> list[Text]:
    return [each for line in lines for each in (wrapped(line, screen) if isinstance(line, str) else [line])]


def wrapped(words: str, screen: Console, style: str = "") -> list[Text]:
    if not screen.is_terminal:
        return [text(words, style)]
    # An indented line hangs under its own text, past any figure that opens it.
    margin = found[0] if (found := re.match(r" +(?:\S{1,6}  )?", words)) else ""
    lines = list(text(words[len(margin) :], style).wrap(screen, max(screen.width - len(margin), 1)))
    for line in lines:
        line.rstrip()
        line.pad_left(len(margin))
    lines[0].plain = margin + lines[0].plain[len(margin) :]
    return lines


def warn(*lines: str, style: str = "") -> None:
    screen = console(stderr=True)
    say(*(piece for line in lines for piece in wrapped(line, screen, style)), stderr=True)


def as_typed(word: str) -> str:
    """Put a name or a path in double quotes, which work in every shell, if a command needs them."""
    word = for_people(word)
    return word if re.fullmatch(r"[\w./\\:=+-]+", word) else f'"{word}"'


def with_remedy(message: str, remedy: Remedy | None) -> str:
    """Add what to do, with the option spelt as flags. With no option, the values stand alone."""
    if remedy is None:
        return message
    flag = f"--{remedy.option}" if remedy.option else ""
    spelt = " ".join(f"{flag} {as_typed(value)}".strip() for value in remedy.values) or flag
    return with_remedy(f"{message} {remedy.words.replace('{}', spelt)}".strip(), remedy.otherwise)


def explain(error: CompanionError) -> str:
    return with_remedy(str(error), error.remedy)


def complain(error: CompanionError) -> None:
    warn(explain(error), style="bold red")
    warn(*getattr(error, "__notes__", ()))


def unexpected(error: Exception) -> str:
    return (
        f"Something unexpected went wrong ({type(error).__name__}: {error}). Every confirmed entry is saved. "
        "To report it, run the command again with COMPANION_DEBUG=1."
    )


def describe(problem: Problem) -> str:
    prefix = "".join(f"{part}: " for part in (problem.place, problem.severity) if part)
    return prefix + with_remedy(problem.in_words, problem.remedy)


def print_json(value: Any) -> None:
    import json

    print(json.dumps(value), flush=True)


def with_progress(things: Sequence[_Thing], label: str) -> Iterator[_Thing]:
    """For many things, draw a bar on a terminal; and elsewhere, write a line now and then."""
    if len(things) > _FEW and (screen := console(stderr=True)).is_terminal:
        from rich.progress import track

        yield from track(things, label, console=screen, transient=True)
        return
    for done, thing in enumerate(things, 1):
        yield thing
        if done % _LINE_EVERY == 0:
            warn(f"{label}: {done} of {len(things)}")
