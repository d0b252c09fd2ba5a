"""A session on the screen: what was last confirmed, and drawing the table after each change."""

from collections.abc import Sequence

import typer

from companion.cli import questions
from companion.cli.output import say, say_from_top, text, warn
from companion.cli.views.game_screen import sheets_alone, table_screen
from companion.record import folder
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.table.session import Mode, Session
from companion.table.wording import turns as wording


class TableClosed(BaseException):
    """The game at the table was discarded. Like an exit, this passes the handlers that keep the prompt up."""


class Window:
    """A session as a terminal shows it: in one command, on piped lines, or at the prompt."""

    def __init__(self, file: GameFile, mode: Mode = "command") -> None:
        self.session = Session(file, mode)
        self.last_confirmation = ""
        self.last_news: Sequence[str] = ()
        #: What `more` adds to those.
        self.more: Sequence[str] = ()
        #: The line that was typed at the prompt, until it has been shown.
        self.echo = ""

    @classmethod
    def of(cls, context: typer.Context, game: str | None) -> "Window":
        """Give the window that a command was typed in, or else one on the game that --game names."""
        if isinstance(context.obj, Window) and game is None:
            context.obj.session.file.reload()
            return context.obj
        return cls(folder.open_game(game))

    @property
    def record(self) -> Record:
        return self.session.record

    def refresh(self) -> None:
        """Bring the session up to the game as it stands, and say if that drops a half-typed turn."""
        warn(*self._refreshed())

    def _refreshed(self) -> list[str]:
        """Refresh the session, and forget what was said about an older game. Gives any notice of a dropped turn."""
        if self.record.game != self.session.seen:
            self.last_confirmation, self.last_news, self.more = "", [], ()
        name = self.session.refresh()
        return [f"The turn that {name} had begun is dropped, since it is no longer that turn."] if name else []

    def report(self, confirmation: str = "", news: Sequence[str] = (), more: Sequence[str] = ()) -> None:
        """Confirm a change. Except in a pipe, the table is drawn too."""
        if self.record.game.is_over and not self.session.seen.is_over:
            from companion.table.wording.record_book import record_news

            news = [*record_news(self.session.file.path), *news]
        if self.session.mode == "prompt":
            news = [*news, *self._refreshed()]
        else:
            self.refresh()
        self.last_confirmation, self.last_news, self.more = confirmation, news, more
        if self.session.mode == "pipe":
            say(confirmation, *(f"  {item}" for item in (*news, *wording.notices(self.session.seen))))
        elif self.session.mode == "prompt":
            say_from_top(table_screen(self.record, confirmation, news, fitted=True))
        else:
            say(*table_screen(self.record, confirmation, news, fitted=False))

    def make_room(self, with_echo: bool = True) -> None:
        """Redraw just the sheets and the typed line, so that a short reply fits below. This happens once a line."""
        echo, self.echo = self.echo, ""
        if echo:
            sheets = sheets_alone(self.record) if self.record.game == self.session.seen else []
            say_from_top([*sheets, *[text(echo, "dim")] * with_echo])

    def redraw(self) -> None:
        """Draw the table again. A stray Enter must not take away what is still to be copied to paper."""
        self.session.file.reload()
        if self.record.game == self.session.seen:
            self.report(self.last_confirmation, self.last_news, self.more)
        else:
            self.report("Another window changed the game.")


def can_ask(window: Window | None) -> bool:
    """Whether somebody is there to answer a question."""
    return questions.has_terminal() and not (window and window.session.mode == "pipe")


def agreed(question: str, yes: bool, window: Window | None = None) -> bool:
    """Ask before a change, unless --yes was given or there is nobody to ask."""
    if yes or not can_ask(window) or questions.confirm(question):
        return True
    say("Nothing was changed.")
    return False
