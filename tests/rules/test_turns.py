"""R1, R3, R5, R6 and R7, as short games."""

import pytest

from companion.record.typed import play_line
from companion.rules.errors import IllegalError, UnreadableError, ZeroMustMoveError
from companion.rules.hands import CHANCE, LARGE_STRAIGHT, YAHTZEE
from companion.rules.rolling import follow
from companion.rules.rows import ONES
from helpers import after, game_of

TWO = ("Ann", "Ben")


def late(lines=""):
    return game_of(lines, mcguffin_rounds=0)


@pytest.mark.parametrize(
    "lines",
    [
        "66421 66+522 66+543 ss",
        "66421 66+235 66+532 66+661 6s",
        "66421 66+235 66+235 66+235 66+235 66+661 6s",
        "16421 16+235 61+235 16+666 6s",
        "66421 66+235 66+235 66+124 borrow 66+666 y",
        "11111 22222 33333 44444 borrow y",
        "borrow borrow 11111 22222 33333 44444 55555 y",
        "borrow y; 11111 22222 y; 11111 22222 33333 y",
        "11111 22222 33333 44444 forfeit y",
        "borrow borrow y; 11111 22222 forfeit y; 11111 22222 33333 y",
    ],
)
def test_rolls_that_are_allowed(lines):
    assert late(lines).round == lines.count(";") + 2


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("66+522 c", "R1"),
        ("66421 55+522 c", "R1"),
        ("66421 666+52 c", "R1"),
        ("11111 22222 33333 44444 y", "R7"),
        ("66421 66235 66235 66661 6s", "R7"),
        ("66421 66+235 66+234 66+661 6s", "R7"),
        ("66421 66+235 66+235 662+61 6s", "R7"),
        ("66621 666+35 666+35 666+61 6s", "R7"),
        ("66421 66+235 66+235 66+124 66+124 c", "R7"),
        ("borrow 66421 66+124 66+235 66+235 66+661 6s", "R7"),
        ("borrow y; 66421 66+235 66+235 c", "R7"),
        ("borrow y; borrow y", "R7"),
        ("borrow borrow borrow y", "R7"),
        ("borrow borrow y; 11111 22222 y", "R7"),
        ("66421 mcguffin fh", "R3"),
        ("miss", "R4"),
        ("fh 1; fh 1", "R1"),
    ],
)
def test_rolls_that_are_not(lines, rule):
    with pytest.raises(IllegalError) as refusal:
        late(lines)
    assert refusal.value.rule == rule


def test_too_many_rolls_gives_both_ways_on():
    with pytest.raises(IllegalError, match=r"forfeit.*final dice alone"):
        late("11111 22222 33333 44444 y")


def test_a_jinx_is_seen_from_the_held_pair():
    played = play_line(late(), "66421 66+235 66+532 66+661 6s")
    assert follow(played.before, played.turn).replays == 1


@pytest.mark.parametrize(
    "line",
    [
        "jinx 66421 66235 66235 66661 6s",
        "66421 66235 66532 jinx 66661 6s",
        "jinx 66421 66235 66235 66235 66661 6s",
        "jinx 66421 66+235 66235 66+661 6s",
        "jinx 66421 66235 66235 66124 borrow 66666 y",
        "jinx 66661 6s",
        "jinx y",
    ],
)
def test_a_called_jinx_belongs_to_the_turn(line):
    assert "jinx" in play_line(late(), line).turn.words


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("jinx 66421 66235 66234 66661 6s", "R6"),
        ("66421 66235 66234 jinx 66661 6s", "R6"),
        ("jinx 66421 666+35 666+35 66661 6s", "R1"),
        ("jinx 66621 666+35 666+35 66661 6s", "R6"),
        ("jinx 66421 66235 66235 11114 1s", "R6"),
        ("jinx 66421 66235 66235 66124 66661 6s", "R7"),
        ("borrow jinx 66661 6s", "R6"),
        ("borrow y; jinx 66661 6s", "R6"),
        ("borrow borrow y; jinx y", "R6"),
    ],
)
def test_a_called_jinx_is_judged(lines, rule):
    with pytest.raises(IllegalError) as refusal:
        late(lines)
    assert refusal.value.rule == rule


