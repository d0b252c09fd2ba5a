"""A game whose date is not known keeps none, and has no part in streaks and years."""

from pathlib import Path

import pytest

from helpers import FORMATS, library


def add_game(home, name, day, ann, ben):
    home.mkdir(exist_ok=True)
    lines = ["mega-yahtzee 1", "player Ann", "player Ben", f"Ann: start total {ann}", f"Ben: start total {ben}", day]
    (home / f"{name}.mega").write_text("\n".join(lines), encoding="utf-8")


@pytest.fixture
def three_games(home):
    add_game(home, "a", "date 2002", 3500, 3400)
    add_game(home, "b", "date 2003", 3510, 3410)
    add_game(home, "c", "date unknown", 3900, 3000)


@pytest.mark.usefixtures("three_games")
def test_an_undated_game_is_a_win_but_in_no_streak_and_no_year(run):
    book = run("stats", "--json").json
    ann = book["players"][0]
    assert (ann["wins"], ann["longest_streak"], ann["current_streak"], ann["best_date"]) == (3, 2, 2, None)
    assert [(year["year"], year["games"]) for year in book["years"]] == [(2002, 1), (2003, 1)]
    assert book["biggest_win"]["date"] is None
    assert run("stats", "--since", "2002", "--json").json["games"] == 2
    assert [game["last_played"] for game in run("games", "--json").json["games"]] == [None, "2002", "2003"]


@pytest.mark.usefixtures("three_games")
def test_the_book_and_its_poster_say_undated(run):
    pypdf = pytest.importorskip("pypdf")
    assert "Biggest win: Ann by 900 (undated: " in run("stats").out
    run("stats", "--out", "book.pdf")
    assert "undated" in pypdf.PdfReader("book.pdf").pages[0].extract_text()


def test_a_correction_leaves_a_game_undated(run):
    run("import", FORMATS / "record-1-undated.mega")
    assert run("rename", "Ann", "Annie").status == 0
    assert library() == [("", {"Annie": 3446, "Ben": 3466})]


def test_an_undated_game_that_is_played_on_is_dated_by_its_last_turn(run):
    Path("g.mega").write_text("mega-yahtzee 1\nplayer Ann\ndate unknown\nfh\n", encoding="utf-8")
    run("import", "g.mega")
    run("turn", "ls")
    [game] = run("games", "--json").json["games"]
    assert game["started"] is None
    assert game["last_played"]
