"""The prompt: history, completion, and a live line that shows what the typed dice can score."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.shortcuts import CompleteStyle

from companion.cli import paste
from companion.cli.dispatch import CommandFailedError
from companion.cli.output import complain, text, unexpected, warn
from companion.cli.play.lines import Listed, list_choices, pick, take_line
from companion.cli.window import TableClosed, Window
from companion.files.reading import split_lines
from companion.rules.dice import spell
from companion.rules.errors import CompanionError
from companion.rules.house import HAND, SETTINGS
from companion.rules.standing import DOT
from companion.rules.turn import Action, Call
from companion.rules.words import count
from companion.table.jobs.lines import LEAVE, WORDS, is_leaving, read_call
from companion.table.session import OutOfDateError
from companion.table.wording.help import usual_entry
from companion.table.wording.preview import preview

_TURN_WORDS = tuple(each.value for each in (*Call, *Action) if each is not Action.SCORE)
_RULES_WORDS = ("set", "keep", "add", "remove", "past", "restore", "share")


class _Words(Completer):
    def __init__(self, window: Window) -> None:
        self._window = window

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterable[Completion]:
        *earlier, word = document.text_before_cursor.lower().split(" ")
        game = self._window.session.seen
        of_a_turn = (*(row.key for row in game.shape.rows), *_TURN_WORDS)
        words: Iterable[str] = (*of_a_turn, *WORDS, *LEAVE)
        if earlier:
            settings = (*SETTINGS, *(HAND + row.key for row in game.shape.lower))
            words = (*_RULES_WORDS, *settings) if earlier[0] == "rules" else of_a_turn
            words = (*words, *game.names) if earlier[0] in ("fix", "insert", "seat", "rename") else words
        return [Completion(each, -len(word)) for each in words if each.lower().startswith(word)]


def live_line(window: Window, line: str, listed: Listed | None = None) -> str:
    """Say what Enter would write; or else what the dice can score; or else what can be typed."""
    game = window.session.seen
    if window.table.moved_to():
        return "Another game has been put on the table. Press Enter to see it."
    if game.is_over:
        return DOT.join(("export game.pdf", "review", "show", "undo", "quit"))
    if listed and not line.strip():
        return f"{spell(window.session.pieces.dice or ())}: type a number and Enter; or a row, or the next roll"
    picked = listed.turns.get(line.strip()) if listed else None
    if not read_call(game, line) and (words := preview(window.session, line, picked)):
        return words
    return DOT.join(
        (f"Type dice and a row: {usual_entry(game.rules)}", "help", "more", "undo", "? for the coach", "quit")
    )


def run_prompt(window: Window) -> bool:
    """Take lines until the players leave. True if they typed a word for that, and not Ctrl-C or Ctrl-D."""
    session: PromptSession[str] = PromptSession(
        completer=_Words(window),
        complete_style=CompleteStyle.READLINE_LIKE,
        reserve_space_for_menu=0,
        erase_when_done=True,
    )

    def label() -> str:
        carried = [str(event) for event in window.session.pieces.events]
        name = "" if window.session.seen.is_over else window.session.seen.player.name
        return f"{name} [{' '.join(carried)}]> " if carried else f"{name}> "

    def message() -> StyleAndTextTuples:
        live = text(live_line(window, session.default_buffer.text, listed))
        live.truncate(session.output.get_size().columns - 1)
        return [("ansicyan", live.plain), ("", "\n"), ("bold", label())]

    async def watch_the_table() -> None:
        """Have a change of game show with no key pressed. Nothing is drawn till then, or scrolling back would end."""
        while not window.table.moved_to():
            await asyncio.sleep(1)
        session.app.invalidate()

    def start_watching() -> None:
        session.app.create_background_task(watch_the_table())

    listed: Listed | None = None
    paste.stop_guessing()
    with suppress(KeyboardInterrupt, EOFError):
        while True:
            typed = session.prompt(message, pre_run=start_watching)
            lines = [line for line in split_lines(typed) if line.strip()] or [""]
            rest = paste.waiting_keys()  # held aside, so that a pasted turn is never taken as an answer
            for taken, line in enumerate(lines, 1):  # there are several when the terminal marked them as a paste
                window.echo = label() + line
                if is_leaving(line):
                    paste.put_back(rest)
                    return True
                try:
                    _stay_at_the_table(window, is_line_typed=bool(line))
                    listed = _answer(window, line, listed)
                    _stay_at_the_table(window, is_line_typed=False)
                except EOFError:
                    raise
                except Exception as error:  # whatever it was, the game is on disk and the table should stay up
                    _refuse(window, error, len(lines) - taken, rest)
                    listed = (
                        None if isinstance(error, OutOfDateError | CommandFailedError | _TableChangedError) else listed
                    )
                    break
            else:
                paste.put_back(rest)
    return False


class _TableChangedError(CompanionError):
    """The prompt has gone over to another game, and has said so."""


def _stay_at_the_table(window: Window, is_line_typed: bool) -> None:
    """Follow the table to another game. A line that was typed for the one before is never taken."""
    if window.table.is_cleared:
        warn("The game on the table was discarded, so nothing was written.")
        raise TableClosed
    if changed := window.table.follow():
        window.report(f"NOT WRITTEN. {changed}" if is_line_typed else changed)
        raise _TableChangedError(changed)


def _answer(window: Window, line: str, listed: Listed | None) -> Listed | None:
    """Take a line. Returns the numbered list, if one is up after it."""
    typed = line.partition("#")[0].strip()
    if re.fullmatch("[0-9]", typed) and window.session.pieces.dice:
        if not listed:  # other things have been shown since, so the number may be a guess
            return list_choices(window)
        pick(window, listed, typed)
    elif line.strip():
        return take_line(window, line)
    elif listed:
        return listed
    else:
        window.redraw()
    return None


def _refuse(window: Window, error: Exception, lines_left: int, rest: list[KeyPress]) -> None:
    """Say why a line was refused, and leave out whatever was pasted after it."""
    is_said = isinstance(
        error, CommandFailedError | _TableChangedError
    )  # so keys that come only now may be a reply to it
    left_out = lines_left + (paste.drop_rest(rest) if rest or not is_said else 0)
    if isinstance(error, OutOfDateError):
        window.report("NOT WRITTEN: another window changed the game. Check whose turn it is.")
    elif not isinstance(error, CompanionError):
        warn(unexpected(error))
    elif not is_said:
        window.make_room()
        complain(error)
    if left_out:
        warn(f"{count(left_out, 'more line')} left out, so that no turn goes to the wrong player.")
