"""Every route in goes through one plan, which asks where it would have to guess."""

import ast
import csv
import errno
import os
import random
import re
import shutil
import struct
import subprocess
import sys
from functools import cache
from pathlib import Path

import openpyxl
import pytest
import xlwt
from _pytest.capture import CaptureIO
from rich.text import Text

from companion.record import folder
from companion.record.home import home as games_folder
from companion.rules.errors import CompanionError
from companion.table.intake.documents import Document
from companion.table.intake.goals import CatchUp
from companion.table.intake.options import Options
from companion.table.intake.plan import plan
from companion.table.intake.saving import apply
from helpers import COMPANION, FORMATS, ROOT, SHEETS, game_of, library, random_game, seat_at, sheets_csv, turns_of

CASES = ROOT / "tests" / "cases" / "intake"
TWO = ("Ann", "Ben")


@cache
def finished(seed, players=TWO):
    return random_game(seed, players)[-1].after


def totals(game):
    return {player.name: player.sheet.total for player in game.players}


def write(path, *players, day=None, is_named=True):
    lines = sheets_csv(*players, day=day).splitlines()
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(line for line in lines if is_named or "Name:" not in line), encoding="utf-8")
    return path


def workbook(tabs, path="games.xlsx"):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            tab.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(path)
    return path


