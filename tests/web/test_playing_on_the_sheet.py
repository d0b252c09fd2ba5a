"""A turn by touch, with no browser: what lights up, what each tap writes, and what is never lost."""

import re

import pytest

from companion.record import folder
from companion.record.reader import read_record
from companion.record.writer import new_record
from companion.rules.errors import UnreadableError
from companion.rules.referee import play
from companion.rules.turn import Action, Turn
from companion.table import touch
from companion.table.shared_game import SharedGame
from companion.table.touch import Focus
from companion.table.turn_entry import where_zero_goes
from companion.web.app import make_app
from helpers import random_game, random_rules, seat_at


def turns():
    return [str(played.turn) for played in folder.open_game(None).record.played]


def beside_undo(screen):
    return re.search(r'<p role="status">(.*?)</p>', screen.html)[1].replace("&#39;", "'")


def poll(screen):
    view = re.search(r'data-view="([^"]*)"', screen.html)[1].replace("&amp;", "&")
    return screen.get(f"/?since={screen.hidden['version']}&{view}")


@pytest.fixture
def at(screens):
    """Give a function that opens a screen on a game with these turns, and no McGuffin rounds."""

    def at(lines="", **rules):
        seat_at(filter(None, lines.split("; ")), **{"mcguffin_rounds": 0} | rules)
        return screens()

    return at


def test_five_dice_light_every_cell_that_they_can_take_and_mark_the_methods_column(at):
    screen = at("55512 5s 3; ls").roll("55553")
    assert len(screen.cells_that_are("lit")) == 5 * 12 - 1
    assert screen.cells_that_are("marked") == ["3s col 12", "5s col 12", "3k col 1", "4k col 1", "c col 1"]
    assert "Fives 0 to +5" in screen.text
    assert screen.cells_that_are("advised") == []
    assert len(turns()) == 2


@pytest.mark.parametrize(("tapped", "written"), [("20 in Fives", "fives 12"), ("Fives, column 4: open", "fives 4")])
def test_one_tap_writes_on_the_row_or_on_a_cell(at, tapped, written):
    at().roll("55553").cell(tapped)
    assert turns() == [f"Ann: 55553 {written}"]


def test_a_cell_that_is_not_lit_writes_nothing_unasked(at):
    screen = at("66544 c; ls").roll("55553")
    assert "Chance, column 1 holds 25" in screen.cell("Chance, column 1").refusal
    assert "Ben's sheet" in screen.cell("Fives, column 1", "Ben").refusal
    assert "score nothing there" in screen.cell("Yahtzee, column 2").text
    assert len(turns()) == 2
    screen.tap("Write a zero").roll("55553").cell("Yahtzee, column 2").cell("Fives, column 2")
    assert turns()[2:] == ["Ann: 55553 zero yahtzee 2", "Ben: 55553 fives 2"]


def test_calls_are_carried_into_the_turn(at):
    at(mcguffin_rounds=5).roll("66421").tap("McGuffin").tap("Jinx").roll("66661").cell("25 in 4 of a Kind")
    assert turns() == ["Ann: 66421 mcguffin jinx 66661 four-kind 1"]


def test_with_no_dice_a_row_or_an_open_cell_takes_a_score(at):
    at().cell("Fives").tap("20").cell("Full House, column 3").tap("25")
    assert turns() == ["Ann: fives 12 =20", "Ben: full-house 3"]


