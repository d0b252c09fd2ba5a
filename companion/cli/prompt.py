"""The prompt: history, completion, and a live line that shows what the typed dice can score."""

from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.shortcuts import CompleteStyle

from companion.cli.output import complain, say, text, unexpected, warn
from companion.cli.repl import LEAVE, OWN_WORDS, TABLE_COMMANDS, CommandFailedError, is_command, take_line
from companion.cli.views import messages
from companion.cli.views.help import usual_entry
from companion.cli.window import Window
from companion.files.reading import split_lines
from companion.record.notation import read_turn, without_comment
from companion.record.typed import usual_meaning
from companion.rules.errors import CompanionError, IllegalError
from companion.rules.house import HAND, SETTINGS
from companion.rules.referee import play
from companion.rules.turn import Action, Call
from companion.rules.words import count
from companion.table.session import OutOfDateError
from companion.table.summary import DOT
from companion.table.turn_entry import dice_in, joined

_TURN_WORDS = tuple(each.value for each in (*Call, *Action) if each is not Action.SCORE)


class _Words(Completer):
    def __init__(self, window: Window) -> None:
        self._window = window

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterable[Completion]:
        *earlier, word = document.text_before_cursor.lower().split(" ")
        game = self._window.session.seen
        of_a_turn = (*(row.key for row in game.shape.rows), *_TURN_WORDS)
        words: Iterable[str] = (*of_a_turn, *TABLE_COMMANDS, *OWN_WORDS)
        if earlier:
            settings = (*SETTINGS, *(HAND + row.key for row in game.shape.lower))
            words = ("set", *settings) if earlier[0] == "rules" else of_a_turn
            words = (*words, *game.names) if earlier[0] in ("fix", "insert", "seat", "rename") else words
        return [Completion(each, -len(word)) for each in words if each.lower().startswith(word)]


def live_line(window: Window, line: str) -> str:
    """What Enter would write; or else what the dice can score; or else what can be typed."""
    game = window.session.seen
    if game.is_over:
        return DOT.join(("export game.pdf", "review", "show", "undo", "quit"))
    if not is_command(window, line):
        try:
            turn = usual_meaning(game, joined(window.session.pieces, read_turn(line, game.shape)))
            if turn.action:
                return f"Enter writes {messages.written(play(game, turn))}"
        except IllegalError as error:
            return error.message
        except CompanionError:
            pass
        if dice := dice_in(line, game) or window.session.pieces.dice:
            return messages.fits(game, dice)
    return DOT.join(
        (f"Type dice and a row: {usual_entry(game.rules)}", "help", "more", "undo", "? for the coach", "quit")
    )


def run_prompt(window: Window) -> None:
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
        live = text(live_line(window, session.default_buffer.text))
        live.truncate(session.output.get_size().columns - 1)
        return [("ansicyan", live.plain), ("", "\n"), ("bold", label())]

    started = ""
    while True:
        try:
            lines = [line for line in split_lines(session.prompt(message, default=started)) if line.strip()] or [""]
            for taken, line in enumerate(lines, 1):  # there are several when they were pasted
                say(text(label() + line, "dim"))
                if without_comment(line).lower() in LEAVE:
                    return
                answer = _answer(window, line)
                started = answer or ""
                if answer is None and taken < len(lines):
                    warn(
                        f"{count(len(lines) - taken, 'more line')} left out, so that no turn goes to the wrong player."
                    )
                    break
        except (KeyboardInterrupt, EOFError):
            return


def _answer(window: Window, line: str) -> str | None:
    """The start of the next line, as `take_line` gives it; or None if this one was refused."""
    try:
        if line.strip():
            return take_line(window, line)
        window.redraw()
        return ""
    except OutOfDateError:
        window.report("NOT WRITTEN: another window changed the game. Check whose turn it is.")
    except CommandFailedError:
        pass
    except CompanionError as error:
        complain(error)
    except EOFError:
        raise
    except Exception as error:  # whatever it was, the game is on disk and the table should stay up
        warn(unexpected(error))
    return None
