"""`enter`: pencilled sheets, typed in row by row."""

import pytest

from helpers import answer


def typed_rows(player):
    return [" ".join(map(str, cells)) for cells in player["cells"].values()]


def test_enter_takes_a_pencilled_game_and_checks_its_totals(run):
    ann, ben = map(typed_rows, answer("full-game")["players"])
    lines = ["3x12", "7x12", *ann[1:13], "0x12", f"chance {ann[13]}", *ben, "3,592", "3500"]
    result = run("enter", "Ann", "Ben", stdin="\n".join(lines))
    assert "7 is impossible in Twos" in result.err
    assert [
        words for words in ("says 3500", "give 3420", "1 error", "Ann wins with 3592") if words not in result.out
    ] == []
    assert run("show", "--json").json["players"] == answer("full-game")["players"]


def test_a_corrected_file_can_be_piped_to_enter_again(run):
    ann = answer("full-game")["players"][0]
    rows = typed_rows(ann)
    assert run("enter", "Ann", stdin="\n".join([*rows[:2], "7x12", *rows[3:]])).status == 1
    assert run("enter", "Ann", stdin="\n".join([*rows, "1 2 3"])).status == 2
    assert run("enter", "Ann", stdin="\n".join(rows)).status == 0
    assert run("show", "--json").json["players"] == [ann]


def test_enter_keeps_its_place_and_lets_a_row_be_typed_again(run, home):
    stopped = run("enter", "Ann", stdin="3 X 3x10\n.x12\n")
    assert stopped.status == 2
    assert "Ann's Threes" in stopped.err
    assert list(home.glob("*.mega")) == []
    assert run("enter", "Ann", stdin="back\nx .x11\n1s 2 .x11\n" + ".x12\n" * 12).status == 0
    cells = run("show", "--json").json["players"][0]["cells"]
    assert cells["ones"][:2] == [2, None]
    assert cells["twos"][:2] == [0, None]
    assert list(home.glob("entering*")) == []


@pytest.mark.parametrize(("keys", "total"), [("2s 8;", 11), ("back;9;", 9), (";", 9)], ids=["row", "total", "neither"])
def test_when_a_total_disagrees_rows_can_be_typed_again(run, sit, keys, total):
    result = sit("3;6;" + ".;" * 12 + f"11;{keys}", "enter", "Ann", "--rule", "columns=1")
    assert "says 11, and the cells give 9" in result.out
    assert run("show", "--json").json["players"][0]["total"] == total


def test_leaving_at_a_total_that_disagrees_saves_no_game(sit, home):
    assert "Your place is kept" in sit("3;6;" + ".;" * 12 + "11;", "enter", "Ann", "--rule", "columns=1").err
    assert not list(home.glob("*.mega"))


def test_a_row_typed_again_goes_to_the_player_whose_total_disagrees(run):
    sheet = "3\n" + ".\n" * 13
    run("enter", "Ann", "Ben", "--rule", "columns=1", stdin=f"{sheet}{sheet}4\n3\n1s 4")
    assert [player["total"] for player in run("show", "--json").json["players"]] == [4, 3]


def test_enter_asks_for_the_games_own_rows(run):
    rules = ["--rule", "columns=2", "--rule", "hand-lows=only 123 for 22"]
    assert "No errors" in run("enter", "Ben", *rules, stdin="lows 22 .\n" + ". .\n" * 13 + ". 30\n22 30").out
    assert run("show", "--json").json["players"][0]["cells"]["lows"] == [22, None]


@pytest.mark.parametrize("command", [["enter", "Ann", "--rule", "columns=1"], ["catch-up"]])
def test_pasted_rows_stop_at_the_first_refusal(run, sit, command):
    run("play", "Ann", "--rule", "columns=1")
    result = sit("3;7;6;0;", *command, pasted=True)
    assert "2 more lines left out" in result.err
    assert "Stopped before Ann's Twos" in result.err
