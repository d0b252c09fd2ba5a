"""The family's games over the years."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES
from companion.files.reading import read_bytes
from companion.record import folder
from companion.record.history.cache import Cache
from companion.record.history.copies import find_copies
from companion.record.history.summaries import Summary
from companion.record.home import DISCARDED, home
from companion.record.people import person_key
from companion.record.store import day_saved, read_whole
from companion.rules.errors import CompanionError, quote
from companion.rules.words import listed


class History(NamedTuple):
    #: Oldest first, after the undated ones, with copies included.
    games: list[Summary]
    #: The records that could not be read, and why. They never keep the others from counting.
    damaged: dict[Path, str]
    #: The games kept elsewhere whose files have gone.
    missing: list[Path]
    #: Each second copy of a game, and the one that counts.
    copies: dict[Path, Path]

    @property
    def counted(self) -> list[Summary]:
        return [game for game in self.games if game.path not in self.copies] if self.copies else self.games

    @property
    def people(self) -> list[str]:
        """Everybody who has played, as last spelt, and the latest first."""
        names: dict[str, str] = {}
        for game in reversed(self.games):
            for name in game.names:
                names.setdefault(person_key(name), name)
        return list(names.values())

    def nobody_called(self, name: str) -> str:
        players = f" The players are {listed(self.people)}." if self.games else ""
        return f"Nobody in any game is called {quote(name)}.{players}"


def read_history() -> History:
    """Read every game that this computer knows of."""
    games, damaged, cache = [], {}, Cache(home())
    for path in folder.all_games():
        try:
            games.append(with_day(cache.summary(read_whole(path), path), path))
        except CompanionError as error:
            damaged[path] = str(error)
    cache.save()
    games.sort(key=_when)
    return History(games, damaged, folder.missing_games(), find_copies(games))


def read_discarded() -> list[Summary]:
    """Read the discarded games, oldest first. One that is damaged is passed over."""
    games, cache = [], Cache(home() / DISCARDED)
    for path in folder.discarded_games():
        with suppress(CompanionError):
            games.append(with_day(cache.summary(read_bytes(path, RECORD_BYTES), path), path))
    cache.save()
    return sorted(games, key=_when)


def with_day(game: Summary, file: Path) -> Summary:
    """Date a record that has no date line by its file."""
    if game.has_date_line:
        return game
    return game._replace(started=day_saved(file), last_played=day_saved(file))


def _when(game: Summary) -> tuple[str, str, int]:
    """Give the key to sort by: the dates, and then the number that ends the name, which is the order of saving."""
    number = re.search(r"-([0-9]{1,4})\.mega$", game.path.name)
    return game.last_played, game.started, int(number[1]) if number else 1
