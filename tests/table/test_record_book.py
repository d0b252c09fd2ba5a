"""Results, and the record book on the screen and in files."""

import csv
from pathlib import Path

import openpyxl
import pypdf
import pytest
import xlrd

from companion.record import folder
from companion.record.writer import date_line, new_record
from helpers import SHEETS, game_at, par_sheet

RESULTS = [
    "2002 Ann=3400 Ben=3300",
    "2003-02 Ann=3500 Ben=3100",
    "2003-08-23 Ann=3302 Ben=3300",
    "2004-01-05 Ann=3200 Ben=3600 Cy=3590",
    "2004-12-31 Ben=3000 Cy=2900",
]


@pytest.fixture
def shoebox(run):
    for words in reversed(RESULTS):
        assert run("result", *words.split()).status == 0


def stats(run, *flags):
    return run("stats", "--json", *flags).json


def person(run, name, *flags):
    return next(each for each in stats(run, *flags)["players"] if each["name"] == name)


@pytest.mark.usefixtures("shoebox")
def test_a_player_s_records(run):
    wanted = {"games": 4, "wins": 3, "best": 3500, "best_date": "2003-02", "worst": 3200, "worst_date": "2004-01-05"}
    wanted |= {"longest_streak": 3, "longest_streak_dates": ["2002", "2003-08-23"], "current_streak": 0}
    wanted |= {"games_with_cells": 0, "perfects_per_game": None, "perfect_games": 0}
    ann = person(run, "Ann")
    assert {key: ann[key] for key in wanted} == wanted


@pytest.mark.usefixtures("shoebox")
@pytest.mark.parametrize(("key", "found"), [("closest_game", ("2003-08-23", 2)), ("biggest_win", ("2003-02", 400))])
def test_a_margin_is_over_the_runner_up(run, key, found):
    contest = stats(run)[key]
    assert (contest["date"], contest["margin"]) == found


@pytest.mark.usefixtures("shoebox")
def test_year_by_year(run):
    wins = {year["year"]: {each["name"]: each["wins"] for each in year["players"]} for year in stats(run)["years"]}
    assert wins == {2002: {"Ann": 1, "Ben": 0}, 2003: {"Ann": 2, "Ben": 0}, 2004: {"Ann": 0, "Ben": 2, "Cy": 0}}


@pytest.mark.usefixtures("shoebox")
@pytest.mark.parametrize(
    ("flags", "games"),
    [
        ("--since 2003", 4),
        ("--until 2003", 3),
        ("--since 2002-01-01 --until 2002-12-31", 1),
        ("--until 2003-02-28", 2),
        ("--since 2003-08-23 --until 2003-08-23", 1),
        ("--since 2002-06", 4),
        ("--player cy", 2),
        ("--player Cy --player Ann", 1),
        ("--since 2005", 0),
    ],
)
def test_choosing_games(run, flags, games):
    assert stats(run, *flags.split())["games"] == games
    assert run("stats", *flags.split()).status == 0


@pytest.mark.usefixtures("shoebox")
def test_a_date_too_vague_to_place_is_owned_up_to(run):
    assert "not exact enough" in run("stats", "--since", "2002-06").out


@pytest.mark.usefixtures("shoebox")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--since May", "A date is written"),
        ("--since 2004 --until 2003", "Swap them"),
        ("--player Di", "Nobody in any game"),
        ("--out book.doc", ".xlsx or .csv"),
    ],
)
def test_bad_flags_are_refused(run, flags, cause):
    refused = run("stats", *flags.split())
    assert refused.status == 2
    assert cause in refused.err


@pytest.mark.usefixtures("shoebox")
def test_figures_of_cells_rest_only_on_games_that_have_them(run):
    run("import", SHEETS / "finished.xls")
    ann = person(run, "Ann")
    assert [ann[key] for key in ("games", "games_with_cells", "perfects_per_game", "zeros_per_game")] == [5, 1, 7, 15]


