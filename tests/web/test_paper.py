"""Sheets from paper, with no browser."""

import re
import zipfile
from io import BytesIO
from threading import Event, Thread

import pytest

from companion.record import folder
from companion.table.intake.documents import Document
from helpers import ROOT, SHEETS, game_of, house, library, random_game, seat_at, sheets_csv

SAMPLES = ROOT / "samples"
UNDATED = "game.csv", sheets_csv(*random_game(1)[-1].after.players).encode()


def answered(screen):
    """Tap the suggestion at every question, or else the first button."""
    while choices := re.findall(r'name="choice" value="([^"]*)" class="main"', screen.html) or screen.values("choice"):
        screen.tell(choice=choices[0])
    return screen


def tap(screen, cell, **answer):
    """Tap a cell or a row's label on a picture, or answer its dialog."""
    return screen.post(f"{screen.paper}/cell", cell=cell, **answer)


def test_a_workbook_is_saved_as_the_terminal_would_save_it(screens, run):
    screen = answered(screens().send(SAMPLES / "finished.xls"))
    assert "Ben wins with 3962" in screen.text
    assert library() == []
    screen.tell(save="")
    assert "already here" in run("import", SAMPLES / "finished.xls").out
    assert len(library()) == 1


def test_saving_an_old_game_leaves_the_one_under_way_on_the_table(screens):
    seat_at([], ["Cy"])
    screen = answered(screens().send(SAMPLES / "finished.xls")).tell(save="")
    assert "Cy's turn" in screens().text
    assert "Ben wins" in screen.tap("Open the game").text
    assert "Cy's turn" in screens().text


def test_a_second_tap_answers_no_second_question_and_saves_no_second_game(screens):
    screen = screens().send(UNDATED)
    asked = screen.hidden
    screen.tell(answer="2002")
    assert "earlier step" in screen.tell(answer="1", **asked).refusal
    ready = answered(screen).hidden
    assert not screen.tell(save="").refusal
    assert "earlier step" in screen.tell(save="", **ready).refusal
    assert [day for day, _ in library()] == ["2002"]


def test_a_bad_answer_is_refused_and_back_takes_a_good_one_back(screens):
    screen = screens().send(UNDATED)
    assert "date" in screen.tell(answer="soon").refusal
    assert "When was it played" not in screen.tell(answer="2002").text
    assert "When was it played" in screen.tell(back="").text


def test_nothing_is_saved_while_a_question_is_open_or_a_score_is_impossible(screens):
    assert "Nothing is saved on a guess" in screens().send(UNDATED).tell(save="").refusal
    assert "no possible score" in screens().send(SHEETS / "impossible-values.xlsx").tell(save="").refusal
    assert library() == []


def test_sheets_are_read_by_the_rules_that_fit_them_and_catch_their_game_up(screens):
    played = random_game(2, columns=3)
    seat_at([each.turn for each in played[:30]], columns=3)
    screen = screens().send(("on.csv", sheets_csv(*played[39].after.players).encode()))
    assert "A sheet has three columns. Was this game played that way?" in screen.text.replace(".W", ". W")
    assert "columns=" not in screen.html
    screen.tell(choice="yes")
    assert sorted(screen.values("choice")) == ["no", "yes"]
    assert "Catch the game up" in answered(screen.tell(choice="yes")).text
    screen.tell(save="")
    assert [each.sheet for each in folder.open_game(None).record.game.players] == [
        each.sheet for each in played[39].after.players
    ]


def test_one_players_sheet_can_be_given_to_a_game(screens):
    seat_at([])
    screen = screens().send(("ann.csv", sheets_csv(game_of("ls; y").player).encode()))
    answered(screen.tell(catch_up=screen.values("catch-up")[0])).tell(save="")
    assert library()[0][1] == {"Ann": 90, "Ben": 0}


def test_a_file_that_cant_be_used_is_named_and_can_be_left_out(screens):
    screen = screens().send(SAMPLES / "finished.xls", ("cat.jpg", b"\xff\xd8\xff no photo"))
    assert "cat.jpg" in screen.refusal
    assert "Ben wins with 3962" in answered(screen.tell(leave_out="cat.jpg")).text


def test_files_of_one_name_are_both_read_and_a_repeat_only_once(screens):
    ann, ben = (("sheet.csv", sheets_csv(each).encode()) for each in game_of("ls; y", ["Ann", "Ben"]).players)
    assert screens().send(ann, ben, ann).values("leave-out") == ["sheet.csv", "sheet 2.csv"]


