"""Putting right a file that is empty or holds NULs. One that was only edited wrongly is never touched."""

import os
import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.days import Day
from companion.files.limits import RECORD_BYTES
from companion.files.names import numbered
from companion.files.reading import decode, is_damaged, read_bytes
from companion.files.writing import make_folder, save
from companion.record import spares
from companion.record.home import DAMAGED, home
from companion.record.reader import Record, read_record
from companion.rules.errors import CompanionError

#: A step of several lines at the end of a text. Its last lines may be among those that were lost.
_OPEN_STEP = rb"(?im)^(?:correction|catch-up|seat|rename)\s*\n(?:[ \t].*\n)*\Z"


class Mended(NamedTuple):
    path: Path
    #: Where the damaged file now is.
    kept: Path
    #: None for a file of settings.
    record: Record | None


class _Copy(NamedTuple):
    data: bytes
    record: Record


#: What has been put right, until the players are told.
untold: deque[Mended] = deque(maxlen=100)


def mend_record(path: Path) -> bytes:
    """Read a record, and first put it right if it is damaged. The caller holds the record's lock."""
    data = read_bytes(path, RECORD_BYTES)
    if not is_damaged(data):
        return data
    good = _fullest([_good_copy(path), _readable_start(data, path)])
    if good is None:
        return data
    _replace(path, data, good.data, good.record)
    return good.data


def read_settings(path: Path, limit: int) -> bytes:
    """Read a file of settings, and first put it right if it is damaged and has a spare."""
    data = read_bytes(path, limit)
    if is_damaged(data) and (spare := spares.read_spare(path)):
        _replace(path, data, spare, None)
        return spare
    return data


def last_good_copy(path: Path, other_backups: Sequence[Path] = ()) -> bytes | None:
    """Give the fullest copy of a record that is known to be whole: its own, or the one in any of these backups."""
    from companion.record import backups

    copies = [_good_copy(path), *(_judged(data, path) for data in backups.copies_of(path, other_backups))]
    fullest = _fullest(copies)
    return fullest.data if fullest else None


def _fullest(copies: Iterable[_Copy | None]) -> _Copy | None:
    def steps(copy: _Copy) -> int:
        return len(copy.record.journal.done) + len(copy.record.journal.undone)

    return max(filter(None, copies), key=steps, default=None)


def _judged(data: bytes, path: Path) -> _Copy | None:
    with suppress(CompanionError):
        return _Copy(data, read_record(decode(data), str(path)))
    return None


def _good_copy(path: Path) -> _Copy | None:
    """Give the record's spare, or else its copy in the latest dated backup that has a good one."""
    if spare := _judged(spares.read_spare(path) or b"", path):
        return spare
    from companion.record import backups

    backed_up = backups.copies_of(path, reversed(backups.dated_backups()))
    return next(filter(None, (_judged(data, path) for data in backed_up)), None)


def _readable_start(data: bytes, path: Path) -> _Copy | None:
    """Give the whole steps before the first NUL, if there are any."""
    readable = data.partition(b"\0")[0]
    start = _judged(re.sub(_OPEN_STEP, b"", readable[: readable.rfind(b"\n") + 1]), path)
    return start if start and start.record.outcomes else None


def _replace(path: Path, damaged: bytes, good: bytes, record: Record | None) -> None:
    folder = make_folder(home() / DAMAGED)
    places = (folder / f"{name}.damaged" for name in numbered(f"{path.name[:100]}-{Day.today()}", "-"))
    kept = next(place for place in places if not os.path.lexists(place))
    save(kept, damaged)
    spares.save_with_spare(path, good)
    untold.append(Mended(path, kept, record))
