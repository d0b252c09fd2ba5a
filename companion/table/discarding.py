"""Taking a game out of the lists and the records. Its file is kept."""

from pathlib import Path
from typing import NamedTuple

from companion.record import folder
from companion.record.history.games import read_history
from companion.record.history.summaries import Summary
from companion.rules.errors import UnreadableError


class Discarding(NamedTuple):
    """A question: shall this game be discarded?"""

    path: Path
    #: None if its file is damaged or missing.
    summary: Summary | None
    #: Other copies of the same game, which stay.
    copies: list[Path]


def propose_discarding(game: str | None) -> Discarding:
    wanted = folder.game_on_table() if game is None else folder.path_of(game)
    if wanted is None:
        raise UnreadableError("There is no game to discard.")
    history = read_history()
    listed = [*(each.path for each in history.games), *history.damaged, *history.missing]
    path = next((each for each in listed if folder.is_same_file(each, wanted)), None)
    if path is None:
        raise UnreadableError(f"{game or wanted} is not among the games here. To see them, run: companion games")
    original = history.copies.get(path, path)
    copies = [each.path for each in history.games if history.copies.get(each.path, each.path) == original]
    summary = next((each for each in history.games if each.path == path), None)
    return Discarding(path, summary, [each for each in copies if each != path])
