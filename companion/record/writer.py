"""The new text of a record after a change. Whatever people wrote in it stays."""

import os
import re
from collections.abc import Iterable, Sequence

from companion.files.days import Day
from companion.record.header import header_lines
from companion.record.reader import Record
from companion.rules.game import Game
from companion.rules.house import HouseRules

# The only line end that an old Notepad shows as one, and a record may be copied to Windows from anywhere.
_CRLF = "\r\n"
IDENTITY = "# Game "


def new_record(game: Game, lines: Iterable[str] = ()) -> str:
    return "".join(line + _CRLF for line in (*header_lines(game), "", *lines))


def identity_line() -> str:
    """Give a comment that no other game has, by which a copy of the file is known however few turns it holds."""
    return f"{IDENTITY}{os.urandom(6).hex()}"


def date_line(day: Day | None = None) -> str:
    """Give the line for a day, which may be unknown. By default, it is today's."""
    return f"date {Day.today() if day is None else day or 'unknown'}"


def appended(record: Record, lines: Sequence[str]) -> str:
    if not record.days or date_line(record.days[-1]) != date_line():
        lines = [date_line(), *lines]
    return with_lines(record.text, lines)


def with_lines(text: str, lines: Sequence[str]) -> str:
    ending = _CRLF if _CRLF in text else "\n"
    return text + ("" if text.endswith(("\n", "\r")) else ending) + ending.join(lines) + ending


def dated(undated: Record, changed: str, day: Day) -> str:
    """Write the day of a record that had none into its changed text, or the change would make it today's game."""
    if date_line(day) == date_line():
        return changed
    if not changed.startswith(undated.text):
        return with_lines(changed, [date_line(day)])
    return with_lines(undated.text, [date_line(day)]) + changed.removeprefix(undated.text).lstrip("\r\n")


def redated(text: str, day: Day) -> str:
    """Put another day on the first date line."""
    return re.sub(r"(?im)^([ \t]*date[ \t]+)(?:[0-9-]+|unknown)", rf"\g<1>{day or 'unknown'}", text, count=1)


def seat_lines(names: Sequence[str]) -> list[str]:
    return ["seat", *(f"  player {name}" for name in names)]


def rule_change_line(key: str, value: str) -> str:
    return f"rules set {key} {value}"


def rule_change_lines(old: HouseRules, new: HouseRules) -> list[str]:
    return [rule_change_line(*setting) for setting in old.changes_to(new)]


def rename_lines(old: str, new: str) -> list[str]:
    return ["rename", f"  from {old}", f"  to {new}"]
