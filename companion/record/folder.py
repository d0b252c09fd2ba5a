"""The games folder: where games are kept, what they are called, and which was played last."""

import os
import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from pathlib import Path

from companion.files.days import UNKNOWN, Day
from companion.files.names import for_disk, for_people, numbered, with_home
from companion.files.reading import read_lines
from companion.files.writing import SaveError, make_folder, save
from companion.record import recent
from companion.record.store import GameFile, locked
from companion.record.writer import date_line, new_record
from companion.rules.errors import Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules

SUFFIX = ".mega"
HOUSE_RULES = "house-rules.toml"
#: The folder, inside the games folder, for games that no longer count.
DISCARDED = "discarded"


class NoCurrentGameError(UnreadableError):
    """The game played last was discarded."""


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return with_home(chosen)
    from platformdirs import user_data_path

    return user_data_path("mega-yahtzee", appauthor=False)


def made_home() -> Path:
    return make_folder(home())


def all_games() -> list[Path]:
    """Every game in the folder, and those kept elsewhere that were played on this computer."""
    found: dict[object, Path] = {}
    for path in (*sorted(_in_folder(), key=str), *_elsewhere()):
        if os.path.isfile(path):
            found.setdefault(_identity(path), path)
    return list(found.values())


def has_games() -> bool:
    return any(map(os.path.isfile, _in_folder())) or any(map(os.path.isfile, _elsewhere()))


def missing_games() -> list[Path]:
    """The games kept elsewhere whose files are not there now."""
    return [path for path in _elsewhere() if not os.path.isfile(path)]


def _in_folder() -> Iterator[Path]:
    folder = home()
    with suppress(OSError):
        # A Mac leaves a ._ file beside each file that it copies to a stick.
        yield from (folder / name for name in os.listdir(folder) if name.lower().endswith(SUFFIX) and name[:2] != "._")


def _elsewhere() -> list[Path]:
    return [recent.path_in(home(), entry) for entry in _entries() if recent.is_elsewhere(entry)]


def _entries() -> list[bytes]:
    try:
        return recent.read_recent(home())
    except UnreadableError:
        return []


def _identity(path: Path) -> object:
    """Give a key that is the same however a file's path is spelt. Some drives don't number their files."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return _identity(one) == _identity(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def last_played() -> Path | None:
    """Give the game played last, even if its file is missing, so that no other game takes its turns."""
    entries = recent.read_recent(home())
    if not entries:
        return max(all_games(), key=os.path.getmtime, default=None)
    if entries[-1] != recent.DISCARDED.encode():
        return recent.path_in(home(), entries[-1])
    if has_games():
        raise NoCurrentGameError("The game played last was discarded.", remedy=recent.CHOOSE_A_GAME)
    return None


def current_game() -> Path | None:
    """The game played last, if that is known."""
    try:
        return last_played()
    except UnreadableError:
        return None


def remember(path: Path) -> None:
    """Note the game as the one played last. A failure is raised only if another game would then take its turns."""
    entry = recent.entry_for(home(), path)
    if _entries()[-1:] == [entry]:
        return
    try:
        _change_recent(lambda entries: [*(each for each in entries if each != entry), entry])
    except SaveError as error:
        if (other := current_game()) and not is_same_file(other, path):
            error.add_note(f"Without that note, later turns would go to {name_of(other)}.")
            raise


def hold_current() -> None:
    """Keep the game played last from changing when other games are saved."""
    if not _entries() and (path := current_game()):
        remember(path)


def _change_recent(change: Callable[[list[bytes]], list[bytes]]) -> None:
    with locked(made_home() / "recent"):
        recent.write_recent(home(), change(_entries()))


def discard(path: Path) -> Path:
    """Take a game out of the lists, and say where its file now is. One that is kept elsewhere stays there."""
    entry, current = recent.entry_for(home(), path), current_game()
    hold_current()
    ending = [recent.DISCARDED.encode()] if current is None or is_same_file(current, path) else []
    gone = [entry, *ending]
    _change_recent(lambda entries: [*(each for each in entries if each not in gone), *ending])
    listed = next((each for each in _in_folder() if is_same_file(each, path)), None)
    if listed is None:
        return path
    with locked(listed):
        kept = place_among_discarded(listed)
        try:
            listed.rename(kept)
        except OSError as error:
            raise SaveError.of(listed, error) from None
    return kept


def place_among_discarded(path: Path) -> Path:
    """Find a free name for a game that is to be kept and not counted."""
    folder = make_folder(home() / DISCARDED)
    return next(each for name in numbered(path.stem, "-") if not os.path.lexists(each := folder / f"{name}{SUFFIX}"))


def name_of(path: Path) -> str:
    """Give the name by which a game is chosen."""
    in_folder = path.suffix == SUFFIX and (path.parent == home() or path.resolve().parent == home().resolve())
    return for_people(path.stem if in_folder else str(path))


def path_of(game: str, new: bool = False) -> Path:
    """Find a game's file. A bare name is a game in the folder, and anything else is a path."""
    game = for_disk(game)
    path = with_home(game)
    if path.name != game:
        return path
    if path.suffix.lower() != SUFFIX:
        kept = home() / f"{game}{SUFFIX}"
        return path if not new and os.path.isfile(path) and not os.path.exists(kept) else kept
    return home() / game if not new and not os.path.exists(path) and os.path.exists(home() / game) else path


