"""The coach restates some rules over arrays. It must offer all that the referee allows, under every house rule."""

import random
from itertools import combinations

import pytest

from companion.coach.advice import advise
from companion.record.notation import read_turn
from companion.rules.errors import IllegalError
from companion.rules.placements import placements
from companion.rules.referee import play
from companion.rules.rolling import follow
from companion.rules.shape import STANDARD
from companion.rules.turn import Action, Turn
from helpers import EVERY_HOUSE_RULE, game_at, game_of, par_sheet, random_game


def options(game, rolls, left):
    return advise(game, read_turn(rolls, STANDARD).turn, left).options


def is_allowed(game, words):
    try:
        follow(game, read_turn(words, STANDARD).turn)
    except IllegalError:
        return False
    return True


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_HOUSE_RULE)))
def test_advice_leaves_out_no_row_and_no_call(seed, rules):
    played = random_game(seed, ("Ann",), **rules)
    for each in [played[0], *random.Random(seed).sample(played, 3), played[-1]]:
        game = each.before
        for dice in (each.turn.dice, (1, 1, 2, 4, 6), (4, 4, 4, 4, 4)):
            roll = "".join(map(str, dice))
            found = options(game, roll, 0)
            writes = [option.turn for option in found if option.turn]
            rows = {turn.spot.row for turn in writes if turn.action is Action.SCORE}
            assert rows == {placement.spot.row for placement in placements(game, dice)}, roll
            assert any(turn.action in (Action.ZERO, Action.MISS) for turn in writes), roll
            calls = {option.do for option in found} - {"write"}
            assert calls == {call for call in ("borrow", "mcguffin") if is_allowed(game, f"{roll} {call}")}, roll


@pytest.mark.parametrize("roll", ["12346", "11246", "44466", "55555"])
def test_advice_leaves_out_no_hold(roll):
    holds = {option.hold for option in options(game_of(), roll, 2) if option.do == "hold"}
    assert holds == {"".join(hold) for size in range(5) for hold in combinations(roll, size)}


@pytest.mark.parametrize("allowed", [False, True])
def test_borrowing_in_the_mcguffin_rounds_follows_the_house_rule(allowed):
    found = options(game_of(borrow_in_mcguffin=allowed), "66661", 0)
    assert any(option.do == "borrow" for option in found) == allowed


@pytest.mark.parametrize("chain", [False, True])
def test_a_sixth_perfect_in_the_last_extra_round_is_worth_another_only_if_rounds_chain(chain):
    sheet = par_sheet(twos=dict.fromkeys(range(7, 13), 8), ones={6: 0}, large_straight={1: 0})
    game = game_at(sheet, extra_rounds_chain=chain)
    best = options(game, "11123", 0)[0]
    after = play(game, best.turn).after
    assert best.turn.ending == "ones 6"
    assert after.is_over != chain
    worth = advise(after, Turn()).expected if chain else after.player.sheet.total
    assert best.expected == pytest.approx(worth, abs=0.01)
