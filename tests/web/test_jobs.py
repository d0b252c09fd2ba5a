"""Every job by touch: each test taps the labels that a player would, and checks what was saved."""

import re
import shutil
from pathlib import Path

import pytest

from companion.record import folder
from companion.table.jobs.catalogue import GAME_JOBS, MAIN_JOBS
from companion.table.jobs.lines import WORDS
from helpers import RECORDS, ROOT, house, library, seat_at


def game():
    return folder.open_game(None).record.game


def totals():
    return [(player.name, player.sheet.total) for player in game().players]


@pytest.fixture
def screen(screens):
    seat_at(["66644 fh", "ls"], columns=1)
    return screens()


def test_a_game_is_started_once_however_often_that_is_tapped(screens):
    first, second = screens(), screens()
    page = first.html
    assert "Mary Jo's turn" in first.tap("Start the game", field_0="Mary Jo and Ben", field_1="3").text
    first.html = page
    assert "Mary Jo's turn" in first.tap("Start the game", field_0="Mary Jo and Ben").text
    assert second.tap("Start the game", field_0="Mary Jo and Ben").refusal
    assert (len(library()), game().rules.columns) == (1, 3)


@pytest.mark.parametrize(
    ("typed", "taps", "names"),
    [
        ("Cy & Di", [], ["Cy", "Di"]),
        ("Cy Di", ["Start with Cy and Di"], ["Cy", "Di"]),
        ("Mary Jo", ["No, Mary Jo is one"], ["Mary Jo"]),
        ("Ann Benn", ["Start with Ann and Benn", "Start with Ann and Ben"], ["Ann", "Ben"]),
    ],
)
def test_names_are_parted_and_checked(screen, typed, taps, names):
    screen.tap("Games").tap("Start the game", field_0=typed)
    for label in taps:
        screen.tap(label)
    assert game().names == names


def test_names_that_are_edited_after_did_you_mean_are_taken(screen):
    assert "Did you mean Ben?" in screen.tap("Games").tap("Start the game", field_0="Ann, Benn").text
    screen.tap("Start with Ann and Ben", field_0="Ann, Zoe")
    assert game().names == ["Ann", "Zoe"]


def test_a_new_game_s_own_rule_is_said_and_spreads_to_no_other(screens):
    screen = screens().tap("Give it a rule", field_0="Ann, Ben").tap("A column that reaches").tap("OK", field_0="35")
    assert "Not standard: A column that reaches 63 earns 35." in screen.tap("Start the game").text
    assert (game().rules, folder.default_rules()) == (house(bonus=35), house())


@pytest.mark.parametrize(
    ("label", "in_game", "usual"), [("For this", 35, 37), ("For new", 37, 35), ("For both", 35, 35)]
)
def test_a_house_rule_is_changed_for_the_games_that_are_chosen(screen, label, in_game, usual):
    screen.tap("House rules").tap("A column that reaches")
    assert "whole number" in screen.tap("OK", field_0="lots").refusal
    screen.tap("OK", field_0="35").tap(label)
    assert (game().rules.bonus, folder.default_rules().bonus) == (in_game, usual)


def test_a_hand_is_added_and_tried_before_it_is_kept(screens, monkeypatch):
    monkeypatch.setattr("companion.table.jobs.house_rules.TRIAL_GAMES", 2)
    folder.keep_rules(house(columns=1))
    screen = screens().tap("House rules").tap("Add a hand").tap("OK", field_0="All Odd", field_1="2")
    assert "51.3%" in screen.tap("OK", field_0="1 3 5").text
    assert "All Odd ends with a zero" in screen.tap("OK", field_0="20").tap("Try it out").text
    assert folder.default_rules() == house(columns=1)
    screen.tap("For new games")
    assert folder.default_rules() == house(columns=1, hand_all_odd="only 135 for 20")


