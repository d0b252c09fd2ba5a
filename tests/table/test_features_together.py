"""Where catching up, seats, corrections and the record book meet."""

from pathlib import Path

import pytest

from companion.record import folder
from companion.record.writer import new_record
from companion.rules.game import Game
from helpers import SHEETS, after, game_at, game_of, par_sheet, sheets_csv

FINISHED = SHEETS / "finished.xls"
ONE_COLUMN = ("--rule", "columns=1", "--rule", "mcguffin-rounds=0")


def game_now():
    return folder.open_game(None).record.game


def catch_up_with(run, game, *flags):
    """Catch up from plain sheets that show that game."""
    Path("paper.csv").write_text(sheets_csv(*game.players), encoding="utf-8")
    return run("catch-up", "paper.csv", *flags)


def resume(run, game):
    Path("game.mega").write_text(new_record(game), encoding="utf-8", newline="")
    run("play", "--game", "game.mega")


def totals_in_the_records(run):
    return [game["total"] for player in run("stats", "--json").json["players"] for game in player["totals"]]


def with_zeros(count, **more):
    return par_sheet(chance=dict.fromkeys(range(1, count + 1), 0), **more)


def test_a_finished_game_has_no_round_though_somebody_left_it(run):
    resume(run, game_at(par_sheet(chance={1: None}), par_sheet(chance={1: None, 2: None})))
    run("seat", "Ann")
    run("turn", "12346 chance")
    assert run("show", "--json").json["round"] is None


def test_the_first_seat_opens_the_round_once_a_latecomer_is_level_partly_on_paper(run):
    run("play", "Ann", *ONE_COLUMN)
    run("play", stdin="11123 1s\n22213 2s\n")
    run("seat", "Ben", "Ann")
    catch_up_with(run, after(game_now(), "11123 1s"))
    run("turn", "22213 2s")
    assert run("show", "--json").json["next"] == "Ben"


def test_extra_rounds_on_paper_go_round_the_table_from_whoever_was_next(run):
    resume(run, after(game_at(with_zeros(4), with_zeros(4)), "12346 chance 1"))
    catch_up_with(run, after(game_now(), "12346 chance 1"), "--extra-played", "Ann=1", "--extra-played", "Ben=1")
    assert run("show", "--json").json["next"] == "Ann"


def test_somebody_who_left_plays_no_extra_round_on_paper(run):
    resume(run, game_at(with_zeros(4), with_zeros(4)))
    run("seat", "Ann")
    catch_up_with(run, after(game_now(), "12346 chance 1"))
    assert game_now().named("Ben").played == 0


def test_a_perfect_made_in_an_extra_round_earns_nothing_while_a_latecomer_catches_up(run):
    game = game_at(with_zeros(4, ones={1: 0}))
    resume(run, after(game, "11123 1s 1"))
    run("seat", "Ann", "Ben")
    catch_up_with(run, after(game_now(), "11123 1s"))
    assert game_now().named("Ann").earned == 3


def test_the_log_words_a_catch_up_that_took_a_turn_away(run):
    run("play", "Ann", "Ben", *ONE_COLUMN)
    empty = game_now()
    run("turn", "11123 1s")
    catch_up_with(run, Game.at(empty.rules, empty.players), "--yes")
    assert "Caught up from paper, with 1 turn fewer for Ann" in run("log").out


@pytest.mark.parametrize("flags", [(), ("--game", "again.mega"), ("--extra-played", "Ann=2")])
def test_sheets_that_were_put_right_count_once_and_as_put_right_when_imported_again(run, flags):
    run("import", FINISHED)
    run("fix", "Ann", "chance", "3", "=22")
    run("rename", "Ann", "Anne")
    run("import", FINISHED, *flags)
    assert totals_in_the_records(run) == [3598, 3420]


def test_a_result_is_known_by_the_total_that_its_sheet_came_with(run):
    run("import", FINISHED, "--date", "2002")
    run("fix", "Ann", "chance", "3", "=22")
    run("result", "2002", "Ann=3592", "Ben=3420")
    assert run("stats", "--json").json["games"] == 1


