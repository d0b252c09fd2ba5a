"""Reading made-up photos and scans, from their bytes to the verdict. These test the page; the hand is a neat one."""

import re
import struct
import zlib
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

from companion.cli.output import explain

pytest.importorskip("cv2")

import cv2
import numpy as np
from made_up_designs import PIXELS_PER_MM
from made_up_photos import (
    Page,
    Scene,
    blank_pdf,
    encoded,
    game_pdf,
    neat_writer,
    photograph,
    random_sheet,
    released_pdf,
)
from PIL import Image
from reportlab.lib.colors import white
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from companion.files.days import Day
from companion.rules.errors import UnreadableError
from companion.rules.hands import CHANCE, SPLIT_STRAIGHT
from companion.rules.lines import SUMS
from companion.rules.rows import FIVES
from companion.rules.sheet import Sheet
from companion.sheets.photo import find_sheets
from companion.sheets.photo.formats import PAGES, PICTURE_BYTES
from companion.sheets.write.export import Options, render
from companion.table.intake.documents import Document, documents_at
from helpers import ROOT, as_settings, checked, house, random_game

STANDARD = house()
SHEET = random_sheet(STANDARD, seed=1, filled=0.5)
SCENE = Scene((1200, 1600))
TWO_PAIR = {"columns": 3, "hand-two-pair": "alike 2+2 for sum", "hand-chance": "off"}


def judge(data, **settings):
    data = data if isinstance(data, bytes) else encoded(np.ascontiguousarray(data), quality=85)
    return checked(Document("ann.jpg", data), settings=as_settings(settings))


def assert_read(verdict, sheet, number=0):
    """No cell may be wrong without being asked about, and few may be asked about."""
    photo = verdict.pictures[number].photo
    asked = {doubt.place for doubt in photo.doubts}
    wrong = {
        place
        for place, value in photo.values.items()
        if place.line.row and value != sheet.at(place.line.row, place.column)
    }
    assert photo.sheet.shape.cells == sheet.shape.cells
    assert [place.label for place in wrong - asked] == []
    assert len(wrong) <= 2
    assert len(asked) <= 2 + sheet.shape.cells // 20


def errors(verdict):
    return [problem.message for problem in verdict.problems if problem.severity == "error"]


@cache
def released(paper="letter"):
    return Page(released_pdf(paper), STANDARD, paper).fill(neat_writer(), SHEET)


@cache
def plain_photo():
    return photograph(released(), SCENE)


@cache
def half_way():
    """Gives a game in the middle, and its first player's sheet then and at the end."""
    played = random_game(3)
    return played[170].after, played[170].after.players[0].sheet, played[-1].after.players[0].sheet


def house_page(**settings):
    rules = house(**settings)
    sheet = random_sheet(rules, seed=2)
    return Page(blank_pdf(rules, "a4"), rules, "a4").fill(neat_writer(), sheet), sheet


@pytest.mark.parametrize(
    ("paper", "scene"),
    [
        ("letter", SCENE.but(quarter_turns=1, tilt=(-18, 25), turn=25, size=(1500, 2000))),
        ("a4", SCENE.but(quarter_turns=2, curl=16, fold=6, seed=2)),
        ("letter", SCENE.but(quarter_turns=3, shadow=0.6, shadow_edge=0.003, table=(250, 250, 250))),
        ("a4", SCENE.but(grey=True, print_scale=0.88, fill=0.5, size=(1950, 2600))),
    ],
    ids=["sideways and tilted", "upside down, curled and folded", "shadowed on white", "grey, scaled and far"],
)
def test_the_first_releases_blank_is_read_however_it_lies(paper, scene):
    assert_read(judge(photograph(released(paper), scene)), SHEET)


def test_a_png_with_a_clear_background_is_read():
    ink = 255 - cv2.cvtColor(released().image, cv2.COLOR_RGB2GRAY)
    assert_read(judge(encoded(np.dstack([0 * ink, ink]), kind="PNG", compress_level=1)), SHEET)