def test_seats_a_name_and_a_forgotten_turn(screen):
    screen.tap("More").tap("Mend a name").tap("Mend the name", field_0="2", field_1="Benny")
    screen.tap("More").tap("Add a forgotten turn").tap("OK", field_1="1", field_2="13", field_3="6 6 6 6 6")
    assert totals() == [("Ann", 25), ("Benny", 40)]
    screen.tap("Make this change")
    screen.tap("More").tap("Seats").tap("Change the seats", field_0="Benny, Ann, Cy").tap("Change the seats")
    assert totals() == [("Benny", 25), ("Ann", 90), ("Cy", 0)]


def test_a_change_that_was_shown_is_refused_once_somebody_has_played(screen, run):
    screen.tap("More").tap("Put a cell right").tap("OK", field_1="9", field_2="1", field_3="0")
    run("turn", "y")
    assert screen.tap("Make this change").refusal
    assert totals() == [("Ann", 75), ("Ben", 40)]


def test_a_game_is_discarded_and_brought_back(screen):
    screen.tap("More").tap("Discard it").tap("Discard it")
    assert library() == []
    screen.tap("Games").tap("Discarded games").tap("Ann and Ben").tap("Bring it back").tap("Play it")
    assert (totals(), folder.discarded_games()) == ([("Ann", 25), ("Ben", 40)], [])


def test_an_old_game_is_read_mended_and_downloaded_while_the_live_one_goes_on(screen, screens, home):
    live = folder.current_game()
    old = shutil.copy(ROOT / "samples" / "finished.mega", home / "old.mega")
    title = re.search(r"<b>([^<]*wins by[^<]*)", screen.tap("Games").html)[1]
    assert "Full House" in screen.tap(title).text
    assert "in Chance" in screen.tap("The log").text
    screen.tap("Games").tap(title).tap("Print or download").tap("Make it").tap("Download old.pdf")
    assert screen.response.data.startswith(b"%PDF")
    screen.get("/games").tap(title).tap("Mend a name").tap("Mend the name", field_1="Anne")
    assert "tap Undo" not in screen.text
    screen.tap("Take that back")
    assert folder.open_game(str(old)).record.game.names == ["Ann", "Ben"]
    assert (folder.current_game(), totals()) == (live, [("Ann", 25), ("Ben", 40)])


def test_every_screen_says_when_another_game_is_chosen(screen, screens):
    seat_at([], ["Cy"], "other")
    watching, tapping = screens(), screens()
    screen.tap("Games").tap("Ann and Ben").tap("Play this game")
    said = "The game on the table has changed. It is now that of Ann and Ben."
    assert said in watching.get(f"/?since={watching.hidden['version']}").text
    assert said in tapping.type("y").refusal
    assert totals() == [("Ann", 25), ("Ben", 40)]


def test_two_games_of_the_same_players_are_told_apart(screen):
    seat_at(["66644 fh", "ls"], columns=1)
    seat_at(["y", "ls"], columns=1)
    titles = re.findall(r"<b>(Ann and Ben[^<]*)", screen.tap("Games").html)
    assert len({title.strip() for title in titles}) == 3


def test_a_workbook_that_is_saved_from_a_phone_takes_no_turn_until_it_is_chosen(screen, run):
    screen.send(ROOT / "samples" / "unfinished.xlsx").tap("Save this game")
    run("turn", "y")
    assert totals() == [("Ann", 75), ("Ben", 40)]
    screen.tap("Play this game")
    assert game().rules.columns == 12


def test_old_totals_are_added_and_the_record_book_is_narrowed(screen):
    for year, total in (("2002", "3,446"), ("Aug 2003", "3510")):
        screen.tap("Record book").tap("Add an old").tap("Next", field_0=year)
        screen.tap("Next", field_0=total, field_1="3466").tap("Save this game")
    assert library()[:2] == [("2002", {"Ann": 3446, "Ben": 3466}), ("2003-08", {"Ann": 3510, "Ben": 3466})]
    assert screen.tap("Record book").html.count("<polyline") == 4  # two lines, and the legend's
    assert (
        "1 finished game with Ann from 2003"
        in screen.tap("For a span").tap("Show it", field_0="2003", field_2="2").text
    )


def test_the_review_has_its_charts(screen):
    assert "Ann now expects" in screen.tap("More").tap("The coach's review").text
    assert screen.html.count("<figure") == 2


