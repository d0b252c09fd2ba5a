"""Made-up photos of sheets that we did not print: their rows and columns, their designs, and folders of them."""

import shutil
from copy import copy
from functools import cache, lru_cache
from pathlib import Path

import pytest

pytest.importorskip("cv2")

import cv2
import numpy as np
from made_up_designs import PIXELS_PER_MM, Design
from made_up_photos import Scene, TheirPage, encoded, neat_writer, photograph, random_sheet
from PIL import ExifTags, Image

from companion.cli.output import explain
from companion.record.home import DESIGNS, home, made_home
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.hands import CHANCE, LARGE_STRAIGHT, SMALL_STRAIGHT, YAHTZEE
from companion.rules.rows import FIVES, FOURS, ONES, SIXES
from companion.rules.sheet import Sheet
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.source import read_pictures
from companion.table.intake.designs import remember
from companion.table.intake.documents import Document
from companion.table.intake.goals import Check
from companion.table.intake.options import Options
from companion.table.intake.plan import plan
from companion.table.intake.questions import Key
from helpers import ROOT, as_flags, as_settings, checked, house, library, sheets_csv

FEW = {"columns": 4}
RULES, FLAGS = house(**FEW), as_flags(FEW)
SHOP = {"columns": 6, "hand-split-straight": "off", "bonus": 35}
SCENE = Scene((1200, 1600))
OTHER_ORDER = ("chance", "three-kind", "four-kind", "yahtzee", "large-straight", "small-straight", "split-straight")
OTHER = Design(
    order=(*OTHER_ORDER, "full-house"), cell=(16, 8), stripe=(225, 225, 225), middle=("upper", 9.0, "heading")
)
CARD = Design(
    cell=(11, 8), labels=(16, 12), points=4.5, middle=("upper", "bonus", "upper-with-bonus", 2.0), has_surplus=False
)


def written(design=Design(), rules=RULES, seed=1, sheet=None):  # noqa: B008
    sheet = sheet or random_sheet(rules, seed)
    page = copy(_pencilled(design, rules, seed, sheet))
    page.image = page.image.copy()
    return page, sheet


@lru_cache(maxsize=8)
def _pencilled(design, rules, seed, sheet):
    return TheirPage(design, rules).fill(neat_writer(seed=seed), sheet)


def jpeg(picture, **options):
    return encoded(np.ascontiguousarray(picture), quality=85, **options)


@cache
def photo(seed, design=Design()):  # noqa: B008
    return jpeg(photograph(written(design, seed=seed)[0], SCENE.but(seed=seed, quarter_turns=seed)))


def judge(*pictures, players=(), settings=FEW):
    files = [each if isinstance(each, bytes) else jpeg(each) for each in pictures]
    documents = [Document(f"{number}.jpg", data) for number, data in enumerate(files)]
    return checked(*documents, settings=as_settings(settings), players=players)


def misread(verdict, sheet, number=0):
    """Gives the cells that are wrong and not in doubt."""
    read = verdict.pictures[number].photo
    asked = {doubt.place for doubt in read.doubts}
    cells = (place for place in read.values if place.line.row and place not in asked)
    assert len(asked) <= 2 + sheet.shape.cells // 15
    return [place.label for place in cells if read.values[place] != sheet.at(place.line.row, place.column)]


def refusal(picture, settings=FEW):
    with pytest.raises(UnreadableError) as caught:
        judge(picture, settings=settings)
    return explain(caught.value)


def codes(verdict):
    return [problem.code for problem in verdict.problems]


