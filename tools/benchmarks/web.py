"""The page, from a server in a process of its own, over loopback."""

import contextlib
import html
import io
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode, urlsplit

from benchmarks.table import NEW, TURNS
from benchmarks.timing import FINISHED, SAMPLES, companion, write
from companion.cli.play.lines import take_line
from companion.cli.window import Window
from companion.record import folder
from companion.rules.dice import spell
from companion.rules.turn import Action

_LINES = [re.sub(r" (\d\d?)(?= zero|$)", r" col \1", line) for line in TURNS]  # so that nothing is asked


class _Phone:
    def __init__(self, url):
        self.url, self.connection = url, HTTPConnection(urlsplit(url).netloc)
        self.ask("")

    def ask(self, path, body=None, kind="application/x-www-form-urlencoded"):
        """Give the milliseconds until the whole answer is in."""
        start = time.perf_counter()
        self.connection.request("POST" if body else "GET", urlsplit(self.url).path + path, body, {"Content-Type": kind})
        self.response = self.connection.getresponse()
        self.page = self.response.read()
        taken = (time.perf_counter() - start) * 1000
        assert self.response.status < 300
        assert b'role="alert"><p>' not in self.page, self.page
        if found := re.search(rb'data-version="([^"]+)"', self.page):
            self.version = found[1].decode()
            self.so_far = html.unescape(re.search(rb'name="so-far" value="([^"]*)"', self.page)[1].decode())
        return taken

    def tap(self, path, **fields):
        return self.ask(path, urlencode({"version": self.version, "so-far": self.so_far, **fields}))

    def turn(self, line):
        return self.tap("turn", line=line)


@contextlib.contextmanager
def _phone(record):
    write("page.mega", record)
    command = companion("web", "--game", "page.mega", "--port", 0, "--no-open")
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield _Phone(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.kill()


def _taps(phone, played):
    """Play a turn by touch. Gives the milliseconds of the fifth die's tap, and of the tap that writes."""
    turn = played.turn
    for _ in range(turn.borrowed):
        phone.tap("hand", call="borrow")
    lighting = phone.tap("hand", line=spell(turn.dice))
    if turn.spot is None:
        return lighting, phone.tap("write", turn=turn._replace(events=()).words)
    focus = {"doing": turn.action.value} if turn.action in (Action.ZERO, Action.FORFEIT) else {}
    writing = phone.tap("cell", name=turn.name, cell=str(turn.spot), **focus)
    if turn.zero_to:
        writing = phone.tap("cell", name=turn.name, cell=str(turn.zero_to), taking=str(turn.spot))
    return lighting, writing


def turns():
    write("prompt.mega", NEW)
    window, typed, lighting, writing = Window("prompt.mega", "prompt"), [], [], []
    with _phone(NEW) as phone:
        os.environ["FORCE_COLOR"] = "1"  # drawn as on a terminal
        for line in _LINES:
            start = time.perf_counter()
            with contextlib.redirect_stdout(io.StringIO()):
                take_line(window, line)
            typed.append((time.perf_counter() - start) * 1000)
            folder.put_on_table(folder.path_of("page.mega"))  # or every turn would also save a change of game
            lit, written = _taps(phone, window.session.record.played[-1])
            lighting.append(lit)
            writing.append(written)
            folder.put_on_table(window.session.file.path)
        del os.environ["FORCE_COLOR"]
    for which, part in (("first", slice(30)), ("last", slice(-30, None))):
        prompt = median(typed[part])
        for tap, taken in (("lights the cells", median(lighting[part])), ("writes", median(writing[part]))):
            print(f"{which} 30 turns, the tap that {tap}: {taken:.1f} ms, {taken / prompt:.2f} x a typed entry")


def loads():
    with _phone(FINISHED[: FINISHED.rindex(TURNS[-1])]) as phone:
        size = len(phone.page)
        for part in (SAMPLES.parent / "companion" / "web" / "static").iterdir():
            phone.ask(f"static/{part.name}")
            size += len(phone.page)
        idle = median(phone.ask(f"?since={phone.version}") for _ in range(200))
        print(f"first load at the end of a game: {size / 1000:.0f} KB")
        print(f"an idle phone's question: {idle:.2f} ms, answered in {len(str(phone.response.headers))} bytes")


def beside_a_photo():
    head = b'--cut\r\nContent-Disposition: form-data; name="files"; filename="ann.jpg"\r\n\r\n'
    body = head + (SAMPLES / "ann.jpg").read_bytes() + b"\r\n--cut--\r\n"
    with _phone(NEW) as phone, ThreadPoolExecutor(1) as pool:
        lines, beside = iter(_LINES), []
        alone = median(phone.turn(next(lines)) for _ in range(20))
        reading = pool.submit(_Phone(phone.url).ask, "paper", body, "multipart/form-data; boundary=cut")
        while not reading.done():
            beside.append(phone.turn(next(lines)))
            time.sleep(0.1)
    print(
        f"a turn while a photo is read ({reading.result() / 1000:.1f} s): {median(beside) / alone:.1f} x a turn alone, "
        f"slowest {max(beside):.0f} ms"
    )
