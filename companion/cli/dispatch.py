"""Running a command's words, the same way from the shell, the table and the welcome."""

import re
from collections.abc import Sequence

import typer

from companion.cli.registry import build
from companion.files import names
from companion.rules.errors import CompanionError, UnreadableError

_WORD = re.compile(r"""'((?:[^']|'\\''|'(?=\S))*)'(?!\S)|((?:"[^"]*"(?!")|[^\s"])+|"[^"]*"|\S+)""")
# Windows puts no space between two files that are dragged in one after the other.
_RUN_TOGETHER = re.compile(r"(?<=\w)(?=[A-Za-z]:\\)")
_ESCAPED = re.compile(r"\\([ !&'()\[\]#,;])")
_NO_COMPLETION = (
    "On Windows this installs nothing: Command Prompt can't complete words, and in PowerShell it would loosen your "
    "execution policy. Tab works at the table as it is. For PowerShell, --show-completion prints a script that you "
    "can add to your profile yourself."
)


class CommandFailedError(CompanionError):
    """A command that has already said what was wrong."""


def split_words(line: str) -> list[str]:
    """Split a line as a terminal writes the files that are dragged into it. A Windows path keeps its backslashes."""
    if not names.ON_WINDOWS:
        line = re.sub(r"""("[^"]*"|(?<!\S)'[^']*')|(?<!\S)/(?:\\.|[^\s\\])*""", _unescaped, line)
    words = [single.replace("'\\''", "'") or _unquoted(other) for single, other in _WORD.findall(line)]
    return [each for word in words for each in _RUN_TOGETHER.split(word)]


def _unescaped(found: re.Match[str]) -> str:
    """Put a path such as a Mac's `/My\\ Games` in quotes instead."""
    return found[1] or '"' + _ESCAPED.sub(r"\1", found[0]) + '"'


def _unquoted(word: str) -> str:
    return word if word.count('"') % 2 else word.replace('"', "")


def run(app: typer.Typer, words: Sequence[str], window: object = None) -> None:
    """Run the command that the words name. It ends by raising SystemExit, or an error."""
    if names.ON_WINDOWS and "--install-completion" in words:
        raise UnreadableError(_NO_COMPLETION)
    app(list(words), prog_name="companion", obj=window)  # given its words, Typer expands nothing in them


def run_command(name: str, words: Sequence[str], window: object = None) -> None:
    """Run one command and come back."""
    try:
        run(build([name]), [name, *words], window)
    except SystemExit as leaving:
        if leaving.code:
            error = CommandFailedError(f"{name} did not go through.")
            error.status = 1 if leaving.code == 1 else 2
            raise error from None
