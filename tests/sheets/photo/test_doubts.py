"""What becomes of readings beside totals, a game and answers. The readings are made up, and no picture is read."""

from dataclasses import replace

import pytest

pytest.importorskip("cv2")

import cv2
import numpy as np

from companion.files.days import Day
from companion.record import folder
from companion.record.writer import new_record
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.rows import FIVES, SIXES
from companion.rules.sheet import Sheet
from companion.sheets.check.written_sheet import Found
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import page_geometry
from companion.sheets.photo.card import is_slanting_stroke
from companion.sheets.photo.doubts import SURE, TOTALS, Place, Reading
from companion.sheets.photo.photo_sheet import PhotoSheet
from companion.sheets.photo.pictures import FlatPage
from companion.sheets.photo.read_page import ones_for_slashes
from companion.table.intake.documents import Document
from companion.table.intake.goals import Check, Import
from companion.table.intake.looking_over import LookOver
from companion.table.intake.options import Options
from companion.table.intake.pictures import could_change_winner, question_about_cell
from companion.table.intake.plan import plan
from helpers import checked, house

RULES = house(columns=1)
GEOMETRY = page_geometry(RULES, "letter")
PLACES = {band.line.shows: Place(band.line, 1) for band in GEOMETRY.bands if band.line.row or band.line.shows in TOTALS}


def reading(chances):
    chances = chances if isinstance(chances, dict) else {chances: 1.0}
    value, *others = chances
    return Reading(value, chances[value], others, chances[value] < SURE, chances)


def photo(**cells):
    """Gives a full column: par above, zeros below, and no totals. A cell may be a value, or chances by value."""
    usual = {key: place.line.row.par if place.line.row else None for key, place in PLACES.items()}
    readings = {PLACES[key]: reading(each) for key, each in (usual | cells).items()}
    return PhotoSheet(
        "a.jpg",
        None,
        RULES,
        None,
        FlatPage(216, 280, b"", GEOMETRY.name),
        dict.fromkeys(readings, GEOMETRY.grand),
        readings,
    )


def document(*photos):
    return Document("a.jpg", content=Found([each.written("a") for each in photos], []))


def options(*photos):
    return {"settings": (("columns", "1"),), "players": ("Ann", "Ben")[: len(photos)]}


def judged(*photos, game=None, answers=None):
    file = game and folder.make_current(folder.add_game(new_record(game), "g"))
    return checked(document(*photos), answers=answers, game=file, **options(*photos))


def asked(page, goal="check", answers=None):
    """Gives the cells that a terminal is asked about."""
    questions = plan(
        [document(page)], Options({"check": Check(), "import": Import()}[goal], **options(page)), answers or {}
    ).questions
    return [each for each in questions if each.key.kind == "cell"]


def doubts(verdict):
    return [(doubt.place.key, doubt.read, doubt.others) for _, each in verdict.pictures for doubt in each.doubts]


def errors(verdict):
    return [problem.message for problem in verdict.problems if problem.severity == "error"]


def game_holding(row, value):
    game = Game.new(["Ann"], RULES)
    return Game.at(RULES, [game.player._replace(sheet=Sheet.of(RULES.shape, {row: [value]}))])


def test_a_doubt_is_a_notice_with_its_other_readings():
    assert [(problem.severity, problem.message) for problem in judged(photo(sixes={18: 0.8, 12: 0.2})).problems] == [
        ("notice", "Ann, Sixes, column 1: read as 18, and may be 12.")
    ]


def test_a_total_that_agrees_settles_a_doubt():
    assert doubts(judged(photo(sixes={18: 0.8, 12: 0.2}, upper=63))) == []


@pytest.mark.parametrize(
    ("total", "settled"),
    [({"upper": 63}, "sixes"), ({"upper-with-bonus": 100}, "sixes"), ({"lower": 20}, "chance")],
)
def test_a_total_vouches_only_for_its_own_cells(total, settled):
    verdict = judged(photo(sixes={18: 0.8, 12: 0.2}, chance={20: 0.8, 26: 0.2}, **total))
    assert [key for key, _, _ in doubts(verdict)] == [key for key in ("sixes", "chance") if key != settled]


def test_a_total_cannot_settle_whether_a_cell_is_zero_or_open():
    assert doubts(judged(photo(chance={0: 0.8, None: 0.2}, lower=0))) == [("chance", 0, [None])]