def open_game(game: str | None) -> GameFile:
    path = last_played() if game is None else path_of(game)
    if path is None:
        raise UnreadableError("There is no game yet. Start one with: companion play Ann Ben")
    if not os.path.exists(path):
        missing = f"The game played last, {path}, is gone" if game is None else f"There is no game {game}"
        raise UnreadableError(f"{missing}.", remedy=recent.CHOOSE_A_GAME)
    return GameFile(path)


def check_free(game: str | None) -> None:
    if game is not None and os.path.lexists(path := path_of(game, new=True)):
        raise _taken(path)


def _taken(path: Path) -> SaveError:
    return SaveError(
        f"{path} already exists, and a game is never replaced.", remedy=Remedy("Give {} another name.", "game")
    )


def start_game(start: Game, game: str | None) -> GameFile:
    """Save a new game, and make it the one played last."""
    return make_current(add_game(first_text(start), usual_name(start), game))


def first_text(start: Game, day: Day = UNKNOWN, note: str | None = None) -> str:
    return new_record(start, [*([f"# {for_people(note)}"] if note else []), date_line(day)])


def usual_name(game: Game, day: Day = UNKNOWN) -> str:
    players = re.sub(r"\W+", "-", " ".join(game.names).lower())[:40].strip("-")
    return f"{day or Day.today()}-{players or 'game'}"


def free_path(stem: str, taken: Container[Path] = ()) -> Path:
    """Find the first name in the folder that starts with `stem` and that no game has."""
    paths = (home() / for_disk(f"{name}{SUFFIX}") for name in numbered(stem, "-"))
    return next(path for path in paths if path not in taken and not os.path.lexists(path))


def add_game(text: str, stem: str, game: str | None = None) -> GameFile:
    """Save a record as `game`, or else in the folder under the first free name that starts with `stem`."""
    hold_current()
    while True:
        path = path_of(game, new=True) if game else free_path(stem)
        if path.absolute().parent == home().absolute():
            made_home()
        try:
            return GameFile.create(path, text)
        except FileExistsError:
            if game:
                raise _taken(path) from None


def make_current(new: GameFile) -> GameFile:
    """Make a new game the one played last. If that fails, its file is deleted again."""
    try:
        remember(new.path)
    except SaveError:
        with suppress(OSError):
            new.path.unlink()
        raise
    return new


def default_rules() -> HouseRules:
    """The house rules for new games: those of house-rules.toml in the folder, if there is one."""
    path = home() / HOUSE_RULES
    if not os.path.exists(path):
        return HouseRules()
    from companion.record.house_rules_file import read_house_rules

    return read_house_rules(read_lines(path), path)


def keep_rules(rules: HouseRules) -> None:
    """Make these the house rules for new games."""
    from companion.record.house_rules_file import with_rules

    path = made_home() / HOUSE_RULES
    with locked(path):
        save(path, with_rules(read_lines(path) if os.path.exists(path) else [], rules).encode("utf-8"))
