"""The worth of every placement from a position: its points, and the points to come after it."""

from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import NEVER, Floats, Ints
from companion.coach.features import CLOCK_TOKENS, COUNT_TOKENS, ZERO_TOKENS
from companion.coach.network import Network
from companion.coach.position import CLOSES, GAIN, LAST_TURN, NEXT, ON_TARGET, OPEN, OVER, PASS, Positions, tick
from companion.coach.solver import Plan, solve
from companion.rules.dice import DICE
from companion.rules.game import ROLLS
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER
from companion.rules.shape import STANDARD
from companion.rules.standard import CELLS, COLUMNS, LOWER, ROWS

#: The moves that `Prospects.moves` weighs: each upper row in each column, each lower row, and a pass.
MOVE_ROW = np.array(
    [STANDARD.places[row.key] for row in UPPER for _ in COLUMNS] + [STANDARD.places[row.key] for row in LOWER] + [PASS]
)
MOVE_COLUMN = np.array([column - 1 for _ in UPPER for column in COLUMNS] + [0] * (len(LOWER) + 1))

_CHUNK = 128  # upper cells weighed at once: few enough for their vectors to stay in the processor's cache
_ENDGAME = 156
_LOOK_AT_ONCE = 256
# In points: how far off the network may be between two columns, and just enough to break a tie.
_DOUBT, _HAIR = 0.5, 0.01
_EARLIER = np.tri(len(COLUMNS), k=-1, dtype=bool)


class Prospects(NamedTuple):
    """The last axis of each table is the rolls borrowed. Of alike columns only the first is weighed."""

    positions: Positions
    rules: HouseRules
    #: [column, game, row, dice of that face]: with the points and any bonus.
    upper: Floats
    #: [game, row]: without the points, which depend on the roll.
    lower: Floats
    passing: Floats

    def moves(self, games: Ints, rolls: Ints, borrowed: Ints) -> Floats:
        """[game, move]: the worth of each way to end the turn on that roll."""
        rows = np.arange(len(UPPER))
        upper = self.upper[:, games[:, None], rows, dice.COUNTS[rolls], borrowed[:, None]]
        points = dice.lower_scores(self.rules)[self.positions.joker[games], rolls]
        lower = np.where(points > 0, points + self.lower[games, :, borrowed], NEVER)
        flat = upper.transpose(1, 2, 0).reshape(len(games), -1)
        return np.column_stack([flat, lower, self.passing[games, borrowed]])

    def stop(self) -> Floats:
        """[rolls borrowed, roll, game]: the worth of each roll's best move."""
        upper = np.ascontiguousarray(self.upper.max(0).transpose(1, 2, 3, 0))
        lower = np.ascontiguousarray(self.lower.transpose(1, 2, 0))
        best = np.repeat(self.passing.T[None], len(dice.ROLLS), axis=0)
        for row in UPPER:
            np.maximum(best, upper[STANDARD.places[row.key]][dice.COUNTS[:, STANDARD.places[row.key]]], out=best)
        for number, scores in enumerate(dice.lower_scores(self.rules).T):
            rolls = np.flatnonzero(scores.any(1))
            points = np.where(scores[rolls] > 0, scores[rolls], np.float32(NEVER))[:, self.positions.joker]
            best[rolls] = np.maximum(best[rolls], points[:, None] + lower[number])
        return np.ascontiguousarray(best.transpose(1, 0, 2))

    def plans(self, declared: int = 0, early_restarts: bool = False) -> dict[int, Plan]:
        """The solved turn, by how many rolls it has. Borrowed rolls that are `declared` are owed anyway."""
        clock = self.positions.clock
        early = clock < self.rules.mcguffin_rounds
        may_borrow = (clock < CELLS) & (~early | self.rules.borrow_in_mcguffin)
        may_restart = dice.no_hand(self.rules)[:, None] & early
        stop = self.stop()
        stop[:declared] = stop[declared]
        return {rolls: solve(stop, rolls, may_borrow, may_restart, early_restarts) for rolls in range(ROLLS, 0, -1)}


