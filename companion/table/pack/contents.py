"""What is in a pack, and knowing a pack or a file of rules when one comes in."""

from collections.abc import Iterable

from companion.record.home import HOUSE_RULES, SUFFIX
from companion.record.house_rules_file import FIRST_LINE

BOOKLET = "How to play.pdf"
SHEETS = "Blank sheets.pdf"
WORKBOOKS = ("Score sheet.xls", "Score sheet.xlsx")
_FILES = {name.lower() for name in (BOOKLET, SHEETS, *WORKBOOKS, HOUSE_RULES)}


def is_pack(names: Iterable[str]) -> bool:
    """Whether the files in a zip, or in the folder that it was unzipped to, are a pack's. A backup has no booklet."""
    files = {name.lower() for name in names}
    return {BOOKLET.lower(), HOUSE_RULES} <= files and not any(name.endswith(SUFFIX) for name in files)


def is_pack_file(name: str) -> bool:
    """Whether a file in a pack came with it, and so is no game."""
    return name.lower() in _FILES


def is_rules_file(name: str, data: bytes) -> bool:
    """Whether a file holds house rules, even if mail or Notepad has renamed it."""
    return name.lower().removesuffix(".txt").endswith(".toml") or FIRST_LINE.encode("ascii") in data[:100]
