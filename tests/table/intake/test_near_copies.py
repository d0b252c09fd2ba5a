"""One game, however it arrives. What is nearly a game that is here is asked about, and never counted twice."""

from pathlib import Path

import openpyxl
import pytest

from companion.record import folder
from companion.rules.hands import CHANCE
from helpers import ROOT, library, random_game, seat_at, sheets_csv

SAMPLES = ROOT / "samples"
TRUE = {"Ann": 3900, "Ben": 3962}
TABLE = "Date,Ann,Ben\n2002-08-23,3446,3466\n2003,3510,3388\n2003,3300,3201\n"


def write(text, name="file.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def totals_of(*players):
    return {player.name: player.sheet.total for player in players}


def with_another_score(player):
    column = next(column for column in player.sheet.shape.columns if player.sheet.at(CHANCE, column))
    return player._replace(sheet=player.sheet.write(CHANCE, column, player.sheet.at(CHANCE, column) % 20 + 6))


def texts():
    return "".join(path.read_text(encoding="utf-8") for path in folder.all_games())


WRONG_SUM = ("result", "2002-08-10", "Ann=4000", "Ben=3962")
ITS_SHEET = ("import", SAMPLES / "wrong-sums.xls", "--date", "2002-08-10")


def test_the_sheet_behind_a_wrong_sum_takes_the_results_place_once_that_is_said(run):
    run(*WRONG_SUM)
    refused = run(*ITS_SHEET, "--yes")
    assert refused.status == 2
    assert all(words in refused.err for words in ("Ann 4000", "Ann 3900", "--one-game"))
    assert library() == [("2002-08-10", {"Ann": 4000, "Ben": 3962})]
    run(*ITS_SHEET, "--one-game", "yes")
    assert "Ann 4000" in texts()
    for words in (ITS_SHEET, WRONG_SUM):
        assert "already here" in run(*words).out
    assert library() == [("2002-08-10", TRUE)]


def test_a_total_never_takes_the_place_of_a_sheet(run):
    run(*ITS_SHEET)
    assert run(*WRONG_SUM).status == 2
    assert run(*WRONG_SUM, "--one-game", "yes").status == 0
    assert library() == [("2002-08-10", TRUE)]


@pytest.mark.parametrize(("keys", "anns"), [("y;new;;;;", [3900]), ("y;here;", [4000]), ("n;;;;", [3900, 4000])])
def test_a_terminal_is_asked_whether_it_is_the_same_game_and_which_is_right(run, sit, keys, anns):
    run(*WRONG_SUM)
    sit(keys, *ITS_SHEET)
    assert sorted(totals["Ann"] for _, totals in library()) == anns


@pytest.mark.parametrize(
    ("right", "typo"),
    [("3446", "3964"), ("3510", "3150"), ("3446,3466", "3466,3446"), ("2002-08-23", "2012-08-23"), ("3201", "3801")],
)
def test_a_table_with_a_typo_mended_adds_no_game(run, right, typo):
    run("import", write(TABLE.replace(right, typo), "old.csv"))
    before = library()
    assert "--one-game" in run("import", write(TABLE), "--yes").err
    assert library() == before
    run("import", "file.csv", "--one-game", "yes")
    run("import", "old.csv")
    assert sorted(library(), key=str) == [
        ("2002-08-23", {"Ann": 3446, "Ben": 3466}),
        ("2003", {"Ann": 3300, "Ben": 3201}),
        ("2003", {"Ann": 3510, "Ben": 3388}),
    ]


def test_a_table_with_a_name_mended_adds_no_game(run):
    run("import", write(TABLE.replace("Ann", "Anne")))
    assert "--one-game" in run("import", write(TABLE), "--yes").err
    run("import", "file.csv", "--one-game", "yes")
    assert [sorted(totals) for _, totals in library()] == [["Ann", "Ben"]] * 3


@pytest.mark.parametrize("order", [("old.zip", "new.zip"), ("new.zip", "old.zip")])
def test_backups_from_before_and_after_a_typo_was_mended_hold_one_game(run, monkeypatch, order):
    run("result", "2002-08-23", "Ann=3964", "Ben=3466")
    run("backup", "old.zip")
    run("result", "2002-08-23", "Ann=3446", "Ben=3466", "--one-game", "yes")
    run("backup", "new.zip")
    monkeypatch.setenv("COMPANION_HOME", "other")
    for backup in order:
        run("import", backup)
    assert library() == [("2002-08-23", {"Ann": 3446, "Ben": 3466})]


@pytest.mark.parametrize("day", ["2002-08-23", "2002"])
def test_two_games_of_one_day_or_one_year_are_two_games(run, day):
    run("result", day, "Ann=3446", "Ben=3466")
    assert run("result", day, "Ann=3510", "Ben=3388").status == 0
    assert run("import", write(f"Date,Ann,Ben\n{day},3300,3200\n{day},3300,3210\n")).status == 0
    for seed in (1, 2):
        assert run("import", write(sheets_csv(*random_game(seed)[-1].after.players, day=day))).status == 0
    assert len(library()) == 6


@pytest.mark.parametrize("better", ["finished.xls", "finished.mega"])
def test_photos_that_nobody_looked_over_give_way_and_do_not_come_back(run, better):
    pytest.importorskip("cv2")
    photos = ("import", SAMPLES / "ann.jpg", SAMPLES / "ben.jpg", "--player", "Ann", "--player", "Ben", "--yes")
    run(*photos)
    assert library()[0][1] != TRUE
    assert "give way" in run("import", SAMPLES / better).out
    assert run(*photos).status == 0
    assert [totals for _, totals in library()] == [TRUE]


@pytest.mark.parametrize(("typed", "on_paper"), [(100, 100), (100, 110), (120, 100)], ids=["level", "on", "older"])
def test_a_live_games_workbook_with_a_score_corrected_is_no_twin(run, typed, on_paper):
    played = random_game(2)
    seat_at([turn.turn for turn in played[:typed]])
    ann, ben = played[on_paper - 1].after.players
    paper = write(sheets_csv(with_another_score(ann), ben))
    assert "--one-game" in run("import", paper, "--yes").err
    assert len(library()) == 1
    run("import", paper, "--one-game", "yes")
    ann, ben = played[max(typed, on_paper) - 1].after.players
    assert [totals for _, totals in library()] == [totals_of(with_another_score(ann), ben)]
    assert len(folder.open_game(None).record.played) == typed


@pytest.mark.parametrize("flags", [[], ["--yes"], ["--date", "2002"], ["--next", "Ann"], ["--rule", "bonus=37"]])
def test_a_second_import_never_replaces_a_game_that_was_corrected_by_hand(run, flags):
    run("import", SAMPLES / "finished.xls", "--date", "2002")
    assert run("fix", "Ann", "chance", "1", "=5", "--yes").status == 0
    corrected = library()
    assert corrected != [("2002", TRUE)]
    assert "already here" in run("import", SAMPLES / "finished.xls", *flags).out
    assert library() == corrected


def test_a_fuller_copy_never_replaces_a_game_that_was_corrected_by_hand(run):
    ann, ben = random_game(1)[-1].after.players
    run("import", write(sheets_csv(ann, day="2002")))
    run("fix", "Ann", "chance", "1", "=5", "--yes")
    [(_, corrected)] = library()
    assert corrected != totals_of(ann)
    run("import", write(sheets_csv(ann, ben, day="2002")))
    assert corrected in [totals for _, totals in library()]


def test_a_live_games_workbook_with_a_score_rubbed_out_is_no_twin(run):
    played = random_game(2)[:100]
    before = seat_at([turn.turn for turn in played]).record.text
    ann, ben = played[-1].after.players
    paper = write(sheets_csv(ann._replace(sheet=ann.sheet.write(*played[0].turn.spot, None)), ben))
    assert "lacks 1" in run("import", paper, "--yes").err
    assert run("import", paper, "--one-game", "yes").status == 0
    assert [path.read_bytes().decode() for path in folder.all_games()] == [before]


def test_our_own_workbook_with_a_score_corrected_puts_its_game_right_and_undo_takes_that_back(run):
    run("import", SAMPLES / "unfinished.mega")
    [(day, before)] = library()
    run("export", "game.xlsx")
    book = openpyxl.load_workbook("game.xlsx", data_only=True)
    cell = next(cell for row in book["Ann"].rows if row[0].value == "Chance" for cell in row[2:] if cell.value)
    cell.value -= 1
    book.save("game.xlsx")
    assert "Chance" in run("import", "game.xlsx", "--yes").err
    run("import", "game.xlsx", "--one-game", "yes")
    assert library() == [(day, before | {"Ann": before["Ann"] - 1})]
    run("undo")
    assert library() == [(day, before)]
