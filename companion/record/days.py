"""When a game was played. Of an old one, only the month or the year may be known."""

import re
from contextlib import suppress
from datetime import date

from companion.rules.errors import UnreadableError


def read_day(text: str) -> str:
    """Read `2002-08-23`, `2002-08` or `2002`. In that spelling, days sort as text."""
    text = text.strip()
    with suppress(ValueError):
        if found := re.fullmatch(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?", text):
            parts = [int(part) for part in found.groups() if part]
            return "-".join(date(*[*parts, 1, 1][:3]).isoformat().split("-")[: len(parts)])
        return date.fromisoformat(text).isoformat()
    raise UnreadableError("A date is written year-month-day, as in 2002-08-23; or 2002-08, or just 2002.")