def test_a_heic_is_read():
    """It shows `house_page(columns=3)` in `SCENE`. The library that we use can't write one, so it is kept."""
    assert_read(
        judge((ROOT / "tests" / "cases" / "three-columns.heic").read_bytes()), random_sheet(house(columns=3), 2)
    )


def test_a_scan_has_a_page_a_player_and_a_bare_page_is_passed_over():
    other = random_sheet(STANDARD, seed=5, filled=0.3)
    second = Page(blank_pdf(STANDARD), STANDARD).fill(neat_writer(), other).image
    verdict = judge(
        encoded(released().image, np.full_like(second, 255), second[::-1, ::-1], kind="PDF", resolution=229)
    )
    assert_read(verdict, SHEET)
    assert_read(verdict, other, 1)
    assert verdict.problems[0].message == "Page 2 shows no score sheet, and was passed over."


def test_an_exported_pdf_gives_its_game_with_no_doubt():
    game = half_way()[0]
    verdict = judge(render(game, Path("game.pdf"), Options(day=Day("2002-08-23"), with_rules=True))[0])
    assert verdict.game.players == game.players
    assert verdict.game.player.name == game.player.name
    assert verdict.day == "2002-08-23"
    assert [photo.unproved for _, photo in verdict.pictures] == [[], []]
    assert [problem.message for problem in verdict.problems] == ["Page 3 shows no score sheet, and was passed over."]


def test_a_page_printed_in_mid_game_and_pencilled_on_is_read():
    game, printed, finished = half_way()
    page = Page(game_pdf(game), STANDARD).fill(neat_writer(), finished, printed=printed)
    verdict = judge(photograph(page, SCENE))
    assert_read(verdict, finished)
    assert verdict.pictures[0].name == "Ann"
    assert errors(verdict) == []


def test_without_the_code_each_small_zero_is_a_doubt():
    game, printed, _ = half_way()
    verdict = judge(photograph(Page(game_pdf(game), STANDARD).blot_code(), SCENE))
    assert verdict.judged.sheets[0].sheet == printed
    assert sum(doubt[1:3] == (0, [None]) for doubt in verdict.pictures[0].photo.doubts) == printed.zeros == 5


def test_the_code_gives_the_house_rules():
    page, sheet = house_page(**TWO_PAIR)
    verdict = judge(photograph(page, SCENE))
    assert verdict.judged.rules == house(**TWO_PAIR)
    assert_read(verdict, sheet)


def test_without_the_code_the_rules_may_be_given():
    page, sheet = house_page(**TWO_PAIR)
    assert_read(judge(photograph(page.blot_code(), SCENE), **TWO_PAIR), sheet)


@pytest.mark.parametrize(
    ("printed", "given", "advice"),
    [
        ({"columns": 3}, {"columns": 4}, "Read it with --rule columns=3"),
        ({"hand-two-pair": "alike 2+2 for sum", "hand-chance": "off"}, {}, '--rule "?hand-NAME='),
    ],
)
def test_without_the_code_a_page_of_another_shape_is_refused(printed, given, advice):
    with pytest.raises(UnreadableError) as refusal:
        judge(photograph(house_page(**printed)[0].blot_code(), SCENE), **given)
    assert re.search(advice, explain(refusal.value))


def test_the_first_releases_blank_under_other_rules_names_the_flags_that_fit_it():
    with pytest.raises(UnreadableError) as refusal:
        judge(plain_photo(), **TWO_PAIR)
    assert "--rule columns=12 --rule hand-two-pair=off --rule hand-chance=on" in explain(refusal.value)


