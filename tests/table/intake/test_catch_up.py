"""Playing on in pencil, and bringing the same game up to date."""

import random
import shutil
import subprocess
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from companion.record import folder
from companion.record.store import GameFile
from companion.record.writer import appended, new_record
from companion.rules.game import ROLLS
from helpers import (
    RECORDS,
    ROOT,
    SHEETS,
    answer,
    game_of,
    process,
    random_game,
    random_rules,
    seat_at,
    sheets_csv,
    turns_of,
)

TURNS = turns_of("full-game")
PLAYED = GameFile(RECORDS / "full-game.mega").record.played
TWO = ("Ann", "Ben")


def game_now():
    return folder.open_game(None).record.game


def write_sheets(game, path="paper.csv", players=None):
    Path(path).write_text(sheets_csv(*players or game.players), encoding="utf-8")
    return path


def new_cells(old, new):
    """The fewest keys that a player would think of for each row that `catch-up` asks about."""
    lines = []
    for before, after in zip(old.players, new.players, strict=True):
        for row in old.shape.rows:
            held, words, place = before.sheet.row(row), [], 0
            for column, value in enumerate(after.sheet.row(row)):
                if value != held[column]:
                    is_next = held[column] is None and None not in held[place:column]
                    words.append(str(value) if is_next else f"{column + 1}={value}")
                    place = column + 1
            lines += [] if all(held) else [" ".join(words)]
    return "".join(f"{line}\n" for line in lines)


def what_no_grid_shows(game):
    owed = [f"--owed={player.name}={ROLLS - player.rolls}" for player in game.players]
    return owed + [
        f"--extra-played={player.name}={player.played}"
        for player in game.players
        if player.played or game.phase == "extra"
    ]


@pytest.fixture
def typed():
    """Start from the first turns of the full game, and get the game as it stands after any number of them."""

    def typed(turns):
        seat_at(TURNS[:turns])
        return lambda later: PLAYED[later - 1].after

    return typed


@pytest.mark.parametrize("seed", range(18))
def test_a_game_cut_into_typed_and_pencilled_stretches_ends_as_if_typed_throughout(run, tmp_path, seed):
    rng, rules = random.Random(seed), random_rules(seed) if seed % 3 else {"columns": 3, "perfects-per-round": 1}
    names = ("Ann", "Ben", "Cy")[: rng.randint(1, 3)]
    played = random_game(seed, names, **rules)
    cuts = sorted({0, len(played), len(played) - 1, *rng.sample(range(len(played)), 4)})
    seat_at([], names, **rules)
    for number, (start, end) in enumerate(pairwise(cuts), seed):
        old, new = played[start].before, played[end - 1].after
        if number % 4 == 0:
            *earlier, last = (str(each.turn) for each in played[start:end])
            folder.open_game(None).change(partial(appended, lines=earlier or ["# one turn"]))
            result = run("play", stdin=last)
        elif number % 4 == 1:
            result = run("catch-up", *what_no_grid_shows(new), stdin=new_cells(old, new))
        elif number % 4 == 2:
            result = run("catch-up", write_sheets(new, players=new.players[::-1]), *what_no_grid_shows(new))
        else:
            (tmp_path / "later.mega").write_text(new_record(new), encoding="utf-8")
            run("export", "later.xls", "--game", "later.mega", "--force")
            result = run("catch-up", "later.xls", "--game", "g")
        assert result.status == 0, result
        assert [player.sheet for player in game_now().players] == [player.sheet for player in new.players]
        assert game_now().phase == new.phase
        assert new.is_over or game_now().player.name == new.player.name


def test_sheets_bring_the_same_game_to_its_end(run, typed, home):
    typed(100)
    assert run("catch-up", SHEETS / "finished.xls").status == 0
    assert run("show", "--json").json == {"ok": True, "problems": [], **answer("full-game")}
    assert len(list(home.glob("*.mega"))) == 1


