"""Files as people really save them."""

import codecs
import re
from pathlib import Path

from companion.files.limits import RECORD_BYTES, check_limit
from companion.rules.errors import UnreadableError, quote

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Where Windows-1252 differs from Latin-1. Its five unused bytes stay as they are, so that nothing is lost.
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise UnreadableError(f"{path} is a folder; name a file in it.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableError(f"There is no file {path}; check the name and the folder.") from None
    except OSError as error:
        raise UnreadableError(f"{path} can't be read ({error.strerror}); close it elsewhere and try again.") from None
    check_limit(len(data), limit, str(path), "bytes")
    return data


def read_lines(path: Path) -> list[str]:
    """One of the small text files in the games folder."""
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


def decode(data: bytes, encoding: str | None = None, old: str = "windows-1252") -> str:
    """Text with no byte-order mark, from the encoding named, or else from UTF-8, UTF-16 or the `old` one."""
    if encoding:
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
        except UnicodeError:
            raise UnreadableError(f"The file is not in {encoding}; name another --encoding, or none.") from None
    wide = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    head = data[:200]
    if not wide and head.count(0) > len(head) // 4:
        wide = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(wide or "utf-8", "replace" if wide else "strict")
    except UnicodeDecodeError:  # by line, since an editor may have added lines in another encoding
        text = "".join(_decode_line(line, old) for line in data.splitlines(keepends=True))
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decode_line(line: bytes, old: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("latin-1").translate(_WINDOWS_1252) if old == "windows-1252" else line.decode(old, "replace")


def split_lines(text: str) -> list[str]:
    """Unlike `splitlines`, this counts lines as an editor does."""
    return re.split(r"\r\n|\r|\n", text)
