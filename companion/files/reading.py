"""Reading files and decoding text, however people have saved them."""

import codecs
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES, check_limit
from companion.rules.errors import UnreadableError, quote


class Decoded(NamedTuple):
    text: str
    #: The encoding, if it is only a guess that may misspell a name.
    guess: str | None = None


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise UnreadableError(f"{path} is a folder; name a file in it.")
        data = _read_patiently(path, limit + 1)
    except FileNotFoundError:
        raise UnreadableError(f"There is no file {path}; check the name and the folder.") from None
    except OSError as error:
        raise UnreadableError(f"{path} can't be read ({error.strerror}); close it elsewhere and try again.") from None
    check_limit(len(data), limit, str(path), "bytes")
    return data


def _read_patiently(path: Path, size: int) -> bytes:
    """Read a file's start. Windows refuses that for a moment while another window is replacing the file."""
    for pause in (0.02, 0.1, 0.3, 0.6) if os.access(path, os.R_OK) else ():
        with suppress(PermissionError), path.open("rb") as file:
            return file.read(size)
        time.sleep(pause)
    with path.open("rb") as file:
        return file.read(size)


def is_damaged(data: bytes) -> bool:
    """Whether a text file is as a power cut leaves one: empty, or with NULs where text was. UTF-16 has lone NULs."""
    has_nuls_only_at_end = data.endswith(b"\0") and b"\0" not in data.rstrip(b"\0")
    return not data or has_nuls_only_at_end or b"\0\0\0" in data


def read_lines(path: Path) -> list[str]:
    """Read one of the small text files in the games folder."""
    return split_lines(decode(read_bytes(path, RECORD_BYTES)))


def known_encoding(typed: str) -> str:
    """Check that an encoding's name is one that text can be saved in."""
    name = {"mac": "mac-roman", "ansi": "windows-1252"}.get(typed.lower(), typed)
    try:
        if "Name: 1,\n".encode(name).decode(name) and not re.search("escape|puny|idna", codecs.lookup(name).name):
            return name
    except (LookupError, ValueError):
        pass
    raise UnreadableError(
        f"There is no encoding {quote(typed)}. Try utf-8, windows-1252, windows-1250, windows-1251 or mac-roman."
    )


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Turn bytes into text, by the encoding that was named or else by ftfy's guess."""
    data, guess = data.removeprefix(codecs.BOM_UTF8), None
    try:
        if encoding or data.isascii():
            text = data.decode(encoding or "ascii")
        else:
            from ftfy import guess_bytes

            text, found = guess_bytes(data)
            guess = None if found.startswith("utf") else found.removeprefix("sloppy-")
    except UnicodeError:
        raise UnreadableError(
            f"The text is not in {encoding or 'UTF-16'}; save it as UTF-8, or name its true encoding."
        ) from None
    return Decoded(text.lstrip("\ufeff").removesuffix("\x1a"), guess)


def decode(data: bytes, encoding: str | None = None) -> str:
    return decoded(data, encoding).text


def split_lines(text: str) -> list[str]:
    """Split lines as an editor does. `splitlines` also splits at form feeds and the like."""
    return re.split(r"\r\n|\r|\n", text)