@pytest.mark.parametrize(
    ("design", "scene", "columns"),
    [
        (Design(), SCENE.but(quarter_turns=2, curl=14, fold=5), 12),
        (Design(ink=200, line=0.2, middle=("upper",)), SCENE.but(quarter_turns=1, tilt=(-12, 18), turn=20), 6),
        (OTHER, SCENE.but(quarter_turns=3, shadow=0.5, shadow_edge=0.003), 4),
        (Design(beside=10.8, border=0.7, heading=(30, 50, 110)), SCENE, 12),
    ],
    ids=["black lines", "pale lines and bands", "other order and stripes", "a column of row totals"],
)
def test_a_ruled_sheet_is_read_whatever_its_design(design, scene, columns):
    page, sheet = written(design, house(columns=columns))
    assert misread(judge(photograph(page, scene), settings={"columns": columns}), sheet) == []


def test_a_mirrored_picture_is_read():
    page, sheet = written()
    assert misread(judge(page.image[:, ::-1]), sheet) == []


def shop_card():
    rules = house(**SHOP)
    played = random_sheet(rules, 5)
    sheet = Sheet.of(rules.shape, {row: [played.at(row, 1), *[None] * 5] for row in rules.shape.rows})
    return written(CARD, rules, sheet=sheet)


def test_a_shops_card_with_one_game_on_it_is_read_under_its_rules():
    page, sheet = shop_card()
    assert judge(photograph(page, SCENE), settings=SHOP).judged.sheets[0].sheet == sheet


def test_a_shops_card_under_our_rules_names_the_flags_that_fit_it():
    rules = house(**SHOP)
    page, sheet = written(CARD, rules, sheet=random_sheet(rules, 1, unused=3))
    page.add_up(neat_writer(), sheet)
    words = refusal(page.image, {})
    assert "--rule columns=6 --rule hand-split-straight=off" in words
    assert "(companion web), and drag four corners" in words


def test_a_row_that_the_rules_lack_is_not_lost():
    page, _ = written(rules=house(**FEW, **{"hand-two-pair": "alike 2+2 for sum"}))
    assert "no hand for" in refusal(page.image)


def test_written_totals_are_known_by_their_sums_and_a_wrong_one_is_an_error():
    page, sheet = written()
    page.add_up(neat_writer(), sheet, ["upper", "lower"])
    page.write(neat_writer(), page.sums["grand"][0], str(sheet.total + 20))
    assert [problem.message for problem in judge(page.image).problems if problem.severity == "error"] == [
        f"0, GRAND TOTAL: it says {sheet.total + 20}, and the cells give {sheet.total}."
    ]


@pytest.mark.parametrize(("side", "keep"), [("right", np.s_[:, :1000]), ("foot", np.s_[:1480]), ("top", np.s_[520:])])
def test_a_grid_that_is_cut_off_is_refused_for_that(side, keep):
    assert "cut off" in refusal(written()[0].image[keep])


def test_a_golf_card_is_no_yahtzee_sheet():
    page, writer = TheirPage(Design(), RULES), neat_writer()
    for box in page.cells.values():
        page.write(writer, box, str(writer.rng.integers(3, 8)))
    assert "no Yahtzee sheet" in refusal(page.image)


def test_a_blank_grid_is_refused_for_that():
    assert "nothing is written" in refusal(TheirPage(Design(), RULES).image)


def test_rows_that_their_writing_cannot_tell_apart_are_doubts():
    scores = {FOURS: [12, 8, 16, None], SIXES: [18, None, 24, 12], CHANCE: [22, 17, None, None]}
    page, _ = written(
        sheet=Sheet.of(RULES.shape, scores | {SMALL_STRAIGHT: [0] + [None] * 3, LARGE_STRAIGHT: [40] * 4})
    )
    rows = {doubt.place.line.row for doubt in judge(page.image).pictures[0].photo.doubts}
    assert SMALL_STRAIGHT in rows
    assert LARGE_STRAIGHT not in rows


def covered(colour, radius):
    page, sheet = written()
    box = page.cells[FIVES, 2]
    middle = round(PIXELS_PER_MM * (box.x + box.width / 2)), round(PIXELS_PER_MM * (box.y + box.height / 2))
    image = cv2.LUT(page.image, (np.arange(256) * 0.8).astype(np.uint8))
    return jpeg(cv2.circle(image, middle, round(radius * PIXELS_PER_MM), colour, -1)), sheet


