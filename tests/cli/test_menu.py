"""Everything from the menu, with no command typed."""

import re
import shutil
from datetime import date
from pathlib import Path

import pytest
from _pytest.capture import CaptureIO
from pypdf import PdfReader
from rich.text import Text

from companion.record import folder
from helpers import SHEETS, house, library

PAGE, GO_ON, NEW, REMATCH, BLANK, CATCH_UP, CHECK, TOTALS, GAMES, RECORDS, RULES, BACKUP, GUIDE = range(1, 14)
#: Under a game that is under way.
PLAY, LOG, REVIEW, PRINT, FIX, INSERT, SEAT, RENAME, ITS_RULES, CATCH_IT_UP, NOTE, AGAIN, DISCARD = range(1, 14)


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr("companion.cli.opening._launch", lambda path: paths.append(Path(path)))
    return paths


@pytest.fixture
def game(run):
    run("play", "Ann", "Ben", "--rule", "columns=1", "--game", "saturday", stdin="fh")


def menus(result):
    return result.out.count("  A new game\n")


def totals():
    return [player.sheet.total for player in folder.open_game(None).record.game.players]


def test_a_first_game_is_a_few_enters_away(sit):
    sit(";Ann, Ben;;fh;")
    assert totals() == [25, 0]


@pytest.mark.parametrize("word", ["s", "play", "77", "lost.xls"])
def test_a_slip_at_the_first_menu_is_not_taken_for_a_name(sit, word):
    assert "Type a number from 1 to 13" in sit(f"{word};").err


def test_quit_at_the_table_goes_back_to_the_menu(sit):
    assert "Go on with" in sit(f"{NEW};Ann;;fh;quit;").out


@pytest.mark.parametrize("keys", ["quit;", "q;", "\x03", f"{NEW};Ann;;\x03"])
def test_leaving_is_no_error(sit, keys):
    result = sit(f"{keys}{GUIDE};")
    assert result.status == 0
    assert menus(result) == 1


def test_ctrl_c_at_a_question_goes_back_to_the_menu(sit):
    assert menus(sit(f"{BLANK};\x03")) == 2


def test_blank_sheets_are_made_and_opened(sit, opened, tmp_path):
    result = sit(f"{BLANK};Ann, Ben, Cy;s;2;;")
    assert opened == [(tmp_path / "Blank sheets.pdf").resolve()]
    assert round(PdfReader(opened[0]).pages[0].mediabox.width) == 595
    assert len(PdfReader(opened[0]).pages) == 4  # one for each player, and the rules
    assert menus(result) == 2


def test_a_file_made_earlier_is_never_replaced(sit, opened, tmp_path):
    (tmp_path / "Blank sheets.xls").write_bytes(b"scores")
    sit(f"{BLANK};Ann;;3;n;")
    assert (tmp_path / "Blank sheets.xls").read_bytes() == b"scores"
    assert (tmp_path / "Blank sheets 2.xls").exists()
    assert opened == []


@pytest.mark.usefixtures("game")
def test_a_game_is_printed(sit, opened):
    sit(f"{GAMES};1;{PRINT};;;")
    assert "Ann" in PdfReader(opened[0]).pages[0].extract_text()


@pytest.mark.parametrize("keys", [f"{CHECK};{{}};;", "{};;", f"{CHECK};nothing.xls;{{}};;"])
@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}' "])
def test_a_file_typed_or_dragged_in_is_checked(sit, tmp_path, keys, form):
    path = shutil.copy(SHEETS / "finished.xls", tmp_path / "last week.xls")
    result = sit(keys.format(form.format(path)))
    assert "No errors" in result.out
    assert menus(result) == 2


def test_a_wildcard_with_spaces_needs_no_quotes(sit, tmp_path):
    shutil.copy(SHEETS / "finished.xls", tmp_path / "last week.xls")
    assert "No errors" in sit(f"{CHECK};last w*.xls;;").out


def test_a_missing_file_is_named_whole(sit):
    assert "There is no file last week.xls." in sit(f"{CHECK};last week.xls;").err


def test_a_file_that_cannot_be_read_leaves_the_menu_standing(sit, tmp_path):
    (tmp_path / "notes.xls").write_bytes(b"milk")
    result = sit(f"{CHECK};notes.xls;;")
    assert "notes.xls" in result.err
    assert menus(result) == 2


def test_a_game_is_checked_and_added_in_one_job(sit, monkeypatch):
    monkeypatch.setattr(CaptureIO, "isatty", lambda _: True)
    sit(f'{CHECK};"{SHEETS / "finished.xls"}";y;;;;')
    assert totals() == [3592, 3420]


def test_a_game_is_typed_in_from_paper(sit):
    sit(f"{CHECK};;Ann;1;3;6;" + ".;" * 12 + ";;;")
    assert totals() == [9]


@pytest.mark.usefixtures("game")
def test_a_game_is_caught_up_from_a_file(run, sit):
    run("turn", "ls")
    run("export", "later.csv")
    run("undo")
    sit(f"{CATCH_UP};later.csv;;;y;;")
    assert totals() == [25, 40]


