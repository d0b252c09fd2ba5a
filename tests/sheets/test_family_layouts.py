"""Titles, tables and notes that stand near a grid, and must not be taken for its name, its date or its scores."""

from itertools import zip_longest

import pytest
from random_layouts import as_xlsx, placed

from companion.rules.shape import STANDARD
from helpers import answer

ANN, BEN = answer("full-game")["players"]
BOTH = {player["name"]: player["total"] for player in (ANN, BEN)}


def grid(player, *above, below=()):
    scores = [[row.label, *player["cells"].get(row.key, ())] for row in STANDARD.rows]
    return [*above, ["Row", *STANDARD.columns], *scores, *below]


@pytest.fixture
def save(tmp_path):
    """Write a workbook with these tabs."""

    def write(**tabs):
        path = tmp_path / "game.xlsx"
        path.write_bytes(as_xlsx({name: placed(rows, 0, 0) for name, rows in tabs.items()}))
        return path

    return write


def totals(result):
    return {each["name"]: each["total"] for each in result.json["players"]}


def said(result):
    return " ".join(each["message"] for each in result.json["problems"])


def errors(result):
    return [each["cell"] for each in result.json["problems"] if each["severity"] == "error"]


def started(run):
    return run("games", "--json").json["games"][0]["started"]


def turned(rows):
    return [list(row) for row in zip_longest(*rows)]


def side_by_side(left, right, down):
    pairs = zip_longest(left, [[]] * down + right, fillvalue=())
    return [[*one, *[None] * (18 - len(one)), *other] for one, other in pairs]


def under_their_names(*top):
    return grid(ANN, *top, [], ["Ann"]) + grid(BEN, [], ["Ben"])


ONE_TAB = {
    "a match the other way round": under_their_names(["Ben vs Ann"]),
    "a list the other way round": under_their_names(["Players:", "Ben", "Ann"]),
    "numbered the other way round": under_their_names(["Player 1:", "Ben"], ["Player 2:", "Ann"]),
    "a note like a list": under_their_names(["Pizza and Beer"]),
    "a place in the title": under_their_names(["Mega Yahtzee - Lake Tahoe"]),
    "standings": under_their_names(["Name", "Total"], ["Ben", BEN["total"]], ["Ann", ANN["total"]]),
    "a title over each": grid(ANN, ["Grandma's Yahtzee"], ["Ann"]) + grid(BEN, ["Grandma's Yahtzee"], ["Ben"]),
    "by their numbers": grid(BEN, ["Player 1:", "Ann"], ["Player 2:", "Ben"], [], ["Player 2"])
    + grid(ANN, ["Player 1"]),
    "numbers out of order": grid(ANN, ["Player 2:", "Ben"], ["Player 1:", "Ann"], []) + grid(BEN),
    "under their numbers": grid(ANN, ["Player 1", "Player 2"], ["Ann", "Ben"], [], []) + grid(BEN),
    "a remark": grid(ANN, ["Ann"], ["Ben went first"]) + grid(BEN, ["Ben"]),
    **{
        title: grid(ANN, [title.format("Ann")]) + grid(BEN, [title.format("Ben")])
        for title in ("NAME {}", "Played by {}", "Player 1 - {}", "{} Score Card")
    },
    **{
        f"turned, {down} rows lower": side_by_side(grid(ANN, ["Name: Ann"]), [["Name: Ben"], *turned(grid(BEN))], down)
        for down in (3, 5, 12)
    },
}


@pytest.mark.parametrize("layout", ONE_TAB)
def test_each_grid_on_a_tab_goes_to_its_own_player(run, save, layout):
    assert totals(run("check", save(Sheet1=ONE_TAB[layout]), "--json")) == BOTH


TALLY = ["Round", *range(1, 15)]
CLEAN_TABS = {
    "a shared title": {"Ann": grid(ANN, ["Grandma's Yahtzee"]), "Ben": grid(BEN, ["Grandma's Yahtzee"])},
    "an occasion": {"Ann": grid(ANN, ["Mega Yahtzee - Christmas"])},
    "wins": {"Ann": grid(ANN, below=[[], ["Player", "Wins"], ["Ben", 3], ["Ann", 4]])},
    "who is next": {"Ann": grid(ANN, ["Next to play", "Ben"])},
    "lettered columns": {"Ann": [[None, *"ABCDEFGHIJKL"], *grid(ANN)[1:]]},
    "a tally down the side": {"Ann": [[*row, each] for row, each in zip(grid(ANN), TALLY, strict=True)]},
    "past games": {"Past": [["Date", "Ann", "Ben"], ["1/20/2001", 3000, 3100], ["2/20/2001", 3200, 3100]]},
    "a template": {"Sheet3": grid({"cells": {}}, ["Name:", "(your name)"])},
}


