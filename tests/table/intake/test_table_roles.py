"""A table that is not plain is shown with a role for each column, and no row in doubt is saved unasked."""

import re
import shlex
from pathlib import Path

import pytest

from companion.record.history.games import read_history
from helpers import ROOT, library

TABLES = ROOT / "tests" / "cases" / "tables"
RIGHT = [("2002-08-23", {"Ann": 3446, "Ben": 3466}), ("2003-08-23", {"Ann": 3510, "Ben": 3388})]
BEN_WINS_BOTH = [RIGHT[0], ("2003-08-23", {"Ann": 3388, "Ben": 3510})]


def table(text):
    Path("results.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
    return "results.csv"


@pytest.mark.parametrize(
    ("name", "games"), [("winner-column", BEN_WINS_BOTH), ("parts-under-names", RIGHT), ("clock-times", RIGHT)]
)
def test_yes_never_settles_whose_total_a_number_is_and_the_flag_that_it_names_does(run, name, games):
    refused = run("import", TABLES / f"{name}.csv", "--yes")
    assert (refused.status, library()) == (2, [])
    run("import", TABLES / f"{name}.csv", *shlex.split(re.search(r'--roles "[^"]*"', refused.err)[0]))
    assert library() == games


def test_a_check_names_no_winner_from_columns_that_are_not_understood(run):
    checked = run("check", TABLES / "clock-times.csv", "--json")
    assert (checked.status, checked.json["players"]) == (2, [])


def test_at_a_terminal_the_roles_are_shown_beside_the_first_rows_and_confirmed_once(sit):
    shown = sit("y;y;", "import", TABLES / "winner-column.csv").out
    assert re.search(r"E +Winning score +3466, 3510 +the score of the name in D", shown)
    assert library() == BEN_WINS_BOTH


def test_a_role_is_changed_by_its_letter_and_a_slip_is_refused(sit):
    said = sit("Z=total;B=score;B=total of Sam;y;", "import", table("Date,Start,Ann,Ben|2002,1930,3446,3466")).err
    assert "no column Z" in said
    assert library() == [("2002", {"Sam": 1930, "Ann": 3446, "Ben": 3466})]


@pytest.mark.parametrize("name", ["low-and-high", "other-games", "notes-and-bad-rows"])
def test_the_good_rows_are_saved_with_yes(run, name):
    assert run("import", TABLES / f"{name}.csv", "--yes").status == 0
    assert library() == RIGHT


def test_bad_rows_are_listed_last_and_notes_become_remarks(sit):
    lines = sit("y;", "import", TABLES / "notes-and-bad-rows.csv").out.splitlines()
    assert lines[-3] == "Could not be used"
    assert [line.partition(".csv, ")[2][:2] for line in lines[-2:]] == ["A3", "B5"]
    assert [game.remarks for game in read_history().games] == [["at the lake"], ["13 Yahtzees!"]]


def test_with_nobody_to_ask_bad_rows_stop_the_import_unless_yes_is_given(run):
    refused = run("import", TABLES / "notes-and-bad-rows.csv")
    assert (refused.status, library()) == (1, [])
    assert "--yes" in refused.err


@pytest.mark.parametrize("name", ["winner-disagrees", "winner-and-runner-up"])
def test_a_row_that_contradicts_its_winner_or_lacks_a_total_is_never_saved_unasked(run, name):
    refused = run("import", TABLES / f"{name}.csv", "--yes")
    assert refused.status
    assert "--roles" in refused.out + refused.err
    assert library() == []


def test_each_row_that_contradicts_its_winner_is_asked_about(sit):
    assert sit("n;y;y;", "import", TABLES / "winner-disagrees.csv").out.count("The winner is given as") >= 2
    assert library() == RIGHT[1:]


@pytest.mark.parametrize("row", ["2003,12,9", "2003-09-01,312,388", "2003-09-01,3446,346"])
def test_a_tally_or_a_total_too_low_for_the_length_is_left_out(run, row):
    assert "too low" in run("import", table(f"Date,Ann,Ben|2002-08-23,3446,3466|{row}"), "--yes").out
    assert library() == RIGHT[:1]


def test_short_games_are_read_once_their_length_is_given(run):
    run("import", table("Date,Ann,Ben|2002,312,388"), "--rule", "columns=1")
    assert library() == [("2002", {"Ann": 312, "Ben": 388})]


def test_two_tables_side_by_side_or_one_below_another_keep_their_players(run):
    run("import", TABLES / "two-tables.csv")
    run("import", table("Date,Ann,Ben|2010,3001,3102||Date,Cy,Di|2011,3203,3304"))
    assert [sorted(totals) for _, totals in library()] == [
        *[["Ann", "Ben"]] * 2,
        *[["Cy", "Di"]] * 2,
        ["Ann", "Ben"],
        ["Cy", "Di"],
    ]


def test_a_players_bad_row_leaves_no_game_of_the_other_alone(run):
    rows = "Date,Player,Score|2002-08-23,Ann,3446|2002-08-23,Ben,3466|2003-01-01,Ann,35?0|2003-01-01,Ben,3388"
    run("import", table(rows), "--yes")
    assert library() == RIGHT[:1]


def test_a_table_with_no_dates_is_undated_until_a_date_is_given(run):
    run("import", TABLES / "no-dates.csv")
    assert [day for day, _ in library()] == ["", ""]
    run("import", TABLES / "no-dates.csv", "--date", "2002")
    assert library() == [("2002", totals) for _, totals in RIGHT]


@pytest.mark.parametrize("suffix", ["csv", "xls"])
def test_the_record_books_table_comes_back_with_its_remarks_and_undated_games(run, monkeypatch, suffix):
    run("import", table('Date,Ann,Ben,Notes|undated,3446,3466,"=at the lake|in the rain"|2003,3510,3388,'))
    run("stats", "--out", f"book.{suffix}")
    monkeypatch.setenv("COMPANION_HOME", "other")
    assert run("import", f"book.{suffix}").status == 0
    games = [(game.last_played, game.remarks) for game in read_history().games]
    assert games == [("", ["=at the lake", "in the rain"]), ("2003", [])]


@pytest.mark.parametrize("text", ["eggs,12|milk,2", "Item,Cost|sofa,1200|bed,900", "Dear Ann,|See you soon"])
def test_a_file_about_something_else_is_no_game_and_is_not_told_about_row_labels(run, text):
    refused = run("import", table(text), "--yes")
    assert (refused.status, library()) == (2, [])
    assert "Ones to Chance" not in refused.err


def test_the_players_and_the_date_of_a_row_can_be_changed_before_it_is_saved(sit):
    sit("c;2;Ann;Ann;2004;Annie;;2004;y;", "import", table("Date,Ann,Ben|2002-08-23,3446,3466|2003,3510,3388"))
    assert library() == [RIGHT[0], ("2004", {"Annie": 3510, "Ben": 3388})]


@pytest.mark.parametrize("headings", ["Win,Ben,Crown", "Win's score,Ben's score,Crown", "Win,Ben,Together"])
def test_a_player_is_never_taken_for_a_column_that_is_worked_out_from_theirs(run, headings):
    last = 7000 if "Together" in headings else 3600
    assert run("import", table(f"Date,{headings}|2002,3600,3400,{last}"), "--yes").status == 2
    assert library() == []


@pytest.mark.parametrize(
    "text",
    [
        "Date,First,Second|2002,3466,3446",
        "Date,Ann,Ben,Loser|2002,3446,3466,Ben",
        "Date,Player,Score,Winner|2002,Ann,3446,1|2002,Ben,3466,0",
    ],
)
def test_places_are_no_players_and_a_loser_or_a_mark_is_a_witness_too(run, text):
    assert run("import", table(text), "--yes").status
    assert library() == []


@pytest.mark.parametrize(
    "text", ["Date,Ann,Ben,Loser|2002,3446,3466,Ann", "Date,Player,Score,Winner|2002,Ann,3446,0|2002,Ben,3466,1"]
)
def test_a_witness_that_agrees_brings_no_question(run, text):
    run("import", table(text))
    assert library() == [("2002", RIGHT[0][1])]
