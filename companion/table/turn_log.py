"""The turns so far, day by day."""

from bisect import bisect
from collections import defaultdict
from itertools import accumulate, groupby
from operator import itemgetter

from companion.record.corrections.later_turns import last_writer
from companion.record.reader import Adjusted, Outcome, Record
from companion.record.remarks import read_remarks
from companion.rules.dice import spell
from companion.rules.turn import Spot


def turns_by_day(record: Record, last: int | None = None) -> list[tuple[str, list[Outcome]]]:
    """Group the turns, or only the last few, by their day. That is empty where the record gives none."""
    dated = list(zip(_days(record), record.outcomes, strict=True))[-(last or 0) :]
    return [(day, [played for _, played in turns]) for day, turns in groupby(dated, key=itemgetter(0))]


def remarks_by_place(record: Record) -> defaultdict[int, list[str]]:
    """Group the remarks by how many of the steps that stand came before each."""
    # A corrected turn has a later line than its place, so each goes by the earliest line from it onwards.
    lines = list(accumulate(reversed([entry.line for entry in record.journal.entries]), min))[::-1]
    places = defaultdict(list)
    for remark in read_remarks(record.text):
        places[bisect(lines, remark.line)].append(remark.text)
    return places


def origin(record: Record, name: str, cell: Spot) -> str:
    """Say where a filled cell's score came from: "from round 3, with 66644"."""
    place = last_writer(record, name, cell)
    if place is None:
        return "as imported"
    outcome = record.outcomes[place]
    if isinstance(outcome, Adjusted):
        return "as caught up from paper" if outcome.is_catch_up else "as fixed"
    when = f"round {outcome.before.round}" if outcome.before.round else "an extra round"
    return f"from {when}" + (f", with {spell(outcome.turn.dice)}" if outcome.turn.dice else "")


def _days(record: Record) -> list[str]:
    """Give each entry's day. A retyped turn keeps its own, and an added one takes its neighbour's."""
    days: list[str] = []
    for step in record.journal.done:
        taken_out = None
        for place, entry, adds in step.edits:
            if not adds:
                taken_out = days.pop(place)
                continue
            near = taken_out if taken_out is not None else next(iter(days[place:] or days[-1:]), None)
            days.insert(place, near if step.kind == "correction" and near is not None else entry.day or "")
            taken_out = None
    return days
