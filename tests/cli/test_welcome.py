"""Everything from the welcome, with no command typed."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from companion.cli.menu import actions
from companion.record import folder
from helpers import SHEETS

#: The menu's numbers with no game yet, and with one under way.
NEW, FIRST_BLANK, FIRST_CHECK, FIRST_ADD, FIRST_FOLDER = range(1, 6)
GO_ON, REMATCH, ANOTHER, BLANK, PRINT, CATCH_UP, CHECK, ADD, RECORDS, FOLDER = range(1, 11)


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(actions, "_launch", lambda path: paths.append(Path(path)))
    return paths


@pytest.fixture
def game(run):
    run("play", "Ann", "Ben", "--rule", "columns=1", "--game", "saturday", stdin="fh")


def welcomes(result):
    return result.out.count("  A new game\n")


def totals():
    return [player.sheet.total for player in folder.open_game(None).record.game.players]


def test_a_first_game_is_a_few_enters_away(sit):
    sit(";Ann, Ben;;fh;")
    assert totals() == [25, 0]


@pytest.mark.parametrize("word", ["s", "help", "play", "77", "lost.xls"])
def test_a_slip_at_the_first_welcome_is_not_taken_for_a_name(sit, word):
    assert "Type a number from 1 to 5" in sit(f"{word};").err


def test_quit_at_the_table_goes_back_to_the_welcome(sit):
    assert "Go on with" in sit(f"{NEW};Ann;;fh;quit;").out


@pytest.mark.parametrize("keys", ["quit;", "q;", "\x03", f"{NEW};Ann;;\x03"])
def test_leaving_is_no_error(sit, keys):
    result = sit(f"{keys}{FIRST_FOLDER};")
    assert result.status == 0
    assert welcomes(result) == 1


def test_ctrl_c_at_a_question_goes_back_to_the_welcome(sit):
    assert welcomes(sit(f"{FIRST_BLANK};\x03")) == 2


def test_blank_sheets_are_made_and_opened(sit, opened, tmp_path):
    result = sit(f"{FIRST_BLANK};s;2;;")
    assert opened == [(tmp_path / "Blank sheets.pdf").resolve()]
    assert round(PdfReader(opened[0]).pages[0].mediabox.width) == 595
    assert welcomes(result) == 2


def test_a_file_made_earlier_is_never_replaced(sit, opened, tmp_path):
    (tmp_path / "Blank sheets.xls").write_bytes(b"scores")
    sit(f"{FIRST_BLANK};;3;n;")
    assert (tmp_path / "Blank sheets.xls").read_bytes() == b"scores"
    assert (tmp_path / "Blank sheets 2.xls").exists()
    assert opened == []


@pytest.mark.usefixtures("game")
def test_a_game_is_printed(sit, opened):
    sit(f"{PRINT};;;")
    assert "Ann" in PdfReader(opened[0]).pages[0].extract_text()


@pytest.mark.parametrize("keys", [f"{FIRST_CHECK};{{}};;", "{};;", f"{FIRST_CHECK};nothing.xls;{{}};;"])
@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}' "])
def test_a_file_typed_or_dragged_in_is_checked(sit, tmp_path, keys, form):
    path = shutil.copy(SHEETS / "finished.xls", tmp_path / "last week.xls")
    result = sit(keys.format(form.format(path)))
    assert "No errors" in result.out
    assert welcomes(result) == 2


def test_a_wildcard_with_spaces_needs_no_quotes(sit, tmp_path):
    shutil.copy(SHEETS / "finished.xls", tmp_path / "last week.xls")
    assert "No errors" in sit(f"{FIRST_CHECK};last w*.xls;;").out


def test_a_missing_file_is_named_whole(sit):
    assert "There is no file last week.xls." in sit(f"{FIRST_CHECK};last week.xls;").err


def test_a_file_that_cannot_be_read_leaves_the_welcome_standing(sit, tmp_path):
    (tmp_path / "notes.xls").write_bytes(b"milk")
    result = sit(f"{FIRST_ADD};notes.xls;;")
    assert "notes.xls" in result.err
    assert welcomes(result) == 2


def test_a_game_is_added_from_its_sheets(sit):
    assert "See the record book" in sit(f'{FIRST_ADD};"{SHEETS / "finished.xls"}";;;;').out


def test_a_game_is_typed_in_from_paper(sit):
    sit(f"{FIRST_ADD};;Ann;1;3;6;" + ".;" * 12 + ";;;")
    assert totals() == [9]


@pytest.mark.usefixtures("game")
def test_a_game_is_caught_up_from_a_file(run, sit):
    run("turn", "ls")
    run("export", "later.csv")
    run("undo")
    sit(f"{CATCH_UP};later.csv;;;y;;")
    assert totals() == [25, 40]


@pytest.mark.usefixtures("game")
def test_the_record_book_is_shown_and_printed(run, sit, opened):
    run("result", "2002", "Ann=3100", "Ben=2900")
    assert "3,100" in sit(f"{RECORDS};y;;;").out.replace("3100", "3,100")
    assert [path.name for path in opened] == ["Record book.pdf"]


def test_the_folder_of_sheets_is_opened(sit, opened, tmp_path):
    sit(f"{FIRST_FOLDER};")
    assert opened == [tmp_path.resolve()]


@pytest.mark.parametrize("launch", [lambda _: 1, lambda path: open(f"{path}/missing", "rb")], ids=["status", "error"])  # noqa: SIM115
def test_with_no_program_for_a_file_its_place_is_given(sit, monkeypatch, tmp_path, launch):
    monkeypatch.setattr(actions, "_launch", launch)
    assert f"no program to open it with. It is at {tmp_path.resolve()}" in sit(f"{FIRST_FOLDER};;").err