@pytest.mark.usefixtures("game")
def test_the_record_book_is_shown_and_printed(run, sit, opened):
    run("result", "2002", "Ann=3100", "Ben=2900")
    assert "3,100" in sit(f"{RECORDS};1;;;").out.replace("3100", "3,100")
    assert [path.name for path in opened] == ["Record book.pdf"]


@pytest.mark.usefixtures("game")
def test_a_backup_s_folder_is_opened(sit, opened, tmp_path):
    sit(f"{BACKUP};1;;")
    assert opened == [tmp_path.resolve()]


@pytest.mark.parametrize("launch", [lambda _: 1, lambda path: open(f"{path}/missing", "rb")], ids=["status", "error"])  # noqa: SIM115
def test_with_no_program_for_a_file_its_place_is_given(sit, monkeypatch, tmp_path, launch):
    monkeypatch.setattr("companion.cli.opening._launch", launch)
    assert f"no program to open it with. It is at {tmp_path.resolve()}" in sit(f"{GUIDE};;").err


def menu_lines(out):
    return [line[:14] for line in out.splitlines() if line[:3].strip().isdigit()]


def test_each_job_keeps_its_number(run, sit):
    first = menu_lines(sit("").out)
    run("result", "2002", "Ann=3100", "Ben=2900")
    for names in (("Ann", "Ben"), ("Cy",)):
        run("play", *names)
        assert menu_lines(sit("").out) == first


def test_a_game_is_named_as_its_players_would(run, sit):
    run("play", "Ann", "Ben", stdin="fh\nls")
    today = date.today()
    assert f"Go on with Ann and Ben, begun {today.day} {today:%B}: round 2" in sit("").out


def test_stray_enters_start_no_game(run, sit):
    run("result", "2002", "Ann=3100", "Ben=2900")
    sit(";;;;")
    assert len(folder.all_games()) == 1


def test_an_old_games_totals_are_added(sit):
    sit(f"{TOTALS};never;Aug 2002;Ann, Ben;3,446;lots;3466;;;")
    assert library() == [("2002-08", {"Ann": 3446, "Ben": 3466})]


@pytest.mark.usefixtures("game")
def test_a_game_is_reviewed_and_discarded(sit):
    assert "So far: Ann 25" in sit(f"{GAMES};1;{REVIEW};;{GAMES};1;{DISCARD};y;;").out
    assert folder.all_games() == []


@pytest.mark.usefixtures("game")
@pytest.mark.parametrize(
    ("keys", "way_on"),
    [
        (f"{TOTALS};2002;Ann, Ben;3446;3466;;;", "If that is wrong, choose All games"),
        (f"{GAMES};1;{DISCARD};y;;", "Bring it back"),
        (f"{GO_ON};discard;y;", "among the discarded games"),
    ],
)
def test_the_menu_leads_to_its_own_jobs_and_names_no_command(sit, keys, way_on):
    out = sit(keys).out
    assert way_on in out
    assert re.findall(r"companion [a-z]|--[a-z]", out) == []


@pytest.mark.usefixtures("game")
def test_a_discarded_game_comes_back_from_the_list_of_games(sit):
    sit(f"{GAMES};1;{DISCARD};y;;")
    assert folder.all_games() == []
    sit(f"{GAMES};1;1;y;1;")
    assert totals() == [25, 0]


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("1;0;40;1;", {"split_score": 40}),
        ("1;40;;", {}),
        ("3;2;1;", {"yahtzee_full_house": "yes"}),
        ("7;3;1;", {"columns": 3}),
        ("10;1;1;", {"max_borrowed": 0}),
        ("15;2 Pair;Chance;Two Pair;1;2 9;2 2;0;sum;1;", {"hand_two_pair": "alike 2+2 for sum"}),
        ("15;All Odd;2;1, 3, 5;20;1;", {"hand_all_odd": "only 135 for 20"}),
        ("15;Little Run;3;123 or 234;15;1;", {"hand_little_run": "has 123/234 for 15"}),
        ("16;3;1;30;1;", {"hand_full_house": "alike 3+2 for 30"}),
        ("16;8;2;1;", {"hand_chance": "off"}),
        ("16;8;2;1;1;16;8;1;", {}),
    ],
)
def test_a_house_rule_is_changed_by_answering_questions(sit, keys, rules):
    sit(f"{RULES};{keys};")
    assert folder.default_rules() == house(**rules)


def test_a_new_hands_odds_stand_among_the_others(sit):
    lines = [line for line in sit(f"{RULES};15;All Odd;2;135;").out.splitlines() if "%" in line]
    odds = [float(line.partition("%")[0].split()[-1]) for line in lines]
    assert odds == sorted(odds)
    assert [line.split()[3:5] for line in lines if line.startswith(">")] == [["?", "51.3%"]]


@pytest.mark.parametrize(("answer", "hands"), [("1", 9), ("", 8)])
def test_a_new_hand_is_tried_before_it_is_kept(sit, monkeypatch, answer, hands):
    monkeypatch.setattr("companion.table.jobs.house_rules.TRIAL_GAMES", 2)
    folder.keep_rules(house(columns=1))
    assert "All Odd ends with a zero" in sit(f"{RULES};15;All Odd;2;135;20;2;{answer};;").out
    assert len(folder.default_rules().shape.hands) == hands


