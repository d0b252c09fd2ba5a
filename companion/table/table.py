"""What every job works on: the game in hand, and what it needs to know of the front end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion.record import folder
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.rules.errors import Remedy
from companion.rules.game import Game
from companion.rules.words import listed
from companion.table.replies import Done, Link, Reply
from companion.table.session import Mode, Session

#: Is told what is being done, and the share of it that is over.
Progress = Callable[[str, float], None]


@dataclass(eq=False, repr=False)
class Table:
    """The game in hand, and the front end that is asking."""

    #: A game's name or path. By default, the game on the table. It is opened only when a job needs it.
    named: str | None = None
    mode: Mode = "command"
    progress: Progress = lambda _label, _share: None
    #: Whether the players tap buttons; and whether they are at this computer, and so may name its folders.
    is_touch: bool = False
    is_local: bool = True
    opened: Session | None = None

    @property
    def session(self) -> Session:
        if self.opened is None:
            self.opened = Session(folder.open_game(self.named), self.mode)
        return self.opened

    @property
    def record(self) -> Record:
        """The game's record as it now stands."""
        if self.opened:
            self.opened.file.reload()
        return self.session.record

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def path(self) -> Path:
        return self.session.file.path

    @property
    def has_game(self) -> bool:
        return bool(self.opened or self.named or folder.current_game())

    def at(self, path: Path) -> "Table":
        """Give a table with another game in hand. That does not put it on the table."""
        return replace(self, named=str(path.absolute()), mode="command", opened=None)

    def to_do(self, word: str) -> str:
        """Say how these players undo, redo or veto."""
        return f"tap {word.title()}" if self.is_touch else f"type {word}"

    def changed(self, sentence: str, news: Sequence[str] = (), way_back: str = "") -> Done:
        """Confirm a change to the game in hand. `way_back` is undo or redo, if that is worth saying."""
        if not way_back:
            return Done(sentence, news, is_of_game=True)
        purpose = "To take this back" if way_back == "undo" else "To have it back"
        is_on_table = folder.is_on_table(self.path)
        words = f"{purpose}, {self.to_do(way_back)}."
        is_being_played = is_on_table if self.is_touch else self.mode != "command"
        if is_being_played:
            return Done(sentence, [*news, words], is_of_game=True)
        elsewhere = Remedy(f"{purpose}, run {way_back} with {{}}.", "game", (folder.name_of(self.path),))
        link = Link("Take that back" if way_back == "undo" else "Put it back", self._stepping(way_back))
        return Done(sentence, news, is_of_game=True, tips=[Remedy(words) if is_on_table else elsewhere], links=[link])

    def _stepping(self, word: str) -> Callable[[], Reply]:
        """Give a function that undoes or redoes one step, unless the game has changed since now."""
        text = self.record.text

        def step() -> Reply:
            self.session.add_lines_to(text, [word])
            return self.changed("That is taken back." if word == "undo" else "That is put back.")

        return step

    def moved_to(self) -> Path | None:
        """Give the game on the table, if it is no longer the one in hand."""
        current = folder.current_game()
        return current if current and not folder.is_same_file(current, self.path) else None

    def follow(self) -> str | None:
        """Take the game that is now on the table in hand, and say so. None if the table has not changed."""
        if (path := self.moved_to()) is None:
            return None
        self.opened = Session(GameFile(path), self.mode)
        return table_changed(self.opened.record.game)

    @property
    def is_cleared(self) -> bool:
        """Whether the game on the table has been discarded."""
        return folder.was_discarded()


def table_changed(game: Game) -> str:
    return f"The game on the table has changed. It is now that of {listed(game.names)}."
