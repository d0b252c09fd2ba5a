"""A record on disk. Every change is made under a lock, on top of the file as it then stands."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from companion.files.days import Day
from companion.files.limits import RECORD_BYTES, check_limit
from companion.files.reading import decode, is_damaged, read_bytes
from companion.files.writing import SaveError
from companion.record.mending import mend_record
from companion.record.reader import Record, read_record
from companion.record.spares import save_with_spare
from companion.record.writer import dated

_PATIENCE = 20  # seconds to wait for another window's save


class GameFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._data = read_whole(path)
        self.record = read_record(decode(self._data), str(path))

    def reload(self) -> None:
        self._take(read_whole(self.path))

    def _take(self, data: bytes) -> None:
        if data != self._data:
            self.record = read_record(decode(data), str(self.path), self.record)
            self._data = data

    def change(self, rewrite: Callable[[Record], str]) -> Record:
        """Save the text that `rewrite` makes of the current record, if all of it reads back as legal.

        Returns the record as it was just before.
        """
        with locked(self.path):
            self._take(mend_record(self.path))
            before = self.record
            text = rewrite(before)
            if not before.days:
                text = dated(before, text, day_saved(self.path))
            record = read_record(text, str(self.path), before)
            # Old Notepad needs its byte-order mark to go on reading UTF-8.
            marked = self._data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            data = text.encode("utf-8-sig" if marked else "utf-8")
            check_limit(len(data), RECORD_BYTES, str(self.path), "bytes")
            save_with_spare(self.path, data)
            self._data, self.record = data, record
        return before


def create(path: Path, text: str) -> None:
    """Save a new record, if it reads back as legal. Raises FileExistsError rather than replace anything."""
    read_record(text, str(path))
    if not path.parent.is_dir():
        raise SaveError(f"Could not save {path}: its folder does not exist. Make the folder first.")
    with locked(path):
        if os.path.lexists(path):
            raise FileExistsError(path)
        save_with_spare(path, text.encode("utf-8"))


def read_whole(path: Path) -> bytes:
    """Read a record's bytes. A damaged one is first put right, if there is anything to put it right from."""
    data = read_bytes(path, RECORD_BYTES)
    if not is_damaged(data):
        return data
    with locked(path):
        return mend_record(path)


def day_saved(path: Path) -> Day:
    """The day that stands for a record with no date line."""
    try:
        return Day(date.fromtimestamp(path.stat().st_mtime))
    except (OSError, OverflowError, ValueError):
        return Day.today()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other windows from changing a file."""
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    lock = FileLock(real.with_name(f".{real.name[:100]}.lock"), timeout=_PATIENCE)
    try:
        lock.acquire(poll_interval=0.01)
    except Timeout:
        raise SaveError.because(f"{path} is busy in another window; try again.") from None
    except OSError as error:
        raise SaveError.of(path, error) from None
    try:
        yield
    finally:
        lock.release()
