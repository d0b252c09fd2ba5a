"""The game on the table changes only when somebody starts a game or chooses to play one."""

import shutil
from pathlib import Path

import pytest

from companion.cli.play import prompt
from companion.record import folder
from helpers import RECORDS, ROOT, library

SAMPLES = ROOT / "samples"


def on_table():
    return folder.current_game().stem


@pytest.fixture
def live(run, home):
    run("play", "Ann", "Ben", "--game", "other", stdin="66644 fh")
    run("export", "other.csv")
    shutil.copy(RECORDS / "full-game.mega", home / "old.mega")
    run("play", "Cy", "Di", "--game", "live", stdin="y")
    Path("shoebox").mkdir()
    shutil.copy(SAMPLES / "unfinished.xlsx", "shoebox")


@pytest.mark.usefixtures("live")
@pytest.mark.parametrize(
    "words",
    [
        ["import", SAMPLES / "finished.xls"],
        ["import", RECORDS / "full-game.mega"],
        ["import", "shoebox"],
        ["result", "2002", "Ann=3446"],
        ["show", "--game", "old"],
        ["fix", "Ben", "chance", "1", "=30", "--game", "old"],
        ["rename", "Ann", "Anne", "--game", "other"],
        ["rules", "set", "bonus", "35", "--game", "other"],
        ["undo", "--game", "other"],
        ["catch-up", "other.csv", "--game", "other"],
        ["discard", "--game", "other"],
    ],
    ids=lambda words: f"{words[0]} {Path(words[1]).name}",
)
def test_looking_at_mending_or_adding_another_game_leaves_it_there(run, words):
    assert run(*words).status == 0
    assert on_table() == "live"


@pytest.mark.usefixtures("live")
@pytest.mark.parametrize(
    "words", [["play", "--game", "other"], ["turn", "y", "--game", "other"], ["import", SAMPLES / "unfinished.xlsx"]]
)
def test_choosing_to_play_another_moves_it(run, words):
    assert run(*words).status == 0
    assert on_table() != "live"


def test_a_game_that_has_just_ended_stays_too(run):
    run("play", "--game", shutil.copy(RECORDS / "full-game.mega", "./ended.mega"))
    run("result", "2002", "Ann=3446")
    assert on_table() == "ended"


def test_until_a_game_is_chosen_the_one_added_last_stands_in(run):
    for year in (2002, 2003):
        run("result", year, "Ann=3446")
        assert on_table() == f"{year}-ann"


@pytest.mark.usefixtures("live")
def test_a_finished_game_that_is_saved_elsewhere_is_listed_all_the_same(run):
    run("result", "2002", "Eve=3446", "--game", "./eve.mega")
    assert "eve.mega" in [path.name for path in folder.all_games()]
    assert on_table() == "live"


def test_the_prompt_follows_the_table_and_takes_no_line_that_was_meant_for_the_game_before(run, sit, monkeypatch):
    run("play", "Cy", "--game", "other")
    take_line = prompt.take_line

    def and_then_a_phone_chooses_another(window, line):
        take_line(window, line)
        monkeypatch.setattr(prompt, "is_leaving", lambda _: folder.put_on_table(folder.path_of("other")))

    monkeypatch.setattr(prompt, "take_line", and_then_a_phone_chooses_another)
    out = sit("fh;ls;y;", "play", "Ann", "--game", "first").out
    assert "NOT WRITTEN. The game on the table has changed. It is now that of Cy." in out
    assert sorted((totals for _, totals in library()), key=str) == [{"Ann": 25}, {"Cy": 50}]


@pytest.mark.usefixtures("live")
def test_a_change_to_another_game_says_how_to_take_it_back_there(run):
    assert "To take this back, run undo with --game other." in run("rename", "Ann", "Anne", "--game", "other").out
