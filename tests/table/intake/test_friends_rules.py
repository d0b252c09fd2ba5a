"""A pack or a file of house rules that is handed over as games are. It is never adopted unasked."""

import shutil
import zipfile
from pathlib import Path

import pytest

from companion.record import folder
from helpers import library

RULES = b"bonus = 35\n"


@pytest.fixture(params=["zip", "folder", "file"])
def sent(request):
    Path("theirs.toml").write_bytes(RULES)
    with zipfile.ZipFile("pack.zip", "w") as pack:
        for name, data in (("house-rules.toml", RULES), ("How to play.pdf", b"%PDF"), ("Score sheet.xls", b"x")):
            pack.writestr(name, data)
    shutil.unpack_archive("pack.zip", "pack")
    return {"zip": "pack.zip", "folder": "pack", "file": "theirs.toml"}[request.param]


@pytest.mark.parametrize("words", [["import"], ["import", "--yes"], ["import", "--dry-run"], ["check"]])
def test_with_nobody_to_ask_the_differences_are_only_listed(run, sent, words):
    listed = run(*words, sent)
    assert listed.status == 0
    assert "earns 35" in listed.out
    assert (folder.default_rules().bonus, library()) == (37, [])


def test_the_flag_adopts_them(run, sent):
    run("import", sent, "--rules-from", "copy")
    assert folder.default_rules().bonus == 35


def test_a_terminal_may_play_one_game_by_them(sit, sent):
    sit("1;Ann, Ben;", "import", sent)
    assert (folder.open_game(None).record.game.rules.bonus, folder.default_rules().bonus) == (35, 37)
