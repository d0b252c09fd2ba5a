"""Backups make themselves, and none replaces the only good copy of a game."""

import shutil
import zipfile
from pathlib import Path

import pytest

from companion.files.days import Day
from companion.record import backups
from helpers import FORMATS, ROOT, library, turns_of

RESULT = ("result", "2002", "Ann=3446", "Ben=3466")


@pytest.fixture
def on_day(monkeypatch):
    return lambda day: monkeypatch.setattr(Day, "today", lambda: Day(day))


def days_in(folder):
    return [path.name[13:23] for path in sorted(Path(folder).glob("*.zip"))]


def games_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name[6:]: archive.read(name) for name in archive.namelist() if name.startswith("games/")}


def latest(home):
    return games_in(max((home / "backups").iterdir()))


def test_a_day_of_play_has_one_backup_made_at_its_first_turn(run, home, on_day):
    run("play", "Ann", "--game", "g")
    for day in ("2020-01-01", "2020-01-02"):
        on_day(day)
        run("show")
        assert day not in days_in(home / "backups")
        run("turn", "fh")
        after_one_turn = (home / "g.mega").read_bytes()
        run("turn", "ls")
        assert latest(home) == {"g.mega": after_one_turn}
    assert days_in(home / "backups") == ["2020-01-01", "2020-01-02"]


def test_a_game_s_end_and_added_games_renew_the_day_s_backup(run, home):
    run("play", "Ann", "--rule", "columns=1", "--game", "g", stdin="\n".join(["y", *[f"zero {n}s" for n in "123456"]]))
    run("play", stdin="\n".join(f"zero {row}" for row in ["3k", "4k", "fh", "ss", "sp", "ls", "c"]))
    assert latest(home) == {"g.mega": (home / "g.mega").read_bytes()}
    run(*RESULT)
    assert len(latest(home)) == 2
    run("import", ROOT / "samples" / "finished.xls")
    assert len(latest(home)) == 3


def test_old_backups_are_thinned_to_the_latest_and_one_for_each_month(run, home, on_day):
    run("backup", "--to", "stick")
    run("play", "Ann")
    march = [f"2020-03-{day:02}" for day in range(1, 11)]
    for day in ("2019-12-05", "2019-12-31", "2020-01-01", "2020-02-03", "2020-02-09", *march):
        on_day(day)
        run("turn", "fh")
        run("undo")
    assert days_in(home / "backups") == days_in("stick") == ["2019-12-31", "2020-01-01", "2020-02-09", *march[3:]]


def test_a_missing_stick_stops_no_game_and_the_last_copy_is_named(run, home, on_day):
    on_day("2020-01-01")
    run("play", "Ann")
    assert run("backup", "--to", "stick").status == 0
    Path("stick").rename("drawer")
    on_day("2020-01-05")
    played = run("turn", "fh")
    assert (played.status, library()[0][1]) == (0, {"Ann": 25})
    for said in (played.err, run("games").out, run("backup").out):
        assert "The last outside copy was made on 2020-01-01." in said
    assert not Path("stick").exists()
    Path("drawer").rename("stick")
    run(*RESULT)
    assert days_in("stick") == ["2020-01-01", "2020-01-05"]


def test_a_backup_that_cannot_be_written_stops_no_game(run, home):
    run("play", "Ann")
    (home / "backups").write_bytes(b"a file is in the way")
    assert "backup could not be made" in run("turn", "fh").err
    assert library()[0][1] == {"Ann": 25}


def test_a_new_laptop_leaves_the_old_one_s_backups_alone_and_takes_the_stick_s_folder(run, monkeypatch, tmp_path):
    run(*RESULT)
    run("backup", "--to", "stick")
    [old] = Path("stick").iterdir()
    before = old.read_bytes()
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    assert run("import", "stick").status == 0
    assert library() == [("2002", {"Ann": 3446, "Ben": 3466})]
    run("discard")
    run("backup", "--to", "stick")
    assert old.read_bytes() == before


def test_the_second_place_can_be_dropped_and_is_never_the_games_folder(run, home):
    run("play", "Ann")
    assert run("backup", "--to", home / "inside").status == run("backup", "--to", "no/such/stick").status == 2
    run("backup", "--to", "stick")
    shutil.rmtree("stick")
    assert run("backup", "--only-here").status == 0
    assert run(*RESULT).err == ""


def test_the_first_format_of_the_second_place_still_opens(run, home):
    home.mkdir()
    shutil.copy(FORMATS / "backup-place-1.json", home / "backup-place.json")
    assert "stick, which is not there now. The last outside copy was made on 2026-12-30." in run("games").out


@pytest.mark.parametrize("fault", ["edited", "unplugged"])
@pytest.mark.parametrize("copies_left", ["the spare", "only the zip that is replaced"])
def test_a_damaged_game_is_named_and_its_good_copy_is_kept(run, home, fault, copies_left):
    run("play", "Ann", "Ben", "--game", "./sat.mega", stdin="\n".join(turns_of("full-game")[:4]))
    run(*RESULT)
    run("backup", "b.zip")
    good = Path("sat.mega").read_bytes()
    if fault == "edited":
        Path("sat.mega").write_bytes(good + b"Ann: nonsense\n")
    else:
        Path("sat.mega").unlink()
    if copies_left != "the spare":
        shutil.rmtree(home / ".spares")
        shutil.rmtree(home / "backups")
    result = run("backup", "b.zip", "--force")
    assert (result.status, "sat.mega is" in result.err, "Wrote 1 game " in result.out) == (1, True, True)
    assert games_in("b.zip")["sat.mega"] == good


def test_a_game_with_any_name_comes_back(run, home, monkeypatch, tmp_path):
    for player, name in (("Ann", ".hidden"), ("Ben", "~$sat"), ("Cy", "./recent.txt")):
        run("play", player, "--game", name, stdin="y")
    run("backup", "b.zip")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    run("import", "b.zip")
    assert sorted(name for _, totals in library() for name in totals) == ["Ann", "Ben", "Cy"]


def test_no_backup_is_written_that_could_not_be_read(run, monkeypatch):
    for name in "abc":
        run("play", "Ann", "--game", name)
    monkeypatch.setattr(backups, "MOST_FILES", 2)
    assert run("backup", "b.zip").status == 2
    assert not Path("b.zip").exists()


def test_a_zip_may_hold_more_files_than_a_folder(run, monkeypatch):
    for name in "abc":
        run("play", "Ann", "--game", name)
    run("backup", "b.zip")
    monkeypatch.setattr("companion.table.intake.documents.MOST_FILES", 2)
    assert run("import", "b.zip").status == 0
    assert backups.MOST_FILES > 5_001
