"""A line typed at the table: it is a turn, a command, or one of the table's own words."""

import os
import re

from companion.cli import questions
from companion.cli.dispatch import run_command, split_words
from companion.cli.output import say, text, warn
from companion.cli.play.other_words import lead_to_command
from companion.cli.play.screen import Window
from companion.cli.play.turns import Listed, take_turn
from companion.cli.printouts import export_game
from companion.cli.registry import COMMANDS
from companion.cli.views.game_screen import details, show_sheets
from companion.cli.views.help import help_lines
from companion.cli.views.log import recap
from companion.record.notation import without_comment
from companion.record.typed import read_typed
from companion.rules import standing
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.names import name_key
from companion.table.wording import turns as wording

LEAVE = ("quit", "exit", "q")
OWN_WORDS = ("help", "more", "recap", "cancel", *LEAVE)
_NOT_AT_THE_TABLE = ("play", "import", "enter", "simulate", "result", "web")
TABLE_COMMANDS = tuple(name for name in COMMANDS if name not in _NOT_AT_THE_TABLE)


def run_pipe(window: Window, encoding: str | None) -> None:
    for number, line in enumerate(questions.piped_lines(encoding), 1):
        if without_comment(line).lower() in LEAVE:
            break
        try:
            take_line(window, line)
        except CompanionError as error:
            questions.note_lost_accents(error)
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
    first, rows = words.split()[0].lower(), window.session.seen.shape.rows
    is_a_hand = any(row.key.split("-")[0] == first and is_turn(window, line) for row in rows)
    return "?" in (words[0], words[-1]) or (first in (*COMMANDS, *OWN_WORDS, "companion") and not is_a_hand)


def is_turn(window: Window, line: str) -> bool:
    """Whether a line is written as a turn, legal or not."""
    try:
        read_typed(window.session.seen, line)
    except CompanionError:
        return False
    return True


def take_line(window: Window, line: str) -> Listed | None:
    """Take a turn or run a command. Returns the numbered list, if the line brought one up."""
    if not without_comment(line):
        return None
    if not is_command(window, line):
        if not is_turn(window, line):
            _refuse_bare_file(line)
            lead_to_command(line, window.session.seen, (*TABLE_COMMANDS, *OWN_WORDS))
        return take_turn(window, line)
    window.make_room()
    typed = re.sub(r"""("[^"]*"|(?<!\S)'[^']*'(?!\S))|(?<!\S)#.*""", r"\1", line).strip()  # a file's name may hold a #
    first = typed.lower().removeprefix("companion ").split()[0]
    if "?" in (typed[0], typed[-1]) and (first == "hint" or first not in COMMANDS):  # or end in a ?
        typed = "hint " + typed.strip("?").removeprefix("hint")
    words = split_words(typed)
    name, *rest = words[1:] if words[0].lower() == "companion" and words[1:] else words
    name = name.lower()
    if name == "turn" and rest:
        return take_line(window, " ".join(rest))
    if name == "export" and not rest and window.session.mode == "prompt":
        export_game(window.session.file.path)
    elif name in TABLE_COMMANDS:
        run_command(name, rest, window)
    elif name == "help" and rest and rest[0] in COMMANDS:
        run_command(rest[0], ["--help"], window)
    elif name in OWN_WORDS:
        _own_word(window, name)
    else:
        raise UnreadableError(f"{name} does not work at the table. Type quit, and then run it as a command.")
    return None


def _refuse_bare_file(line: str) -> None:
    """Say what to do with a file that was dragged into the window."""
    if re.search(r"[\\/].*\.\w", line) and os.path.isfile(split_words(line)[0]):
        raise UnreadableError("That is a file. Put catch-up before it to bring this game up to date, or check.")


def _own_word(window: Window, word: str) -> None:
    window.session.file.reload()
    game = window.record.game
    if word == "more":
        said = [*filter(None, [window.last_confirmation]), *window.last_news, *wording.notices(game)]
        say(*window.more or [*said, *details(game), standing.whose_turn(game)])
    elif word == "recap":
        say(*recap(window.record), standing.whose_turn(game))
    elif word == "cancel":
        window.session.drop_pieces()
        say("This turn starts afresh.")
    else:
        say(*map(text, help_lines(game.rules)))
