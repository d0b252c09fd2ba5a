"""Remarks, rules as a hobby, habits and the pack, by touch."""

import io
import zipfile

import pytest

from companion.record import folder
from companion.record.history.games import read_history
from companion.record.usual_rules import read_usual
from helpers import house, seat_at

WORDS = "<b>13</b> Yahtzees: #1 & more"


@pytest.fixture
def screen(screens):
    seat_at(["11223 chance 1", "11224 chance 1", "11224 chance 2", "66666 yahtzee 1"])
    return screens()


def test_a_remark_is_added_listed_and_rubbed_out(screen):
    screen.tap("More").tap("Add a remark").tap("Keep it", field_0=WORDS)
    screen.get("/").type("note And in the Turn box")
    assert read_history().games[0].remarks == [WORDS, "And in the Turn box"]
    assert WORDS in screen.get("/").tap("Games").text
    assert WORDS in screen.tap("More").tap("The log").text
    screen.tap("More").tap("Rub out a remark").tap(WORDS)
    assert read_history().games[0].remarks == ["And in the Turn box"]


def test_a_rule_in_their_own_words_is_dropped_and_comes_back_with_one_tap(screen):
    screen.tap("More").tap("House rules").tap("Rules in your own words").tap("Add it", field_0=WORDS)
    assert WORDS in screen.tap("More").tap("House rules").text
    screen.tap("Rules in your own words").tap("Drop: ")
    assert read_usual().own == ()
    screen.tap("More").tap("House rules").tap("Rules that you have dropped").tap("Bring back")
    assert read_usual().own == (WORDS,)


def test_the_pack_is_a_download_and_no_file_is_written_on_the_laptop(screen, tmp_path):
    folder.keep_rules(house(columns=1))
    screen.type("rules share pack.zip").tap("Make it").tap("Download Our")
    assert "How to play.pdf" in zipfile.ZipFile(io.BytesIO(screen.response.data)).namelist()
    assert not (tmp_path / "pack.zip").exists()


def test_a_habit_is_shown_on_its_sheet_for_one_game_and_the_last_ten(screen):
    screen.tap("More")
    for label in ("The coach's review", "Habits over your last ten"):
        assert "Chance was spent too soon: 2 times" in screen.tap(label).text
        assert '<td class="mark">X</td>' in screen.html


@pytest.mark.parametrize(("way", "usual"), [("1", house()), ("2", house(bonus=50))], ids=["one game", "adopted"])
def test_a_friends_rules_are_sent_from_the_page(screen, way, usual):
    screen.send(("house-rules.toml", f"bonus = 50\nown-rule = {WORDS}".encode()))
    assert "earns 50. Here: A column that reaches 63 earns 37." in screen.text
    assert WORDS in screen.text
    screen.tap("OK", field_0=way)
    if way == "1":
        screen.tap("Start the game")
        assert folder.open_game(None).record.game.rules == house(bonus=50)
    assert folder.default_rules() == usual