def test_the_first_releases_blank_shows_its_split_score_by_its_pencil():
    rules = house(split_score=45)
    sheet = Sheet.of(rules.shape, {SPLIT_STRAIGHT: random_sheet(rules, seed=2).row(SPLIT_STRAIGHT)})
    verdict = judge(Page(released_pdf(), STANDARD).fill(neat_writer(), sheet).image)
    assert verdict.judged.sheets[0].sheet.row(SPLIT_STRAIGHT) == sheet.row(SPLIT_STRAIGHT)
    assert verdict.judged.rules.split_score == 45


@pytest.fixture(scope="module")
def mixed():
    """Gives the verdict on a page with strokes for zero, ghosts, a 12 in Fives and one wrong total."""
    writer, page = neat_writer(), Page(blank_pdf(STANDARD), STANDARD)
    sheet = random_sheet(STANDARD, seed=4).write(FIVES, 5, 12)
    for column in range(1, 9):
        sheet = sheet.write(CHANCE, column, None)
    page.fill(writer, sheet)
    for column, mark in enumerate("-/\\x", 1):
        page.write(writer, page.geometry.cell(CHANCE, column), mark)
        page.write(writer, page.geometry.cell(CHANCE, column + 4), "23", ghost=True)
    for column, box in enumerate(page.geometry.sums["upper"], 1):
        page.write(writer, box, str(SUMS["upper"](sheet, column) + 40 * (column == 2)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.record.folder.default_rules", house)
        return judge(photograph(page, Scene()))


def test_a_dash_slash_or_cross_is_a_zero(mixed):
    assert mixed.judged.sheets[0].sheet.row(CHANCE)[:4] == (0,) * 4


def test_a_rubbed_out_number_leaves_its_cell_open(mixed):
    assert mixed.judged.sheets[0].sheet.row(CHANCE)[4:8] == (None,) * 4


def test_a_clear_impossible_number_is_an_error(mixed):
    assert "ann, Fives, column 5: 12 is impossible in Fives, which can hold 0, 5, 10, 15, 20 or 25." in errors(mixed)


def test_only_the_wrong_total_is_an_error_or_a_question(mixed):
    photo = mixed.pictures[0].photo
    places = [*photo.mistakes, *(doubt.place for doubt in photo.doubts)]
    assert [place.label for place in places if not place.line.row] == ["Total, column 2"]


def test_cells_under_a_thumb_are_doubts():
    page, _ = house_page(columns=6)
    box = page.geometry.cell(FIVES, 3)
    cv2.circle(page.image, (round(9 * box.x) + 80, round(9 * box.y) + 50), 100, (200, 150, 130), -1)
    assert "Fives, column 3" in [doubt.place.label for doubt in judge(page.image).pictures[0].photo.doubts]


def png_that_claims(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"\0")) + chunk(b"IEND", b"")


def jpeg_that_claims(side):
    data = encoded(np.zeros((16, 16), np.uint8))
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">2H", side, side) + data[at + 4 :]


def scan_that_claims(side):
    data = encoded(np.zeros((10000, 1), np.uint8), kind="PDF")
    return data.replace(b"/Width 1\n", b"/Width %d\n" % side)


