"""Where a command may write."""

import os
from pathlib import Path

from companion.files.limits import RECORD_BYTES
from companion.files.names import check_name, numbered, with_home
from companion.files.reading import decode, read_bytes
from companion.files.writing import SaveError, save
from companion.record.home import SUFFIX, home
from companion.record.reader import is_record
from companion.rules.errors import CompanionError, Remedy

REPLACE = Remedy("Add {} to replace it, or choose another name.", "force")


def file_path(typed: Path) -> Path:
    """Give the path that is meant, unless no file can be there."""
    path = with_home(typed)
    check_name(path)
    if os.path.isdir(path):
        raise SaveError(f"{path} is a folder. Name a file in it.")
    return path


def output_path(typed: Path, force: bool) -> Path:
    path = file_path(typed)
    if os.path.exists(path) and _is_game(path):
        raise SaveError(f"{path} is a game, and a game is never replaced. Choose another name.")
    if os.path.exists(path) and not force:
        raise SaveError(f"{path} already exists.", remedy=REPLACE)
    return path


def write_file(data: bytes, out: Path, force: bool, copy_of: Path | None = None) -> Path:
    """Write a file that the players have named. `copy_of` is the game whose record it is, if it is one."""
    path = with_home(out)
    if copy_of and path.is_file():
        _check_is_earlier_copy(path, decode(data), copy_of, force)
    else:
        path = output_path(out, force)
    save(path, data)
    return path.resolve()


def _check_is_earlier_copy(path: Path, text: str, game: Path, force: bool) -> None:
    """The only game that may be replaced is an earlier copy of the same one."""
    ours, theirs = (words.replace("\r\n", "\n") for words in (text, decode(read_bytes(path, RECORD_BYTES))))
    if not ours.startswith(theirs):
        raise SaveError(
            f"{path} is another game, or a copy that has changed since, and a game is never replaced. "
            "Choose another name."
        )
    if path.samefile(game):
        raise SaveError(f"{path} is a game, and a game is never replaced. Choose another name.")
    if not force:
        raise SaveError(f"{path} is already a copy of this game.", remedy=REPLACE)


def settings_file(name: str) -> Path:
    """Say where a front end keeps a small file of its own."""
    return home() / name


def free_name(stem: str, ending: str) -> Path:
    """Name a file in the working folder so that it replaces none: `Sheets.pdf`, or else `Sheets 2.pdf`."""
    paths = (Path(name + ending) for name in numbered(stem, " "))
    return next(path for path in paths if not os.path.lexists(path))


def _is_game(path: Path) -> bool:
    try:
        return path.suffix.lower() == SUFFIX or (path.is_file() and is_record(read_bytes(path, RECORD_BYTES)))
    except CompanionError:  # too big to be a game, or held by Excel, which saving will report
        return False