@pytest.mark.parametrize("layout", CLEAN_TABS)
def test_tabs_keep_their_names_with_no_notice(run, save, layout):
    result = run("check", save(**{"Ann": grid(ANN), "Ben": grid(BEN)} | CLEAN_TABS[layout]), "--json")
    assert totals(result) == BOTH
    assert said(result) == ""


def test_a_tally_down_the_side_is_no_part_of_a_total(run, save):
    rows = grid(ANN, below=[["Total (lower)", *ANN["lower"]]])
    file = save(Ann=[[*row, each] for row, each in zip(rows, [*TALLY, 15], strict=True)])
    assert errors(run("check", file, "--json")) == []


def test_a_title_that_the_tab_contradicts_is_a_guess(run, save):
    assert "is a guess, from cell A1" in said(run("check", save(Ann=grid(ANN, ["Yahtzee - Lake Tahoe"])), "--json"))


def test_a_tab_may_be_named_for_its_month_or_its_owner(run, save):
    assert totals(run("check", save(**{"August": grid(ANN, ["Ann"]), "Ben's": grid(BEN)}), "--json")) == BOTH


@pytest.mark.parametrize("label", ["Lucky dice", "First roll"])
def test_a_last_hand_with_a_notes_word_in_its_name_is_reported(run, save, label):
    assert errors(run("check", save(Ann=grid(ANN, below=[[label, *[20, 0] * 6]])), "--json")) == ["A16"]


def test_two_players_beside_one_list_of_labels_are_told_what_to_do(run, save):
    rows = [[*ann, *ben[1:]] for ann, ben in zip(grid(ANN), grid(BEN), strict=True)]
    assert "give each player a grid" in run("check", save(Sheet1=rows)).err


@pytest.mark.parametrize(
    ("text", "day"),
    [("Date: Aug 23-25, 2002", "2002-08-23"), ("23-25 August 2002", "2002-08-23"), ("Christmas 2002", "2002")],
)
def test_a_stretch_of_days_is_dated_by_its_start(run, save, text, day):
    run("import", save(Ann=grid(ANN, [text])))
    assert started(run) == day


@pytest.mark.parametrize("text", ["23 Aug", "2/30/2002", "At the lake on 8/23/2002 with Sue", "When: last summer"])
def test_a_date_above_the_grid_is_not_dropped_in_silence(run, save, text):
    assert "--date" in run("import", save(Ann=grid(ANN, [text]))).out


def test_a_note_about_another_day_dates_nothing(run, save):
    run("import", save(Ann=grid(ANN, ["Printed out by Sue on 8/23/2002"])))
    assert started(run) is None


def test_an_ambiguous_date_that_differs_either_way_gets_a_notice(run, save):
    file = save(Ann=grid(ANN, ["Date:", "3/4/2002"]), Ben=grid(BEN, ["Date:", "3/25/2002"]))
    assert "dates differ" in said(run("check", file, "--json"))


@pytest.mark.parametrize(
    ("name", "top"),
    [
        *((name, ["Name:", name]) for name in ("Date", "Total", "Grand Total")),
        *((name, [f"{name}'s sheet"]) for name in ("Max", "Chance")),
    ],
)
def test_a_player_may_be_called_by_a_word_of_the_sheet(run, save, name, top):
    result = run("check", save(Sheet1=grid(ANN, top)), "--json")
    assert totals(result) == {name: ANN["total"]}
    assert said(result) == ""


@pytest.mark.parametrize("tab", ["Ben (2)", "Backup"])
def test_a_copy_of_a_tab_is_no_player(run, save, tab):
    result = run("check", save(Ann=grid(ANN), Ben=grid(BEN), **{tab: grid(BEN)}), "--json")
    assert totals(result) == BOTH
    assert "is a copy of another" in said(result)


def test_a_copied_tab_with_scores_of_its_own_is_a_player_whose_name_is_a_guess(run, save):
    assert '"Ann (2)" is a guess' in said(run("check", save(Ann=grid(ANN), **{"Ann (2)": grid(BEN)}), "--json"))


def test_a_remark_after_an_empty_grand_total_is_not_its_figure(run, save):
    file = save(Ann=grid(ANN, below=[["Grand total", None, "took us", 7, "days"]]))
    assert said(run("check", file, "--json")) == ""


@pytest.mark.parametrize("name", ["__", "\N{GAME DIE}"])
def test_a_tab_named_with_signs_alone_names_its_player(run, save, name):
    assert totals(run("check", save(**{name: grid(ANN)}), "--json")) == {name: ANN["total"]}


@pytest.mark.parametrize("corner", ["Hand", "Combination", "Box"])
def test_the_word_over_the_labels_is_no_name(run, save, corner):
    rows = grid(ANN)
    rows[0][0] = corner
    assert list(totals(run("check", save(Sheet1=rows), "--json"))) == ["game"]
