"""The worth of every placement from a position: its points, and the points to come after it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.board import Board
from companion.coach.columns import CLOSES, NEXT, ON_TARGET, OPEN
from companion.coach.dice import NEVER, Floats, Ints
from companion.coach.network import Network
from companion.coach.position import Positions
from companion.coach.solver import Plan, solve
from companion.rules.dice import DICE
from companion.rules.game import ROLLS
from companion.rules.rows import UPPER

_CHUNK = 128  # upper cells weighed at once: few enough for their vectors to stay in the processor's cache
_ENDGAME = 12  # cells left
_LOOK_AT_ONCE = 256
# In points: how far off the network may be between two columns, and just enough to break a tie.
_DOUBT, _HAIR = 0.5, 0.01


class Prospects(NamedTuple):
    """The last axis of each table is the rolls borrowed. Of alike columns only the first is weighed."""

    positions: Positions
    #: [column, game, row, dice of that face]: with the points and any bonus.
    upper: Floats
    #: [game, row]: without the points, which depend on the roll.
    lower: Floats
    passing: Floats

    @property
    def board(self) -> Board:
        return self.positions.board

    def moves(self, games: Ints, rolls: Ints, borrowed: Ints) -> Floats:
        """[game, move]: the worth of each way to end the turn on that roll."""
        rows = np.arange(len(UPPER))
        upper = self.upper[:, games[:, None], rows, dice.COUNTS[rolls], borrowed[:, None]]
        points = self.board.scores[self.positions.joker[games], rolls]
        lower = np.where(points > 0, points + self.lower[games, :, borrowed], NEVER)
        flat = upper.transpose(1, 2, 0).reshape(len(games), -1)
        return np.column_stack([flat, lower, self.passing[games, borrowed]])

    def by_roll(self, game: int, borrowed: int = 0) -> Floats:
        """[roll, move]: `moves` for every roll in one game."""
        rolls = np.arange(len(dice.ROLLS))
        return self.moves(np.full_like(rolls, game), rolls, np.full_like(rolls, borrowed))

    def stop(self) -> Floats:
        """[rolls borrowed, roll, game]: the worth of each roll's best move."""
        upper = np.ascontiguousarray(self.upper.max(0).transpose(1, 2, 3, 0))
        lower = np.ascontiguousarray(self.lower.transpose(1, 2, 0))
        best = np.repeat(self.passing.T[None], len(dice.ROLLS), axis=0)
        for row in UPPER:
            np.maximum(best, upper[row.face - 1][dice.COUNTS[:, row.face - 1]], out=best)
        for number, scores in enumerate(self.board.scores.T):
            rolls = np.flatnonzero(scores.any(1))
            points = np.where(scores[rolls] > 0, scores[rolls], np.float32(NEVER))[:, self.positions.joker]
            best[rolls] = np.maximum(best[rolls], points[:, None] + lower[number])
        return np.ascontiguousarray(best.transpose(1, 0, 2))

    def plans(self, lengths: Iterable[int] = range(1, ROLLS + 1), early_restarts: bool = False) -> dict[int, Plan]:
        """The solved turn for each of these numbers of rolls, the longest first."""
        stop, wanted = self.stop(), sorted(set(lengths), reverse=True)
        return {rolls: plan_turn(self.positions, stop, rolls, early_restarts=early_restarts) for rolls in wanted}


def plan_turn(positions: Positions, stop: Floats, rolls: int, declared: int = 0, early_restarts: bool = False) -> Plan:
    """Solve the turn for these worths of stopping, with the restarts and borrowed rolls that the rules allow.

    Borrowed rolls that are `declared` are owed anyway.
    """
    board, clock = positions.board, positions.clock
    early = board.is_early(clock)
    may_borrow = (clock < board.cells) & (~early | board.rules.borrow_in_mcguffin)
    stop = stop[np.maximum(np.arange(board.rules.max_borrowed + 1), declared)]
    return solve(stop, rolls, may_borrow, board.no_hand[:, None] & early, early_restarts, board.rules.jinx)