@pytest.mark.parametrize(
    ("colour", "radius"),
    [((255, 255, 255), 11), ((255, 255, 255), 4.5), ((170, 120, 100), 11), ((90, 90, 90), 4.5), ((8, 8, 8), 11)],
    ids=["glare", "a glint", "a thumb", "a die", "a deep shadow"],
)
def test_a_hidden_cell_could_hold_anything_and_leaves_the_game_finished(colour, radius):
    verdict = judge(covered(colour, radius)[0])
    [doubt] = (each for each in verdict.pictures[0].photo.doubts if each.place.label == "Fives, column 2")
    assert {doubt.read, *doubt.others} == {0, 5, 10, 15, 20, 25, None}
    assert verdict.judged.sheets[0].sheet.is_full


def test_hidden_cells_that_could_change_the_winner_leave_none_named(run):
    data, sheet = covered((255, 255, 255), 11)
    Path("ann.jpg").write_bytes(data)
    Path("ben.jpg").write_bytes(jpeg(written(sheet=sheet.write(CHANCE, 1, sheet.at(CHANCE, 1) + 1), seed=2)[0].image))
    state = run("check", "ann.jpg", "ben.jpg", *FLAGS, "--json").json
    assert (state["winners"], state["doubts_could_change_winner"]) == ([], True)
    assert (
        "Take another photo"
        in run("import", "ann.jpg", "ben.jpg", *FLAGS, "--player", "Ann", "--player", "Ben", "--yes").err
    )
    assert library() == []


def test_two_sheets_in_one_picture_are_read_from_the_left():
    (ann, anns), (ben, bens) = written(seed=1), written(seed=2)
    verdict = judge(np.hstack([ann.image, ben.image])[::-1, ::-1], players=("Ann", "Ben"))
    assert [name for name, _ in verdict.pictures] == ["Ann", "Ben"]
    assert misread(verdict, anns) + misread(verdict, bens, 1) == []


def test_two_photos_of_one_sheet_name_no_winner():
    again = photograph(written(seed=1)[0], SCENE.but(turn=-9, tilt=(-8, 3), seed=7))
    verdict = judge(photo(1), again, players=("Ann", "Ben"))
    assert "same-sheet" in codes(verdict)
    assert not verdict.names_winner


def test_the_same_scores_in_another_hand_are_a_tie():
    writer = neat_writer(seed=9)
    twin = TheirPage(Design(), RULES).fill(writer, random_sheet(RULES, 1))
    assert "same-sheet" not in codes(judge(photo(1), twin.image, players=("Ann", "Ben")))


def planned(data, answers=None):
    options = Options(Check(), settings=as_settings(FEW), players=("Ann",))
    return plan([Document("a.jpg", data)], options, answers or {})


def labels(made):
    return [question for question in made.questions if question.key.kind == "label"]


def confirm(data):
    remember(planned(data, {question.key: question.suggestion for question in labels(planned(data))}).designs)


def test_a_new_design_shows_each_label_beside_our_name():
    questions = labels(planned(photo(1, OTHER)))
    assert [each.suggestion for each in questions][6:10] == ["Chance", "3 of a Kind", "4 of a Kind", "Yahtzee"]
    read, box = questions[0].crop
    assert box.right < min(each.x for each in read.boxes.values())
    assert np.min(read.close_up(box, 60, 20)) < 60


def test_with_no_terminal_a_new_design_is_a_notice_and_is_not_remembered():
    assert codes(judge(photo(1))).count("new-design") == 1
    assert not (home() / DESIGNS).exists()


def test_a_confirmed_design_is_not_asked_about_again_but_another_is():
    confirm(photo(1))
    assert labels(planned(photo(2))) == []
    assert len(labels(planned(photo(1, OTHER)))) == 14


