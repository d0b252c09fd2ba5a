"""Phones in real Chromium, driven by their visible words and labels."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from companion.record import folder
from companion.rules.turn import Action
from helpers import ROOT, as_flags, game_of, library, random_game, random_rules, seat_at, sheets_csv

LOST = re.compile("Lost the laptop")


def turns(game=None):
    return [str(each.turn) for each in folder.open_game(game).record.played]


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def settle(page):
    """Wait for the answer, and lift the cover that guards against a double tap, which would only slow us."""
    page.evaluate("""async () => {
        const changed = (go) => new MutationObserver(go).observe(document.body, { attributes: true });
        while (document.body.matches(".busy")) await new Promise(changed);
        document.querySelector(".shield")?.remove();
    }""")


def tap(page, name, within=".pad"):
    button(page.locator(within), name).tap()
    settle(page)


def touch(page, places):
    """Put a finger on the screen, which is quicker than Playwright's wait for each button to hold still."""
    for place in places:
        page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    settle(page)


def tap_dice(page, dice):
    keys = page.evaluate("[...document.querySelectorAll('[data-face]')].map((key) => key.getBoundingClientRect())")
    touch(page, [keys[int(face) - 1] for face in dice])


def press_dice(page, dice):
    """Press all five keys at one go, since the browser draws the whole screen again for each touch."""
    page.evaluate("(faces) => faces.forEach((face) => document.querySelector(`[data-face='${face}']`).click())", dice)
    settle(page)


def tap_choice(page, words):
    """Tap the button that starts with these words, by way of Another column if it is not on show."""
    find = """(words) => {
        const found = [...document.querySelectorAll(".pad button")].find((each) => each.textContent.match(words));
        const next = found.checkVisibility() ? found : found.parentElement.previousElementSibling;
        next.scrollIntoView({ block: "nearest" });
        return [next.getBoundingClientRect(), next === found];
    }"""
    for _ in range(2):
        place, is_it = page.evaluate(find, rf"^{words}\b")
        touch(page, [place])
        if is_it:
            break


def enter(page, line):
    page.get_by_label("Turn", exact=True).fill(line)
    page.keyboard.press("Enter")
    settle(page)


def sees(page, words):
    page.get_by_text(words).first.wait_for()


def wake_for(page, name):
    """Wake a phone, as when it is picked up, and wait until it shows that player's turn."""
    wake = """async (name) => {
        const changed = (go) => new MutationObserver(go).observe(document.body, { attributes: true, subtree: true });
        document.dispatchEvent(new Event("visibilitychange"));
        const late = new Promise((_, fail) => setTimeout(fail, 20000));
        const heading = () => document.querySelector(".now h2").textContent;
        while (!heading().startsWith(name)) await Promise.race([new Promise(changed), late]);
        late.catch(() => {});
    }"""
    page.evaluate(wake, name)


def is_narrow_enough(page):
    return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


@pytest.fixture
def table(url):
    seat_at([])
    return url


def test_a_whole_short_game_by_touch_from_two_phones_is_the_same_game_typed(serve, phone, run):
    played = random_game(9, columns=3)
    assert {each.turn.action for each in played} == {Action.SCORE, Action.ZERO, Action.FORFEIT, Action.MISS}
    assert any(each.turn.zero_to for each in played)
    url = serve("--port", "0").url
    phones = {"Ann": phone(url), "Ben": phone(url)}
    phones["Ann"].get_by_label("Players").fill("Ann, Ben")
    phones["Ann"].get_by_label("Three columns").tap()
    button(phones["Ann"], "Start the game").tap()
    for name, page in phones.items():
        tap(page, f"{name} 0", ".standings")
    for each in played:
        page, turn = phones[each.turn.name], each.turn
        wake_for(page, turn.name)
        for _ in range(turn.borrowed):
            tap_choice(page, "Borrow")
        (tap_dice if each.round == 1 else press_dice)(page, turn.dice)
        if turn.action is not Action.SCORE:
            tap_choice(page, turn.action.value.title())
        for score, spot in zip((each.score, 0), turn.cells, strict=False):
            tap_choice(page, f"{score} in {spot.label}")
    for name, page in phones.items():
        sees(page, f"{played[-1].after.winners[0]} wins")
        assert page.get_by_role("table").get_attribute("aria-label") == f"{name}'s scores"
    by_touch = turns()
    run("play", "Ann", "Ben", "--rule", "columns=3", stdin="\n".join(str(each.turn) for each in played))
    assert by_touch == turns()
    assert len(library()) == 2


