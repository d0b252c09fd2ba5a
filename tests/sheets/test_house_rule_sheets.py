"""Every printed and exported form follows the house rules."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pypdf
import pytest
import xlrd
import xlwt

from companion.rules.errors import UnreadableError
from companion.rules.sheet import Sheet
from companion.sheets.layout import layout, rules_card
from companion.sheets.write.export import Options, render
from companion.sheets.write.workbook import pages
from helpers import game_of, house, libreoffice, random_game, random_rules

EVERY_SET = "/".join(f"{a}{b}{c}{c}{c}" for a in "12" for b in "34" for c in "3456")
CROWDED = {f"hand-{letter}{'w' * 14}-{'m' * 14}": f"has {EVERY_SET} for sum" for letter in "abcd"}
CROWDED |= {"bonus": 100, "perfects-per-round": 1, "max-borrowed": 1, "extra-round-rolls": "three", "columns": 11}


def part_played(seed):
    turns = random_game(seed, **random_rules(seed))
    return turns[len(turns) * (seed % 2 + 3) // 4 - 1].after


def with_ben(game, **changes):
    return game._replace(players=(game.players[0], game.players[1]._replace(**changes), *game.players[2:]))


def written(game, suffix, **options):
    return render(game, Path(f"game.{suffix}"), Options(**options))


def standings(data):
    lines = [line.split(",") for line in data.decode("utf-8-sig").splitlines()]
    top = next(place for place, line in enumerate(lines) if "Standings" in line)
    return [(line[5], line[6], line[12]) for line in lines[top + 1 : top + 4] if line[6]]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "Fourteen rows by twelve columns"),
        ({"columns": 1, "hand_chance": "off"}, "Thirteen rows by one column, and one cell filled on each turn. The"),
        ({"columns": 2}, "With 50 in both Yahtzee cells"),
        ({"columns": 3}, "from column 3 leftwards"),
        ({"bonus": 35}, "reach 63 earns 35."),
        ({"bonus": 0}, "There is no bonus."),
        ({"perfects_per_round": 1}, "Every Perfect earns an extra round"),
        ({"perfects_per_round": 0}, "There are no extra rounds."),
        ({"perfects_per_round": 4, "columns": 3}, "There are no extra rounds."),
        ({"extra_rounds_chain": True}, "can earn another."),
        ({"max_borrowed": 1}, "there is no fifth."),
        ({"max_borrowed": 0}, "No rolls may be borrowed."),
        ({"borrow_in_mcguffin": True}, "or in an extra round. Caught"),
        ({"extra_round_rolls": "three"}, "forgiven when your sheet fills."),
        ({"mcguffin_rounds": 1}, "When that round is over"),
        ({"mcguffin_rounds": 50, "columns": 1}, "but Chance. R4"),
        ({"hand_chance": "off"}, "A hand is any lower row."),
        ({"hand_gift": "any for 5"}, "any lower row but Gift and Chance."),
        ({"hand_yahtzee": "off"}, "R8 Mega Yahtzee Not used in this game."),
        ({"hand_yahtzee": "alike 5 for sum"}, "With a score in all twelve Yahtzee cells"),
    ],
)
def test_the_rules_card_follows_each_setting(rules, words):
    intro, items = rules_card(house(**rules))
    assert words in " ".join([intro, *(" ".join(item) for item in items)])


def test_how_to_score_says_what_a_familys_own_hand_takes():
    lines = layout(house(hand_all_odd="only 135 for 20", hand_full_house="alike 3+2 for sum")).lines
    how = {line.label: line.how for line in lines}
    assert how["All Odd"] == "Only 1s, 3s and 5s: score 20"
    assert how["Full House"] == "Three of one number and two of another: add all dice"
    assert how["Yahtzee"] == "Score 50"


@pytest.mark.parametrize("rules", [CROWDED, *map(random_rules, range(6))])
def test_the_sheet_and_the_card_each_stay_on_their_page(rules):
    pdf = pypdf.PdfReader(BytesIO(written(game_of(**rules), "pdf", with_rules=True)[0])).pages
    heights = [step[0][5] for page in pdf for step in page.get_contents().operations if step[1] == b"Tm" and step[0][5]]
    assert len(pdf) == 2
    assert min(heights) > 10 * 72 / 25.4 - 1


@pytest.mark.parametrize("rules", [CROWDED, {"hand-gift": "any for sum", "mcguffin-rounds": 168}])
def test_formulas_stay_within_the_limits_of_excel_2002(rules):
    formulas = {cell.formula for cell in pages(game_of(players=["'" * 20 + "x'" * 10], **rules), None)[0].cells} - {
        None
    }
    assert max(map(len, formulas)) < 1024
    assert max(len(xlwt.Formula(formula).rpn()) for formula in formulas) < 1800


def test_libreoffice_computes_what_the_engine_does_under_random_rules(tmp_path):
    """Each workbook is made an .xlsx and loses its stored values, so that only live formulas can be right."""
    games = {f"{seed}.{('xls', 'xlsx')[seed // 2 % 2]}": part_played(seed) for seed in range(12)}
    games["left.xlsx"] = with_ben(part_played(1), has_left=True)
    for name, game in games.items():
        Path(name).write_bytes(render(game, Path(name), Options())[0])

    def convert(folder, names):
        libreoffice("xlsx", folder, *names)

    convert(".", [name for name in games if name.endswith(".xls")])
    games = {Path(name).with_suffix(".xlsx"): game for name, game in games.items()}
    for path in games:
        openpyxl.load_workbook(path).save(path)
    convert("computed", games)
    wrong = []
    for path, game in games.items():
        book = openpyxl.load_workbook("computed" / path, data_only=True)
        for page in pages(game, None):
            for cell in (cell for cell in page.cells if cell.formula):
                computed = book[page.tab].cell(cell.row + 1, cell.column + 1).value
                wrong += [] if computed == cell.value else [(path, cell, computed)]
    assert wrong == []


def test_an_xls_with_an_emoji_in_a_name_opens_again():
    book = xlrd.open_workbook(file_contents=written(game_of(players=["Ann 🎲", "Ben"]), "xls")[0])
    assert book.sheet_by_index(0).cell_value(0, 3) == "Ann 🎲"
    assert "Ann 🎲" in book.sheet_by_name("Ben").col_values(6)


def test_whoever_left_has_no_place_in_the_standings():
    game = with_ben(game_of("fh; y; ls", ("Ann", "Ben", "Cy")), has_left=True)
    assert standings(written(game, "csv")[0]) == [("2", "Ann", "25"), ("1", "Cy", "40"), ("left", "Ben", "50")]


def test_the_page_of_whoever_left_says_so():
    game = with_ben(game_of("fh; y", ("Ann", "Ben")), has_left=True)
    assert "Ben has left the table." in pypdf.PdfReader(BytesIO(written(game, "pdf")[0])).pages[1].extract_text()


@pytest.fixture
def one_sheet_lost():
    game = game_of("fh", ("Ann", "Ben"))
    return with_ben(game, sheet=Sheet.of_total(game.shape, 3420))


@pytest.mark.parametrize("suffix", ["pdf", "xls", "xlsx", "csv"])
def test_a_total_alone_is_left_out_with_a_notice(one_sheet_lost, suffix):
    assert written(one_sheet_lost, suffix)[1] == ["Ben has no sheet here, since only the total of 3420 is known."]


def test_a_total_alone_still_counts_in_the_standings(one_sheet_lost):
    assert standings(written(one_sheet_lost, "csv")[0]) == [("2", "Ann", "25"), ("1", "Ben", "3420")]


def test_with_no_sheet_to_write_the_export_is_refused(one_sheet_lost):
    with pytest.raises(UnreadableError, match="Only the total is known for Ben"):
        written(one_sheet_lost, "pdf", seat=1)
