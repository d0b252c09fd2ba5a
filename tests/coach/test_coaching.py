import random
import re

import pypdf
import pytest

from companion.coach.advice import advise
from companion.coach.review import review
from companion.coach.simulate import simulate
from companion.record.notation import read_turn
from companion.record.store import GameFile
from companion.record.typed import play_line
from companion.rules.referee import play
from companion.rules.rolling import follow
from companion.rules.shape import STANDARD
from helpers import EVERY_HOUSE_RULE, RECORDS, ROOT, SHEETS, game_of, house, random_game


def options(game, rolls, left=None):
    return advise(game, read_turn(rolls, STANDARD).turn, left).options


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_HOUSE_RULE)))
def test_all_advice_passes_the_referee(seed, rules):
    played = random_game(seed, ("Ann",), **rules)
    for each in random.Random(seed).sample(played, 6) + played[-3:]:
        found = options(each.before, str(each.turn.events[-1]), 0)
        assert [option.expected for option in found] == sorted((option.expected for option in found), reverse=True)
        assert any(option.do == "write" for option in found)
        for option in found:
            assert option.why
            if option.turn:
                assert play(each.before, read_turn(option.turn.words, STANDARD).turn, choose=False).sheet.filled
            else:
                assert follow(each.before, read_turn(f"{each.turn.events[-1]} {option.do}", STANDARD).turn).used <= 1


def test_advice_that_a_player_would_expect():
    late = game_of(mcguffin_rounds=0)
    assert options(late, "23456")[0].turn.ending == "large-straight 1"
    assert options(late, "44444")[0].turn.ending == "yahtzee 1"
    assert options(late, "66661")[0].hold == "6666"
    assert "free" in options(late, "66421 66+124 66+124")[0].why
    assert options(game_of(), "11246", 0)[0].do == "mcguffin"
    closing = game_of("1s 11 =3; 2s 11 =4; 4s 11 =12; 5s 11 =20; 6s 11 =18", mcguffin_rounds=0)
    assert next(each for each in options(closing, "33126", 0) if each.turn).why == "closes column 11 on 63"


def test_a_restart_is_offered_only_after_the_last_roll_and_a_borrow_only_when_allowed():
    assert {each.do for each in options(game_of(), "11246", 1)} == {"hold", "write"}
    assert {each.do for each in options(game_of(), "11246", 0)} == {"mcguffin", "write"}
    assert {each.do for each in options(game_of(mcguffin_rounds=0), "11246", 0)} == {"borrow", "write"}
    assert {each.do for each in options(game_of("borrow y", mcguffin_rounds=0), "11246", 0)} == {"write"}
    assert {each.do for each in options(game_of(mcguffin_rounds=0), "borrow borrow 11246")} == {"write"}


def test_hint_as_json_and_on_the_screen(run):
    run("play", "Ann", "--rule", "split-score=40")
    advice = run("hint", "66421", "66+522", "--json").json
    assert advice["rolls_left"] == 1
    assert len(advice["odds"]) == 8
    assert advice["expected"] == advice["options"][0]["expected"]
    assert advice["odds"]["full-house"] == pytest.approx(1 / 3, abs=1e-4)
    assert "A Split Straight scores 40" in advice["notes"][0]
    screen = run("hint", "66421").out
    assert [words for words in ("2 rolls left", "1 roll left", "no roll left", "best") if words not in screen] == []
    assert "would help most" in run("hint").out


def test_at_the_veto_a_hint_compares_each_start_with_an_average_one(run):
    run("play", "Ann", "Ben", "--rule", "mcguffin-rounds=2", stdin="y\nzero y\ny")
    assert "veto" not in run("hint").out
    run("turn", "zero y")
    assert re.search(r"veto.* Ann \+\d+ and Ben -\d+", run("hint").out)


