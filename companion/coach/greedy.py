"""A yardstick: the player who takes the most points that each turn can give, with no thought for later ones."""

import numpy as np

from companion.coach.board import board_for
from companion.coach.columns import OPEN
from companion.coach.dice import NEVER, Ints
from companion.coach.playout import make_moves, roll_out
from companion.coach.position import Positions
from companion.coach.prospects import Prospects, plan_turn
from companion.rules.game import ROLLS
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER


def greedy_totals(games: int, seed: int, rules: HouseRules, early_restarts: bool = False) -> Ints:
    """Play so many games. This player holds and restarts as well as can be for the turn, and never borrows."""
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0, 2)))
    positions = Positions.new(board_for(rules._replace(max_borrowed=0)), games)
    playing, totals = np.arange(games), np.zeros(games, np.intp)
    while len(playing):
        prospects = _points_alone(positions)
        plan = plan_turn(positions, prospects.stop(), ROLLS, early_restarts=early_restarts)
        outcome = roll_out({ROLLS: plan}, np.full(len(playing), ROLLS), rng)
        points = prospects.moves(np.arange(len(playing)), outcome.roll, outcome.borrowed)
        totals[playing] += points.max(1).astype(np.intp)
        after = make_moves(prospects, points.argmax(1), outcome.roll)
        playing, positions = playing[~after.is_over], after.select(~after.is_over)
    return totals


def _points_alone(positions: Positions) -> Prospects:
    board, states = positions.board, positions.columns.T
    gains = np.where(OPEN[states, :, None], board.gain[states], np.float32(NEVER))
    upper = np.insert(gains, 0, NEVER, axis=-1)
    lower = np.float32(NEVER) * (positions.scored[:, len(UPPER) :] == board.columns)
    return Prospects(positions, upper[..., None], lower[..., None], np.zeros((len(lower), 1), np.float32))