def test_photos_go_from_bytes_to_a_saved_game_without_the_cli():
    pytest.importorskip("cv2")
    code = f"""
import sys
from pathlib import Path
from companion.table.intake.documents import Document
from companion.table.intake.plan import plan
from companion.table.intake.goals import CatchUp, Check, Import
from companion.table.intake.options import Options
from companion.table.intake.saving import apply

photos = [Document(f"IMG_{{n}}.jpg", Path({str(ROOT)!r}, "samples", f"{{n}}.jpg").read_bytes()) for n in ("ann", "ben")]
answers, typed = {{}}, {{"name": ["Ben", "Ann"], "day": ["23 Aug 2002"], "cell": ["29"]}}
while (made := plan(photos, Options(), answers)).questions:
    question = made.questions[0]
    answers[question.key] = typed[question.key.kind].pop() if question.key.kind in typed else question.suggestion
apply(made)
assert not [name for name in sys.modules if name.startswith(("companion.cli", "typer", "rich"))]
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert library() == [("2002-08-23", {"Ann": 3900, "Ben": 3962})]


@pytest.mark.parametrize("seed", range(3))
def test_files_a_folder_and_one_workbook_give_the_same_library_twice_over(run, monkeypatch, seed):
    rng = random.Random(seed)
    days = sorted(rng.sample([f"2002-{month:02}-{day:02}" for month in (3, 4) for day in (1, 2, 20)], 3))
    games = {
        day: finished(rng.randrange(3) * 3 + place, ("Ann", "Ben", "Cy")[: 2 + (place == seed)])
        for place, day in enumerate(days)
    }
    sheets = [(day, player) for day, game in games.items() for player in game.players]
    rng.shuffle(sheets)
    files = [write(f"box/{number}.csv", player, day=day) for number, (day, player) in enumerate(sheets)]
    tabs = workbook({f"Sheet{number}": sheets_csv(player, day=day) for number, (day, player) in enumerate(sheets)})
    stacked = workbook(
        {"All": "\n".join(sheets_csv(*game.players, day=day) for day, game in games.items())}, "one.xlsx"
    )
    ways = [files, ["box"], [tabs], [stacked]]
    for number, way in enumerate(ways):
        monkeypatch.setenv("COMPANION_HOME", f"home-{number}")
        for words in (way, way, ways[number - 1]):
            assert run("import", *words).status == 0
            assert library() == [(day, totals(game)) for day, game in games.items()]


def nameless(player):
    return sheets_csv(player).partition("\n")[2]


MANY_GAMES = {
    "a tab a game": lambda one, two: {"2002-08-23": sheets_csv(*one), "14 Sep 2002": sheets_csv(*two)},
    "numbered tabs": lambda one, two: {
        f"{p.name} {n}": nameless(p) for n, game in enumerate((one, two), 1) for p in game
    },
    "copied tabs": lambda one, two: {p.name + n: nameless(p) for n, game in (("", one), (" (2)", two)) for p in game},
    "stacked": lambda one, two: {"All": sheets_csv(*one, *two[::-1])},
    "stacked under dates": lambda one, two: {
        "All": f"Date:,2002-08-23\n{sheets_csv(*one)}\nDate:,2002-09-14\n{sheets_csv(*two)}"
    },
    "a tab a player": lambda one, two: {
        a.name: f"{sheets_csv(a, day='2002-08-23')}\n{sheets_csv(b, day='2002-09-14')}"
        for a, b in zip(one, two, strict=True)
    },
}


@pytest.mark.parametrize("layout", MANY_GAMES)
def test_a_workbook_may_hold_many_games(run, layout):
    run("import", workbook(MANY_GAMES[layout](finished(0).players, finished(1).players)))
    assert sorted(sorted(each.items()) for _, each in library()) == sorted(
        sorted(totals(finished(n)).items()) for n in (0, 1)
    )
    assert len({day for day, _ in library()}) == (2 if "a tab" in layout or "dates" in layout else 1)


def test_a_written_date_outranks_the_numbers_in_files_names(run):
    for number, day in enumerate(("2002-01-05", "2002-01-12")):
        for step, player in enumerate(finished(number).players):
            write(f"box/{player.name} {number + step}.csv", player, day=day)
    run("import", "box")
    assert library() == [("2002-01-05", totals(finished(0))), ("2002-01-12", totals(finished(1)))]


def test_names_and_months_in_files_names_are_enough(run):
    for number, month in enumerate(("Aug", "Sep")):
        for player in finished(number).players:
            write(f"box/{player.name.lower()} {month} 2002.csv", player, is_named=False)
    run("import", "box")
    assert library() == [("2002-08", totals(finished(0))), ("2002-09", totals(finished(1)))]


@pytest.mark.parametrize("words", [["box/2002-08-23 game.csv"], ["box"]])
def test_a_files_name_dates_it_however_it_is_given(run, words):
    write("box/2002-08-23 game.csv", *finished(0).players)
    run("import", *words)
    assert library()[0][0] == "2002-08-23"


@pytest.mark.parametrize(
    "names", [["cabin.csv"], ["Book1.csv"], ["scan 1.csv", "scan 2.csv"], ["cabin 1.csv", "cabin 2.csv"]]
)
def test_yes_saves_no_guess_at_who_played(run, sit, names):
    files = [write(name, player, is_named=False) for name, player in zip(names, finished(0).players, strict=False)]
    refused = run("import", *files, "--yes")
    assert refused.status == 2
    assert "--player" in refused.err
    assert library() == []
    sit(";".join([*TWO[: len(files)], "2002", ";;"]), "import", *files)
    assert [(day, list(each)) for day, each in library()] == [("2002", list(TWO[: len(files)]))]


@pytest.mark.parametrize(("answer", "games"), [("yes", 2), ("no", 4)])
def test_yes_saves_no_guess_at_which_sheets_belong_together(run, answer, games):
    file = workbook({a.name: sheets_csv(a, b) for a, b in zip(finished(0).players, finished(1).players, strict=True)})
    assert "--one-game" in run("import", file, "--yes").err
    assert library() == []
    run("import", file, "--one-game", answer)
    assert len(library()) == games


def test_in_a_folder_what_would_be_a_guess_is_listed_and_stops_nothing(run):
    write("box/game.csv", *finished(0).players)
    write("box/old/Book1.csv", finished(1).players[0], is_named=False)
    assert "--player" in run("import", "box", "--yes").out.partition("Could not be used")[2]
    assert len(library()) == 1


def test_a_plan_changes_nothing_and_is_refused_while_a_question_is_open(home):
    made = plan([Document("a.csv", sheets_csv(*finished(0).players).encode())], Options(), {})
    assert made.questions[0].key.kind == "day"
    with pytest.raises(CompanionError, match="no date"):
        apply(made)
    assert not home.exists()


def test_a_disputed_cell_is_not_overwritten_unasked():
    file = seat_at(["66644 3k 1"], ("Ann",))
    paper = Document("a.csv", sheets_csv(*game_of("3k =21; ls").players).encode())
    with pytest.raises(CompanionError, match="play can't have changed"):
        apply(plan([paper], Options(CatchUp(file)), {}))
    assert library()[0][1] == {"Ann": 26}


SINCE = {
    "a turn": "zero c",
    "a fix": "fix Ann 3k 1 =7",
    "another bonus": "rules set bonus 35",
    "a fixed score": "rules set hand-three-kind alike 3 for 20",
    "another hand": "rules set hand-lucky-nine any for 9\n11355 lucky nine",
    "another name": "zero c\nrename Ann Annie",
}


@pytest.mark.parametrize("change", SINCE)
@pytest.mark.parametrize("is_typed", [False, True], ids=["imported", "typed"])
def test_sheets_from_a_games_past_are_that_game(run, change, is_typed):
    file = seat_at(turns_of("full-game")[:200])
    sheets = write("paper.csv", *file.record.game.players)
    if not is_typed:
        run("discard")
        run("import", sheets)
    assert run("play", stdin=SINCE[change]).status == 0
    before = folder.open_game(None).record.text
    assert "already here" in run("import", sheets, "--yes", "--next", "Ann").out
    assert len(library()) == 1
    assert folder.open_game(None).record.text == before


@pytest.mark.parametrize("rule", ["bonus 35", "split-score 40", "hand-chance any for 9", "max-borrowed 1"])
def test_a_finished_game_is_known_again_under_another_rule_and_keeps_that(run, rule):
    run("import", SHEETS / "finished.xls")
    run("rules", "set", *rule.split())
    rules = folder.open_game(None).record.game.rules
    run("import", SHEETS / "finished.xls", "--yes", "--extra-played", "Ann=2")
    assert len(library()) == 1
    assert folder.open_game(None).record.game.rules == rules


def test_older_sheets_never_take_turns_back(run):
    file = seat_at(turns_of("full-game")[:60])
    sheets = write("paper.csv", *file.record.played[40].after.players)
    assert "further on" in run("catch-up", sheets, "--yes").out
    assert folder.open_game(None).record.text == file.record.text


@pytest.mark.parametrize(
    ("changed", "flags", "bonus"),
    [
        ("here", ["--yes"], 35),
        ("here", ["--rules-from", "copy"], 37),
        ("copy", ["--yes"], 35),
        ("copy", ["--rules-from", "here"], 37),
    ],
)
def test_a_copy_with_other_rules_is_a_question(run, changed, flags, bonus):
    seat_at(turns_of("full-game")[:20])
    run("export", "copy.mega")
    run("turn", "zero c", "--game", "./copy.mega")
    run("rules", "set", "bonus", "35", "--game", "g" if changed == "here" else "./copy.mega")
    run("discard", "--game", "./copy.mega")
    refused = run("import", "copy.mega")
    assert refused.status == 2
    here, there = (35, 37) if changed == "here" else (37, 35)
    assert f"In the copy: A column that reaches 63 earns {there}." in refused.err
    assert f"Here: A column that reaches 63 earns {here}." in refused.err
    run("import", "copy.mega", *flags)
    record = folder.open_game("g").record
    assert (record.game.rules.bonus, len(record.played)) == (bonus, 21)


def test_a_finished_game_is_asked_for_its_date(sit):
    sit("Aug 2002;;;", "import", write("game.csv", *finished(0).players))
    assert library()[0][0] == "2002-08"


def test_importing_again_with_a_date_mends_it(run):
    assert "--date" in run("import", write("game.csv", *finished(0).players)).err
    assert "now dated 2002-08-23" in run("import", "game.csv", "--date", "8/23/2002").out
    assert library() == [("2002-08-23", totals(finished(0)))]


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setattr(CaptureIO, "isatty", lambda _: True)


@pytest.mark.usefixtures("screen")
@pytest.mark.parametrize(
    ("keys", "games"), [("Ann;y;2002;;", 1), ("Ann;;", 0), ("Ann;", 0)], ids=["yes", "Enter", "leaving"]
)
def test_check_offers_to_save_and_asks_nothing_twice(sit, keys, games):
    assert sit(keys, "check", write("Book1.csv", finished(0).players[0], is_named=False)).status == 0
    assert library() == [("2002", {"Ann": finished(0).players[0].sheet.total})] * games


@pytest.mark.usefixtures("screen")
def test_check_offers_to_catch_up_and_shows_the_new_cells_on_the_grid(sit):
    seat_at(["fh 1", "ls 1"])
    result = sit("y;y;", "check", write("paper.csv", *game_of("fh; ls; fh; y", TWO).players))
    assert re.search(r"(?m)^ 25>25 [ ·]*│ fh │", Text.from_ansi(result.out).plain)
    assert [each for _, each in library()] == [{"Ann": 50, "Ben": 90}]


def test_check_takes_either_apostrophe_for_a_player(run):
    seat_at(["fh 1"], ("O'Neil", "Ben"))
    sheets = write("paper.csv", *game_of("fh", ("O\u2019Neil", "Ben")).players)
    assert run("check", sheets, "--game", "g", "--json").json["problems"] == []


def results(games):
    rows = (f"{2000 + number},{3000 + number},3500" for number in range(games))
    Path("results.csv").write_text("\n".join(["Date,Ann,Ben", *rows]), encoding="utf-8")
    return "results.csv"


def test_a_disk_that_fills_says_how_many_games_were_saved(run, monkeypatch):
    def replace(draft, target, real=os.replace):
        if len(list(games_folder().glob("*.mega"))) == 3:
            raise OSError(errno.ENOSPC, "full")
        real(draft, target)

    monkeypatch.setattr(Path, "replace", lambda draft, target: replace(draft, target))
    said = run("import", results(5)).err
    assert "3 games of 5 had been saved" in said
    assert "Nothing was changed" not in said


def test_two_windows_that_import_one_table_save_each_game_once():
    windows = [
        subprocess.Popen([*COMPANION, "import", file], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for file in [results(20)] * 2
    ]
    assert [window.communicate() and window.returncode for window in windows] == [0, 0]
    assert len(library()) == 20


def test_a_plan_that_another_window_carried_out_first_adds_nothing(run):
    made = plan([Document("results.csv", Path(results(3)).read_bytes())], Options(), {})
    run("import", "results.csv")
    assert [action.verdict for action in apply(made)[0].actions] == ["here"] * 3


def test_kept_rows_outlast_a_turn_and_any_that_it_changed_are_shown(run):
    run("play", "Ann")
    run("catch-up", stdin="3\n6\n")
    run("turn", "1s 1 =2")
    assert "Ann: ones 3 ." in run("catch-up", stdin="\ndone").err
    assert library()[0][1] == {"Ann": 8}


@pytest.mark.parametrize(
    "line", ["# Exported: 2021-06-12", "Saved 2021-06-12", "Print date:,2021-06-12", "Created,2021-06-12"]
)
def test_the_day_that_a_file_was_made_is_not_the_games(run, line):
    Path("game.csv").write_text(f"{line}\n{sheets_csv(*finished(0).players)}", encoding="utf-8")
    assert "no date on it" in run("import", "game.csv").err


def test_a_protected_xls_is_told_from_one_with_a_password(run):
    book = xlwt.Workbook()
    book.add_sheet("Ann")
    stream = book.get_biff_data()
    Path("game.xls").write_bytes(stream[:20] + struct.pack("<HH", 0x2F, 2) + b"\1\0" + stream[20:])
    assert "Unprotect Workbook" in run("check", "game.xls").err


@pytest.mark.parametrize("spelt", ["12/25/2004", "25.12.2004", "25 Dec 2004", "December 25, 2004"])
def test_a_result_takes_a_date_as_a_workbook_spells_it(run, spelt):
    run("result", spelt, "Ann=3446")
    assert library() == [("2004-12-25", {"Ann": 3446})]


def test_a_result_with_a_date_that_may_be_two_is_refused(run):
    assert "2004-03-04 or 2004-04-03" in run("result", "3/4/2004", "Ann=3446").err


@pytest.mark.parametrize("suffix", ["xls", "xlsx", "csv"])
def test_a_total_alone_comes_back_from_a_workbook(run, monkeypatch, suffix):
    run("import", SHEETS / "semicolons.csv", "--total", "Ben=3700", "--date", "2002")
    run("export", f"game.{suffix}")
    monkeypatch.setenv("COMPANION_HOME", "other")
    run("import", f"game.{suffix}")
    assert library() == [("2002", {"Ann": 3592, "Ben": 3700})]


def test_the_second_releases_csv_keeps_a_player_who_has_only_a_total(run):
    result = run("import", FORMATS / "sheet-1-and-total.csv")
    assert "missing" not in result.out + result.err
    assert [totals for _, totals in library()] == [{"Ann": 3368, "Ben": 3466}]


def test_a_tab_of_the_second_releases_workbook_saved_as_text_still_lacks_the_other_sheet(run):
    ticked = "Then the veto," + "\u25a0 " * 20
    text = (FORMATS / "sheet-1-and-total.csv").read_text(encoding="utf-8").replace("Then the veto,", ticked)
    Path("tab.csv").write_text(text, encoding="utf-8")
    assert "Ben's sheet is missing" in run("check", "tab.csv").out


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("arrow.ods", "Ann  4082"),
        ("d1904-serial.xlsx", "Saved as 2002-08-23"),
        ("columns-lettered-early-game.xlsx", "round 16"),
        (
            "columns-in-two-halves.xlsx",
            "columns from 7 on stand in a block of their own; move them to the right of the others.\n",
        ),
        ("upper-and-lower-side-by-side.xlsx", "sections stand apart"),
    ],
)
def test_odd_workbooks_are_read_or_refused_with_their_true_cause(run, name, said):
    assert said in "".join(run("import", CASES / name)[1:])


def test_nothing_below_the_cli_names_a_flag():
    named = []
    for path in (ROOT / "companion").rglob("*.py"):
        if "cli" not in path.parts[len(ROOT.parts) :] and path.name not in ("train.py", "_api.py"):
            texts = (node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant))
            named += [text for text in texts if isinstance(text, str) and re.search(r"(?<![\w-])--[a-z]{3}", text)]
    assert named == []


def test_a_date_that_was_answered_stands_though_an_extra_round_is_still_to_play(sit):
    sit("2002-08;0;0;;;;;", "import", SHEETS / "finished.xls")
    assert not folder.open_game(None).record.game.is_over
    assert [day for day, _ in library()] == ["2002-08"]


def test_quit_at_a_question_saves_nothing(sit):
    assert sit("quit;2002;;;;", "import", SHEETS / "finished.xls").status != 0
    assert library() == []


@pytest.mark.usefixtures("screen")
def test_a_catch_up_shows_both_sheets_within_24_lines(sit):
    seat_at(["fh 1", "ls 1"])
    out = sit("n;", "catch-up", write("paper.csv", *game_of("fh; ls; fh; y", TWO).players)).out
    assert [line.count(">") for line in out.splitlines() if " fh " in line] == [1]
    assert len(out.splitlines()) <= 24


def test_one_sheet_alone_has_no_winner(run):
    assert "wins" not in run("check", write("ann.csv", finished(0).players[0])).out


def test_a_row_of_a_table_is_not_called_out_as_a_game_just_over(run):
    assert "Ben 3500, Ann 3000. Ben wins with 3500, by 500.\n" in run("check", results(2)).out


def test_of_several_games_each_is_headed_by_its_file_and_its_date(run):
    write("box/a.csv", *finished(0).players, day="2002-08-23")
    shutil.copy(SHEETS / "impossible-values.xlsx", "box")
    out = run("check", "box").out
    assert "a.csv: 2002-08-23\n" in out
    assert "\nimpossible-values.xlsx, " in out


def test_enter_at_a_question_with_no_suggestion_is_answered(sit):
    assert "Type an answer" in sit(";", "import", write("Book1.csv", finished(0).players[0], is_named=False)).err


def test_an_unclear_date_is_asked_about_in_words():
    [question] = plan([Document("old.csv", b"Date,Ann\n3/4/2001,3446")], Options(), {}).questions
    assert question.prompt == "Is that 3 April 2001, and not 4 March 2001? (y/n)"