def test_the_calls_the_veto_and_corrections_work_by_touch(url, phone):
    seat_at([], mcguffin_rounds=1)
    page = phone(url)
    assert button(page, "Borrow").count() == 0
    page.locator("#turn").fill("borrow")
    tap(page, "Enter")
    sees(page, "(R7)")
    page.locator("#turn").fill("")
    tap_dice(page, "66421")
    tap(page, "McGuffin")
    tap(page, "Jinx")
    tap_dice(page, "66662")
    tap(page, "Take back a die")
    tap_dice(page, "1")
    tap(page, "Ask the coach")
    assert page.get_by_role("group", name="The coach").is_visible()
    tap(page, re.compile("^25 in 4 of a Kind"))
    tap(page, "Full House")
    tap(page, re.compile("^25 in Full House"))
    assert turns() == ["Ann: 66421 mcguffin jinx 66661 four-kind 1", "Ben: full-house 1"]
    tap(page, "Veto")
    tap(page, "Start over")
    assert turns()[-1] == "veto"
    tap(page, "Undo")
    tap(page, "4 of a Kind, column 1: 25", ".sheets")
    tap(page, "26", "dialog")
    tap(page, "Make this change", "dialog")
    assert turns() == ["Ann: four-kind 1 =26", "Ben: full-house 1"]


def test_two_photos_become_a_saved_game(url, phone):
    pytest.importorskip("cv2")
    page = phone(url)
    for name in ("Ann", "Ben"):  # one at a time and under one name, as from a camera
        photo = (ROOT / "samples" / f"{name.lower()}.jpg").read_bytes()
        with page.expect_navigation(timeout=120_000):
            page.locator("input[type=file]").set_input_files({"name": "image.jpg", "mimeType": "", "buffer": photo})
            sees(page, "Reading image.jpg")
        page.get_by_label("Answer").fill(name)
        tap(page, "OK", "main")
        assert name in page.get_by_role("region", name="Totals").inner_text()
    assert is_narrow_enough(page)
    while not button(page, "Save this game").count():
        page.wait_for_function("() => [...document.images].every((each) => each.complete && each.naturalWidth)")
        page.get_by_role("region", name="Question").locator(".main, .answers:not(:has(.main)) *").first.tap()
        settle(page)
    sees(page, "Ben wins with 3962")
    bens = page.get_by_role("region", name="Ben's sheet")
    bens.get_by_role("button", name="Yahtzee, column 1: 50").tap()
    settle(page)
    assert page.get_by_role("dialog").get_by_role("img").is_visible()
    tap(page, "0", "dialog")
    assert bens.get_by_role("button", name="Yahtzee, column 1: 0").count() == 1
    sees(page, "3912")
    tap(page, "Back", "main")
    tap(page, "Save this game", "main")
    assert [totals["Ben"] for _, totals in library()] == [3962]


