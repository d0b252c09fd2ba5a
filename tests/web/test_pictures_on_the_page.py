"""Looking a photo's cells over, marking its corners, and forgetting its design."""

import re
from functools import cache

import pytest

pytest.importorskip("cv2")

from made_up_designs import Design
from made_up_photos import Scene, TheirPage, encoded, neat_writer, photograph, random_sheet, score_corners

from companion.record.home import HOUSE_RULES, made_home
from companion.rules.hands import YAHTZEE
from companion.table.intake import designs
from helpers import house, library

RULES, SCENE = house(columns=4), Scene((1200, 1600), quarter_turns=1, curl=0)
SHEET = random_sheet(RULES, 1)
UNRULED = Design(ink=255, heading=None, totals=None, middle=("upper",))


@pytest.fixture(autouse=True)
def _four_columns():
    (made_home() / HOUSE_RULES).write_text("columns = 4\n", encoding="utf-8")


@cache
def photo(design):
    page = TheirPage(design, RULES).fill(neat_writer(), SHEET)
    return encoded(photograph(page, SCENE)), score_corners(page, SCENE)


def answer_up_to_the_look_over(screen):
    screen.tap("They are right").tell(answer="Ann")
    while "Look over" not in screen.text:
        assert "The totals as read" in screen.text
        screen.tell(choice=(re.findall(r'name="choice" value="([^"]*)"', screen.html))[0])
    return screen


def test_nothing_is_saved_until_the_cells_are_looked_over_and_one_tap_puts_one_right(screens):
    screen = answer_up_to_the_look_over(screens().send(("IMG.jpg", photo(Design())[0])))
    assert "no written total proves" in screen.tell(save="").refusal
    assert library() == []
    cell = re.search(r'value="([^"]*)" aria-label="Yahtzee, column 1, read as', screen.html)[1]
    assert sorted(screen.post(f"{screen.paper}/cell", cell=cell).values("choice"))[:2] == ["0", "50"]
    other = 50 - SHEET.at(YAHTZEE, 1)
    screen.post(f"{screen.paper}/cell", cell=cell, choice=other).tap("They are all right").tell(save="")
    assert library()[0][1] == {"Ann": SHEET.write(YAHTZEE, 1, other).total}


def test_a_design_can_be_forgotten_and_is_then_asked_about_again(screens):
    screen = screens().send(("IMG.jpg", photo(Design())[0])).tap("They are right")
    assert len(designs.stored()) == 1
    assert "Are these its rows?" in screen.tap("Forget this design").text
    assert designs.stored() == []


@pytest.mark.parametrize(
    ("corners", "columns", "cause"),
    [
        (["0.1 0.1", "0.2 0.2", "0.5 0.5", "0.9 0.9"], "4", "don't go around"),
        (["0.1 0.1", "0.9 0.1", "0.9 nan", "0.1 0.9"], "4", "on the picture"),
        (["0.1 0.1", "0.9 0.1", "0.9 0.9", "0.1 0.9"], "0", "how many columns"),
        (["0.01 0.01", "0.09 0.01", "0.09 0.09", "0.01 0.09"], "12", "can't be used"),
    ],
)
def test_corners_that_mark_no_scores_are_refused(screens, corners, columns, cause):
    screen = screens().send(("IMG.jpg", photo(Design())[0]))
    assert cause in screen.post(f"{screen.paper}/corners/1?file=IMG.jpg", corner=corners, columns=columns).refusal


def test_a_sheet_with_no_lines_is_read_once_its_corners_are_dragged_by_touch_or_by_mouse(url, phone):
    page, (data, corners) = phone(url), photo(UNRULED)
    with page.expect_navigation():
        page.locator("input[type=file]").set_input_files({"name": "IMG.jpg", "mimeType": "", "buffer": data})
    page.get_by_role("link", name="Mark the corners").click()
    page.wait_for_function("() => document.readyState === 'complete' && document.querySelector('.corners')")
    area, touches = page.locator(".corners img").bounding_box(), page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(corners):
        ring = page.get_by_role("button", name=f"Corner {number + 1}").bounding_box()
        start = {"x": ring["x"] + ring["width"] / 2, "y": ring["y"] + ring["height"] / 2}
        end = {"x": area["x"] + x * area["width"], "y": area["y"] + y * area["height"]}
        if number % 2:
            page.mouse.move(**start)
            page.mouse.down()
            page.mouse.move(**end)
            page.mouse.up()
        else:
            for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
                touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    with page.expect_navigation():
        page.get_by_role("button", name="Read it").click()
    assert str(SHEET.total) in page.get_by_role("region", name="Totals").inner_text()
