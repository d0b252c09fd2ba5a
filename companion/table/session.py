"""A game in use: every change is checked against what the players last saw, and then saved."""

from collections.abc import Callable, Sequence
from typing import Literal

from companion.record import folder
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.record.writer import appended
from companion.rules import standing
from companion.rules.errors import OutOfTurnError
from companion.rules.game import Game
from companion.rules.referee import Played, play
from companion.rules.turn import Action, Turn
from companion.table.backup.dated import back_up_if_due

#: One command; lines piped to `play`; or a person at the prompt.
Mode = Literal["command", "pipe", "prompt"]


class OutOfDateError(OutOfTurnError):
    def __init__(self, game: Game) -> None:
        super().__init__(
            f"The game was changed in another window, so nothing was written. Now: {standing.whose_turn(game)}."
        )


def _place_in_game(game: Game) -> tuple[object, ...]:
    return game.seat, game.phase, game.player.turns, game.player.rolls


class Session:
    def __init__(self, file: GameFile, mode: Mode = "command") -> None:
        self.file = file
        self.mode = mode
        #: The game as the players last saw it, which the file may since have left behind.
        self.seen = file.record.game
        #: The turn so far, when it comes in pieces.
        self.pieces = Turn()

    @property
    def record(self) -> Record:
        return self.file.record

    def refresh(self) -> str | None:
        """Note that the players are about to see the game. Gives the name of one whose half-typed turn is dropped.

        Such a turn survives a change to earlier ones, but not a change of whose turn it is.
        """
        old, self.seen = self.seen, self.record.game
        if not self.pieces.events or _place_in_game(old) == _place_in_game(self.seen):
            return None
        self.drop_pieces()
        return old.player.name

    def carry(self, pieces: Turn) -> None:
        """Hold the start of a turn, for the game as it now stands."""
        self.seen, self.pieces = self.record.game, pieces

    def drop_pieces(self) -> None:
        self.pieces = Turn()

    def change(self, rewrite: Callable[[Record], str], turn: Turn | None = None) -> Record:
        """Save a change, unless it was meant for a game that has moved on. Returns the record before it."""

        def checked(record: Record) -> str:
            self.check_up_to_date(turn)
            return rewrite(record)

        return self._save(checked, turn)

    def add_lines_to(self, text: str, lines: Sequence[str]) -> None:
        """Save a change that the players were shown and agreed to, unless the record's text has changed since."""

        def rewrite(record: Record) -> str:
            if record.text != text:
                raise OutOfDateError(record.game)
            return appended(record, lines)

        self._save(rewrite)

    def _save(self, rewrite: Callable[[Record], str], turn: Turn | None = None) -> Record:
        def with_table_noted(record: Record) -> str:
            text = rewrite(record)
            if turn and self.mode == "command":  # a turn in a named game is a choice to play it
                folder.put_on_table(self.file.path)  # first, or a failure here would send the next turn to another game
            else:
                folder.hold_current()
            return text

        before = self.file.change(with_table_noted)
        if turn:
            self.drop_pieces()
        folder.keep_listed(self.file.path)
        back_up_if_due(is_an_occasion=self.record.game.is_over)
        return before

    def check_up_to_date(self, turn: Turn | None = None) -> None:
        """Raise OutOfDateError if another window has changed the game, unless it is clear whose turn this is."""
        game = self.record.game
        if self.mode == "command" or game == self.seen:
            return
        same_player = self.mode == "pipe" and game.player.name == self.seen.player.name
        if not turn or self.pieces.events or turn.action is Action.VETO or not (turn.name or same_player):
            raise OutOfDateError(game)

    def write(self, turn: Turn, comment: str = "") -> Played:
        """Have the referee judge a whole turn, and save it."""
        remarks = comment.split()
        note = "  # " + " ".join(remarks) if remarks else ""
        note = "".join(char if char.isprintable() else "?" for char in note)
        before = self.change(lambda record: appended(record, [f"{play(record.game, turn).turn}{note}"]), turn)
        return play(before.game, turn)
