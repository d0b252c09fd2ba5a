"""Phones in real Chromium, driven by their visible words and labels."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from companion.record import folder
from companion.record.reader import read_record
from companion.rules.turn import Action
from companion.table.wording.news import news
from companion.table.wording.turns import confirmation
from helpers import ROOT, as_flags, game_of, house, library, random_game, random_rules, seat_at, sheets_csv

LOST = re.compile("Lost the laptop")
#: Takes away what Safari 15.0 lacks, and the storage, as on a phone that blocks cookies.
OLD_SAFARI = """
    delete HTMLFormElement.prototype.requestSubmit;
    delete HTMLDialogElement.prototype.showModal;
    delete HTMLElement.prototype.inert;
    delete SubmitEvent.prototype.submitter;
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
"""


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
    page.evaluate("(faces) => [...faces].map((face) => document.querySelector(`[data-face='${face}']`).click())", dice)
    settle(page)


def tap_in_view(page, words, within=".pad"):
    """Touch the button whose name starts with these words. It must be in view, with no scrolling."""
    find = """([words, within]) => {
        const named = (button) => (button.getAttribute("aria-label") ?? button.textContent).match(words);
        const button = [...document.querySelectorAll(`${within} button`)].find(named);
        const box = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) && box;
    }"""
    touch(page, [page.evaluate(find, [rf"^{words}\b", within])])


def tap_sheet(page, words):
    tap_in_view(page, words, ".sheet.shown")


def play_by_touch(page, played):
    turn = played.turn
    for _ in range(turn.borrowed):
        tap_in_view(page, "Borrow")
    (tap_dice if played.round == 1 else press_dice)(page, turn.dice)
    if turn.action is not Action.SCORE:
        tap_in_view(page, turn.action.value.title())
    if turn.action is Action.FORFEIT:
        tap_in_view(page, f"{turn.name} forfeits this turn")
    for spot in turn.cells:
        tap_sheet(page, spot.label)


def out_of_view(page):
    """Name each of the sheet's rows that can't be seen whole, and say if the page scrolls."""
    return page.evaluate("""() => {
        const sheet = document.querySelector(".sheet.shown");
        const isSeen = (row) => {
            const { x, y, bottom } = row.getBoundingClientRect();
            return [y + 2, bottom - 2].every((down) => row.contains(document.elementFromPoint(x + 20, down)));
        };
        const rows = [...sheet.querySelectorAll("tr:not(.sum, .heading), .sum-surplus")].filter((row) => !isSeen(row));
        const { scrollHeight, scrollWidth } = document.documentElement;
        const scrolls = scrollHeight > innerHeight || scrollWidth > innerWidth;
        return [...rows.map((row) => row.cells[0].textContent), ...(scrolls ? ["the page scrolls"] : [])];
    }""")


def shown(page):
    return page.locator(".sheet.shown").get_attribute("data-name")


def tray(page):
    return page.locator("#tray").text_content().replace(" ", "")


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
    folder.keep_rules(house(columns=2, perfects_per_round=1))
    played = random_game(0, columns=2, perfects_per_round=1)
    assert {each.turn.action for each in played} == {Action.SCORE, Action.ZERO, Action.FORFEIT, Action.MISS}
    assert any(each.turn.zero_to for each in played)
    url = serve("--port", "0").url
    phones = {"Ann": phone(url), "Ben": phone(url)}
    phones["Ann"].get_by_label("Players").fill("Ann, Ben")
    phones["Ann"].get_by_label("Two columns").tap()
    button(phones["Ann"], "Start the game").tap()
    for page in phones.values():
        page.wait_for_selector("#tray .die")
    for step in played:
        wake_for(phones[step.turn.name], step.turn.name)
        play_by_touch(phones[step.turn.name], step)
    for page in phones.values():
        sees(page, f"{played[-1].after.winners[0]} wins")
    by_touch = turns()
    run("play", "Ann", "Ben", stdin="\n".join(str(each.turn) for each in played))
    assert by_touch == turns()
    assert len(library()) == 2


def test_every_kind_of_turn_leaves_every_row_in_view_on_the_smallest_phone(url, phone):
    seat_at([], mcguffin_rounds=1)
    page = phone(url, 375, 553)
    steps = "66421; McGuffin; 66661; Coach; 1 roll left; No roll left; Jinx; @What column 3; @25 in 4 of a Kind; "
    steps += "Zero; @0 in Yahtzee; Veto; Start over; Undo; Borrow; 55553; @Fives, column 2; Move; @23 in Chance; "
    steps += "44444; @Yahtzee, column 1; @Ones, column 5; Forfeit; Ben forfeits the turn; @0 in Ones; "
    steps += "@4 of a Kind, column 1; 26; Make this change; @Chance; 20; Put right"
    for step in steps.split("; "):
        if len(step) == 5 and step.isdigit():
            tap_dice(page, step)
        else:
            tap_in_view(page, step.lstrip("@"), ".sheet.shown" if step.startswith("@") else ".pad")
        assert (step, out_of_view(page), page.locator(".refusal").text_content()) == (step, [], "")
    assert turns() == [
        "Ann: four-kind 1 =26",
        "Ben: zero yahtzee 1",
        "Ann: borrow 55553 chance 1",
        "Ben: 44444 forfeit ones 12",
        "Ann: chance 2 =20",
    ]


def test_the_wordiest_turn_of_a_game_leaves_every_row_in_view_on_the_smallest_phone(url, phone):
    game = read_record((ROOT / "samples" / "finished.mega").read_text(encoding="utf-8"), "game").played
    wordiest = max(game[:-1], key=lambda played: len(confirmation(played) + "".join(news(played))))
    seat_at([played.turn for played in game[: game.index(wordiest) + 1]])
    assert out_of_view(phone(url, 375, 553)) == []


@pytest.mark.parametrize(("width", "height", "scheme"), [(375, 553, "light"), (1366, 650, "dark")])
def test_axe_finds_nothing_serious(url, phone, width, height, scheme):
    from axe_playwright_python.sync_playwright import Axe

    def faults():
        found = Axe().run(page).response["violations"]
        serious = (fault for fault in found if fault["impact"] in ("serious", "critical"))
        return [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]

    seat_at(["zero y 1", "ls", "55553 5s 2", "66644 fh"], columns=2, mcguffin_rounds=0)
    page = phone(url, width, height, color_scheme=scheme)
    tap_in_view(page, "Borrow")
    press_dice(page, "55555")
    tap_in_view(page, "Coach")
    assert faults() == []
    tap_in_view(page, "Put right")
    tap_sheet(page, "Fives, column 2")
    assert faults() == []


def test_a_shared_phone_follows_the_turn_unless_it_is_told_to_keep_a_sheet(table, phone):
    page = phone(table)
    tap(page, "Ben 0", ".standings")
    assert shown(page) == "Ben"
    tap_dice(page, "12345")
    assert shown(page) == "Ann"
    tap_sheet(page, "40 in Large Straight")
    assert shown(page) == "Ben"
    tap(page, "Ann 40", ".standings")
    tap(page, "Keep this sheet")
    page.reload()
    assert shown(page) == "Ann"
    tap(page, "Follow the turn")
    assert shown(page) == "Ben"


def test_an_old_phone_with_no_storage_loses_nothing_of_its_turn_by_reloading(url, phone):
    seat_at(["zero y 1", "ls"], mcguffin_rounds=0)
    page = phone(url, before=OLD_SAFARI)
    tap(page, "Ben 40", ".standings")
    tap(page, "Keep this sheet")
    tap(page, "Follow the turn")
    tap(page, "Borrow")
    tap_dice(page, "66661")
    tap(page, "Take back a die")
    page.reload()
    assert tray(page) == "6666"
    tap_dice(page, "6")
    page.reload()
    tap_sheet(page, "Yahtzee, column 1")
    page.reload()
    tap_sheet(page, "Ones, column 3")
    assert turns()[2:] == ["Ann: borrow 66666 yahtzee 1 zero ones 3"]


def test_the_style_sheets_and_scripts_use_nothing_that_safari_15_lacks():
    lacking = r"\d(cq[whib]|[dsl]vh)\b|:has\(|@container|@layer|\.at\(|\.inert|requestSubmit|\.submitter|content: .* / "
    static = ROOT / "companion" / "web" / "static"
    assert [path.name for path in static.iterdir() if re.search(lacking, path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=500, content_type="text/html", body="<p>")]
)
def test_dice_outlast_failed_polls_and_are_sent_again(table, phone, fail):
    page = phone(table)
    page.route("**/*", fail)
    tap_dice(page, "12345")
    sees(page, LOST)
    page.unroute("**/*")
    page.wait_for_selector(".lit")
    tap_sheet(page, "40 in Large Straight")
    assert turns() == ["Ann: 12345 large-straight 1"]


def test_lit_cells_are_not_written_while_new_dice_are_being_tapped(table, phone):
    page = phone(table)
    tap_dice(page, "12345")
    tap_dice(page, "66")
    tap_sheet(page, "40 in Large Straight")
    assert (turns(), tray(page)) == ([], "66")


def test_the_coach_is_asked_about_the_tapped_dice_whatever_is_in_the_turn_box(table, phone):
    page = phone(table, 1366, 650)
    page.get_by_label("Turn", exact=True).fill("11122")
    tap_dice(page, "66621")
    tap(page, "Coach")
    tap(page, "2 rolls left")
    assert (tray(page), page.locator("#tray .advised.face-6").count()) == ("66621", 3)


def test_no_name_or_label_is_cut_even_at_twice_the_size_of_text(url, phone):
    seat_at([], ["Grandmother Josephine", "Grandmother Joanna", "Cy"])
    page = phone(url, 375, 553)
    tap_dice(page, "66662")
    cut = """() => [...document.querySelectorAll("main :is(button, th, h2)")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2)
        .map((box) => box.textContent)"""
    assert (page.evaluate(cut), out_of_view(page)) == ([], [])
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert (page.evaluate(cut), is_narrow_enough(page)) == ([], True)


def test_two_photos_become_a_saved_game(url, phone):
    pytest.importorskip("cv2")
    page = phone(url, before=OLD_SAFARI)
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
    sees(page, "saved already")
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
    for key in ["ArrowDown"] * 9 + ["Enter"]:
        page.keyboard.press(key)
    page.get_by_role("group", name="Put right Ann's Full House, column 1").wait_for()
    page.keyboard.press("Escape")
    settle(page)
    assert page.evaluate("document.activeElement.ariaLabel") == "Full House, column 1: 25"
    assert turns() == ["Ann: 66644 full-house 1", "Ben: large-straight 1"]
    assert re.findall(r"(?m)- (?:button|link|textbox|img):?$", page.locator("body").aria_snapshot()) == []
