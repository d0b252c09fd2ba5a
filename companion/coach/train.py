"""Learn the coach's weights by self-play: `python -m companion.coach.train`. It needs PyTorch.

A position's target is the exact mean of its turn, given the network's values one turn on, plus a
fading share of the later turns' errors. The dice's luck never enters a target, so targets are quiet.
"""

import argparse
import logging
import math
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from companion.coach import dice, network
from companion.coach.board import STANDARD_BOARD as BOARD
from companion.coach.dice import Flags, Floats, Ints
from companion.coach.features import Features, features
from companion.coach.playout import make_moves, roll_out
from companion.coach.position import Positions
from companion.coach.prospects import weigh
from companion.rules.game import ROLLS

GAMES = 192
BATCH = 768
UPDATES = 128
MEMORY = 4
FADE = 0.92
RATE = 1.5e-3
#: Only after this many steps do weak spells last to a game's end. Any sooner, and the values of sheets
#: with many zeros run away.
SETTLED = 180
#: From this turn on, single cells decide much of the value, so these positions are shown more often.
ENDGAME = 148
# `simulate` draws from seed sequences of another shape, so it never meets the dice of training.
SEED = np.random.SeedSequence(0, spawn_key=(0, 0))

log = logging.getLogger(__name__)


class Lessons(NamedTuple):
    tokens: Ints
    clock: Ints
    #: The points to come, and the cost of having two rolls and of having one.
    targets: Floats


class Habits:
    """How each game strays from the coach's own play. People's sheets are far worse than its own."""

    def __init__(self, rng: np.random.Generator, settled: bool) -> None:
        self.rng = rng
        share, longest = (0.22, 2 * BOARD.cells) if settled else (0.15, BOARD.cells)
        self.weak_until = np.where(rng.random(GAMES) < share, rng.integers(1, longest, GAMES), 0)
        self.sloppiness = rng.uniform(0, 1, GAMES) ** 2
        self.lean = rng.normal(0, 1, (GAMES, BOARD.no_row + 1))[:, BOARD.move_row] * rng.uniform(0, 10, (GAMES, 1))
        self.gifts = (rng.random(GAMES) < 0.25) * rng.uniform(0, 0.4, GAMES)

    def roll(self, games: Ints, turn: int, rolls: Ints) -> Ints:
        """In a weak spell, some turns are wasted, and some players are very lucky."""
        draw = np.where(turn < self.weak_until[games], self.rng.random(len(games)), 1)
        lucky = self.rng.choice(np.flatnonzero(dice.COUNTS.max(1) >= 5), len(games))
        wasted = dice.throw(np.zeros_like(games), self.rng)
        rolls = np.where(draw < 0.5 * self.sloppiness[games], wasted, rolls)
        return np.where(draw < 0.5 * self.gifts[games], lucky, rolls)

    def move(self, games: Ints, turn: int, worth: Floats) -> Ints:
        weak = turn < self.weak_until[games]
        noise = np.where(weak, 8 * self.sloppiness[games], 2.0 * (self.rng.random(len(games)) < 0.1))
        blurred = (
            worth
            + noise[:, None] * self.rng.standard_exponential(worth.shape, np.float32)
            + weak[:, None] * self.lean[games]
        )
        moves: Ints = blurred.argmax(1)
        return moves


