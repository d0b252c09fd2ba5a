"""How much we are willing to read. Each limit is far above real use."""

from collections.abc import Iterable
from itertools import islice

from companion.rules.errors import UnreadableError

MEGABYTE = 1_000_000

RECORD_BYTES = 2 * MEGABYTE
SHEET_BYTES = 10 * MEGABYTE
UNPACKED_BYTES = 30 * MEGABYTE
LINE_LENGTH = 2_000
TABS = 50
ROWS = 5_000
COLUMNS = 256
VALUES = 100_000


def check_limit(amount: int, limit: int, what: str, unit: str) -> None:
    if amount > limit:
        size = f"{limit // MEGABYTE} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise UnreadableError(f"{what} is past the limit of {size}; use one that holds only the game.")


def check_count(things: Iterable[object], limit: int, what: str, unit: str) -> None:
    """Counts no further than it has to."""
    check_limit(sum(1 for _ in islice(things, limit + 1)), limit, what, unit)
