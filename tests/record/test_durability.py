"""Nothing confirmed is lost, shown with real processes."""

import os
import random
import subprocess
import sys
import time

import pytest

from companion.files.writing import save
from companion.record.store import GameFile
from helpers import COMPANION, SHEETS, process, turns_of

pytestmark = pytest.mark.durable
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits or permissions")


@pytest.fixture
def game(run, tmp_path):
    (tmp_path / "games").mkdir()
    run("play", "Ann", "Ben", "--game", tmp_path / "games" / "g.mega")
    return tmp_path / "games" / "g.mega"


def sitting(game):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMPANION, "play", "--game", game], encoding="utf-8", **pipes)


def type_line(child, line):
    """Returns the confirmation, or an empty string if the sitting ended."""
    child.stdin.write(f"{line}\n")
    child.stdin.flush()
    return next((reply for reply in child.stdout if reply.startswith(("Ann:", "Ben:"))), "")


def test_killed_at_any_moment_it_keeps_every_confirmed_entry(game):
    turns, rng = turns_of("full-game"), random.Random(4)
    for _ in range(8):
        saved = len(GameFile(game).record.played)
        with sitting(game) as child:
            assert type_line(child, "\n".join(turns[saved : saved + 30]))
            time.sleep(rng.uniform(0, 0.03))
            child.kill()
            confirmed = 1 + sum(line.startswith(("Ann:", "Ben:")) for line in child.stdout)
        assert len(GameFile(game).record.played) - saved in (confirmed, confirmed + 1)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_killed_in_the_middle_of_a_save_it_has_no_half_written_entry(run, game, step):
    before = game.read_bytes()
    code = f"import os; os.{step} = lambda *_: os._exit(9); from companion.cli.app import main; main()"
    assert subprocess.run([sys.executable, "-c", code, "turn", "fh"]).returncode == 9
    assert game.read_bytes() == before
    assert run("turn", "fh").status == 0


@pytest.mark.parametrize(("line", "saved"), [("c ={}", 10), ("Ann: c ={}", 1)])
def test_ten_turns_at_once_are_each_saved_or_refused(game, line, saved):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    children = {score: subprocess.Popen([*COMPANION, "turn", line.format(score)], **quiet) for score in range(15, 25)}
    accepted = [score for score, child in children.items() if child.wait() == 0]
    assert sorted(played.score for played in GameFile(game).record.played) == accepted
    assert len(accepted) == saved


def test_a_sitting_that_is_out_of_date_never_gives_a_turn_to_the_wrong_player(run, game):
    with sitting(game) as child:
        assert type_line(child, "fh").startswith("Ann:")
        run("turn", "Ben: ls")
        assert type_line(child, "Ann: ss").startswith("Ann:")
        run("turn", "Ben: ls")
        assert type_line(child, "y") == ""
        assert child.wait() == 1
        assert "another window" in child.stderr.read()
    assert [player.sheet.total for player in GameFile(game).record.game.players] == [55, 80]


@posix_only
def test_a_full_disk_leaves_the_record_and_an_export_as_they_were(game, tmp_path):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (game.stat().st_size + 5,) * 2)

    before = game.read_bytes()
    (tmp_path / "old.pdf").write_bytes(b"old")
    for command in (["turn", "fh"], ["export", "old.pdf", "--force"]):
        result = process(*command, preexec_fn=fill_disk, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
        assert result.status == 2
        assert result.out == ""
        assert "disk is full" in result.err
    assert game.read_bytes() == before
    assert (tmp_path / "old.pdf").read_bytes() == b"old"
    assert not list(tmp_path.rglob("*.tmp"))


@posix_only
def test_a_read_only_folder_gives_a_clear_error(game):
    # Root ignores permissions, so there the child gives up that power first.
    bound = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    before = game.read_bytes()
    game.parent.chmod(0o555)
    try:
        done = subprocess.run([*bound, *COMPANION, "turn", "fh"], capture_output=True, encoding="utf-8")
        shown = subprocess.run([*bound, *COMPANION, "show"], capture_output=True)
    finally:
        game.parent.chmod(0o755)
    assert done.returncode == 2
    assert "read-only" in done.stderr
    assert game.read_bytes() == before
    assert shown.returncode == 0


def test_a_game_is_never_replaced(run, game, home):
    run("turn", "fh")
    before = game.read_bytes()
    assert run("play", "Cy", "--game", game).status == 2
    assert run("export", game, "--force").status == 2
    run("play", "Cy", "--game", "./record.csv")
    assert "is a game" in run("export", "record.csv", "--force").err
    assert run("play", "--rule", "split-score=40").status == 2
    assert game.read_bytes() == before
    run("play", "Ann", "Ben")
    run("play", "Ann", "Ben")
    assert len(list(home.glob("*.mega"))) == 2


def test_a_veto_an_undo_a_fix_and_an_import_can_all_be_had_back(run):
    def totals(*flags):
        return [player["total"] for player in run("show", "--json", *flags).json["players"]]

    run("play", "Ann", "Ben", "--game", "g", "--rule", "mcguffin-rounds=1", stdin="66644 fh\nls")
    for away, back in (("veto", "undo"), ("undo", "redo"), ("fix Ann fh 1 66644 3k", "undo")):
        assert run("play", stdin=away).status == 0
        assert totals() != [25, 40]
        assert run(back).status == 0
        assert totals() == [25, 40]
    assert run("import", SHEETS / "finished.xls").status == 0
    assert totals() == [25, 40]


def test_a_record_from_a_newer_version_is_left_alone_and_breaks_no_listing(run, game, home):
    newer = home / "newer.mega"
    newer.write_bytes(b"mega-yahtzee 2\nplayer Ann\n")
    refused, listing = run("turn", "fh", "--game", newer), run("games", "--json")
    assert refused.status == 2
    assert "newer companion" in refused.err
    assert newer.read_bytes() == b"mega-yahtzee 2\nplayer Ann\n"
    assert [each["path"] for each in listing.json["games"]] == [str(game.resolve())]
    assert run("stats").status == 0


def test_a_save_outwaits_a_virus_scanner_that_holds_the_file_for_seconds(tmp_path, monkeypatch):
    waited = []

    def replace(draft, target, real=os.replace):
        if sum(waited) < 4:
            raise PermissionError(13, "in use")
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", waited.append)
    save(tmp_path / "game.mega", b"saved")
    assert (tmp_path / "game.mega").read_bytes() == b"saved"
