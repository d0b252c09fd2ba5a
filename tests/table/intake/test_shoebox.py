"""Tables of results, and folders with years of files."""

import os
import shutil
import subprocess
import sys
from datetime import date, datetime
from functools import cache
from pathlib import Path

import openpyxl
import pytest

from companion.sheets.read.find.dates import day_in_names
from companion.sheets.read.find.names import name_within
from companion.sheets.write.export import Options, render
from helpers import RECORDS, SHEETS, random_game

TABLE = "Date,Ann,Ben\n2002,3446,3466\n2003-08-23,3510,3388\n"
RIGHT = [("2002", {"Ann": 3446, "Ben": 3466}), ("2003-08-23", {"Ann": 3510, "Ben": 3388})]


def games(run):
    listed = run("games", "--json").json["games"]
    return [(game["last_played"], {each["name"]: each["total"] for each in game["players"]}) for game in listed]


def write(path, text, encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding=encoding)
    return path


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "Date;Ann;Ben\n2002 (summer);3,446;3,466\n2003-08-23;3,510;3,388\n",
        "Our games\n\nDate;Ann;Ben\n2002;3.446;3.466\n23.08.2003;3.510;3.388\n",
        'Game,Date,Ann\'s score,Ben total,Winner,Diff\n1,2002,"3,446","3,466",Ben,20\n2,8/23/2003,3510,3388,Ann,122\n',
        "Ann\tBen\tCy\tWhen\n3446\t3466\t-\tsummer 2002\n3510\t3388\t\t23 Aug 2003\n",
        "Date,Ann,Ben,A,B\n2002,3446,3466,0,1\n37856,3510,3388,1,1\n,,\nTotal,6956,6854\nAverage,3478,3427\n",
        "Year,Date,Ann,Ben\n2002,2002,3446,3466\nYear,Date,Ben,Ann\n2003,2003-08-23,3388,3510\n",
    ],
)
def test_a_table_as_people_keep_it(run, text):
    assert run("import", write("results.csv", text)).status == 0
    assert games(run) == RIGHT


def test_a_workbook_with_real_dates_and_a_tab_for_each_year(run):
    book = openpyxl.Workbook()
    for row in ([2002, 3446, 3466], [date(2003, 8, 23), 3510, 3388]):
        tab = book.create_sheet()
        tab.append(["Date", "Ann", "Ben"])
        tab.append(row)
    book.save("results.xlsx")
    run("import", "results.xlsx")
    assert games(run) == RIGHT


@pytest.mark.parametrize(("other", "day"), [("8/23/2002", "2002-03-04"), ("23/8/2002", "2002-04-03")])
def test_one_clear_date_settles_the_others(run, other, day):
    run("import", write("results.csv", f"Date,Ann\n3/4/2002,3446\n{other},3510"))
    assert games(run)[0] == (day, {"Ann": 3446})


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("3/4/2002,3400,3300", 'A4: error: The date "3/4/2002" may be'),
        (",3400,3300", "A4: error: This row has totals and no date"),
        ("someday,3400,3300", "can't be read"),
        ("2004-02-30,3400,3300", "can't be read"),
        ("2004,34OO,3300", "B4: error"),
        ("2004,34000,3300", "can't have scored 34000"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(run, row, words):
    refused = run("import", write("results.csv", TABLE + row))
    assert refused.status == 1
    assert words in refused.out
    assert games(run) == []


@pytest.mark.parametrize("suffix", [".csv", ".xls", ".xlsx"])
def test_the_record_book_s_table_comes_back_whole(run, monkeypatch, suffix):
    run("import", write("results.csv", TABLE))
    run("result", "2004-05", "=Cy=300", "Ann=310", "--rule", "columns=1", "--rule", "hand-all-odd=only 135 for 20")
    before = run("stats", "--json").json
    run("stats", "--out", f"book{suffix}")
    assert "Nothing was changed" in run("import", f"book{suffix}").out
    monkeypatch.setenv("COMPANION_HOME", "other")
    run("import", f"book{suffix}")
    assert run("stats", "--json").json == before


@cache
def finished(seed):
    return random_game(seed)[-1].after


def sheets(seed, path, day=None):
    """Save a game in a file, or in a file for each player if the path has a {} for the name. Gives its totals."""
    game = finished(seed)
    for seat in (0, 1) if "{}" in path else (None,):
        file = Path(path.format(game.names[seat or 0].lower()))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(render(game, file, Options(day=day, seat=seat))[0])
        os.utime(file, (datetime(2001, 1, 1, 12).timestamp(),) * 2)
    return {player.name: player.sheet.total for player in game.players}


@pytest.mark.parametrize(
    "files",
    [
        [("box/{}-1.csv", None), ("box/{}-2.csv", None), ("box/{}-10.csv", None)],
        [("box/one/{}.csv", None), ("box/two/{}.csv", None)],
        [("box/{}/easter.csv", None), ("box/{}/christmas.csv", None)],
        [("box/{}.csv", "2002-03-01"), ("box/{} (2).csv", "2002-03-02")],
        [("box/a.xls", None), ("box/b.xlsx", None), ("box/c {}.csv", None)],
    ],
)
def test_a_folder_s_sheets_are_paired_with_their_own_game(run, files):
    played = [sheets(seed, path, day) for seed, (path, day) in enumerate(files)]
    assert run("import", "box").status == 0
    assert sorted(str(totals) for _, totals in games(run)) == sorted(map(str, played))


@pytest.mark.parametrize(("day", "players"), [("2002-03-01", [2]), ("2002-03-03", [2]), ("2002-03-20", [1, 1])])
def test_sheets_with_unlike_names_are_paired_only_by_near_dates(run, day, players):
    sheets(1, "box/hers {}.csv", "2002-03-01")
    sheets(1, "box/his {}.csv", day)
    for spare in ("box/hers ben.csv", "box/his ann.csv"):
        Path(spare).unlink()
    run("import", "box")
    assert [len(totals) for _, totals in games(run)] == players


@pytest.mark.parametrize(
    ("path", "day", "dated"),
    [
        ("box/2003/game.csv", "2002-03-01", "2002-03-01"),
        ("box/2003/game.csv", None, "2003"),
        ("box/game 2003-08-23.csv", None, "2003-08-23"),
        ("box/game.csv", None, None),
    ],
)
def test_where_a_folder_s_dates_come_from(run, path, day, dated):
    sheets(1, path, day)
    run("import", "box")
    assert games(run)[0][0] == dated


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("20020823.xls", "2002-08-23"),
        ("ann_2002_08_23.csv", "2002-08-23"),
        ("Aug 2002/x.csv", "2002-08"),
        ("3-4-2002.xls", "2002"),
        ("game 3446.xls", None),
    ],
)
def test_a_date_in_a_path(name, day):
    assert day_in_names([Path(name).stem, Path(name).parent.name]) == (day or "")


