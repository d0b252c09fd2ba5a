"""Quick games with no referee, to learn from. Each turn is solved exactly, so its gap to the network holds no luck."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.board import Board
from companion.coach.dice import Flags, Floats, Ints
from companion.coach.network import Network
from companion.coach.playout import MARGIN, Outcome, make_moves, roll_out
from companion.coach.position import Positions
from companion.coach.prospects import weigh
from companion.coach.solver import Plan
from companion.rules.game import ROLLS

#: With so many cells left each game is copied, since single cells decide much of the value from there on.
_ENDING, _COPIES = 8, 3
_PATIENCE = 30


class Straying(NamedTuple):
    """How games stray from the coach's own play. People's sheets are far worse than its own."""

    #: The share of games that start with a weak spell, of wasted turns and careless placements.
    weak: float
    #: In points: how much each game favours some rows over others throughout.
    lean: float = 0


class Step(NamedTuple):
    """One turn of each game that is still going."""

    positions: Positions
    #: Each game's place in the step before.
    parents: Ints
    #: [game, 3]: how far the solved turn is above the network, in points and in the two costs of a shortened turn.
    gaps: Floats
    #: What the dice gave against the turn's mean, and the position that the coach would have made of them.
    luck: Floats
    best: Positions
    #: Whether the game did go on that way, or as good as; and whether it is past any weak spell.
    is_faithful: Flags
    is_sound: Flags


def games_for(board: Board, effort: float) -> int:
    """As many games as the effort pays for. More columns are more to weigh, and restarts take longer to solve."""
    turns = board.cells + (_COPIES - 1) * min(_ENDING, board.cells) + _COPIES * (board.over - board.cells) / 2
    restarts = min(board.rules.mcguffin_rounds, board.cells) / board.cells
    return max(round(effort / turns / (1 + board.columns / 6 + 3 * restarts)), 4)


def self_play(network: Network, games: int, straying: Straying, rng: np.random.Generator) -> Iterator[Step]:
    board = network.board
    positions, parents, allowed = Positions.new(board, games), np.arange(games), np.full(games, ROLLS)
    weak_until = np.where(parents < straying.weak * games, rng.integers(board.cells, size=games), 0)
    sloppiness = rng.random(games) ** 2
    lean = rng.normal(0, straying.lean, (games, board.rows + 1))[:, board.move_row]
    while len(parents):
        each = np.arange(len(parents))
        prospects = weigh(network, positions)
        plans = prospects.plans()
        means = np.column_stack([plan.mean for plan in plans.values()])
        gaps = means - network.value(positions)
        gaps = np.column_stack([gaps[each, ROLLS - allowed], gaps[:, :1] - gaps[:, 1:]])
        outcome = _quick_roll_out(plans, allowed, rng)
        worth = prospects.moves(each, outcome.roll, outcome.borrowed)
        luck, best = worth.max(1) - means[each, ROLLS - allowed], make_moves(prospects, worth.argmax(1), outcome.roll)

        weak = positions.clock < weak_until
        wasted = weak & (rng.random(len(each)) < sloppiness / 2)
        rolls = np.where(wasted, dice.throw(0 * each, rng), outcome.roll)
        worth = prospects.moves(each, rolls, outcome.borrowed)
        blur = (8 * weak * sloppiness)[:, None] * rng.standard_exponential(worth.shape, np.float32)
        moves = (worth + blur + lean).argmax(1)
        yield Step(positions, parents, gaps, luck, best, ~wasted & (worth[each, moves] > worth.max(1) - 1), ~weak)

        after = make_moves(prospects, moves, rolls)
        copies = _COPIES if positions.clock[0] + 1 == board.cells - _ENDING else 1
        parents = np.flatnonzero(~after.is_over).repeat(copies)
        positions, allowed = after.select(parents), ROLLS - outcome.borrowed[parents]
        weak_until, sloppiness, lean = weak_until[parents], sloppiness[parents], lean[parents]


def _quick_roll_out(plans: dict[int, Plan], allowed: Ints, rng: np.random.Generator) -> Outcome:
    """Play the turn. One that would restart for long jumps to a roll that is good enough to stop on."""
    outcome = roll_out(plans, allowed, rng, _PATIENCE)
    for rolls, plan in plans.items():
        games = np.flatnonzero((allowed == rolls) & (outcome.borrowed == 0))
        is_good = plan.stop[0][:, games] >= plan.restart[:, games] - MARGIN
        for place in np.flatnonzero(~is_good[outcome.roll[games], np.arange(len(games))] & is_good.any(0)):
            chances = np.where(is_good[:, place], dice.OUTCOMES[0], 0).astype(np.float64)
            outcome.roll[games[place]] = rng.choice(len(chances), p=chances / chances.sum())
    return outcome


def sums_to_come(steps: list[Step], amounts: list[Floats]) -> Floats:
    """For each position of each step, its amount and those of the rest of its game. Copies are averaged."""
    sums = amounts[-1:]
    for amount, following in zip(amounts[-2::-1], steps[:0:-1], strict=True):
        copies = np.maximum(np.bincount(following.parents, minlength=len(amount)), 1)
        sums.append(amount + np.bincount(following.parents, sums[-1], len(amount)) / copies)
    return np.concatenate(sums[::-1])
