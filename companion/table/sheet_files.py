"""Reading a file of sheets within the limit for its kind."""

from pathlib import Path

from companion.files.limits import MEGABYTE, SHEET_BYTES
from companion.files.reading import read_bytes
from companion.rules.errors import UnreadableError
from companion.sheets.photo.formats import PICTURE_BYTES, picture_format


def is_picture(data: bytes) -> bool:
    return picture_format(data) is not None


def read_sheet_bytes(path: Path) -> bytes:
    """Read a file of sheets, which may be far larger if it is a picture."""
    try:
        size = path.stat().st_size
        if size > SHEET_BYTES:
            with path.open("rb") as file:
                size = size if is_picture(file.read(16)) else 0
    except OSError:
        size = 0  # reading it will name the cause
    if size > PICTURE_BYTES:
        raise UnreadableError(
            f"{path} is past the limit of {PICTURE_BYTES // MEGABYTE} MB for a picture; "
            "scan at 300 dpi, or take an ordinary photo."
        )
    return read_bytes(path, max(size, SHEET_BYTES))