def test_a_backup_is_made_and_brought_back_with_its_rules(screen, screens, monkeypatch, tmp_path):
    folder.keep_rules(house(bonus=35))
    assert "Backups make themselves in" in screen.tap("Back up").text
    data = screen.tap("Make a backup").tap("Download Mega").response.data
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    screens().send(("backup.zip", data)).tap("Save th")
    assert (totals(), folder.default_rules()) == ([("Ann", 25), ("Ben", 40)], house(bonus=35))


def test_only_the_laptop_s_own_page_may_name_a_folder(screen):
    assert "second place for" not in screen.get("/do/backup", environ_base={"REMOTE_ADDR": "127.0.0.2"}).text
    screen.get("/do/backup").tap("Choose a second place").tap("Keep copies", field_0="stick")
    assert len(list(Path("stick").iterdir())) == 1


def test_a_damaged_game_is_put_right_and_the_page_says_so(screen, run):
    run("turn", "y")
    asked = f"/?since={screen.get('/').hidden['version']}"
    folder.current_game().write_bytes(b"")
    assert "The last turn is now Ann's 50 in Yahtzee" in screen.get(asked).text
    assert "was damaged" not in screen.tap("OK").text


@pytest.mark.parametrize(
    ("line", "taps", "shown"),
    [
        ("move ss", [], [("Ann", 25), ("Ben", 30)]),
        ("caught y", [], [("Ann", 25), ("Ben", 0)]),
        ("undo 2", [], [("Ann", 0), ("Ben", 0)]),
        ("rename Ben Benny", [], [("Ann", 25), ("Benny", 40)]),
        ("seat Ben Ann", [], [("Ben", 40), ("Ann", 25)]),
        ("rules set hand-full-house alike 3+2 for 30", [], [("Ann", 30), ("Ben", 40)]),
        ("fix Ann fh 1 66644 3k", ["Make this change"], [("Ann", 26), ("Ben", 40)]),
        ("insert 1 Ann y", ["Make this change"], [("Ann", 90), ("Ben", 25)]),
    ],
)
def test_the_turn_box_takes_the_prompt_s_words(screens, line, taps, shown):
    seat_at(["66644 fh", "12345 ls"], columns=1)
    screen = screens().type(line)
    for label in taps:
        screen.tap(label)
    assert totals() == shown


@pytest.mark.parametrize("word", [*WORDS, "quit"])
def test_no_word_of_the_prompt_is_taken_for_a_row(screen, word):
    screen.type(word)
    assert (screen.response.status_code, "is not a row" in screen.text) == (200, False)


@pytest.mark.parametrize("job", [job for job in (*GAME_JOBS, *MAIN_JOBS) if job.begin], ids=lambda job: job.label)
def test_every_job_is_two_taps_from_the_game_names_no_flag_and_changes_nothing_unasked(screen, home, job):
    screen.type("note 13 Yahtzees!")
    shutil.copy(RECORDS / "full-game.mega", home / "old.mega")
    before = library()
    if job.name != "play":
        screen.tap("More").tap(job.label)
    assert (screen.response.status_code, screen.refusal) == (200, "")
    assert re.findall(r"companion [a-z]| --[a-z]|\b[a-z]+-[a-z]+=", screen.text) == []
    assert job.acts_at_once or library() == before


def test_whatever_the_guide_says_to_tap_is_on_the_page(screens):
    seat_at(["66644 fh"], mcguffin_rounds=5, borrow_in_mcguffin="yes")
    screen, guide = screens(), (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    paths = ("/", "/games", "/more", "/phones", "/do/house-rules", "/do/backup", f"/games/{screen.site.game.tag}")
    pages = " ".join(screen.get(path).text for path in paths)
    pages += screen.send(ROOT / "docs" / "images" / "menu.png").text  # a picture with no sheet in it
    labels = [" ".join(label.split()) for label in re.findall(r"\*\*([^*]+)\*\*", guide)]
    assert len(labels) > 20
    assert [label for label in labels if label not in pages] == []
