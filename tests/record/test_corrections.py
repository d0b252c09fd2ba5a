import pytest

from companion.record import folder
from helpers import SHEETS, answer, seat_at, turns_of


@pytest.fixture
def table(run):
    """Start a game with these lines, and get a function that gives a player's row."""

    def table(lines, *players):
        assert (
            run(
                "play", *(players or ("Ann", "Ben")), "--rule", "mcguffin-rounds=0", stdin=lines.replace(";", "\n")
            ).status
            == 0
        )
        return lambda seat, row: run("show", "--json").json["players"][seat]["cells"][row]

    return table


def test_undo_and_redo_work_across_restarts(run, table):
    row = table("fh")
    assert run("undo").status == 0
    assert row(0, "full-house")[0] is None
    assert "nothing to undo" in run("undo").err
    assert run("redo").status == 0
    assert row(0, "full-house")[0] == 25
    run("undo")
    run("turn", "ls")
    assert "nothing to redo" in run("redo").err


def test_nothing_that_was_typed_leaves_the_record(run, home):
    run("play", "Ann", "--rule", "mcguffin-rounds=1", stdin="66644 fh\nveto\nundo\nundo\n12345 ls\nmove ss\n")
    text = next(home.glob("*.mega")).read_text(encoding="utf-8")
    assert [line for line in ("66644 full-house 1", "veto", "12345 large-straight 1") if line not in text] == []


def test_move_caught_and_borrowed_amend_the_latest_turn(run, table):
    row = table("66644 fh")
    assert "Rub out Full House" in run("move", "3k", "4").out
    assert row(0, "full-house")[0] is None
    assert row(0, "three-kind")[3] == 26
    assert run("move", "ls").status == 1
    run("borrowed")
    assert run("show", "--json").json["players"][0]["rolls"] == 2
    run("caught", "y", "2")
    assert row(0, "three-kind")[3] is None
    assert row(0, "yahtzee")[1] == 0
    assert "Only an extra round can miss" in run("move", "miss").err
    run("move", "3k")
    assert row(0, "three-kind")[0] == 0
    run("undo", "2")
    assert row(0, "three-kind")[3] == 26


def test_moving_off_a_zeros_cell_says_what_to_put_back(run, table):
    table("zero ls 4; fh; 23456 ls 4 zero y 7")
    out = run("move", "ss").out
    assert "Large Straight, column 4 is a zero again. Rub out Yahtzee, column 7." in out


def test_move_without_dice_keeps_the_score_only_in_its_row(run, table):
    row = table("4k =27")
    run("move", "4k", "9")
    assert row(0, "four-kind")[8] == 27
    assert run("move", "3k").status == run("move", "3k", "5").status == 1


def test_a_turn_under_way_survives_a_move_but_not_an_undo(run, table):
    table("66644 fh; borrow; move 3k; ls")
    assert run("show", "--json").json["players"][1]["rolls"] == 2
    assert "is dropped" in run("play", stdin="borrow\nundo\nls").err
    assert [player["rolls"] for player in run("show", "--json").json["players"]] == [3, 3]


def test_fix_keeps_a_borrow_with_dice_alone_and_shows_when_it_goes(run, table):
    table("borrow 44444 y")
    run("fix", "Ann", "y", "1", "55555")
    assert run("show", "--json").json["players"][0]["rolls"] == 2
    assert "borrows 0 rolls, not 1" in run("fix", "Ann", "y", "1", "55555", "y").out


def test_fix_leaves_later_turns_in_their_cells(run, tmp_path):
    (tmp_path / "g.mega").write_text("mega-yahtzee 1\nplayer Mary Jo\n66644 fh\nfh\n11123 3k\n", encoding="utf-8")
    assert run("fix", "Mary", "Jo", "full", "house", "1", "66644", "3k", "--game", "g.mega").status == 0
    cells = run("show", "--json").json["players"][0]["cells"]
    assert cells["full-house"][:2] == [None, 25]
    assert cells["three-kind"][:2] == [8, 26]
    run("undo")
    assert run("show", "--json").json["players"][0]["cells"]["full-house"][:2] == [25, 25]


def test_fix_keeps_the_column_and_can_take_dice_alone(run, table):
    row = table("55553 5s 7; fh")
    run("fix", "Ann", "5s", "7", "55523", "5s")
    assert row(0, "fives")[6] == 15
    run("fix", "Ann", "5s", "7", "55555")
    assert row(0, "fives")[6] == 25


def test_fix_with_dice_that_score_replaces_a_zero(run, table):
    row = table("zero 3s 4")
    run("fix", "Ann", "3s", "4", "33345")
    assert row(0, "threes")[3] == 9


