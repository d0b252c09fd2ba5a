"""Sitting at the table: a line is a turn, a command, or one of the table's own words."""

import re
from collections.abc import Sequence

from companion.cli import questions, telling
from companion.cli.app import COMMANDS, build
from companion.cli.entry import enter
from companion.cli.output import say, text, warn
from companion.cli.screen import details, recap, show_sheets
from companion.cli.table import Table
from companion.record import folder
from companion.record.notation import without_comment
from companion.record.store import GameFile
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.game import ROLLS
from companion.rules.names import name_key

LEAVE = ("quit", "exit", "q")
OWN_WORDS = ("help", "more", "recap", "cancel", *LEAVE)
_NOT_AT_THE_TABLE = ("play", "import", "enter", "simulate")
TABLE_COMMANDS = tuple(name for name in COMMANDS if name not in _NOT_AT_THE_TABLE)

HELP = """\
66644 fh                  the dice and a row; the column is picked for you
55553 5s 12               with a column of your own
66644                     dice alone list what fits, and one key picks
fh  or  4k =27            no dice: only the score is checked
zero y  or  zero 1s 3     a zero
23456 ls 4 zero y 7       take ls 4, which holds a zero; the zero moves to y 7
66421 66+522 66+543 ss    every roll, if you like; held dice go before the +
borrow 44444 y            a fourth roll; borrow twice for a fifth
borrow, mcguffin, jinx    alone, as they happen; cancel forgets them
forfeit y, miss, veto     caught rolling; a missed extra round; start over

Rows: 1s 2s 3s 4s 5s 6s 3k 4k fh ss (small) sp (split) ls (large) y c (chance)

undo, redo                take back a step, or put it back
move 3k  or  caught y     the latest turn goes elsewhere, or is a forfeit
borrowed                  the latest turn had a borrowed roll
fix Ann fh 3 66644 3k     retype the turn that wrote Ann's Full House 3
insert 12 Ben 12345 ls    add Ben's round 12, which nobody typed
?  or  ? 66421, review    ask the coach
more, show, log, recap    what didn't fit; all sheets; all turns; the story
export game.pdf, rules    also .xls, .xlsx and .csv; the rules in force
quit                      every entry is saved already"""


class CommandFailedError(CompanionError):
    """A command that has already said what was wrong."""


def sit(file: GameFile, greeting: str, news: Sequence[str] = ()) -> None:
    folder.remember(file.path)
    if questions.has_terminal():
        from companion.cli.prompt import run_prompt

        table = Table(file, "prompt")
        table.report(greeting, news)
        run_prompt(table)
        say(f"The game is saved. To go on with it: {resume_command(file)}")
    else:
        warn(greeting, *news)
        _run_pipe(Table(file, "pipe"))


def resume_command(file: GameFile) -> str:
    name = folder.name_of(file.path)
    return "companion play --game " + (name if re.fullmatch(r"[\w./\\:-]+", name) else f'"{name}"')


def resume(file: GameFile) -> None:
    record = file.record
    say(*recap(record))
    if not questions.has_terminal():
        sit(file, f"Going on with {folder.name_of(file.path)}.")
        return
    # A small terminal scrolls the recap away, so its gist goes on the first screen too.
    gist = [f"Last: {'; '.join(map(telling.possessive, record.played[-2:]))}."] if record.played else []
    gist += [f"{player.name} {telling.owes(player)}." for player in record.game.players if player.rolls < ROLLS]
    sit(file, "Welcome back. For the last turns and what each sheet needs, type recap.", gist)


def _run_pipe(table: Table) -> None:
    for number, line in enumerate(questions.piped_lines(), 1):
        if without_comment(line).lower() in LEAVE:
            break
        try:
            take_line(table, line)
        except CompanionError as error:
            error.add_note(f"Stopped at line {number}, so that later lines don't go to the wrong player.")
            raise
    if table.pieces.events:
        warn(f"The input ended in the middle of a turn, so this was not saved: {table.pieces}")
    show_sheets(table.record.game)


def is_command(table: Table, line: str) -> bool:
    words = without_comment(line)
    speaker, colon, _ = words.partition(":")
    if not words or (colon and name_key(speaker) in map(name_key, table.seen.names)):
        return False
    return "?" in (words[0], words[-1]) or words.split()[0].lower() in (*COMMANDS, *OWN_WORDS, "companion")


def take_line(table: Table, line: str) -> str:
    """Returns the start of the next line, if a key for it has been pressed already."""
    if not without_comment(line):
        return ""
    if not is_command(table, line):
        return enter(table, line)
    typed = re.sub(r'("[^"]*")|(?<!\S)#.*', r"\1", line).strip()  # a # may be part of a file's name
    if "?" in (typed[0], typed[-1]):
        typed = "hint " + typed.strip("?").removeprefix("hint")
    words = ["".join(groups) for groups in re.findall(r"\"([^\"]*)\"|'([^']*)'(?!\S)|(\S+)", typed)]
    name, *rest = words[1:] if words[0] == "companion" and words[1:] else words
    name = name.lower()
    if name == "turn" and rest:
        return take_line(table, " ".join(rest))
    if name in TABLE_COMMANDS:
        _run_command(table, name, rest)
    elif name == "help" and rest and rest[0] in COMMANDS:
        _run_command(table, rest[0], ["--help"])
    elif name in OWN_WORDS:
        _own_word(table, name)
    else:
        raise UnreadableError(f"{name} does not work at the table. Type quit, and then run it as a command.")
    return ""


def _own_word(table: Table, word: str) -> None:
    table.file.reload()
    game = table.record.game
    if word == "more":
        say(*table.last_news, *telling.notices(game), *details(game), telling.whose_turn(game))
    elif word == "recap":
        say(*recap(table.record), telling.whose_turn(game))
    elif word == "cancel":
        table.drop_pieces()
        say("This turn starts afresh.")
    else:
        say(*map(text, HELP.splitlines()))


def _run_command(table: Table, name: str, words: list[str]) -> None:
    try:
        build([name])([name, *words], prog_name="companion", obj=table)
    except SystemExit as leaving:
        if leaving.code:
            error = CommandFailedError(f"{name} did not go through.")
            error.status = 1 if leaving.code == 1 else 2
            raise error from None
