"""The dice of one turn: holds (R1), restarts (R3), jinxes (R6) and borrowed rolls (R7)."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import IllegalError
from companion.rules.game import MAX_BORROWED, ROLLS, Game
from companion.rules.scoring import hands, spell
from companion.rules.turn import Action, Call, Roll, Turn
from companion.rules.words import count, listed

JINX_HOLD = 2


class Rolling(NamedTuple):
    """Where a turn stands, as far as the typed rolls show."""

    #: The rolls since the last restart, and how many of them were not free.
    rolls: tuple[Roll, ...] = ()
    used: int = 0
    #: Whether the last roll may be thrown again for free, and how many were.
    jinxed: bool = False
    replays: int = 0


def why_no_borrowing(game: Game) -> str | None:
    if game.phase == "extra":
        return "Rolls can't be borrowed in an extra round."
    if game.player.rolls < ROLLS:
        return f"{game.player.name} borrowed last turn, and can't borrow on a shortened turn."
    if game.phase == "mcguffin" and not game.rules.borrow_in_mcguffin:
        return f"Rolls can't be borrowed in the McGuffin rounds, 1 to {game.rules.mcguffin_rounds}."
    return None


def follow(game: Game, turn: Turn) -> Rolling:
    """Check every roll and call of the turn."""
    borrowed = turn.borrowed
    if borrowed and (reason := why_no_borrowing(game)):
        raise IllegalError(reason, "R7")
    if borrowed > MAX_BORROWED:
        raise IllegalError("A turn can borrow a fourth and a fifth roll, and no more.", "R7")
    rolls: list[Roll] = []
    used, jinxed, replays = 0, False, 0
    for event in turn.events:
        if event is Call.MCGUFFIN:
            _check_restart(game, rolls)
            rolls, used, jinxed = [], 0, False
        elif isinstance(event, Roll):
            if event.held:
                _check_hold(event, rolls)
            free = jinxed and sorted(event.held) == sorted(rolls[-1].held)
            used += not free
            replays += free
            jinxed = used == game.player.rolls == ROLLS and _repeats(rolls[-1], event)
            rolls.append(event)
            if used > game.player.rolls + borrowed and turn.action is not Action.FORFEIT:
                raise _too_many_rolls(game, borrowed)
    return Rolling(tuple(rolls), used, jinxed, replays)


def check_jinx(game: Game, turn: Turn) -> None:
    """Refuse a called jinx that the turn so far rules out."""
    rolling = follow(game, turn)
    if game.player.rolls < ROLLS:
        raise IllegalError("A jinx needs a second and a third roll, and this turn is shortened.", "R6")
    if turn.borrowed or (rolling.used >= ROLLS and rolling.rolls[-1].held and not rolling.jinxed):
        raise IllegalError(
            "A jinx is the same two dice held for rolls two and three, and the same three numbers thrown both times.",
            "R6",
        )


def _repeats(first: Roll, second: Roll) -> bool:
    return (
        len(first.held) == JINX_HOLD
        and sorted(first.held) == sorted(second.held)
        and sorted(first.thrown) == sorted(second.thrown)
    )


def _check_hold(roll: Roll, earlier: Sequence[Roll]) -> None:
    if not earlier:
        raise IllegalError(
            f"{roll} holds dice, but no roll was typed before it. Type that roll too, or just {spell(roll.dice)}.",
            "R1",
        )
    table = earlier[-1].dice
    for face in roll.held:
        if roll.held.count(face) > table.count(face):
            raise IllegalError(f"{spell(roll.held)} can't be held from {spell(table)}.", "R1")


def _check_restart(game: Game, rolls: Sequence[Roll]) -> None:
    if game.phase != "mcguffin":
        last = game.rules.mcguffin_rounds
        when = f"ended with round {last}" if last else "are switched off in this game"
        raise IllegalError(f"McGuffin restarts {when}. Score the dice or take a zero.", "R3")
    if rolls and (made := hands(rolls[-1].dice, game.rules)):
        labels = listed(row.label for row in made)
        raise IllegalError(f"{spell(rolls[-1].dice)} makes {labels}, so there is no restart.", "R3")


def _too_many_rolls(game: Game, borrowed: int) -> IllegalError:
    ways = ["let it pass by typing the final dice alone"]
    if game.phase != "extra":
        ways.insert(0, "call it with forfeit ROW")
    if borrowed < MAX_BORROWED and not why_no_borrowing(game):
        ways.insert(0, "add borrow if it was declared")
    allowed = count(game.player.rolls + borrowed, "roll")
    return IllegalError(
        f"That is more than the {allowed} that {game.player.name} has. You can {listed(ways, 'or')}.",
        "R7",
    )