def test_it_is_one_step_and_the_typed_turns_stay_in_the_log(run, typed):
    at = typed(40)
    run("catch-up", write_sheets(at(101)), *what_no_grid_shows(at(101)))
    assert run("turn", TURNS[101]).status == 0
    log = run("log").out.splitlines()
    assert len(log) == 1 + 40 + 1 + 1
    assert "Caught up from paper, with 31 more turns for Ann and 30 more turns for Ben" in log[-2]
    run("undo")
    assert "Took back the catch-up" in run("undo").out
    assert game_now() == at(40)
    run("redo")
    assert game_now() == at(101)


def test_the_same_sheets_again_add_no_step(run, typed):
    sheets = write_sheets(typed(40)(60))
    run("catch-up", sheets)
    before = folder.open_game(None).record.text
    assert "up to date" in run("catch-up", sheets).out
    assert folder.open_game(None).record.text == before


def test_one_players_sheet_leaves_the_other_to_catch_up(run, typed):
    later = typed(40)(60)
    assert run("catch-up", write_sheets(later, players=later.players[1:])).status == 0
    assert [player.turns for player in game_now().players] == [20, 30]
    assert game_now().player.name == "Ann"


def test_the_round_goes_on_with_whoever_opens_it(run):
    run("import", write_sheets(game_of("fh; fh", TWO)), "--next", "Ben")
    run("catch-up", write_sheets(game_of("fh; fh; ls; ls", TWO)))
    assert game_now().player.name == "Ben"


def test_rolls_stay_owed_by_whoever_took_no_turn_on_paper(run):
    run("play", *TWO, "--rule", "mcguffin-rounds=0", stdin="borrow fh\nborrow fh")
    result = run("catch-up", write_sheets(game_of("fh; fh; ls", TWO)))
    assert [player.rolls for player in game_now().players] == [3, 2]
    assert "owe no rolls" not in result.err


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        ("3k =21; fh; zero y; fh; ls", "the paper has 21, and the screen has 26, from round 1"),
        ("4k =26; fh; zero y; fh; ls", "the paper has no score, and the screen has 26"),
        ("3k =26; fh; y; fh; ls", "That zero has not moved"),
    ],
)
def test_what_play_cannot_bring_is_refused_unless_the_paper_may_win(run, paper, cause):
    run("play", *TWO, stdin="66644 3k\nfh\nzero y")
    before, sheets = game_now(), write_sheets(game_of(paper, TWO))
    refused = run("catch-up", sheets)
    assert refused.status == 1
    assert cause in refused.out
    assert game_now() == before
    assert run("catch-up", sheets, "--yes").status == 0
    assert game_now() == game_of(paper, TWO)


def test_a_zero_that_moved_needs_no_leave(run):
    run("play", "Ann", stdin="zero ls 4")
    assert run("catch-up", write_sheets(game_of("zero ls 4; ls 4 zero y 7"))).status == 0
    assert game_now().player.sheet == game_of("ls 4; zero y 7").player.sheet


@pytest.mark.parametrize("turns", [24, 200])
@pytest.mark.parametrize("other", ["finished.xls", "unfinished.xlsx"])
def test_sheets_of_another_game_are_refused_whatever_is_said(run, typed, turns, other):
    before = typed(turns)(turns)
    result = run("catch-up", ROOT / "samples" / other, "--yes")
    assert result.status == 2
    assert "another game" in result.err
    assert game_now() == before


def test_a_strangers_sheet_is_refused(run, typed):
    typed(2)
    assert "none of Ann and Ben" in run("catch-up", write_sheets(game_of("fh", ("Cy",))), "--yes").err


def test_an_impossible_score_stops_it(run, typed):
    before = typed(2)(2)
    assert run("catch-up", SHEETS / "impossible-values.xlsx", "--yes").status == 1
    assert game_now() == before