@pytest.mark.usefixtures("shoebox")
def test_games_of_another_length_have_their_own_figures(run):
    run("result", "2005", "Ann=900", "Ben=800", "--rule", "columns=3")
    figures = stats(run)
    assert [(each["columns"], each["players"][0]["worst"]) for each in figures["by_columns"]] == [(12, 3200), (3, 900)]
    assert "different lengths" in figures["notes"][0]
    assert "Games of three columns" in run("stats").out


@pytest.mark.usefixtures("shoebox")
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("split-score=40", "A Split Straight scores 40."),
        ("bonus=35", "A column that reaches 63 earns 35."),
        ("hand-all-odd=only 135 for 20", "All Odd (only 1s, 3s and 5s) scores 20."),
        ("max-borrowed=1", None),
    ],
)
def test_totals_under_other_scores_are_not_pooled_in_silence(run, rule, words):
    run("result", "2005", "Ann=3333", "--rule", rule)
    assert (f'1 game with "{words}"' in run("stats").out) == bool(words)
    assert bool(stats(run)["notes"]) == bool(words)


@pytest.mark.parametrize(("turn", "count"), [("66666 chance 1", 1), ("66665 chance 1", 0), ("chance 1 =30", 0)])
def test_a_mega_yahtzee_is_the_thirteenth(run, home, turn, count):
    home.mkdir()
    start = game_at(par_sheet(chance={1: None}))
    (home / "g.mega").write_text(new_record(start, [turn]), encoding="utf-8")
    assert person(run, "Ann")["mega_yahtzees"] == count


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("2002-13 Ann=3400", 2),
        ("3400 Ann=3400", 2),
        ("Ann=3400 Ben=3300", 2),
        ("2002 Ann 3400", 2),
        ("2002 Ann=lots", 2),
        ("2002 Ann=3400 ann=3300", 2),
        ("2002 Ann=34000", 1),
        ("2002 Ann=-5", 1),
        ("2002 Ann=3400 --rule columns=3", 1),
    ],
)
def test_a_bad_result_saves_nothing(run, words, status):
    assert run("result", *words.split()).status == status
    assert run("games", "--json").json["games"] == []


@pytest.mark.parametrize(("again", "games"), [("2002 ben=3,300 Ann=3400", 1), ("2003 Ann=3400 Ben=3300", 2)])
def test_a_result_counts_once(run, again, games):
    run("result", *RESULTS[0].split())
    run("result", *again.split())
    assert len(run("games", "--json").json["games"]) == games


def test_a_result_does_not_take_the_turns_of_a_game_under_way(run):
    run("play", "Cy")
    run("result", *RESULTS[0].split())
    assert run("turn", "fh").out.startswith("Cy: 25")


def end_a_game(run, *chances, staying=()):
    """Type a game's last round, in which each player scores that Chance. Gives what the table is told."""
    start = game_at(*[par_sheet(chance={1: None})] * len(chances))
    folder.make_current(folder.add_game(new_record(start, [date_line()]), "g"))
    lines = [f"c ={chance}" for chance in chances]
    lines[-1:-1] = [f"seat {' '.join(staying)}"] if staying else []
    return run("play", stdin="\n".join(lines)).out


ALL_BUT_A_CHANCE = par_sheet(chance={1: None}).total


@pytest.mark.parametrize(
    ("record", "old", "equalled", "broken"),
    [
        ("is the best total", (20, 10), (20, 15), (21, 15)),
        ("Ann's own record", (20, 30), (20, 25), (21, 25)),
        ("The biggest win", (20, 10), (15, 5), (16, 5)),
        ("The closest game", (20, 10), (15, 5), (14, 5)),
    ],
)
@pytest.mark.parametrize("falls", [False, True], ids=["equalled", "broken"])
def test_a_record_falls_only_if_it_is_beaten(run, record, old, equalled, broken, falls):
    run("result", "2002", f"Ann={ALL_BUT_A_CHANCE + old[0]}", f"Ben={ALL_BUT_A_CHANCE + old[1]}")
    assert (record in end_a_game(run, *(broken if falls else equalled))) == falls


