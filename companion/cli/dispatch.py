"""Running a command's words, the same way from the shell, the table and the menu."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import typer

from companion.cli import questions
from companion.cli.registry import build
from companion.files import names
from companion.rules.errors import CompanionError, UnreadableError

#: Typer does not export this class by its name.
_USAGE_ERROR: Any = typer.BadParameter.__base__
_NO_COMPLETION = (
    "On Windows this installs nothing: Command Prompt can't complete words, and in PowerShell it would loosen your "
    "execution policy. Tab works at the table as it is. For PowerShell, --show-completion prints a script that you "
    "can add to your profile yourself."
)


class CommandFailedError(CompanionError):
    """A command that has already said what was wrong."""


def run(app: typer.Typer, words: Sequence[str], window: object = None, is_standalone: bool = True) -> Any:
    """Run the command that the words name. If it would replace a file, ask whoever is there, and run it again."""
    if names.ON_WINDOWS and "--install-completion" in words:
        raise UnreadableError(_NO_COMPLETION)
    attempt = partial(app, prog_name="companion", obj=window, standalone_mode=is_standalone)
    try:
        return attempt(list(words))  # given its words, Typer expands nothing in them
    except CompanionError as error:
        if not error.remedy or error.remedy.option != "force" or "--json" in words or not _is_to_replace(error):
            raise
    return attempt([words[0], "--force", *words[1:]])


def _is_to_replace(error: CompanionError) -> bool:
    if not questions.has_terminal():
        return False
    with suppress(EOFError, KeyboardInterrupt):
        if questions.confirm(f"{error.message} Replace it?", default=False):
            return True
    raise CompanionError("Nothing was written. To keep both, choose another name.")


def run_command(name: str, words: Sequence[str], window: object = None) -> None:
    """Run one command and come back. Words that don't fit it get its example, and not Typer's usage."""
    app = build([name])
    try:
        status = run(app, [name, *words], window, is_standalone=False)
    except typer.Abort:
        status = 1
    except _USAGE_ERROR as error:
        about, _, example = str(app.registered_commands[0].callback.__doc__).partition("Example: companion ")
        is_about_a_flag = any(word.startswith("-") for word in words)
        cause = error.format_message() if is_about_a_flag else about.strip()
        raise UnreadableError(f"{cause} For example: {example.strip()}") from None
    if status:
        failure = CommandFailedError(f"{name} did not go through.")
        failure.status = 1 if status == 1 else 2
        raise failure
