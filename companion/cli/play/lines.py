"""A line typed at the prompt, or piped in: handing it to its job, and showing what comes back."""

import os
import re
from typing import NamedTuple

from rich.text import Text

from companion.cli import questions
from companion.cli.dispatch import run_command
from companion.cli.output import say, warn
from companion.cli.present import present
from companion.cli.registry import COMMANDS
from companion.cli.views.game_screen import all_sheets, in_columns
from companion.cli.views.progress import end_progress
from companion.cli.window import TableClosed, Window
from companion.files.typed_words import split_words
from companion.rules.errors import AmbiguousError, CompanionError, UnreadableError
from companion.rules.game import Game
from companion.rules.turn import Turn
from companion.table import taps
from companion.table.jobs import lines
from companion.table.jobs.catalogue import JOBS
from companion.table.jobs.turns import Begun, write_turn
from companion.table.replies import Reply
from companion.table.wording import turns as wording

_KEYS = "123456789"


class Listed(NamedTuple):
    """The numbered list that is on the screen. A number needs its Enter, as it may be the start of `5s` or a roll."""

    turns: dict[str, Turn]
    #: What followed the # on the line with the dice.
    comment: str


def run_pipe(window: Window, encoding: str | None) -> None:
    for number, line in enumerate(questions.piped_lines(encoding), 1):
        if lines.is_leaving(line):
            break
        try:
            take_line(window, line)
        except CompanionError as error:
            questions.note_lost_accents(error)
            error.add_note(f"Stopped at line {number}, so that later lines don't go to the wrong player.")
            raise
    if window.session.pieces.events:
        warn(f"The input ended in the middle of a turn, so this was not saved: {window.session.pieces}")
    say(*all_sheets(window.session.record.game))


def take_line(window: Window, line: str) -> Listed | None:
    """Take a turn or do a job. Returns the numbered list, if the line brought one up."""
    if lines.is_blank(line):
        return None
    call = lines.read_call(window.session.seen, line)
    if call is None:
        _refuse_bare_file(window, line)
        return _show(window, lines.take_line(window.table, line))
    window.make_room()
    was_cleared = window.table.is_cleared
    try:
        listed = _do(window, call, line)
    finally:
        end_progress()
    if window.table.is_cleared and not was_cleared:
        raise TableClosed
    return listed


def _do(window: Window, call: lines.Call, line: str) -> Listed | None:
    if call.name == "help" and call.words and call.words[0] in COMMANDS:
        run_command(call.words[0], ["--help"], window)
    elif _is_for_a_shell(window, call):
        run_command(call.name, call.words, window)
    elif call.name == "more" and window.more:
        say(*window.more)
    else:
        if call.name == "more":
            say(*filter(None, [window.last_confirmation]), *window.last_news, *wording.notices(window.table.game))
        return _show(window, lines.take_line(window.table, line))
    return None


def _is_for_a_shell(window: Window, call: lines.Call) -> bool:
    """Whether a line has flags or files, which only a command takes. At the prompt, a sheet's file is asked about."""
    typed = JOBS[call.name].typed if call.name in JOBS else None
    if typed is None or call.name not in COMMANDS:
        return False
    is_asked_about = window.is_prompt and not call.words and call.name in ("export", "blank")
    return call.has_flags or (typed.names_files and not is_asked_about)


def _refuse_bare_file(window: Window, line: str) -> None:
    """Say what to do with a file that was dragged into the window."""
    is_a_file = re.search(r"[\\/].*\.\w", line) and os.path.isfile(split_words(line)[0])
    if is_a_file and not lines.is_turn(window.session.seen, line):
        raise UnreadableError("That is a file. Put catch-up before it to bring this game up to date, or check.")


def _show(window: Window, reply: Reply) -> Listed | None:
    if isinstance(reply, Begun):
        window.make_room(with_echo=False)
        say(*filter(None, [reply.sentence]))
        return list_choices(window, reply.comment) if reply.has_dice else None
    present(window, reply)
    return None


def list_choices(window: Window, comment: str = "") -> Listed:
    """Number the ways to write the dice that have been typed."""
    game, so_far = window.session.seen, window.session.pieces
    ways = dict(zip(_KEYS, taps.short_list(game, so_far, len(_KEYS)), strict=False))
    giving_up = taps.giving_up(game, so_far)
    labels = {key: _way_in_words(game, way) for key, way in ways.items()}
    labels["0"] = f" 0 in {giving_up.spot.label}" if giving_up.spot else "Miss"
    window.make_room(with_echo=False)
    say(*in_columns([Text.assemble((f" {key} ", "reverse"), f" {label}") for key, label in labels.items()]))
    return Listed({key: way.turn for key, way in ways.items()} | {"0": giving_up}, comment)


def _way_in_words(game: Game, way: taps.Way) -> str:
    parts = (f"{way.offer.score:>2} in {way.offer.spot.label}", wording.offer_effects(game, way.offer))
    return ", ".join(filter(None, parts))


def pick(window: Window, listed: Listed, number: str) -> None:
    """Write the choice with this number."""
    if number not in listed.turns:
        raise AmbiguousError(f"The list has no {number}, so nothing was written.")
    window.session.file.reload()
    window.session.check_up_to_date()
    present(window, write_turn(window.table, listed.turns[number], listed.comment))
