"""What Windows does differently. Except where a test says so, these run on any system."""

import os
import shutil
import subprocess
import sys

import pytest

from companion.files.typed_words import split_words
from helpers import COMPANION, SHEETS


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr("companion.files.names.ON_WINDOWS", True)


@pytest.fixture
def two_sheets(tmp_path):
    shutil.copy(SHEETS / "finished.xls", tmp_path / "Game [2].xls")
    shutil.copy(SHEETS / "wrong-bonus.xls", tmp_path / "Game 2.xls")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "home")


@pytest.mark.usefixtures("two_sheets")
def test_brackets_in_an_output_are_no_wildcard(run, tmp_path):
    run("play", "Ann")
    assert run("export", "Game [2].xls", "--force").status == 0
    assert (tmp_path / "Game 2.xls").read_bytes() == (SHEETS / "wrong-bonus.xls").read_bytes()


@pytest.mark.usefixtures("two_sheets")
@pytest.mark.parametrize(("typed", "status"), [("Game [2].xls", 0), ("*].xl?", 0), ("G* [2].xls", 0), ("* 2.xls", 1)])
def test_an_input_is_the_file_as_typed_or_else_a_wildcard(run, typed, status):
    result = run("check", typed)
    assert result.status == status
    assert ("Game 2.xls, C21" if status else "No errors") in result.out


@pytest.mark.usefixtures("two_sheets")
def test_a_missing_name_with_brackets_is_not_taken_for_another_file(run, tmp_path):
    (tmp_path / "Game [2].xls").unlink()
    result = run("check", "Game [2].xls")
    assert result.status == 2
    assert "There is no file Game [2].xls" in result.err


@pytest.mark.usefixtures("two_sheets")
@pytest.mark.parametrize("line", ['check "Game [2].xls"', "check *].xl?", "check 'Game [2].xls'"])
def test_wildcards_and_quotes_work_at_the_table(run, line):
    assert "No errors" in run("play", "Ann", stdin=line).out


def test_a_wildcard_passes_over_excels_mark_on_an_open_workbook(run, tmp_path):
    shutil.copy(SHEETS / "half-played.xlsx", tmp_path / "game.xlsx")
    (tmp_path / "~$game.xlsx").write_bytes(b"\x03Ann")
    result = run("import", "*.xlsx", "--yes")
    assert result.status == 0
    assert "~$" not in result.out + result.err
    assert run("show", "--json").json["next"] == "Ben"


@pytest.mark.usefixtures("windows")
def test_a_wildcard_that_matches_nothing_says_so(run):
    assert "No file matches *.xls" in run("check", "*.xls").err


def test_a_games_name_may_start_with_a_tilde(run, home, tmp_path, monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda path: str(path).replace("~", f"{tmp_path}/", 1))
    run("play", "Ann", "--game", "~saturday")
    assert (home / "~saturday.mega").exists()


def test_other_words_are_never_expanded(run, tmp_path, monkeypatch):
    (tmp_path / "Ann").touch()
    monkeypatch.setenv("WHO", "Ben")
    run("play", "A*", "%WHO%", "~")
    assert [player["name"] for player in run("show", "--json").json["players"]] == ["A*", "%WHO%", "~"]


@pytest.mark.parametrize(("typed", "written"), [("~game.csv", "~game.csv"), ("~/game.csv", "me/game.csv")])
def test_only_a_tilde_by_itself_is_the_home_folder(run, tmp_path, monkeypatch, typed, written):
    (tmp_path / "me").mkdir()
    # As Windows does it: ~name is a folder beside the user's own, whether or not there is such a user.
    monkeypatch.setattr(os.path, "expanduser", lambda path: str(path).replace("~", str(tmp_path / "me"), 1))
    run("blank", typed)
    assert (tmp_path / written).exists()


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    "command", [["play", "Ann", "--game"], ["blank"], ["check"], ["simulate", "--games", "1", "--out"]], ids=" ".join
)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("con", "for a device"),
        ("NUL", "for a device"),
        ("aux.pdf", "for a device"),
        ("lpt1/game.pdf", "for a device"),
        ("a:b", "allows none of"),
        ("score 3:2.pdf", "allows none of"),
        ('the "big" one.pdf', "allows none of"),
    ],
)
def test_a_name_that_windows_cannot_use_is_refused_with_its_cause(run, tmp_path, command, name, cause):
    result = run(*command, name)
    assert result.status == 2
    assert cause in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("line", ['export "who won?.pdf"', "export won?", 'show --game "who won?"'])
def test_a_question_mark_in_a_name_is_refused_at_the_table_too(run, line):
    assert "Windows allows none of" in run("play", "Ann", stdin=line).err


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("name", ["console.csv", "com10.csv", "my aux.csv", "Zoë & Ann's #1.csv"])
def test_a_name_that_only_looks_bad_is_written(run, tmp_path, name):
    run("blank", name)
    assert names_in(tmp_path) == [name]


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("player", ["con", "who won?", "a|b", "*"])
def test_any_player_gets_a_game_that_windows_can_name(run, home, player):
    run("play", player)
    [game] = home.glob("*.mega")
    assert run("turn", "fh", "--game", game.stem).out.startswith(f"{player}: 25")


