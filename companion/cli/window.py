"""A table on the screen: what was last confirmed, and drawing the game after each change."""

from collections.abc import Sequence

import typer

from companion.cli import questions
from companion.cli.output import say, say_from_top, text, warn
from companion.cli.views.game_screen import sheets_alone, table_screen
from companion.cli.views.progress import show_progress
from companion.table.notices import take_notices
from companion.table.session import Mode, Session
from companion.table.table import Table
from companion.table.wording import turns as wording


class TableClosed(BaseException):
    """The game at the table was discarded. Like an exit, this passes the handlers that keep the prompt up."""


class Window:
    """A table as a terminal shows it: in one command, on piped lines, or at the prompt."""

    def __init__(self, game: str | None = None, mode: Mode = "command") -> None:
        self.table = Table(game, mode, show_progress)
        self.last_confirmation = ""
        self.last_news: Sequence[str] = ()
        #: What `more` adds to those.
        self.more: Sequence[str] = ()
        #: The line that was typed at the prompt, until it has been shown.
        self.echo = ""
        if mode != "command":
            self.refresh()  # which opens the game, so that later changes to it are noticed

    @classmethod
    def of(cls, context: typer.Context, game: str | None = None) -> "Window":
        """Give the window that a command was typed in, or else one on the game that --game names."""
        return context.obj if isinstance(context.obj, Window) and game is None else cls(game)

    @property
    def session(self) -> Session:
        return self.table.session

    @property
    def is_prompt(self) -> bool:
        return self.table.mode == "prompt"

    @property
    def can_ask(self) -> bool:
        """Whether somebody is there to answer a question."""
        return questions.has_terminal() and self.table.mode != "pipe"

    def refresh(self) -> None:
        """Bring the session up to the game as it stands, and say if that drops a half-typed turn."""
        warn(*self._refreshed())

    def _refreshed(self) -> list[str]:
        """Refresh the session, and forget what was said about an older game. Gives any notice of a dropped turn."""
        if self.session.record.game != self.session.seen:
            self.last_confirmation, self.last_news, self.more = "", [], ()
        name = self.session.refresh()
        return [f"The turn that {name} had begun is dropped, since it is no longer that turn."] if name else []

    def report(self, confirmation: str = "", news: Sequence[str] = (), more: Sequence[str] = ()) -> None:
        """Confirm a change. Except in a pipe, the table is drawn too."""
        record = self.table.record
        if record.game.is_over and not self.session.seen.is_over:
            from companion.table.wording.record_book import record_news

            news = [*record_news(self.table.path), *news]
        if self.is_prompt:
            news = [*take_notices(), *news, *self._refreshed()]
        else:
            self.refresh()
        self.last_confirmation, self.last_news, self.more = confirmation, news, more
        if self.table.mode == "pipe":
            say(confirmation, *(f"  {item}" for item in (*news, *wording.notices(record.game))))
        elif self.is_prompt:
            say_from_top(table_screen(record, confirmation, news, fitted=True))
        else:
            say(*table_screen(record, confirmation, news, fitted=False))

    def make_room(self, with_echo: bool = True) -> None:
        """Redraw just the sheets and the typed line, so that a short reply fits below. This happens once a line."""
        echo, self.echo = self.echo, ""
        if echo:
            record = self.session.record
            sheets = sheets_alone(record) if record.game == self.session.seen else []
            say_from_top([*sheets, text(echo, "dim")] if with_echo else sheets)

    def redraw(self) -> None:
        """Draw the table again. A stray Enter must not take away what is still to be copied to paper."""
        if self.table.game == self.session.seen:
            self.report(self.last_confirmation, self.last_news, self.more)
        else:
            self.report("Another window changed the game.")
