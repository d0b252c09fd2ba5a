"""The prompt as a real process on a real terminal."""

import os
import select
import subprocess
import sys

import pytest

from companion.record.store import GameFile
from helpers import COMPANION, process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX pseudo-terminal")


class Terminal:
    def __init__(self, *words):
        self.keys, theirs = os.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        self.child = subprocess.Popen([*COMPANION, *words], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        self.unread = b""

    def read_past(self, words):
        while words.encode() not in self.unread:
            assert select.select([self.keys], [], [], 30)[0], self.unread
            self.unread += os.read(self.keys, 4096)
        self.unread = self.unread.partition(words.encode())[2]

    def type(self, keys, reply):
        self.read_past("Type dice and a row")
        os.write(self.keys, keys.encode())
        self.read_past(reply)


@pytest.fixture
def terminal():
    terminal = Terminal("play", "Ann", "Ben", "--game", "./g.mega")
    yield terminal
    terminal.child.kill()
    terminal.child.wait()
    os.close(terminal.keys)


@pytest.fixture
def turns(tmp_path):
    return lambda: [str(played.turn) for played in GameFile(tmp_path / "g.mega").record.played]


def test_a_second_window_never_costs_a_turn_its_player(terminal, turns):
    terminal.type("fh\r", "Ann: 25")
    assert process("turn", "ls").status == 0
    terminal.type("y\r", "NOT WRITTEN")
    terminal.type("ss\r", "Ann: 30")
    terminal.type("\x03", "The game is saved")
    assert terminal.child.wait() == 0
    assert turns() == ["Ann: full-house 1", "Ben: large-straight 1", "Ann: small-straight 1"]


def test_a_pasted_turn_is_never_taken_as_the_answer_to_a_question(terminal, turns):
    terminal.type("zero ls 4\rfh\r23456 ls 4\r66644 fh\r", "Where does it go?")
    os.write(terminal.keys, b"c 3\r")
    terminal.read_past("Ben: 25")
    assert turns()[2:] == ["Ann: 23456 large-straight 4 zero chance 3", "Ben: 66644 full-house 2"]


def test_play_goes_on_with_the_right_player_after_a_refused_paste(terminal, turns):
    terminal.type("66644 fh\r1234 ls\r" + "23456 ls\r" * 200, "200 more lines left out")
    terminal.type("y\r", "Ben: 50")
    assert turns() == ["Ann: 66644 full-house 1", "Ben: yahtzee 1"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs to limit a running process")
def test_an_entry_can_be_tried_again_once_the_disk_has_room(terminal, turns):
    import resource

    terminal.type("fh\r", "Ann: 25")
    room = resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (10, room[1]))
    terminal.type("ls\r", "Could not save")
    assert turns() == ["Ann: full-house 1"]
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, room)
    terminal.type("ls\r", "Ben: 40")
    assert turns() == ["Ann: full-house 1", "Ben: large-straight 1"]


def test_a_record_can_be_edited_by_hand_while_the_prompt_is_up(terminal, turns, tmp_path):
    terminal.type("fh\r", "Ann: 25")
    path = tmp_path / "g.mega"
    good = path.read_text(encoding="utf-8") + "\n  # café break"
    bad = f"{good}\n6664 fh".encode("cp1252")
    path.write_bytes(bad)
    terminal.type("ls\r", f'{len(bad.splitlines())}: "6664')
    assert path.read_bytes() == bad
    path.write_bytes(good.replace("\n", "\r\n").encode("utf-16"))
    terminal.type("ls\r", "Ben: 40")
    assert len(turns()) == 2
    assert "# café break" in GameFile(path).record.text