def test_a_name_too_long_for_the_drive_is_no_unexpected_fault(run):
    assert ("that long" if os.name == "nt" else "Could not save") in run("blank", "x" * 300 + ".csv").err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"check C:\Users\Ann\new.xls", ["check", r"C:\Users\Ann\new.xls"]),
        (r'check "C:\My Games\Ann' "'" r's #2.xls" \\pc\b.xls', ["check", r"C:\My Games\Ann's #2.xls", r"\\pc\b.xls"]),
        (r'"C:\a b.jpg""C:\c d.jpg"', [r"C:\a b.jpg", r"C:\c d.jpg"]),
        (r'import "C:\Old games\" --yes', ["import", "C:\\Old games\\", "--yes"]),
        (r'C:\a.jpgC:\b.xlsx"C:\c d.jpg"D:\e.pdf', [r"C:\a.jpg", r"C:\b.xlsx", r"C:\c d.jpg", r"D:\e.pdf"]),
        ('show --game="last week"', ["show", "--game=last week"]),
        ("rename O'Neil 'Mary Jo' D'Arcy", ["rename", "O'Neil", "Mary Jo", "D'Arcy"]),
        (r"'/home/Ann'\''s games/a.jpg' '/b c.jpg'", ["/home/Ann's games/a.jpg", "/b c.jpg"]),
    ],
)
def test_words_at_the_table_keep_their_backslashes_and_lose_their_quotes(line, words):
    assert split_words(line) == words


def test_a_file_dragged_in_on_a_mac_is_one_word(monkeypatch):
    monkeypatch.setattr("companion.files.names.ON_WINDOWS", False)
    assert split_words(r"check /My\ Games/Ann\'s\ \(1\).jpg /b.jpg ") == ["check", "/My Games/Ann's (1).jpg", "/b.jpg"]


def test_a_file_dragged_to_the_table_gets_the_words_to_put_before_it(run):
    assert "Put catch-up before it" in run("play", "Ann", stdin=f'"{SHEETS / "finished.xls"}"').err


def test_play_with_the_null_device_for_a_keyboard_ends():
    done = subprocess.run([*COMPANION, "play", "Ann"], stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert b"Full House" in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize("saved_in", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "José", "Björn", "Hélène", "Iñaki", "François", "Åsa", "O\u2019Brien"])
def test_a_name_piped_from_notepad_reaches_its_player(run, saved_in, name):
    assert f"{name}: 25" in run("play", name, stdin=f"{name}: 66644 fh\r\n".encode(saved_in)).out


@pytest.mark.parametrize(
    ("name", "saved_in"), [("Zoë", "cp437"), ("Иван", "cp866"), ("Michał", "cp852"), ("Zoë", "utf-16-be")]
)
def test_a_name_piped_in_another_encoding_is_read_by_the_flag(run, name, saved_in):
    assert f"{name}: 25" in run("play", name, "--encoding", saved_in, stdin=f"{name}: fh\r\n".encode(saved_in)).out


@pytest.mark.parametrize("command", ["play", "catch-up"])
@pytest.mark.parametrize("piped", ["Zoë: fh 25".encode("cp437"), b"Zo?: fh 25"], ids=["Command Prompt", "PowerShell"])
def test_a_piped_name_that_lost_its_accent_gets_the_way_to_pipe_utf_8(run, command, piped):
    run("play", "Zoë")
    assert "chcp 65001" in run(command, stdin=piped).err


def test_a_plain_unknown_name_gets_no_word_of_encodings(run):
    assert "UTF-8" not in run("play", "Ann", stdin="Cy: fh").err


@pytest.mark.skipif(sys.platform != "win32", reason="needs Command Prompt")
def test_a_turn_echoed_by_command_prompt_reaches_its_player():
    line = f"chcp 65001 >nul && cmd /c echo Zoë: fh| {subprocess.list2cmdline(COMPANION)} play Zoë"
    assert "Zoë: 25" in subprocess.run(line, shell=True, input="", capture_output=True, encoding="utf-8").stdout


@pytest.mark.usefixtures("windows")
def test_installing_completion_on_windows_changes_nothing_and_says_why(run, monkeypatch):
    monkeypatch.setattr("typer.completion.install", lambda **_: pytest.fail("it went on to install"))
    result = run("--install-completion")
    assert result.status == 2
    assert "execution policy" in result.err


@pytest.mark.parametrize("command", [("play", "Ann", "--game", "./a.mega"), ("blank", "a.csv")])
def test_text_files_have_the_line_ends_that_an_old_notepad_needs(run, tmp_path, command):
    run(*command, stdin="fh\nundo\nls")
    assert b"\n" not in (tmp_path / command[-1]).read_bytes().replace(b"\r\n", b"")
