"""One turn solved exactly, for many games at once, by working back from the worth of each final roll.

A turn passes through stages: stage 3 is the last roll that the player is entitled to, so a full
turn starts at stage 1 and a shortened one later. Stages 4 and 5 are borrowed rolls.
"""

from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import NEVER, OUTCOMES, Flags, Floats, Ints
from companion.rules.game import MAX_BORROWED, ROLLS
from companion.rules.rolling import JINX_HOLD

LAST_STAGE = ROLLS + MAX_BORROWED
_PAIR_CHANCE = OUTCOMES[dice.PAIRS[:, None], dice.PAIR_ROLLS][..., None]


class Situations(NamedTuple):
    """Dice on the table, each in one of a plan's games."""

    game: Ints
    stage: Ints
    roll: Ints
    #: The hold that led to this roll, and whether the throw repeated the one before it (R6).
    held: Ints
    jinxed: Flags


class Choices(NamedTuple):
    """The worth of everything that a player can do in each situation."""

    stop: Floats
    restart: Floats
    #: One for each of the roll's holds in `dice.HOLDS_OF`, and whether it is a jinx's free throw.
    holds: Floats
    free: Flags


class Plan(NamedTuple):
    first_stage: int
    #: [rolls borrowed, roll, game]: the worth of stopping, with the best placement.
    stop: Floats
    #: [roll, game]: the worth of a McGuffin restart, and of the best choice at stage 3.
    restart: Floats
    last: Floats
    #: [stage, hold, game]: the worth of holding those dice and throwing the rest.
    holds: Floats
    #: [game]: the worth of the turn before any dice are thrown.
    mean: Floats
    early_restarts: bool
    has_jinx: bool

    def choices(self, now: Situations) -> Choices:
        options = dice.HOLDS_OF[now.roll]
        holds = self.holds[now.stage[:, None], options, now.game[:, None]]
        may_jinx = (now.stage == ROLLS - 1) & (dice.HOLD_SIZE[now.held] == JINX_HOLD)
        same_pair = (options == now.held[:, None]) & (may_jinx | now.jinxed)[:, None] & self.has_jinx
        again = _with_jinx(
            self.holds[ROLLS - 1, now.held, now.game],
            self.last[now.roll, now.game],
            OUTCOMES[now.held, now.roll],
        )
        may_restart = now.stage <= ROLLS if self.early_restarts else now.stage == ROLLS
        return Choices(
            stop=self.stop[np.maximum(now.stage - ROLLS, 0), now.roll, now.game],
            restart=np.where(may_restart, self.restart[now.roll, now.game], NEVER),
            holds=np.where(same_pair, again[:, None], holds),
            free=same_pair & now.jinxed[:, None],
        )


def solve(
    stop: Floats, rolls: int, may_borrow: Flags, may_restart: Flags, early_restarts: bool = False, has_jinx: bool = True
) -> Plan:
    """Solve a turn of so many rolls. `stop` has a table for each number of rolls that the rules let a turn borrow.

    `may_borrow` is by game, and `may_restart` by roll and game.

    R3 restarts a turn whose three rolls end on no hand. With `early_restarts`, any roll with no hand will do.
    """
    if not may_restart.any():
        return _work_back(stop, rolls, may_borrow, np.full_like(stop[0], NEVER), early_restarts, has_jinx)
    # A restart is worth the turn's own mean. That mean is convex and piecewise linear in the
    # restart's worth, so the secant method finds the fixed point in a few steps.
    guess = OUTCOMES[0] @ stop[0]
    earlier: tuple[Floats, Floats] | None = None
    for _ in range(30):
        restart = np.where(may_restart, guess, np.float32(NEVER))
        plan = _work_back(stop, rolls, may_borrow, restart, early_restarts, has_jinx)
        gap = plan.mean - guess
        if np.abs(gap).max() < 5e-3:
            break
        slope: Floats = np.ones_like(gap)
        if earlier is not None:
            slope = np.clip((earlier[1] - gap) / np.where(guess == earlier[0], 1, guess - earlier[0]), 0.02, 1)
        earlier, guess = (guess, gap), np.minimum(guess + gap / slope, stop.max((0, 1)))
    return plan


def _work_back(
    stop: Floats, rolls: int, may_borrow: Flags, restart: Floats, early_restarts: bool, has_jinx: bool
) -> Plan:
    first = ROLLS + 1 - rolls
    holds = np.full((LAST_STAGE + 1, len(dice.HOLDS), stop.shape[-1]), NEVER, np.float32)
    worth = stop[0]
    if rolls == ROLLS and may_borrow.any():
        worth = stop[-1]
        for stage in range(ROLLS + len(stop) - 2, ROLLS - 1, -1):
            holds[stage] = np.where(may_borrow, OUTCOMES @ worth, np.float32(NEVER))
            worth = np.maximum(stop[stage - ROLLS], _best_hold(holds[stage]))
    last = worth = np.maximum(worth, restart)
    for stage in range(ROLLS - 1, first - 1, -1):
        holds[stage] = OUTCOMES @ worth
        if stage == 1 and has_jinx:
            again = _with_jinx(holds[2, dice.PAIRS, None], last[dice.PAIR_ROLLS], _PAIR_CHANCE)
            holds[1, dice.PAIRS] = (_PAIR_CHANCE * np.maximum(worth[dice.PAIR_ROLLS], again)).sum(1)
        worth = np.maximum(np.maximum(stop[0], restart) if early_restarts else stop[0], _best_hold(holds[stage]))
    return Plan(first, stop, restart, last, holds, OUTCOMES[0] @ worth, early_restarts, has_jinx)


def _with_jinx(plain: Floats, repeated: Floats, chance: Floats) -> Floats:
    """A pair's worth when a repeat of the last throw may be thrown again for free, without end."""
    worth: Floats = plain + chance / (1 - chance) * (plain - np.minimum(plain, repeated))
    return worth


def _best_hold(holds: Floats) -> Floats:
    """For each roll, the best of its holds: a set's best is its own worth, or a smaller set's best."""
    best = holds.copy()
    start = 1
    for smaller in dice.ONE_FEWER[:-1]:
        level = best[start : start + smaller.shape[1]]
        np.maximum(level, best[smaller].max(0), out=level)
        start += smaller.shape[1]
    by_roll: Floats = best[dice.ONE_FEWER[-1]].max(0)
    return by_roll


def with_rolls_left(worth: Floats, rolls: int) -> Floats:
    """[roll, goal]: each roll's worth with that many plain rolls to come: no jinx, borrow or restart."""
    for _ in range(rolls):
        worth = np.maximum(worth, _best_hold(OUTCOMES @ worth))
    return worth
