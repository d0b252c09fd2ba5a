"""Tables of results in their three shapes. What may not be a player or a game is never saved on a guess."""

from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from helpers import library

RIGHT = [("2002-08-23", {"Ann": 3446, "Ben": 3466}), ("2002-09-14", {"Ann": 3510, "Ben": 3388})]
PLAIN = {
    "pairs": "Date,Player 1,Score 1,Player 2,Score 2|{0},Ben,3466,Ann,3446|{1},Ann,3510,Ben,3388",
    "pairs with one heading": "Date,Name,Score,Name,Score|{0},Ben,3466,Ann,3446|{1},Ann,3510,Ben,3388",
    "winner and loser": "Date,Winner,Winning score,Loser,Losing score|{0},Ben,3466,Ann,3446|{1},Ann,3510,Ben,3388",
    "names first": "Date,Winner,Loser,Winner's score,Loser's score,Margin|"
    "{0},Ben,Ann,3466,3446,20|{1},Ann,Ben,3510,3388,122",
    "scores first": "Date,Score 1,P1,Score 2,P2|{0},3466,Ben,3446,Ann|{1},3510,Ann,3388,Ben",
    "pairs and a winner": "Date,P1,Points,P2,Points,Winner|{0},Ben,3466,Ann,3446,Ben|{1},Ann,3510,Ben,3388,Ann",
    "a row each": "Date,Player,Score|{0},Ben,3466|{0},Ann,3446|{1},Ann,3510|{1},Ben,3388",
    "a row each, by player": "Name,When,Total,Yahtzees|Ann,{0},3446,9|Ann,{1},3510,8|Ben,{0},3466,7|Ben,{1},3388,9",
    "a row each, dated once": "Date,Player,Score|{0},Ben,3466|,Ann,3446|,Total,6912|{1},Ann,3510|,Ben,3388",
    "a row each, with its parts": "Date,Player,Upper,Lower,Total|{0},Ben,1000,2466,3466|{0},Ann,1000,2446,3446|"
    "{1},Ann,1100,2410,3510|{1},Ben,1100,2288,3388",
    "no heading for the date": ",Ann,Ben|{0},3446,3466|{1},3510,3388",
    "another heading for the date": "Evening,Ann,Ben|{0},3446,3466|{1},3510,3388",
    "year, month and day": "Year,Month,Day,Ann,Ben|2002,8,23,3446,3466|2002,9,14,3510,3388",
    "day, month by name and year": "Day,Month,Year,Ann,Ben|23,August,2002,3446,3466|14,Sept,2002,3510,3388",
    "a high score": "Date,Ann,Ben,High score|{0},3446,3466,3466|{1},3510,3388,3510",
    "a winning score": "Date,Ann,Ben,Winner,Winning score|{0},3446,3466,Ben,3466|{1},3510,3388,Ann,3510",
    "both together": "Date,Ann,Ben,Both|{0},3446,3466,6912|{1},3510,3388,6898",
    "running totals": "Date,Ann,Ben,Ann running total,Ben running total|"
    "{0},3446,3466,3446,3466|{1},3510,3388,6956,6854",
    "a season": "Season,Date,Ann,Ben|2002,{0},3446,3466|2002,{1},3510,3388",
    "remarks": "Date,Ann,Ben|{0},3446,3466 (won)|{1},3510*,3388 pts",
    "a year's average": "Date,Ann,Ben|{0},3446,3466|{1},3510,3388|2002 average,3478,3427",
    "a note that sounds like a sum": "Date,Ann,Ben,Notes|{0},3446,3466,best game yet|{1},3510,3388,average",
    "newest first": "Date,Ann,Ben|{1},3510,3388|{0},3446,3466",
}
UNSURE = {
    "a record": "Date,Ann,Ben,Record|{0},3446,3466,3600|{1},3510,3388,3600",
    "an unknown figure": "Date,Ann,Ben,Pot|{0},3446,3466,6912|{1},3510,3388,6898",
    "a numbered score": "Date,Ann,Ben,Score 3|{0},3446,3466,3000|{1},3510,3388,3100",
    "so far": "Date,Ann,Ben,Ann so far,Ben so far|{0},3446,3466,3446,3466|{1},3510,3388,6956,6854",
    "a part of a score": "Date,Ann,Ann upper,Ben,Ben upper|{0},3446,1100,3466,1150|{1},3510,1200,3388,1000",
}


