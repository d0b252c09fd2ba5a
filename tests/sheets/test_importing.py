import json

import openpyxl
import pytest

from companion.record.store import GameFile
from companion.record.writer import new_record
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.small_print import Stamp
from helpers import ROOT, SHEETS, after, game_at, game_of, par_sheet, random_game, random_rules

AWKWARD = ["=1+1", "[red]", "<b>", "'=x", "007", "<r>x</r>", 'O\'Neil "Łukasz" / Ζωή Жанна 0123456789', "Chance"]


@pytest.fixture
def round_trip(run, tmp_path):
    """Export a game, perhaps edit the workbook, and import it."""

    def round_trip(game, suffix="xlsx", edits=(), flags=()):
        for old in tmp_path.glob("*.mega"):
            old.unlink()
        (tmp_path / "out.mega").write_text(new_record(game), encoding="utf-8")
        assert run("export", f"game.{suffix}", "--game", "out.mega", "--force").status == 0
        if edits:
            book = openpyxl.load_workbook("game.xlsx")
            for tab, cell, value in edits:
                book[tab][cell] = value
            book.save("game.xlsx")
        result = run("import", f"game.{suffix}", "--game", "./in.mega", *flags)
        assert result.status == 0, result
        assert "No errors" in result.out, result
        return GameFile(tmp_path / "in.mega").record.game

    return round_trip


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "csv"])
def test_export_then_import_gives_the_same_game_at_every_stage(round_trip, suffix):
    played = random_game(0, ("Ann", "Ben", "Cy"), split_score=41, split_shapes="middle", extra_rounds_chain=True)
    assert played[-2].before.phase == "extra"
    for game in [played[0].before, *(each.after for each in (*played[:-9:100], *played[-9:]))]:
        assert round_trip(game, suffix) == game


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "csv"])
def test_names_stay_text_and_come_back_the_same(round_trip, tmp_path, suffix):
    assert round_trip(Game.new(AWKWARD, HouseRules()), suffix).names == AWKWARD
    if suffix == "csv":
        assert ",=1+1" not in (tmp_path / "game.csv").read_text(encoding="utf-8")
    if suffix == "xlsx":
        assert openpyxl.load_workbook("game.xlsx").worksheets[0]["D1"].data_type == "s"


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "xls"])
def test_a_file_for_each_player(run, suffix):
    run("play", "Ann", "Ben", "--rule", "mcguffin-rounds=0", stdin="borrow fh\nzero y\nls")
    before = run("show", "--json").json
    for name in ("Ann", "Ben"):
        run("export", f"{name}.{suffix}", "--player", name)
    run("import", f"Ben.{suffix}", f"Ann.{suffix}")
    assert run("show", "--json").json == before


def test_turns_played_in_excel_win_over_what_we_stored(round_trip):
    game = game_of("fh; borrow ls; borrow fh", ("Ann", "Ben"), mcguffin_rounds=0)
    assert round_trip(game, edits=[("Ben", "C16", 25)]) == after(game, "fh")
    assert round_trip(game, edits=[("Ann", "C16", 0)]).players[0].rolls == 2


def test_the_flags_beside_our_own_rows_are_not_taken_for_scores(run, round_trip):
    round_trip(game_of("fh"), edits=[("Ann", "O16", 0)])
    assert run("check", "game.xlsx", "--json").json["problems"] == []


def test_an_extra_round_played_in_excel_is_counted(round_trip):
    game = game_at(*[par_sheet(yahtzee={1: 0, 2: 0})] * 2)
    assert round_trip(game, edits=[("Ann", "C20", 50)]) == after(game, "y")
    assert round_trip(game, edits=[("Ann", "C30", 1)]) == after(game, "miss")


def test_a_perfect_spoilt_in_excel_changes_the_rounds_earned(round_trip):
    assert round_trip(game_at(par_sheet(yahtzee={1: 0})), edits=[("Ann", "C5", 4)]).player.extra_rounds_left == 3