def test_fix_names_the_later_turn_that_would_be_illegal(run, table):
    row = table("zero ls 1; fh; 12345 ls 1 zero y 1; fh; zero ls 2; fh; borrow fh; fh")
    result = run("fix", "Ann", "ls", "2", "borrow", "ls")
    assert result.status == 1
    assert "round 4" in result.err
    assert row(0, "large-straight")[1] == 0
    assert "open" in run("fix", "Ann", "c", "1", "fh").err


def test_insert_hands_each_later_entry_to_the_right_player(run, table):
    row = table("fh 1; 66644 3k 1; 55553 5s 12; 55566 fh 1; 12345 ls 1")
    before = run("show", "--json").json
    assert run("insert", "1", "Ben", "ss").status == 0
    assert row(0, "three-kind")[0] == 26
    assert row(0, "full-house")[:2] == [25, 25]
    assert row(1, "small-straight")[0] == 30
    assert row(1, "fives")[11] == 20
    assert row(1, "large-straight")[0] == 40
    run("undo")
    assert run("show", "--json").json == before
    assert run("insert", "9", "Ben", "ss").status == 1


def test_insert_copes_with_a_zero_that_was_on_the_other_sheet(run, table):
    row = table("zero ls 1; zero ls 1; fh; ls 1 zero y 1")
    assert run("insert", "2", "Ann", "ls 1 zero c 1").status == 0
    assert row(0, "large-straight")[:2] == [40, 40]


def test_insert_reaches_the_extra_rounds(run):
    turns = turns_of("full-game")
    seat_at([*turns[:-3], "miss"])
    assert run("insert", "169", "Ann", "16113 ones 2").status == 0
    assert run("turn", turns[-1]).status == 0
    assert run("show", "--json").json["players"] == answer("full-game")["players"]


def test_a_fix_early_in_a_finished_game_rescores_it(run):
    seat_at(turns_of("full-game"))
    assert run("fix", "Ann", "3k", "1", "3k", "=21").status == 0
    assert run("show", "--json").json["players"][0]["total"] == answer("full-game")["players"][0]["total"] + 1


def test_a_house_rule_that_makes_a_turn_illegal_is_refused(run, table):
    row = table("12346 sp")
    assert run("rules", "set", "split-shapes", "middle").status == 1
    assert run("rules", "set", "split-score", "0").status == 2
    assert run("rules", "set", "split-score", "44").status == 0
    assert row(0, "split-straight")[0] == 44


def test_a_sheet_is_compared_with_the_typed_game(run):
    seat_at(turns_of("full-game"), name="typed")
    assert run("check", SHEETS / "finished.xls", "--game", "typed", "--json").json["problems"] == []
    run("fix", "Ben", "3k", "2", "3k", "=27")
    result = run("check", SHEETS / "finished.xls", "--game", "typed", "--json")
    (problem,) = result.json["problems"]
    assert result.status == 1
    assert problem["cell"] == "D12"
    assert problem["message"].endswith("3 of a Kind, column 2: the sheet has 28, and the game has 27, from round 96.")


@pytest.mark.parametrize("words", ["fix Ann fh 1 66644 3k", "fix Ann fh 1 =0", "insert 2 Ann ls"])
def test_no_correction_reaches_past_a_veto(run, words):
    run("play", "Ann", "--rule", "mcguffin-rounds=2", stdin="66644 fh\nls\nveto")
    before = run("show", "--json").json
    refused = run(*words.split())
    assert refused.status == 1
    assert "no turn wrote it" in refused.err or "don't reach" in refused.err
    assert run("show", "--json").json == before


@pytest.mark.parametrize(
    ("words", "cell"), [("=22", 22), ("22", 22), ("66644", 26), ("=0", 0), ("zero c", 0), ("=.", None)]
)
def test_an_imported_cell_can_be_put_right(run, words, cell):
    run("import", SHEETS / "finished.xls")
    before = run("show", "--json").json
    assert run("fix", "Ann", "chance", "3", *words.split()).status == 0
    assert run("show", "--json").json["players"][0]["cells"]["chance"][2] == cell
    run("undo")
    assert run("show", "--json").json == before


def test_an_impossible_score_fixes_nothing(run):
    run("import", SHEETS / "finished.xls")
    assert "impossible" in run("fix", "Ann", "5s", "3", "=12").err


def test_an_imported_cell_can_move_to_another_row_while_later_turns_stand(run):
    run("enter", "Ann", "--rule", "columns=2", stdin=". .\n" * 8 + "25 .\n" + ". .\n" * 5)
    run("turn", "11123 3k 1")
    assert run("fix", "Ann", "fh", "1", "66644", "3k").status == 0
    cells = run("show", "--json").json["players"][0]["cells"]
    assert cells["three-kind"] == [8, 26]
    assert cells["full-house"] == [None, None]


