"""What a real home does to the page: its registry, its laptop's sleep, and phones that join later."""

import mimetypes
import re
import socket
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from queue import Queue
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from companion.web import awake
from helpers import seat_at

#: Loopback too, but not the address that the laptop's own browser uses.
OTHER = "127.0.0.2"
A_PHONE = {"environ_base": {"REMOTE_ADDR": OTHER}}


def test_our_files_keep_their_types_whatever_the_registry_says(screens, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    seat_at([])
    screen = screens()
    paths = [*re.findall(r'(?:href|src)="([^"]*/static/[^"]*)"', screen.html), "/blanks.pdf"]
    types = {(path.rpartition(".")[2], screen.get(path, buffered=True).response.mimetype) for path in paths}
    assert types == {
        ("js", "text/javascript"),
        ("css", "text/css"),
        ("svg", "image/svg+xml"),
        ("pdf", "application/pdf"),
    }


def test_a_phone_is_told_to_tap_keep_and_the_laptop_is_not(screens):
    assert "tap Keep" in screens().get("/downloads", **A_PHONE).text
    assert "tap Keep" not in screens().get("/downloads").text


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
def test_phones_join_by_a_button_with_no_restart(serve):
    _, host, path, *_ = urlsplit(serve("--port", "0").url)
    port = int(host.partition(":")[2])

    def status(connection, method):
        connection.request(method, f"{path}phones")
        with connection.getresponse() as response:
            response.read()
            return response.status

    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((OTHER, port))
    laptop = HTTPConnection(host)
    assert [status(laptop, method) for method in ("POST", "GET", "POST")] == [303, 200, 303]
    assert status(HTTPConnection(OTHER, port), "GET") == status(HTTPConnection(host), "GET") == 200


def test_the_advice_names_the_way_back_from_a_cancelled_firewall_question(screens, monkeypatch):
    monkeypatch.setattr("companion.web.site.home_hosts", lambda: ["192.168.1.20"])
    screen = screens().get("/phones").tap("Let phones join")
    assert "QR code" in screen.html
    assert "Allow an app through firewall" in screen.text


@pytest.mark.parametrize("can_be_kept_awake", [True, False])
def test_the_laptop_is_kept_awake_only_while_a_phone_is_in_a_game(screens, monkeypatch, can_be_kept_awake):
    events = Queue()

    @contextmanager
    def presenting(**_):
        events.put("awake")
        yield SimpleNamespace(active=can_be_kept_awake)
        events.put("free to sleep")

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    monkeypatch.setattr(awake, "IDLE_SECONDS", 0.05)
    seat_at([])
    screen = screens()
    screen.site.note_phone_at_play = awake.Wakefulness(screen.site.tell).extend
    screen.get("/").get("/guide", **A_PHONE)
    time.sleep(0.05)
    assert events.empty()
    screen.get("/", **A_PHONE)
    assert [events.get(timeout=20), events.get(timeout=20)] == ["awake", "free to sleep"]
    assert (awake.CANT in screen.get("/").text) != can_be_kept_awake
