"""The coach under other house rules: preparing once, keeping the result, and comparing one game with another."""

import numpy as np
import pytest

from companion.coach import practice
from companion.coach.advice import advise
from companion.coach.greedy import greedy_totals
from companion.coach.simulate import simulate
from companion.rules.turn import Turn
from helpers import game_of, house

FULL_EFFORT = practice.EFFORT

pytestmark = pytest.mark.practised


@pytest.fixture
def new_hint(run, unprepared):
    """Ask for a hint in a one-column game, as a new process would."""
    run("play", "Ann", "Ben", "--rule", "columns=1")

    def new_hint():
        unprepared.clear()
        return run("hint", "66421", "--json")

    return new_hint


def test_the_coach_prepares_once_and_shows_its_progress(new_hint):
    first, second = new_hint(), new_hint()
    assert "Preparing the coach for these house rules, once: 50%" in first.err
    assert second.err == ""
    assert second.json == first.json


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:500], lambda data: data[:300] + bytes([data[300] ^ 1]) + data[301:]],
    ids=["empty", "cut short", "one bit changed"],
)
def test_a_damaged_preparation_is_made_again_just_the_same(new_hint, home, damage):
    first = new_hint()
    (kept,) = (home / "coach-cache").iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(damage(whole))
    assert new_hint() == first
    assert new_hint().err == ""


def test_a_preparation_that_cannot_be_kept_does_no_harm(new_hint, home):
    (home / "coach-cache").write_text("in the way", encoding="utf-8")
    assert new_hint().json == new_hint().json


def test_the_default_rules_need_no_preparation(run, unprepared):
    run("play", "Ann", "Ben")
    assert run("hint", "66421").err == ""


def test_a_bad_question_is_refused_before_any_wait(run, unprepared):
    run("play", "Ann", "--rule", "columns=1")
    assert "Preparing" not in run("hint", "66644 fh").err


def test_in_a_short_game_the_coach_scores_what_it_expects_and_far_more_than_greed(monkeypatch, unprepared):
    monkeypatch.setattr(practice, "EFFORT", FULL_EFFORT)
    totals = [each.game.player.sheet.total for each in simulate(32, 2, house(columns=3))]
    assert np.mean(totals) > max(950, greedy_totals(32, 2, house(columns=3)).mean() + 100)
    assert advise(game_of(columns=3), Turn()).expected == pytest.approx(np.mean(totals), abs=35)


def test_simulate_compares_a_rule_with_the_rules_without_it(run, home):
    home.mkdir()
    (home / "house-rules.toml").write_text("columns = 1\n", encoding="utf-8")
    flags = ["--games", 8, "--rule", "hand-rare=has 11111 for 20"]
    without, found = run("simulate", "--games", 8, "--json").json, run("simulate", *flags, "--json").json
    assert "without" not in without
    assert found["without"] == {key: without[key] for key in found["without"]}
    changes = {key: found[key] - without[key] for key in ("mean", "turns", "zeros")}
    assert {key: found["change"][key] for key in changes} == pytest.approx(changes, abs=0.02)
    assert changes["turns"] == 1
    assert found["new_rows"]["rare"]["ends_with_zero"] > 0.3
    assert "Rare ends with a zero in" in run("simulate", *flags).out


def test_where_every_roll_may_restart_the_coach_expects_five_alike_in_every_cell():
    only_chance = {f"hand-{row.key}": "off" for row in house().shape.lower[:-1]}
    game = game_of(columns=1, mcguffin_rounds=7, **only_chance)
    assert advise(game, Turn()).expected == pytest.approx(5 * 21 + 37 + 30, abs=5)