def test_full_sheets_are_a_finished_game_unless_we_are_told_otherwise(run):
    assert "Ann earned 2 extra rounds" in run("import", SHEETS / "finished.xls").err
    assert run("show", "--json").json["winners"] == ["Ann"]
    run("import", SHEETS / "finished.xls", "--extra-played", "Ben=0", "--owed", "Ben=1")
    state = run("show", "--json").json
    assert state["phase"] == "extra"
    assert state["next"] == "Ben"
    assert state["players"][1]["rolls"] == 2


def test_extra_rounds_go_on_round_the_table(run):
    run("import", SHEETS / "finished.xls", "--extra-played", "Ann=1", "--extra-played", "Ben=0")
    assert run("show", "--json").json["next"] == "Ben"


def test_play_goes_on_from_an_imported_sheet(run):
    assert "owe no rolls" in run("import", SHEETS / "half-played.xlsx").err
    assert run("turn", "12345", "ls").out.startswith("Ben: 40")
    assert run("import", SHEETS / "half-played.xlsx", "--next", "Ann").status == 2


def test_who_is_next_when_level_and_when_behind(run, round_trip):
    level = game_of("fh; fh", ("Ann", "Ben"))
    assert after(round_trip(level, flags=["--next", "Ben"]), "Ben: ls; Ann: ls").player.name == "Ben"
    behind = round_trip(level, edits=[("Ann", cell, 25) for cell in ("D16", "E16")])
    assert after(behind, "Ben: ls; Ben: ls").player.name == "Ann"
    assert "catches up" in run("check", "game.xlsx").out


@pytest.mark.parametrize("seed", range(12))
def test_export_then_import_gives_the_same_game_under_any_house_rules(round_trip, seed):
    played = random_game(seed, **random_rules(seed))
    games = [played[0].before, played[len(played) // 2].after, played[-2].after, played[-1].after]
    suffix = ["xlsx", "xls", "csv"][seed % 3]
    assert [round_trip(game, suffix) for game in games] == games


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "csv"])
@pytest.mark.parametrize("columns", [1, 12])
def test_players_may_be_called_like_anything_on_a_sheet(round_trip, suffix, columns):
    names = ["Ann \U0001f3b2", "Grand Total", "__", "Date", "Standings", "Twos", "Player 2", "8/23/2002"]
    game = game_of("fh", names, columns=columns)
    assert round_trip(game, suffix) == game


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("turns", [7, 42])
def test_a_player_who_has_left_comes_back_as_one(round_trip, seat, turns):
    before = random_game(1, ("Ann", "Ben", "Cy"), columns=1)[turns - 1].after
    players = [player._replace(has_left=place == seat) for place, player in enumerate(before.players)]
    game = Game.at(before.rules, players, before.seat)
    assert round_trip(game, "csv") == game


def test_a_sheet_with_no_small_print_is_read_by_the_rules_of_one_that_has(run, tmp_path):
    run("play", "Ann", "Ben", "--rule", "columns=3", stdin="fh\nls")
    for name in ("Ann", "Ben"):
        run("export", f"{name}.csv", "--player", name)
    (tmp_path / "Ben.csv").write_bytes((tmp_path / "Ben.csv").read_bytes().partition(b"mega-yahtzee-sheet")[0])
    assert run("check", "Ann.csv", "Ben.csv", "--json").json["players"] == run("show", "--json").json["players"]


def test_a_setting_that_the_small_print_lacks_takes_its_default():
    stamp = Stamp.read(
        "mega-yahtzee-sheet 1 split-score=40 seat=1 next=1 over=0 filled=0 zeros=0 rolls=3 earned=0 played=0"
    )
    assert stamp.rules == HouseRules(split_score=40)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "csv"])
def test_a_sheet_of_format_2_opens_whole(run, suffix):
    formats = ROOT / "tests" / "formats"
    run("import", formats / f"sheet-2.{suffix}")
    assert run("show", "--json").json == json.loads((formats / "state-2.json").read_bytes())