@pytest.mark.usefixtures("game")
@pytest.mark.parametrize(("answer", "in_game", "usual"), [(1, 50, 37), (2, 37, 50), (3, 50, 50)])
def test_a_change_is_for_this_game_or_new_ones_or_both(sit, answer, in_game, usual):
    sit(f"{RULES};8;50;{answer};;")
    assert (folder.open_game(None).record.game.rules.bonus, folder.default_rules().bonus) == (in_game, usual)


@pytest.mark.usefixtures("game")
def test_a_backup_is_made_and_brought_back(sit, monkeypatch, tmp_path):
    sit(f"{BACKUP};1;n;")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    sit(f"{BACKUP};2;Mega*.zip;y;;")
    assert totals() == [25, 0]


@pytest.mark.parametrize("key", [GUIDE, "help"])
def test_the_guide_opens_with_its_pictures_and_names_no_flag(sit, opened, key):
    sit(f"{key};")
    page = opened[0].read_text(encoding="utf-8")
    assert "<h2>The first evening</h2>" in page
    assert page.count("<img") == page.count('src="data:image/png;base64,iVBOR') > 2
    assert re.findall(r" --[a-z]|href=", page) == []


@pytest.mark.usefixtures("game")
def test_a_catch_up_is_taken_back_as_the_menu_says(run, sit):
    run("turn", "ls")
    run("export", "later.csv")
    run("undo")
    assert "Take that back" in sit(f"{CATCH_UP};later.csv;;;y;1;;").out
    assert totals() == [25, 0]


@pytest.mark.usefixtures("game")
def test_looking_at_an_old_game_leaves_the_table_alone_and_offers_no_sheets_that_it_lacks(run, sit):
    run("result", "2002", "Ann=3100", "Ben=2900")
    out = sit(f"{GAMES};2;1;n;").out
    assert "Ann wins with 3100" in out
    assert "A PDF" not in out
    assert totals() == [25, 0]


@pytest.mark.usefixtures("game")
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        (f"{FIX};1;9;1;0;y;", [("Ann", 0), ("Ben", 0)]),
        (f"{INSERT};1;1;12;40;y;", [("Ann", 40), ("Ben", 25)]),
        (f"{SEAT};Ben & Ann & Cy;y;", [("Ben", 0), ("Ann", 25), ("Cy", 0)]),
        (f"{RENAME};2;Benny;1;", [("Ann", 25), ("Benny", 0)]),
    ],
)
def test_a_game_is_put_right_by_answering_questions(sit, keys, shown):
    sit(f"{GAMES};1;{keys}")
    assert [(player.name, player.sheet.total) for player in folder.open_game(None).record.game.players] == shown


@pytest.mark.parametrize(
    ("keys", "names"), [("Ann & Ben;;", ["Ann", "Ben"]), ("Ann Ben;;y;", ["Ann", "Ben"]), ("Mary Jo;;n;", ["Mary Jo"])]
)
def test_two_names_never_make_one_player_in_silence(sit, keys, names):
    sit(f"{NEW};{keys}")
    assert folder.open_game(None).record.game.names == names


@pytest.fixture
def box(tmp_path, monkeypatch):
    monkeypatch.setattr(CaptureIO, "isatty", lambda _: True)
    (box := tmp_path / "box").mkdir()
    (box / "old.csv").write_text("Date,Ann,Ben\n2002-08-23,3900,3800\n2003-01-15,3700,3950", encoding="utf-8")
    (box / "notes.txt").write_text("milk", encoding="utf-8")
    return box


def test_a_folder_is_listed_before_anything_is_agreed_to(sit, box):
    out = Text.from_ansi(sit(f"{CHECK};{box};n;;").out).plain
    assert "New\n  2002-08-23: Ann 3900" in out
    assert "Could not be used\n  notes.txt: error" in out
    assert library() == []


def test_one_enter_too_many_does_not_decline_to_save(sit, box):
    sit(f"{CHECK};{box / 'old.csv'};;y;;")
    assert len(library()) == 2


def test_a_game_that_is_brought_back_is_not_called_by_its_file(run, sit, game):
    shutil.copy(folder.open_game(None).path, "copy.mega")
    run("discard", "--yes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CaptureIO, "isatty", lambda _: True)
        assert 'Saved as "Ann and Ben, begun' in sit(f"{CHECK};copy.mega;y;;").out


def test_an_old_game_may_be_dated_by_an_occasion_and_not_by_a_year_to_come(sit):
    assert "No game was played in 3100" in sit(f"{TOTALS};3100;Christmas 1999;Ann;3446;;;").err
    assert library() == [("1999", {"Ann": 3446})]


def test_the_record_book_names_no_command_for_a_second_copy(run, sit):
    run("import", SHEETS / "finished.xls")
    run("import", SHEETS / "finished.xls", "--game", "again")
    out = sit(f"{RECORDS};;").out
    assert "is not counted" in out
    assert "companion games" not in out
