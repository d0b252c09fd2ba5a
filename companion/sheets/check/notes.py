"""What our own sheets note beside their cells: rolls owed, extra rounds, and whose turn it was."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import Problem
from companion.rules.game import ROLLS
from companion.rules.house import HouseRules
from companion.sheets.cells import whole_number
from companion.sheets.check.audit import Audited, problem_at


class Noted(NamedTuple):
    """None is for what a sheet doesn't settle."""

    rolls: int | None = None
    #: If the rolls are those that were exported, the turns that had been taken then. A later turn pays the debt.
    rolls_at: int | None = None
    earned: int | None = None
    played: int | None = None
    #: The extra rounds that seem to have been played, where zeros were replaced in Excel and nobody counted.
    likely_played: int | None = None


def in_seat_order(sheets: Sequence[Audited]) -> list[Audited]:
    """Our own sheets know their seats. Others sit in the order given."""
    seats = [each.written.stamp.seat for each in sheets if each.written.stamp]
    if len(set(seats)) != len(sheets):
        return list(sheets)
    return [each for _, each in sorted(zip(seats, sheets, strict=True))]


def who_left(sheets: Sequence[Audited]) -> list[bool]:
    gone = [bool(each.written.stamp and each.written.stamp.left) for each in sheets]
    return [False] * len(sheets) if all(gone) else gone


def noted(each: Audited, rules: HouseRules) -> tuple[Noted, list[Problem]]:
    """Weigh the figures typed at the foot of a sheet against its small print, and against what was edited since."""
    stamp, sheet = each.written.stamp, each.sheet
    typed, problems = _typed(each, rules)
    earned, played = typed.get("counted"), typed.get("played")
    if stamp is None:
        return Noted(ROLLS - typed["owed"] if "owed" in typed else None, None, earned, played), problems
    is_page = not each.written.notes  # a printed page has only its code
    rolls = ROLLS - typed.get("owed", 0) if "owed" in each.written.notes else stamp.rolls
    note = Noted(rolls, stamp.filled + stamp.played if rolls == stamp.rolls else None, earned, played)
    if stamp.filled != sheet.filled:
        return note, problems
    if is_page and stamp.zeros == sheet.zeros:
        return note._replace(earned=stamp.earned, played=stamp.played), problems
    replaced = 0 if stamp.over else min(stamp.zeros - sheet.zeros, stamp.earned - stamp.played)
    if replaced > 0 and played == stamp.played:
        note = note._replace(played=None, likely_played=stamp.played + replaced)
    if (note.likely_played or played or 0) > stamp.played:
        note = note._replace(earned=typed.get("counted", stamp.earned))
    elif stamp.over and played == stamp.played and typed.get("counted", sheet.rounds_earned) > stamp.earned:
        note = note._replace(played=None)
    return note, problems


def _typed(each: Audited, rules: HouseRules) -> tuple[dict[str, int], list[Problem]]:
    typed, problems, rounds = {}, [], rules.shape.most_extra_rounds
    for key, most in (("counted", rounds), ("played", rounds), ("owed", rules.max_borrowed)):
        cell = each.written.notes.get(key)
        if cell and cell.content is not None:
            number = whole_number(cell.content)
            if number is not None and 0 <= number <= most:
                typed[key] = number
            else:
                message = f"below the grid: this takes 0 to {most}, so it was passed over."
                problems.append(problem_at(each.written, cell, "passed-over", message))
    return typed, problems


def next_seat(sheets: Sequence[Audited]) -> int | None:
    """Where to start looking for the next player; None if nothing shows it."""
    gone = who_left(sheets)
    seated = [place for place, left in enumerate(gone) if not left]
    stored = next((place for place, each in enumerate(sheets) if each.written.stamp and each.written.stamp.next), None)
    if stored is not None and gone[stored]:  # a finished game's turn may rest with somebody who has left
        return stored
    start = _next_of_seated([sheets[place] for place in seated])
    return None if start is None else seated[start % len(seated)]


def _next_of_seated(sheets: Sequence[Audited]) -> int | None:
    filled = [each.sheet.filled for each in sheets]
    stamps = [each.written.stamp for each in sheets if each.written.stamp]
    all_ours = len(stamps) == len(sheets)
    stored = next((place for place, stamp in enumerate(stamps) if all_ours and stamp.next), None)
    then = [stamp.filled for stamp in stamps]
    if stored is not None and then == filled:
        moved = sheets[stored].sheet.is_full and sheets[stored].sheet.zeros < stamps[stored].zeros
        counted = sheets[stored].written.notes.get("played")
        moved |= bool(counted and (whole_number(counted.content) or 0) > stamps[stored].played)
        return stored + (moved and not stamps[stored].over)
    if min(filled) < max(filled):
        return next(place for place, cells in enumerate(filled) if cells == min(filled) < filled[place - 1])
    if stored is None:
        return None
    # Everyone is level, so the turn is with whoever opened the round that was under way on export.
    order = [(stored + step) % len(then) for step in range(len(then))]
    return next((place for place in order if then[place] > min(then)), stored)
