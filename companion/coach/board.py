"""One game's rules as the sizes and tables that the coach's arrays need."""

from functools import lru_cache

import numpy as np

from companion.coach.columns import NEXT, POINTS, SUM
from companion.coach.dice import ROLLS, Flags, Floats, Ints
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER
from companion.rules.scoring import hands, score
from companion.rules.sheet import bonus_for


class Board:
    def __init__(self, rules: HouseRules) -> None:
        shape = rules.shape
        self.rules = rules
        self.columns, self.rows, self.cells = len(shape.columns), len(shape.rows), shape.cells
        #: The clock counts turns taken up to the last one, then that plus the extra rounds left, and then it is over.
        self.last_turn = self.cells - 1
        self.over = self.cells + shape.most_extra_rounds
        #: In place of a row: a zero, or a miss.
        self.no_row = self.rows
        self.yahtzee = shape.places.get(YAHTZEE.key)

        #: [every Yahtzee is scored, roll, lower row]: the points, straight from the rules.
        jokers = False, rules.joker
        self.scores: Floats = np.array(
            [[[score(roll, row, rules, joker) for row in shape.lower] for roll in ROLLS] for joker in jokers],
            np.float32,
        )
        self.no_hand: Flags = np.array([not hands(roll, rules) for roll in ROLLS])
        bonus = np.array([bonus_for(upper, shape) for upper in range(SUM.max() + 1)])
        #: Like NEXT: the points of those dice, with any bonus.
        self.gain: Floats = (POINTS + bonus[SUM[NEXT]] - bonus[SUM, None, None]).astype(np.float32)
        #: By the number of Perfects.
        self.rounds_for: Ints = np.array([shape.rounds_for(perfects) for perfects in range(self.columns + 1)])
        #: By the clock: whether that turn has all its rolls, whatever was borrowed before it.
        self.forgiven: Flags = (np.arange(self.over + 1) >= self.cells) & (rules.extra_round_rolls == "three")

        #: The moves that end a turn: each upper row in each column, each lower row, and a pass.
        others = np.arange(len(UPPER), self.rows + 1)
        self.move_row: Ints = np.concatenate([np.arange(len(UPPER)).repeat(self.columns), others])
        self.move_column: Ints = np.concatenate([np.tile(np.arange(self.columns), len(UPPER)), 0 * others])

        #: A position is a bag of tokens: one for each column, for each row's count, for the clock and for the zeros.
        self.count_tokens: Ints = len(SUM) + (self.columns + 1) * np.arange(self.rows)
        self.clock_tokens = len(SUM) + (self.columns + 1) * self.rows
        self.zero_tokens = self.clock_tokens + self.over + 1

    def tick(self, clock: Ints, earned: Ints, perfects: Ints, scored: Ints) -> tuple[Ints, Ints]:
        """The clock and the extra rounds earned after a turn that leaves these Perfects and scored cells.

        This is the referee's R4 over arrays.
        """
        counted = (clock == self.last_turn) | ((clock > self.last_turn) & self.rules.extra_rounds_chain)
        now_earned = np.where(counted, np.maximum(earned, self.rounds_for[perfects]), earned)
        left = np.maximum(clock - self.cells, 0) + now_earned - earned
        ending = np.where((left > 0) & (scored < self.cells) & (clock < self.over), self.last_turn + left, self.over)
        return np.where(clock < self.last_turn, clock + 1, ending), now_earned

    def turns_left(self, clock: Ints) -> Ints:
        """Extra rounds count only once they are earned."""
        return np.where(clock < self.cells, self.cells - clock, (clock - self.last_turn) * (clock != self.over))

    def is_early(self, clock: Ints) -> Flags:
        """Whether it is a McGuffin round."""
        return clock < min(self.rules.mcguffin_rounds, self.cells)


board_for = lru_cache(maxsize=8)(Board)
STANDARD_BOARD = board_for(HouseRules())
