"""A line that is typed at the table, at the prompt or in the page's Turn box: it is a turn, or it calls a job."""

import re
from contextlib import suppress
from typing import NamedTuple

from companion.files.typed_words import split_words
from companion.record.notation import without_comment
from companion.record.typed import read_typed
from companion.rules.errors import CompanionError, Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.table.jobs.catalogue import JOBS
from companion.table.jobs.job import WrongWordsError
from companion.table.jobs.turns import enter_turn
from companion.table.replies import Done, Reply
from companion.table.table import Table
from companion.table.wording.other_words import lead_to_command

LEAVE = ("quit", "exit", "q")
#: Every word that calls a job.
WORDS = tuple(name for name, job in JOBS.items() if job.typed)
_NOT_AT_THE_TABLE = ("play", "import", "enter", "simulate", "result", "web")
_KNOWN = (*WORDS, *LEAVE, *_NOT_AT_THE_TABLE, "turn")
#: The jobs that take the rest of the line just as it is, unless it starts with a flag.
_OF_FREE_TEXT = re.compile(r"(?i)\s*(?:companion\s+)?(note|rules\s+add)\s+(?!\s|--[a-z])(.+)")


class Call(NamedTuple):
    name: str
    words: list[str]
    is_free_text: bool = False

    @property
    def has_flags(self) -> bool:
        return not self.is_free_text and any(re.match("--?[A-Za-z]", word) for word in self.words)


def is_leaving(line: str) -> bool:
    return without_comment(line).lower() in LEAVE


def is_blank(line: str) -> bool:
    return not without_comment(line)


def read_call(game: Game, line: str) -> Call | None:
    """Give the job that a line calls, or None if it is meant as a turn. A ? at either end asks the coach."""
    if not _is_call(game, line):
        return None
    if found := _OF_FREE_TEXT.fullmatch(line):
        name, *verb = found[1].lower().split()
        return Call(name, [*verb, re.sub(r'^"([^"]*)"$', r"\1", found[2].strip())], is_free_text=True)
    typed = re.sub(r"""("[^"]*"|(?<!\S)'[^']*'(?!\S))|(?<!\S)#.*""", r"\1", line).strip()  # a file's name may hold a #
    first = typed.lower().removeprefix("companion ").split()[0]
    if "?" in (typed[0], typed[-1]) and (first == "hint" or first not in _KNOWN):  # or end in a ?
        typed = "hint " + typed.strip("?").removeprefix("hint")
    words = split_words(typed)
    name, *rest = words[1:] if words[0].lower() == "companion" and words[1:] else words
    return Call(name.lower(), rest)


def _is_call(game: Game, line: str) -> bool:
    words = without_comment(line)
    speaker, colon, _ = words.partition(":")
    if not words or (colon and name_key(speaker) in map(name_key, game.names)):
        return False
    if "?" in (words[0], words[-1]):
        return True
    first = words.split()[0].lower()
    is_a_hand = any(row.key.split("-")[0] == first for row in game.shape.rows) and is_turn(game, line)
    return first in (*_KNOWN, "companion") and not is_a_hand


def is_turn(game: Game, line: str) -> bool:
    """Whether a line is written as a turn, legal or not."""
    try:
        read_typed(game, line)
    except CompanionError:
        return False
    return True


def take_line(table: Table, line: str) -> Reply:
    game = table.session.seen
    call = read_call(game, line)
    if call and call.name == "turn" and call.words:
        return take_line(table, " ".join(call.words))
    if call:
        return _run(table, call)
    if not is_turn(game, line):
        lead_to_command(line, game, (*WORDS, *LEAVE))
    return enter_turn(table, line)


def _run(table: Table, call: Call) -> Reply:
    if call.name in LEAVE:
        return Done("Every turn is saved, so you can stop whenever you like.")
    typed = JOBS[call.name].typed if call.name in JOBS else None
    if typed is None:
        remedy = Remedy("Type quit, and then run it as a command.")
        raise UnreadableError(f"{call.name} does not work at the table.", remedy=remedy)
    with suppress(WrongWordsError):
        if not call.has_flags and len(call.words) in typed.words:
            return typed.run(table, call.words)
    raise UnreadableError(f"Those words don't go with {call.name}. For example: {typed.example}")
