"""The coach follows the jinx and the joker as house rules."""

import pytest

from companion.coach.advice import advise
from companion.record.notation import read_turn
from helpers import game_at, par_sheet


def advice(rolls, sheet, **rules):
    game = game_at(sheet, perfects_per_round=0, max_borrowed=0, **rules)
    return advise(game, read_turn(rolls, game.shape).turn)


def test_with_no_jinx_the_last_turn_is_worth_the_plain_odds_of_a_yahtzee():
    sheet = par_sheet(yahtzee={1: None})
    with_jinx, without = (advice("", sheet, jinx=jinx).expected - sheet.total for jinx in ("yes", "no"))
    assert without == pytest.approx(50 * 0.046029, abs=0.0005)
    assert with_jinx > without + 0.001


@pytest.mark.parametrize(("jinx", "best"), [("yes", "hold"), ("no", "write")])
def test_a_repeated_throw_is_free_only_with_the_jinx(jinx, best):
    assert advice("66421 66+235 66+235", par_sheet(yahtzee={1: None}), jinx=jinx).options[0].do == best


@pytest.mark.parametrize(("joker", "points"), [("yes", 40), ("no", 0)])
def test_five_alike_is_a_large_straight_only_with_the_joker(joker, points):
    sheet = par_sheet(large_straight={1: None})
    assert advice("44441 4444+2 4444+4", sheet, joker=joker).expected - sheet.total == pytest.approx(points)