def test_a_row_that_is_put_right_stays_so_on_the_next_sheet():
    three_kind = labels(planned(photo(1)))[6]
    answers = {three_kind.key: "4k", Key("label"): ""}
    remember(planned(photo(1), answers).designs)
    sheet, read = random_sheet(RULES, 2), judge(photo(2)).judged.sheets[0].sheet
    assert read.row(RULES.shape.lower[1]) == sheet.row(RULES.shape.lower[0])


def test_an_answer_that_is_no_row_is_refused():
    with pytest.raises(UnreadableError, match='"sevens" is no row'):
        labels(planned(photo(1)))[0].read("sevens")


def test_the_first_format_of_stored_designs_still_opens():
    shutil.copy(ROOT / "tests" / "formats" / "sheet-designs-1.json", made_home() / DESIGNS)
    assert labels(planned(photo(2))) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "damaged"), ('{"version": 1, "designs": [[["ones", "AAAA"]]]}', "damaged"), ('{"version": 2}', "later")],
)
def test_a_spoilt_file_of_designs_is_named(text, cause):
    (made_home() / DESIGNS).write_text(text, encoding="ascii")
    with pytest.raises(UnreadableError, match=f"{DESIGNS} is.* {cause}"):
        planned(photo(1))


def test_a_backup_brings_the_designs_back(run):
    confirm(photo(1))
    run("backup", "all.zip")
    (home() / DESIGNS).unlink()
    assert "Brought back 1 design" in run("import", "all.zip").out
    assert labels(planned(photo(2))) == []


@pytest.fixture
def shoebox():
    """Two games, whose photos were taken in the order of their seeds but are named against it."""
    Path("box").mkdir()
    for seed, name in zip((1, 2, 4, 5), "dbca", strict=True):
        tags = Image.Exif()
        tags[ExifTags.Base.DateTime] = f"2024:05:01 10:0{seed}:00"
        Path("box", f"IMG_{ord(name)}.jpg").write_bytes(jpeg(written(seed=seed)[0].image, exif=tags))
    totals = [random_sheet(RULES, seed).total for seed in (1, 2, 4, 5)]
    return sorted([{"Ann": totals[0], "Ben": totals[1]}, {"Ann": totals[2], "Ben": totals[3]}], key=str)


def saved():
    return sorted((totals for _, totals in library()), key=str)


def test_a_folder_of_photos_goes_round_the_players_in_the_order_taken(run, shoebox):
    run("import", "box", *FLAGS, "--player", "Ann", "--player", "Ben", "--yes")
    assert saved() == shoebox


def test_an_interrupted_folder_keeps_its_answers_and_its_place(run, shoebox, typing):
    typing(*[""] * 14, "Ann", "Ben", "Ann", KeyboardInterrupt)
    run("import", "box", *FLAGS)
    Path("box").rename("moved")
    asked = typing("Ben", then=lambda words: "y" if "Import?" in words else "")
    assert "answers from before" in run("import", "moved", *FLAGS).err
    assert [words for words in asked if "Whose sheet" in words or "Which row" in words] == ["Whose sheet is this?"]
    assert saved() == shoebox
    assert not (home() / "importing-photos.json").exists()


def test_at_a_terminal_the_cells_open_as_a_picture_and_one_is_put_right_by_its_number(run, typing, monkeypatch):
    opened, sheet = [], random_sheet(RULES, 1)
    monkeypatch.setattr("companion.cli.opening._launch", lambda path: opened.append(Image.open(path).copy()))
    confirm(photo(1))
    Path("a.jpg").write_bytes(photo(1))
    script = ["57", "#54", "31", "30", "ones 1", "5", "back", ""]
    typing(then=lambda words: script.pop(0) if script and ("put a cell" in words or len(script) < 8) else "")
    result = run("import", "a.jpg", *FLAGS, "--player", "Ann", "--date", "2020")
    assert len(opened) == 1
    assert '"57" is no cell' in result.err
    assert saved() == [{"Ann": sheet.write(CHANCE, 2, 30).total}]
    assert "not looked over" not in next(home().glob("*.mega")).read_text(encoding="utf-8")


