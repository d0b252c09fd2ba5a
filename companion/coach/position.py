"""What matters about a sheet to the rest of its game, for many games at once.

A zero can always be moved (R5), so it is a pass, and where it stands does not matter. Neither do
lower columns. That leaves the turn, how many cells of each row are scored, and for each column
its scored upper rows and their sum.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.coach.board import Board
from companion.coach.columns import NEXT, ON_TARGET, column_state
from companion.coach.dice import Flags, Ints
from companion.rules.game import Player
from companion.rules.rows import UPPER
from companion.rules.sheet import Sheet


class Positions(NamedTuple):
    board: Board
    columns: Ints
    scored: Ints
    clock: Ints
    earned: Ints

    @classmethod
    def of(cls, board: Board, players: Sequence[Player]) -> "Positions":
        shape = board.rules.shape
        return cls(
            board,
            np.array([[column_state(player.sheet, column) for column in shape.columns] for player in players]),
            np.array([[player.sheet.scored(row) for row in shape.rows] for player in players]),
            np.array([_clock(board, player) for player in players]),
            np.array([player.earned for player in players]),
        )

    @classmethod
    def new(cls, board: Board, games: int) -> "Positions":
        return cls.of(board, [Player("", Sheet.of(board.rules.shape))]).select(np.zeros(games, np.intp))

    def select(self, games: Ints | Flags) -> "Positions":
        return Positions(self.board, self.columns[games], self.scored[games], self.clock[games], self.earned[games])

    @property
    def zeros(self) -> Ints:
        zeros: Ints = np.minimum(self.clock, self.board.cells) - self.scored.sum(1)
        return zeros

    @property
    def perfects(self) -> Ints:
        perfects: Ints = ON_TARGET[self.columns].sum(1)
        return perfects

    @property
    def joker(self) -> Ints:
        if self.board.yahtzee is None:
            return np.zeros_like(self.clock)
        return np.where(self.scored[:, self.board.yahtzee] == self.board.columns, 1, 0)

    @property
    def is_over(self) -> Flags:
        over: Flags = self.clock == self.board.over
        return over

    @property
    def tokens(self) -> Ints:
        board = self.board
        clock, zeros = board.clock_tokens + self.clock, board.zero_tokens + self.zeros
        return np.column_stack([self.columns, board.count_tokens + self.scored, clock, zeros])

    def after(self, rows: Ints, columns: Ints, numbers: Ints) -> "Positions":
        """Score in each game's row, or pass. An upper row takes that number of dice in that column."""
        board, states, scored = self.board, self.columns.copy(), self.scored.copy()
        upper = np.flatnonzero(rows < len(UPPER))
        states[upper, columns[upper]] = NEXT[states[upper, columns[upper]], rows[upper], numbers[upper] - 1]
        scored[rows != board.no_row, rows[rows != board.no_row]] += 1
        clock, earned = board.tick(self.clock, self.earned, ON_TARGET[states].sum(1), scored.sum(1))
        return Positions(board, states, scored, clock, earned)


def _clock(board: Board, player: Player) -> int:
    if not player.sheet.is_full:
        return player.sheet.filled
    return board.last_turn + player.extra_rounds_left if player.extra_rounds_left > 0 else board.over
