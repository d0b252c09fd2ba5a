"""A record that a power cut or a sync program has spoilt comes back. One that was edited wrongly is left alone."""

import shutil
from pathlib import Path

import pytest

from companion.record import folder
from helpers import house

TURNS = "66644 fh\n12345 ls  # lucky\n66666 y\n12344 ss"
SPOILS = {
    "empty": lambda data: b"",
    "all NULs": lambda data: bytes(len(data)),
    "NULs after its end": lambda data: data + bytes(4096),
    "one NUL after its end": lambda data: data + b"\0",
    "its last line NULs": lambda data: data[:-20] + bytes(20),
    "NULs from inside a comment": lambda data: data[: data.index(b"ucky")].ljust(len(data), b"\0"),
    "NULs in the middle": lambda data: data[:-70] + bytes(30) + data[-40:],
}


@pytest.fixture
def game(run, home):
    run("play", "Ann", "Ben", "--game", "sat", stdin=TURNS)
    return home / "sat.mega"


def totals(result):
    return [player["total"] for player in result.json["players"]]


@pytest.mark.parametrize("spoil", SPOILS.values(), ids=SPOILS)
def test_a_damaged_game_comes_back_and_its_last_turn_is_named_once(run, game, home, spoil):
    whole = game.read_bytes()
    game.write_bytes(spoil(whole))
    shown = run("show", "--json")
    assert totals(shown) == [75, 70]
    assert "The last turn is now Ben's 30 in Small Straight, column 1, in round 2." in shown.err
    assert game.read_bytes() == whole
    assert [path.read_bytes() for path in (home / "damaged").iterdir()] == [spoil(whole)]
    assert run("show").err == ""


@pytest.mark.parametrize("words", [["games"], ["stats"], ["backup", "b.zip"], ["turn", "fh"], ["play"]])
def test_whatever_meets_it_first_puts_it_right_and_says_so(run, game, words):
    whole = game.read_bytes()
    game.write_bytes(b"")
    result = run(*words)
    assert (result.status, "sat was damaged" in result.err + result.out) == (0, True)
    assert game.read_bytes().startswith(whole)


def test_a_game_kept_elsewhere_and_one_with_no_turn_have_spares_too(run):
    run("play", "Cy", "--game", "./stick.mega")
    Path("stick.mega").write_bytes(bytes(99))
    assert run("show", "--json").json["next"] == "Cy"


def test_with_its_spare_spoilt_too_it_comes_back_from_the_latest_backup(run, game, home):
    run("backup")
    for path in (game, *(home / ".spares").iterdir()):
        path.write_bytes(bytes(500))
    assert totals(run("show", "--json")) == [75, 70]


def test_with_no_copy_at_all_its_whole_steps_are_kept_and_half_a_correction_is_not(run, game, home):
    run("fix", "Ann", "fh", "1", "66644", "3k")
    shutil.rmtree(home / ".spares")
    shutil.rmtree(home / "backups")
    data = game.read_bytes()
    game.write_bytes(data[: data.index(b"  now")] + bytes(50))
    assert totals(run("show", "--json")) == [75, 70]


def test_with_nothing_to_go_by_it_is_called_damaged_and_left(run, home):
    home.mkdir()
    (home / "old.mega").write_bytes(bytes(300))
    for words in (["show"], ["check", home / "old.mega"]):
        assert "is damaged" in run(*words).err
    assert (home / "old.mega").read_bytes() == bytes(300)


@pytest.mark.parametrize("edit", [(b"66666", b"66665"), (b"mega-yahtzee 1", b"mega")])
def test_a_wrong_edit_is_refused_and_left_as_it_is(run, game, home, edit):
    game.write_bytes(edited := game.read_bytes().replace(*edit))
    assert run("turn", "fh").status != 0
    assert game.read_bytes() == edited
    assert not (home / "damaged").exists()


def test_a_record_in_utf_16_is_not_taken_for_damaged(run, game, home):
    game.write_bytes((game.read_text(encoding="utf-8") + "Ann: 66644 3k 1\n").encode("utf-16"))
    assert totals(run("show", "--json")) == [101, 70]
    assert not (home / "damaged").exists()


@pytest.mark.parametrize("damage", [b"", bytes(60)])
def test_damaged_house_rules_do_not_turn_into_the_standard_ones(run, home, damage):
    folder.keep_rules(house(bonus=35))
    (home / "house-rules.toml").write_bytes(damage)
    assert "house-rules.toml was damaged" in run("play", "Ann").err
    assert folder.open_game(None).record.game.rules.bonus == 35


def test_a_read_that_windows_refuses_for_a_moment_is_tried_again(run, game, monkeypatch):
    refusals, really_open = [PermissionError(13, "in use")] * 2, Path.open

    def busy(path, *arguments):
        if path == game and refusals:
            raise refusals.pop()
        return really_open(path, *arguments)

    monkeypatch.setattr(Path, "open", busy)
    assert totals(run("show", "--json")) == [75, 70]
