"""The chance of winning in a hint, and the words that a hint is given in."""

import re

import pytest

from companion.coach.advice import advise
from companion.coach.winning import Outlook, chances_of
from companion.record.notation import read_turn
from companion.record.writer import new_record
from companion.rules.game import Game, Player
from companion.rules.sheet import Sheet
from companion.rules.turn import Turn
from helpers import ROOT, game_at, game_of, house, par_sheet, random_game

NO_PERFECTS = dict.fromkeys(range(1, 13), 8)


def last_turn(behind):
    """Ben has only a 3 of a Kind to score, on the last turn of the game."""
    ben = par_sheet(twos=NO_PERFECTS, three_kind={12: None})
    return game_at(par_sheet(twos=NO_PERFECTS, three_kind={12: behind}), ben, max_borrowed=0)


@pytest.fixture
def hint(run, tmp_path):
    def hint(game, *words):
        (tmp_path / "game.mega").write_text(new_record(game), encoding="utf-8", newline="")
        return run("hint", *words, "--game", "game.mega")

    return hint


def test_a_hint_says_what_wins_it(hint):
    assert "Ben is 22 behind Ann on the last turn: 23 wins it, and 22 ties." in hint(last_turn(22)).out
    assert hint(last_turn(22), "--json").json["to_win"] == 23


def test_a_hint_says_when_the_best_for_points_is_not_the_best_for_winning(hint):
    assert "not the best for winning" in hint(last_turn(22), "22261", "--rolls-left", 1).out
    assert "not the best for winning" not in hint(last_turn(22), "66621", "--rolls-left", 1).out


def test_the_flag_changes_the_order_and_no_figure(hint):
    plain, for_win = (hint(last_turn(22), "22261", "--json", *flag).json for flag in ([], ["--win"]))
    figures = [[(each["win"], each["expected"]) for each in advice["options"]] for advice in (plain, for_win)]
    assert figures[0] == sorted(figures[0], key=lambda each: -each[1])
    assert figures[1] == sorted(figures[0], reverse=True)
    assert for_win["win"] == figures[1][0][0] > plain["win"] == figures[0][0][0]


def test_a_tie_counts_half():
    game = last_turn(22)
    options = advise(game, read_turn("66631", game.shape).turn).options
    assert {option.win for option in options if option.turn} == {0, 0.5}


def test_the_chance_before_the_last_turn_is_the_other_side_of_the_chance_on_it():
    game = game_at(*[par_sheet(twos=NO_PERFECTS, three_kind={12: None})] * 2, max_borrowed=0)
    ann = next(option for option in advise(game, read_turn("66631", game.shape).turn).options if option.turn)
    assert ann.win == pytest.approx(1 - advise(last_turn(22), Turn()).win, abs=0.005)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_new_game_is_even(players):
    assert advise(game_of("", "ABCDE"[:players]), Turn()).win == pytest.approx(1 / players, abs=0.01)


def test_the_chances_of_a_table_add_up_to_one():
    table = [Outlook(3000, 400, 900), Outlook(3350, 60, 500), Outlook(3420, 0, 0)]
    assert sum(chances_of(table)) == pytest.approx(1, abs=0.01)


def test_whoever_left_is_no_rival():
    game = last_turn(22)
    gone = Player("Cy", Sheet.of_total(game.shape, 9000), has_left=True)
    assert advise(game._replace(players=(*game.players, gone)), Turn()).win == advise(game, Turn()).win


def test_alone_there_is_no_chance_of_winning(hint):
    advice = hint(game_of(), "66421", "--win", "--json").json
    assert [each for each in (advice, *advice["options"]) if "win" in each] == []
    assert "nobody to beat" in advice["notes"][0]


def test_a_borrow_comes_with_the_best_plain_choice(hint):
    game = Game.new(["Ann"], house(mcguffin_rounds=0))
    assert re.search(r"Without borrowing, write 24 in Sixes.* costs \d", hint(game, "66661", "--rolls-left", 0).out)
    assert hint(game, "66661", "--rolls-left", 0, "--json").json["plain"]["do"] == "write"


def test_breaking_a_hand_for_a_restart_comes_with_the_best_way_to_keep_it(hint):
    assert re.search(r"To keep the hand that you have, .*costs", hint(game_of(), "11123", "--rolls-left", 1).out)
    assert "To keep the hand" not in hint(game_of(), "66661", "--rolls-left", 1).out


def test_no_bare_number_follows_a_rows_name(run, hint):
    played = random_game(1)
    screens = [run("review", "--game", ROOT / "samples" / "finished.mega").out]
    screens += [hint(each.before, *dice).out for each in played[::67] + played[-2:] for dice in ([], ["44465"])]
    names = "|".join(name for row in house().shape.rows for name in (row.label, row.key, row.short))
    assert re.findall(rf"\b(?:{names}) [+-]?\d.*", "".join(screens)) == []
