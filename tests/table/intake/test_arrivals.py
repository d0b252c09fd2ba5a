"""A game that is imported twice, in whatever form, loses no turn and counts once."""

import os
import shutil
from pathlib import Path

import pytest

from helpers import RECORDS, SHEETS, turns_of

TURNS = turns_of("full-game")
FINISHED, ANN_ALONE, HALF = SHEETS / "finished.xls", SHEETS / "semicolons.csv", SHEETS / "half-played.xlsx"


def record(path, lines, day="date 2002-08-23"):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("\n".join(["mega-yahtzee 1", "player Ann", "player Ben", day, *lines, ""]), encoding="utf-8")
    return path


def games(run):
    return run("games", "--json").json["games"]


def wins(run):
    return {each["name"]: (each["games"], each["wins"]) for each in run("stats", "--json").json["players"]}


def state(run, *flags):
    return run("show", "--json", *flags).json


@pytest.mark.parametrize("first", [FINISHED, RECORDS / "full-game.mega"])
@pytest.mark.parametrize("second", [FINISHED, RECORDS / "full-game.mega", ANN_ALONE])
def test_a_game_that_is_here_already_is_not_added_and_leaves_the_table_alone(run, first, second):
    run("import", first)
    name = games(run)[0]["name"]
    run("play", "Cy")
    again = run("import", second)
    assert again.status == 0
    assert f"already here as {name}" in again.out
    assert len(games(run)) == 2
    assert state(run)["next"] == "Cy"


@pytest.mark.parametrize("file", [FINISHED, RECORDS / "full-game.mega"])
def test_with_game_the_file_is_made_and_counts_once(run, file):
    run("import", file)
    run("import", file, "--game", "./copy.mega")
    assert state(run, "--game", "./copy.mega")["winners"] == ["Ann"]
    assert wins(run) == {"Ann": (1, 1), "Ben": (1, 0)}
    assert "A copy of it is still here" in run("discard").out


def test_sheets_that_the_first_release_imported_twice_count_once(run, home):
    run("import", FINISHED, "--date", "2002-05-01", "--game", "one")
    text = (home / "one.mega").read_text(encoding="utf-8")
    (home / "two.mega").write_text(text.replace("2002-05-01", "2002-06-01"), encoding="utf-8")
    assert wins(run) == {"Ann": (1, 1), "Ben": (1, 0)}


@pytest.mark.parametrize("file", [FINISHED, RECORDS / "full-game.mega"])
def test_a_renamed_player_s_game_is_known_again(run, file):
    run("import", file)
    run("rename", "Ann", "Annie", "--everywhere")
    run("import", file)
    assert wins(run) == {"Annie": (1, 1), "Ben": (1, 0)}


def test_importing_again_with_a_flag_puts_the_first_import_right(run):
    run("import", HALF)
    run("import", HALF, "--owed", "Ann=2")
    run("import", HALF)
    assert [player["rolls"] for player in state(run)["players"]] == [1, 3]
    assert len(games(run)) == 1


@pytest.mark.parametrize("day", ["date 2002-08-23", ""])
@pytest.mark.parametrize(("here", "there"), [(0, 30), (3, 4), (30, 60), (60, 30), (30, len(TURNS)), (len(TURNS), 1)])
def test_the_copy_that_is_further_on_wins(run, here, there, day):
    run("import", record("here.mega", TURNS[:here], day))
    os.utime(record("there.mega", TURNS[:there], day), (10**9, 10**9))
    assert run("import", "there.mega").status == 0
    assert state(run) == state(run, "--game", "./here.mega" if here > there else "./there.mega")
    assert len(games(run)) == 1


def test_what_was_only_here_is_kept_when_a_copy_is_ahead(run, home):
    mine = record(home / "g.mega", [*TURNS[:30], "# pizza", TURNS[30], "undo"]).read_bytes()
    run("rename", "Ben", "Benny", "--game", "g")
    run("import", record("there.mega", TURNS[:60]))
    assert [player["total"] for player in state(run)["players"]] == [
        player["total"] for player in state(run, "--game", "./there.mega")["players"]
    ]
    assert [player["name"] for player in state(run)["players"]] == ["Ann", "Benny"]
    assert (home / "discarded" / "g.mega").read_bytes().startswith(mine)


def test_an_undo_made_elsewhere_comes_home(run, home):
    record(home / "g.mega", TURNS[:30])
    run("import", record("there.mega", [*TURNS[:30], "undo"]))
    assert state(run) == state(run, "--game", "./there.mega")


def test_copies_that_went_different_ways_are_both_kept_and_count_once(run, home):
    last_score = max(place for place, turn in enumerate(TURNS) if not turn.endswith("miss"))
    misses = ["miss"] * (len(TURNS) - last_score)
    mine = record(home / "g.mega", TURNS).read_bytes()
    for _ in range(2):
        assert run("import", record("there.mega", [*TURNS[:last_score], *misses])).status == 0
    assert (home / "g.mega").read_bytes() == mine
    assert [game["phase"] for game in games(run)] == ["finished", "finished"]
    assert wins(run) == {"Ann": (1, 1), "Ben": (1, 0)}


def test_another_game_of_the_same_day_is_another_game(run, home):
    record(home / "g.mega", ["fh", "ls"])
    run("import", record("g.mega", ["ss", "ls"]))
    assert sorted(game["name"] for game in games(run)) == ["g", "g-2"]


@pytest.mark.parametrize("flags", [["--date", "2002"], ["--rule", "bonus=35"], ["--total", "Cy=3000"]])
def test_a_flag_that_a_record_has_no_use_for_is_refused(run, flags):
    refused = run("import", RECORDS / "full-game.mega", *flags)
    assert refused.status == 2
    assert "Leave out" in refused.err
    assert games(run) == []


def test_a_damaged_record_is_not_taken_in(run):
    assert "line 5" in run("import", record("bad.mega", ["66643 fh"])).err
    assert games(run) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_comes_in_as_notepad_saved_it(run, encoding):
    Path("game.txt").write_text("mega-yahtzee 1\r\nplayer Jos\u00e9\r\nfh\r\n", encoding=encoding)
    run("import", "game.txt")
    assert state(run)["next"] == "Jos\u00e9"


SHEET, RESULT = ["import", ANN_ALONE, "--date", "2002"], ["result", "2002", "Ann=3592", "Ben=3700"]


@pytest.mark.parametrize("commands", [[[*SHEET, "--total", "Ben=3700"]], [SHEET, RESULT], [RESULT, SHEET, RESULT]])
def test_one_sheet_goes_with_the_other_player_s_total(run, commands):
    for words in commands:
        assert run(*words).status == 0
    figures = run("stats", "--json").json
    assert [(each["name"], each["wins"], each["games_with_cells"]) for each in figures["players"]] == [
        ("Ben", 1, 0),
        ("Ann", 0, 1),
    ]
    assert [game["last_played"] for game in games(run)] == ["2002"]


def test_a_total_cannot_go_with_an_unfinished_sheet(run):
    refused = run("import", HALF, "--total", "Cy=3000")
    assert refused.status == 1
    assert "only go with finished sheets" in refused.err
    assert games(run) == []


def test_sheets_that_turn_up_fill_in_their_result(run):
    run("result", "2002", "Ann=3592", "Ben=3420")
    shutil.copy(FINISHED, "found.xls")
    run("import", "found.xls", "--date", "2002-08-23")
    assert [game["last_played"] for game in games(run)] == ["2002-08-23"]
    assert state(run)["players"][0]["perfect"] == 7
