import os
import subprocess
from pathlib import Path

import openpyxl
import pypdf
import pytest
import xlrd
from PIL import Image

import ready_made
from companion.record.store import GameFile
from companion.record.writer import new_record
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.read.formats.by_content import read_tabs
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.workbook import pages
from helpers import RECORDS, ROOT, answer, libreoffice, program

FULL = ["--game", RECORDS / "full-game.mega"]
KINDS = ("xls", "xlsx")
ANN = answer("full-game")["players"][0]


def values(path):
    return [tab.rows for tab in read_tabs(Path(path).read_bytes())]


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_the_pdf_has_a_page_for_each_player_and_a_rules_card(run, paper, size):
    run("export", "game.pdf", "--paper", paper, "--with-rules", *FULL)
    pdf = pypdf.PdfReader("game.pdf").pages
    assert [(round(page.mediabox.width), round(page.mediabox.height)) for page in pdf] == [size] * 3
    wanted = zip(("3592", "3420", "R9 All dice"), pdf, strict=True)
    assert [words for words, page in wanted if words not in page.extract_text()] == []


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_score_cells_leave_room_for_a_pencil(run, monkeypatch, paper):
    sizes, box = [], Pen.box
    monkeypatch.setattr(Pen, "box", lambda pen, *fields: (sizes.append(fields[2:5]), box(pen, *fields)))
    run("blank", "blank.pdf", "--paper", paper)
    cells = [(width, height) for width, height, look in sizes if "[Red]" in look.number]
    assert len(cells) == 168
    assert [(width, height) for width, height in cells if width < 11 or height < 9] == []


def test_blank_pages_and_copies(run):
    run("blank", "one.pdf")
    run("blank", "six.pdf", "Ann", "Ben", "--copies", "3")
    assert [len(pypdf.PdfReader(name).pages) for name in ("one.pdf", "six.pdf")] == [1, 6]


def test_names_print_as_they_are_or_get_a_notice(run):
    names = ["Łukasz Dvořák", "Ζωή", "Жанна", "<b>", "李"]
    result = run("blank", "names.pdf", *names)
    wanted = zip(names[:4], pypdf.PdfReader("names.pdf").pages, strict=False)
    assert [name for name, page in wanted if name not in page.extract_text()] == []
    assert "李" in result.err
    assert len(result.err.splitlines()) == 1


def test_the_pdf_really_shows_its_green_and_blue_rows(run):
    run("blank", "blank.pdf")
    subprocess.run([program("pdftoppm"), "-r", "50", "-png", "-singlefile", "blank.pdf", "page"], check=True)
    with Image.open("page.png") as page:
        colours = {colour: pixels for pixels, colour in page.convert("RGB").getcolors(10**6)}
    assert min(colours[0xB9, 0xDF, 0xB0], colours[0xBF, 0xDA, 0xF2]) > 2000


def test_formulas_carry_their_values_and_cells_their_validation(run):
    run("export", "game.xlsx", *FULL)
    run("export", "game.xls", *FULL)
    live, stored = (openpyxl.load_workbook("game.xlsx", data_only=flag)["Ann"] for flag in (False, True))
    formulas = [cell.coordinate for row in live.iter_rows() for cell in row if cell.data_type == "f"]
    assert {"C3", "C11", "C12", "C22", "C25", "C27", "C28"} <= set(formulas)
    assert [cell for cell in formulas if stored[cell].value is None] == []
    assert [cell.value for cell in stored[3][2:14]] == ANN["surplus"]
    assert {str(each.sqref): each.formula1 for each in live.data_validations.dataValidation}["C16:N16"] == '"0,25"'
    assert xlrd.open_workbook("game.xls").sheet_by_name("Ann").cell_value(24, 2) == 3592
    assert values("game.xls") == values("game.xlsx")


@pytest.mark.parametrize("suffix", ["xls", "xlsx"])
def test_a_workbook_that_libreoffice_saved_again_is_the_same_game(run, tmp_path, suffix):
    run("export", f"game.{suffix}", *FULL)
    libreoffice(suffix, suffix, f"game.{suffix}")
    assert run("check", f"{suffix}/game.{suffix}", "--json").json == {"ok": True, "problems": [], **answer("full-game")}