def test_as_many_perfects_as_ever_are_no_record(run):
    end_a_game(run, 20, 10)
    assert "most Perfects" not in end_a_game(run, 21, 11)


@pytest.mark.parametrize(("wins_since", "falls"), [(2, False), (3, True)])
def test_a_streak_falls_only_once_it_is_longer(run, wins_since, falls):
    for year, ann in enumerate([3500] * 3 + [3000] + [3500] * wins_since, 2000):
        run("result", year, f"Ann={ann}", "Ben=3400")
    assert ("in a row" in end_a_game(run, 20, 10)) == falls


def test_somebody_who_left_is_no_part_of_the_margin(run):
    said = end_a_game(run, 30, 29, 10, staying=("Ann", "Cy"))
    assert f"Ann wins with {ALL_BUT_A_CHANCE + 30}, by 20" in said
    assert stats(run)["biggest_win"]["margin"] == 20
    assert "Ann wins by 20" in run("games").out


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def read_xls(path):
    sheet = xlrd.open_workbook(path).sheet_by_index(0)
    return [sheet.row_values(row) for row in range(sheet.nrows)]


def read_xlsx(path):
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True).active.values]


@pytest.mark.parametrize(
    ("name", "read", "rows"),
    [
        ("b.csv", read_csv, [["Date", "'=1+1", "007"], ["2002-08", "3400", "3300"]]),
        ("b.xls", read_xls, [["Date", "=1+1", "007"], ["2002-08", 3400, 3300]]),
        ("b.xlsx", read_xlsx, [["Date", "=1+1", "007"], ["2002-08", 3400, 3300]]),
    ],
)
def test_a_table_has_a_row_for_each_game_and_names_stay_text(run, name, read, rows):
    run("result", "2002-08", "=1+1=3400", "007=3300")
    run("stats", "--out", name)
    assert [row[:3] for row in read(name)] == rows


@pytest.mark.usefixtures("shoebox")
def test_the_poster_has_a_page_for_each_length_of_game(run):
    run("result", "2005", "Ann=900", "--rule", "columns=3")
    run("stats", "--out", "book.pdf")
    full, short = (page.extract_text() for page in pypdf.PdfReader("book.pdf").pages)
    assert [words for words in ("3 wins", "3600", "by 400", "23 Aug 2003", "3 in a row") if words not in full] == []
    assert "Games of three columns" in short


@pytest.mark.usefixtures("shoebox")
def test_a_file_is_replaced_only_by_force(run):
    Path("book.csv").write_bytes(b"mine")
    assert run("stats", "--out", "book.csv").status == 2
    assert Path("book.csv").read_bytes() == b"mine"
    assert run("stats", "--out", "book.csv", "--force").status == 0
    assert len(read_csv("book.csv")) == 1 + len(RESULTS)


def test_a_player_keeps_one_colour_on_every_page_and_has_a_share_of_wins(run, monkeypatch):
    posters = []
    monkeypatch.setattr(
        "companion.table.record_book.poster.write_posters", lambda pages, _: posters.extend(pages) or b""
    )
    run("result", "2002", "Ann=3500", "Ben=3400")
    run("result", "2003", "Ann=3501", "Ben=3400")
    run("result", "2004", "Ben=900", "Ann=800", "--rule", "columns=3")
    run("stats", "--out", "book.pdf")
    assert [{each.name: (each.ink, each.share) for each in page.people} for page in posters] == [
        {"Ann": (0, "100% of games"), "Ben": (1, "0% of games")},
        {"Ann": (0, "0% of games"), "Ben": (1, "100% of games")},
    ]
    assert run("stats").out.splitlines()[1] == "Wins: Ann 2 of 3 (67%), Ben 1 of 3 (33%)."
