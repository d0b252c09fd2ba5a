"""Each kind of layout, name and date that families use, and what is said of anything that can't be counted."""

import csv
import json
import re
import shlex

import openpyxl
import pytest
from random_layouts import as_csv, as_xlsx, placed

from companion.cli import questions
from helpers import SHEETS, answer

ANN, BEN = answer("full-game")["players"]
LABELS = [
    row[0]
    for number, row in enumerate(
        csv.reader((SHEETS / "semicolons.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    )
    if number in (*range(3, 9), *range(11, 19))
]


def grid(player, *above, below=()):
    """A heading and the fourteen rows, with the scores from column B on."""
    rows = [[label, *cells] for label, cells in zip(LABELS, player["cells"].values(), strict=True)]
    return [*above, ["Row", *range(1, 13)], *rows, *below]


EMPTY = grid({"cells": dict.fromkeys(LABELS, ())})


@pytest.fixture
def save(tmp_path):
    def save(name="game.xlsx", **tabs):
        (tmp_path / name).write_bytes(as_xlsx({tab: placed(rows, 0, 0) for tab, rows in tabs.items()}))
        return name

    return save


def totals(result):
    return {player["name"]: player["total"] for player in result.json["players"]}


def said(result):
    return " ".join(problem["message"] for problem in result.json["problems"])


def errors(result):
    return [problem["cell"] for problem in result.json["problems"] if problem["severity"] == "error"]


BOTH = {"Ann": ANN["total"], "Ben": BEN["total"]}
SURE_NAMES = {
    "below": grid(ANN, below=[["Name:", "Ann"]]) + grid(BEN, below=[["Name:", "Ben"]]),
    "owned": grid(ANN, ["Ann's sheet"]) + grid(BEN, ["Ben\u2019s Mega Yahtzee score card"]),
    "in the title": grid(ANN, ["Mega Yahtzee - Ann"]) + grid(BEN, ["Score sheet for Ben"]),
    "a row each": [
        ["", "", *range(1, 13)],
        *(
            row
            for label, ann, ben in zip(LABELS, ANN["cells"].values(), BEN["cells"].values(), strict=True)
            for row in ([label, "Ann", *ann], [None, "Ben", *ben])
        ),
    ],
}
GUESSED_NAMES = {
    "bare": grid(ANN, ["Mega Yahtzee"], ["Ann"]) + grid(BEN, ["Mega Yahtzee"], ["Ben"]),
    "bare, below": grid(ANN, below=[["Ann"], []]) + grid(BEN, below=[["Ben"]]),
    "with a colon": grid(ANN, ["Ann:"]) + grid(BEN, ["Ben:"]),
    "after the title": grid(ANN, ["Mega Yahtzee Ann"]) + grid(BEN, ["Mega Yahtzee Ben"]),
    "under one heading": [grid(ANN)[0], ["Ann"], *grid(ANN)[1:], ["Ben"], *grid(BEN)[1:]],
    "numbered": grid(ANN, ["Player 1:", "Ann"], ["Player 2:", "Ben"]) + grid(BEN),
    "in one cell": grid(ANN, ["Players: Ann, Ben"]) + grid(BEN),
    "in a row": grid(ANN, ["Players", "Ann", "Ben"]) + grid(BEN),
    "as a match": grid(ANN, ["Mega Yahtzee: Ann vs. Ben"]) + grid(BEN),
}


@pytest.mark.parametrize("layout", SURE_NAMES)
def test_a_name_that_is_plain_goes_to_its_own_grid_with_no_notice(run, save, layout):
    result = run("check", save(Sheet1=SURE_NAMES[layout]), "--json")
    assert totals(result) == BOTH
    assert said(result) == ""


@pytest.mark.parametrize("layout", GUESSED_NAMES)
def test_a_name_that_is_a_guess_says_where_it_came_from(run, save, layout):
    result = run("check", save(Sheet1=GUESSED_NAMES[layout]), "--json")
    assert totals(result) == BOTH
    assert re.search(r'"Ben" is a guess, from .*A\d+.*--player', said(result))


def test_a_list_on_a_tab_of_its_own_names_the_others(run, save):
    file = save(Cover=[["Players:", "Ann and Ben"]], Sheet1=grid(ANN), Sheet2=grid(BEN))
    assert totals(run("check", file, "--json")) == BOTH


@pytest.mark.parametrize("top", [["Name:", 7], ["Name:", "Mega Yahtzee"], ["YAHTZEE"], [2002]])
@pytest.mark.parametrize("tab", ["Sheet1", "2002", "Mega Yahtzee", "Scores", "Aug 2002"])
def test_a_number_or_the_games_title_is_never_a_name(run, save, top, tab):
    assert list(totals(run("check", save("yahtzee 2002.xlsx", **{tab: grid(ANN, top)}), "--json"))) == ["Player 1"]


def test_two_files_with_no_names_are_two_players(run, save):
    files = save("1.xlsx", Sheet1=grid(ANN)), save("2.xlsx", Sheet1=grid(BEN))
    assert list(totals(run("check", *files, "--json"))) == ["Player 1", "Player 2"]


def test_tabs_as_numbers_exports_them_give_plain_names(run, save):
    assert totals(run("check", save(**{"Ann - Table 1": grid(ANN), "Ben - Table 1": grid(BEN)}), "--json")) == BOTH


def test_player_names_the_sheets_in_order(run, save):
    result = run("check", save(Sheet1=grid(ANN), Sheet2=grid(BEN)), "--json", "--player", "Ann", "--player", "Ben")
    assert totals(result) == BOTH
    assert said(result) == ""


def test_player_names_an_import(run, save):
    run("import", save(Sheet1=grid(ANN), Sheet2=grid(BEN)), "--player", "Ann", "--player", "Ben")
    assert totals(run("show", "--json")) == BOTH


def test_more_names_than_sheets_are_refused(run, save):
    assert "2 names for 1 sheet" in run("check", save(Ann=grid(ANN)), "--player", "A", "--player", "B").err


def test_names_that_swap_the_written_ones_get_a_notice(run, save):
    result = run("check", save(Ann=grid(ANN), Ben=grid(BEN)), "--json", "--player", "Ben", "--player", "Ann")
    assert "says Ann is taken as Ben's" in said(result)


def slipped(rows):
    return [*rows[:5], [rows[5][0], None, *rows[5][1:]], *rows[6:]]


UNCOUNTED = {
    "A16": grid(BEN, below=[["Two Pair", *[20] * 12]]),
    "B16": grid(BEN, below=[[None, *[20] * 12]]),
    "B2": [[], grid(BEN)[9]],
    "A11": [*grid(BEN)[:10], ["Lucky", None, 20], *grid(BEN)[10:]],
    "N6": slipped(grid(BEN)),
    "B1": [[f"Zeile {'x' * number}", *row[1:]] for number, row in enumerate(grid(BEN))],
    "B22": grid(BEN, below=[*[[]] * 6, *grid(ANN)[2:4]]),
    "A1": [row[:4] for row in grid(BEN)],
}


@pytest.mark.parametrize("cell", UNCOUNTED)
def test_what_may_be_scores_and_was_not_counted_is_an_error_and_nobody_wins(run, save, cell):
    result = run("check", save(Ann=grid(ANN), Ben=UNCOUNTED[cell]), "--json")
    assert result.status == 1
    assert errors(result) == [cell]
    assert result.json["winners"] == []


def test_no_winner_is_named_in_words_either(run, save):
    assert "wins" not in run("check", save(Ann=grid(ANN), Ben=UNCOUNTED["A16"])).out


def test_import_refuses_what_was_not_counted(run, save, home):
    assert run("import", save(Ann=grid(ANN), Ben=UNCOUNTED["A16"])).status == 1
    assert not home.exists()


def test_numbers_that_are_no_scores_and_no_note_get_a_notice(run, save):
    result = run("check", save(Ann=grid(ANN, below=[*[[]] * 6, [None, 700, 900, 400]])), "--json")
    assert result.status == 0
    assert said(result) == "The numbers at B22:D22 are no part of any grid, and were passed over."


def test_numbers_under_the_word_note_are_left_alone(run, save):
    result = run("check", save(Ann=grid(ANN), Old=[["Note"], *(row[1:] for row in grid(BEN))]), "--json")
    assert said(result) == ""


def test_a_wrong_sum_with_no_label_is_found(run, save):
    sums = [None, ANN["lower"][0] + 1, *ANN["lower"][1:]]
    assert errors(run("check", save(Ann=grid(ANN, below=[sums])), "--json")) == ["B16"]


def test_a_word_in_the_surplus_is_only_a_notice(run, save):
    surplus = [None, "?", *ANN["surplus"][1:]]
    problems = run("check", save(Ann=grid(ANN, surplus)), "--json").json["problems"]
    assert [(problem["severity"], problem["cell"]) for problem in problems] == [("notice", "B1")]


def test_merged_score_cells_are_an_error(run, save):
    book = openpyxl.load_workbook(save(Ann=grid(ANN)))
    book["Ann"].merge_cells("B10:C10")
    book.save("game.xlsx")
    assert errors(run("check", "game.xlsx", "--json")) == ["B10"]


@pytest.mark.parametrize("mark", ["/", "\\", "O", "o", "X"])
def test_a_stroke_or_a_letter_is_a_zero(run, save, mark):
    rows = [[mark if cell == 0 else cell for cell in row] for row in grid(ANN)]
    assert run("check", save(Ann=rows), "--json").json["players"] == [ANN]


@pytest.mark.parametrize("tab", ["Master", "Sheet3", "Cy"])
def test_an_empty_tab_is_no_player(run, save, tab):
    assert totals(run("check", save(Ann=grid(ANN), Ben=grid(BEN), **{tab: EMPTY}), "--json")) == BOTH


def test_somebody_who_has_not_had_a_turn_yet_is_a_player(run, save):
    first_turn = [*EMPTY[:1], ["Ones", 3], *EMPTY[2:]]
    assert totals(run("check", save(Ann=first_turn, Ben=EMPTY), "--json")) == {"Ann": 3, "Ben": 0}


def test_the_unused_half_of_our_blank_workbook_is_no_player(run):
    run("blank", "blank.xlsx")
    book = openpyxl.load_workbook("blank.xlsx")
    book.worksheets[0]["D1"], book.worksheets[0]["C5"] = "Ann", 3
    book.save("blank.xlsx")
    result = run("check", "blank.xlsx", "--json")
    assert totals(result) == {"Ann": 3}
    assert said(result) == ""


def started(run):
    return run("games", "--json").json["games"][0]["started"]


@pytest.mark.parametrize(
    "top",
    [
        *(["Date:", text] for text in ("8/23/2002", "23 Aug 2002", "23.08.2002", "8/23/02", "23-Aug-02", "2002/8/23")),
        *(["Date:", text] for text in ("Friday, August 23rd, 2002", "23/8/2002 19:30", 37491, "23. 8. 2002")),
        ["Name: Ann   Date: 8/23/2002"],
        ["Mega Yahtzee, 23 August 2002"],
        ["Ann", None, "23 Aug 2002"],
        ["Played:", "Aug. 23, 2002"],
    ],
    ids=str,
)
def test_dates_as_people_and_excel_write_them(run, save, top):
    run("import", save(Ann=grid(ANN, top)))
    assert started(run) == "2002-08-23"


@pytest.mark.parametrize(
    ("text", "day"), [("Aug 2002", "2002-08"), ("Xmas 2002", "2002"), ("03.04.2002", "2002-04-03")]
)
def test_as_much_of_a_date_as_is_written_is_kept(run, save, text, day):
    run("import", save(Ann=grid(ANN, ["Date:", text])))
    assert started(run) == day


def test_a_date_in_a_note_is_not_the_games(run, save):
    run("import", save(Ann=grid(ANN, ["Best game ever", "3 May 1999"])))
    assert started(run) is None


@pytest.mark.parametrize("command", ["check", "import"])
@pytest.mark.parametrize("text", ["3/4/2002", "last Sunday", "31/2/2002"])
def test_an_unclear_date_gets_a_notice_that_names_its_cell(run, save, command, text):
    assert re.search(r"B1: notice: .*--date", run(command, save(Ann=grid(ANN, ["Date:", text]))).out)


def test_of_an_ambiguous_date_only_the_year_is_saved(run, save):
    run("import", save(Ann=grid(ANN, ["Date:", "3/4/2002"])))
    assert started(run) == "2002"


def test_date_settles_an_ambiguous_one(run, save):
    assert "notice" not in run("import", save(Ann=grid(ANN, ["Date:", "3/4/2002"])), "--date", "2002-03").out
    assert started(run) == "2002-03"


def test_an_ambiguous_date_is_asked_about_at_a_terminal(run, save, monkeypatch):
    monkeypatch.setattr(questions, "has_terminal", lambda: True)
    monkeypatch.setattr(questions, "ask", lambda words, default: "2" if "or 3 April 2002? (1/2)" in words else default)
    run("import", save(Ann=grid(ANN, ["Date:", "3/4/2002"])))
    assert started(run) == "2002-04-03"


def test_two_workbooks_with_different_dates_are_two_games(run, save):
    one, two = ["Date:", "8/23/2002"], ["Date:", "8/24/2002"]
    files = save("a.xlsx", Ann=grid(ANN, one), Ben=grid(BEN, one)), save("b.xlsx", Cy=grid(ANN, two), Di=grid(BEN, two))
    assert [json.loads(line)["winners"] for line in run("check", *files, "--json").out.splitlines()] == [
        ["Ann"],
        ["Cy"],
    ]


def test_two_players_sheets_with_different_dates_get_a_notice(run, save):
    files = save("a.xlsx", Ann=grid(ANN, ["Date: 8/25/2002"])), save("b.xlsx", Ben=grid(BEN, ["Date: 8/23/2002"]))
    assert "dates differ" in run("import", *files).out
    assert started(run) == "2002-08-23"


def test_one_tab_of_our_workbook_says_whose_sheet_is_missing(run, tmp_path):
    run("import", SHEETS / "finished.xls")
    run("export", "both.csv")
    lines = (tmp_path / "both.csv").read_bytes().splitlines(keepends=True)
    last = next(number for number, line in enumerate(lines) if b"mega-yahtzee-sheet" in line)
    (tmp_path / "one.csv").write_bytes(b"".join(lines[: last + 1]))
    result = run("check", "one.csv", "--json")
    assert result.status == 0
    assert result.json["winners"] == []
    assert "Ben's sheet is missing" in said(result)


def small_sheet(*lower, bonus=37):
    upper = [[label, f"Add the {face}s", 3 * face, 4 * face, 0] for face, label in enumerate(LABELS[:6], 1)]
    return [["Name:", "Ann"], ["Row", "How", 1, 2, 3], *upper, ["Bonus", f"63 or more: score {bonus}"], *lower]


SHAPES = {
    "columns=3 hand-split-straight=off": small_sheet(*([label] for label in LABELS[6:] if "Split" not in label)),
    "hand-two-pair=alike 2+2 for sum": small_sheet(["2 Pair", "Total of all dice", 9, 22, 0], ["Chance"]),
    "hand-all-odd=only 135 for 20": small_sheet(["All Odd", "Score 20"], ["Chance"]),
    "hand-nanas-special=any for 44": small_sheet(["Nana's Special", None, 44, 44, 0], ["Chance"]),
    "hand-boxcars=has 66 for 8": small_sheet(["Boxcars", "66 among the dice: score 8", 8], ["Chance"]),
    "hand-quads=any for 60": small_sheet(["4 of a Kind", None, 20], ["Quads", "Score 60", 60, 60], ["Chance"]),
    "hand-full-house=alike 3+2 for 30": small_sheet(["Full House", "Score 30", 30]),
    "bonus=35": small_sheet(["Chance"], bonus=35),
}


@pytest.mark.parametrize("wanted", SHAPES)
def test_the_refusal_of_another_shape_gives_the_flags_that_fit(run, tmp_path, wanted):
    (tmp_path / "ann.csv").write_bytes(as_csv(placed(SHAPES[wanted], 0, 0)))
    refusal = run("check", "ann.csv")
    flags = shlex.split(refusal.err[refusal.err.index("--rule") :])
    assert wanted in " ".join(flag for flag in flags if flag != "--rule")
    assert run("check", "ann.csv", "--json", *flags).json["problems"] == []


def test_an_added_row_is_counted_by_the_flag_that_its_error_gives(run, save):
    file = save(Ben=UNCOUNTED["A16"])
    words = said(run("check", file, "--json"))
    assert totals(run("check", file, "--json", *shlex.split(words[words.index("--rule") :]))) == {
        "Ben": BEN["total"] + 240
    }


def test_a_familys_own_hand_wins_over_a_loose_spelling(run, save):
    rows = grid(ANN, below=[["Lows", *[15] * 12], ["Quads", *[60] * 12]])
    flags = ["--rule", "hand-lows=only 123 for 15", "--rule", "hand-quads=alike 4 for 60"]
    cells = run("check", save(Ann=rows), "--json", *flags).json["players"][0]["cells"]
    assert cells == ANN["cells"] | {"lows": [15] * 12, "quads": [60] * 12}


@pytest.mark.parametrize("kept", [["Chance"], []])
def test_a_list_of_hands_that_the_game_lacks_does_no_harm(run, save, kept):
    flags = [word for key in list(ANN["cells"])[6:13] for word in ("--rule", f"hand-{key}=off")]
    file = save(Ann=[*grid(ANN)[:7], grid(ANN)[-1]], Hands=[[label] for label in (*LABELS[6:13], *kept)])
    state = run("check", file, *flags, "--json").json
    assert state["ok"]
    assert state["players"][0]["cells"]["chance"] == ANN["cells"]["chance"]


def test_another_bonus_on_the_sheet_gets_a_notice(run, save):
    assert "--rule bonus=35" in said(run("check", save(Ann=grid(ANN, below=[["Bonus: add 35 for 63"]])), "--json"))


def test_a_hand_that_always_scores_otherwise_gets_the_flag_that_fits(run, save):
    rows = [[30 if cell == 25 and row[0] == "Full House" else cell for cell in row] for row in grid(ANN)]
    assert '--rule "hand-full-house=alike 3+2 for 30"' in said(run("check", save(Ann=rows), "--json"))
