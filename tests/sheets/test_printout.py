"""A page printed in mid-game, as someone with a pencil or a camera meets it."""

from io import BytesIO
from pathlib import Path

import pypdf
import pytest

from companion.files.days import Day
from companion.rules.hands import CHANCE
from companion.rules.rows import FIVES, ONES
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import page_geometry
from companion.sheets.write.export import Options, render
from helpers import RECORDS, game_at, game_of, libreoffice, par_sheet, random_game, random_rules

MM = 72 / 25.4
FIVE_AT_PAR = "11123 ones 1; 22213 twos 1; 33312 threes 1; 44412 fours 1; 55512 fives 1"


class Printed:
    """The first page's pieces of text, each with its place and whether it is grey."""

    def __init__(self, game):
        self.geometry, self.pieces = page_geometry(game.rules, "letter"), []
        page = pypdf.PdfReader(BytesIO(render(game, Path("a.pdf"), Options())[0])).pages[0]
        self.text = page.extract_text()
        for operands, operator in page.get_contents().operations:
            if operator == b"Tm":
                x, y = operands[4] / MM, self.geometry.height - operands[5] / MM
            elif operator == b"rg":
                is_grey = operands[0] > 0.3 and operands[2] > operands[0]
            elif operator == b"Tj":
                self.pieces.append((x, y, is_grey, str(operands[0])))

    def ink(self, box):
        return self._within(box, False)

    def corner(self, box):
        return self._within(box._replace(width=1.5, height=6), True)

    def _within(self, box, grey):
        inside = (each for each in self.pieces if box.x < each[0] < box.right and box.y < each[1] < box.bottom)
        return " ".join(text for _, _, is_grey, text in inside if is_grey == grey)


def test_a_score_is_printed_in_ink():
    page = Printed(game_of("55552 fives 12"))
    assert page.ink(page.geometry.cell(FIVES, 12)) == "20"


def test_what_can_change_is_small_in_its_corner():
    page = Printed(game_of("55552 fives 12; 12345 zero chance 7"))
    sums = [page.geometry.sums[key][11] for key in ("surplus", "upper", "upper-with-bonus", "column")]
    boxes = [page.geometry.cell(CHANCE, 7), *sums, page.geometry.grand]
    assert [page.corner(box) for box in boxes] == ["0", "+5", "20", "20", "20", "20"]
    assert [page.ink(box) for box in boxes] == [""] * 6


def test_the_sums_of_a_closed_section_are_in_ink():
    page = Printed(game_of(f"{FIVE_AT_PAR}; 66612 sixes 1"))
    sums = [page.geometry.sums[key][0] for key in ("upper", "perfect", "upper-with-bonus", "column")]
    assert [page.ink(box) for box in sums] == ["63", "Perfect", "100", ""]


def test_a_perfect_that_holds_a_zero_is_not_settled():
    page = Printed(game_at(par_sheet(ones={1: 0}, threes={1: 12}, chance={1: None})))
    assert page.corner(page.geometry.sums["perfect"][0]) == "Perfect"


def test_a_zero_is_left_to_the_pencil_while_an_extra_round_could_take_it():
    page = Printed(game_at(par_sheet(ones={1: 0})))
    assert page.corner(page.geometry.cell(ONES, 1)) == "0"
    assert "Printed in extra round 1, at Ann's turn." in page.text


def test_a_finished_game_is_all_in_ink():
    game = game_at(par_sheet(ones={1: 0}), perfects_per_round=0)
    page = Printed(game)
    assert page.ink(page.geometry.cell(ONES, 1)) == "0"
    assert page.ink(page.geometry.grand) == str(game.player.sheet.total)
    assert "Printed in" not in page.text


@pytest.mark.parametrize(
    ("turns", "need"),
    [
        ("", ""),
        ("55512 fives 1", "needs 48"),
        (FIVE_AT_PAR, "needs three 6s"),
        ("66666 sixes 1; 55555 fives 1; 44412 fours 1", "past 63"),
        ("61123 sixes 1; 51123 fives 1; 41123 fours 1", "48 short"),
    ],
)
def test_each_column_says_what_it_needs(turns, need):
    page = Printed(game_of(turns))
    assert page.corner(page.geometry.sums["perfect"][0]) == need


def test_the_page_says_whose_turn_it_is_and_what_is_owed():
    game = game_of("borrow borrow 66644 fh", ("Ann", "Ben"), mcguffin_rounds=0)
    assert "Printed in round 1 of 168, at Ben's turn. Ann owes two rolls." in Printed(game).text


def scanned_code(data, dpi=150):
    cv2, pdfium = pytest.importorskip("cv2"), pytest.importorskip("pypdfium2")
    page = pdfium.PdfDocument(data)[0].render(scale=dpi / 72, grayscale=True).to_numpy()
    corner = cv2.resize(
        cv2.GaussianBlur(page[: 2 * dpi, : 2 * dpi], (0, 0), 0.7), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC
    )
    texts = (detector().detectAndDecode(corner)[0] for detector in (cv2.QRCodeDetectorAruco, cv2.QRCodeDetector))
    return PageCode.read(next(filter(None, texts), ""))


@pytest.mark.parametrize("seed", range(4))
def test_a_blurred_scan_gives_the_pages_code(seed):
    turns = random_game(seed, **random_rules(seed))
    game = turns[len(turns) // 2].after
    code = scanned_code(render(game, Path("a.pdf"), Options("a4", day=Day("2002-08-23"), seat=1))[0])
    assert code == PageCode.read(PageCode.of(game, 1, "a4", Day("2002-08-23")).text)


def test_a_game_keeps_its_mark_as_it_is_played(run):
    run("play", "Ann", "Ben")
    run("export", "early.pdf")
    run("turn", "66644 fh")
    run("export", "late.pdf", "--player", "Ben")
    run("export", "other.pdf", "--game", RECORDS / "full-game.mega")
    early, late, other = (
        scanned_code(Path(f"{name}.pdf").read_bytes(), 200).game for name in ("early", "late", "other")
    )
    assert early == late
    assert early != other


def test_a_finished_sheet_says_who_won_and_by_how_much(run):
    run("import", RECORDS / "full-game.mega")
    for name in ("game.pdf", "game.csv"):
        run("export", name)
    assert "Ann wins with 3592, by 172." in pypdf.PdfReader("game.pdf").pages[1].extract_text()
    assert Path("game.csv").read_text(encoding="utf-8").count("Ann wins with 3592, by 172.") == 2


def text_and_share_of_height(pdf):
    [page], heights = pypdf.PdfReader(pdf).pages, []
    text = page.extract_text(
        visitor_text=lambda words, page, at, *_: heights.extend([at[5] * page[3]] * bool(words.strip()))
    )
    return text, (max(heights) - min(heights)) / float(page.mediabox.height)


def test_a_workbook_fills_its_printed_page_and_leaves_its_small_print_off(run):
    run("blank", "old.xls", "Ann")
    run("blank", "new.xlsx", "Ann")
    libreoffice("pdf", ".", "old.xls", "new.xlsx")
    for text, share in map(text_and_share_of_height, ("old.pdf", "new.pdf")):
        assert share > 0.8
        assert "mega-yahtzee-sheet" not in text
