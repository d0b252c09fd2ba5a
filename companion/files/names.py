"""File names as people type them: the home folder, wildcards, accents, and the names that Windows can't use."""

import glob
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PureWindowsPath

from companion.files.reading import decode
from companion.rules.errors import UnreadableError, quote

ON_WINDOWS = os.name == "nt"


def with_home(typed: str | Path) -> Path:
    """Put the home folder for a `~` that stands alone at the start. In `~game.csv` it is part of the name."""
    path = Path(typed)
    return Path(os.path.expanduser(path)) if path.parts[:1] == ("~",) else path


def files_meant(typed: str | Path) -> list[Path]:
    """Give the file as typed, or else those that its `*` and `?` match. Brackets are never wildcards."""
    path = with_home(typed)
    if os.path.lexists(path) or not re.search(r"[*?]", str(path)):
        return [path]
    matches = map(Path, sorted(glob.glob(str(path).replace("[", "[[]"))))
    found = [each for each in matches if not each.name.startswith("~$")]  # Excel's mark on an open workbook
    if not found and ON_WINDOWS:  # where opening it would fail with another cause
        raise UnreadableError(f"No file matches {path}; check the name and the folder.")
    return found or [path]


def check_name(typed: str | Path) -> None:
    """Refuse, on Windows, a path that no file there can have."""
    if not ON_WINDOWS:
        return
    from pathvalidate import ErrorReason, ValidationError, validate_filename

    path = PureWindowsPath(typed)
    is_drive = path.root or os.path.exists(path.drive)  # a:b is a name with a colon, unless there is a drive A
    for part in path.parts[bool(path.anchor) :] if is_drive else str(path).split("\\"):
        try:
            validate_filename(part, platform="windows")
        except ValidationError as error:
            rule = {
                ErrorReason.RESERVED_NAME: "keeps that name for a device",
                ErrorReason.INVALID_LENGTH: "allows no name that long",
            }.get(error.reason, 'allows none of < > : " | ? * in a name, and no dot or space at its end')
            raise UnreadableError(f"No file can be called {quote(part)}: Windows {rule}. Use another name.") from None


def for_disk(name: str) -> str:
    """Spell a file's name so that it can be opened, even where the system takes all names for ASCII."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return os.fsdecode(name.encode("utf-8", "replace"))
    return name


def for_people(name: str) -> str:
    """Give back the letters of a file's name, or a command's word, that the system took for raw bytes."""
    return name if name.isprintable() else decode(as_bytes(name))


def as_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass" if os.name == "nt" else "surrogateescape")


def numbered(stem: str, gap: str) -> Iterator[str]:
    """Give names to try until one is free: `game`, `game-2`, `game-3` and so on, if the gap is a hyphen."""
    return (stem if number == 1 else f"{stem}{gap}{number}" for number in count(1))
