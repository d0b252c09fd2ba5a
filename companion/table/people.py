"""Who is at the table, and what they are called."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import History
from companion.record.people import find_person, likely_meant, person_key
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.record.writer import appended, rename_lines, seat_lines
from companion.rules.errors import CompanionError, IllegalError, Remedy
from companion.rules.game import Game
from companion.rules.names import checked_name, name_key
from companion.rules.seats import Seats, with_seats
from companion.rules.words import listed
from companion.table.session import OutOfDateError, Session


class Seating(NamedTuple):
    """A question: shall the seats change like this?"""

    before: Game
    after: Game

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.after.seated]

    @property
    def joining(self) -> list[str]:
        return [name for name in self.names if name not in self.before.names]

    @property
    def leaving(self) -> list[str]:
        return [player.name for player in self.before.seated if player.name not in self.names]

    @property
    def is_a_change(self) -> bool:
        return self.names != [player.name for player in self.before.seated]


class Renaming(NamedTuple):
    """A question: shall this name change in these games?"""

    old: str
    new: str
    games: list[Path]
    #: The games that somebody already has under the new name.
    merges_with: int


def read_seats(words: Sequence[str], game: Game) -> list[str]:
    """Read names that spaces or commas part. A player's own name of several words needs no quotes."""
    words = [for_people(word) for word in words]
    if any("," in word and not find_person(word, game.names) for word in words):
        typed = [name.strip() for name in " ".join(words).split(",") if name.strip()]
        return [find_person(name, game.names) or name for name in typed]
    names = []
    while words:
        size = next((size for size in range(len(words), 1, -1) if find_person(" ".join(words[:size]), game.names)), 1)
        names.append(find_person(name := " ".join(words[:size]), game.names) or name)
        words = words[size:]
    return names


def propose_seats(game: Game, names: Sequence[str]) -> Seating:
    seating = Seating(game, with_seats(game, Seats(tuple(names))))
    if game.is_over and (seating.joining or seating.leaving):
        remedy = Remedy("To start another: companion play")
        raise IllegalError("The game is over, so nobody can join it or leave it.", remedy=remedy)
    return seating


def change_seats(session: Session, seating: Seating) -> None:
    session.file.reload()
    if session.record.game != seating.before:
        raise OutOfDateError(session.record.game)
    session.add_lines_to(session.record.text, seat_lines(seating.names))


def slips(names: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """Map each new name that is one slip away from a known player's to that player, unless they are named too."""
    meant = {name: likely_meant(name, known) for name in names}
    return {name: other for name, other in meant.items() if other and not find_person(other, names)}


def rename_in_game(session: Session, old: str, new: str) -> str:
    """Rename a player throughout one game. Returns the name as it was spelt there."""
    old, new = for_people(old), checked_name(for_people(new))
    before = session.change(lambda record: _renamed(record, old, new))
    return _player_called(before.game, old)


def _player_called(game: Game, name: str) -> str:
    return find_person(name, game.names) or game.named(name).name


def _renamed(record: Record, old: str, new: str) -> str:
    old = _player_called(record.game, old)
    if old == new:
        raise IllegalError(f"{old} is spelt that way already.")
    if other := find_person(new, [name for name in record.game.names if name != old]):
        raise IllegalError(f"{other} plays in this game too. Give {old} a name of their own.")
    return appended(record, rename_lines(old, new))


def propose_renaming(history: History, old: str, new: str) -> Renaming:
    """Find the games in which a name has to change. After a run that was cut short, those are the rest."""
    old, new = for_people(old), checked_name(for_people(new))
    found = [(game, name) for game in history.games if (name := find_person(old, game.names)) and name != new]
    both = [game for game, name in found if find_person(new, [each for each in game.names if each != name])]
    if both:
        raise IllegalError(
            f"{old} and {new} both play in {listed(folder.name_of(game.path) for game in both[:3])}, so they are two "
            "people, and nothing was changed.",
            remedy=Remedy("Rename one of them there with {}, or discard that game.", "game"),
        )
    if not any(person_key(old) in player.known_as for game in history.games for player in game.players):
        raise IllegalError(history.nobody_called(old))
    is_merge = name_key(old) != name_key(new)
    merges_with = sum(is_merge and new in game.names for game in history.counted)
    return Renaming(old, new, [game.path for game, _ in found], merges_with)


def rename_everywhere(renaming: Renaming) -> list[CompanionError]:
    """Rename in one game after another, each saved whole. Returns why any game was left as it was."""
    folder.hold_current()
    failures = []
    for path in renaming.games:
        try:
            GameFile(path).change(lambda record: _renamed(record, renaming.old, renaming.new))
        except CompanionError as error:
            failures.append(error)
    return failures
