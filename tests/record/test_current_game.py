"""No failure of the bookkeeping sends a turn to another game, and the cache never disagrees with a record."""

import os
import sys

import pytest

from companion.files.writing import SaveError
from companion.record import recent
from helpers import SHEETS, process


def totals(run):
    return {game["name"]: game["players"][0]["total"] for game in run("games", "--json").json["games"]}


@pytest.fixture
def old(run):
    run("play", "Ann", "--game", "old")


@pytest.fixture
def unwritable(monkeypatch):
    """Make saving fail for the files with these names."""

    def unwritable(*names):
        def save(path, data, real=recent.save):
            if path.name in names:
                raise SaveError(f"Could not save {path}.")
            real(path, data)

        monkeypatch.setattr(recent, "save", save)

    return unwritable


@pytest.mark.usefixtures("old")
def test_a_new_game_takes_the_turns_when_the_list_cannot_be_written(run, unwritable):
    unwritable("recent.txt")
    run("play", "Cy", "--game", "new")
    run("turn", "fh")
    assert totals(run) == {"old": 0, "new": 25}


@pytest.mark.usefixtures("old")
def test_the_list_takes_over_again_once_it_can_be_written(run, unwritable, monkeypatch):
    real = recent.save
    unwritable("recent.txt")
    run("play", "Cy", "--game", "new")
    monkeypatch.setattr(recent, "save", real)
    run("play", "--game", "old")
    run("turn", "fh")
    assert totals(run) == {"old": 25, "new": 0}


@pytest.mark.usefixtures("old")
@pytest.mark.parametrize("words", [["play", "Cy"], ["import", SHEETS / "half-played.xlsx"]])
def test_no_game_is_started_when_nothing_can_be_noted(run, unwritable, words):
    unwritable("recent.txt", "recent-spare.txt")
    assert run(*words).status == 2
    assert totals(run) == {"old": 0}


@pytest.mark.usefixtures("old")
def test_no_turn_goes_to_a_game_that_cannot_be_noted(run, unwritable):
    run("play", "Cy", "--game", "new")
    unwritable("recent.txt", "recent-spare.txt")
    assert "later turns would go to new" in run("turn", "fh", "--game", "old").err
    assert totals(run) == {"old": 0, "new": 0}


def test_a_game_kept_elsewhere_needs_no_games_folder(run, home):
    home.write_bytes(b"a file is in the folder's way")
    assert run("play", "Ann", "--game", "./g.mega", stdin="fh").status == 0
    assert run("show", "--game", "./g.mega", "--json").json["players"][0]["total"] == 25


@pytest.mark.usefixtures("old")
@pytest.mark.parametrize("damage", [b"", b"\0" * 40, b"\r\n"])
def test_a_damaged_list_is_not_taken_for_an_empty_one(run, home, damage):
    run("play", "Cy", "--game", "./away.mega")
    (home / "recent.txt").write_bytes(damage)
    assert "--game" in run("turn", "fh").err
    assert totals(run) == {"old": 0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_list_opens_as_the_first_release_or_notepad_saved_it(run, home, encoding):
    run("play", "Jos\u00e9", "--game", "jos\u00e9")
    run("play", "Ann", "--game", "old")
    (home / "recent.txt").write_text("old.mega\r\njos\u00e9.mega\r\n", encoding=encoding)
    assert run("show", "--json").json["next"] == "Jos\u00e9"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes file names for ASCII")
@pytest.mark.parametrize("starts_in_ascii", [False, True])
def test_an_accent_in_a_game_s_name_survives_an_ascii_locale(run, starts_in_ascii):
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process("play", "Jos\u00e9", env=plain if starts_in_ascii else None)
    assert process("turn", "fh", env=plain).status == 0
    assert run("show", "--json").json["players"][0]["total"] == 25
    assert process("games", "--json", env=plain).json["games"][0]["name"].endswith("jos\u00e9")


def test_a_game_kept_elsewhere_is_listed_as_missing_until_it_is_discarded(run, tmp_path):
    run("play", "Ann", "--game", "./away.mega")
    (tmp_path / "away.mega").unlink()
    assert run("games", "--json").json["missing"] == [{"path": str((tmp_path / "away.mega").resolve())}]
    assert "Missing" in run("games").out
    run("discard", "--game", "./away.mega")
    assert run("games", "--json").json["missing"] == []


@pytest.mark.usefixtures("old")
def test_the_cache_sees_an_edit_that_keeps_a_file_s_size_and_time(run, home):
    run("turn", "c =20")
    assert totals(run) == {"old": 20}
    path = home / "old.mega"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"=20", b"=21"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert totals(run) == {"old": 21}


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:90], lambda data: data.replace(b"3446", b"9")])
def test_a_spoilt_cache_changes_no_figure(run, home, spoil):
    run("result", "2002", "Ann=3446", "Ben=3466")
    figures = run("stats", "--json").json
    cache = home / ".summaries.cache"
    cache.write_bytes(spoil(cache.read_bytes()))
    assert run("stats", "--json").json == figures


def test_a_record_is_read_only_once(run, monkeypatch):
    run("import", SHEETS / "finished.xls")
    figures = run("stats", "--json").json
    monkeypatch.setattr("companion.record.history.cache.read_record", None)
    assert run("stats", "--json").json == figures


@pytest.mark.usefixtures("old")
def test_a_folder_in_the_list_s_place_costs_no_game_its_turns(run, home):
    (home / "recent.txt").unlink()
    (home / "recent.txt").mkdir()
    run("play", "Cy", "--game", "./away.mega")
    assert run("turn", "fh").out.startswith("Cy: 25")