def test_a_clear_total_that_disagrees_is_an_error():
    assert errors(judged(photo(upper=57))) == ["Ann, Total, column 1: it says 57, and the cells give 63."]


def test_a_total_never_forces_a_cell_but_has_it_asked_about():
    verdict = judged(photo(sixes={18: 0.999, 12: 0.001}, upper=57))
    assert doubts(verdict) == [("sixes", 18, [12])]
    assert errors(verdict) == []


def test_a_doubtful_cell_that_a_total_turns_stays_in_doubt():
    assert doubts(judged(photo(sixes={18: 0.6, 12: 0.4}, upper=57))) == [("sixes", 12, [18])]


def test_an_unclear_total_that_disagrees_is_asked_about():
    assert doubts(judged(photo(upper={68: 0.9, 58: 0.1}))) == [("upper-total", 68, [63, 58])]


def test_an_unclear_total_is_taken_to_agree_if_it_may():
    assert judged(photo(upper={68: 0.7, 63: 0.3})).problems == []


def test_a_total_is_wrong_once_the_cell_that_might_explain_it_is_confirmed():
    page = photo(sixes={18: 0.999, 12: 0.001}, upper=57)
    verdict = judged(page, answers={asked(page)[0].key: "18"})
    assert errors(verdict) == ["Ann, Total, column 1: it says 57, and the cells give 63."]


@pytest.mark.parametrize("witness", [{"upper": 63}, {}], ids=["a total", "the game"])
def test_no_witness_bends_an_impossible_number(witness):
    verdict = judged(photo(fives={12: 0.6, 15: 0.4}, **witness), game=None if witness else game_holding(FIVES, 15))
    assert verdict.judged.sheets[0].sheet.at(FIVES, 1) == 12


def test_what_the_game_holds_settles_a_doubt():
    assert doubts(judged(photo(sixes={18: 0.8, 12: 0.2}), game=game_holding(SIXES, 18))) == []


def test_what_the_game_holds_never_forces_a_clear_cell():
    verdict = judged(photo(sixes={18: 0.9999, 12: 0.0001}), game=game_holding(SIXES, 12))
    assert verdict.judged.sheets[0].sheet.at(SIXES, 1) == 18


def test_a_doubtful_cell_that_the_game_turns_stays_in_doubt():
    assert doubts(judged(photo(sixes={18: 0.6, 12: 0.4}), game=game_holding(SIXES, 12))) == [("sixes", 12, [18])]


@pytest.mark.parametrize(
    ("ann", "could"),
    [
        ({"chance": {20: 0.8, 26: 0.2}}, False),
        ({"chance": {20: 0.8, 10: 0.2}}, True),  # a tie
        ({"chance": {5: 0.8, 15: 0.2}}, True),
        ({"chance": {5: 0.8, 75: 0.2}}, False),  # no Chance is 75
        ({"chance": 20, "ones": {3: 0.8, 2: 0.2}}, True),  # one point, and the bonus with it
    ],
)
def test_the_verdict_knows_whether_doubts_could_change_the_winner(ann, could):
    verdict = judged(photo(**ann), photo(chance=10))
    assert could_change_winner(verdict.game, verdict.pictures) is could


@pytest.mark.parametrize(("typed", "value"), [("12", 12), ("-", 0), ("x", 0), (".", None), ("open", None), ("13", 13)])
def test_an_answer_takes_the_place_of_the_reading(typed, value):
    page = photo(sixes={18: 0.8, 12: 0.2})
    verdict = judged(page, answers=(answers := {asked(page)[0].key: typed}))
    assert verdict.judged.sheets[0].sheet.at(SIXES, 1) == value
    assert asked(page, "import", answers) == []


def test_an_answer_that_is_no_score_is_refused():
    with pytest.raises(UnreadableError, match='"twelve" is not a score'):
        asked(photo(sixes={18: 0.8, 12: 0.2}))[0].read("twelve")


@pytest.mark.parametrize(("goal", "questions"), [("import", 1), ("check", 0)])
def test_an_impossible_score_is_asked_about_only_before_saving(goal, questions):
    assert len(asked(photo(fives=12), goal)) == questions


