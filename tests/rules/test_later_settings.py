"""The jinx and the joker as house rules, a debt that is kept secret, and refusals that rest on a ruling."""

import pytest

from companion.record.typed import play_line
from companion.rules import standing
from companion.rules.errors import IllegalError
from companion.rules.milestones import Kind, milestones
from companion.rules.owing import debt_in_words
from companion.rules.placements import placements
from companion.rules.seats import Seats, with_seats
from helpers import after, game_of

PLAIN = {"columns": 1, "mcguffin_rounds": 0}


def test_with_no_jinx_a_repeated_throw_is_just_the_third_roll():
    game = game_of(**PLAIN, jinx="no")
    assert milestones(play_line(game, "66421 66+235 66+235 c")) == []
    assert after(game, "66421 66+235 66+235 borrow 66+661 6s").player.rolls == 2


def test_with_no_joker_a_thirteenth_yahtzee_is_still_cheered():
    game = game_of("y", **PLAIN, joker="no")
    assert {spot.row.key for spot, *_ in placements(game, (4,) * 5)} == {"fours", "three-kind", "four-kind", "chance"}
    assert "joker" not in standing.whose_turn(game)
    assert Kind.MEGA_YAHTZEE in [kind for kind, _ in milestones(play_line(game, "44444 4k"))]


@pytest.mark.parametrize("turn", ["66421 66+235 66+544 c", "borrow ss", "jinx 66661 6s", "1 2 3 4 5 ss"])
def test_a_secret_debt_changes_no_word_and_no_refusal(turn):
    owing, clear = (game_of(first, **PLAIN, remind_owed="no") for first in ("borrow borrow ls", "ls"))
    assert standing.whose_turn(owing) == standing.whose_turn(clear)
    assert after(owing, turn) == after(clear, turn)
    assert debt_in_words(owing.player) == "Ann did owe two rolls, and had only one roll."


@pytest.mark.parametrize(
    ("rules", "earlier", "turn", "rule", "change"),
    [
        ({"mcguffin_rounds": 20}, "", "borrow ls", "R7", "borrow-in-mcguffin yes"),
        ({"max_borrowed": 0}, "", "borrow ls", "R7", "max-borrowed 2"),
        ({"max_borrowed": 1}, "", "borrow borrow ls", "R7", "max-borrowed 2"),
        ({"jinx": "no"}, "", "jinx ls", "R6", "jinx yes"),
        ({"joker": "no"}, "y", "44444 ls", "R8", "joker yes"),
        ({}, "", "44444 fh", "R8", "yahtzee-full-house yes"),
        ({"split_shapes": "middle"}, "", "12346 sp", None, "split-shapes any"),
        ({}, "borrow ls", "borrow ss", "R7", None),
        ({}, "borrow ls", "jinx ss", "R6", None),
    ],
)
def test_a_house_rule_is_not_passed_off_as_theirs(rules, earlier, turn, rule, change):
    with pytest.raises(IllegalError, match="That is a house rule") as refused:
        game_of(f"{earlier}; {turn}", **PLAIN | rules)
    assert refused.value.rule == rule
    assert f"({rule})" not in str(refused.value)
    if change:
        assert refused.value.remedy.words.endswith(f"rules set {change}")
        assert game_of(f"{earlier}; {turn}", **PLAIN | rules | dict([change.replace("-", "_").split()]))


def test_their_own_rule_is_cited_by_its_number():
    with pytest.raises(IllegalError, match=r"and no more\. \(R7\)$"):
        game_of("borrow borrow borrow ls", **PLAIN)


def test_a_veto_does_not_bring_back_a_player_who_left():
    game = with_seats(game_of("fh; fh; fh", ("Ann", "Ben", "Cy"), mcguffin_rounds=1), Seats(("Ann", "Cy")))
    fresh = after(game, "veto")
    assert [player.name for player in fresh.seated] == ["Ann", "Cy"]
    assert after(fresh, "fh").player.name == "Cy"
