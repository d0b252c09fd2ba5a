"""A server in this process or in its own, and phones in real Chromium. Every client connects to loopback."""

import html
import re
import shutil
import socket
import subprocess
from io import BytesIO
from threading import Thread

import pytest
from waitress.server import create_server
from waitress.wasyncore import close_all

from companion.table.shared_game import SharedGame
from companion.web.address import LOOPBACK, Address
from companion.web.app import make_app
from companion.web.site import Site
from helpers import COMPANION, program

#: Loopback under another name, which is no secure context, just as a home network's address is none.
LAPTOP = "laptop.test"
#: Chromium starts processes for the first three in every window. Playwright's own list is replaced, hence the rest.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,Translate"
)
#: Nobody sees the pixels, so few are painted. The layout is the same.
_COARSE = 0.25

_FORM = r'(?s)<form[^>]* action="([^"]*)"[^>]*>(.*?)</form>'


def _attribute(name, attributes):
    found = re.search(f' {name}="([^"]*)"', attributes)
    return html.unescape(found[1]) if found else ""


def _words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def _fields(form):
    """What a browser would send for a form, as it stands."""
    inputs = (tag for tag in re.findall("<input[^>]*>", form) if "radio" not in tag or "checked" in tag)
    pairs = re.findall(r'name="([^"]*)"(?: value="([^"]*)")?', "".join(inputs))
    pairs += re.findall(r'(?s)<select[^>]* name="([^"]*)".*?<option value="([^"]*)" selected', form)
    return {name.replace("-", "_"): html.unescape(value) for name, value in pairs}


class Screen:
    """A page with no browser: it sends the hidden fields of the last page that it saw."""

    def __init__(self, app, site):
        self.client, self.site, self.root = app.test_client(), site, f"/{site.address.key}"
        self.get("/")

    def get(self, path, **options):
        return self._saw(self.client.get(self.root + path.removeprefix(self.root), **options))

    def post(self, path, **fields):
        fields = self.hidden | {name.replace("_", "-"): value for name, value in fields.items()}
        return self._saw(self.client.post(self.root + path.removeprefix(self.root), data=fields))

    def type(self, line):
        return self.post("/turn", line=line)

    def tap(self, label, **typed):
        """Follow the link or press the button with this label. `typed` fills fields in, as field_0 and so on."""
        for attributes, words in re.findall(r"(?s)<a ([^>]*)>(.*?)</a>", self.html):
            if _words(words).startswith(label):
                return self.get(html.unescape(re.search('href="([^"]*)"', attributes)[1]))
        for action, form in re.findall(_FORM, self.html):
            for attributes, words in re.findall(r"(?s)<button([^>]*)>(.*?)</button>", form):
                if (_attribute("aria-label", attributes) or _words(words)).startswith(label):
                    return self._press(action, form, attributes, typed)
        raise AssertionError(f"Nothing says {label}: {self.text}")

    def _press(self, action, form, attributes, typed):
        assert not re.search(r" hidden\b", attributes), "That button is hidden."
        if other := _attribute("form", attributes):
            action, form = re.search(_FORM.replace("<form", f'<form id="{other}"'), self.html).groups()
        action = _attribute("formaction", attributes) or html.unescape(action)
        fields = _fields(form) | _fields(f"<input{attributes}>") | typed
        return self.post(action if action.startswith("/") else f"/{action}", **{"taking": ""} | fields)

    def roll(self, dice):
        return self.post("/hand", line=dice)

    def cell(self, label, name=None):
        """Tap a cell, a row or a column by the start of its name, on this player's sheet or on the one on show."""
        which = f'"sheet[^"]*" data-name="{name}"' if name else '"sheet[^"]* shown'
        action, form = re.search(f"(?s)<section class={which}.*?" + _FORM.removeprefix("(?s)"), self.html).groups()
        buttons = re.findall(r"(?s)<button([^>]*)>(.*?)</button>", form)
        found = (tag for tag, words in buttons if (_attribute("aria-label", tag) or _words(words)).startswith(label))
        return self._press(action, form, next(found), {})

    def cells_that_are(self, kind):
        """Give the cells that have a class, as in `5s col 12`."""
        return re.findall(rf'<td><button name="cell" value="([^"]*)"[^>]* class="[^"]*\b{kind}\b', self.html)

    def send(self, *files):
        """Send files, each a path or a name and its bytes, and open their page."""
        pile = ""
        for name, data in ((each.name, each.read_bytes()) if hasattr(each, "name") else each for each in files):
            if self.post("/paper", pile=pile, files=(BytesIO(data), name)).response.status_code != 200:
                return self
            pile, self.paper = self.response.json["pile"], self.response.json["page"]
        return self.get(self.paper)

    def tell(self, **fields):
        return self.post(self.paper, **{"cell": ""} | fields)

    def values(self, name):
        return [html.unescape(each) for each in re.findall(rf'<button[^>]* name="{name}" value="([^"]*)"', self.html)]

    def _saw(self, response):
        self.response = response
        if response.status_code == 303:
            return self._saw(self.client.get(response.location))
        if response.mimetype == "text/html" and response.status_code != 204:
            self.html = response.text
            self.text = _words(self.html)
            self.refusal = html.unescape(
                "".join(re.findall(r'(?s)class="refusal" role="alert">(.*?)</div>', self.html))
            )
            fields = re.findall(r'type="hidden" name="(version|so-far|tag|taking|turn-key)" value="([^"]*)"', self.html)
            self.hidden = {name: html.unescape(value) for name, value in fields}
        return self


@pytest.fixture
def screens():
    """Give a function that opens one more screen on the same server."""
    site = Site(SharedGame(), Address.kept(), 6363, False)
    app = make_app(site)
    return lambda: Screen(app, site)


@pytest.fixture
def url():
    """Serve the page from a thread of this process, which spares starting one. Gives its address."""
    listener, channels = socket.create_server((LOOPBACK, 0)), {}
    site = Site(SharedGame(), Address.kept(), listener.getsockname()[1], False)
    server = create_server(make_app(site), channels, sockets=[listener])
    thread = Thread(target=server.run)
    thread.start()
    yield site.url()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: close_all(channels))
    thread.join()


@pytest.fixture
def serve():
    """Run `companion web`. Gives the process, with the address that it printed as `url`."""
    running = []

    def serve(*flags, command=COMPANION):
        server = subprocess.Popen([*command, "web", "--no-open", *flags], stdout=subprocess.PIPE, encoding="utf-8")
        running.append(server)
        server.url = re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
        return server

    yield serve
    for server in running:
        server.kill()
        server.communicate()


@pytest.fixture(scope="module")  # no wider, since Playwright keeps an event loop running, and the prompt needs its own
def browser():
    chromium = shutil.which("chromium-headless-shell") or program("chromium")  # the same engine, for half the work
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--disable-gpu"]
    quiet += [f"--disable-features={_UNUSED}", "--js-flags=--jitless"]  # no page lives long enough to repay compiling
    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[*quiet, names])


@pytest.fixture
def phone(browser):
    """Open an address on one more phone. A script's error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def phone(url, width=360, height=740, before="", **options):
        screen = {"viewport": {"width": width, "height": height}, "device_scale_factor": _COARSE, "has_touch": True}
        contexts.append(browser.new_context(**screen, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.add_init_script(before)
        page.goto(url.replace("127.0.0.1", LAPTOP))
        return page

    yield phone
    for context in contexts:
        context.close()
    assert faults == []
