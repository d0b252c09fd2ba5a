"""How much we are willing to read. Each limit is far above real use."""

from collections.abc import Iterable, Sequence
from itertools import islice

from companion.rules.errors import UnreadableError

MEGABYTE = 1_000_000

RECORD_BYTES = 2 * MEGABYTE
SHEET_BYTES = 10 * MEGABYTE
UNPACKED_BYTES = 30 * MEGABYTE
LINE_LENGTH = 2_000
#: In a record: lines that are more than a comment, turns that stand, and changes of a name or a rule.
RECORD_LINES = 30_000
TURNS = 8_000
RENAMES = 200
RULE_CHANGES = 1_000
REMARK_LENGTH = 1_000
#: In house-rules.toml: its settings, its rules in the players' own words, and the characters of one of those.
SETTINGS = 200
OWN_RULES = 30
OWN_RULE_LENGTH = 400
TABS = 50
GRIDS = 50
ROWS = 5_000
COLUMNS = 256
VALUES = 100_000
MERGED = 10_000


def check_limit(amount: int, limit: int, what: str, unit: str) -> None:
    if amount > limit:
        size = f"{limit // MEGABYTE} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise UnreadableError(f"{what} is past the limit of {size}; use one that holds only the game.")


def check_lines(lines: Sequence[str], what: str) -> None:
    """Refuse a line that is too long, by its number."""
    if max(map(len, lines), default=0) > LINE_LENGTH:
        number = next(number for number, line in enumerate(lines, 1) if len(line) > LINE_LENGTH)
        check_limit(
            len(lines[number - 1]),
            LINE_LENGTH,
            f"line {number}" if what == "it" else f"Line {number} of {what}",
            "characters",
        )


def check_count(things: Iterable[object], limit: int, what: str, unit: str) -> None:
    """Refuse too many things, without counting further than the limit."""
    check_limit(sum(1 for _ in islice(things, limit + 1)), limit, what, unit)
