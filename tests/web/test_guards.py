"""The key, the address, and what a request may not do."""

import random
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from companion.record import folder
from companion.table import uploads
from companion.web import address, server
from helpers import ROOT, SHEETS, seat_at


def status_of(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=20) as response:
            return response.status
    except HTTPError as error:
        with error:
            return error.code


@pytest.mark.parametrize("start", ["", "/" + "0" * 32, "/%C3%A9", "/{key}0", "/{short}"])
def test_no_route_answers_without_the_key(screens, start):
    file, screen = seat_at([]), screens()
    key = screen.site.address.key
    for rule in screen.client.application.url_map.iter_rules():
        path = start.format(key=key, short=key[:-1]) + re.sub("<[^>]*>", "page.css", rule.rule)
        for answer in (screen.client.get(path), screen.client.post(path, data=screen.hidden | {"line": "ls"})):
            assert answer.status_code == 403
            assert "Ann" not in answer.text
    assert folder.open_game(None).record.text == file.record.text


@pytest.mark.parametrize("origin", ["http://other.test", "http://localhost:1", "null"])
def test_another_site_is_turned_away_even_with_the_key(screens, origin):
    seat_at([])
    screen = screens()
    sent = screen.client.post(screen.root + "/turn", data=screen.hidden | {"line": "ls"}, headers={"Origin": origin})
    assert (sent.status_code, folder.open_game(None).record.played) == (403, ())


def test_pages_have_a_strict_policy_and_set_no_cookie(screens):
    headers = screens().response.headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "Set-Cookie" not in headers


def test_no_request_names_a_path(screens, tmp_path):
    elsewhere = folder.add_game(seat_at([], ["Cy"]).record.text.replace("Cy", "Hidden"), "x", str(tmp_path / "x.mega"))
    screen = screens()
    for named in (str(elsewhere), "../x.mega", "g"):
        assert screen.get("/do/log", query_string={"game": named}).refusal
        assert screen.get("/sheets.pdf", query_string={"game": named}).refusal
    assert screen.get("/static/../app.py").response.status_code == 404
    screen.send(("../../there.xls", (SHEETS / "finished.xls").read_bytes()))
    assert screen.values("leave-out") == ["there.xls"]
    assert list(tmp_path.rglob("*.xls")) == []


def test_no_muddled_form_gets_a_traceback(screens):
    seat_at(["zero ls", "66544 c"])
    screen, rng = screens().send(SHEETS / "half-played.xlsx"), random.Random(1)
    paper, paths = screen.paper, ["/turn", "/write", "/cell", "/do/play", "/do/rematch", screen.paper]
    paths += ["/hand", "/look", "/fix", "/borrowed"]
    names = ["line", "so-far", "taking", "turn", "for", "name", "cell", "right", "score", "names", "columns", "game"]
    names += ["tag", "answer", "rules", "leave-out", "doing", "column", "call", "rub"]
    words = ["", "Ann", "ls", "ls col 1", "23456", "veto", "miss", "zero", "=9", "3", "9 9 9"]
    words += ["move", "fix", "write", "caught", "borrow", "\0", "\u0141:#", "x" * 3000]
    for path in rng.choices(paths, k=120):
        screen.get(paper if path == paper else "/")
        screen.post(path, **{name: rng.choice(words) for name in rng.sample(names, 12)})
        assert screen.response.status_code < 500


def test_uploads_have_limits(screens, monkeypatch):
    screen = screens()
    assert "limit of 40 MB" in screen.send(("big.jpg", b"\xff\xd8\xff" + bytes(41_000_000))).refusal
    assert "limit of 10 MB" in screen.send(("big.xls", bytes(11_000_000))).refusal
    assert "limit of 16" in screen.send(*((f"{number}.csv", b"%d" % number) for number in range(17))).refusal
    monkeypatch.setattr(uploads, "PILE_BYTES", 1_000_000)
    assert "limit of 1 MB" in screen.send(("a.jpg", b"\0" * 600_000), ("b.jpg", b"\1" * 600_000)).refusal


