"""Running a command's words, the same way from the shell, the table and the welcome."""

import re
from collections.abc import Sequence
from typing import Any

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
    group: Any = typer.main.get_command(app)
    for command in (group, *group.commands.values()):
        for parameter in command.params:
            _adapt(parameter)
    group(list(words), prog_name="companion", obj=window)  # given its words, Typer expands nothing in them


def run_command(name: str, words: Sequence[str], window: object = None) -> None:
    """Run one command and come back."""
    try:
        run(build([name]), [name, *words], window)
    except SystemExit as leaving:
        if leaving.code:
            error = CommandFailedError(f"{name} did not go through.")
            error.status = 1 if leaving.code == 1 else 2
            raise error from None


def _adapt(parameter: Any) -> None:
    """Have every command read the names of files alike. A list of paths is always of files to be read."""
    if parameter.name == "install_completion" and names.ON_WINDOWS:
        parameter.callback, parameter.help = _refuse_completion, "Not for Windows. It says why, and changes nothing."
    elif parameter.callback:
        return
    elif parameter.type.name == "path":
        parameter.callback = _input_files if parameter.nargs == -1 else _one_path
    elif "--game" in parameter.opts:
        parameter.callback = _usable


def _refuse_completion(_context: object, _parameter: object, wanted: object) -> None:
    if wanted:
        raise UnreadableError(_NO_COMPLETION)


def _usable(context: typer.Context, _parameter: object, typed: str | None) -> str | None:
    if typed and not context.resilient_parsing:
        names.check_name(typed)
    return typed


def _one_path(context: typer.Context, parameter: object, typed: str | None) -> str | None:
    return typed and _usable(context, parameter, str(names.with_home(typed)))


def _input_files(context: typer.Context, parameter: object, typed: Sequence[str] | None) -> Sequence[str | None] | None:
    if not typed or context.resilient_parsing:
        return typed
    return [_usable(context, parameter, str(path)) for each in typed for path in names.files_meant(each)]
