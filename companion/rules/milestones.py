"""What is worth calling out about a turn, as data."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from companion.rules.referee import Played
from companion.rules.rolling import follow
from companion.rules.turn import Action


class Kind(Enum):
    VETO = auto()
    JINX = auto()
    SINKHOLE = auto()
    PERFECT = auto()
    #: A column earned its bonus without being a Perfect.
    BONUS = auto()
    EXTRA_ROUND = auto()
    #: Every Yahtzee cell is scored, so one more will be a Mega Yahtzee.
    YAHTZEES_DONE = auto()
    #: One more five alike, after that.
    MEGA_YAHTZEE = auto()
    JOKER = auto()
    PERFECT_GAME = auto()
    #: The extra rounds begin.
    SHEETS_FULL = auto()


class Milestone(NamedTuple):
    kind: Kind
    column: int | None = None


def milestones(played: Played) -> list[Milestone]:
    """Find the turn's milestones, each once, in the order in which to call them out."""
    if played.turn.action is Action.VETO:
        return [Milestone(Kind.VETO)]
    return list(dict.fromkeys(_found(played)))


def _found(played: Played) -> Iterator[Milestone]:
    old, new = played.before.player, played.player
    if follow(played.before, played.turn).replays:
        yield Milestone(Kind.JINX)
    for row, column in played.turn.cells:
        if new.sheet.is_sinkhole(row, column):
            yield Milestone(Kind.SINKHOLE, column)
        if new.sheet.is_perfect(column) and not old.sheet.is_perfect(column):
            yield Milestone(Kind.PERFECT, column)
        elif new.sheet.bonus(column) > old.sheet.bonus(column):
            yield Milestone(Kind.BONUS, column)
    if new.extra_rounds > old.extra_rounds:
        yield Milestone(Kind.EXTRA_ROUND)
    if new.sheet.has_every_yahtzee and not old.sheet.has_every_yahtzee:
        yield Milestone(Kind.YAHTZEES_DONE)
    if played.is_mega_yahtzee:
        yield Milestone(Kind.MEGA_YAHTZEE)
    if played.is_joker:
        yield Milestone(Kind.JOKER)
    if new.sheet.perfect_game and new.sheet.perfect_game != old.sheet.perfect_game:
        yield Milestone(Kind.PERFECT_GAME)
    if played.after.phase == "extra" != played.before.phase:
        yield Milestone(Kind.SHEETS_FULL)