def test_with_no_terminal_unproved_cells_need_yes_and_the_game_then_gives_way_to_a_workbook(run):
    confirm(photo(2))
    Path("a.jpg").write_bytes(photo(2))
    options = (*FLAGS, "--player", "Ann", "--date", "2020")
    assert "56 cells that no written total proves" in run("import", "a.jpg", *options).err
    assert saved() == []
    run("import", "a.jpg", *options, "--yes")
    true = random_sheet(RULES, 2).write(CHANCE, 1, 5)
    ann = Game.new(["Ann"], RULES).player._replace(sheet=true)
    Path("true.csv").write_text(sheets_csv(ann), encoding="utf-8")
    run("import", "true.csv", *options)
    assert saved() == [{"Ann": true.total}]


def test_a_score_that_was_written_over_another_is_a_doubt():
    sheet, writer, cells = random_sheet(RULES, 1), neat_writer(), [(FIVES, 2), (CHANCE, 3)]
    page = TheirPage(Design(), RULES).fill(writer, sheet.write(FIVES, 2, None).write(CHANCE, 3, None))
    read = judge(photograph(page.write_over(writer, sheet, cells), SCENE)).pictures[0].photo
    assert [(doubt.place.line.row, doubt.place.column) for doubt in read.doubts if "inkier" in doubt.why] == cells


@pytest.mark.parametrize(
    "design",
    [
        CARD.but(open_edges=("left", "right", "top", "bottom"), rim=2, heading=None, totals=None, ink=150, line=0.1),
        Design(open_edges=("right",), doubled=("frame", "sections", "labels", "columns"), cell=(14, 9)),
    ],
    ids=["hairlines, open all round and near the rim", "double rules"],
)
def test_a_card_with_open_edges_and_unused_columns_is_read(design):
    page, sheet = written(design, house(**SHOP), sheet=random_sheet(house(**SHOP), 1, unused=2))
    assert misread(judge(photograph(page, SCENE), settings=SHOP), sheet) == []


def test_a_design_is_known_again_though_a_label_is_blotted_but_not_if_two_change_places():
    page = judge(photo(1)).pictures[0].photo.theirs
    marks, rows = page.card.label_marks.copy(), list(page.naming.rows)
    marks[rows[3]] = 255
    assert list(page.design.rows_among(marks)) == rows
    marks[[rows[6], rows[-1]]] = marks[[rows[-1], rows[6]]]
    assert page.design.rows_among(marks) is None


def test_on_a_card_of_one_game_a_total_that_is_a_little_out_is_still_a_witness():
    page, sheet = shop_card()
    page.write(neat_writer(), page.sums["upper"][0], str(sheet.upper(1) + 6))
    read = judge(page.image, settings=SHOP).pictures[0].photo
    assert any(place.column == 1 and (place.key == "upper-total" or place.line.row.face) for place in read.marks)


