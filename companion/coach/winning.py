"""The chance of winning, with a tie counting half.

A sheet's points to come are taken to follow a gamma curve, which is a bell early on and lopsided near the end. A
finished sheet has none to come, so the last turn of the game is exact.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import NEVER, Floats, Ints
from companion.coach.position import Positions
from companion.coach.preparation import Coach
from companion.coach.prospects import Prospects, plan_turn, weigh
from companion.rules.game import ROLLS, Player
from companion.rules.rows import UPPER

#: What a sure win is worth to the solver, whose tolerances are in points.
SURE = 1000.0
#: With more turns left than this, the difference in risk between two placements is smaller than its error.
_RISK_SHOWS = 24
#: A range of totals is weighed one by one up to the first size, and past it in the second number of steps.
_EACH_TOTAL, _STEPS = 160, 48
_NOTHING = 1e-3  # points


class Outlook(NamedTuple):
    """Where a sheet may end."""

    total: int
    to_come: float
    variance: float
    #: On a last turn: the chance of at least 1, 2, 3... more points, for a player who knows that they need so many.
    ladder: Floats | None = None

    @property
    def mean(self) -> float:
        return self.total + self.to_come

    def at_most(self, totals: Ints) -> Floats:
        """The chance of finishing on no more than each total."""
        if self.ladder is None:
            return _at_most(totals - self.total, np.array(self.to_come), np.array(self.variance))
        rungs = np.concatenate([[0], 1 - self.ladder, [1]])
        chances: Floats = rungs[np.clip(totals - self.total + 1, 0, len(rungs) - 1)]
        return chances

    @property
    def bounds(self) -> tuple[int, int]:
        if self.ladder is not None:
            return self.total, self.total + len(self.ladder)
        reach = 4.5 * self.variance**0.5
        return self.total + int(max(self.to_come - reach, 0)), self.total + int(self.to_come + reach)


def _at_most(points: Ints | Floats, mean: Floats, variance: Floats) -> Floats:
    """The chance of no more than so many whole points. The cube root of a gamma variable is nearly normal."""
    some = np.maximum(mean, _NOTHING).astype(np.float32)
    skew = np.clip(variance / (9 * some**2), 1e-8, 2).astype(np.float32)
    z = (np.cbrt((points + 0.5).astype(np.float32) / some) - 1 + skew) / np.sqrt(skew)
    z = np.clip(z, -8, 8)
    normal = 0.5 + 0.5 * np.tanh(z * (0.79788 + 0.035677 * z * z))  # within 0.0002; numpy has no erf
    chances: Floats = np.where(mean < _NOTHING, 1, normal) * (points >= 0)
    return chances


def outlooks(coach: Coach, positions: Positions, totals: Sequence[int], rolls: Sequence[int]) -> list[Outlook]:
    """The outlook of each sheet, which has that total, and so many rolls in its next turn."""
    board = positions.board
    to_come = coach.network.value(positions)[np.arange(len(totals)), ROLLS - np.array(rolls)]
    variance = coach.fit.variance[positions.clock] * coach.risk(positions)
    last_turns = np.flatnonzero(board.turns_left(positions.clock) == 1).tolist()
    ladders = {each: _ladder(coach, positions.select(np.array([each])), rolls[each]) for each in last_turns}
    return [
        Outlook(total, float(to_come[each]), float(variance[each]), ladders.get(each))
        for each, total in enumerate(totals)
    ]


def outlooks_of(coach: Coach, players: Sequence[Player]) -> list[Outlook]:
    positions = Positions.of(coach.network.board, players)
    return outlooks(coach, positions, [each.sheet.total for each in players], [each.rolls for each in players])


def _ladder(coach: Coach, position: Positions, rolls: int) -> Floats | None:
    """Solve a sheet's last turn for each score that it might need. None if the turn may earn another."""
    prospects = weigh(coach.network, position)
    if not _Placements.of(prospects, 0).after.is_over.all():
        return None
    stop = prospects.stop().round()
    scores = np.unique(stop)
    plan = plan_turn(position.select(np.zeros(len(scores), np.intp)), (stop >= scores) * np.float32(SURE), rolls)
    ladder: Floats = np.clip(plan.mean / SURE, 0, 1)[np.searchsorted(scores, np.arange(1, scores[-1] + 1))]
    return ladder