def weigh(network: Network, positions: Positions) -> Prospects:
    board, vectors, scored = positions.board, network.vectors, positions.scored
    counts = board.count_tokens + scored
    now = vectors[positions.columns].sum(1) + vectors[counts].sum(1)
    cells, perfects = scored.sum(1), positions.perfects
    filled = np.minimum(positions.clock + 1, board.cells)

    clock, _ = board.tick(positions.clock, positions.earned, perfects, cells)
    passing = network.worth(
        now + vectors[board.clock_tokens + clock] + vectors[board.zero_tokens + filled - cells], clock
    )

    has_room = scored < board.columns
    clock, _ = board.tick(positions.clock, positions.earned, perfects, cells + 1)
    now += vectors[board.clock_tokens + clock] + vectors[board.zero_tokens + np.maximum(filled - cells - 1, 0)]
    by_row = now[:, None] + vectors[counts + has_room] - vectors[counts]
    lower = network.worth(by_row[:, len(UPPER) :], clock[:, None])
    lower[~has_room[:, len(UPPER) :]] = NEVER
    upper = _weigh_upper(network, positions, by_row, clock)
    return Prospects(positions, upper, lower, passing)


def look_ahead(network: Network, positions: Positions) -> Prospects:
    """`weigh`, except that near the end, where the network is least sure, the next turn is solved exactly too."""
    prospects = weigh(network, positions)
    _favour_perfects(prospects)
    late = positions.clock >= positions.board.cells - _ENDGAME
    if not late.any():
        return prospects
    columns, games, rows, numbers = np.nonzero((prospects.upper[..., 0] > NEVER) & late[:, None, None])
    gains = positions.board.gain[positions.columns[games, columns], rows, numbers - 1]
    after = positions.select(games).after(rows, columns, numbers)
    prospects.upper[columns, games, rows, numbers] = _turn_means(network, after) + gains[:, None]

    others = np.concatenate([prospects.lower, prospects.passing[:, None]], axis=1)
    games, rows = np.nonzero((others[..., 0] > NEVER) & late[:, None])
    after = positions.select(games).after(rows + len(UPPER), rows, rows)
    others[games, rows] = _turn_means(network, after)
    return prospects._replace(lower=others[:, :-1], passing=others[:, -1])


def _favour_perfects(prospects: Prospects) -> None:
    """Of columns that the network can't tell apart, the one that closes on 63 comes first, as players would have it."""
    upper = prospects.upper[:, :, :, 1:]
    best = upper.max(0)
    closes = CLOSES[prospects.positions.columns.T][..., None]
    np.copyto(upper, best + _HAIR, where=closes & (upper > np.maximum(best - _DOUBT, NEVER)))


def _turn_means(network: Network, positions: Positions) -> Floats:
    means = np.zeros((len(positions.clock), ROLLS), np.float32)
    playing = np.flatnonzero(~positions.is_over)
    for start in range(0, len(playing), _LOOK_AT_ONCE):
        games = playing[start : start + _LOOK_AT_ONCE]
        plans = weigh(network, positions.select(games)).plans()
        means[games] = np.column_stack([plan.mean for plan in plans.values()])
    return np.where(positions.board.forgiven[positions.clock, None], means[:, :1], means)


def _weigh_upper(network: Network, positions: Positions, by_row: Floats, clock: Ints) -> Floats:
    board, vectors, states = positions.board, network.vectors, positions.columns
    repeated = ((states[:, :, None] == states[:, None, :]) & np.tri(board.columns, k=-1, dtype=bool)).any(2)
    games, columns, rows = np.nonzero(OPEN[states] & ~repeated[..., None])
    before = states[games, columns]
    after = NEXT[before, rows]
    clocks = clock[games, None]
    ending = bool((positions.clock >= board.last_turn).any())
    if ending:  # a Perfect made or spoilt now changes how many rounds are left
        perfects = (positions.perfects[games] - ON_TARGET[before])[:, None] + ON_TARGET[after]
        cells = positions.scored.sum(1)[games, None] + 1
        clocks, _ = board.tick(positions.clock[games, None], positions.earned[games, None], perfects, cells)

    worth = np.empty((len(games), DICE, ROLLS), np.float32)
    for start in range(0, len(games), _CHUNK):
        part = slice(start, start + _CHUNK)
        sums = vectors.take(after[part], axis=0)
        sums += (by_row[games[part], rows[part]] - vectors[before[part]])[:, None]
        if ending:
            sums += vectors[board.clock_tokens + clocks[part]] - vectors[board.clock_tokens + clock[games[part], None]]
        worth[part] = network.worth(sums, clocks[part])
    table = np.full((board.columns, len(states), len(UPPER), DICE + 1, ROLLS), NEVER, np.float32)
    table[columns, games, rows, 1:] = worth + board.gain[before, rows][..., None]
    return table
