"""The list of games kept elsewhere, and last the game on the table, which takes the turns when no game is named.

An entry is a file's name if it is in the games folder, and otherwise a full path.
"""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from companion.files.limits import RECORD_BYTES
from companion.files.names import as_bytes, for_disk
from companion.files.reading import decode, read_bytes
from companion.files.writing import SaveError, save
from companion.rules.errors import Remedy, UnreadableError

_LIST = "recent.txt"
#: Stands in for the list, for as long as that can't be written.
_SPARE = "recent-spare.txt"
CHOOSE_A_GAME = Remedy("Choose one with {}; to see them, run: companion games", "game")
#: The last entry after the game on the table was discarded, so that no other game takes its turns.
DISCARDED = b"(discarded)"
#: Comes before a finished game that nobody chose, and that is on the table only for want of another.
STAND_IN = b"(stand-in)"


def read_recent(folder: Path) -> list[bytes]:
    """Read the entries. With no list there are none, but an empty or damaged list is refused."""
    path = next((folder / name for name in (_SPARE, _LIST) if os.path.lexists(folder / name)), None)
    if path is None:
        return []
    with suppress(UnreadableError):
        data = read_bytes(path, RECORD_BYTES).removeprefix(codecs.BOM_UTF8)
        if b"\0" in data:  # saved from Notepad as "Unicode"
            data = decode(data).encode("utf-8")
        if b"\0" not in data and (entries := [line for line in data.splitlines() if line.strip()]):
            return entries
    raise UnreadableError(f"{path} can't be read, so the game on the table is not known.", remedy=CHOOSE_A_GAME)


def path_in(folder: Path, entry: bytes) -> Path:
    """Find an entry's file, whichever encoding the system had when it was noted."""
    as_text = folder / for_disk(decode(entry))
    with suppress(UnicodeError):
        if not entry.isascii() and os.path.exists(undecoded := folder / os.fsdecode(entry)):
            return undecoded
    return as_text


def entry_for(folder: Path, path: Path) -> bytes:
    real = Path(os.path.realpath(path))
    entry = as_bytes(real.name if real.parent == Path(os.path.realpath(folder)) else str(real))
    if len(entry.splitlines()) > 1:
        raise SaveError("A game's path can't hold a line break. Give it another name.")
    return entry


def is_elsewhere(entry: bytes) -> bool:
    return os.path.isabs(entry.decode("latin-1"))


def write_recent(folder: Path, entries: list[bytes]) -> None:
    """Save the latest entry, and those of games kept elsewhere. The others are found by looking in the folder."""
    on_table = entries[-2:] if entries[-2:-1] == [STAND_IN] else entries[-1:]
    elsewhere = filter(is_elsewhere, entries[: -len(on_table)])
    data = b"".join(entry + b"\n" for entry in (*elsewhere, *on_table))
    try:
        save(folder / _LIST, data)
        (folder / _SPARE).unlink(missing_ok=True)
    except (SaveError, OSError):
        save(folder / _SPARE, data)
