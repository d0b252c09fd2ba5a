from itertools import combinations_with_replacement

import pytest

from companion.rules.errors import IllegalError
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.scoring import hands, possible_values, score
from companion.rules.shape import STANDARD
from helpers import game_of

ROLLS = list(combinations_with_replacement(range(1, 7), 5))


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("12334 ss", 30),
        ("12346 ss", 30),
        ("23456 ss", 30),
        ("33333 4k", 15),
        ("66625 3k", 25),
        ("66644 fh", 25),
        *((f"{dice} sp", 35) for dice in (12346, 12356, 12456, 13456)),
        ("54321 ls", 40),
        ("11111 y", 50),
        ("66421 c", 19),
        ("33336 3s", 12),
        ("22456 1s", 0),
        ("66644 fh =0", 0),
        ("4k =27", 27),
        ("ls", 40),
    ],
)
def test_scores(line, points):
    assert game_of(line).player.sheet.total == points


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("34466 ss", "four numbers in a run"),
        ("14444 fh", "three of one number"),
        ("33333 fh", "R8"),
        ("12345 sp", "12346, 12356, 12456 or 13456"),
        ("12346 ls", "12345 or 23456"),
        ("66554 3k", "three or more alike"),
        ("33336 3s =9", "R9"),
        ("66644 3k 25", "scores 26"),
        ("4k =4", "impossible"),
        ("fh 30", "0 or 25"),
        ("5s =12", "impossible"),
        ("4k", "needs the dice"),
    ],
)
def test_refusals(line, reason):
    with pytest.raises(IllegalError, match=reason) as refusal:
        game_of(line)
    assert line in str(refusal.value)


def test_house_rules_change_the_hands():
    assert game_of("12456 sp", split_score=44).player.sheet.total == 44
    assert game_of("33333 fh", yahtzee_full_house=True).player.sheet.total == 25
    assert game_of("12356 sp", split_shapes="middle").player.sheet.total == 35
    with pytest.raises(IllegalError):
        game_of("12346 sp", split_shapes="middle")


def test_108_rolls_make_no_hand():
    assert sum(not hands(roll, HouseRules()) for roll in ROLLS) == 108


@pytest.mark.parametrize("row", STANDARD.rows)
def test_a_cell_can_hold_just_what_some_roll_scores(row):
    assert set(possible_values(row, HouseRules())) == {0} | {score(roll, row, HouseRules()) for roll in ROLLS}


def test_a_second_yahtzee_has_no_bonus():
    assert game_of("66666 y; 66666 y").player.sheet.row(YAHTZEE)[:3] == (50, 50, None)
    assert game_of("66666 y; 66666 y").player.sheet.total == 100
