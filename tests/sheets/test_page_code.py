import pytest

from companion.files.days import Day
from companion.rules.errors import UnreadableError
from companion.rules.hands import CHANCE
from companion.rules.house import HouseRules
from companion.sheets.page_code import MOST_CHARACTERS, PageCode
from companion.sheets.small_print import Stamp
from helpers import game_of, house, random_game, random_rules

LONG_RULES = {
    f"hand-{name}-of-the-whole-family": "has 1123/2256/3446 for 77" for name in ("joy", "quirk", "whim", "vex")
}
LONG_RULES |= {"hand-chance": "off", "hand-grandmas-own-lucky-number-hand": "only 1256 for 93"}


@pytest.mark.parametrize("seed", range(12))
def test_a_code_is_read_back_as_it_was_written(seed):
    turns = random_game(seed, **random_rules(seed))
    game = turns[len(turns) * (seed % 3 + 1) // 3 - 1].after
    code = PageCode.of(game, seed % 2, ("letter", "a4")[seed % 2], Day(("2002", "2002-08", "2002-08-23")[seed % 3]), 77)
    read = PageCode.read(code.text)
    assert read._replace(name=code.name, rules=code.rules) == code
    assert read.has_rules(game.rules)
    assert read.stamp(game.rules) == Stamp.of(game, seed % 2)


def test_the_rules_and_the_name_of_a_usual_game_fit():
    game = game_of(players=["Łukasz Dvořák"], columns=3, hand_two_pair="alike 2+2 for sum", hand_split_straight="off")
    code = PageCode.of(game, 0, "a4", Day("2002-08-23"), 5)
    assert PageCode.read(code.text) == code


def test_the_code_says_which_cells_hold_a_zero():
    code = PageCode.read(PageCode.of(game_of("12345 zero chance 7"), 0, "letter").text)
    assert code.zero_cells(code.rules) == [(CHANCE, 7)]


def test_a_sheet_of_nothing_but_zeros_fits():
    code = PageCode.blank(HouseRules(), "letter")._replace(zeros=tuple(range(216)), name="Ann")
    assert PageCode.read(code.text) == code


def test_rules_that_do_not_fit_leave_a_mark_to_check_against():
    text = PageCode.of(game_of(**LONG_RULES), 0, "letter").text
    code = PageCode.read(text)
    assert len(text) <= MOST_CHARACTERS
    assert code.rules is None
    assert code.name == "Ann"
    assert code.has_rules(house(**LONG_RULES))
    assert not code.has_rules(house(**LONG_RULES, columns=3))


def test_a_name_that_does_not_fit_is_dropped_whole():
    code = PageCode.read(PageCode.of(game_of(players=["李" * 40]), 0, "letter").text)
    assert code.rules == HouseRules()
    assert code.name == ""


def test_somebody_elses_code_is_not_ours():
    assert PageCode.read("MYSTERY-PRIZE") is None


@pytest.mark.parametrize(("text", "cause"), [("MY1-AAAA", "damaged"), ("MY1-a?", "damaged"), ("MY2-AAAA", "upgrade")])
def test_a_code_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        PageCode.read(text)


def test_a_code_of_the_first_version_is_still_read():
    """Printed pages last for years, so this text is never edited."""
    code = PageCode.read("MY1-AEJBGAABA7JAQFYAAAAE2OK4AEWAMQYYI7EMWAAELJX4HKY")
    assert code.rules == house(columns=3, hand_two_pair="alike 2+2 for sum")
    assert code.paper == "a4"
    assert code.name == "Zoë"
    assert code.seat == 1
    assert code.players == 2
    assert code.day == "2002-08-23"
    assert code.game == 77
    assert code.zero_cells(code.rules) == [(CHANCE, 3)]
