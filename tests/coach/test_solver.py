from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from companion.coach import dice
from companion.coach.advice import advise
from companion.coach.board import STANDARD_BOARD
from companion.coach.solver import solve, with_rolls_left
from companion.record.notation import read_turn
from companion.rules.game import Player
from companion.rules.hands import (
    CHANCE,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    SPLIT_STRAIGHT,
    THREE_KIND,
    YAHTZEE,
)
from companion.rules.house import HouseRules
from companion.rules.placements import placements
from companion.rules.rows import ONES
from companion.rules.scoring import score
from companion.rules.shape import STANDARD
from companion.rules.sheet import Sheet
from companion.rules.turn import Turn
from helpers import game_at, game_of, par_sheet

NO_PERFECTS = dict.fromkeys(range(1, 13), 8)


@pytest.mark.parametrize(
    ("row", "percent"),
    [
        (THREE_KIND, 74.32),
        (SMALL_STRAIGHT, 61.54),
        (FULL_HOUSE, 36.29),
        (FOUR_KIND, 29.08),
        (LARGE_STRAIGHT, 26.11),
        (YAHTZEE, 4.60),
        (SPLIT_STRAIGHT, 38.32),
    ],
)
def test_published_chances(row, percent):
    assert 100 * advise(game_of(), Turn()).odds[row] == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize(
    ("row", "mean"), [(ONES, 2.1065), (THREE_KIND, 15.1947), (FOUR_KIND, 5.6113), (CHANCE, 23.3333)]
)
def test_published_means(row, mean):
    worth = np.array([[score(roll, row, HouseRules())] for roll in dice.ROLLS], np.float32)
    assert (dice.OUTCOMES[0] @ with_rolls_left(worth, 2))[0] == pytest.approx(mean, abs=1e-4)


def test_a_restart_is_worth_the_turns_own_mean():
    stop = np.broadcast_to(STANDARD_BOARD.scores[0], (3, 252, 8))
    no = np.zeros(8, bool)
    plan = solve(stop, 3, no, STANDARD_BOARD.no_hand[:, None] | no)
    assert plan.restart.max(0) == pytest.approx(plan.mean, abs=0.01)
    assert (plan.mean > solve(stop, 3, no, np.zeros((252, 8), bool)).mean).all()


def test_the_dice_are_fair():
    for hold in ((), (6, 6), (1, 2, 3, 4)):
        rolls = dice.throw(np.full(200_000, dice.hold_number(hold)), np.random.default_rng(1))
        assert np.bincount(rolls, minlength=252) / len(rolls) == pytest.approx(
            dice.OUTCOMES[dice.hold_number(hold)], abs=0.003
        )


@cache
def throws(hold):
    """How many of the throws beside a hold give each roll."""
    return Counter(tuple(sorted(hold + thrown)) for thrown in product(range(1, 7), repeat=5 - len(hold)))


def brute_force(game, worth=lambda gain: gain):
    """The worth of a last turn, by plain recursion over every throw. It shares no code with the solver."""
    sheet, rolls = game.player.sheet, game.player.rolls
    most = 3 + game.rules.max_borrowed if rolls == 3 and game.phase == "normal" else rolls

    @cache
    def stop(roll):
        gains = [sheet.write(*each.spot, each.score).total - sheet.total for each in placements(game, roll)]
        return worth(max([0, *gains]))

    @cache
    def holding(hold, made):
        paired = hold if len(hold) == 2 and made == 1 and rolls == 3 else None
        return sum(ways * value(roll, made + 1, paired) for roll, ways in throws(hold).items()) / throws(hold).total()

    def jinx_throw(pair, roll):
        again = 0
        for _ in range(12):  # each pass allows one more free throw
            jinxed = max(value(roll, 3), again)
            again = holding(pair, 2) + (jinxed - value(roll, 3)) * throws(pair)[roll] / 216
        return again

    @cache
    def value(roll, made, paired=None):
        holds = {hold for size in range(5) for hold in combinations(roll, size)} if made < most else ()
        return max([stop(roll), *(jinx_throw(hold, roll) if hold == paired else holding(hold, made) for hold in holds)])

    return holding((), 0), value


LAST_TURNS = {
    "one roll to borrow, for another bonus": game_at(
        par_sheet(twos=NO_PERFECTS, sixes={1: None}, yahtzee={2: 0}), bonus=80, max_borrowed=1
    ),
    "borrowing is free": game_at(par_sheet(twos=NO_PERFECTS, yahtzee={1: None}, large_straight={2: 0})),
    "a bonus is at stake": game_at(par_sheet(twos=NO_PERFECTS, sixes={1: None}, four_kind={2: 0})),
    "the last extra round, with the joker": game_at(
        par_sheet(twos=dict.fromkeys(range(4, 13), 8), full_house={1: 0}, fives={9: 0})
    ),
}


@pytest.mark.parametrize("rolls", [3, 2])
@pytest.mark.parametrize("name", LAST_TURNS)
def test_the_last_turn_is_exact(name, rolls):
    game = LAST_TURNS[name]
    game = game._replace(players=(game.player._replace(rolls=rolls),))
    mean, value = brute_force(game)
    total = game.player.sheet.total
    assert advise(game, Turn()).expected == pytest.approx(total + mean, abs=0.003)
    for line, made, paired in (
        ("66421", 1, None),
        ("12356", 1, None),
        ("66421 66+235", 2, (6, 6) if rolls == 3 else None),
    ):
        turn = read_turn(line, STANDARD).turn
        assert advise(game, turn).expected == pytest.approx(
            total + value(tuple(sorted(turn.dice)), made, paired), abs=0.003
        )


@pytest.mark.parametrize("behind", [0, 22, 45])
@pytest.mark.parametrize("name", LAST_TURNS)
def test_the_chance_of_winning_is_exact_on_the_last_turn(name, behind):
    alone = LAST_TURNS[name]
    rival = Player("Ben", Sheet.of_total(alone.shape, alone.player.sheet.total + behind))
    game = alone._replace(players=(alone.player, rival))
    mean, value = brute_force(game, lambda gain: (gain > behind) + (gain == behind) / 2)
    assert advise(game, Turn(), for_win=True).win == pytest.approx(mean, abs=2e-5)
    found = advise(game, read_turn("66421", STANDARD).turn, for_win=True)
    assert found.win == pytest.approx(value((1, 2, 4, 6, 6), 1), abs=2e-5)