@pytest.mark.parametrize(
    ("stem", "name"), [("2002-08-23 ann's sheet", "ann"), ("Mary-Jo-12", "Mary-Jo"), ("game_7 (2)", "")]
)
def test_a_name_in_a_file_s_name(stem, name):
    assert name_within(stem) == name


@pytest.fixture
def box():
    """Four games, one of them three times over, among files that can't be used."""
    write("box/results.csv", TABLE + "someday,1,2")
    write("box/shopping.txt", "eggs")
    write("box/.DS_Store", "litter")
    write("box/torn.mega", "mega-yahtzee 1\nplayer Ann\n6664")
    sheets(1, "box/old/{}.csv")
    for file in ("finished.xls", "semicolons.csv", "impossible-values.xlsx"):
        shutil.copy(SHEETS / file, "box")
    shutil.copy(RECORDS / "full-game.mega", "box")


@pytest.mark.usefixtures("box")
def test_what_cannot_be_used_is_listed_and_stops_nothing(run):
    done = run("import", "box")
    unused = done.out.partition("Could not be used\n")[2].splitlines()
    assert done.status == 0
    assert sorted(Path(line.split()[0].rstrip(":,")).name for line in unused) == [
        "impossible-values.xlsx",
        "results.csv",
        "shopping.txt",
        "torn.mega",
    ]
    assert len(games(run)) == 4


@pytest.mark.usefixtures("box")
def test_a_dry_run_saves_nothing(run):
    assert "4 new" in run("import", "box", "--dry-run").out
    assert games(run) == []


@pytest.mark.usefixtures("box")
def test_a_folder_s_import_can_be_killed_and_run_again(run):
    code = (
        "import os; real, calls = os.replace, []\n"
        "def replace(a, b): calls.append(str(b)[-5:]); os._exit(9) if calls.count('.mega') == 3 else real(a, b)\n"
        "os.replace = replace; from companion.cli.app import main; main()"
    )
    assert subprocess.run([sys.executable, "-c", code, "import", "box"], capture_output=True).returncode == 9
    assert len(games(run)) == 2
    run("import", "box")
    assert len(games(run)) == 4
    assert "Nothing was changed" in run("import", "box").out


@pytest.mark.usefixtures("box")
def test_a_folder_does_not_take_the_turns_of_a_game_under_way(run):
    run("play", "Cy")
    run("import", "box")
    assert run("show", "--json").json["next"] == "Cy"


def test_a_backup_of_the_games_folder_brings_no_discarded_game_back(run, home, monkeypatch):
    run("result", "2002", "Ann=3446", "Ben=3466")
    run("play", "Cy", stdin="fh\ndiscard")
    monkeypatch.setenv("COMPANION_HOME", "other")
    assert "Could not be used" not in run("import", home).out
    assert games(run) == RIGHT[:1]


def test_an_empty_folder_is_refused(run):
    Path("box").mkdir()
    refused = run("import", "box")
    assert refused.status == 2
    assert "No game was found" in refused.err
