"""A game in use: every change is checked, saved, and only then confirmed."""

from collections.abc import Callable, Sequence
from typing import Literal

import typer

from companion.cli import telling
from companion.cli.output import say, warn
from companion.cli.screen import table_screen
from companion.record import folder
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.record.writer import appended
from companion.rules.errors import OutOfTurnError
from companion.rules.game import Game
from companion.rules.referee import play
from companion.rules.turn import Action, Turn

#: One command; lines piped to `play`; or a person at the prompt.
Mode = Literal["command", "pipe", "prompt"]


class OutOfDateError(OutOfTurnError):
    def __init__(self, game: Game) -> None:
        super().__init__(
            f"The game was changed in another window, so nothing was written. Now: {telling.whose_turn(game)}."
        )


def _whose_turn(game: Game) -> tuple[object, ...]:
    return game.seat, game.phase, game.player.turns, game.player.rolls


class Table:
    def __init__(self, file: GameFile, mode: Mode = "command") -> None:
        self.file = file
        self.mode = mode
        #: The game as the players last saw it, which the file may since have left behind.
        self.seen = file.record.game
        #: The turn so far, when it comes in pieces, and whether a jinx was called in it.
        self.pieces = Turn()
        self.jinx = False
        self.last_confirmation = ""
        self.last_news: list[str] = []

    @classmethod
    def of(cls, context: typer.Context, game: str | None) -> "Table":
        """The table that a command was typed at, or else the game that --game names."""
        if isinstance(context.obj, Table) and game is None:
            context.obj.file.reload()
            return context.obj
        return cls(folder.open_game(game))

    @property
    def record(self) -> Record:
        return self.file.record

    def catch_up(self) -> None:
        """The players are about to see the game as it stands. A turn under way survives a change to earlier ones."""
        old, self.seen = self.seen, self.record.game
        if old != self.seen:
            self.last_confirmation, self.last_news = "", []
        if (self.pieces.events or self.jinx) and _whose_turn(old) != _whose_turn(self.seen):
            warn(f"The turn that {old.player.name} had begun is dropped, since it is no longer that turn.")
            self.drop_pieces()

    def drop_pieces(self) -> None:
        self.pieces, self.jinx = Turn(), False

    def change(self, rewrite: Callable[[Record], str], turn: Turn | None = None) -> Record:
        """Save a change, unless it was meant for a game that has moved on. Returns the record before it."""

        def checked(record: Record) -> str:
            self.check_up_to_date(turn)
            return rewrite(record)

        before = self.file.change(checked)
        if turn:
            self.drop_pieces()
        folder.remember(self.file.path)
        return before

    def check_up_to_date(self, turn: Turn | None = None) -> None:
        """A turn may still go in if it can only be for the player that its typist had in mind."""
        game = self.record.game
        if self.mode == "command" or game == self.seen:
            return
        same_player = self.mode == "pipe" and game.player.name == self.seen.player.name
        if not turn or self.pieces.events or turn.action is Action.VETO or not (turn.name or same_player):
            raise OutOfDateError(game)

    def write(self, turn: Turn, comment: str = "") -> None:
        remarks = ["jinx", *comment.split()] if self.jinx else comment.split()
        note = "  # " + " ".join(remarks) if remarks else ""
        note = "".join(char if char.isprintable() else "?" for char in note)
        before = self.change(lambda record: appended(record, [f"{play(record.game, turn).turn}{note}"]), turn)
        played = play(before.game, turn)
        self.report(telling.confirmation(played), telling.news(played))

    def report(self, confirmation: str = "", news: Sequence[str] = ()) -> None:
        self.catch_up()
        self.last_confirmation, self.last_news = confirmation, list(news)
        if self.mode == "pipe":
            say(confirmation, *(f"  {item}" for item in (*news, *telling.notices(self.seen))))
        else:
            say(*table_screen(self.record, confirmation, news, fitted=self.mode == "prompt"))

    def redraw(self) -> None:
        """A stray Enter must not take away what is still to be copied to paper."""
        self.file.reload()
        if self.record.game == self.seen:
            self.report(self.last_confirmation, self.last_news)
        else:
            self.report("Another window changed the game.")