@pytest.mark.parametrize(
    ("latest", "taps", "cells", "moved"),
    [
        ("55553 5s 12", [], ["Fives, column 5"], "55553 fives 5"),
        ("borrow 55553 5s 12", [], ["23 in Chance"], "borrow 55553 chance 1"),
        ("55553 5s 12", ["Zero"], ["Ones, column 2"], "55553 zero ones 2"),
        ("55553 zero 1s 2", [], ["Yahtzee, column 3"], "55553 zero yahtzee 3"),
        ("55553 zero 1s 2", ["Score the dice"], ["20 in Fives"], "55553 fives 12"),
        ("4k 2 =27", [], ["4 of a Kind, column 9"], "four-kind 9 =27"),
        ("forfeit y 2", [], ["Ones, column 1"], "forfeit ones 1"),
        ("55555 5s 1", [], ["Yahtzee, column 1", "Ones, column 4"], "55555 yahtzee 1 zero ones 4"),
    ],
)
def test_move_lights_the_cells_again_for_the_latest_turn(at, latest, taps, cells, moved):
    screen = at(f"zero y 1; ls; {latest}").tap("Move")
    for label in taps:
        screen.tap(label)
    for label in cells:
        screen.cell(label)
    assert turns()[2:] == [f"Ann: {moved}"]


def test_undo_keeps_the_dice_and_the_borrow(at):
    at().tap("Borrow").roll("55553").cell("20 in Fives").tap("Undo").cell("23 in Chance")
    assert turns() == ["Ann: borrow 55553 chance 1"]


def test_a_turn_retyped_after_an_undo_borrows_only_once(at):
    at("borrow 55553 5s 1").tap("Undo").type("borrow 55554 5s")
    assert turns() == ["Ann: borrow 55554 fives 12"]


def test_forfeit_asks_whom_it_is_for(at, screens):
    screen = at("ls; borrow fh; ss; 66666 y").tap("Forfeit")
    assert "Answer the question" in screen.cell("Ones, column 1").refusal
    screen.tap("Ben forfeits").cell("0 in Yahtzee")
    assert turns()[3:] == ["Ben: 66666 forfeit yahtzee 1"]
    assert "Ben did owe one roll" in screen.text
    assert "Ben did owe one roll" in screens().text
    screen.tap("Forfeit").tap("Ann forfeits").cell("Ones, column 7")
    assert turns()[4:] == ["Ann: forfeit ones 7"]


@pytest.mark.parametrize("taps", [("Put right", "Ann borrowed a roll"), ("Borrow", "No, Ann borrowed it")])
def test_a_forgotten_borrow_is_added_for_the_player_whom_the_button_names(at, taps):
    at("66666 y").tap(taps[0]).tap(taps[1]).type("ls")
    assert turns() == ["Ann: borrow 66666 yahtzee 1", "Ben: large-straight 1"]


def test_a_cell_answers_where_the_zero_goes(at):
    screen = at("zero ls 4; y").roll("23456").cell("Large Straight, column 4")
    assert "Where does the zero go?" in screen.text
    assert "holds 40" in screen.cell("Large Straight, column 4").refusal
    screen.cell("Yahtzee, column 7")
    assert turns()[2:] == ["Ann: 23456 large-straight 4 zero yahtzee 7"]


@pytest.mark.parametrize(
    "upset",
    [
        lambda screen: screen.get("/"),
        lambda screen: screen.roll("12345").post("/hand", rub=""),
        lambda screen: screen.tap("Zero").tap("Cancel"),
        lambda screen: screen.tap("Move").cell("Full House, column 5"),
        lambda screen: screen.cell("Chance, column 1", "Ben").tap("22").tap("Make this change"),
        lambda screen: screen.tap("Undo").tap("Redo"),
        lambda screen: screen.type("rename Ben Benny"),
        lambda screen: screen.type("nonsense"),
        lambda screen: screen.post("/hand", call="borrow", so_far=""),  # a second try, after a lost reply
    ],
)
def test_a_declared_borrow_is_owed_whatever_happens_next(at, upset):
    upset(at("ls; 66544 c; fh").tap("Borrow")).roll("66666").cell("50 in Yahtzee")
    assert turns()[3].endswith(": borrow 66666 yahtzee 1")


def test_a_borrow_can_be_taken_back(at):
    at().tap("Borrow").tap("Borrowed: take that back").roll("66666").cell("50 in Yahtzee")
    assert turns() == ["Ann: 66666 yahtzee 1"]


