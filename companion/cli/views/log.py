"""The turns so far: all of them, or a recap."""

from companion.cli.output import say
from companion.cli.views.game_screen import details
from companion.record.reader import Adjusted, Outcome, Record
from companion.rules.turn import Action
from companion.rules.words import count
from companion.table.turn_log import turns_by_day
from companion.table.wording import turns as wording

_RECAP_TURNS = 6


def log_line(played: Outcome) -> str:
    if isinstance(played, Adjusted):
        return f"{'':>4}  {wording.adjustment(played)}"
    when = "" if played.turn.action is Action.VETO else played.before.round or "+"
    rolls = f"  ({' '.join(map(str, played.turn.events))})" if played.turn.events else ""
    return f"{when:>4}  {played.turn.name or 'Table'}: {wording.written(played, in_full=False)}{rolls}"


def recap(record: Record) -> list[str]:
    when = f", on {record.last_day}" if record.last_day else ""
    turns = [log_line(played) for played in record.outcomes[-_RECAP_TURNS:]]
    return [*([f"The last turns{when}:", *turns] if turns else []), *details(record.game)]


def say_log(record: Record, last: int | None) -> None:
    lines = []
    for day, turns in turns_by_day(record, last):
        if day:
            lines.append(day)
        lines += map(log_line, turns)
    say(*lines or ["No turns have been typed yet."])
    if record.journal.undone:
        say(f"{count(len(record.journal.undone), 'step')} can be redone.")
