"""Reviews of games that were not typed whole: with no holds, with stretches on paper, with seats that change."""

import re

import pypdf
import pytest

from companion.coach.review import review
from companion.record.paper_lines import catch_up_lines
from companion.record.typed import play_line
from companion.record.writer import new_record, seat_lines
from companion.rules.cell_edits import paper_between
from helpers import game_of, random_game

PLAYED = random_game(4, columns=3)


def typed(turns):
    return [str(each.turn) for each in turns]


def on_paper(turns):
    return catch_up_lines(paper_between(turns[0].before, turns[-1].after))


CAUGHT_UP = typed(PLAYED[:20]) + on_paper(PLAYED[20:50]) + typed(PLAYED[50:])


@pytest.fixture
def reviewed(run, tmp_path):
    def reviewed(lines, *flags):
        (tmp_path / "game.mega").write_text(new_record(PLAYED[0].before, lines), encoding="utf-8", newline="")
        return run("review", "--game", "game.mega", *flags)

    return reviewed


def test_what_changed_on_paper_is_neither_luck_nor_cost(reviewed):
    whole, ann = (reviewed(lines, "--json").json["players"][0] for lines in (typed(PLAYED), CAUGHT_UP))
    expected = {each["round"]: each["expected"] for each in whole["by_round"]}
    change = pytest.approx(expected[25] - expected[10], abs=0.2)
    assert ann["on_paper"] == [{"kind": "catch-up", "after_round": 10, "to_round": 25, "change": change}]
    assert ann["end"] == whole["end"] == pytest.approx(ann["start"] + ann["luck"] - ann["cost"] + ann["paper"], abs=0.3)
    assert [slip for slip in ann["costliest"] if 10 < slip["round"] <= 25] == []
    assert 0 < ann["cost"] < whole["cost"]


def test_a_stretch_on_paper_is_marked_on_the_screen_and_in_the_pdf(reviewed):
    screen = reviewed(CAUGHT_UP, "--pdf", "review.pdf").out
    assert "On paper, rounds 11 to 25" in screen
    assert "/// on paper" in screen
    assert "On paper, rounds 11 to 25" in pypdf.PdfReader("review.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    "lines", [on_paper(PLAYED[:31]) + typed(PLAYED[31:]), typed(PLAYED[:1]) + on_paper(PLAYED[1:])]
)
def test_a_game_may_begin_or_end_on_paper(reviewed, lines):
    ends = [each["end"] for each in reviewed(lines, "--json").json["players"]]
    assert ends == [player.sheet.total for player in PLAYED[-1].after.players]


def test_a_game_played_wholly_on_paper_has_nothing_to_review(reviewed):
    assert "no typed turns" in reviewed(on_paper(PLAYED)).err


def test_a_fixed_cell_is_neither_luck_nor_cost(reviewed):
    lines = ["catch-up", "  Ann: paper chance 1 =10", "  Ben: paper chance 1 =10", "Ann: 66644 full-house 1"]
    before, after = (
        reviewed(each, "--json").json["players"][0] for each in (lines, [*lines, "Ann: paper chance 1 =22 was 10"])
    )
    assert after["on_paper"][-1] == {"kind": "fix", "after_round": 2, "to_round": 2, "change": 12}
    assert after["luck"] == before["luck"]
    assert after["cost"] == before["cost"]


def test_players_keep_their_own_turns_when_seats_change(reviewed):
    lines = [*typed(PLAYED[:10]), *seat_lines(["Cy", "Ben"]), "Cy: 66666 chance 1"]
    found = reviewed(lines, "--json").json
    assert {each["name"]: each["by_round"][-1]["round"] for each in found["players"]} == {"Ann": 5, "Ben": 5, "Cy": 1}
    assert set(found["win_by_round"][-1]["win"]) == {"Ben", "Cy"}


def test_nothing_is_called_luck_alone_when_the_holds_were_not_typed(reviewed):
    assert set(re.findall("Luck[^:]*", reviewed(typed(PLAYED)).out)) == {"Luck, and which dice you kept"}
    assert "Luck: " in reviewed(["Ann: 66421 66+644 full-house 1"]).out


def test_the_chance_of_winning_runs_from_even_to_the_result(reviewed):
    chances = reviewed(typed(PLAYED), "--json").json["win_by_round"]
    assert chances[0]["win"] == pytest.approx({"Ann": 0.5, "Ben": 0.5}, abs=0.01)
    assert chances[-1]["win"][PLAYED[-1].after.winners[0]] == 1


def test_the_turning_point_is_the_turn_that_did_most_for_the_leader(reviewed):
    lines = ["Ann: 12345 large-straight 1", "Ben: 23456 large-straight 1", "Ann: 66644 full-house 1"]
    screen = reviewed([*lines, "Ben: 44444 yahtzee 1"]).out
    assert "turning point was round 2, when Ben wrote 50 in Yahtzee, column 1. Ben's chance" in screen


@pytest.mark.parametrize(
    ("line", "played"),
    [
        ("66421 66235 66235 jinx 66666 y", []),
        ("jinx 66421 66235 66235 66666 y", []),
        ("jinx 66666 y", []),
        ("66421 66+235 66+235 jinx 66+666 y", []),
        ("66421 66235 66235 jinx c", ["stop on 66235"]),
    ],
)
def test_a_jinx_is_judged_as_a_free_throw(line, played):
    slips = review([play_line(game_of(), line)]).verdicts[0].costliest
    assert [slip.played for slip in slips if slip.played.startswith("stop") or slip.cost > 3] == played