def test_dashes_that_stand_in_a_row_are_no_ruled_line():
    sheet = random_sheet(RULES, 1)
    page = TheirPage(Design(), RULES).fill(
        neat_writer(), Sheet.of(RULES.shape, {row: sheet.row(row) for row in RULES.shape.rows if row != YAHTZEE})
    )
    for column in RULES.shape.columns:
        left, top, width, height = (round(PIXELS_PER_MM * each) for each in page.cells[YAHTZEE, column])
        cv2.line(page.image, (left + 6, top + height // 2), (left + width - 6, top + height // 2), (60, 60, 60), 4)
        sheet = sheet.write(YAHTZEE, column, 0)
    assert misread(judge(page.image), sheet) == []


def test_pale_lines_are_found_under_writing_that_fills_its_boxes():
    sheet, writer = random_sheet(RULES, 1), neat_writer()
    writer.height, writer.pen = 0.8, 0.6
    page = TheirPage(Design(cell=(10, 8), labels=(34, 20), ink=190, line=0.12), RULES).fill(writer, sheet)
    assert misread(judge(photograph(page, SCENE.but(fill=0.7, blur=0.2))), sheet) == []


def test_totals_are_read_on_a_band_that_hides_their_lines():
    page, sheet = written(Design(ink=192, totals=(192, 192, 192), foot=("upper-with-bonus", "lower", "column")))
    read = judge(page.add_up(neat_writer(), sheet).image).pictures[0].photo
    assert {place.key for place in read.values} >= {"upper-with-bonus", "lower-total", "total"}
    assert read.unproved == []


def test_a_line_between_two_columns_may_be_missing():
    page, sheet = written(Design(heading=None, totals=None, has_surplus=False), house(**SHOP))
    x = round(PIXELS_PER_MM * page.cells[ONES, 3].x)
    page.image[:, x - 2 : x + 3] = page.image[:, x - 3 : x - 2]
    assert misread(judge(page.image, settings=SHOP), sheet) == []


def test_a_column_of_print_is_not_parted_to_make_up_for_columns_that_a_sheet_lacks():
    page, _ = written(Design(labels=(36, 21.6), heading=None, totals=None), house(columns=6))
    for row in RULES.shape.rows:
        first = page.cells[row, 1]
        page.write(neat_writer(), first._replace(x=first.x - first.width), "0")
    left, right = (round(PIXELS_PER_MM * (first.x - back)) for back in (21.2, 10.8))
    page.image[:, left:right] = page.image[:, right : 2 * right - left]
    assert "it has 6 columns" in refusal(page.image, {"columns": 8})


def test_a_corner_that_is_marked_over_half_a_column_astray_shifts_no_column():
    page, sheet = written(rules=house(columns=6))
    first, last, size = page.cells[ONES, 1], page.cells[CHANCE, 6], np.divide(page.image.shape[1::-1], PIXELS_PER_MM)
    left, right = first.x - 0.6 * first.width, last.right
    points = np.array([(left, first.y), (right, first.y), (right, last.bottom), (left, last.bottom)]) / size
    corners = {1: Corners.read(" ".join(map(str, [6, *points.ravel()])))}
    [found] = read_pictures(jpeg(page.image), Path("a.jpg"), RulesInForce(house(columns=6)), corners).sheets
    assert found.rows.photo.sheet == sheet


def test_a_bare_strip_between_the_labels_and_the_scores_is_no_column():
    page, sheet = written(Design(labels=(46,)))
    first, last = page.cells[ONES, 1], page.cells[CHANCE, 1]
    x, top, bottom = (round(PIXELS_PER_MM * each) for each in (first.x - first.width, first.y - 10, last.bottom + 30))
    cv2.line(page.image, (x, top), (x, bottom), (0, 0, 0), 2)
    assert misread(judge(page.image), sheet) == []


def test_a_narrow_last_column_is_not_lost_to_a_bare_strip():
    page, sheet = written(Design(labels=(34, 10.8), points=1.5, beside=18))
    last = page.cells[ONES, 4]
    left, right = (round(PIXELS_PER_MM * x) for x in (last.x, last.right))
    narrowed = cv2.resize(page.image[:, left:right], None, fx=0.75, fy=1, interpolation=cv2.INTER_AREA)
    assert misread(judge(np.hstack([page.image[:, :left], narrowed, page.image[:, right:]])), sheet) == []


def test_a_short_card_whose_top_is_like_our_page_is_read_as_theirs(monkeypatch):
    monkeypatch.setattr("companion.sheets.photo.own_page.heading_of", lambda grid: grid.rows[1])
    monkeypatch.setattr("companion.sheets.photo.own_page.SAME", -1)
    page, sheet = written(Design(foot=("column",)), seed=11)
    assert misread(judge(page.image[::2, ::2]), sheet) == []