class Field(NamedTuple):
    """The best of the other players' final totals: what it may be, and the chance of each."""

    totals: Ints
    chances: Floats

    @classmethod
    def of(cls, rivals: Sequence[Outlook]) -> "Field":
        low, high = (max(ends) for ends in zip(*(rival.bounds for rival in rivals), strict=True))
        step = 1 if high - low < _EACH_TOTAL else (high - low) // _STEPS | 1  # odd, so that each has a middle
        totals = np.arange(low, high + step, step)
        at_most = np.prod([rival.at_most(totals[:-1] + step // 2) for rival in rivals], axis=0)
        chances = np.diff(at_most, prepend=0, append=1)
        return cls(totals[chances > 0], chances[chances > 0])

    def chance_for(self, outlook: Outlook) -> float:
        return float(1 - (outlook.at_most(self.totals - 1) + outlook.at_most(self.totals)) / 2 @ self.chances)

    def chances_for(self, totals: Ints, to_come: Floats, variance: Floats) -> Floats:
        """`chance_for` many sheets at once."""
        needed = self.totals - totals[..., None]
        below, level = (_at_most(needed - less, to_come[..., None], variance[..., None]) for less in (1, 0))
        chances: Floats = 1 - (below + level) / 2 @ self.chances
        return chances


def chances_of(table: Sequence[Outlook]) -> list[float]:
    """Each player's chance against all the others."""
    return [Field.of([*table[:seat], *table[seat + 1 :]]).chance_for(own) for seat, own in enumerate(table)]


class _Placements(NamedTuple):
    """Each different way in which one game's turn can end."""

    points: Ints
    #: [placement, rolls borrowed]
    to_come: Floats
    after: Positions
    #: [roll, move]: which placement that is, or -1 if the move can't be made.
    numbers: Ints

    @classmethod
    def of(cls, prospects: Prospects, game: int) -> "_Placements":
        board, positions = prospects.board, prospects.positions
        worth = prospects.by_roll(game)
        alike = dice.COUNTS[:, board.move_row[: len(UPPER) * board.columns]]
        scores = board.scores[positions.joker[game]].astype(np.intp)
        # A placement is a move, and the dice that it takes in an upper row or the points in a lower one.
        amounts = np.column_stack([alike, scores, np.zeros(len(scores), np.intp)])
        rolls, moves = np.nonzero(worth > NEVER / 2)
        keys = amounts[rolls, moves] * len(board.move_row) + moves
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        numbers = np.full(worth.shape, -1)
        numbers[rolls, moves] = inverse

        rolls, moves = rolls[first], moves[first]
        amount, rows, columns = amounts[rolls, moves], board.move_row[moves], board.move_column[moves]
        upper = rows < len(UPPER)
        points = amount.copy()
        points[upper] = board.gain[positions.columns[game, columns[upper]], rows[upper], amount[upper] - 1]
        after = positions.select(np.full(len(first), game)).after(rows, columns, amount)
        to_come = np.empty((len(first), ROLLS), np.float32)
        to_come[upper] = prospects.upper[columns[upper], game, rows[upper], amount[upper]] - points[upper, None]
        to_come[~upper] = np.vstack([prospects.lower[game], prospects.passing[game]])[rows[~upper] - len(UPPER)]
        return cls(points, np.maximum(to_come, 0) * ~after.is_over[:, None], after, numbers)


def winning_moves(coach: Coach, prospects: Prospects, game: int, total: int, field: Field) -> Floats:
    """[rolls borrowed, roll, move]: the chance of winning after each move in one game, in shares of SURE."""
    ends, now = _Placements.of(prospects, game), prospects.positions.select(np.array([game]))
    risk = coach.risk(ends.after if now.board.turns_left(now.clock)[0] <= _RISK_SHOWS else now)
    shortened = ends.to_come / np.maximum(ends.to_come[:, :1], _NOTHING)
    variance = (coach.fit.variance[ends.after.clock] * risk)[:, None] * shortened
    chances = SURE * np.clip(field.chances_for(total + ends.points[:, None], ends.to_come, variance), 0, 1)
    table: Floats = np.vstack([chances, [NEVER] * ROLLS]).astype(np.float32).T[:, ends.numbers]
    return table
