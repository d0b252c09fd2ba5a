"""A discarded game stays out, a copy counts once, and no record is claimed that was never set."""

import shutil
from pathlib import Path

import pytest

from companion.record import folder
from companion.table.wording.record_book import record_news
from helpers import RECORDS, SHEETS, house, library, turns_of

TYPO, RIGHT = ("result", "2003-08-10", "Ann=3510", "Ben=3888"), ("result", "2003-08-10", "Ann=3510", "Ben=3388")
TURNS = turns_of("full-game")


def test_a_discarded_game_stays_out_of_a_backup_and_comes_back_as_it_says(run):
    for words in (TYPO, ("backup", "old.zip"), ("discard",), RIGHT):
        run(*words)
    said = run("import", "old.zip", "--yes").out
    assert [totals["Ben"] for _, totals in library()] == [3388]
    way_back = said.partition("To bring it back: companion import ")[2].splitlines()[0]
    run("import", way_back.strip('"'))
    assert sorted(totals["Ben"] for _, totals in library()) == [3388, 3888]


def test_it_stays_out_on_a_new_laptop_and_out_of_a_table_of_results(run, monkeypatch, tmp_path):
    for words in (TYPO, ("backup", "old.zip"), ("stats", "--out", "old.csv"), ("discard",), RIGHT):
        run(*words)
    run("backup", "new.zip")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    for name in ("new.zip", "old.zip", "old.csv"):
        assert run("import", name, "--yes").status == 0
    assert [totals["Ben"] for _, totals in library()] == [3388]


@pytest.mark.parametrize("name", ["sat", "./stick.mega"])
def test_an_earlier_state_of_a_discarded_game_stays_out_and_gives_no_new_game_its_turns(run, name):
    run("play", "Ann", "Ben", "--game", name, stdin="\n".join(TURNS[:3]))
    run("backup", "old.zip")
    run("turn", TURNS[3])
    run("discard")
    run("play", "Ann", "Ben")
    run("import", "old.zip", "--yes")
    assert [totals for _, totals in library()] == [{"Ann": 0, "Ben": 0}]


def test_a_discarded_false_start_keeps_no_real_game_out(run, home):
    run("play", "Ann", "Ben")
    run("discard")
    run("play", "Ann", "Ben", "--game", "real", stdin="y")
    run("backup", "b.zip")
    (home / "real.mega").unlink()
    run("import", "b.zip", "--yes")
    assert [totals for _, totals in library()] == [{"Ann": 50, "Ben": 0}]


def counted(run):
    return [game["name"] for game in run("games", "--json").json["games"] if not game["copy_of"]]


@pytest.mark.parametrize("copy", ["sat-LAPTOP2", "sat (conflicted copy)", "a"])
@pytest.mark.parametrize("change", ["fix Ben chance 1 =30", "rules set bonus 35", "undo", "rename Ann Anne"])
def test_a_sync_copy_counts_once_and_the_changed_one_counts(run, home, copy, change):
    home.mkdir()
    for name in ("sat", copy):
        shutil.copy(RECORDS / "full-game.mega", home / f"{name}.mega")
    assert run(*change.split(), "--game", "sat").status == 0
    assert counted(run) == ["sat"]


@pytest.mark.parametrize("turns", [0, 3, 30])
def test_a_copy_of_an_unfinished_game_is_not_another_game(run, home, turns):
    run("play", "Ann", "Ben", "--game", "sat", stdin="\n".join(TURNS[:turns]))
    shutil.copy(home / "sat.mega", home / "sat-LAPTOP2.mega")
    run("turn", "zero 1s", "--game", "sat-LAPTOP2")
    run("play", "--game", "sat", stdin="\n".join(TURNS[turns : turns + 2]))
    assert counted(run) == ["sat"]
    assert run("stats", "--json").json["unfinished"] == 1


def test_two_games_that_were_each_started_are_two(run):
    for name in ("sat", "sat-night"):
        run("play", "Ann", "Ben", "--game", name)
    assert sorted(counted(run)) == ["sat", "sat-night"]


def news_of(day):
    return " ".join(record_news(next(path for path in folder.all_games() if path.name.startswith(day))))


def test_a_game_is_measured_only_against_those_before_it(run):
    for year, ann, ben in ((2002, 3000, 4000), (2003, 3500, 3400), (2004, 3300, 3450), (2026, 3100, 3300)):
        run("result", year, f"Ann={ann}", f"Ben={ben}")
    assert news_of("2002") == ""
    assert "Ann's own record falls: 3500. It was 3000 (2002)." in news_of("2003")


def test_a_streak_is_claimed_only_if_the_order_is_known(run):
    for day, ben in (("2002", 3401), ("2003", 3402), ("2004-05-01", 3403)):
        run("result", day, "Ann=3000", f"Ben={ben}")
    assert "Ben has won 3 in a row" in news_of("2004-05-01")
    run("result", "2004", "Ann=3000", "Ben=3404")
    assert "in a row" not in news_of("2004-05-01")


def test_old_totals_are_not_said_to_have_had_today_s_hands(run):
    run("import", SHEETS / "finished.xls")
    folder.keep_rules(house(hand_two_pair="alike 2+2 for sum"))
    Path("old.csv").write_text("Date,Ann,Ben\n2002,3446,3466\n2003,5100,3388\n", encoding="utf-8")
    run("import", "old.csv")
    run("result", "2004", "Ann=3000", "Ben=3100")
    run("stats", "--out", "out.csv")
    said = run("stats").out + run("stats", "--json").out + Path("out.csv").read_text(encoding="utf-8")
    assert len(library()) == 4
    assert "pair" not in said.lower()


def test_rules_that_are_given_with_totals_are_known_and_the_others_are_not_called_standard(run):
    run("result", "2002", "Ann=3446", "Ben=3466")
    run("result", "2003", "Ann=3000", "Ben=3100", "--rule", "bonus=35")
    [note] = run("stats", "--json").json["notes"]
    assert note.endswith('1 game with "A column that reaches 63 earns 35."; 1 game whose rules are not known.')