def test_every_screen_has_the_turn_in_hand_and_none_writes_dice_that_it_has_not_seen(at, screens):
    first, second = at().tap("Borrow").roll("55553"), screens()
    assert poll(first).response.status_code == 204
    second.roll("55554")
    assert "changed on another screen" in first.cell("20 in Fives").refusal
    first.cell("20 in Fives")
    assert turns() == ["Ann: borrow 55554 fives 12"]


def test_dice_are_taken_though_the_last_score_has_just_moved(at, run):
    screen = at("66644 fh")
    run("move", "3k")
    assert screen.roll("55553").cells_that_are("lit")


def test_dice_that_were_meant_for_an_earlier_turn_are_not_taken(at, run):
    screen = at()
    run("turn", "ls")
    assert screen.roll("55553").refusal
    assert screen.cells_that_are("lit") == []


def test_the_turn_in_hand_outlasts_a_restart_of_the_laptop(at):
    screen = at().tap("Borrow").roll("55553")
    screen.site.game = SharedGame()
    screen.client = make_app(screen.site).test_client()
    assert poll(screen).response.status_code == 204
    screen.get("/").cell("20 in Fives")
    assert turns() == ["Ann: borrow 55553 fives 12"]


def test_a_failed_read_leaves_a_screen_in_its_game(at, monkeypatch):
    def refuse(*_):
        raise UnreadableError("It is busy.")

    screen = at().roll("55553")
    with monkeypatch.context() as patch:
        patch.setattr("companion.record.store.read_bytes", refuse)
        assert poll(screen).response.status_code == screen.cell("20 in Fives").response.status_code == 503
    screen.cell("20 in Fives")
    assert turns() == ["Ann: 55553 fives 12"]


def test_ones_own_zero_plays_this_turn_and_is_put_right_only_on_request(at):
    screen = at("zero ls 4; y").cell("Large Straight, column 4").tap("40").cell("0 in Yahtzee")
    assert turns()[::2] == ["Ann: zero large-straight 4", "Ann: large-straight 4 zero yahtzee 1"]
    screen.tap("Undo").cell("Large Straight, column 4").tap("Put this zero right").tap("40").tap("Make this change")
    assert turns() == ["Ann: large-straight 4", "Ben: yahtzee 1"]


def test_a_cell_is_put_right_only_once_that_is_agreed(at):
    screen = at("66544 c; ls").cell("Chance, column 1")
    assert "It holds 25, from round 1, with 66544." in screen.text
    assert "becomes 22" in screen.tap("22").text
    assert turns()[0] == "Ann: 66544 chance 1"
    screen.tap("Make this change")
    assert turns() == ["Ann: chance 1 =22", "Ben: large-straight 1"]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (("fix", "Ann", "c", "1", "=22"), "the change to Ann's Chance, column 1"),
        (("move", "ss"), "the move from Ben's Large Straight, column 1"),
        (("caught", "y"), "the catching of Ben"),
        (("borrowed",), "the borrowed roll that was added for Ben"),
        (("insert", "1", "Ann", "y"), "the adding of Ann's 50 in Yahtzee, column 1"),
        (("rename", "Ben", "Benny"), "the change of a name"),
        (("undo",), "Ann's 25 in Chance, column 1"),
    ],
)
def test_the_line_beside_undo_names_what_undo_takes_back(at, run, words, step):
    screen = at("66544 c; 12345 ls 1")
    run(*words)
    assert beside_undo(poll(screen)) == f"Undo takes back {step}."
    assert f"Took back {step}." in screen.tap("Undo").text


def test_a_second_try_at_what_was_saved_is_told_so(at):
    screen = at().roll("55553")
    tap = screen.hidden | {"name": "Ann", "cell": "5s col 12"}
    assert "saved already" in screen.post("/cell", **tap).post("/cell", **tap).refusal
    assert "was not taken" in screen.post("/cell", **tap | {"cell": "c col 1"}).refusal
    assert turns() == ["Ann: 55553 fives 12"]


