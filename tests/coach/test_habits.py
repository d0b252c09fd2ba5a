"""The review names a player's habits, and a trial of a rule gives its verdict."""

import random
from functools import cache

import pytest

from companion.coach.advice import advise
from companion.coach.review import review
from companion.record.typed import play_line
from companion.rules.dice import spell
from companion.rules.hands import CHANCE, THREE_KIND
from companion.rules.referee import play
from companion.rules.turn import Roll, Turn
from helpers import game_at, game_of, par_sheet, seat_at

ROUNDS = 45
OPEN = {"fours": {1: None}, "fives": {1: None}, "large_straight": {1: None, 2: None}, "small_straight": {1: None}}


def final_dice(rng):
    """Roll three times, keeping the most alike."""
    dice = []
    for _ in range(3):
        face = max(dice, key=lambda die: (dice.count(die), die), default=0)
        dice = [die for die in dice if die == face]
        dice += [rng.randint(1, 6) for _ in range(5 - len(dice))]
    return tuple(dice)


def into_three_of_a_kind(game, dice):
    is_good = max(dice.count(5), dice.count(6)) >= 3
    return f"{spell(dice)} 3k" if is_good and None in game.player.sheet.row(THREE_KIND) else None


def spends_chance(game, dice):
    return f"{spell(dice)} c" if max(dice) < 5 and None in game.player.sheet.row(CHANCE) else None


def fills_from_the_left(game, dice):
    best = advise(game, Turn((Roll((), dice),)), 0).options[0].turn
    columns = game.player.sheet.columns_holding(best.spot.row, None) if best and best.spot.row.face else []
    return f"{spell(dice)} {best.spot.row.key} col {columns[0]}" if columns else None


@cache
def played_with(habit):
    """Play as the coach would, but for the habit, and for the second best choice now and then."""
    rng, game, turns = random.Random(3), game_of(), []
    while len(turns) < ROUNDS:
        dice = final_dice(rng)
        if line := habit(game, dice):
            turns.append(play_line(game, line))
        else:
            writes = [option for option in advise(game, Turn((Roll((), dice),)), 0).options if option.do == "write"]
            turns.append(play(game, writes[rng.random() < 0.1].turn))
        game = turns[-1].after
    return turns


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        (into_three_of_a_kind, "good 5s and 6s went into 3 of a Kind"),
        (spends_chance, "Chance was spent too soon"),
        (fills_from_the_left, "went into the wrong column"),
    ],
)
def test_a_known_bad_habit_is_named_first(habit, words):
    first = review(played_with(habit)).verdicts[0].habits[0]
    assert words in first.words


def test_a_bad_habit_of_holding_is_named():
    lines = ["23455 55+512 555+61 5s", "23445 44+461 444+12 4s"] * 5
    turns = [play_line(game_at(par_sheet(**OPEN)), line) for line in lines]
    assert review(turns).verdicts[0].habits[0].words.startswith("a likely straight was given up for a high pair")


def test_the_coach_has_no_habit_worth_naming(run):
    run("simulate", "--games", "1", "--seed", "5", "--out", "games")
    [coach] = run("review", "--json", "--game", "games/seed-5-game-00001.mega").json["players"]
    assert coach["habits"] == []


def test_the_worst_example_is_shown_on_the_sheet_as_it_stood(run):
    turns = played_with(spends_chance)
    seat_at([played.turn for played in turns], ("Ann",))
    habit = run("review", "--json").json["players"][0]["habits"][0]
    screen = run("review").out
    assert f"{habit['words']}: {habit['times']} times, about {habit['cost']:.0f} points." in screen
    before = turns[habit["worst"]["round"] - 1].before.player.sheet.row(CHANCE)
    [shown] = [line.split()[1:] for line in screen.splitlines() if line.startswith("    Chance  ")]
    filled = [str(value) for value in before if value]
    assert shown[: len(filled) + 1] == [*filled, "X"]


def test_habits_are_added_up_over_the_last_ten_games(run):
    for number in range(12):
        first = "Ann: 11223 chance 1" if number else "Ann: 66666 three-kind 1"
        seat_at([first, f"Ben: 66666 yahtzee {number + 1}"], name=f"g{number:x}x")
    ann, ben = run("review", "--habits", "--json").json["players"]
    assert (ann["games"], [(habit["words"], habit["times"]) for habit in ann["habits"]]) == (
        10,
        [("Chance was spent too soon", 10)],
    )
    assert ben["habits"] == []


def test_a_trial_opens_with_its_verdict(run):
    flags = ["--games", "2", "--rule", "columns=2", "--rule", "hand-all-odd=only 135 for 20"]
    first = run("simulate", *flags).out.splitlines()[0]
    assert first.startswith("All Odd is easier than Split Straight and harder than Small Straight (")
    assert " as a zero in " in first
    assert first.endswith("the game gets 2 rounds longer, or about 3 minutes for two players.")
