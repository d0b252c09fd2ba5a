"""A rule about what a turn may do holds from the moment that it is changed."""

import pytest

from companion.record import folder
from companion.record.writer import new_record
from companion.rules.hands import YAHTZEE
from helpers import as_flags

ONE_COLUMN = {"columns": 1, "mcguffin-rounds": 0}


@pytest.fixture
def play(run):
    def play(lines, players=("Ann",), **rules):
        result = run("play", *players, *as_flags(ONE_COLUMN | rules), stdin=lines.replace(";", "\n"))
        assert result.status == 0, result.err
        return result

    return play


def game():
    return folder.open_game(None).record.game


def is_refused(run, *words):
    before = folder.open_game(None).record.text
    return run(*words).status == 1 and folder.open_game(None).record.text == before


@pytest.mark.parametrize(
    ("rules", "earlier", "setting", "later"),
    [
        ({}, "borrow 12345 ls; fh", "max-borrowed 0", "borrow ss"),
        ({}, "borrow borrow 12345 ls; fh", "max-borrowed 1", "borrow borrow ss"),
        ({}, "66421 66+235 66+235 66+661 6s", "jinx no", "55421 55+236 55+236 55+551 5s"),
        ({}, "jinx 66661 6s", "jinx no", "jinx 55551 5s"),
        ({}, "y; 44444 ls", "joker no", "44444 ss"),
        ({"mcguffin-rounds": 9}, "66421 mcguffin fh", "mcguffin-rounds 0", "66421 mcguffin ss"),
        ({"mcguffin-rounds": 1}, "fh; veto; fh", "mcguffin-rounds 0", "veto"),
        ({"mcguffin-rounds": 9, "borrow-in-mcguffin": "yes"}, "borrow ls; fh", "borrow-in-mcguffin no", "borrow ss"),
        ({"remind-owed": "no"}, "borrow ls; borrow fh", "remind-owed yes", "borrow ss"),
    ],
)
def test_earlier_turns_stand_and_later_ones_follow_the_new_rule(run, play, rules, earlier, setting, later):
    play(earlier, **rules)
    sheet = game().player.sheet
    assert "From now on" in run("rules", "set", *setting.split()).out
    assert game().player.sheet == sheet
    assert is_refused(run, "turn", later)
    assert [run(word).status for word in ("undo", "redo", "review")] == [0, 0, 0]
    assert game().player.sheet == sheet


def test_a_change_of_score_still_rescores_a_turn_from_before_the_change(run, play):
    play("borrow 12456 sp; rules set max-borrowed 0; rules set split-score 44")
    assert (game().player.sheet.total, game().player.rolls) == (44, 2)


@pytest.mark.parametrize(
    ("words", "total"),
    [("fix Ann ls 1 borrow 12345 ss", 30 + 25 + 18), ("fix Ann fh 1 66644 3k", 40 + 26 + 18), ("move 4k", 0)],
)
def test_an_earlier_turn_is_put_right_by_the_rules_of_its_time(run, play, words, total):
    play("borrow 12345 ls; 66644 fh; borrow 66612 6s; rules set max-borrowed 0")
    if not total:
        assert is_refused(run, *words.split())
        words, total = "move c", 40 + 25 + 21
    assert run(*words.split()).status == 0
    assert (game().player.sheet.total, game().rules.max_borrowed) == (total, 0)


def test_a_forgotten_turn_goes_in_by_the_rules_of_its_time(run, play):
    play("fh; ss; borrow ls; rules set max-borrowed 0; y")
    assert run("insert", "1", "Ann", "borrow 66612 6s").status == 0
    assert game().player.sheet.total == 18 + 25 + 30 + 40 + 50


def test_a_turn_that_the_release_let_a_later_rule_allow_still_stands(tmp_path):
    lines = "mega-yahtzee 1\nplayer Ann\nAnn: borrow yahtzee 1\nrules set borrow-in-mcguffin yes\n"
    (tmp_path / "g.mega").write_text(lines, encoding="utf-8")
    assert folder.open_game("g.mega").record.game.player.sheet.scored(YAHTZEE) == 1


@pytest.mark.parametrize("setting", ["max-borrowed 0", "max-borrowed 1", "remind-owed no"])
@pytest.mark.parametrize("out", ["g.xlsx", "g.csv"])
def test_a_debt_survives_a_trip_through_a_sheet(run, play, monkeypatch, tmp_path, setting, out):
    play(f"borrow borrow ls; rules set {setting}")
    before = game()
    run("export", out)
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    assert run("import", out).status == 0
    assert game() == before
    assert folder.open_game(str(folder.add_game(new_record(before), "again"))).record.game == before