def test_a_new_designs_rows_are_shown_together_and_asked_about_once(screens):
    pytest.importorskip("cv2")
    from made_up_designs import Design
    from made_up_photos import Scene, TheirPage, encoded, neat_writer, photograph, random_sheet

    page = TheirPage(Design(), house()).fill(neat_writer(), random_sheet(house(), 1))
    photo = "ann.jpg", encoded(photograph(page, Scene((1200, 1600))))
    screen = screens().send(photo)
    assert len(re.findall("A row's label", screen.html)) == 14
    assert screen.get(re.search(r'src="([^"]*crop.png[^"]*)"', screen.html)[1]).response.mimetype == "image/png"
    refusal = tap(tap(screens().send(photo), "0", choice="ones"), "12", choice="twos").refusal
    assert "can't be read with row" in refusal
    assert "companion enter" not in refusal
    assert "full house" in tap(screen, "8").values("choice")
    assert "A row's label" not in screen.tap("They are right").html
    assert "A row's label" not in screens().send(photo).html


def test_a_table_of_many_games_is_listed_and_saved(screens):
    screen = answered(screens().send(("old.csv", b"Date,Ann,Ben\n2002-08-23,3900,3800\n2003-01-15,3700,3950\n")))
    assert "Ben wins by 250" in screen.text
    screen.tell(save="")
    assert len(library()) == 2


def test_a_turn_does_not_wait_for_a_file_that_is_being_read(screens, monkeypatch):
    seat_at([])
    begun, turn_is_in, waited = Event(), Event(), []

    def slowly(*given, read=Document.read):
        begun.set()
        waited.append(turn_is_in.wait(20))
        return read(*given)

    monkeypatch.setattr(Document, "read", slowly)
    sending = Thread(target=screens().send, args=[SAMPLES / "finished.xls"])
    sending.start()
    begun.wait(20)
    assert "40 in Large Straight" in screens().type("ls").text
    turn_is_in.set()
    sending.join()
    assert all(waited)


def test_files_from_before_a_restart_are_asked_for_again(screens):
    assert "send them again" in screens().get("/paper/0123456789ab").refusal


def test_a_dispute_is_put_with_no_keys_lines_or_file_names(screens):
    played = random_game(2)
    seat_at([each.turn for each in played[:30]], name="the-file")
    ann, ben = played[39].after.players
    slipped = ann._replace(sheet=ann.sheet.write(*played[0].turn.spot, None))
    screen = screens().send(("on.csv", sheets_csv(slipped, ben).encode()))
    assert 'These sheets continue "Ann and Ben, begun' in screen.text
    assert "Which is right, the paper or the screen? Paper" in screen.tell(choice="yes").text.replace("?P", "? P")
    assert "(line" not in screen.text
    assert "is now up to date" in answered(screen).tell(save="").text
    assert "the-file" not in screen.text


def test_an_unclear_date_is_a_choice_of_two_days(screens):
    screen = screens().send(("game.csv", sheets_csv(*random_game(1)[-1].after.players, day="3/4/2002").encode()))
    assert "Type 1" not in screen.text
    assert ">3 April 2002</button>" in screen.html


def test_a_record_among_sheets_for_a_game_is_refused_with_no_command(screens):
    file = seat_at([])
    screen = screens().send(("ann.csv", sheets_csv(game_of("ls; y").player).encode()))
    game = screen.values("catch-up")[0]
    screen = screens().send(file.path).tell(catch_up=game)
    assert "game record" in screen.refusal
    assert "import" not in screen.refusal


def test_a_cell_with_no_score_is_a_button_that_says_empty(screens):
    pytest.importorskip("cv2")
    screen = tap(screens().send(SAMPLES / "ann.jpg"), "0 0 0")
    assert '<button name="choice" value="open">Empty</button>' in screen.html


def two_sheets(seed=1):
    return [(f"{player.name}.csv", sheets_csv(player).encode()) for player in random_game(seed)[-1].after.players]


def add(screen, file):
    """Send one more file from the page that is open."""
    screen.post("/paper", pile=screen.paper.rpartition("/")[2], files=(BytesIO(file[1]), file[0]))
    return screen.get(screen.paper)


def test_leaving_one_file_out_keeps_the_answers_about_the_others(screens):
    ann, ben = ((name, data.partition(b"\n")[2]) for name, data in two_sheets())
    screen = screens().send(("a.csv", ann[1]), ("b.csv", ben[1])).tell(answer="Ann").tell(answer="Ben")
    answered(screen.tell(answer="2002").tell(leave_out="a.csv")).tell(save="")
    assert [(day, [*totals]) for day, totals in library()] == [("2002", ["Ben"])]