def test_a_copy_brings_its_correction_to_sheets_that_were_imported_on_another_day(run, monkeypatch):
    run("import", FINISHED, "--date", "2002")
    run("fix", "Ann", "chance", "3", "=22")
    run("export", "copy.mega")
    monkeypatch.setenv("COMPANION_HOME", str(Path("other").resolve()))
    run("import", FINISHED)
    run("import", "copy.mega")
    assert totals_in_the_records(run) == [3598, 3420]


def test_a_copy_of_the_game_being_played_does_not_switch_to_an_older_one_that_began_alike(run):
    for name in ("first", "second"):
        run("play", "Ann", "Ben", "--game", name)
        run("turn", "11123 1s")
    run("export", "copy.mega")
    run("import", "copy.mega")
    assert folder.current_game().stem == "second"


@pytest.mark.parametrize("retyped", ["=6", "33124 3s"])
@pytest.mark.parametrize("wiped", ["typed", "caught up", "imported"])
def test_fix_does_not_reach_past_a_veto(run, wiped, retyped):
    played = game_of("33345 3s", columns=1, mcguffin_rounds=1)
    resume(run, played if wiped == "imported" else Game.new(played.names, played.rules))
    if wiped == "typed":
        run("turn", "33345 3s")
    elif wiped == "caught up":
        catch_up_with(run, played)
    run("turn", "veto")
    assert "is open: no turn wrote it" in run("fix", "Ann", "3s", "1", retyped).err


@pytest.mark.parametrize(("perfects", "rounds"), [(2, 6), (0, 0)])
def test_extra_rounds_counted_in_a_catch_up_follow_a_new_house_rule(run, perfects, rounds):
    resume(run, game_at(with_zeros(4, yahtzee={1: None}), par_sheet(chance={1: None})))
    catch_up_with(run, after(game_now(), "11111 y"))
    run("rename", "Ann", "Anne")
    run("rules", "set", "perfects-per-round", perfects)
    assert run("show", "--json").json["players"][0]["extra_rounds"] == rounds


def test_a_game_finished_on_paper_stays_finished_under_a_new_house_rule(run):
    resume(run, game_at(with_zeros(7, yahtzee={1: None})))
    catch_up_with(run, after(game_now(), "11111 y"))
    run("rules", "set", "perfects-per-round", "2")
    assert game_now().phase == "finished"
    assert game_now().player.played == 6


@pytest.mark.parametrize(
    "command",
    [
        ("turn", "NAME: 11123 1s"),
        ("fix", "NAME", "3s", "1", "=6"),
        ("catch-up", "paper.csv", "--player", "NAME", "--next", "NAME", "--owed", "NAME=0"),
        ("import", "paper.csv", "--player", "NAME"),
    ],
    ids=lambda command: command[0],
)
def test_a_name_is_understood_when_the_system_passes_it_on_as_raw_bytes(run, command):
    run("play", "Jos\u00e9")
    catch_up_with(run, after(game_now(), "33345 3s"))
    raw = "Jos\u00e9".encode().decode("ascii", "surrogateescape")
    assert run(*(word.replace("NAME", raw) for word in command)).status == 0
    assert game_now().names == ["Jos\u00e9"]
    assert game_now().player.sheet.total == {"turn": 12, "fix": 6}.get(command[0], 9)


@pytest.mark.parametrize("figure", ["wins", "longest_streak"])
def test_a_game_played_alone_is_no_win(run, figure):
    run("result", "2002", "Ann=3000")
    assert run("stats", "--json").json["players"][0][figure] == 0


@pytest.mark.parametrize("rules", [{"columns": 3}, {"split_score": 40}])
def test_catch_up_says_how_a_game_gets_the_rules_that_its_sheets_would_fit(run, rules):
    run("play", "Ann")
    refusal = catch_up_with(run, game_of("12456 split; 12356 split", **rules))
    assert "rules set KEY VALUE" in refusal.err