@pytest.mark.parametrize(("phones", "host"), [(False, "127.0.0.1"), (True, "")])
def test_it_listens_on_loopback_unless_it_is_for_phones(monkeypatch, phones, host):
    asked = []
    listener = SimpleNamespace(getsockname=lambda: ("", 6363))
    monkeypatch.setattr(socket, "create_server", lambda at: asked.append(at) or listener)
    server.Server(None, phones, None, False)
    assert asked == [(host, 6363)]


def test_the_home_network_comes_first_and_no_public_address_is_offered(monkeypatch, screens):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "VirtualBox Host-Only": "192.168.56.1", "wan": "8.8.8.8"}
    cards |= {"Ethernet": "169.254.3.4", "Work": "10.0.0.5", "Wi-Fi": "192.168.1.20", "six": ("fe80::1", 0, 0)}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(address, "is_in_use", lambda host: host != "192.168.1.20")
    assert address.home_hosts() == ["10.0.0.5", "192.168.56.1", "172.17.0.1", "192.168.1.20"]
    monkeypatch.setattr(address, "is_in_use", lambda _: True)
    assert address.home_hosts() == ["192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1"]
    screen = screens()
    assert "QR code" not in screen.get("/phones").html
    screen.site.is_for_phones = True
    assert f"http://192.168.1.20:6363{screen.root}/" in screen.get("/phones").text


def test_the_terminals_code_holds_the_phones_address(monkeypatch, run):
    address.Address("0123456789abcdef" * 2).keep()  # so that the code is the same in every run
    cv2, np = pytest.importorskip("cv2"), pytest.importorskip("numpy")
    monkeypatch.setattr("companion.web.site.home_hosts", lambda: ["192.168.1.20"])
    monkeypatch.setattr(socket, "create_server", lambda _: SimpleNamespace(getsockname=lambda: ("", 6363)))
    monkeypatch.setattr(server.Server, "run", lambda _: None)
    out = run("web", "--phones", "--no-open").out
    lines = [line for line in out.splitlines() if set(line) <= set(" \u2584\u2580\u2588")]
    dark = [[char in (half, "\u2588") for char in line] for line in lines for half in "\u2580\u2584"]
    picture = np.pad(255 - 255 * np.array(dark, np.uint8), 4, constant_values=255).repeat(6, 0).repeat(6, 1)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == re.search(r"http://192\S+", out)[0]


def test_the_address_lasts_until_its_key_is_replaced(serve, run, home):
    first = serve("--port", "0")
    first.kill()
    first.wait()
    again = serve()
    assert (again.url, status_of(again.url)) == (first.url, 200)
    assert "is taken" in run("web", "--no-open", "--port", re.search(r":(\d+)", again.url)[1]).err
    again.kill()
    again.wait()
    changed = serve("--new-key")
    assert (status_of(first.url), status_of(changed.url)) == (403, 200)
    assert address.FILE not in "".join(run("import", home)[1:])


def test_the_page_can_replace_the_key(screens):
    old = screens()
    assert old.post("/new-key").response.status_code == 200
    assert old.get("/").response.status_code == 403
    assert address.Address.kept().key == old.site.address.key


@pytest.mark.parametrize("kept", [b"", b"abc 6363", b"\xff\xfe\0\0"])
def test_a_damaged_address_gives_a_whole_new_key(home, kept):
    home.mkdir()
    (home / address.FILE).write_bytes(kept)
    assert len(address.Address.kept().key) == 32


def test_it_serves_without_the_modules_that_the_windows_download_lacks_and_ends_on_ctrl_c(serve):
    seat_at([])
    without = "import sys; sys.modules.update(dict.fromkeys(['_ssl', '_hashlib', '_sqlite3']))"
    running = serve(
        "--port", "0", command=[sys.executable, "-c", f"{without}; from companion.__main__ import *; main()"]
    )
    assert [status_of(running.url + page) for page in ("", "static/page.css", "phones", "blanks.pdf")] == [200] * 4
    if sys.platform != "win32":
        running.send_signal(signal.SIGINT)
        assert running.wait(20) == 0


def test_no_other_command_loads_the_server():
    code = "import sys; from companion.cli.registry import *; build(COMMANDS); print('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=ROOT).stdout.strip() == b"False"
