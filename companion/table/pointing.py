"""The coach on the game's own screen: one line, and the dice or the cell to mark. This loads numpy."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.rules.turn import Spot
from companion.table.coaching import Hint, ask_for_hint
from companion.table.table import Table
from companion.table.wording import hints


class Pointer(NamedTuple):
    line: str
    reasons: Sequence[str] = ()
    #: The rolls that may be left, where the dice alone don't say; and how many the advice is for.
    rolls_to_choose: Sequence[int] = ()
    rolls_left: int | None = None
    #: The dice to hold, the cells to write, and the call to make: "borrow", "mcguffin" or "miss".
    hold: str = ""
    cells: Sequence[Spot] = ()
    call: str = ""


def point(table: Table, rolls_left: int | None) -> Pointer:
    """Advise on the turn in hand. If it can't be known how many rolls are left, ask that first."""
    ask = partial(ask_for_hint, table.session, "", for_win=False, tell=partial(table.progress, hints.PREPARING))
    hint = ask(rolls_left=None)
    choices = [advice.rolls_left for advice in hint.each_roll] if hint.so_far.dice else []
    if not choices:
        return _pointer(hint)
    if rolls_left not in choices:
        return Pointer("How many rolls are left?", rolls_to_choose=choices)
    return _pointer(ask(rolls_left=rolls_left))._replace(rolls_to_choose=choices, rolls_left=rolls_left)


def _pointer(hint: Hint) -> Pointer:
    line, *more = hints.headline(hint)
    reasons = [*more, *hints.reasons(hint)]
    if not hint.advice.options:
        return Pointer(line, reasons)
    best = hint.advice.options[0]
    if best.turn:
        return Pointer(line, reasons, cells=best.turn.cells, call="" if best.turn.spot else "miss")
    return Pointer(line, reasons, hold=best.hold or "", call="" if best.do == "hold" else best.do)