def table(text):
    Path("results.csv").write_text(text.format(*(day for day, _ in RIGHT)).replace("|", "\n"), encoding="utf-8")
    return "results.csv"


@pytest.mark.parametrize("shape", PLAIN)
def test_a_plain_table_needs_no_question(run, shape):
    run("import", table(PLAIN[shape]))
    assert library() == RIGHT


@pytest.mark.parametrize("shape", UNSURE)
def test_a_column_that_may_be_no_player_is_never_saved_on_a_guess(run, shape):
    refused = run("import", table(UNSURE[shape]), "--yes")
    assert refused.status == 2
    assert "--player" in refused.err
    assert library() == []
    run("import", "results.csv", "--player", "Ann", "--player", "ben")
    assert library() == RIGHT


@pytest.mark.parametrize(("keys", "players"), [("B=total;y;", ["Win", "Ben"]), ("n;b=winning;y;y;", ["Ben"])])
def test_at_a_terminal_the_column_is_asked_about(sit, keys, players):
    sit(keys, "import", table("Date,Win,Ben|{0},3500,3466"))
    assert list(library()[0][1]) == players


def test_somebody_who_has_played_before_is_a_player_whatever_the_name(run):
    run("result", "2001", "Win=3000", "Ben=3100")
    run("import", table("Date,Win,Ben|{0},3500,3466"))
    assert library()[1][1] == {"Win": 3500, "Ben": 3466}


def test_a_named_player_that_the_table_lacks_is_refused(run):
    assert 'no totals for "Anne"' in run("import", table(PLAIN["a season"]), "--player", "Anne", "--player", "Ben").err


@pytest.mark.parametrize(("shape", "said"), [("a high score", '"High score"'), ("a year's average", "A4")])
def test_what_is_passed_over_is_said(run, shape, said):
    assert said in run("import", table(PLAIN[shape])).out


@pytest.mark.parametrize(("keys", "games"), [("y;y;", 3), ("n;y;", 2)])
def test_a_row_that_may_sum_up_its_year_is_asked_about(run, sit, keys, games):
    file = table("Date,Ann,Ben|{0},3446,3466|{1},3510,3388|2002,3478,3427")
    assert "may sum up other games" in run("import", file).out
    sit(keys, "import", file)
    assert len(library()) == games


def test_the_order_of_day_and_month_is_asked_once(sit):
    sit("y;y;", "import", table("Date,Ann|3/4/2002,3446|5/6/2002,3510"))
    assert [day for day, _ in library()] == ["2002-04-03", "2002-06-05"]


def test_two_games_on_one_day_with_a_row_for_each_player(run):
    run("import", table("Date,Player,Score|{0},Ann,3446|{0},Ben,3466|{0},Ben,3388|{0},Ann,3510"))
    assert [totals for _, totals in library()] == [totals for _, totals in RIGHT]


ANN_WON = {"2003-08-24 20:00": True, "2003-08-23 21:00": True, "2003-08-23 10:00": False, "2003-08-22 20:00": False}


@pytest.mark.parametrize("form", ["times", "no times", "a workbook"])
def test_games_of_one_day_keep_their_order_when_the_newest_is_first(run, form):
    rows = [(when[: 10 if form == "no times" else None], 3600 if won else 3400, 3500) for when, won in ANN_WON.items()]
    file = table("|".join(["Date,Ann,Ben", *(",".join(map(str, row)) for row in rows)]))
    if form == "a workbook":
        book = openpyxl.Workbook()
        for row in [
            ("Date", "Ann", "Ben"),
            *((datetime.fromisoformat(row[0]), *row[1:]) for row in sorted(rows, key=lambda row: row[1])),
        ]:
            book.active.append(row)
        book.save(file := "results.xlsx")
    run("import", file)
    assert [each["longest_streak"] for each in run("stats", "--json").json["players"]] == [2, 2]


def test_check_reads_a_table_and_saves_nothing(run):
    assert "Ben wins with 3466, by 20" in run("check", table(PLAIN["pairs"])).out
    assert library() == []


def test_a_name_with_no_total_beside_it_is_not_dropped_unsaid(run):
    rows = ["Date,Player 1,Score 1,Player 2,Score 2", "2002-08-23,Ben,,Ann,3446", "2002-09-14,Ann,3510,Ben,3388"]
    Path("pairs.csv").write_text("\n".join(rows), encoding="utf-8")
    result = run("import", "pairs.csv", "--yes")
    assert '"Ben" has no total here' in result.out.partition("Could not be used")[2]
    assert library() == RIGHT[1:]
