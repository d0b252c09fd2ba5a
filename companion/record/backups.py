"""The zip file that holds a family's games and house rules, and what may be taken out of one."""

import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from pathvalidate import sanitize_filename

from companion.files.days import UNKNOWN, Day
from companion.files.limits import MEGABYTE, check_limit
from companion.rules.errors import UnreadableError

MOST_FILES = 5_000
MOST_BYTES = 200 * MEGABYTE


class Member(NamedTuple):
    #: Its folders and its name, each made safe to be a file's name on any system.
    parts: tuple[str, ...]
    data: bytes
    saved: Day


def zipped(files: Mapping[str, tuple[bytes, float]]) -> bytes:
    """Pack files, each given by its name, its bytes and the time at which it was saved."""
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, (data, saved) in files.items():
            when = max(time.localtime(saved)[:6], (1980, 1, 1, 0, 0, 0))
            archive.writestr(zipfile.ZipInfo(name, when), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def unzipped(data: bytes, name: str) -> list[Member]:
    """Read every file of a zip into memory. Nothing is unpacked onto the disk."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            files = [each for each in archive.infolist() if not each.is_dir()]
            check_limit(len(files), MOST_FILES, name, "files")
            check_limit(sum(each.file_size for each in files), MOST_BYTES, f"{name}, once unpacked,", "bytes")
            return list(_members(archive, files, name))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError):
        raise UnreadableError(f"{name} is damaged, or is no zip file. Copy it again from where it was made.") from None


def _members(archive: zipfile.ZipFile, files: list[zipfile.ZipInfo], name: str) -> Iterator[Member]:
    for each in files:
        if each.flag_bits & 1 or each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(f"{name} has a password, or is packed in a rare way. Unzip it, and give its folder.")
        parts = (part for part in each.filename.replace("\\", "/").split("/") if part.strip("."))
        saved = UNKNOWN
        with suppress(ValueError):
            saved = Day.of(*each.date_time[:3])
        with archive.open(each) as file:
            data = file.read(each.file_size)
        yield Member(tuple(sanitize_filename(part, "_") or "_" for part in parts) or ("_",), data, saved)