def test_several_files_can_be_dropped_on_the_page(table, phone):
    page = phone(table, 1366, 768)
    drop = """(texts) => {
        const dataTransfer = new DataTransfer();
        for (const text of texts) dataTransfer.items.add(new File([text], "sheet.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, [sheets_csv(each) for each in game_of("ls; y", ["Cy", "Di"]).players])
    assert re.findall(r"\b(Cy|Di)\s(\d+)", page.get_by_role("region", name="Totals").inner_text())[:2] == [
        ("Di", "50"),
        ("Cy", "40"),
    ]


def test_a_double_tap_does_a_thing_once(table, phone):
    def twice(name):
        box = button(page, name).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.wait_for_selector("body:not(.busy)")
        settle(page)

    page = phone(table)
    page.clock.install()
    page.clock.pause_at(2_000_000_000)  # so the taps are as close together on a slow machine
    enter(page, "ls")
    tap_dice(page, "66644")
    twice(re.compile("^25 in Full House"))
    assert turns() == ["Ann: large-straight 1", "Ben: 66644 full-house 1"]
    twice("Undo")
    assert turns() == ["Ann: large-straight 1"]


def test_a_line_begun_before_the_game_changed_goes_to_nobody_unasked(table, phone, run):
    page = phone(table)
    page.get_by_label("Turn", exact=True).fill("66644 fh")
    run("turn", "66644 fh")
    sees(page, "Ben's turn")
    page.keyboard.press("Enter")
    settle(page)
    assert page.get_by_role("alert").filter(has_text="Ben's turn").count() == 1
    assert turns() == ["Ann: 66644 full-house 1"]


def test_a_turn_whose_answer_was_lost_is_not_written_again(table, phone):
    page = phone(table.replace("127.0.0.1", "localhost"))
    page.route("**/turn", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, "ls")
    sees(page, "Ben's turn")
    page.keyboard.press("Enter")
    settle(page)
    assert turns() == ["Ann: large-straight 1"]


def test_a_phone_says_that_the_laptop_is_lost_and_goes_on_when_it_is_back(serve, phone):
    seat_at([])
    laptop = serve("--port", "0")
    page = phone(laptop.url)
    enter(page, "ls")
    laptop.kill()
    laptop.wait()
    sees(page, LOST)
    enter(page, "y")
    assert turns() == ["Ann: large-straight 1"]
    serve()
    page.get_by_text(LOST).wait_for(state="hidden")
    page.keyboard.press("Enter")
    sees(page, "50 in Yahtzee")
    assert turns() == ["Ann: large-straight 1", "Ben: yahtzee 1"]


def test_another_site_can_neither_read_nor_write_even_with_the_address(table, phone):
    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Another site")

    page = phone(table)
    url, version = page.url, page.locator("main").get_attribute("data-version")
    with ThreadingHTTPServer(("127.0.0.1", 0), Other) as other:
        Thread(target=other.handle_request).start()
        page.goto(re.sub(r":\d+/.*", f":{other.server_port}/", url))
    tries = """async ([url, version]) => {
        const body = new URLSearchParams({ version, line: "ls" });
        await fetch(url + "turn", { method: "POST", mode: "no-cors", body }).catch(() => {});
        return fetch(url).then((response) => response.text(), () => "refused");
    }"""
    assert page.evaluate(tries, [url, version]) == "refused"
    assert turns() == []


def test_names_stay_text_and_no_page_scrolls_sideways(url, phone, run):
    names = ["<img src=x onerror=alert(1)>", '"><script>alert(1)</script>', "W" * 40, "{{7*7}} & Zo\u00eb"]
    run("play", *as_flags(random_rules(3) | {"columns": 12}), "--", *names, stdin="66644 6s")
    page = phone(url)
    assert page.locator(".standings span").all_text_contents() == names
    tap_dice(page, "66666")
    for link in ("Games", "Download", "More", "Record book", "More", "House rules", "Guide", "Mega Yahtzee"):
        assert is_narrow_enough(page)
        assert page.locator("img[src=x], main script").count() == 0
        with page.expect_navigation():
            page.get_by_role("link", name=link, exact=True).tap()


def test_a_laptop_shows_every_sheet_side_by_side_and_works_by_keyboard(table, phone):
    page = phone(table, 1366, 768)
    ann, ben = (each.bounding_box() for each in page.get_by_role("table").all())
    assert ann["y"] == ben["y"]
    assert ben["y"] + ben["height"] < 768
    for keys in ("66644\n", "fh\n", "ls\n"):
        page.keyboard.type(keys)
        settle(page)
    button(page, "Ones, column 1: open").focus()
    for key in ["ArrowDown"] * 8 + ["Enter"]:
        page.keyboard.press(key)
    page.get_by_role("dialog", name="Ann's Full House, column 1").wait_for()
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.ariaLabel") == "Full House, column 1: 25"
    assert turns() == ["Ann: 66644 full-house 1", "Ben: large-straight 1"]
    assert re.findall(r"(?m)- (?:button|link|textbox|img):?$", page.locator("body").aria_snapshot()) == []