@pytest.mark.parametrize("start", [0, 60, 150, 270])
def test_sixty_turns_take_under_300_keys(run, start):
    played = GameFile(ROOT / "samples" / "finished.mega").record.played
    seat_at(each.turn for each in played[:start])
    keys = new_cells(played[start].before, played[start + 59].after)
    assert run("catch-up", stdin=keys).status == 0
    assert game_now().players[1].sheet == played[start + 59].after.players[1].sheet
    assert len(keys) < 290  # and a few for the last questions


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("15 20", [15, 0, 20, None]),
        (". 15x2", [None, 0, 15, 15]),
        ("3=15 20", [None, 0, 15, 20]),
        ("2 = 10 x", [None, 10, 0, None]),
        ("5 0 . 10", [5, 0, None, 10]),
    ],
)
def test_what_is_new_in_a_row(run, line, row):
    run("play", "Ann", "--rule", "columns=4", stdin="zero 5s 2")
    assert run("catch-up", stdin=f"5s {line}\ndone").status == 0
    assert run("show", "--json").json["players"][0]["cells"]["fives"] == row


@pytest.mark.parametrize(("line", "cause"), [("7", "impossible"), ("3=1", "column from 1 to 2"), ("1x3", "runs past")])
def test_a_bad_row_in_a_pipe_stops_it(run, line, cause):
    run("play", "Ann", "--rule", "columns=2")
    assert cause in run("catch-up", stdin=f"{line}\n" + "\n" * 20).err
    assert game_now().player.turns == 0


def test_typing_keeps_its_place(run, home):
    run("play", "Ann")
    assert "Stopped before Ann's Threes" in run("catch-up", stdin="3\n\n").err
    assert run("catch-up", stdin="9\ndone").status == 0
    assert game_now().player.sheet.total == 12
    assert not list(home.glob("catching-up*"))


def test_a_draft_does_not_outlive_the_game_it_was_typed_against(run):
    run("play", "Ann")
    run("catch-up", stdin="3\n")
    run("turn", "1s 1 =2")
    run("catch-up", stdin="\n6\ndone")
    assert game_now().player.sheet.total == 8


def test_it_works_as_a_word_at_the_table(run, typed):
    at = typed(20)
    assert run("play", stdin=f"catch-up {write_sheets(at(31))}\n{TURNS[31]}").status == 0
    assert game_now() == at(32)


@pytest.mark.parametrize(
    ("keys", "kept"), [("s;y;", 26 + 40), ("what;p;y;", 21 + 40), ("p;n;", 26)], ids=["screen", "paper", "no"]
)
def test_at_a_terminal_it_asks_which_is_right(run, sit, keys, kept):
    run("play", "Ann", stdin="66644 3k")
    sit(keys, "catch-up", write_sheets(game_of("3k =21; ls")))
    assert game_now().player.sheet.total == kept


def test_at_a_terminal_a_row_can_be_mended_and_rolls_are_asked_for(run, sit):
    run("play", "Ann", "--rule", "mcguffin-rounds=0")
    sit("3;4;back;6;done;1s 2;;1;y;", "catch-up")
    assert game_now().player.sheet.total == 8
    assert game_now().player.rolls == 2


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_kill_while_saving_leaves_the_game_before_it(typed, step):
    at = typed(40)
    code = f"import os; os.{step} = lambda *_: os._exit(9); from companion.cli.app import main; main()"
    command = [sys.executable, "-c", code, "catch-up", write_sheets(at(100))]
    assert subprocess.run(command, input=b"", capture_output=True).returncode == 9
    assert game_now() == at(40)


@pytest.mark.parametrize("meanwhile", ["ls", "undo", "rules set bonus 35"])
def test_a_change_in_another_window_stops_it_while_it_asks(run, monkeypatch, meanwhile):
    run("play", *TWO, stdin="fh")
    changed = []

    def agree_after_a_change(*_):
        process("play", stdin=meanwhile)
        changed.append(folder.open_game(None).record.text)
        return "y"

    monkeypatch.setattr("companion.cli.questions.has_terminal", lambda: True)
    monkeypatch.setattr("companion.cli.questions.ask", agree_after_a_change)
    assert "another window" in run("catch-up", write_sheets(game_of("fh; ss; y", TWO))).err
    assert [folder.open_game(None).record.text] == changed