@pytest.fixture
def workbooks(run):
    """A blank, a full game and a game of odd names, in each format. LibreOffice takes them all in one run."""
    odd = Game.new(["O'Neil", "=1+1", "007", "Жанна"], HouseRules())
    Path("odd.mega").write_text(new_record(odd), encoding="utf-8")
    for kind in KINDS:
        run("blank", f"blank-{kind}.{kind}", "Ann", "Ben")
        run("export", f"full-{kind}.{kind}", *FULL)
        run("export", f"odd-{kind}.{kind}", "--game", "odd.mega", "--paper", "a4")


@pytest.mark.usefixtures("workbooks")
def test_libreoffice_prints_one_page_a_tab():
    libreoffice("pdf", "pdf", *Path().glob("full-*"), *Path().glob("odd-*"))
    lengths = {path.stem: len(pypdf.PdfReader(path).pages) for path in Path("pdf").iterdir()}
    assert lengths == {"full-xls": 2, "full-xlsx": 2, "odd-xls": 4, "odd-xlsx": 4}


@pytest.mark.usefixtures("workbooks")
def test_libreoffice_computes_what_the_engine_does(run):
    """Scores are typed into a blank workbook whose stored values are gone, so only live formulas can be right."""
    libreoffice("xlsx", "xlsx", *Path().glob("blank-*"), *Path().glob("odd-*"))
    Path("edited").mkdir()
    for kind in KINDS:
        openpyxl.load_workbook(f"xlsx/odd-{kind}.xlsx").save(f"edited/stripped-{kind}.xlsx")
        book = openpyxl.load_workbook(f"xlsx/blank-{kind}.xlsx")
        for page in pages(GameFile(RECORDS / "full-game.mega").record.game, None):
            for cell in page.cells:
                if cell.allowed:
                    book[page.tab].cell(cell.row + 1, cell.column + 1, cell.value)
        book.save(f"edited/typed-{kind}.xlsx")
        book["Ann"]["C16"] = 30
        book.save(f"edited/wrong-{kind}.xlsx")
    libreoffice("xlsx", "xlsx", *Path("edited").iterdir())
    for kind in KINDS:
        for computed, ours in zip(values(f"xlsx/typed-{kind}.xlsx"), values(f"full-{kind}.{kind}"), strict=True):
            assert ours[29].pop(5) == "Ann wins with 3592, by 172."  # which only an export of a finished game says
            assert list(computed.values())[:-1] == list(ours.values())[:-1]  # all but the small print
        assert values(f"xlsx/stripped-{kind}.xlsx") == values(f"odd-{kind}.{kind}")
        wrong = values(f"xlsx/wrong-{kind}.xlsx")[0]
        assert [row for row, cells in wrong.items() if HouseRules().columns + 2 in cells] == [15]
        assert run("check", f"xlsx/typed-{kind}.xlsx", "--json").json["players"][0] == ANN


def test_an_existing_file_needs_force_and_survives_excel_holding_it(run, tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "in use")

    (tmp_path / "old.xls").write_bytes(b"old")
    assert "--force" in run("blank", "old.xls").err
    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr("time.sleep", lambda _: None)
    result = run("blank", "old.xls", "--force")
    assert result.status == 2
    assert "Excel" in result.err
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("old.xls", b"old")]


@pytest.mark.parametrize(
    ("out", "cause"), [("sheet.doc", ".pdf, .xlsx"), ("nowhere/sheet.pdf", "folder"), (".", "folder")]
)
def test_a_bad_place_to_write(run, out, cause):
    result = run("blank", out)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("name", ready_made.FILES)
def test_ready_made_sheets_are_not_stale(name):
    fresh, kept = ready_made.make(name), (ROOT / name).read_bytes()
    is_fresh = kept == fresh or ready_made.essence(name, kept) == ready_made.essence(name, fresh)
    assert is_fresh, "run: python tools/ready_made.py"


def test_the_house_rules_template_gives_the_defaults(run, home):
    plain = run("rules").out
    home.mkdir()
    (home / "house-rules.toml").write_bytes(template := (ROOT / "templates/house-rules.toml").read_bytes())
    assert run("rules").out == plain
    assert [key for key in HouseRules().settings() if f"\n{key} = ".encode() not in template.replace(b"# ", b"")] == []
