"""A line typed at the table: it is a turn, a command, or one of the table's own words."""

import re

from companion.cli import questions
from companion.cli.output import say, text, warn
from companion.cli.registry import COMMANDS, build
from companion.cli.turn_prompts import take_turn
from companion.cli.views import messages
from companion.cli.views.help import help_lines
from companion.cli.views.log import recap
from companion.cli.views.table import details, show_sheets
from companion.cli.window import Window
from companion.record.notation import without_comment
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.names import name_key
from companion.table import summary

LEAVE = ("quit", "exit", "q")
OWN_WORDS = ("help", "more", "recap", "cancel", *LEAVE)
_NOT_AT_THE_TABLE = ("play", "import", "enter", "simulate", "result")
TABLE_COMMANDS = tuple(name for name in COMMANDS if name not in _NOT_AT_THE_TABLE)


class CommandFailedError(CompanionError):
    """A command that has already said what was wrong."""


def run_pipe(window: Window) -> None:
    for number, line in enumerate(questions.piped_lines(), 1):
        if without_comment(line).lower() in LEAVE:
            break
        try:
            take_line(window, line)
        except CompanionError as error:
            error.add_note(f"Stopped at line {number}, so that later lines don't go to the wrong player.")
            raise
    if window.session.pieces.events:
        warn(f"The input ended in the middle of a turn, so this was not saved: {window.session.pieces}")
    show_sheets(window.record.game)


def is_command(window: Window, line: str) -> bool:
    words = without_comment(line)
    speaker, colon, _ = words.partition(":")
    if not words or (colon and name_key(speaker) in map(name_key, window.session.seen.names)):
        return False
    return "?" in (words[0], words[-1]) or words.split()[0].lower() in (*COMMANDS, *OWN_WORDS, "companion")


def take_line(window: Window, line: str) -> str:
    """Returns the start of the next line, if a key for it has been pressed already."""
    if not without_comment(line):
        return ""
    if not is_command(window, line):
        return take_turn(window, line)
    typed = re.sub(r'("[^"]*")|(?<!\S)#.*', r"\1", line).strip()  # a # may be part of a file's name
    if "?" in (typed[0], typed[-1]):
        typed = "hint " + typed.strip("?").removeprefix("hint")
    words = ["".join(groups) for groups in re.findall(r"\"([^\"]*)\"|'([^']*)'(?!\S)|(\S+)", typed)]
    name, *rest = words[1:] if words[0] == "companion" and words[1:] else words
    name = name.lower()
    if name == "turn" and rest:
        return take_line(window, " ".join(rest))
    if name in TABLE_COMMANDS:
        _run_command(window, name, rest)
    elif name == "help" and rest and rest[0] in COMMANDS:
        _run_command(window, rest[0], ["--help"])
    elif name in OWN_WORDS:
        _own_word(window, name)
    else:
        raise UnreadableError(f"{name} does not work at the table. Type quit, and then run it as a command.")
    return ""


def _own_word(window: Window, word: str) -> None:
    window.session.file.reload()
    game = window.record.game
    if word == "more":
        say(*window.last_news, *messages.notices(game), *details(game), summary.whose_turn(game))
    elif word == "recap":
        say(*recap(window.record), summary.whose_turn(game))
    elif word == "cancel":
        window.session.drop_pieces()
        say("This turn starts afresh.")
    else:
        say(*map(text, help_lines(game.rules)))


def _run_command(window: Window, name: str, words: list[str]) -> None:
    try:
        build([name])([name, *words], prog_name="companion", obj=window)
    except SystemExit as leaving:
        if leaving.code:
            error = CommandFailedError(f"{name} did not go through.")
            error.status = 1 if leaving.code == 1 else 2
            raise error from None
