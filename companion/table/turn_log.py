"""The turns so far, day by day."""

from itertools import accumulate, groupby
from operator import itemgetter

from companion.record.reader import Record
from companion.rules.referee import Played


def turns_by_day(record: Record, last: int | None = None) -> list[tuple[str, list[Played]]]:
    """Group the turns, or only the last few, by their day. That is empty where the record gives none."""
    # A corrected turn carries the day of its correction, so a turn is dated by the earliest from it on.
    days = list(accumulate((entry.day or "" for entry in reversed(record.journal.entries)), min))[::-1]
    dated = list(zip(days, record.played, strict=True))[-(last or 0) :]
    return [(day, [played for _, played in turns]) for day, turns in groupby(dated, key=itemgetter(0))]
