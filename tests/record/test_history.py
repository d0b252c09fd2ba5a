import shutil

import pytest

from companion.record.writer import new_record
from helpers import RECORDS, SHEETS, random_game


@pytest.fixture
def years(run, home):
    run("import", SHEETS / "finished.xls", "--date", "2002-05-01")
    played = random_game(1)
    turns = [str(each.turn) for each in played]
    (home / "typed.mega").write_text(new_record(played[0].before, ["date 2003-05-01", *turns]), encoding="utf-8")
    shutil.copy(RECORDS / "house-rules.mega", home)
    (home / "torn.mega").write_text("mega-yahtzee 1\nplayer Ann\n6664", encoding="utf-8")


@pytest.mark.usefixtures("years")
def test_games_lists_all_but_the_damaged_one(run):
    listing = run("games", "--json").json
    assert [(game["phase"], game["next"]) for game in listing["games"]] == [
        ("finished", None),
        ("finished", None),
        ("normal", "Mary Jo"),
    ]
    assert listing["games"][0]["started"] == "2002-05-01"
    assert "line 3" in listing["damaged"][0]["message"]
    result = run("games")
    assert result.status == 0
    assert "Mary Jo's turn" in result.out
    assert "torn.mega" in result.err


@pytest.mark.usefixtures("years")
def test_stats_count_finished_games_and_imported_sheets(run):
    figures = run("stats", "--json").json
    assert figures["games"] == 2
    assert figures["unfinished"] == 1


@pytest.mark.usefixtures("years")
def test_stats_add_up_an_imported_sheet(run):
    ann = run("stats", "--json", "--until", "2002").json["players"][0]
    keys = ("name", "wins", "best", "mean", "perfects", "yahtzees", "zeros", "mega_yahtzees", "perfect_games")
    assert [ann[key] for key in keys] == ["Ann", 1, 3592, 3592, 7, 12, 15, 0, 0]
    assert ann["zeros_by_row"]["chance"] == 4


@pytest.mark.usefixtures("years")
@pytest.mark.parametrize("words", ["Head to head: Ann 1, Ben 0", "2002-05-01", "Chance 4"])
def test_stats_on_the_screen(run, words):
    assert words in run("stats", "--until", "2002").out


def test_an_empty_folder(run):
    assert "no games yet" in run("games").out
    assert run("stats", "--json").json["players"] == []
    assert "companion play" in run("show").err


def test_the_default_game_is_the_one_played_last(run):
    run("play", "Ann", "--game", "first")
    run("play", "Ben", "--game", "./second.mega")
    assert run("show", "--json").json["next"] == "Ben"
    run("turn", "fh", "--game", "first")
    assert run("show", "--json").json["next"] == "Ann"


def test_a_missing_last_game_never_hands_its_turn_to_another(run, tmp_path):
    run("play", "Ann", "--game", "other")
    run("play", "Ben", "--game", "./away.mega")
    (tmp_path / "away.mega").rename("out")
    assert "away.mega, is gone" in run("turn", "fh").err
    run("turn", "ls", "--game", "other")
    (tmp_path / "out").rename("away.mega")
    assert [game["players"][0]["total"] for game in run("games", "--json").json["games"]] == [40, 0]


def test_a_game_under_way_is_still_offered_after_an_old_one_is_imported(run):
    run("play", "Ann", "--game", "saturday")
    run("import", SHEETS / "finished.xls")
    assert "companion play --game saturday" in run().out


def test_correcting_an_old_game_does_not_move_its_date(run, home):
    home.mkdir()
    (home / "old.mega").write_text("mega-yahtzee 1\nplayer Ann\ndate 2002-05-01\nfh\n", encoding="utf-8")
    run("play", stdin="undo\nredo\nmove ls")
    assert run("games", "--json").json["games"][0]["last_played"] == "2002-05-01"


def test_house_rules_toml_sets_the_defaults_as_people_type_it(run, home):
    home.mkdir()
    (home / "house-rules.toml").write_text("split_score = 40\r\nyahtzee-full-house = yes\r\n", encoding="utf-16")
    run("play", "Ann", stdin="sp\n33333 fh")
    assert run("show", "--json").json["players"][0]["total"] == 65
    (home / "house-rules.toml").write_text("split-scor = 40", encoding="utf-8")
    result = run("play", "Ann")
    assert result.status == 2
    assert "house-rules.toml" in result.err
    assert "split-score" in result.err
