"""When a game was played. Of an old one, only the month or the year may be known."""

import re
from contextlib import suppress
from datetime import date, timedelta

from companion.rules.errors import UnreadableError

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
#: What stands for the date of a game that has none.
UNDATED = "undated"


class Day(str):
    """A day, a month or a year, spelt `2002-08-23`, `2002-08` or `2002`, so that it sorts and prints as it is.

    `UNKNOWN` is the empty one, which is false and agrees with any other.
    """

    __slots__ = ()

    @classmethod
    def of(cls, *parts: int) -> "Day":
        """Make one of a year and perhaps a month and a day. Raises ValueError if there is no such date."""
        return cls("-".join(date(*[*parts, 1, 1][:3]).isoformat().split("-")[: len(parts)]))

    @classmethod
    def today(cls) -> "Day":
        return cls(date.today())

    @classmethod
    def read(cls, text: str) -> "Day":
        """Read a date that is written year first, as in a record."""
        with suppress(ValueError):
            if found := re.fullmatch(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?", text.strip()):
                return cls.of(*(int(part) for part in found.groups() if part))
            return cls(date.fromisoformat(text.strip()))
        raise UnreadableError("A date is written year-month-day, as in 2002-08-23; or 2002-08, or just 2002.")

    @property
    def parts(self) -> tuple[int, ...]:
        """The year, the month and the day, as far as they are known."""
        return tuple(int(part) for part in self.split("-") if part)

    @property
    def year(self) -> "Day":
        return Day(self[:4])

    @property
    def month(self) -> "Day":
        return Day(self[:7])

    @property
    def in_figures(self) -> str:
        return self or UNDATED

    @property
    def in_words(self) -> str:
        """As people say it: 25 December, 23 August 2002, or August 2002. A day of this year needs no year."""
        if not self:
            return UNDATED
        year, month, day = [*self.parts, 0, 0, 0][:3]
        is_this_year = day and year == date.today().year
        return " ".join(str(part) for part in (day, month and MONTHS[month - 1], not is_this_year and year) if part)

    @property
    def is_exact(self) -> bool:
        return len(self.parts) == 3

    @property
    def first(self) -> date:
        """The first day that it may stand for."""
        return date(*[*self.parts, 1, 1, 1][:3])

    @property
    def last(self) -> date:
        if self.is_exact:
            return self.first
        year, month = [*self.parts, 12][:2] if self else (9999, 12)
        return date(year, 12, 31) if month == 12 else date(year, month + 1, 1) - timedelta(1)

    def covers(self, other: "Day") -> bool:
        """Whether the other is this one, or lies within it."""
        return other.startswith(self)

    def agrees_with(self, other: "Day") -> bool:
        return self.covers(other) or other.covers(self)

    def days_from(self, other: "Day") -> int:
        return 0 if self.agrees_with(other) else abs((self.first - other.first).days)


UNKNOWN = Day()
