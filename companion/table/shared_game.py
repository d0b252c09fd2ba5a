"""One game on several screens at once. Each change names the version of the game that it was meant for."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from os import fsencode
from os.path import realpath
from pathlib import Path
from threading import Lock

from companion.record import folder
from companion.record.history.summaries import digest
from companion.record.store import GameFile
from companion.rules.errors import UnreadableError
from companion.rules.turn import Turn
from companion.table.session import OutOfDateError, Session


def tag_of(path: Path) -> str:
    """Give the short code that stands for a game on the page, since no request may name a file."""
    return digest(fsencode(realpath(path)), 6)


def path_tagged(tag: str) -> Path:
    if path := next((path for path in folder.all_games() if tag_of(path) == tag), None):
        return path
    raise UnreadableError("That game is no longer here. Choose another.")


class Visit(Session):
    """A session that lasts for one tap. A record only grows, so even an undo gives a version that is new."""

    def __init__(self, file: GameFile, meant_for: str) -> None:
        super().__init__(file, "prompt")
        self.meant_for, self.tag = meant_for, tag_of(file.path)

    @property
    def version(self) -> str:
        return f"{self.tag}-{digest(self.record.text.encode('utf-8'), 6)}"

    def is_game_of(self, version: str) -> bool:
        return version.startswith(self.tag)

    def check_up_to_date(self, turn: Turn | None = None) -> None:
        """Refuse even a turn that names its player, since it may be a second try at one that was saved."""
        if self.version != self.meant_for:
            raise OutOfDateError(self.record.game)


class SharedGame:
    """The game on the table, which every screen shows."""

    def __init__(self) -> None:
        self._file: GameFile | None = None
        self._switching = Lock()

    def visit(self, meant_for: str = "") -> Visit | None:
        """Open the game as it now stands. Each visit has a copy of its own, so none waits for another."""
        file = copy(self._file)
        if (path := folder.game_on_table()) is None:
            return None
        file = file if file and file.path == path else GameFile(path)
        file.reload()
        self.keep(visit := Visit(file, meant_for))
        return visit

    def keep(self, visit: Visit) -> None:
        """Keep what a visit has read or saved, so that the next need not judge those turns again."""
        self._file = copy(visit.file)

    @contextmanager
    def unchanged_since(self, tag: str) -> Iterator[None]:
        """Hold the table for one screen. It is refused if another game has been put there since that screen looked."""
        with self._switching:
            if tag != self.tag:
                raise UnreadableError("Another game has just been put on the table, so nothing was done.")
            yield

    @property
    def tag(self) -> str:
        path = folder.current_game()
        return tag_of(path) if path else ""
