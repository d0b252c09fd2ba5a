"""The coach takes one turn in each of many games, with fair dice that it sees only once they are thrown."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import Ints
from companion.coach.position import Positions
from companion.coach.prospects import Prospects
from companion.coach.solver import Plan, Situations
from companion.rules.game import ROLLS
from companion.rules.rolling import JINX_HOLD
from companion.rules.rows import UPPER

#: Rolling on has to be better than stopping by more than float32's rounding.
MARGIN = 2e-3
#: The throws after which a turn is not restarted again. Under some house rules every roll may restart it.
PATIENCE = 900


class Outcome(NamedTuple):
    roll: Ints
    borrowed: Ints
    #: Every throw, in order.
    throws: list[Situations]


def roll_out(plans: Mapping[int, Plan], allowed: Ints, rng: np.random.Generator, patience: int = PATIENCE) -> Outcome:
    """Play each game's turn by the plan for the rolls that it is allowed."""
    outcome = Outcome(np.zeros_like(allowed), np.zeros_like(allowed), [])
    for rolls, plan in plans.items():
        games = np.flatnonzero(allowed == rolls)
        nothing = np.zeros_like(games)
        now = Situations(games, nothing + plan.first_stage, dice.throw(nothing, rng), nothing, nothing > 0)
        throws = 0
        while len(now.game):
            throws += 1
            outcome.throws.append(now)
            outcome.roll[now.game] = now.roll
            outcome.borrowed[now.game] = np.maximum(now.stage - ROLLS, 0)
            now = throw_again(plan, now, rng, throws < patience)
    return outcome


def throw_again(plan: Plan, now: Situations, rng: np.random.Generator, may_restart: bool) -> Situations:
    """Make the best choice in each situation, and give the new dice of those that go on."""
    choices = plan.choices(now)
    each, best = np.arange(len(now.game)), choices.holds.argmax(1)
    holding = choices.holds[each, best]
    restarts = (choices.restart > holding) & may_restart
    goes_on = np.where(restarts, choices.restart, holding) > choices.stop + MARGIN
    held = np.where(restarts, 0, dice.HOLDS_OF[now.roll, best])
    stage = np.where(restarts, plan.first_stage, now.stage + ~choices.free[each, best])
    roll = dice.throw(held, rng)
    jinxed = (stage == ROLLS) & (held == now.held) & (dice.HOLD_SIZE[held] == JINX_HOLD) & (roll == now.roll)
    return Situations(now.game[goes_on], stage[goes_on], roll[goes_on], held[goes_on], jinxed[goes_on])


def make_moves(prospects: Prospects, moves: Ints, rolls: Ints) -> Positions:
    board = prospects.board
    rows = board.move_row[moves]
    numbers = dice.COUNTS[rolls, np.minimum(rows, len(UPPER) - 1)]
    return prospects.positions.after(rows, board.move_column[moves], numbers)
