"""A spare of each saved file, for when a power cut or a sync program spoils the first.

A spare is written after its file, so only one of the two is ever being written, and it holds only what was good.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from companion.files.limits import SHEET_BYTES
from companion.files.names import as_bytes
from companion.files.reading import is_damaged, read_bytes
from companion.files.writing import make_folder, save
from companion.record.home import home
from companion.rules.errors import CompanionError

_FOLDER = ".spares"


def key_of(path: Path) -> str:
    """Give a file a short name of its own. One in the games folder keeps its key when that folder is moved."""
    real = Path(os.path.realpath(path))
    is_in_folder = real.parent == Path(os.path.realpath(home()))
    spelling = as_bytes(real.name if is_in_folder else str(real))
    return f"{zlib.crc32(spelling):08x}{zlib.adler32(spelling):08x}"


def _place(path: Path) -> Path:
    return home() / _FOLDER / key_of(path)


def save_with_spare(path: Path, data: bytes) -> None:
    save(path, data)
    keep_spare(path, data)


def keep_spare(path: Path, data: bytes) -> None:
    """Write the spare. The file itself is safe by now, so a failure here stops nothing."""
    with suppress(CompanionError):
        make_folder(home() / _FOLDER)
        save(_place(path), data)


def read_spare(path: Path) -> bytes | None:
    with suppress(CompanionError):
        data = read_bytes(_place(path), SHEET_BYTES)
        if not is_damaged(data):
            return data
    return None


def drop_spare(path: Path) -> None:
    with suppress(OSError):
        _place(path).unlink()