def test_a_called_jinx_does_not_outlast_a_restart():
    with pytest.raises(IllegalError, match="more than the 3 rolls"):
        game_of("jinx 66421 mcguffin 66421 66235 66235 66661 6s")


def test_seat_order_and_names():
    game = game_of("ann: fh; fh; fh", TWO)
    assert game.player.name == "Ben"
    assert game.round == 2
    with pytest.raises(IllegalError, match="Ben's turn"):
        after(game, "Ann: fh")
    with pytest.raises(IllegalError, match="Nobody here"):
        after(game, "Cy: fh")


@pytest.mark.parametrize(
    "names", [[], list("abcdefghi"), ["Ann", "ANN"], ["A:b"], ["#1"], [" "], ["x" * 41], ["a\x1b"]]
)
def test_bad_players(names):
    with pytest.raises(UnreadableError):
        game_of("", names)


def test_mcguffin_restarts():
    assert game_of("66421 66+421 66+521 mcguffin 11235 mcguffin 22234 222+34 222+31 3k").player.sheet.total == 10
    with pytest.raises(IllegalError, match="Small Straight"):
        game_of("66421 66+522 66+543 mcguffin fh")
    with pytest.raises(IllegalError, match="no roll was typed"):
        game_of("66421 mcguffin 66+644 fh")
    with pytest.raises(IllegalError, match="needs the dice"):
        game_of("66421 mcguffin c")
    with pytest.raises(IllegalError, match="ended with round 1"):
        game_of("fh; mcguffin fh", mcguffin_rounds=1)


def test_borrowing_in_mcguffin_rounds_is_a_house_rule():
    with pytest.raises(IllegalError, match="McGuffin"):
        game_of("borrow y")
    shortened = game_of("borrow y", borrow_in_mcguffin=True)
    assert after(shortened, "11235 11236 mcguffin 11235 11111 y").player.rolls == 3
    with pytest.raises(IllegalError):
        after(shortened, "11235 mcguffin 11235 11236 11111 y")


def test_the_veto_comes_only_between_the_rounds_and_returns():
    fresh = game_of("", TWO, mcguffin_rounds=1)
    assert after(fresh, "fh; fh; Ben: veto; ls; ls; veto") == fresh
    for lines in ("veto", "fh; veto", "fh; fh; fh; veto"):
        with pytest.raises(IllegalError, match="veto"):
            after(fresh, lines)
    with pytest.raises(IllegalError, match="switched off"):
        late("veto")


def test_a_zero_moves_any_number_of_times():
    sheet = game_of("zero ls 4; 23456 ls 4 zero y 7; 66666 y zero 1s 2; 11123 1s zero c").player.sheet
    assert [sheet.at(LARGE_STRAIGHT, 4), sheet.at(YAHTZEE, 7), sheet.at(ONES, 2)] == [40, 50, 3]
    assert sheet.at(CHANCE, 1) == 0
    assert sheet.zeros == 1
    assert sheet.filled == 4


@pytest.mark.parametrize(
    "lines",
    [
        "ls 4 zero y",
        "zero ls; fh; ls zero fh 1",
        "zero ls 1; ls 1 zero ls 1",
        "zero 1s 1; 22345 1s 1 zero y",
        "ls zero y",
    ],
)
def test_bad_zero_moves(lines):
    with pytest.raises(IllegalError) as refusal:
        game_of(lines)
    assert refusal.value.rule == "R5"


@pytest.mark.parametrize("lines", ["zero ls 4; ls 4", "zero ls" + "; ls" * 12])
def test_a_zero_must_be_given_a_cell(lines):
    with pytest.raises(ZeroMustMoveError):
        game_of(lines)
