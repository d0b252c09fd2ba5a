"""What is worth calling out about a turn, as data."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules.referee import Played
from companion.rules.rolling import follow
from companion.rules.turn import Action


class Vetoed(NamedTuple):
    """The sheets were wiped."""


class Jinxed(NamedTuple):
    """A throw repeated, and was thrown again for free."""


class Sinkhole(NamedTuple):
    column: int


class Perfect(NamedTuple):
    column: int


class Bonus(NamedTuple):
    """A column earned its bonus without being a Perfect."""

    column: int
    points: int


class ExtraRound(NamedTuple):
    name: str


class YahtzeesDone(NamedTuple):
    """Every Yahtzee cell is scored, so five alike has become a joker."""


class MegaYahtzee(NamedTuple):
    """One more five alike, after that."""


class Joker(NamedTuple):
    """The turn used five alike as a joker."""


class PerfectGame(NamedTuple):
    name: str
    by: str


class SheetsFull(NamedTuple):
    """The extra rounds begin. `due` says how many each player has."""

    due: tuple[tuple[str, int], ...]


#: These are tuples, so Perfect(3) == Sinkhole(3). Tell them apart with `match` or `isinstance`.
Milestone = (
    Vetoed
    | Jinxed
    | Sinkhole
    | Perfect
    | Bonus
    | ExtraRound
    | YahtzeesDone
    | MegaYahtzee
    | Joker
    | PerfectGame
    | SheetsFull
)


def milestones(played: Played) -> list[Milestone]:
    """Find the turn's milestones, each once, in the order in which to call them out."""
    if played.turn.action is Action.VETO:
        return [Vetoed()]
    return list({(type(each), each): each for each in _found(played)}.values())


def _found(played: Played) -> Iterator[Milestone]:
    old, new = played.before.player, played.player
    if follow(played.before, played.turn).replays:
        yield Jinxed()
    for row, column in played.turn.cells:
        if new.sheet.is_sinkhole(row, column):
            yield Sinkhole(column)
        if new.sheet.is_perfect(column) and not old.sheet.is_perfect(column):
            yield Perfect(column)
        elif new.sheet.bonus(column) > old.sheet.bonus(column):
            yield Bonus(column, new.sheet.bonus(column))
    if new.extra_rounds > old.extra_rounds:
        yield ExtraRound(new.name)
    if new.sheet.has_joker and not old.sheet.has_joker:
        yield YahtzeesDone()
    if played.is_mega_yahtzee:
        yield MegaYahtzee()
    if played.is_joker:
        yield Joker()
    if new.sheet.perfect_game and new.sheet.perfect_game != old.sheet.perfect_game:
        yield PerfectGame(new.name, new.sheet.perfect_game)
    if played.after.phase == "extra" != played.before.phase:
        players = played.after.seated
        yield SheetsFull(tuple((each.name, each.extra_rounds_left) for each in players if each.extra_rounds_left))