def self_play(net: network.Network, rng: np.random.Generator, settled: bool) -> tuple[Lessons, float]:
    """Lessons from a batch of games, and the network's mean error on them."""
    habits = Habits(rng, settled)
    games: Ints = np.arange(GAMES)
    positions, allowed = Positions.new(BOARD, GAMES), np.full(GAMES, ROLLS)
    turns: list[tuple[Ints, Lessons, Floats, Flags]] = []
    while len(games):
        prospects = weigh(net, positions)
        plans = prospects.plans()
        means = np.column_stack([plan.mean for plan in plans.values()])
        each = np.arange(len(games))
        error = (means - net.value(positions))[each, ROLLS - allowed]
        outcome = roll_out(plans, allowed, rng)
        rolls = habits.roll(games, len(turns), outcome.roll)
        worth = prospects.moves(each, rolls, outcome.borrowed)
        moves = habits.move(games, len(turns), worth)
        faithful = (rolls == outcome.roll) & (worth[each, moves] > worth.max(1) - 1)
        means[:, 1:] = means[:, :1] - means[:, 1:]
        turns.append((games, Lessons(positions.tokens, positions.clock, means), error, faithful))
        positions = make_moves(prospects, moves, rolls)
        alive = ~positions.is_over
        games, positions, allowed = games[alive], positions.select(alive), (ROLLS - outcome.borrowed)[alive]

    later = np.zeros(GAMES, np.float32)
    for games, lessons, error, faithful in reversed(turns):
        carried = FADE * faithful * later[games]
        lessons.targets[:, 0] += carried
        later[games] = error + carried
    miss = float(np.abs(np.concatenate([turn[2] for turn in turns])).mean())
    return _join([turn[1] for turn in turns]), miss


def _join(batches: list[Lessons]) -> Lessons:
    return Lessons(*(np.concatenate(field) for field in zip(*batches, strict=True)))


def _first_weights(rng: np.random.Generator) -> dict[str, Floats]:
    gains = {"columns": 0.12, "tallies": 0.15, "tempo": 0.1, "out": 0.05}
    return {
        name: (rng.normal(0, gains.get(name, 0.6) / math.sqrt(shape[0]), shape) * (len(shape) > 1)).astype("f")
        for name, shape in network.shapes().items()
    }


def _loss(weights: dict[str, Any], known: Features, lessons: Lessons) -> Any:
    bags, clock, targets = map(torch.from_numpy, lessons)
    vectors, tempo = network.embed(weights, known, torch)
    sums = torch.nn.functional.embedding_bag(bags, vectors, mode="sum")
    points, costs = network.read_out(weights, sums, tempo.index_select(0, clock), torch)
    huber = torch.nn.functional.smooth_l1_loss
    return huber(points, targets[:, 0], beta=0.7) + 0.3 * huber(costs, targets[:, 1:], beta=0.7)


def train(steps: int, out: Path, start: Path | None = None, done: int = 0) -> None:
    torch.set_num_threads(1)
    rng = np.random.default_rng(SEED)
    arrays: dict[str, Any] = dict(np.load(start, allow_pickle=False)) if start else _first_weights(rng)
    weights = {name: torch.from_numpy(array).requires_grad_() for name, array in arrays.items()}
    known = Features(*map(torch.from_numpy, features()))
    optimiser = torch.optim.Adam(weights.values(), RATE, betas=(0.9, 0.99))
    memory: deque[Lessons] = deque(maxlen=MEMORY)
    for step in range(done + 1, steps + 1):
        net = network.Network.standard(arrays)  # the tensors share these arrays' memory
        lessons, miss = self_play(net, rng, step > SETTLED)
        memory.append(lessons)
        pool = _join(list(memory))
        optimiser.param_groups[0]["lr"] = RATE * (0.005 + (1 - step / steps) ** 2)
        stress = np.where(pool.clock >= ENDGAME, 3.0 if step > SETTLED else 1.0, 1.0)
        for picked in rng.choice(len(stress), (UPDATES, BATCH), p=stress / stress.sum()):
            optimiser.zero_grad()
            _loss(weights, known, Lessons(pool.tokens[picked], pool.clock[picked], pool.targets[picked])).backward()
            optimiser.step()
        if step % 10 == 0 or step == steps:
            np.savez_compressed(out, **arrays)
            expected = net.value(Positions.new(BOARD, 1))[0, 0]
            log.info("step %d of %d: expects %.1f, mean error %.2f", step, steps, expected, miss)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the coach under the default house rules.")
    parser.add_argument("--steps", type=int, default=800, help=f"rounds of {GAMES} games")
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("weights.npz"))
    parser.add_argument("--start", type=Path, help="resume from these weights")
    parser.add_argument("--done", type=int, default=0, help="the steps that those weights have had")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    train(**vars(parser.parse_args()))