def test_a_cell_that_was_left_open_on_import_can_be_filled(run):
    run("enter", "Ann", "--rule", "columns=1", stdin="3\n" + ".\n" * 13)
    assert run("fix", "Ann", "c", "1", "=22").status == 0
    assert run("show", "--json").json["round"] == 3


def test_a_fixed_cell_counts_towards_the_extra_rounds_that_came_later(run):
    rules = ["--rule", "columns=1", "--rule", "perfects-per-round=1"]
    run("enter", "Ann", *rules, stdin="2\n6\n9\n12\n15\n18\n" + "0\n" * 7 + ".\n")
    run("turn", "zero c")
    run("fix", "Ann", "1s", "1", "=3")
    assert run("show", "--json").json["phase"] == "extra"


def test_a_finished_import_stays_finished_when_a_fix_earns_a_round(run):
    rules = ["--rule", "columns=1", "--rule", "perfects-per-round=1"]
    run("enter", "Ann", *rules, stdin="2\n6\n9\n12\n15\n18\n" + "0\n" * 8)
    run("fix", "Ann", "1s", "1", "=3")
    assert run("show", "--json").json["winners"] == ["Ann"]


def test_a_typed_turn_takes_a_score_alone_and_keeps_its_borrow(run, table):
    row = table("borrow 66644 c")
    run("fix", "Ann", "c", "1", "=22")
    assert row(0, "chance")[0] == 22
    assert run("show", "--json").json["players"][0]["rolls"] == 2


def test_borrowed_follows_a_called_jinx(run, table):
    table("jinx 66661 6s")
    assert run("borrowed").status == 0
    assert "(jinx borrow 66661)" in run("log").out


def test_the_log_lists_each_turn_under_its_own_date(run, tmp_path):
    text = "mega-yahtzee 1\nplayer Ann\ndate 2002-05-02\n66644 fh\ndate 2002-05-01\nls\n"
    (tmp_path / "g.mega").write_text(text, encoding="utf-8")
    run("fix", "Ann", "fh", "1", "66644", "3k", "--game", "g.mega")
    assert [line.split()[0] for line in run("log").out.splitlines()] == ["2002-05-02", "1", "2002-05-01", "2"]


@pytest.mark.parametrize(
    "later",
    [
        ["55553 5s", "66644 fh", "44441 4s", "55521 5s", "33322 fh", "55512 5s"],
        ["55553 5s col 3", "66644 fh col 7", "55551 5s", "zero y", "66661 6s", "zero y"],
    ],
)
def test_after_an_insert_the_columns_are_as_if_no_turn_had_been_missed(run, later):
    run("play", "Ann", "Ben", "--game", "right", stdin="\n".join(["55552 5s", "22333 fh", *later]))
    run("play", "Ann", "Ben", "--game", "slip", stdin="\n".join(["55552 5s", *later]))
    run("insert", "1", "Ben", "22333", "fh", "--yes")
    assert run("show", "--json").json == run("show", "--json", "--game", "right").json


@pytest.mark.parametrize(
    ("latest", "moved"),
    [
        ("55553 5s 12", "55553 fives 5"),
        ("55553 zero 5s 12", "55553 zero fives 5"),
        ("4k =27", "four-kind 5 =27"),
        ("forfeit 1s 1", "forfeit ones 5"),
        ("66666 y 1 zero 1s 1", "66666 yahtzee 5 zero ones 1"),
    ],
)
def test_move_with_a_column_alone_keeps_the_row(run, latest, moved):
    seat_at(["zero y 1", "zero y 5", latest], ["Ann"])
    assert run("move", "col", "13").status == 2
    assert run("move", "col", "5").status == 0
    assert folder.open_game(None).record.played[-1].turn.words == moved


@pytest.mark.parametrize("is_from_paper", [False, True])
def test_putting_a_false_perfect_right_takes_back_the_extra_round_that_it_earned(run, is_from_paper):
    upper = [f"{face}s 1 ={3 * face}" for face in range(2, 7)]
    sheet = [*upper, "3k =20", "4k =20", "fh", "ss", "sp", "ls", "zero y", "c =20"]
    ones = ["Ann: paper ones 1 =3" if is_from_paper else "1s 1 =3", "1s 1 =3"]
    turns = [*ones, *(turn for turn in sheet for _ in "AB"), "Ann: 66666 y 1", "Ben: 55555 y 1"]
    before = seat_at(turns, columns=1, perfects_per_round=1).record.game
    assert "Ann has not earned extra round 1, so it is taken back" in run("fix", "Ann", "1s", "1", "=4").out
    after = folder.open_game(None).record.game
    assert [player.sheet.total for player in after.players] == [291, 340]
    assert after.is_over
    assert "the change to Ann's Ones, column 1" in run("undo").out
    assert folder.open_game(None).record.game == before
