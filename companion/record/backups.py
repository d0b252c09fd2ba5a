"""The zip file that holds a family's games and house rules, what may be taken out of one, and the dated ones' names."""

import os
import re
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.limits import MEGABYTE, RECORD_BYTES, check_limit
from companion.record import spares
from companion.record.home import BACKUPS, DATED_BACKUP, home
from companion.rules.errors import UnreadableError

#: These hold for writing as for reading, so whatever is written can be read.
MOST_FILES = 50_000
MOST_BYTES = 200 * MEGABYTE
GAMES = "games"
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError)


class Packed(NamedTuple):
    """A file that goes into a zip."""

    name: str
    data: bytes
    #: When it was saved, and the file that it is a copy of.
    saved: float
    source: Path


class Member(NamedTuple):
    """A file that comes out of one."""

    #: Its folders and its name, each made safe to be a file's name on any system.
    parts: tuple[str, ...]
    data: bytes
    saved: Day


def zipped(files: Sequence[Packed]) -> bytes:
    """Pack files. Each is noted with its source's key, by which `copies_of` finds it again."""
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data, saved, source in files:
            member = zipfile.ZipInfo(name, max(time.localtime(saved)[:6], (1980, 1, 1, 0, 0, 0)))
            member.comment = spares.key_of(source).encode("ascii")
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    if len(files) > MOST_FILES or max(out.tell(), sum(len(file.data) for file in files)) > MOST_BYTES:
        raise UnreadableError(
            f"A backup holds at most {MOST_FILES:,} files and {MOST_BYTES // MEGABYTE} MB, and there is more here. "
            f"Copy the folder {home()} instead."
        )
    return out.getvalue()


def unzipped(data: bytes, name: str) -> list[Member]:
    """Read every file of a zip into memory. Nothing is unpacked onto the disk."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            files = [file for file in archive.infolist() if not file.is_dir()]
            check_limit(len(files), MOST_FILES, name, "files")
            check_limit(sum(file.file_size for file in files), MOST_BYTES, f"{name}, once unpacked,", "bytes")
            return list(_members(archive, files, name))
    except _BAD_ZIP:
        raise UnreadableError(f"{name} is damaged, or is no zip file. Copy it again from where it was made.") from None


def _members(archive: zipfile.ZipFile, files: list[zipfile.ZipInfo], name: str) -> Iterator[Member]:
    from pathvalidate import sanitize_filename

    for member in files:
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(f"{name} has a password, or is packed in a rare way. Unzip it, and give its folder.")
        parts = (part for part in member.filename.replace("\\", "/").split("/") if part.strip("."))
        saved = UNKNOWN
        with suppress(ValueError):
            saved = Day.of(*member.date_time[:3])
        with archive.open(member) as file:
            data = file.read(member.file_size)
        yield Member(tuple(sanitize_filename(part, "_") or "_" for part in parts) or ("_",), data, saved)


def copies_of(game: Path, zips: Iterable[Path]) -> Iterator[bytes]:
    """Give a game's copy from each of these backups that has one. A backup that notes no keys goes by the name."""
    key = spares.key_of(game).encode("ascii")
    for path in zips:
        with suppress(*_BAD_ZIP), zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                is_it = member.comment == key if member.comment else member.filename == f"{GAMES}/{game.name}"
                if is_it and member.filename.startswith(f"{GAMES}/") and member.file_size <= RECORD_BYTES:
                    yield archive.read(member)


def dated_backups(folder: Path | None = None, mark: str = "") -> list[Path]:
    """List the dated backups in a folder, oldest first: by default those in the games folder."""
    folder = folder or home() / BACKUPS
    with suppress(OSError):
        names = sorted(os.listdir(folder))
        return [folder / name for name in names if (found := re.fullmatch(DATED_BACKUP, name)) and found[2] == mark]
    return []
