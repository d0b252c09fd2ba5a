"""Piped text on Windows, where Command Prompt and Notepad spell the same letter with different bytes."""

import sys
import unicodedata

from companion.files.reading import decode

_IN_WORDS = "\u2019\u2013\u2014"
_BESIDE_WORDS = "\u2018\u201c\u201d\u2026\u20ac\u00a3\u00b0\u00bd\u00a0\u00bf\u00a1"
_RARE = "þðÞÐÆ"  # what a ç or an apostrophe turns into in the wrong code page
_UTF_8 = 65001


def local_code_pages() -> tuple[str, ...]:
    """Give the console's code page and then Notepad's. Only Windows has them."""
    if sys.platform == "win32":
        from ctypes import windll

        console = windll.kernel32.GetConsoleOutputCP()
        console = windll.kernel32.GetOEMCP() if console in (0, _UTF_8) else console
        return f"cp{console}", f"cp{windll.kernel32.GetACP()}"
    return ()


def decode_piped(line: bytes, code_pages: tuple[str, ...]) -> str:
    """Read a line as UTF-8, or else in the code page in which it looks most like words. The first wins a tie."""
    readings = [_read(line, each) for each in code_pages if _read(line, "utf-8") is None]
    return min(filter(None, readings), key=_oddities, default=decode(line))


def _read(line: bytes, encoding: str) -> str | None:
    try:
        return line.decode(encoding)
    except (UnicodeDecodeError, LookupError):
        return None


def _oddities(text: str) -> tuple[int, int]:
    """Count the characters that are out of place, and then the rare ones."""
    odd = sum(_is_odd(*three) for three in zip(f" {text}", text, f"{text[1:]} ", strict=False))
    return odd, sum(char in _RARE for char in text)


def _is_odd(before: str, char: str, after: str) -> bool:
    """Say whether people would not write this character between these two."""
    if char.isascii():
        return False
    if char in _IN_WORDS:
        return not before.isascii()
    if char in _BESIDE_WORDS:
        return before.isalpha() and after.isalpha()
    if not char.isalpha():
        return True
    is_stray_capital = char.isupper() and (before.islower() or (before.isalpha() and after.islower()))
    return is_stray_capital or any(each.isalpha() and _script(each) != _script(char) for each in (before, after))


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
