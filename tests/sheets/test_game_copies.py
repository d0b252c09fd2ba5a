"""`export game.mega` copies a whole game."""

from pathlib import Path

import pytest


@pytest.fixture
def copy(run):
    run("play", "Ann", "Ben", "--game", "ours.mega", stdin="66644 fh\n12345 ls\nundo\n")
    run("export", "copy.mega")
    return Path("copy.mega")


def test_the_copy_is_the_whole_record(copy):
    assert copy.read_bytes() == Path("ours.mega").read_bytes()


def test_play_goes_on_in_the_game_and_not_in_its_copy(run, copy):
    before = copy.read_bytes()
    assert run("turn", "y").status == 0
    assert copy.read_bytes() == before


def test_an_earlier_copy_needs_force(run, copy):
    run("turn", "y")
    result = run("export", copy)
    assert result.status == 2
    assert "--force" in result.err


@pytest.mark.parametrize(("mark", "newline"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_force_updates_an_earlier_copy(run, copy, mark, newline):
    copy.write_bytes(mark + newline.join(copy.read_bytes().splitlines()) + newline)
    run("turn", "y")
    run("export", copy, "--force")
    assert copy.read_bytes() == Path("ours.mega").read_bytes()


def test_a_copy_that_was_played_on_is_never_replaced(run, copy):
    run("turn", "y", "--game", copy)
    played_on = copy.read_bytes()
    result = run("export", copy, "--force", "--game", "ours.mega")
    assert result.status == 2
    assert "never replaced" in result.err
    assert copy.read_bytes() == played_on


@pytest.mark.usefixtures("copy")
def test_one_players_part_of_a_record_is_refused(run):
    result = run("export", "ann.mega", "--player", "Ann")
    assert result.status == 2
    assert "--player" in result.err
    assert not Path("ann.mega").exists()


@pytest.mark.usefixtures("copy")
def test_an_unknown_suffix_names_the_record_among_the_formats(run):
    assert ".csv or .mega" in run("export", "game.doc").err
