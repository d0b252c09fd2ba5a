"""What matters about a sheet to the rest of its game, for many games at once.

A zero can always be moved (R5), so it is a pass, and where it stands does not matter. Neither do
lower columns. That leaves the turn, how many cells of each row are scored, and for each column
its scored upper rows and their sum.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.coach.dice import Flags, Ints
from companion.rules.dice import DICE
from companion.rules.game import Player
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.shape import STANDARD
from companion.rules.sheet import TARGET, Sheet, bonus_for
from companion.rules.standard import CELLS, COLUMNS, MAX_EXTRA_ROUNDS, PERFECTS_PER_ROUND, ROWS

#: The clock counts turns taken up to 167, then 167 plus the extra rounds left, and then it is over.
LAST_TURN = CELLS - 1
OVER = CELLS + MAX_EXTRA_ROUNDS
#: In place of a row: a zero, or a miss.
PASS = len(ROWS)


def _column_states() -> list[tuple[int, int]]:
    states = {(0, 0)}
    for row in UPPER:
        states |= {_step(state, row, number) for state in states for number in range(1, DICE + 1)}
    return sorted(states)


def _step(state: tuple[int, int], row: Row, number: int) -> tuple[int, int]:
    return state[0] | 1 << STANDARD.places[row.key], min(state[1] + row.face * number, TARGET + 1)


_STATES = _column_states()
_NUMBER = np.zeros((1 << len(UPPER), TARGET + 2), np.intp)
_SCORED, SUM = np.array(_STATES).T
_NUMBER[_SCORED, SUM] = np.arange(len(_STATES))
_POINTS = np.array([[row.face * number for number in range(1, DICE + 1)] for row in UPPER])
_BITS = 1 << np.arange(len(UPPER))
_BONUS = np.array([bonus_for(upper, STANDARD) for upper in range(TARGET + 2)])

#: By column state: OPEN[state, row], and for 1 to 5 dice in that row the NEXT state and the GAIN.
OPEN = _SCORED[:, None] & _BITS == 0
NEXT = _NUMBER[(_SCORED[:, None] | _BITS)[..., None], np.minimum(SUM[:, None, None] + _POINTS, TARGET + 1)]
GAIN = (_POINTS + _BONUS[SUM[NEXT]] - _BONUS[SUM, None, None]).astype(np.float32)
#: On exactly 63: Perfect once the sheet is full, since every cell not scored by then is a zero.
ON_TARGET = (SUM == TARGET).astype(np.intp)
#: Like NEXT: whether those dice fill the column's last upper cell and make it Perfect.
CLOSES = (SUM[NEXT] == TARGET) & ~OPEN[NEXT].any(-1)


def column_state(sheet: Sheet, column: int) -> int:
    scored = sum(1 << STANDARD.places[row.key] for row in UPPER if sheet.at(row, column))
    return int(_NUMBER[scored, min(sheet.upper(column), TARGET + 1)])


class Positions(NamedTuple):
    columns: Ints
    scored: Ints
    clock: Ints
    earned: Ints

    @classmethod
    def of(cls, players: Sequence[Player]) -> "Positions":
        return cls(
            np.array([[column_state(player.sheet, column) for column in COLUMNS] for player in players]),
            np.array([[player.sheet.scored(row) for row in ROWS] for player in players]),
            np.array([_clock(player) for player in players]),
            np.array([player.earned for player in players]),
        )

    @classmethod
    def new(cls, games: int) -> "Positions":
        return cls.of([Player("", Sheet.of(STANDARD))]).select(np.zeros(games, np.intp))

    def select(self, games: Ints | Flags) -> "Positions":
        return Positions(*(field[games] for field in self))

    @property
    def zeros(self) -> Ints:
        zeros: Ints = np.minimum(self.clock, CELLS) - self.scored.sum(1)
        return zeros

    @property
    def perfects(self) -> Ints:
        perfects: Ints = ON_TARGET[self.columns].sum(1)
        return perfects

    @property
    def joker(self) -> Ints:
        return np.where(self.scored[:, STANDARD.places[YAHTZEE.key]] == len(COLUMNS), 1, 0)

    def after(self, rows: Ints, columns: Ints, numbers: Ints, rules: HouseRules) -> "Positions":
        """Score in each game's row, or PASS. An upper row takes that number of dice in that column."""
        states, scored = self.columns.copy(), self.scored.copy()
        upper = np.flatnonzero(rows < len(UPPER))
        states[upper, columns[upper]] = NEXT[states[upper, columns[upper]], rows[upper], numbers[upper] - 1]
        scored[rows != PASS, rows[rows != PASS]] += 1
        perfects = ON_TARGET[states].sum(1)
        clock, earned = tick(self.clock, self.earned, perfects, scored.sum(1), rules)
        return Positions(states, scored, clock, earned)


def tick(clock: Ints, earned: Ints, perfects: Ints, scored: Ints, rules: HouseRules) -> tuple[Ints, Ints]:
    """The clock and the extra rounds earned after a turn that leaves these Perfects and scored cells.

    This is the referee's R4 over arrays. Every simulated game is replayed by the referee, which
    holds the two together.
    """
    counted = (clock == LAST_TURN) | ((clock > LAST_TURN) & rules.extra_rounds_chain)
    now_earned = np.where(counted, np.maximum(earned, perfects // PERFECTS_PER_ROUND), earned)
    left = np.maximum(clock - CELLS, 0) + now_earned - earned
    ending = np.where((left > 0) & (scored < CELLS) & (clock < OVER), LAST_TURN + left, OVER)
    return np.where(clock < LAST_TURN, clock + 1, ending), now_earned


def _clock(player: Player) -> int:
    if not player.sheet.is_full:
        return player.sheet.filled
    return LAST_TURN + player.extra_rounds_left if player.extra_rounds_left else OVER