BAD = {
    "no Mega Yahtzee sheet": lambda: (
        np.random.default_rng(1).integers(0, 255, (24, 18), np.uint8).repeat(40, 0).repeat(40, 1)
    ),
    "cut off; take it again": lambda: plain_photo()[:, :850],
    "covered or washed out": lambda: np.vstack([plain_photo()[:950], np.full_like(plain_photo()[950:], 90)]),
    "too small": lambda: cv2.resize(plain_photo(), (300, 400), interpolation=cv2.INTER_AREA),
    "fill the picture": lambda: photograph(released(), SCENE.but(fill=0.35)),
    "too blurred": lambda: photograph(released(), SCENE.but(blur=0.7)),
    "hold the camera still": lambda: photograph(released(), SCENE.but(blur=2)),
    "too dark": lambda: photograph(released(), SCENE.but(light=(0.05, 0.05, 0.05))),
    "damaged": lambda: encoded(plain_photo())[:20_000],
    "limit of 70 megapixels": lambda: png_that_claims(30_000),
    "limit of 210 megapixels": lambda: jpeg_that_claims(30_000),
    "30,000 by 10,000 pixels": lambda: scan_that_claims(30_000),
    f"limit of {PAGES} pages": lambda: encoded(*[np.zeros((8, 8), np.uint8)] * (PAGES + 1), kind="PDF"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_picture_gets_one_sentence_with_its_cause(cause):
    with pytest.raises(UnreadableError, match=rf"^ann\.jpg can't be used: [^.]*{cause}[^.]*\.$"):
        judge(BAD[cause]())


def test_a_bad_page_of_a_scan_is_named_and_the_rest_is_read_but_names_no_winner():
    verdict = judge(encoded(plain_photo() // 20, plain_photo(), kind="PDF"))
    assert_read(verdict, SHEET)
    assert "Page 1 can't be used, and was passed over: it is too dark" in str(verdict.problems)
    assert not verdict.names_winner


def test_a_scan_of_bad_pages_alone_is_refused_for_the_first():
    with pytest.raises(UnreadableError, match=r"\(page 1\) can't be used: it is too dark"):
        judge(encoded(plain_photo() // 20, plain_photo() // 20, kind="PDF"))


def sparse_picture(size):
    with Path("big.jpg").open("wb") as file:
        file.write(b"\xff\xd8\xff")
        file.truncate(size)
    return Path("big.jpg")


def test_a_picture_may_be_larger_than_a_workbook():
    assert len(documents_at([sparse_picture(11_000_000)])[0].data) == 11_000_000


def test_a_picture_past_the_limit_of_bytes_is_refused():
    with pytest.raises(UnreadableError, match="limit of 150 MB for a picture"):
        checked(*documents_at([sparse_picture(PICTURE_BYTES + 1)]))


def test_the_back_of_a_page_is_passed_over_though_the_front_shows_through():
    back = 255 - (255 - cv2.GaussianBlur(released().image[:, ::-1], (0, 0), 2)) // 9
    verdict = judge(encoded(released().image, back, kind="PDF", resolution=229))
    assert (len(verdict.pictures), verdict.names_winner) == (1, True)


def test_what_was_typed_into_a_pdfs_form_is_read():
    box, over = released().geometry.cell(FIVES, 3), BytesIO()
    canvas = Canvas(over, (612, 792))
    canvas.drawImage(ImageReader(Image.fromarray(Page(released_pdf(), STANDARD).image[::2, ::2])), 0, 0, 612, 792)
    place = {"x": (box.x + 2) * mm, "y": 792 - (box.bottom - 2) * mm, "width": 8 * mm, "height": 6 * mm}
    canvas.acroForm.textfield("15", name="fives", borderWidth=0, fillColor=white, **place)
    canvas.save()
    assert judge(over.getvalue()).judged.sheets[0].sheet.at(FIVES, 3) == 15


def test_our_page_is_looked_at_in_another_size_if_a_line_was_missed(monkeypatch):
    faults = [find_sheets.LinesError(find_sheets.HIDDEN)] * 2

    def missing_a_line_twice(*arguments, real=find_sheets._own_card):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(find_sheets, "_own_card", missing_a_line_twice)
    page, sheet = house_page(columns=2)
    assert_read(judge(page.image[::2, ::2]), sheet)
    assert faults == []


def test_small_print_that_looks_like_a_line_does_not_hide_that_a_page_is_ours():
    game, printed, _ = half_way()
    page = Page(game_pdf(game), STANDARD)
    band = next(band.label for band in page.geometry.bands if band.line.label == "Perfect")
    left, right, y = (round(PIXELS_PER_MM * each) for each in (band.x, page.geometry.frame.right, band.y + 3))
    page.image[y : y + 2, left:right] = 90
    assert judge(page.image).judged.sheets[0].sheet == printed
