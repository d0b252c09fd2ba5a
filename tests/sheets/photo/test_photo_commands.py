"""Pictures through `check`, `import` and `catch-up`, with and without a terminal."""

import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

pytest.importorskip("cv2")

import numpy as np
import pypdfium2
from made_up_photos import Page, Scene, encoded, game_pdf, neat_writer, photograph
from PIL import Image
from rich.console import Console

from companion.cli.output import explain
from companion.cli.views.close_up import close_up
from companion.cli.views.intake import say_question
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.rows import FIVES, SIXES
from companion.rules.sheet import Sheet
from companion.sheets.check.written_sheet import Found
from companion.sheets.photo.doubts import Reading
from companion.table.intake.documents import Document, documents_at
from companion.table.intake.drawing import proof_path
from companion.table.intake.goals import Check, Import
from companion.table.intake.options import Options
from companion.table.intake.pictures import photo_of
from companion.table.intake.plan import plan
from companion.table.intake.questions import Key
from helpers import ROOT, as_flags, checked, house, seat_at

RULES = house(columns=2)
FLAGS = as_flags({"columns": 2})
PENCILLED = Sheet.of(RULES.shape, {FIVES: [15, 20], SIXES: [0, 18]})
PHOTO = "Zo\u00eb.jpg"


@cache
def photo_with_a_doubt():
    """Its code is spoilt, so the small zero printed in Sixes, column 1 must be asked about."""
    printed = Sheet.of(RULES.shape, {SIXES: [0, None]})
    game = Game.at(RULES, [Game.new(["Ann"], RULES).player._replace(sheet=printed)])
    page = Page(game_pdf(game), RULES).blot_code().fill(neat_writer(), PENCILLED, printed=printed)
    return encoded(photograph(page, Scene((1200, 1600))))


@pytest.fixture
def photo(tmp_path):
    (tmp_path / PHOTO).write_bytes(photo_with_a_doubt())
    return PHOTO


def test_the_samples_name_the_true_winner(run):
    photos = [ROOT / "samples" / name for name in ("ann.jpg", "ben.jpg")]
    result = run("check", *photos, "--player", "Ann", "--player", "Ben")
    assert result.status == 0
    assert "Ben wins with 3962" in result.out
    assert "Ann, 4 of a Kind, column 8: read as 24, and may be 29" in result.out  # the pencil meant 29
    assert "can't change the winner. The totals could be: Ann 3895 to 3900." in result.out


def test_json_has_the_doubts_and_the_best_readings(run, photo):
    state = run("check", photo, *FLAGS, "--json").json
    assert state["doubts"] == [{"player": "Zo\u00eb", "row": "sixes", "column": 1, "read": 0, "others": [None]}]
    assert state["doubts_could_change_winner"] is False
    assert len(state["unproved"]) == 27
    assert {"player": "Zo\u00eb", "row": "fives", "column": 2} in state["unproved"]
    assert state["players"][0]["cells"]["sixes"] == [0, 18]


def test_with_no_terminal_a_doubt_is_a_notice_and_the_verdict_weighs_it(run, photo):
    result = run("check", photo, *FLAGS, "--player", "Ann")
    assert result.status == 0
    assert "notice: Ann, Sixes, column 1: read as 0, and may be open." in result.out
    assert result.out.endswith("1 reading is in doubt.\n")


def test_with_no_terminal_saving_needs_yes(run, photo):
    result = run("import", photo, *FLAGS, "--game", "./g.mega", "--player", "Ann")
    assert result.status == 2
    assert "--yes" in result.err
    assert not Path("g.mega").exists()


def test_yes_saves_the_best_readings(run, photo):
    run("import", photo, *FLAGS, "--game", "./g.mega", "--player", "Ann", "--yes")
    assert run("show", "--game", "./g.mega", "--json").json["players"][0]["total"] == PENCILLED.total


def test_a_game_catches_up_from_a_photo(run, photo):
    run("play", "Ann", *FLAGS, "--game", "./g.mega", stdin="55512 fives 1\n")
    run("catch-up", photo, "--player", "Ann", "--game", "./g.mega", "--yes")
    assert run("show", "--game", "./g.mega", "--json").json["players"][0]["cells"]["fives"] == [15, 20]
    assert "not looked over" in Path("g.mega").read_text(encoding="utf-8")


def test_a_terminal_is_asked_the_name_and_each_doubt(run, photo, typing):
    typing("Bea", "back", "Cy", "dozen", "12", "n")
    result = run("check", photo, *FLAGS)
    assert "Cy, Sixes, column 1: read as 0, and may be open." in result.out
    assert f"Cy  {PENCILLED.total + 12} " in result.out
    assert "in doubt" not in result.out


def test_enter_accepts_the_reading(run, photo, typing):
    typing("", "n")
    assert "4 of 28 cells" in run("check", photo, *FLAGS, "--player", "Ann").out


