import os
import subprocess
import sys

import pytest

import companion
from companion.cli.registry import COMMANDS
from helpers import RECORDS, answer, process, turns_of


def test_the_full_game_over_two_sittings(run):
    turns = turns_of("full-game")
    first = run("play", "Ann", "Ben", stdin="\n".join(turns[:150]))
    second = run("play", stdin="\n".join(line.partition(":")[2] for line in turns[150:]))
    confirmed = [
        line.split(":")[0] for line in (first.out + second.out).splitlines() if line.startswith(("Ann:", "Ben:"))
    ]
    assert confirmed == [line.split(":")[0] for line in turns]
    assert first.out.count("Surplus") == 2
    assert "The last turns" in second.out
    assert "assumed" in first.err
    for news in (
        "Jinx!",
        "Perfect!",
        "Mega Yahtzee!",
        "Joker!",
        "Advantages",
        "Extra rounds: Ann 2 and Ben 1",
        "can replace",
        "Ann wins with 3592",
    ):
        assert news in first.out + second.out
    assert run("show", "--json").json["players"] == answer("full-game")["players"]
    assert len(run("log").out.splitlines()) == len(turns) + 1


def test_sinkholes_and_needs_are_called_out(run):
    out = run("play", "Ann", stdin="55551 5s\nzero 1s\n2s 12 =4\n4s 12 =12\n6s 12 =18").out
    assert "surplus +5 (a surplus goes from the right)" in out
    assert "Sinkhole!" in out
    assert "column 12 needs three 3s" in out


@pytest.mark.parametrize(
    ("bad", "status"),
    [("66643 fh", 1), ("ful", 2), ("66644", 2), ("Ann: fh", 1), ("undo 5", 1), ("export", 2), ("play Cy", 2)],
)
def test_piped_lines_stop_at_the_first_refusal(run, bad, status):
    assert run("play", "Ann", "Ben", stdin=f"fh\n{bad}\nls\n").status == status
    assert [player["total"] for player in run("show", "--json").json["players"]] == [25, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_pieces_commands_and_comments_can_be_piped(run, home, encoding):
    lines = "Zoë: 66421 mcguffin\r\njinx\r\n66644 fh # lucky\r\n\r\nborrow\r\n44444 y\r\nundo\r\nredo\r\nexport g.csv"
    assert run("play", "Zoë", "--rule", "mcguffin-rounds=1", stdin=lines.encode(encoding)).status == 0
    text = next(home.glob("*.mega")).read_text(encoding="utf-8")
    assert "Zoë: 66421 mcguffin jinx 66644 full-house 1  # lucky\nZoë: borrow 44444 yahtzee 1\n" in text


@pytest.mark.parametrize(
    ("lines", "saved"),
    [
        ("jinx;66421 66235 66235 66661 6s 3", "jinx 66421 66235 66235 66661 sixes 3"),
        ("jinx;66661 6s 3", "jinx 66661 sixes 3"),
        ("66421 66+235 66+235 jinx;66+661 6s 3", "66421 66+235 66+235 jinx 66+661 sixes 3"),
        ("66421 66235 66235 jinx;66661 6s 3", "jinx 66661 sixes 3"),
        ("jinx;borrow;66661 6s 3", "jinx borrow 66661 sixes 3"),
        ("jinx;cancel;66661 6s 3", "66661 sixes 3"),
    ],
)
def test_a_called_jinx_is_saved_in_its_turn(run, home, lines, saved):
    assert run("play", "Ann", "--rule", "mcguffin-rounds=0", stdin=lines.replace(";", "\n")).status == 0
    assert next(home.glob("*.mega")).read_text(encoding="utf-8").endswith(f"Ann: {saved}\n")


def test_a_jinx_is_refused_as_soon_as_it_is_called_on_a_shortened_turn(run):
    result = run("play", "Ann", "--rule", "mcguffin-rounds=0", stdin="borrow y\njinx\nfh")
    assert result.status == 1
    assert '"jinx": A jinx needs a second and a third roll' in result.err


def test_a_jinx_alone_is_no_turn(run):
    run("play", "Ann")
    result = run("turn", "jinx")
    assert result.status == 2
    assert "nothing was written" in result.err


def test_a_refusal_quotes_the_line_and_lists_what_fits(run):
    run("play", "Ann")
    before = run("show", "--json").json
    refused = run("turn", "66643", "fh")
    assert refused.status == 1
    assert refused.out == ""
    assert [
        words
        for words in ('"66643 fh"', "not a Full House", "3k =25", "6s =18", "chance =25", "zero ROW")
        if words not in refused.err
    ] == []
    assert " 25 in Full House, column 1" in run("turn", "66644").out
    assert run("show", "--json").json == before


def test_odd_file_names_at_the_table(run, tmp_path):
    assert run("play", "Ann", stdin='export "a #2.csv"  # a comment\nexport ~game.csv').status == 0
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["a #2.csv", "~game.csv"]


def test_the_rules_card_follows_the_house_rules(run):
    run("play", "Ann", "--rule", "mcguffin-rounds=0")
    assert "R3 McGuffin. Not used in this game." in run("rules").out


def test_users_text_is_never_markup(run):
    names = ["[red]", "{x}", "[/b]", "<b>"]
    out = run("play", *names, stdin="fh\n" * 4).out + run("games").out + run("review").out + run("log").out
    assert [name for name in names if not (out.count(name) > 4)] == []


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_an_old_console_gets_plain_characters(encoding):
    result = process(
        "play", "Łukasz", "李", stdin="fh\nhint 66421\nreview\n", env={**os.environ, "PYTHONIOENCODING": encoding}
    )
    assert result.status == 0
    assert "Lukasz: 25 in Full House" in result.out
    assert "Full House    |" in result.out


def test_sheets_stand_side_by_side_when_there_is_room(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "140")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)  # an old console keeps a column back
    lines = run("show", "--game", RECORDS / "full-game.mega").out.splitlines()
    assert lines[1].split()[0] == "Ann"
    assert lines[1][71:74] == "Ben"
    assert max(map(len, lines)) == 140


def test_bare_companion_with_no_terminal_says_how_to_go_on(run):
    assert "companion play Ann Ben" in run().out
    run("play", "Ann", stdin="fh")
    assert "To do it: companion play --game" in run().out


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(run, command):
    assert f"Example: companion {command}" in run(*filter(None, [command, "--help"])).out


def test_version_and_completion(run):
    assert run("--version").out == f"companion {companion.__version__}\n"
    run("play", "Ann", "--game", "saturday")
    for words, offered in (("companion ex", "export"), ("companion show --game sa", "saturday")):
        asked = {"_COMPANION_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        assert process(env={**os.environ, **asked}).out.split() == [offered]


@pytest.mark.parametrize("command", ["show", "turn fh", "undo", "games", "play", "--help"])
def test_heavy_libraries_wait_until_they_are_needed(run, command):
    run("play", "Ann", stdin="fh")
    line = [sys.executable, "-X", "importtime", "-m", "companion", *command.split()]
    imports = subprocess.run(line, input="", capture_output=True, encoding="utf-8", check=True).stderr
    assert not [
        name for name in ("numpy", "openpyxl", "reportlab", "prompt_toolkit", "xlrd", "xlwt") if name in imports
    ]


def test_an_unforeseen_fault_shows_no_traceback(run, monkeypatch):
    monkeypatch.delenv("COMPANION_DEBUG")
    monkeypatch.setattr("companion.record.folder.all_games", lambda: 1 / 0)
    result = run("games")
    assert result.status == 2
    assert "ZeroDivisionError" in result.err
    assert "Traceback" not in result.err