def test_pages_that_were_printed_under_different_rules_are_refused():
    pages = [
        replace(photo(), rules=rules, code=PageCode.blank(rules, "a4")) for rules in (RULES, house(columns=1, bonus=35))
    ]
    with pytest.raises(UnreadableError, match="other house rules than the other sheets"):
        judged(*pages)


def test_no_winner_is_named_while_a_page_of_the_printed_game_is_missing():
    code = PageCode.of(Game.new(["Ann", "Ben"], RULES), 0, "a4", game_mark=7)
    assert not judged(replace(photo(), code=code)).names_winner


@pytest.mark.parametrize(("zero_ends", "read"), [(((18, 32), (46, 32)), 1), (((42, 16), (22, 48)), 0)], ids=["-", "/"])
def test_a_slanting_stroke_in_ones_is_a_one_unless_the_player_writes_zeros_so(zero_ends, read):
    def stroke(ends):
        return cv2.line(np.full((64, 64), 255, np.uint8), *ends, 60, 2)

    readings = dict(photo(ones={0: 0.7, 1: 0.3}).readings)
    crops = dict.fromkeys(readings, stroke(zero_ends)) | {PLACES["ones"]: stroke(((38, 16), (26, 48)))}
    assert (readings | ones_for_slashes(readings, [place for place in crops if is_slanting_stroke(crops[place])]))[
        PLACES["ones"]
    ].value == read


def rechecked(ann, ben, answers=None):
    made = plan([document(ann, ben)], Options(Check(), **options(ann, ben)), answers or {})
    return [each for each in made.questions if each.key.kind == "cell"]


NEARLY_SURE = {"chance": {20: 0.99, 26: 0.01}, "three-kind": {21: 0.98, 27: 0.02}}


@pytest.mark.parametrize(("lead", "rows"), [(4, ["three-kind", "chance"]), (60, [])])
def test_the_closer_the_game_the_more_is_asked(lead, rows):
    ben = photo(chance=25, **{"three-kind": 20, "full-house": 25 * (lead > 4), "split-straight": 35 * (lead > 4)})
    assert [each.key.about[1] for each in rechecked(photo(**NEARLY_SURE), ben)] == rows


def test_a_total_that_agrees_spares_those_questions():
    assert rechecked(photo(**NEARLY_SURE, lower=41), photo(chance=25, **{"three-kind": 20})) == []


def test_a_cell_that_could_only_widen_the_lead_is_not_asked_about():
    assert rechecked(photo(**NEARLY_SURE), photo(chance=20, **{"three-kind": 20})) == []


def test_a_leaders_cell_that_could_lose_the_lead_is_asked_about():
    ann = photo(chance={26: 0.99, 20: 0.01})
    assert [question.key.about for question in rechecked(ann, photo(chance=23))] == [(("a.jpg", 0), "chance", 1)]


def test_the_grand_total_settles_a_doubt():
    assert doubts(judged(photo(chance={20: 0.8, 26: 0.2}, grand=120))) == []


def test_a_grand_total_that_disagrees_has_its_suspect_asked_about():
    assert doubts(judged(photo(chance={20: 0.999, 26: 0.001}, grand=126))) == [("chance", 20, [26])]


def test_a_total_that_fits_both_readings_alike_settles_nothing():
    assert doubts(judged(photo(chance={20: 0.8, 26: 0.2}, lower={20: 0.5, 26: 0.5}))) == [("chance", 20, [26])]


def test_a_total_that_is_off_has_even_a_clear_cell_asked_about_in_a_close_game():
    ann = photo(chance=20, lower=45)
    assert "full-house" in [each.key.about[1] for each in rechecked(ann, photo(chance=30))]


def test_a_typed_total_outranks_one_that_may_be_misread_like_its_cell():
    page = photo(chance={12: 0.98, 17: 0.02}, lower={12: 0.8, 17: 0.2}, column={112: 0.5, 117: 0.5})
    assert [doubt.place.key for doubt in page.answered({PLACES["column"]: 117}).doubts] == ["chance"]


UPPER_KEYS = [row.key for row in RULES.shape.rows[:6]]
LOWER_KEYS = [row.key for row in RULES.shape.lower]


def unproved(page):
    return [place.key for place in page.unproved]


