"""The page's main path in WebKit, the engine of every browser on an iPhone."""

import os
import subprocess
from pathlib import Path

import pytest

from companion.record import folder
from helpers import program

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own doing


@pytest.fixture
def display():
    """Start a screen that nobody sees, and give its name."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="ascii") as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, tmp_path, monkeypatch):
    driver = program("WebKitWebDriver")
    from selenium import webdriver

    monkeypatch.setenv("no_proxy", "*")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    folders = dict.fromkeys(("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path / "webkit"))
    environment = (
        os.environ | folders | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    )
    browser = webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(driver, env=environment))
    browser.set_window_size(450, 800)
    yield browser
    browser.quit()


class Player:
    def __init__(self, browser):
        from selenium.common.exceptions import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        self.browser = browser
        self.until = WebDriverWait(browser, 20, 0.05, [WebDriverException]).until

    def find(self, path):
        """Give the first such element that shows, once the page is idle."""
        idle = "//body[not(contains(@class, 'busy'))]"
        found = self.browser.find_elements("xpath", idle + path)
        return next((element for element in found if element.is_displayed()), None)

    def tap(self, name):
        named = f"starts-with(@aria-label, '{name}') or (not(@aria-label) and normalize-space() = '{name}')"
        self.until(lambda _: (found := self.find(f"//*[self::a or self::button][{named}]")) and not found.click())

    def sees(self, words):
        return self.until(lambda _: words in self.browser.find_element("tag name", "body").text)


def test_a_game_is_started_played_by_touch_taken_back_and_looked_up(url, webkit):
    player = Player(webkit)
    webkit.get(url)
    player.until(lambda _: player.find("//input[@id='field-0']")).send_keys("Ann, Ben")
    player.tap("Start the game")
    for dice, cell, said in (("66644", "Full House, column 1:", "25 in"), ("55553", "Fives, column 12:", "20 in")):
        for die in dice:
            player.tap(die)
        player.tap(cell)
        player.sees(said)
    turns = [str(played.turn) for played in folder.open_game(None).record.played]
    assert turns == ["Ann: 66644 full-house 1", "Ben: 55553 fives 12"]
    player.tap("Undo")
    player.until(lambda _: len(folder.open_game(None).record.played) == 1)
    player.tap("More")
    player.tap("Record book")
    player.sees("0 finished games, and 1 under way")
