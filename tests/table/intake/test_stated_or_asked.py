"""Old rules, names and dates: what a sheet does not state is asked, and never guessed."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from companion.cli.next_steps import from_the_menu
from companion.record import folder
from companion.table.intake.documents import Document
from companion.table.intake.options import Options
from companion.table.intake.plan import plan
from helpers import ROOT, house, library, random_game, sheets_csv

SAMPLES = ROOT / "samples"
ODD_AND_EVEN = {"hand_all_odd": "only 135 for 20", "hand_all_even": "only 246 for 20"}


def finished(seed=1, **rules):
    return random_game(seed, **rules)[-1].after


def totals(game):
    return {player.name: player.sheet.total for player in game.players}


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def nameless(player):
    return sheets_csv(player).partition("\n")[2]


def with_sums(game):
    def sums(sheet):
        return ",".join(["Total", *(str(sheet.column_total(column)) for column in sheet.shape.columns)])

    return "\n".join(f"{sheets_csv(player, day='2002')}{sums(player.sheet)}\n" for player in game.players)


@pytest.mark.parametrize(("keys", "games"), [("y;;;;;", 1), ("n;", 0)])
def test_a_sheet_from_before_a_hand_was_added_is_asked_about(sit, keys, games):
    folder.keep_rules(house(hand_two_pair="alike 2+2 for sum"))
    said = sit(keys, "import", write("old.csv", with_sums(finished()))).out
    assert "There is no Two Pair." in said
    assert library() == [("2002", totals(finished()))] * games


def test_with_nobody_to_ask_only_yes_takes_a_standard_sheet_in_a_house_with_more_hands(run):
    folder.keep_rules(house(hand_two_pair="alike 2+2 for sum"))
    assert "--rule hand-two-pair=off" in run("import", write("old.csv", with_sums(finished()))).err
    assert library() == []
    run("import", "old.csv", "--yes")
    assert library() == [("2002", totals(finished()))]


def test_rows_that_were_dropped_since_are_one_question_and_no_flood_of_errors(run, sit):
    game = finished(**ODD_AND_EVEN)
    file = write("old.csv", with_sums(game))
    [first, *_] = plan([Document(file, Path(file).read_bytes())], Options(), {}).questions
    assert first.words == "Was this game played with these rows?"
    assert "Found 4 errors" in run("import", file, "--yes").out
    assert library() == []
    sit("y;;;;;", "import", file)
    assert library() == [("2002", totals(game))]


def test_old_rows_in_a_file_for_each_player_are_asked_about_once(sit):
    game = finished(**ODD_AND_EVEN)
    files = [write(f"{player.name}.csv", sheets_csv(player, day="2002")) for player in game.players]
    assert sit("y;;;;;", "import", *files).out.count("differs from your usual rules") == 1
    assert library() == [("2002", totals(game))]


def test_another_score_for_a_hand_is_asked_about(sit):
    game = finished(hand_full_house="alike 3+2 for 30")
    assert "scores 30" in sit("y;;;;;", "import", write("old.csv", with_sums(game))).out
    assert library() == [("2002", totals(game))]


def test_the_menu_is_told_of_no_flag(sit):
    folder.keep_rules(house(hand_two_pair="alike 2+2 for sum"))
    with from_the_menu():
        said = sit("n;", "import", write("old.csv", with_sums(finished())))
    assert "no row for Two Pair" in said.err
    assert "--" not in said.out + said.err


def test_a_files_name_is_only_a_suggestion_unless_that_person_has_played(run, sit):
    ann, ben = finished().players
    files = write("ann.csv", nameless(ann)), write("glare.csv", nameless(ben))
    assert "--player" in run("import", *files, "--yes").err
    assert library() == []
    assert "Another of these sheets is Ann's" in sit(";Ann;Ben;2002;;;;", "import", *files).err
    assert library() == [("2002", totals(finished()))]
    files = [write(f"{player.name.lower()}.csv", nameless(player)) for player in finished(2).players]
    run("import", *files)
    assert library()[0] == ("", totals(finished(2)))


def workbook(tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, player in tabs.items():
        tab = book.create_sheet(name)
        for line in nameless(player).splitlines():
            tab.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    book.save("games.xlsx")
    return "games.xlsx"


@pytest.mark.parametrize("tabs", [("Ann Jan", "Ann Feb"), ("Ann home", "Ann away"), ("Jan", "Feb")])
def test_tabs_that_may_be_one_players_are_never_two_people_unasked(run, sit, tabs):
    file = workbook(dict(zip(tabs, finished().players, strict=True)))
    assert "--player" in run("import", file, "--yes").err
    assert library() == []
    sit("Ann;Ann;" + ";" * 8 + "y;", "import", file)
    assert [[*totals] for _, totals in library()] == [["Ann"], ["Ann"]]


def test_tabs_for_each_player_and_month_are_a_game_for_each_month(run):
    games = {"Jan": finished(1), "Feb": finished(2)}
    run("import", workbook({f"{player.name} {month}": player for month in games for player in games[month].players}))
    assert sorted((totals for _, totals in library()), key=str) == sorted(map(totals, games.values()), key=str)


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("PXL_20261230_101500123.jpg", ""),
        ("20261230_101500.jpg", ""),
        ("IMG_2004.jpg", ""),
        ("WhatsApp Image 2026-12-30 at 10.15.00.jpg", ""),
        ("Ben 2002-08-23.jpg", "2002-08-23"),
    ],
)
def test_a_cameras_file_name_dates_no_game(run, name, day):
    pytest.importorskip("cv2")
    shutil.copy(SAMPLES / "ben.jpg", name)
    run("import", name, "--player", "Ben", "--yes")
    assert library() == [(day, {"Ben": 3962})]


def test_with_no_terminal_an_undated_game_stays_undated(run):
    assert "It stays undated" in run("import", write("game.csv", sheets_csv(*finished().players))).err
    assert [game["last_played"] for game in run("games", "--json").json["games"]] == [None]


@pytest.mark.parametrize(("day", "players"), [("2002-03-04", [2]), ("2002-03-05", [1, 1])])
def test_sheets_exactly_three_days_apart_are_one_game(run, day, players):
    ann, ben = finished().players
    write("box/hers 1.csv", sheets_csv(ann, day="2002-03-01"))
    write("box/his 2.csv", sheets_csv(ben, day=day))
    assert "Could not be used" not in run("import", "box").out
    assert [len(totals) for _, totals in library()] == players


def test_the_verdict_shows_the_date_and_lets_it_and_the_players_be_changed(sit, monkeypatch):
    monkeypatch.setattr("_pytest.capture.CaptureIO.isatty", lambda _: True)
    file = write("game.csv", sheets_csv(*finished().players, day="2002-08-23"))
    said = sit("c;Ben;Ann;May 2003;y;;;;", "check", file).out
    assert "Played on 23 August 2002." in said
    ann, ben = totals(finished()).values()
    assert library() == [("2003-05", {"Ben": ann, "Ann": ben})]
