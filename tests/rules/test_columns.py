import pytest

from companion.record.typed import play_line
from companion.rules.columns import home_for_zero, needs, out_of_reach
from companion.rules.hands import FULL_HOUSE, YAHTZEE
from companion.rules.placements import offers
from companion.rules.rows import THREES
from companion.table.wording.columns import column_needs
from helpers import game_of

ALL_BUT_THREES = "1s 11 =3; 2s 11 =4; 4s 11 =12; 5s 11 =20; 6s 11 =18"


@pytest.mark.parametrize(
    ("lines", "surplus"),
    [
        ("55551 5s 1", 5),
        ("55551 5s 1; 22134 2s 1", 3),
        ("55551 5s 1; 22134 2s 1; 33124 3s 1", 0),
        ("55551 5s 1; 22134 2s 1; zero 1s 1", 0),
        ("55551 5s 1; 11112 1s 1", 6),
        ("22134 2s 1", -2),
        ("22134 2s 1; 55551 5s 1", 3),
    ],
)
def test_surplus(lines, surplus):
    assert game_of(lines).player.sheet.surplus(1) == surplus


@pytest.mark.parametrize(
    ("earlier", "line", "column"),
    [
        ("", "55551 5s", 12),
        ("55551 5s", "44441 4s", 11),
        ("55551 5s; 44441 4s", "55551 5s", 10),
        ("", "66612 6s", 1),
        ("66612 6s", "66612 6s", 2),
        ("55551 5s 7", "22134 2s", 7),
        ("55551 5s 7", "zero 1s", 7),
        ("22134 2s 3", "55551 5s", 3),
        (ALL_BUT_THREES, "33124 3s", 11),
        (ALL_BUT_THREES + "; 3s 1 =9", "33324 3s", 2),
        ("fh 1; fh 3", "fh", 2),
    ],
)
def test_the_players_method_picks_the_column(earlier, line, column):
    assert play_line(game_of(earlier), line).turn.spot.column == column


def test_what_a_column_needs():
    assert needs(game_of(ALL_BUT_THREES).player.sheet) == ["column 11 needs two 3s"]
    assert needs(game_of(ALL_BUT_THREES.replace("=3", "=2")).player.sheet) == ["column 11 needs three 3s for its bonus"]


def test_where_63_is_out_of_reach():
    sheet = game_of("zero 6s 1; zero 5s 1; 6s 2 =6; 5s 2 =5; 4s 2 =4").player.sheet
    assert out_of_reach(sheet) == {1: True, 2: False}


def test_a_zero_goes_where_it_makes_a_perfect_or_else_to_a_hard_row():
    assert home_for_zero(game_of().player.sheet) == (YAHTZEE, 1)
    assert home_for_zero(game_of(ALL_BUT_THREES.replace("=18", "=24")).player.sheet) == (THREES, 11)


def test_offers_include_a_zeros_cell():
    found = offers(game_of("zero fh 5"), (6, 6, 6, 4, 4))
    assert [(each.spot.column, each.takes_zero) for each in found if each.spot.row is FULL_HOUSE] == [
        (1, False),
        (5, True),
    ]


def test_only_a_surplus_above_par_is_an_advantage():
    assert game_of("55551 5s 1; 55512 5s 2; 55123 5s 3").player.sheet.advantages == 1


@pytest.mark.parametrize(
    ("turns", "briefly", "in_full"),
    [
        (
            "1s 1 =3; 2s 1 =8; 3s 1 =9; 4s 1 =12",
            "three 5s and three 6s for its bonus",
            ["Bonus: three 5s and three 6s will do.", "Perfect: five 5s and one 6."],
        ),
        ("1s 1 =3; 2s 1 =6; 3s 1 =9; 4s 1 =12", "three 5s and three 6s", ["Bonus and Perfect: three 5s and three 6s."]),
        (
            "1s 1 =3; 2s 1 =2; 3s 1 =9; 4s 1 =12",
            "four 5s and three 6s for its bonus",
            ["Bonus: four 5s and three 6s will do.", "Perfect: five 5s and two 6s."],
        ),
        (
            "3s 1 =9; 4s 1 =12; 5s 1 =15; 6s 1 =30",
            "",
            ["Bonus: earned.", "Perfect: not with the open cells."],
        ),
        (
            "5s 1 =10",
            "",
            ["Bonus: four 6s and three of the rest will do.", "Perfect: two 1s, four 6s and three of the rest."],
        ),
        ("zero 6s 1; zero 5s 1", "", ["Bonus: only if a zero is replaced.", "Perfect: not with the open cells."]),
    ],
)
def test_a_column_says_what_its_bonus_takes_apart_from_what_a_perfect_takes(turns, briefly, in_full):
    sheet = game_of(turns).player.sheet
    assert needs(sheet) == ([f"column 1 needs {briefly}"] if briefly else [])
    assert column_needs(sheet, 1)[1:] == in_full
