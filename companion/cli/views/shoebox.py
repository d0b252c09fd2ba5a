"""What an import of many games would do, and what it did."""

from collections.abc import Sequence

from companion.cli.output import say, text
from companion.cli.views.history import position
from companion.record import folder
from companion.rules.words import count
from companion.table.arrivals import Admitted
from companion.table.shoebox import Item, Shoebox

_HEADINGS = {
    "new": ("new",),
    "already here, or found twice": ("here", "behind"),
    "adding to a game that is here": ("ahead", "fuller"),
    "kept beside another copy, and counted once": ("parted", "copy"),
}


def say_plan(box: Shoebox, plan: Sequence[Admitted]) -> None:
    """List each game under what becomes of it, and then whatever could not be used."""
    by_date = sorted(zip(box.items, plan, strict=True), key=lambda pair: pair[1].game.last_played)
    for heading, verdicts in _HEADINGS.items():
        if lines := [_plan_line(item, admitted) for item, admitted in by_date if admitted.verdict in verdicts]:
            say(text(heading.capitalize(), "bold"), *lines)
    for heading, severity in (("Notices", "notice"), ("Could not be used", "error")):
        if problems := [problem for problem in box.problems if problem.severity == severity]:
            say(text(heading, "bold"))
            say(*(f"  {', '.join(filter(None, (each.file, each.cell)))}: {each.message}" for each in problems))


def _plan_line(item: Item, admitted: Admitted) -> str:
    like = [f"as {folder.name_of(admitted.like.path)}"] if admitted.like else item.remarks
    game = admitted.game if admitted.verdict == "here" else item.arrival.summary
    return f"  {game.last_played}: {position(item.arrival.summary)} ({'; '.join([item.source, *like])})"


def tally(admitted: Sequence[Admitted]) -> str:
    numbers = {words: sum(each.verdict in verdicts for each in admitted) for words, verdicts in _HEADINGS.items()}
    parts = [f"{number} {words}" for words, number in numbers.items() if number]
    return f"{count(len(admitted), 'game')} ({'; '.join(parts)})"