def test_the_coach_asks_how_many_rolls_are_left_and_marks_its_dice_or_its_cell(screens, run):
    seat_at([])
    screen = screens().roll("66661").tap("Coach")
    assert screen.values("coach") == ["2", "1", "0", "ask"]
    assert run("hint", "66661", "--rolls-left", 1).out.splitlines()[0] in screen.tap("1 roll left").text
    assert 'data-hold="6666"' in screen.html
    [cell] = screen.tap("No roll left").cells_that_are("advised")
    best = run("hint", "66661", "--rolls-left", 0, "--json").json["options"][0]
    assert best["line"].split()[-1] == cell.split()[-1]
    assert len(screen.cells_that_are("lit")) == 5 * 12


def test_the_coach_does_not_ask_where_only_one_roll_was_allowed(at):
    screen = at("borrow borrow ls; ls").roll("66661").tap("Coach")
    assert (screen.values("coach"), len(screen.cells_that_are("advised"))) == (["ask"], 1)


def test_a_column_says_what_it_needs_and_the_cells_stay_lit(at):
    screen = at("1s 2 =3; ls; 2s 2 =8; ls; 3s 2 =9; ls; 4s 2 =12; ls").roll("55553").cell("What column 2 needs")
    assert "Bonus: three 5s and three 6s will do. Perfect: five 5s and one 6." in screen.text
    assert screen.cells_that_are("lit")


def test_a_refusal_by_a_house_rule_leads_to_the_games_rules(at):
    screen = at(mcguffin_rounds=5).post("/turn", line="borrow", typed="yes")
    assert "house rule" in screen.refusal
    assert "rules set" not in screen.text
    assert "Read all the rules" in screen.tap("Change this game's rules").text


@pytest.mark.parametrize(
    ("rules", "offered"),
    [({}, ["borrow", "jinx"]), ({"jinx": False}, ["borrow"]), ({"mcguffin_rounds": 5}, ["mcguffin", "jinx"])],
)
def test_only_the_calls_that_the_game_allows_are_offered(at, rules, offered):
    assert at(**rules).values("call") == offered


def test_without_reminders_the_page_is_the_same_whether_or_not_a_roll_is_owed(at):
    def seen(borrow):
        screen = at(f"{borrow} 66644 fh", remind_owed=False)
        texts = [screen.text, screen.tap("Put right").text, screen.tap("Cancel").type("ls").text]
        texts += [screen.roll("66661").tap("Coach").text, screen.cell("25 in Chance").tap("Forfeit").text]
        return texts, screen.tap("Ann forfeits").cell("0 in Yahtzee").text

    (owing, caught), (clear, wronged) = seen("borrow"), seen("")
    assert owing == clear
    assert "Ann did owe one roll" in caught
    assert "Ann owed no roll" in wronged


@pytest.mark.parametrize("seed", range(6))
def test_every_lit_cell_is_legal_and_every_turn_has_one_under_any_rules(seed):
    game = random_game(seed, ["Ann"], **random_rules(seed) | {"columns": 3})
    whole = read_record(new_record(game[0].before, [str(played.turn) for played in game]), "game")
    for place, played in enumerate(game):
        record, turn = whole._replace(outcomes=whole.outcomes[:place]), played.turn._replace(name=None)
        focus = Focus(turn.action.value if turn.action in (Action.ZERO, Action.FORFEIT) else "")
        focus = Focus(taking=turn._replace(zero_to=None).ending) if turn.zero_to else focus
        lit = [way.turn for way in touch.find_placing(record, Turn(turn.events), focus).lit.values()]
        assert turn in lit or turn.action is Action.MISS
        for choice in lit:
            assert where_zero_goes(played.before, choice) or play(played.before, choice).after != played.before
