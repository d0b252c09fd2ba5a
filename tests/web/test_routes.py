"""The page's answers, with no browser: turns, corrections, games and downloads."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.record import folder
from companion.record.notation import read_turn
from companion.rules import standing
from companion.rules.referee import play
from companion.rules.turn import Action, Turn
from companion.table import taps
from companion.table.turn_entry import where_zero_goes
from helpers import as_flags, library, random_game, random_rules, seat_at


def turns():
    return [str(each.turn) for each in folder.open_game(None).record.played]


@pytest.fixture
def screen(screens):
    seat_at([])
    return screens()


def test_a_typed_turn_is_saved_and_confirmed(screen):
    assert "25 in Full House, column 1" in screen.type("66644 fh # at last").text
    assert "Ann: 66644 full-house 1  # at last" in folder.open_game(None).record.text


def test_the_screen_that_wrote_an_upper_score_is_told_why_that_column(screen):
    assert "surplus +5 (a surplus goes from the right)" in screen.type("55553 5s").text


def test_dice_alone_offer_each_row_in_the_methods_column(screen):
    offered = screen.type("55553").values("turn")
    assert {"55553 fives 12", "55553 fives 1", "55553 four-kind 1"} <= set(offered)
    assert offered.index("55553 fives 12") < offered.index("55553 fives 1")
    assert "a surplus goes from the right" in screen.text
    assert turns() == []


def test_a_refusal_gives_the_rule_and_keeps_what_was_typed(screen):
    screen.post("/turn", line="borrow 66644 fh", typed="yes")
    assert "(R7)" in screen.refusal
    assert 'value="borrow 66644 fh"' in screen.html
    assert turns() == []


def test_calls_are_carried_into_the_turn(screen):
    for line in ("66421", "mcguffin", "jinx", "66661"):
        screen.type(line)
    screen.post("/write", turn=screen.values("turn")[0])
    assert turns() == ["Ann: 66421 mcguffin jinx 66661 four-kind 1"]


def test_a_number_that_may_be_the_column_or_the_score_is_asked_about(screen):
    assert screen.type("33345 3s 9").values("turn") == ["33345 threes 9", "33345 threes =9"]
    screen.post("/write", turn="33345 threes 9")
    assert turns() == ["Ann: 33345 threes 9"]


def test_the_turn_box_answers_where_a_zero_goes(screen):
    screen.type("zero ls").type("y").type("23456 ls col 1")
    assert "nowhere" in screen.type("nowhere").refusal
    screen.type("y col 7")
    assert turns()[2:] == ["Ann: 23456 large-straight 1 zero yahtzee 7"]


def test_an_open_cell_takes_the_dice_or_a_score(screen):
    assert screen.post("/cell", name="Ann", cell="fh col 3").values("turn") == ["zero full-house 3", "full-house 3 =25"]
    assert screen.type("55553").post("/cell", name="Ann", cell="5s col 2").values("turn")[-1] == "55553 fives 2 =20"


def test_a_cell_is_put_right_only_once_that_is_agreed(screens):
    seat_at(["66544 c", "ls"])
    screen = screens().post("/cell", name="Ann", cell="c col 1", score="=22")
    assert turns()[0] == "Ann: 66544 chance 1"
    screen.post("/cell", name="Ann", cell="c col 1", right="=22", agreed="")
    assert turns() == ["Ann: chance 1 =22", "Ben: large-straight 1"]


def test_undo_and_redo_work_typed_too(screen):
    screen.type("ls").type("undo")
    assert turns() == []
    screen.post("/redo")
    assert turns() == ["Ann: large-straight 1"]


def test_the_coach_says_what_the_terminals_says(screen, run):
    assert run("hint", "66421").out.splitlines()[0] in screen.type("66421").post("/coach").text


@pytest.mark.parametrize("seed", range(6))
def test_every_button_is_legal_and_every_turn_has_one_under_any_rules(seed):
    for played in random_game(seed, ["Ann"], **random_rules(seed) | {"columns": 3}):
        game, turn, so_far = played.before, played.turn, Turn(played.turn.events)
        if turn.zero_to:
            ways = taps.to_move_zero(where_zero_goes(game, turn._replace(zero_to=None)))
        elif turn.action is Action.SCORE:
            ways = taps.to_score(game, so_far)
        else:
            ways = taps.to_give_up(game, so_far, turn.action)
        blind = [way for row in taps.rows_without_dice(game) for way in taps.without_dice(game, Turn(), row)]
        spelt = [each.turn.words for way in (*ways, *blind) for each in (way, *way.others)]
        assert turn.words in spelt or turn.action is Action.MISS
        for each in (read_turn(words, game.shape).turn for words in spelt):
            assert where_zero_goes(game, each) or play(game, each).after != game


@pytest.mark.parametrize("seed", range(4))
def test_the_sheet_has_every_cell_under_any_rules(run, screens, seed):
    run("play", "Ann", "Ben", "Cy", *as_flags(random_rules(seed)))
    assert len(screens().values("cell")) == 3 * folder.open_game(None).record.game.shape.cells


@pytest.mark.parametrize("again", [{"line": "Ann: ls"}, {"line": "ls"}, {"line": "undo"}])
def test_a_second_try_is_refused_even_when_it_is_that_players_turn_again(screen, screens, again):
    stale = screens()
    screen.type("Ann: ls").type("y")
    assert stale.post("/turn", **again).refusal
    assert turns() == ["Ann: large-straight 1", "Ben: yahtzee 1"]


def test_an_undo_does_not_bring_an_old_version_back(screen, screens):
    stale = screens()
    screen.type("ls").post("/undo")
    assert stale.type("ls").refusal


def test_a_turn_for_one_game_never_goes_into_another(screen):
    seat_at([], name="other")
    assert screen.type("ls").refusal
    assert turns() == []


def test_of_many_screens_at_once_one_is_heard(screen, screens):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda each: each.type("ls").refusal, [screens() for _ in range(6)]))
    assert answers.count("") == len(turns()) == 1


def test_a_turn_that_cant_be_saved_is_not_confirmed(screen, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "disk is full" in screen.type("ls").refusal
    assert "40 in" not in screen.text


def test_an_idle_screen_is_sent_nothing(screen, run):
    asked = f"/?since={screen.hidden['version']}"
    assert (screen.get(asked).response.status_code, screen.response.data) == (204, b"")
    run("turn", "ls")
    assert "40 in Large Straight" in screen.get(asked).text


def test_a_damaged_game_is_said_to_be_and_another_can_be_started(screens):
    seat_at([]).path.write_text("mega-yahtzee 1\nplayer Ann\nnonsense\n", encoding="utf-8")
    screen = screens()
    assert "line 3" in screen.refusal
    assert "Cy's turn" in screen.tap("Start the game", field_0="Cy").text


def test_the_end_names_the_winner_and_the_record_and_offers_a_rematch(run, screens):
    assert run("result", "2002", "Ann=101", "Ben=102", "--rule", "columns=1").status == 0
    file = seat_at([each.turn for each in random_game(1, columns=1)], columns=1)
    screen = screens()
    assert standing.whose_turn(file.record.game) in screen.text
    assert "record" in screen.text
    screen.tap("Rematch")
    assert (folder.open_game(None).record.game, len(library())) == (file.record.start, 3)


def test_every_download_is_a_file_of_its_kind(screens, run, tmp_path):
    seat_at([each.turn for each in random_game(1, columns=1)], columns=1)
    screen = screens().get("/downloads")
    assert "data-watch" not in screen.html
    links = re.findall(r'class="button" href="([^"]*)"', screen.html.replace("&amp;", "&"))
    files = {link.split("/")[-1].split("game=")[0]: screen.get(link).response.data for link in links}
    starts = {"pdf": b"%PDF", "xlsx": b"PK\3\4", "xls": b"\xd0\xcf\x11\xe0"}
    assert [name for name, data in files.items() if data[:4] != starts[re.split(r"[.?]", name)[1]]] == []
    assert len(files) == 16
    assert round(PdfReader(BytesIO(files["blanks.pdf?paper=a4"])).pages[0].mediabox.width) == 595
    (tmp_path / "got.xlsx").write_bytes(files["sheets.xlsx?"])
    assert run("check", "got.xlsx", "--json").json["players"] == run("show", "--json").json["players"]


def test_a_first_load_is_under_200_kb_with_a_full_table(screens):
    seat_at([], [f"Player {number}" for number in range(8)])
    screen = screens()
    parts = {"/", *re.findall(r'(?:href|src)="([^"]*/static/[^"]*)"', screen.html)}
    assert sum(len(screen.get(part, buffered=True).response.data) for part in parts) < 200_000


def test_the_page_leads_to_the_guide_and_has_its_pictures(screen):
    guide = screen.get(re.search(r'href="([^"]*)" aria-label="Guide"', screen.html)[1])
    assert "The first evening" in guide.text
    pictures = re.findall(r'<img src="(images/[^"]*)"', guide.html)
    assert [screen.get(f"/{each}").response.data[:4] for each in pictures] == [b"\x89PNG"] * 4


def test_the_page_names_its_own_buttons(screens):
    seat_at(["66544 c", "ls"], mcguffin_rounds=1)
    screen = screens()
    assert "tap Veto" in screen.text
    assert "tap Undo" in screen.post("/write", turn="veto").text
    assert "tap Undo" in screens().text
    assert "tap Undo" in screen.post("/undo").post("/cell", name="Ann", cell="c col 1", right="=22", agreed="").text
    assert not re.search("(?i)type (undo|veto)", screen.text)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/turn", {"line": "Ben: y"}),
        ("/turn", {"line": "Cy: y"}),
        ("/cell", {"name": "Ben", "cell": "y col 1", "score": "=50"}),
        ("/cell", {"name": "Ann", "cell": "c col 1", "right": "veto"}),
    ],
)
def test_a_refusal_on_the_page_names_no_command(run, screens, path, fields):
    seat_at(["66544 c", "ls", "y"], ["Ann", "Ben", "Cy"])
    run("seat", "Ann", "Ben")
    refusal = screens().post(path, **fields).refusal
    assert refusal
    assert re.findall(r"\b(?:insert|seat|log|fix)\b", refusal) == []


@pytest.mark.parametrize(("played", "is_offered"), [(0, False), (6, True)])
def test_borrow_is_offered_only_when_it_is_allowed(screens, played, is_offered):
    seat_at(["fh"] * played, ["Ann"], mcguffin_rounds=5)
    assert ("borrow" in screens().values("line")) == is_offered


def test_a_tapped_cell_names_its_round_and_its_dice(screen):
    assert (
        "It holds 25, from round 1, with 66644. " in screen.type("66644 fh").post("/cell", name="Ann", cell="fh 1").text
    )


def test_a_game_with_no_sheets_has_none_to_print(screens, run):
    run("result", "2002", "Ann=3100", "Ben=2900")
    assert "This game's sheets" not in screens().get("/downloads").text