def test_one_name_for_both_sheets_is_refused(screens):
    screen = screens().send(
        *((f"{number}.csv", file[1].partition(b"\n")[2]) for number, file in enumerate(two_sheets()))
    )
    assert "The sheet in 0.csv" in screen.text
    assert "Another of these sheets is Ann's" in screen.tell(answer="Ann").tell(answer="ann").refusal


@pytest.mark.parametrize("name", ["game.csv", "mended.csv"])
def test_a_mended_workbook_takes_the_place_of_the_refused_one(screens, name):
    screen = screens().send(("game.csv", UNDATED[1].replace(b"Fives,", b"Fives,1", 1)))
    assert "no possible score" in screen.refusal
    assert len(add(screen, (name, UNDATED[1])).values("leave-out")) == 1
    answered(screen).tell(save="")
    assert len(library()) == 1


def test_a_retake_takes_the_place_of_the_refused_photo(screens):
    pytest.importorskip("cv2")
    screen = screens().send(("IMG_1.jpg", b"\xff\xd8\xff no photo"))
    assert add(screen, ("IMG_2.jpg", (SAMPLES / "ben.jpg").read_bytes())).values("leave-out") == ["IMG_2.jpg"]
    assert "takes the place of IMG_1.jpg" in screen.text


def test_an_impossible_or_mistyped_correction_is_refused_and_its_dialog_stays_open(screens):
    pytest.importorskip("cv2")
    screen = screens().send(SAMPLES / "ben.jpg")
    for typed, said in (("92", "92 is impossible"), ("2o", "not a score")):
        assert said in tap(screen, "0 0 0", answer=typed).refusal
        assert '<dialog id="cell"' in screen.html
    assert "ben: 3962" in screen.text


def test_a_question_says_which_of_many_games_it_means(screens):
    games = ((f"game {seed}.csv", sheets_csv(*random_game(seed)[-1].after.players).encode()) for seed in (1, 2))
    assert "Ann and Ben, in game 1.csv" in screens().send(*games).text


def test_the_players_and_the_date_are_changed_at_the_verdict(screens):
    screen = answered(screens().send(UNDATED).tell(answer="2002"))
    assert "Played in 2002" in screen.text
    assert "Two players are called" in screen.tell(change="0", field_0="Cy", field_1="Cy", field_2="2003").refusal
    assert '<dialog id="change"' in screen.html
    answered(screen.tell(change="0", field_0="Cy", field_1="Ben", field_2="2003")).tell(save="")
    assert [(day, [*totals]) for day, totals in library()] == [("2003", ["Cy", "Ben"])]


def test_a_tables_columns_are_picked_from_lists(screens):
    screen = screens().send(("old.csv", b"Date,Win,Ben\n2002,3500,3466\n?,1,2"))
    assert "Win's total" in screen.text
    assert "--" not in screen.tell(role=["A=date", "B=total of Win", "C=total of Ben"]).text
    assert "Could not be used" in screen.tap("Save the others").text
    assert library() == [("2002", {"Win": 3500, "Ben": 3466})]


def zipped(files):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return "sent.zip", data.getvalue()


def test_a_backup_with_only_house_rules_is_brought_back(screens):
    screen = screens().send(zipped({"house-rules.toml": "bonus = 35"}))
    assert folder.default_rules().bonus == 37
    screen.tap("Bring them back")
    assert folder.default_rules().bonus == 35


@pytest.mark.parametrize(
    "file",
    [("theirs.toml", b"bonus = 35"), zipped({"house-rules.toml": "bonus = 35", "How to play.pdf": ""})],
    ids=["file", "pack"],
)
def test_a_friends_rules_are_offered_and_not_adopted(screens, file):
    assert "Play one game by them" in screens().send(file).text
    assert folder.default_rules().bonus == 37


def test_in_a_browser_a_file_that_is_too_big_stops_no_other(url, phone):
    page = phone(url)
    page.evaluate("document.querySelector('#files').dataset.most = 5000")
    files = [("big.jpg", b"x" * 6000), UNDATED]
    page.set_input_files("#files", [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files])
    assert "big.jpg was left out" in page.locator(".news").inner_text()
    assert "When was it played" in page.inner_text("main")


def test_in_a_browser_an_upload_that_gets_no_answer_times_out(url, phone):
    page = phone(url)
    page.clock.install()
    page.route("**/paper", lambda _route: None)
    with page.expect_request("**/paper"):
        page.set_input_files("#files", {"name": UNDATED[0], "mimeType": "text/plain", "buffer": UNDATED[1]})
    page.clock.fast_forward(100_000)
    page.get_by_text("Send them again").wait_for()
    assert library() == []
