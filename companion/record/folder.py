"""The games folder: where games are kept, what they are called, and which is on the table."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from companion.files.days import UNKNOWN, Day
from companion.files.limits import RECORD_BYTES
from companion.files.names import for_disk, for_people, numbered, with_home
from companion.files.reading import read_bytes
from companion.files.writing import SaveError, make_folder, save
from companion.record import recent, spares
from companion.record.home import DISCARDED, HOUSE_RULES, SUFFIX, home, made_home
from companion.record.remarks import remark_lines
from companion.record.store import GameFile, create, locked
from companion.record.writer import date_line, identity_line, new_record
from companion.rules.errors import CompanionError, Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules


class NoCurrentGameError(UnreadableError):
    """The game on the table was discarded."""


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


def discarded_folder() -> Path:
    return home() / DISCARDED


def discarded_games() -> list[Path]:
    return sorted(discarded_folder().glob(f"*{SUFFIX}"))


def game_on_table() -> Path | None:
    """Give the game on the table, even if its file is missing, so that no other game takes its turns."""
    entries = recent.read_recent(home())
    if not entries:
        return max(all_games(), key=os.path.getmtime, default=None)
    if entries[-1] != recent.DISCARDED:
        return recent.path_in(home(), entries[-1])
    if has_games():
        raise NoCurrentGameError("The game on the table was discarded.", remedy=recent.CHOOSE_A_GAME)
    return None


def current_game() -> Path | None:
    """The game on the table, if that is known."""
    try:
        return game_on_table()
    except UnreadableError:
        return None


def is_on_table(path: Path) -> bool:
    current = current_game()
    return current is not None and is_same_file(current, path)


def is_table_free() -> bool:
    """Whether no game that somebody started or chose is on the table."""
    return current_game() is None or _entries()[-2:-1] == [recent.STAND_IN]


def was_discarded() -> bool:
    """Whether the game that was on the table has been discarded, and no other has taken its place."""
    return _entries()[-1:] == [recent.DISCARDED]


def put_on_table(path: Path, as_stand_in: bool = False) -> None:
    """Put a game on the table. A failure is raised only if another game would then take its turns."""
    entry, entries = recent.entry_for(home(), path), _entries()
    ending = [recent.STAND_IN, entry] if as_stand_in else [entry]
    if entries[-1:] == [entry] and as_stand_in == (entries[-2:-1] == [recent.STAND_IN]):
        return
    try:
        _change_recent(lambda old: [*(other for other in old if other not in (entry, recent.STAND_IN)), *ending])
    except SaveError as error:
        if (other := current_game()) and not is_same_file(other, path):
            error.add_note(f"Without that note, later turns would go to {name_of(other)}.")
            raise


def hold_current() -> None:
    """Keep the game on the table from changing when other games are saved."""
    if not _entries() and (path := current_game()):
        put_on_table(path)


def keep_listed(path: Path) -> None:
    """List a game that is kept outside the folder, and leave the table as it is."""
    entry, entries = recent.entry_for(home(), path), _entries()
    if recent.is_elsewhere(entry) and entry not in entries:
        with suppress(SaveError):
            _change_recent(lambda old: [entry, *old] if old else [recent.STAND_IN, entry])


def _change_recent(change: Callable[[list[bytes]], list[bytes]]) -> None:
    with locked(made_home() / "recent"):
        recent.write_recent(home(), change(_entries()))


def discard(path: Path) -> Path:
    """Take a game out of the lists, and say where its file now is.

    One that is kept elsewhere stays there. A copy of it goes among the discarded, so that no backup brings it back.
    """
    entry, current = recent.entry_for(home(), path), current_game()
    hold_current()
    is_the_table = current is None or is_same_file(current, path)
    ending = [recent.DISCARDED] if is_the_table else []
    gone = [entry, recent.DISCARDED, recent.STAND_IN] if is_the_table else [entry]
    _change_recent(lambda entries: [*(other for other in entries if other not in gone), *ending])
    listed = next((game for game in _in_folder() if is_same_file(game, path)), None)
    if listed is None:
        with suppress(CompanionError):  # it may be missing
            save(place_among_discarded(path), read_bytes(path, RECORD_BYTES))
        return path
    with locked(listed):
        kept = place_among_discarded(listed)
        try:
            listed.rename(kept)
        except OSError as error:
            raise SaveError.of(listed, error) from None
        spares.drop_spare(listed)
    return kept


def place_among_discarded(path: Path) -> Path:
    """Find a free name for a game that is to be kept and not counted."""
    folder = make_folder(discarded_folder())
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
    path = game_on_table() if game is None else path_of(game)
    if path is None:
        raise UnreadableError("There is no game yet.", remedy=Remedy("Start one with: companion play Ann Ben"))
    if not os.path.exists(path):
        missing = f"The game on the table, {path}, is gone" if game is None else f"There is no game {game}"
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
    """Save a new game, and put it on the table."""
    if os.path.exists(home() / HOUSE_RULES):
        from companion.record.usual_rules import note_edits

        note_edits()
    return make_current(add_game(new_record(start, [identity_line(), date_line()]), usual_name(start), game))


def first_text(start: Game, day: Day = UNKNOWN, note: str | None = None, remarks: Iterable[str] = ()) -> str:
    """Give the record of a game that comes from outside. The note says where from, and may have several lines."""
    comments = [f"# {for_people(line)}" for line in (note or "").splitlines()]
    return new_record(start, [*comments, date_line(day), *remark_lines(remarks)])


def usual_name(game: Game, day: Day | None = None) -> str:
    players = re.sub(r"\W+", "-", " ".join(game.names).lower())[:40].strip("-")
    return f"{Day.today() if day is None else day.in_figures}-{players or 'game'}"


def free_paths(stem: str) -> Iterator[Path]:
    """Give the names in the folder that start with `stem` and that no game has."""
    paths = (home() / for_disk(f"{name}{SUFFIX}") for name in numbered(stem, "-"))
    return (path for path in paths if not os.path.lexists(path))


def add_game(text: str, stem: str, game: str | None = None) -> Path:
    """Save a record as `game`, or else in the folder under the first free name that starts with `stem`."""
    hold_current()
    while True:
        path = path_of(game, new=True) if game else next(free_paths(stem))
        if path.absolute().parent == home().absolute():
            made_home()
        try:
            create(path, text)
        except FileExistsError:
            if game:
                raise _taken(path) from None
        else:
            keep_listed(path)
            return path


def make_current(new: Path) -> GameFile:
    """Put a new game on the table. If that fails, its file is deleted again."""
    try:
        put_on_table(new)
    except SaveError:
        with suppress(OSError):
            new.unlink()
        raise
    return GameFile(new)


def default_rules() -> HouseRules:
    """The house rules for new games: those of house-rules.toml in the folder, if there is one."""
    if not os.path.exists(home() / HOUSE_RULES):
        return HouseRules()
    from companion.record.usual_rules import read_usual

    return read_usual().rules


def keep_rules(rules: HouseRules) -> None:
    """Make these the house rules for new games. Those in the players' own words stay."""
    from companion.record.usual_rules import keep_settings

    keep_settings(rules)
