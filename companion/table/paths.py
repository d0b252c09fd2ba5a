"""Where a command may write."""

import os
from pathlib import Path

from companion.files.limits import RECORD_BYTES
from companion.files.names import check_name, numbered, with_home
from companion.files.reading import read_bytes
from companion.files.writing import SaveError
from companion.record.home import SUFFIX
from companion.record.reader import is_record
from companion.rules.errors import CompanionError, Remedy

REPLACE = Remedy("Add {} to replace it, or choose another name.", "force")


def output_path(typed: Path, force: bool) -> Path:
    path = with_home(typed)
    check_name(path)
    if os.path.isdir(path):
        raise SaveError(f"{path} is a folder. Name a file in it.")
    if os.path.exists(path) and _is_game(path):
        raise SaveError(f"{path} is a game, and a game is never replaced. Choose another name.")
    if os.path.exists(path) and not force:
        raise SaveError(f"{path} already exists.", remedy=REPLACE)
    return path


def free_name(stem: str, ending: str) -> Path:
    """Name a file in the working folder so that it replaces none: `Sheets.pdf`, or else `Sheets 2.pdf`."""
    paths = (Path(name + ending) for name in numbered(stem, " "))
    return next(path for path in paths if not os.path.lexists(path))


def _is_game(path: Path) -> bool:
    try:
        return path.suffix.lower() == SUFFIX or (path.is_file() and is_record(read_bytes(path, RECORD_BYTES)))
    except CompanionError:  # too big to be a game, or held by Excel, which saving will report
        return False