def test_a_released_record_can_be_caught_up(run):
    shutil.copy(ROOT / "tests" / "formats" / "record-1.mega", "g.mega")
    assert run("catch-up", "--game", "g.mega", stdin="Ann: y 2=50\ndone").status == 0
    assert game_now().players[0].sheet.zeros == 0


def test_a_new_house_rule_rescores_what_was_caught_up(run):
    run("play", "Ann")
    run("catch-up", stdin="sp 35 35\ndone")
    run("rules", "set", "split-score", "40")
    assert game_now().player.sheet.total == 80


def test_an_earlier_fix_never_takes_a_cell_that_the_pencil_filled(run):
    run("play", "Ann", stdin="66644 fh")
    run("catch-up", stdin="3k 20\ndone")
    assert "later from paper" in run("fix", "Ann", "fh", "1", "66644", "3k", "1").err
    run("fix", "Ann", "fh", "1", "66644", "3k")
    assert run("show", "--json").json["players"][0]["cells"]["three-kind"][:2] == [20, 26]


@pytest.mark.parametrize(("words", "cause"), [("move 3k", "was on paper"), ("insert 1 Ann ls", "can't reach back")])
def test_corrections_of_turns_stop_at_the_paper(run, words, cause):
    run("play", "Ann", stdin="66644 fh")
    run("catch-up", stdin="3k 20\ndone")
    assert cause in run(*words.split()).err


def test_enter_offers_to_catch_up_a_game_under_way(run, sit, home):
    run("play", "Ann", "--rule", "columns=1", stdin="1s =3")
    sit("3;6;" + ".;" * 12 + ";y;y;", "enter", "Ann", "--rule", "columns=1")
    assert len(list(home.glob("*.mega"))) == 1
    assert game_now().player.sheet.total == 9


def test_player_names_the_sheets_in_order(run):
    run("play", *TWO)
    assert (
        run("catch-up", write_sheets(game_of("fh; ls", ("B", "A"))), "--player", "Ben", "--player", "Ann").status == 0
    )
    assert [player.sheet.total for player in game_now().players] == [40, 25]


def test_import_says_that_sheets_continue_a_game_and_still_makes_a_new_one(run, typed, home):
    result = run("import", write_sheets(typed(40)(60)))
    assert "catch-up on them with --game g" in result.err
    assert len(list(home.glob("*.mega"))) == 2


@pytest.mark.parametrize(("keys", "games"), [("y;y;", 1), ("n;", 2)])
def test_import_offers_to_catch_up_with_what_it_was_told(typed, sit, home, keys, games):
    later = typed(40)(61)
    sit(keys, "import", write_sheets(later, players=later.players[::-1]), "--owed", "Ann=2", "--owed", "Ben=0")
    assert len(list(home.glob("*.mega"))) == games
    assert game_now().named("Ann").rolls == 1


@pytest.mark.parametrize(("turns", "flags"), [(40, []), (0, ["--date", "2002"])], ids=["other cells", "earlier day"])
def test_another_games_sheets_bring_no_offer(run, typed, turns, flags):
    typed(turns)
    assert "continue" not in run("import", ROOT / "samples" / "finished.xls", *flags).err


@pytest.mark.parametrize(("game", "is_stray"), [("printed.mega", False), ("other.mega", True)])
def test_a_page_that_another_game_printed_gets_a_notice(run, tmp_path, game, is_stray):
    pytest.importorskip("cv2")
    for name, day in (("printed.mega", "2002-05-01"), ("other.mega", "2002-06-01")):
        text = f"mega-yahtzee 1\nplayer Ann\nrule columns 1\ndate {day}\nfh\n"
        (tmp_path / name).write_text(text, encoding="utf-8")
    run("export", "page.pdf", "--game", "printed.mega")
    assert ("another game" in run("catch-up", "page.pdf", "--game", game, "--yes").out) == is_stray
