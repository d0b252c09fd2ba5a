"""The coach restates some rules over arrays. It must offer all that the referee allows, under every house rule."""

import random
from itertools import combinations

import numpy as np
import pytest

from companion.coach.advice import advise
from companion.coach.board import board_for
from companion.coach.moves import move_of
from companion.coach.position import Positions
from companion.record.notation import read_turn
from companion.rules.errors import IllegalError
from companion.rules.placements import placements
from companion.rules.referee import play
from companion.rules.rolling import follow
from companion.rules.turn import Action, Turn
from companion.table.simulating import simulated_games
from helpers import EVERY_HOUSE_RULE, game_at, game_of, house, par_sheet, random_game, random_rules

ONLY_CHANCE = {f"hand-{row.key}": "off" for row in house().shape.lower[:-1]}
TWELVE_HANDS = {f"hand-{name}": "only 135 for 20" for name in ("odd", "odder", "oddest", "oddish")}
ANY_RULES = [
    *EVERY_HOUSE_RULE,
    *map(random_rules, range(10)),
    {"columns": 1, "perfects_per_round": 1, "extra_round_rolls": "three", "max_borrowed": 1},
    {"columns": 2, "mcguffin_rounds": 168, "borrow_in_mcguffin": True, **ONLY_CHANCE},
    {"columns": 3, "hand_yahtzee": "off", "perfects_per_round": 0, "max_borrowed": 0},
    {"perfects_per_round": 1, "extra_rounds_chain": True, **TWELVE_HANDS},
]


def options(game, rolls, left):
    return advise(game, read_turn(rolls, game.shape).turn, left).options


def is_allowed(game, words):
    try:
        follow(game, read_turn(words, game.shape).turn)
    except IllegalError:
        return False
    return True


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(ANY_RULES)))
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


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(ANY_RULES)))
def test_a_move_leaves_the_position_that_the_referee_does(seed, rules):
    played, board = random_game(seed, ("Ann",), **rules), board_for(house(**rules))
    moves = np.array([move_of(each, as_weighed=False) for each in played])
    numbers = np.array([each.turn.dice.count(each.turn.spot.row.face) if each.score else 0 for each in played])
    before = Positions.of(board, [each.before.player for each in played])
    ours = before.after(board.move_row[moves], board.move_column[moves], numbers)
    theirs = Positions.of(board, [each.player for each in played])
    assert [field.tolist() for field in ours[1:]] == [field.tolist() for field in theirs[1:]]


SHORT_GAMES = [rules for rules in ANY_RULES if rules.get("columns", 12) <= 4]


@pytest.mark.usefixtures("unprepared")
@pytest.mark.parametrize(
    "rules", [pytest.param(rules, marks=[pytest.mark.practised] * (rules["columns"] < 3)) for rules in SHORT_GAMES]
)
def test_the_coach_plays_to_the_end_and_its_record_passes_check(run, tmp_path, rules):
    list(simulated_games(1, 1, house(**rules), False, tmp_path / "out", False, lambda _: None))
    (record,) = (tmp_path / "out").iterdir()
    assert run("check", record, "--json").json["phase"] == "finished"
    assert run("review", "--game", record).status == 0


@pytest.mark.parametrize(("most", "words"), [(0, "66661"), (1, "borrow 66661"), (2, "borrow borrow 66661")])
def test_no_roll_is_borrowed_past_the_house_limit(most, words):
    found = options(game_of(columns=1, mcguffin_rounds=0, max_borrowed=most), words, 0)
    assert {option.do for option in found} == {"write"}


@pytest.mark.parametrize(
    ("words", "free"),
    [
        ("66421 66+124 66+124", {"66"}),
        ("66421 66+124 66+124 jinx", {"66"}),
        ("66421 66+235 jinx", {"66"}),
        ("66421 66235 66235 jinx", {"26", "66"}),
        ("66623 jinx", {"23", "26", "36", "66"}),
        ("66421 66235 66235", set()),
        ("66421 66235 66235 jinx 66111", set()),
        ("jinx 66111", set()),
    ],
)
def test_a_jinx_frees_each_pair_that_may_have_been_held(words, free):
    assert {option.hold for option in options(game_of(), words, None) if option.do == "hold"} == free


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
