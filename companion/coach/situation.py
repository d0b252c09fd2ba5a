"""From the rolls and calls that were typed to a place in the solved turn."""

from itertools import combinations

import numpy as np

from companion.coach import dice
from companion.coach.solver import Choices, Plan, Situations
from companion.rules.errors import IllegalError, Remedy, UnreadableError
from companion.rules.game import ROLLS, Game
from companion.rules.rolling import JINX_HOLD, Rolling, follow
from companion.rules.turn import Call, Event, Turn
from companion.rules.words import count


def tries(turn: Turn) -> list[list[Event]]:
    """The turn's events, split at each McGuffin restart."""
    parts: list[list[Event]] = [[]]
    for event in turn.events:
        if event is Call.MCGUFFIN:
            parts.append([])
        else:
            parts[-1].append(event)
    return parts


def where_in_turn(game: Game, so_far: Turn, given: int | None) -> tuple[Rolling, int]:
    """Follow the turn so far, and say how many rolls are left: as given, or else as the events show."""
    rolling, allowed = follow(game, so_far), game.player.rolls
    if so_far.dice is None:
        if given not in (None, allowed):
            raise UnreadableError(
                "The rolls left go with the dice that are on the table.",
                remedy=Remedy("Ask as in: hint 66421 {}", "rolls-left", ("1",)),
            )
        return rolling, allowed
    if so_far.events[-1] is Call.JINX and not rolling.jinxed:  # these dice came twice, on rolls two and three
        last = rolling.rolls[-1]
        pairs = combinations(sorted(last.held if len(last.held) == JINX_HOLD else last.dice), JINX_HOLD)
        rolling = rolling._replace(used=ROLLS, pairs=tuple(sorted(set(pairs))))
    most = allowed + so_far.borrowed - rolling.used
    if given is not None and not 0 <= given <= most:
        raise IllegalError(
            f"After these dice {game.player.name} has at most {count(most, 'roll')} left, not {given}.", "R1"
        )
    if given is not None:
        return rolling, given
    # The dice alone, after a call that comes only once three rolls are made.
    if rolling.used < ROLLS and (so_far.borrowed or Call.JINX in tries(so_far)[-1]):
        return rolling, int(so_far.events[-1] is Call.BORROW)
    return rolling, most


def choices_at(plan: Plan, game: int, stage: int, rolling: Rolling) -> tuple[Situations, Choices]:
    """The last typed roll, and the worth of what can follow it.

    Its hold counts towards a jinx only if the rolls before it were typed too.
    """
    last, in_step = rolling.rolls[-1], rolling.used == stage
    jinxed = rolling.jinxed and in_step
    holds = rolling.pairs if jinxed else [last.held if in_step or stage < ROLLS else ()]
    held = np.array([dice.hold_number(hold) for hold in holds])
    number, at, roll = (np.full_like(held, field) for field in (game, stage, dice.roll_number(last.dice)))
    each = plan.choices(Situations(number, at, roll, held, np.full(len(held), jinxed)))
    free = each.free.max(0, keepdims=True)
    worth = np.where(free, np.where(each.free, each.holds, dice.NEVER).max(0), each.holds[:1])
    now = Situations(number[:1], at[:1], roll[:1], held[:1], np.array([jinxed]))
    return now, Choices(each.stop[:1], each.restart[:1], worth, free)