def weigh(network: Network, positions: Positions, rules: HouseRules) -> Prospects:
    vectors, scored = network.vectors, positions.scored
    counts = COUNT_TOKENS + scored
    now = vectors[positions.columns].sum(1) + vectors[counts].sum(1)
    cells, perfects = scored.sum(1), positions.perfects
    filled = np.minimum(positions.clock + 1, CELLS)

    clock, _ = tick(positions.clock, positions.earned, perfects, cells, rules)
    passing = network.worth(now + vectors[CLOCK_TOKENS + clock] + vectors[ZERO_TOKENS + filled - cells], clock)

    has_room = scored < len(COLUMNS)
    clock, _ = tick(positions.clock, positions.earned, perfects, cells + 1, rules)
    now += vectors[CLOCK_TOKENS + clock] + vectors[ZERO_TOKENS + np.maximum(filled - cells - 1, 0)]
    by_row = now[:, None] + vectors[counts + has_room] - vectors[counts]
    lower = network.worth(by_row[:, len(UPPER) : len(ROWS)], clock[:, None])
    lower[~has_room[:, len(UPPER) :]] = NEVER
    upper = _weigh_upper(network, positions, rules, by_row, clock)
    return Prospects(positions, rules, upper, lower, passing)


def look_ahead(network: Network, positions: Positions, rules: HouseRules) -> Prospects:
    """`weigh`, except that near the end, where the network is least sure, the next turn is solved exactly too."""
    prospects = weigh(network, positions, rules)
    _favour_perfects(prospects)
    late = positions.clock >= _ENDGAME
    if not late.any():
        return prospects
    columns, games, rows, numbers = np.nonzero((prospects.upper[..., 0] > NEVER) & late[:, None, None])
    gains = GAIN[positions.columns[games, columns], rows, numbers - 1]
    after = positions.select(games).after(rows, columns, numbers, rules)
    prospects.upper[columns, games, rows, numbers] = _turn_means(network, after, rules) + gains[:, None]

    others = np.concatenate([prospects.lower, prospects.passing[:, None]], axis=1)
    games, rows = np.nonzero((others[..., 0] > NEVER) & late[:, None])
    after = positions.select(games).after(rows + len(UPPER), rows, rows, rules)
    others[games, rows] = _turn_means(network, after, rules)
    return prospects._replace(lower=others[:, :-1], passing=others[:, -1])


def _favour_perfects(prospects: Prospects) -> None:
    """Of columns that the network can't tell apart, the one that closes on 63 comes first, as players would have it."""
    upper = prospects.upper[:, :, :, 1:]
    best = upper.max(0)
    closes = CLOSES[prospects.positions.columns.T][..., None]
    np.copyto(upper, best + _HAIR, where=closes & (upper > np.maximum(best - _DOUBT, NEVER)))


def _turn_means(network: Network, positions: Positions, rules: HouseRules) -> Floats:
    means = np.zeros((len(positions.clock), ROLLS), np.float32)
    playing = np.flatnonzero(positions.clock != OVER)
    for start in range(0, len(playing), _LOOK_AT_ONCE):
        games = playing[start : start + _LOOK_AT_ONCE]
        plans = weigh(network, positions.select(games), rules).plans()
        means[games] = np.column_stack([plan.mean for plan in plans.values()])
    return means


def _weigh_upper(network: Network, positions: Positions, rules: HouseRules, by_row: Floats, clock: Ints) -> Floats:
    vectors, states = network.vectors, positions.columns
    repeated = ((states[:, :, None] == states[:, None, :]) & _EARLIER).any(2)
    games, columns, rows = np.nonzero(OPEN[states] & ~repeated[..., None])
    before = states[games, columns]
    after = NEXT[before, rows]
    clocks = clock[games, None]
    ending = bool((positions.clock >= LAST_TURN).any())
    if ending:  # a Perfect made or spoilt now changes how many rounds are left
        perfects = (positions.perfects[games] - ON_TARGET[before])[:, None] + ON_TARGET[after]
        cells = positions.scored.sum(1)[games, None] + 1
        clocks, _ = tick(positions.clock[games, None], positions.earned[games, None], perfects, cells, rules)

    worth = np.empty((len(games), DICE, ROLLS), np.float32)
    for start in range(0, len(games), _CHUNK):
        part = slice(start, start + _CHUNK)
        sums = vectors.take(after[part], axis=0)
        sums += (by_row[games[part], rows[part]] - vectors[before[part]])[:, None]
        if ending:
            sums += vectors[CLOCK_TOKENS + clocks[part]] - vectors[CLOCK_TOKENS + clock[games[part], None]]
        worth[part] = network.worth(sums, clocks[part])
    table = np.full((len(COLUMNS), len(states), len(UPPER), DICE + 1, ROLLS), NEVER, np.float32)
    table[columns, games, rows, 1:] = worth + GAIN[before, rows][..., None]
    return table
