"""Learning a set of house rules in a few seconds of self-play.

A trial shows what the adapted network really scores from each turn on, and how widely that varies. A short game
also has time for lessons, which price its cells anew by least-squares temporal differences. They are kept only if a
second trial scores more. A long game fits too few games into the time, and lessons make its play worse.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from companion.coach.board import Board
from companion.coach.correction import Basis, Fit
from companion.coach.dice import Floats, Ints
from companion.coach.network import Network
from companion.coach.position import Positions
from companion.coach.self_play import Step, Straying, games_for, self_play, sums_to_come

#: The whole work, in turns of a one-column game. It is a count and not a time, so every run learns the same.
EFFORT = 26_000
_SHORT_GAME = 64  # cells
_LESSONS = 3
_IN_TRIALS, _IN_LESSONS = Straying(weak=0.3), Straying(weak=0.5, lean=3)
#: How much of a later turn's gap counts for the turn before it, and how much of a lesson the next one keeps.
_FADE, _MEMORY = 0.8, 0.5
_PENALTY, _COST_PENALTY, _RISK_PENALTY = 20.0, 30.0, 1000.0
#: How many games of the last turns stand in for a number of extra rounds that hardly came up.
_FEW = 5
# `simulate` draws from seed sequences of another shape, so it never meets these dice.
_SEED = np.random.SeedSequence(0, spawn_key=(0, 1))

#: Hears the share of the work that is done.
Progress = Callable[[float], None]


class _Trial(NamedTuple):
    mean: float
    fit: Fit


def practise(basis: Basis, tell: Progress) -> Fit:
    """Learn the weights for the basis's rules."""
    board = basis.network.board
    if board.cells > _SHORT_GAME:
        return measure(basis, EFFORT, tell)
    games = _Games(board, _LESSONS + 2, EFFORT, tell)
    nothing = np.zeros(basis.size), np.zeros((basis.general, 2))
    trials = [_trial(basis, points, costs, games) for points, costs in (nothing, _lessons(basis, *nothing, games))]
    return max(trials, key=lambda trial: trial.mean).fit


def measure(basis: Basis, effort: int, tell: Progress = lambda _: None) -> Fit:
    """A single trial of the network as it is."""
    games = _Games(basis.network.board, 1, effort, tell)
    return _trial(basis, np.zeros(basis.size), np.zeros((basis.general, 2)), games).fit


class _Games:
    """Plays the work in so many equal batches, and tells how far it has come."""

    def __init__(self, board: Board, batches: int, effort: int, tell: Progress) -> None:
        self._rng, self._size, self._tell = np.random.default_rng(_SEED), games_for(board, effort / batches), tell
        self._batches, self._done = batches, 0

    def play(self, network: Network, straying: Straying) -> Iterator[Step]:
        for number, step in enumerate(self_play(network, self._size, straying, self._rng)):
            self._tell((self._done + min(number / network.board.over, 1)) / self._batches)
            yield step
        self._done += 1


class _Equations:
    """Linear equations for some weights, with a fading memory of those given before."""

    def __init__(self, penalty: float) -> None:
        self._penalty = penalty
        self._left: Floats = np.zeros(1)
        self._right: Floats = np.zeros(1)

    def solve(self, traces: Floats, slopes: Floats, gaps: Floats, weights: Floats | None = None) -> Floats:
        """The weights that close the gaps, which were found with these weights, or with none."""
        left = (traces.T @ slopes).astype(np.float64)
        right = traces.T @ gaps.astype(np.float32) + (0 if weights is None else left @ weights)
        self._left, self._right = _MEMORY * self._left + left, _MEMORY * self._right + right
        return np.linalg.solve(self._left + self._penalty * np.eye(len(left)), self._right)


def _lessons(basis: Basis, points: Floats, costs: Floats, games: _Games) -> tuple[Floats, Floats]:
    for_points, for_costs = _Equations(_PENALTY), _Equations(_COST_PENALTY)
    for _ in range(_LESSONS):
        steps = list(games.play(basis.corrected(points, costs), _IN_LESSONS))
        features = [basis.of(step.positions) for step in steps]
        traces = features[:1]
        for before, step, now in zip(steps, steps[1:], features[1:], strict=False):
            traces.append(now + _FADE * (traces[-1] * before.is_faithful[:, None])[step.parents])
        gaps, now = np.concatenate([step.gaps for step in steps]), np.concatenate(features)
        later = np.concatenate([basis.of(step.best) * ~step.best.is_over[:, None] for step in steps])
        points = for_points.solve(np.concatenate(traces), now - later, gaps[:, 0], points)
        costs = for_costs.solve(now[:, : basis.general], now[:, : basis.general], gaps[:, 1:], costs)
    return points, costs


def _trial(basis: Basis, points: Floats, costs: Floats, games: _Games) -> _Trial:
    """Play with those weights, and set the ones of the clock by what came of it."""
    network = basis.corrected(points, costs)
    steps = list(games.play(network, _IN_TRIALS))
    sound = np.concatenate([step.is_sound for step in steps])
    clock = np.concatenate([step.positions.clock for step in steps])[sound]
    features = np.concatenate([basis.of(step.positions.select(step.is_sound)) for step in steps if step.is_sound.any()])
    missed = sums_to_come(steps, [step.gaps[:, 0] for step in steps])[sound]
    variance = sums_to_come(steps, [step.luck**2 for step in steps])[sound]
    mean = network.value(Positions.new(network.board, 1))[0, 0] + missed[clock == 0].mean()

    gaps = np.column_stack([missed, np.concatenate([step.gaps[:, 1:] for step in steps])[sound]])
    times = features[:, : basis.clocks]
    by_clock = _Equations(_PENALTY).solve(times, times, gaps)
    points, costs = points.copy(), costs.copy()
    points[: basis.clocks] += by_clock[:, 0]
    costs[: basis.clocks] += by_clock[:, 1:]

    usual = _usual_variance(network.board, clock, variance)
    risks = _Equations(_RISK_PENALTY).solve(features, features, variance / np.maximum(usual[clock], 1) - 1)
    return _Trial(float(mean), Fit(points, costs, usual, risks))


def _usual_variance(board: Board, clock: Ints, variance: Floats) -> Floats:
    """The mean variance at each clock."""
    seen, sums = (np.bincount(clock, amounts, board.over + 1) for amounts in (None, variance))
    like = np.maximum(board.cells - board.turns_left(np.arange(board.over + 1)), 0)
    like[board.cells :] = np.minimum(like[board.cells :], board.last_turn)
    usual: Floats = (sums + _FEW * (sums / np.maximum(seen, 1))[like]) / (seen + _FEW)
    usual[board.over] = 0
    return usual
