"""R4 and R8."""

import pytest

from companion.record.typed import play_line
from companion.rules.errors import IllegalError
from companion.rules.rows import ONES
from helpers import after, game_at, game_of, par_sheet

# Two Perfects for sure; column 3 is Perfect only with its Ones.
TWO_PERFECTS = dict.fromkeys(range(4, 13), 8)


def test_the_bonus_counts_as_soon_as_63_is_reached():
    sheet = game_of("66666 6s 1; 55555 5s 1; 44123 4s 1").player.sheet
    assert sheet.upper(1) == 63
    assert sheet.total == 100
    assert sheet.perfects == 0


def test_a_perfect_may_hold_zeros():
    sheet = game_of("66666 6s 1; 55555 5s 1; 44123 4s 1; zero 1s 1; zero 2s 1; zero 3s 1").player.sheet
    assert sheet.perfects == 1
    assert sheet.is_sinkhole(ONES, 1)


def test_extra_rounds_go_round_the_table_and_skip_those_with_none():
    zeros = dict.fromkeys(range(1, 6), 0)
    game = game_at(
        par_sheet(chance=zeros),
        par_sheet(chance=zeros, twos=dict.fromkeys(range(1, 13), 8)),
        par_sheet(chance=zeros, twos=TWO_PERFECTS),
    )
    order = []
    while not game.is_over:
        order.append(game.player.name)
        game = after(game, "miss")
    assert order == ["Ann", "Cy", "Ann", "Ann", "Ann"]


def test_an_extra_round_replaces_a_zero_and_they_lapse_with_the_last():
    game = after(game_at(par_sheet(yahtzee={5: None})), "zero y")
    assert game.phase == "extra"
    assert game.round is None
    assert game.player.extra_rounds_left == 4
    game = after(game, "44444 y")
    assert game.phase == "finished"
    assert game.player.sheet.zeros == 0
    assert game.player.extra_rounds == 4
    assert game.player.extra_rounds_left == 0
    assert game.player.sheet.perfect_game == "no zero and twelve Perfect columns"


@pytest.mark.parametrize("line", ["zero y", "forfeit y", "y =0", "borrow y", "y zero c", "fh", "y 1", "22345 1s"])
def test_what_an_extra_round_refuses(line):
    with pytest.raises(IllegalError):
        after(game_at(par_sheet(yahtzee={5: 0}, ones={1: 0})), line)


def test_borrowing_on_the_last_turn_shortens_the_first_extra_round():
    game = after(game_at(par_sheet(yahtzee={5: None, 6: 0})), "borrow y")
    assert game.player.rolls == 2
    assert after(game, "miss").player.rolls == 3


@pytest.mark.parametrize(("chain", "earned"), [(False, 1), (True, 2)])
def test_a_perfect_in_an_extra_round_earns_another_only_with_the_chain(chain, earned):
    five_perfects = par_sheet(twos=dict.fromkeys(range(7, 13), 8), ones={6: 0}, yahtzee={1: 0})
    game = after(game_at(five_perfects, extra_rounds_chain=chain), "11123 1s")
    assert game.player.sheet.perfects == 6
    assert game.player.extra_rounds == earned
    assert game.is_over == (not chain)


def test_an_extra_round_is_never_lost():
    sheet = par_sheet(twos=TWO_PERFECTS | {1: 0}, sixes={1: 24}, yahtzee={1: 0})
    game = after(game_at(sheet, extra_rounds_chain=True), "22234 2s 1")
    assert game.player.sheet.perfects == 2
    assert game.player.extra_rounds == 1


def test_the_joker_needs_twelve_real_yahtzees():
    twelve = game_of("y;" * 12)
    assert after(twelve, "22222 fh; 22222 ss; 22222 sp; 22222 ls; 22222 c; 22222 3k").player.sheet.total == 750
    assert after(twelve, "zero ls; 22222 ls zero c").player.sheet.total == 640
    assert after(game_at(par_sheet(full_house={2: 0})), "11111 fh").player.sheet.zeros == 0
    with pytest.raises(IllegalError, match="R8"):
        game_of("y;" * 11 + "zero y; 22222 ls")


def test_a_tie_is_shared_and_the_game_stays_over():
    game = game_at(par_sheet(), par_sheet())
    assert game.winners == ["Ann", "Ben"]
    with pytest.raises(IllegalError, match="over"):
        after(game, "fh")


@pytest.mark.parametrize(("earlier", "is_mega"), [(11, False), (12, True)])
def test_the_mega_yahtzee_is_the_thirteenth(earlier, is_mega):
    assert play_line(game_of("y;" * earlier), "44444 4s" if is_mega else "44444 y").is_mega_yahtzee == is_mega