def test_the_screen_leaves_out_options_that_nobody_would_weigh(run):
    run("play", "Ann")
    lines = run("hint", "44444", "--rolls-left", 1).out.splitlines()
    assert lines[0].startswith("Write 50 in Yahtzee, column 1:")
    assert lines[2].startswith("  best  write 50 in Yahtzee, column 1:")
    assert len([line for line in lines if line.startswith(" ")]) == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hint 66427", "1 to 6"),
        ("hint 11111 22222 33333 44444", "3 rolls"),
        ("hint 66421 --rolls-left 3", "at most 2"),
        ("hint 66644 fh", "no row"),
        ("hint --rolls-left 1", "go with the dice"),
        ("review", "no history"),
    ],
)
def test_bad_questions_get_a_clear_answer(run, words, cause):
    run("import", SHEETS / "half-played.xlsx")
    result = run(*words.split())
    assert result.status > 0
    assert cause in result.err


def test_a_finished_game_has_no_hint(run):
    assert "over" in run("hint", "--game", RECORDS / "full-game.mega").err


def test_a_review_accounts_for_every_point(run):
    result = run("review", "--json", "--pdf", "review.pdf", "--game", RECORDS / "full-game.mega")
    for player, total in zip(result.json["players"], (3592, 3420), strict=True):
        assert player["end"] == total == pytest.approx(player["start"] + player["luck"] - player["cost"], abs=0.2)
        assert len(player["costliest"]) == 5
    assert "estimates" in pypdf.PdfReader("review.pdf").pages[-1].extract_text()


def test_a_review_judges_only_what_was_typed():
    def slips(line):
        return [slip.better for slip in review([play_line(game_of(), line)]).verdicts[0].costliest]

    assert slips("66666 c") == ["yahtzee 1"]
    assert slips("66666 y") == slips("fh") == []
    assert slips("23456 2+2222 y") == ["stop for large-straight 1"]


def test_a_review_names_the_choice_and_what_the_better_one_goes_for():
    slip = review([play_line(game_of(), "66661 1+2345 ls")]).verdicts[0].costliest[0]
    assert slip.played == "hold 1 from 66661"
    assert slip.better == "hold 6666"
    assert "goes for Yahtzee" in slip.why


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--early-restarts"],
        ["--rule", "borrow-in-mcguffin=yes", "--rule", "extra-rounds-chain=yes", "--rule", "columns=3"],
    ],
)
def test_simulated_records_pass_check_and_the_review_finds_no_fault(run, tmp_path, flags):
    figures = run("simulate", "--games", 4, "--seed", 3, "--out", "out", "--json", *flags).json
    paths = sorted((tmp_path / "out").iterdir())
    assert len(paths) == 4
    assert run("check", *paths).status == 0
    records = [GameFile(path).record for path in paths]
    assert figures["mean"] == sum(record.game.player.sheet.total for record in records) / 4
    assert {record.game.phase for record in records} == {"finished"}
    if not flags:
        assert max(review(record.played).verdicts[0].cost for record in records) < 0.5
        restarts = [str(each.turn).split("mcguffin")[0] for each in records[0].played if "mcguffin" in str(each.turn)]
        assert min(len(words.split()) - 1 for words in restarts) == 3
        assert "--force" in run("simulate", "--games", 4, "--seed", 3, "--out", "out").err


def test_the_coach_is_strong(run, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # the other cores are busy with other tests
    figures = run("simulate", "--games", 64, "--seed", 5, "--json").json
    assert figures["mean"] + 3 * figures["se"] > 4220


def test_the_same_games_are_played_on_any_number_of_cores(monkeypatch):
    def played_on(cores):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        return list(simulate(6, 5, house(columns=1)))

    monkeypatch.setattr("companion.coach.simulate._BATCH", 1)
    assert played_on(1) == played_on(2)


def test_the_weights_are_small():
    assert (ROOT / "companion/coach/weights.npz").stat().st_size < 1_000_000


def test_a_rule_is_compared_in_games_of_one_length(run):
    found = run("simulate", "--games", 2, "--rule", "columns=1", "--rule", "bonus=50", "--json").json
    assert [found["without"]["rules"][key] for key in ("columns", "bonus")] == ["1", "37"]
