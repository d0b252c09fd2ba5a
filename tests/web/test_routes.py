"""The page's answers, with no browser: turns, corrections, games and downloads."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.record import folder
from companion.rules import standing
from helpers import ROOT, as_flags, library, random_game, random_rules, seat_at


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


def test_a_refusal_gives_the_rule_and_keeps_what_was_typed(screen):
    screen.post("/turn", line="borrow 66644 fh", typed="yes")
    assert "house rule, and no part of R7" in screen.refusal
    assert 'value="borrow 66644 fh"' in screen.html
    assert turns() == []


def test_a_number_that_may_be_the_column_or_the_score_is_asked_about(screen):
    assert screen.type("33345 3s 9").values("turn") == ["33345 threes 9", "33345 threes =9"]
    screen.post("/write", turn="33345 threes 9")
    assert turns() == ["Ann: 33345 threes 9"]


def test_the_turn_box_answers_where_a_zero_goes(screen):
    screen.type("zero ls").type("y").type("23456 ls col 1")
    assert "nowhere" in screen.type("nowhere").refusal
    screen.type("y col 7")
    assert turns()[2:] == ["Ann: 23456 large-straight 1 zero yahtzee 7"]


def test_undo_and_redo_work_typed_too(screen):
    screen.type("ls").type("undo")
    assert turns() == []
    screen.post("/redo")
    assert turns() == ["Ann: large-straight 1"]


@pytest.mark.parametrize("seed", range(4))
def test_the_sheet_has_every_cell_under_any_rules(run, screens, seed):
    run("play", "Ann", "Ben", "Cy", *as_flags(random_rules(seed)))
    cells = re.findall(r'aria-label="[^"]*, column \d+: ', screens().html)
    assert len(cells) == 3 * folder.open_game(None).record.game.shape.cells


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
    parts = {"/", *(f"/static/{path.name}" for path in (ROOT / "companion" / "web" / "static").iterdir())}
    asked = {"headers": {"Accept-Encoding": "gzip"}, "buffered": True}
    answers = [screen.client.get(screen.root + part, **asked) for part in parts]
    assert sum(len(answer.data) for answer in answers) < 200_000


def test_the_page_leads_to_the_guide_and_has_its_pictures(screen):
    guide = screen.get(re.search(r'href="([^"]*)" aria-label="Guide"', screen.html)[1])
    assert "The first evening" in guide.text
    pictures = re.findall(r'<img src="(images/[^"]*)"', guide.html)
    assert len(pictures) == (ROOT / "docs" / "guide.md").read_text(encoding="utf-8").count("![")
    assert {screen.get(f"/{each}").response.data[:4] for each in pictures} == {b"\x89PNG"}


def test_the_page_names_its_own_buttons(screens):
    seat_at(["66544 c", "ls"], mcguffin_rounds=1)
    screen = screens()
    assert "tap Veto" in screen.text
    assert "tap Undo" in screen.post("/write", turn="veto").text
    assert "tap Undo" in screens().text
    assert "tap Undo" in screen.post("/undo").post("/fix", name="Ann", cell="c col 1", right="=22", agreed="").text
    assert not re.search("(?i)type (undo|veto)", screen.text)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/turn", {"line": "Ben: y"}),
        ("/turn", {"line": "Cy: y"}),
        ("/fix", {"name": "Ben", "cell": "y col 1", "right": "=50"}),
        ("/fix", {"name": "Ann", "cell": "c col 1", "right": "veto"}),
    ],
)
def test_a_refusal_on_the_page_names_no_command(run, screens, path, fields):
    seat_at(["66544 c", "ls", "y"], ["Ann", "Ben", "Cy"])
    run("seat", "Ann", "Ben")
    refusal = screens().post(path, **fields).refusal
    assert refusal
    assert re.findall(r"\b(?:insert|seat|log|fix)\b", refusal) == []


def test_a_game_with_no_sheets_has_none_to_print(screens, run):
    run("result", "2002", "Ann=3100", "Ben=2900")
    assert "This game's sheets" not in screens().get("/downloads").text
