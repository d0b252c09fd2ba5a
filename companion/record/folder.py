"""The games folder: where games are kept, what they are called, and which was played last."""

import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from companion.files.reading import read_lines
from companion.files.writing import SaveError, save
from companion.record.store import GameFile
from companion.record.writer import date_line, new_record
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules

SUFFIX = ".mega"
HOUSE_RULES = "house-rules.toml"
# The games played here, the latest last: a file name if in this folder, and otherwise a full path.
_RECENT = "recent.txt"


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("mega-yahtzee", appauthor=False)


def made_home() -> Path:
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(home(), error) from None
    return home()


def all_games() -> list[Path]:
    """Every game in the folder, and those kept elsewhere that were played on this computer."""
    found = [*sorted(home().glob(f"*{SUFFIX}")), *_recent()]
    return list({_identity(path): path for path in found if os.path.isfile(path)}.values())


def _identity(path: Path) -> object:
    """The same for every spelling of one file's path. Some drives don't number their files."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def last_played() -> Path | None:
    """Even if it is missing, as when its drive is out: another game must not take its turns."""
    if recent := _recent():
        return recent[-1]
    return max(all_games(), key=os.path.getmtime, default=None)


def remember(path: Path) -> None:
    """Note the game as the one played last. The game itself is already safe, so this may fail."""
    path = path.resolve()
    recent = [each.resolve() for each in _recent()]
    if recent[-1:] != [path]:
        with suppress(SaveError):
            folder = made_home().resolve()
            kept = [*(each for each in recent if each != path), path]
            lines = "".join(f"{each.name if each.parent == folder else each}\n" for each in kept)
            save(folder / _RECENT, lines.encode("utf-8", "replace"))


def _recent() -> list[Path]:
    try:
        lines = read_lines(home() / _RECENT)
    except CompanionError:
        return []
    return [home() / line for line in lines if line and "\0" not in line]


def name_of(path: Path) -> str:
    """What to type after --game."""
    in_folder = path.suffix == SUFFIX and path.resolve().parent == home().resolve()
    return path.stem if in_folder else str(path)


def path_of(game: str, new: bool = False) -> Path:
    """A bare name is a game in the folder; anything else is a path."""
    path = Path(os.path.expanduser(game))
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
        raise UnreadableError(f"{missing}. Choose one with --game; to see them, run: companion games")
    return GameFile(path)


def check_free(game: str | None) -> None:
    if game is not None and os.path.lexists(path := path_of(game, new=True)):
        raise _taken(path)


def _taken(path: Path) -> SaveError:
    return SaveError(f"{path} already exists, and a game is never replaced. Give --game another name.")


def start_game(start: Game, game: str | None, day: str | None = None, note: str | None = None) -> GameFile:
    text = new_record(start, [*([f"# {note}"] if note else []), date_line(day)])
    players = re.sub(r"\W+", "-", " ".join(start.names).lower())[:40].strip("-")
    stem = f"{day or date.today().isoformat()}-{players or 'game'}"
    for number in count(1):
        path = path_of(game or (stem if number == 1 else f"{stem}-{number}"), new=True)
        if path.parent == home():
            made_home()
        try:
            created = GameFile.create(path, text)
            break
        except FileExistsError:
            if game:
                raise _taken(path) from None
    remember(path)
    return created


def default_rules() -> HouseRules:
    """The house rules for new games: those of house-rules.toml in the folder, if there is one."""
    path = home() / HOUSE_RULES
    if not os.path.exists(path):
        return HouseRules()
    from companion.record.house_rules_file import read_house_rules

    return read_house_rules(path)
