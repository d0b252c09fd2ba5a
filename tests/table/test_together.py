"""The record book's part for the table as a whole, and its remarks."""

import csv
import shutil
from pathlib import Path

import pypdf

from companion.files.days import Day
from companion.record import folder
from helpers import game_at, par_sheet


def add(day, *sheets, remarks=()):
    game = game_at(*sheets, perfects_per_round=0)
    return folder.add_game(folder.first_text(game, Day(day), remarks=remarks), day)


def test_the_table_as_a_whole(run):
    clean, spoilt = par_sheet(yahtzee={1: 0, 2: 0}), par_sheet(yahtzee={1: 0}, ones={1: 0})
    add("2002-05-01", clean, spoilt)
    add("2003-05-01", par_sheet(), clean)
    run("result", "2004", "Ann=3000", "Ben=3100")
    run("result", "2005", "Ann=9999")
    book = run("stats", "--json").json
    together, best = book["together"], par_sheet().total + clean.total
    assert (together["best_total"], together["best_date"], together["games"]) == (best, "2003-05-01", 3)
    assert (together["perfects"], together["most_perfects"]) == (47, 24)
    assert [(year["year"], year["mean"]) for year in together["years"]][1:] == [(2003, best / 2), (2004, 3050)]
    assert {player["name"]: player["clean_games"] for player in book["players"]} == {"Ann": 2, "Ben": 1}
    run("stats", "--out", "book.pdf")
    for words in (run("stats").out, pypdf.PdfReader("book.pdf").pages[0].extract_text()):
        assert all(part in words for part in (str(best), "to 3050 in 2004", "Zeros only in Yahtzee"))


def test_games_played_alone_are_nothing_together(run):
    run("result", "2005", "Ann=3000")
    assert run("stats", "--json").json["together"]["best_total"] is None
    assert "Together" not in run("stats").out
    assert run("stats", "--out", "book.pdf").status == 0


def test_remarks_are_in_the_book_and_in_a_table_of_results(run, home):
    path = add("2002-05-01", par_sheet(), par_sheet(chance={1: 0}), remarks=["=13 Yahtzees!", "Oops"])
    shutil.copy(path, home / "2002-05-01-LAPTOP.mega")
    run("note", "--rub-out", "Oops", "--game", path)
    run("note", "From the other laptop", "--game", "2002-05-01-LAPTOP")
    assert run("stats").out.endswith("Remarks\n2002-05-01: =13 Yahtzees!\n2002-05-01: From the other laptop\n")
    run("stats", "--out", "results.csv")
    with Path("results.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert row["Notes"] == "'=13 Yahtzees!\nFrom the other laptop"


def test_a_game_played_alone_ends_no_streak(run):
    for words in ("2001 Ann=3400 Ben=3300", "2002 Ann=3000", "2003 Ann=3500 Ben=3100"):
        run("result", *words.split())
    ann = run("stats", "--json").json["players"][0]
    assert (ann["wins"], ann["longest_streak"], ann["current_streak"]) == (2, 2, 2)
