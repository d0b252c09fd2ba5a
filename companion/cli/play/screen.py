"""A session on the screen: what was last confirmed, and drawing the table after each change."""

from collections.abc import Sequence

import typer

from companion.cli import questions
from companion.cli.output import say, warn
from companion.cli.views.game_screen import table_screen
from companion.record import folder
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.table.session import Mode, Session
from companion.table.wording import turns as wording


class TableClosed(BaseException):
    """The game at the table was discarded. Like an exit, this passes the handlers that keep the prompt up."""


class Window:
    def __init__(self, file: GameFile, mode: Mode = "command") -> None:
        self.session = Session(file, mode)
        self.last_confirmation = ""
        self.last_news: list[str] = []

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
        """Bring the session up to the game as it stands, and forget what was said about an older one."""
        refreshed = self.session.refresh()
        if refreshed.has_changed:
            self.last_confirmation, self.last_news = "", []
        if refreshed.dropped_for:
            warn(f"The turn that {refreshed.dropped_for} had begun is dropped, since it is no longer that turn.")

    def report(self, confirmation: str = "", news: Sequence[str] = ()) -> None:
        """Confirm a change. Except in a pipe, the table is drawn too."""
        if self.record.game.is_over and not self.session.seen.is_over:
            from companion.table.wording.record_book import record_news

            news = [*record_news(self.session.file.path), *news]
        self.refresh()
        self.last_confirmation, self.last_news = confirmation, list(news)
        if self.session.mode == "pipe":
            say(confirmation, *(f"  {item}" for item in (*news, *wording.notices(self.session.seen))))
        else:
            say(*table_screen(self.record, confirmation, news, fitted=self.session.mode == "prompt"))

    def redraw(self) -> None:
        """Draw the table again. A stray Enter must not take away what is still to be copied to paper."""
        self.session.file.reload()
        if self.record.game == self.session.seen:
            self.report(self.last_confirmation, self.last_news)
        else:
            self.report("Another window changed the game.")


def agreed(question: str, yes: bool, window: Window | None = None) -> bool:
    """Ask before a change, unless --yes was given or there is nobody to ask."""
    is_piped = window is not None and window.session.mode == "pipe"
    if yes or is_piped or not questions.has_terminal() or questions.confirm(question):
        return True
    say("Nothing was changed.")
    return False