def drawn(**screen):
    ink = np.full((32, 32), 255)
    ink[8:24, 15:17] = 0
    console = Console(width=80, height=24, force_terminal=True, **screen)
    return [line.plain for line in close_up(lambda width, height: ink[:height, :width].tolist(), 1, console)]


def test_a_crop_leaves_room_for_the_question_in_80_by_24():
    lines = drawn(color_system="256", legacy_windows=False)
    assert [line.strip() for line in lines] == [""] * 4 + ["\u2588" * 2] * 8 + [""] * 4


def test_a_crop_is_ascii_on_an_old_windows_console():
    assert [line.strip() for line in drawn(color_system="windows", legacy_windows=True)][4:12] == ["##"] * 8


@pytest.mark.parametrize("name", ["proof.png", "proof.pdf"])
def test_the_proof_marks_the_doubt_in_its_cell(run, photo, name):
    run("check", photo, *FLAGS, "--proof", name)
    if name.endswith("pdf"):
        with pypdfium2.PdfDocument(name) as document:
            page = np.asarray(document[0].render(2).to_pil().convert("RGB"), int)
    else:
        page = np.asarray(Image.open(name), int)
    [(_, read)] = checked(Document(photo, photo_with_a_doubt()), settings=(("columns", "2"),)).pictures
    mm = page.shape[0] / read.geometry.height
    page = page[:, -round(read.geometry.width * mm) :]  # the cells to look over stand at its left
    tints = {
        (place.line.row, place.column): page[round((box.y + 1.5) * mm), round((box.right - 1.5) * mm)] @ (1, 0, -1)
        for place, box in read.boxes.items()
    }
    assert [cell for cell, tint in tints.items() if tint > 20] == [(SIXES, 1)]
    assert proof_path(Path(name)) == Path(name)  # the next proof may replace it


@pytest.mark.parametrize(("name", "cause"), [("scan.png", "is not an earlier proof"), ("proof.gif", ".png or .pdf")])
def test_a_proof_replaces_no_other_file(run, photo, name, cause):
    Path(name).write_bytes(b"mine")
    assert cause in run("check", photo, "--proof", name).err
    assert Path(name).read_bytes() == b"mine"


def test_without_the_extra_a_picture_gets_the_command_that_adds_it(run, photo, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    result = run("check", photo)
    assert result.status == 2
    assert 'pip install ".[photo]"' in result.err


def test_checking_a_workbook_loads_no_library_for_pictures():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "check", ROOT / "samples" / "finished.xls"]
    loaded = {line.split()[-1] for line in subprocess.run(command, capture_output=True, check=True).stderr.splitlines()}
    assert loaded & {b"cv2", b"numpy", b"PIL", b"pypdfium2"} == set()


@pytest.fixture
def printed_page(run):
    """A saved game's page, with more pencil on it. The reader doubts a score that the game holds."""
    file = seat_at(["55512 fives 1", "fh 1"], ["Ann"], columns=2)
    run("export", "page.pdf")
    held = file.record.game.player.sheet
    page = Page(Path("page.pdf").read_bytes(), RULES).fill(neat_writer(), held.write(SIXES, 1, 18), printed=held)
    document = Document("page.jpg", encoded(photograph(page, Scene((1200, 1600)))))
    [sheet] = document.read(Options().rules_in_force(), None).sheets
    photo = photo_of(sheet)
    cell = next(each for each in photo.readings if (each.line.row, each.column) == (FIVES, 1))
    unsure = Reading(15, 0.6, [10], True, {15: 0.6, 10: 0.4})
    document.content = Found([replace(photo, readings=photo.readings | {cell: unsure}).onto(sheet)], [])
    return document


def test_a_page_of_a_saved_game_asks_about_the_game_and_not_about_what_it_holds(printed_page):
    def asked(answers, goal="import"):
        made = plan([printed_page], Options({"check": Check(), "import": Import()}[goal]), answers)
        return [each.key.kind for each in made.questions if each.key.kind in ("catch up", "cell")]

    assert asked({}) == ["catch up"]
    assert asked({Key("catch up"): "y"}) == []
    assert asked({Key("catch up"): "n"}) == ["cell"]
    assert asked({}, "check") == []


def test_a_missing_page_is_asked_for_as_a_photo(run):
    seat_at(["fh 1"], columns=2)
    run("export", "page.pdf", "--player", "Ann")
    assert "Add a photo of each player's sheet." in run("check", "page.pdf").out


def test_typing_a_sheet_in_is_a_remedy_that_the_page_leaves_out():
    with pytest.raises(UnreadableError) as caught:
        checked(Document("wall.jpg", encoded(np.full((900, 700), 220, np.uint8))))
    assert "companion enter" not in str(caught.value)
    assert "type it in with companion enter" in explain(caught.value)


def test_the_whole_top_of_a_familys_sheet_is_not_drawn_for_its_name(capsys):
    made = plan(documents_at([ROOT / "samples" / "family-sheet.jpg"]), Options(), {})
    say_question(next(each for each in made.questions if each.key.kind == "name"), 1, Console(width=80))
    assert len(capsys.readouterr().out.strip().splitlines()) == 1