@pytest.mark.parametrize(
    ("cells", "left"),
    [
        ({}, UPPER_KEYS + LOWER_KEYS),
        ({"upper": 63}, LOWER_KEYS),
        ({"upper": 57, "lower": 0}, UPPER_KEYS),
        ({"upper": {68: 0.95, 63: 0.05}, "lower": 0}, ["fives"]),
        ({"upper": {68: 0.995, 63: 0.005}, "lower": 0}, UPPER_KEYS),
        ({"column": 100}, []),
        ({"grand": 100}, []),
        ({"upper": 63, "chance": {20: 0.8, 26: 0.2}}, LOWER_KEYS[:-1]),
        ({"column": 100, "chance": None}, LOWER_KEYS),
    ],
    ids=["none", "one", "one is off", "may be 5 more", "barely agrees", "column", "grand", "a doubt", "zeros or open"],
)
def test_a_cell_is_proved_only_by_a_total_that_agrees_with_it(cells, left):
    assert unproved(photo(**cells)) == left


def test_a_total_proves_no_cell_whose_mistake_an_unclear_one_would_cancel():
    page = photo(twos={6: 0.99, 8: 0.01}, chance={11: 0.8, 13: 0.2}, column=113)
    assert page.values[PLACES["chance"]] == 13
    assert "twos" in unproved(page)
    assert "sixes" not in unproved(page)
    assert unproved(page.answered({PLACES["chance"]: 13})) == []


def test_a_total_that_disagrees_undoes_the_proof_of_one_that_agrees():
    assert "fives" in unproved(photo(fives={15: 0.999, 25: 0.001}, upper=73, column=100).answered({PLACES["ones"]: 3}))


@pytest.mark.parametrize(("says", "left"), [(63, LOWER_KEYS), (6, UPPER_KEYS + LOWER_KEYS)])
def test_a_total_that_is_partly_hidden_may_agree_but_is_never_a_mistake(says, left):
    page = photo(upper=says)
    page = replace(page, readings=page.readings | {PLACES["upper"]: replace(reading(says), unseen=True)})
    assert (unproved(page), page.mistakes, page.doubts) == (left, [], [])


def test_the_game_proves_the_cells_that_it_agrees_with():
    assert "sixes" not in unproved(photo().beside(game_holding(SIXES, 18).player.sheet))
    assert unproved(photo().beside(game_holding(SIXES, 12).player.sheet)) == UPPER_KEYS + LOWER_KEYS


def in_print(page, *keys):
    printed = {PLACES[key]: replace(page.readings[PLACES[key]], printed=True) for key in keys}
    return replace(page, readings=page.readings | printed)


def test_print_is_proved_but_not_a_neat_hand_that_passes_for_it():
    assert unproved(in_print(photo(), *LOWER_KEYS)) == UPPER_KEYS
    assert unproved(in_print(photo(), "sixes")) == UPPER_KEYS + LOWER_KEYS


def test_a_printed_total_proves_no_pencil():
    assert unproved(in_print(photo(upper=63), "upper")) == UPPER_KEYS + LOWER_KEYS


def to_import(page, answers):
    return plan([document(page)], Options(Import(), day=Day("2020"), **options(page)), answers).questions


def test_the_look_over_comes_after_the_doubts_and_groups_cells_by_their_readings():
    page = photo(upper=63, chance={20: 0.8, 26: 0.2}, yahtzee=50, **{"full-house": 25, "three-kind": 25})
    [doubt] = to_import(page, {})
    [look] = to_import(page, {doubt.key: "20"})
    assert [(group.value, len(group.places)) for group in look.groups] == [(0, 4), (25, 2), (50, 1)]
    assert to_import(page, {doubt.key: "20", look.key: "yes"}) == []


def test_cells_that_a_correction_leaves_unproved_are_looked_over_too():
    [look] = to_import(page := photo(upper=63), {})
    chance, sixes = (question_about_cell(look.picture, look.place, PLACES[key]).key for key in ("chance", "sixes"))
    assert to_import(page, {look.key: "yes", chance: "20"}) == []
    [again] = to_import(page, {look.key: "yes", sixes: "12"})
    assert isinstance(again, LookOver)
    assert unproved(again.picture.photo)[:5] == UPPER_KEYS[:5]


def test_a_sheet_that_is_all_proved_asks_nothing():
    assert to_import(photo(column=100), {}) == []
