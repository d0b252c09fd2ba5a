"""Sheets that other people laid out."""

import csv
import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

from companion.rules.hands import (
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    SPLIT_STRAIGHT,
    THREE_KIND,
    YAHTZEE,
)
from companion.rules.rows import ONES
from companion.sheets.read.labels import row_labelled
from helpers import SHEETS, answer

ANN, BEN = answer("full-game")["players"]


@pytest.fixture
def rows():
    """Ann's finished sheet. Ones is at index 3, and column 1 at index 2."""
    return list(csv.reader((SHEETS / "semicolons.csv").read_text(encoding="utf-8-sig").splitlines(), delimiter=";"))


def as_csv(rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def as_xlsx(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell if cell != "" else None for cell in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.fixture
def check(run, tmp_path):
    def check(data, *flags, name="sheet.csv"):
        (tmp_path / name).write_bytes(data)
        return run("check", name, "--json", *flags)

    return check


def found(result):
    return [(problem["severity"], problem["cell"]) for problem in result.json["problems"]]


def test_the_cases_give_their_answers(run):
    assert run("check", SHEETS / "finished.xls", "--json").json == {"ok": True, "problems": [], **answer("full-game")}
    assert run("check", SHEETS / "semicolons.csv", "--json").json["players"] == [ANN]
    half, right = (
        run("check", SHEETS / "half-played.xlsx", "--json").json,
        json.loads((SHEETS / "half-played.json").read_bytes()),
    )
    assert half["problems"] == []
    assert half["next"] == right["next"]
    assert [
        (ours, theirs)
        for ours, theirs in zip(half["players"], right["players"], strict=True)
        if not (ours.items() >= theirs.items())
    ] == []
    impossible = run("check", SHEETS / "impossible-values.xlsx", "--json")
    assert impossible.status == 1
    assert found(impossible) == [("error", "E8"), ("error", "L13"), ("error", "G14")]
    bonus = run("check", SHEETS / "wrong-bonus.xls")
    assert [
        words
        for words in ("C21", "says 98", "63 + 37 is 100", "1 error", "Ann  3592", "one sheet alone")
        if words not in bonus.out
    ] == []


LAYOUTS = {
    "title and margin": lambda rows: [["Yahtzee"], [], *(["", "", *row] for row in rows)],
    "a title that is a label": lambda rows: [["YAHTZEE"], *rows],
    "spacer rows": lambda rows: [*rows[:3], *(each for row in rows[3:] for each in (row, []))],
    "spacer column": lambda rows: [[*row[:8], "", *row[8:]] for row in rows],
    "no how-to column": lambda rows: [[row[0], *row[2:]] for row in rows],
    "lower section first": lambda rows: [*rows[:3], *rows[11:19], *rows[3:10], *rows[19:]],
    "rows reversed": lambda rows: [*rows[:3], *rows[8:2:-1], rows[9], *rows[18:10:-1], *rows[19:]],
    "game headings": lambda rows: [*rows[:2], ["", "", *(f"Game #{n}" for n in range(1, 13))], *rows[3:]],
    "no headings": lambda rows: [rows[0], *rows[3:]],
    "labels on the right": lambda rows: [[*row[1:], row[0]] for row in rows],
    "notes beside": lambda rows: [[*row, "", "Chance", "7"] for row in rows],
    "notes below": lambda rows: [*rows, ["Yahtzee", "is five alike"]],
    "decimals": lambda rows: [[f" {cell},0 " if cell.isdigit() else cell for cell in row] for row in rows],
    "thousands": lambda rows: [*rows[:-1], ["Game total", "", "", "3,592"]],
    "bonus row": lambda rows: [*rows[:10], ["Bonus", "", *ANN["bonus"]], ["Total", "", *rows[20][2:]], *rows[10:]],
    "numbered labels": lambda rows: [
        rows[0],
        *([f"{n}. {row[0]}", *row[2:]] for n, row in enumerate(rows[3:9] + rows[11:19], 1)),
    ],
    "bare faces": lambda rows: [*rows[:3], *([n, *row[1:]] for n, row in enumerate(rows[3:9], 1)), *rows[9:]],
    "a note under its row": lambda rows: [*rows[:18], ["Yahtzee: twelve unlock the joker"], *rows[18:]],
    "a record beside the name": lambda rows: [[*rows[0][:6], "Best game score", 4100], *rows[1:]],
    "all sums at the foot": lambda rows: [
        *rows[:9],
        *rows[10:19],
        ["Upper Total", *rows[9][1:]],
        ["Bonus", "", *ANN["bonus"]],
        rows[19],
        ["Grand Total", *rows[21][1:], 3592],
    ],
    "subtotal at the foot": lambda rows: [
        *rows[:9],
        *rows[10:19],
        ["Subtotal", *rows[9][1:]],
        ["Bonus if total >= 63", "", *ANN["bonus"]],
        ["Total", *rows[20][1:]],
    ],
    "how to score under each label": lambda rows: [
        rows[0],
        ["", *rows[2][2:]],
        *([f"{row[0]}\n{row[1]}", *row[2:]] for row in rows[3:9] + rows[11:19]),
    ],
    "a bonus of yes or no": lambda rows: [
        *rows[:10],
        ["Bonus?", "", *("yes" if bonus else "no" for bonus in ANN["bonus"])],
        *rows[10:],
    ],
    "points needed": lambda rows: [*rows[:10], ["Needed for bonus", "", *[0] * 4, 18, *[0] * 7], *rows[10:]],
    "a deficit in brackets": lambda rows: [rows[0], [cell.replace("-18", "(18)") for cell in rows[1]], *rows[2:]],
    "row totals": lambda rows: [*rows[:2], [*rows[2], "Total"], [*rows[3], 36], *rows[4:]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_grid_is_found_wherever_it_stands(check, rows, layout):
    for data in (as_csv(LAYOUTS[layout](rows)), as_xlsx(Notes=[["Chance", 3]], Sheet1=LAYOUTS[layout](rows))):
        result = check(data).json
        assert result["problems"] == []
        assert result["players"] == [ANN]


@pytest.mark.parametrize("side_by_side", [False, True])
def test_two_grids_on_one_tab(check, rows, side_by_side):
    other = [[cell.replace("Ann", "Bea") for cell in row] for row in rows]
    both = [[*one, "", *two] for one, two in zip(rows, other, strict=True)] if side_by_side else [*rows, [], *other]
    result = check(as_csv(both)).json
    assert result["problems"] == []
    assert result["winners"] == ["Ann", "Bea"]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_files_as_people_save_them(check, rows, delimiter, encoding):
    rows[0][4] = "Zoë"
    assert check(as_csv(rows, delimiter, encoding), name="wrong-suffix.xls").json["players"] == [{**ANN, "name": "Zoë"}]


@pytest.mark.parametrize(
    ("row", "labels"),
    [
        (ONES, ["Aces", "1's", "1\u2019s", "Ones (1s)", "ACES = 1", "Ones / Aces", "1. Ones"]),
        (THREE_KIND, ["3 of a kinds", "Three-of-a-Kind", "3\u00a0of  a Kind", "3oak", "3 - Kind", "3 Kind"]),
        (FULL_HOUSE, ["Full Hse.", "F.H.", "Full House (25)", "Full House - 25 pts", "Fullhouse:", "Full - House"]),
        (
            SMALL_STRAIGHT,
            [
                "Sm. Straight",
                "Sml Str",
                "S. Straight",
                "Small Strt",
                "Low Straight",
                "Straight (small)",
                "Straight, Small",
            ],
        ),
        (SPLIT_STRAIGHT, ["SPLIT STRAIGHT", "Sp. Straight", "Spl. Str.", "Split"]),
        (LARGE_STRAIGHT, ["Lg Straight", "Lge. Straight", "L Straight", "Lrg. Str", "Large Straight 1-2-3-4-5"]),
        (YAHTZEE, ["YAHTZEE!", "Yatzee", "Yahtzees", "5 of a kind", "Yahtzee\u00ae"]),
        (YAHTZEE, ["YAHTZEE 5 of a kind", "Yahtzee\nFive alike"]),
        (FOUR_KIND, ["Four\nof a kind\nSum of the dice", "4 of a kind Add all dice"]),
        (LARGE_STRAIGHT, ["Lg. Straight Sequence of 5", "Large\nStraight"]),
        (None, ["Straight", "Yahtzee Bonus", "Yahtzee\nBonus", "Mega Yahtzee", "Total", "1", "Add the 1s"]),
    ],
)
def test_labels_as_people_write_them(row, labels):
    assert {label: row_labelled(label) for label in labels} == dict.fromkeys(labels, row)


def test_the_name_comes_from_its_cell_or_the_tab_or_the_file(check, rows):
    def names(data):
        return [player["name"] for player in check(data, name="Grandma.xlsx").json["players"]]

    assert names(as_xlsx(Tab=[["Player: Chance"], *rows[1:]])) == ["Chance"]
    assert names(as_xlsx(Mum=[["Name:", "", "Date:", "May"], *rows[1:]])) == ["Mum"]
    assert names(as_xlsx(Sheet1=rows[1:])) == ["Grandma"]


@pytest.mark.parametrize("cell", ["2S", 12.5, "12,5", date(2020, 1, 2), "#REF!", "=20+5", True, -25, "25 25"])
def test_anything_else_is_an_error_at_that_cell(check, run, rows, cell, home):
    rows[13][2] = cell
    result = check(as_xlsx(Ann=rows[:19]), name="sheet.xlsx")
    assert result.status == 1
    assert found(result) == [("error", "C14")]
    assert run("import", "sheet.xlsx").status == 1
    assert list(home.glob("*.mega")) == []


def test_an_xls_formula_with_no_stored_value_is_not_an_open_cell(check, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Ann", cell_overwrite_ok=True)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    sheet.write(13, 2, xlwt.Formula("20+5"))
    sheet.write(9, 3, xlwt.Formula("SUM(D4:D9)"))
    out = io.BytesIO()
    book.save(out)
    assert found(check(out.getvalue())) == [("error", "C14")]


def test_crosses_are_zeros_and_spaces_are_open(check, rows):
    rows[12][2], rows[12][7], rows[11][12] = "X", "\u2013", "  "
    result = check(as_csv(rows))
    cells = result.json["players"][0]["cells"]
    assert result.status == 0
    assert found(result) == [("notice", "C13"), ("notice", "H13")]
    assert cells["four-kind"] == ANN["cells"]["four-kind"]
    assert cells["three-kind"][10] is None


def test_every_wrong_sum_is_reported_and_none_is_trusted(check, run, rows):
    rows[1][6], rows[9][3], rows[19][4], rows[21][5], rows[22][2] = "-17", "64", "149", "=1+1", "3600"
    result = check(as_xlsx(Ann=rows), name="sheet.xlsx")
    assert found(result) == [("notice", "G2"), ("error", "D10"), ("error", "E20"), ("error", "C23")]
    assert result.json["players"][0]["total"] == 3592
    assert run("import", "sheet.xlsx").status == 0


@pytest.mark.parametrize(
    ("line", "errors", "right"),
    [
        (
            [
                "Grand Total",
                "",
                *(sum(three) for three in zip(ANN["upper"], ANN["bonus"], ANN["lower"], strict=True)),
                9999,
            ],
            1,
            "3592",
        ),
        (["Grand Total: 9999"], 1, "3592"),
        (["Total Score", "", 3692], 1, "3592"),
        (["Perfect 63 Bonus", "", *[35] * 12], 12, "earns 37"),
        (["Bonus (63 or more in the upper section earns 37 points)", "", *[35] * 12], 12, "earns 37"),
    ],
)
def test_a_wrong_total_is_found_however_it_is_written(check, rows, line, errors, right):
    problems = check(as_csv([*rows[:19], line])).json["problems"]
    assert len(problems) == errors
    assert right in problems[0]["message"]


@pytest.mark.parametrize(
    "top",
    [
        [["Name: ________ Date: ________"]],
        [["Name:", "", "Date", "2024-01-01"]],
        [["Name", "Date"], ["Mum", "2024-01-01"]],
        [["Name: Mum     Date: 2024-01-01"]],
    ],
)
def test_a_date_is_no_part_of_the_name(check, rows, top):
    assert check(as_xlsx(Mum=[*top, *rows[1:]])).json["winners"] == ["Mum"]


def test_tabs_that_only_list_the_rows_are_no_obstacle(check, rows):
    odds = [["Rolls", 1, 2, 3], *([row[0], 1, 2, 3] for row in rows[11:19])]
    notes = [row[:1] for row in rows[11:19] + rows[11:12]]
    result = check(as_xlsx(Odds=odds, Ann=rows, Notes=notes))
    assert result.status == 0
    assert result.json["players"] == [ANN]


def test_a_bonus_left_out_of_every_column_is_reported(check, rows):
    rows[20][2:] = rows[9][2:]
    assert len(found(check(as_csv(rows)))) == 11


def test_where_the_split_straights_score_comes_from(check, rows):
    rows = rows[:19]
    rows[15] = [cell.replace("35", "40") for cell in rows[15]]
    assert found(check(as_csv(rows))) == []
    assert len(found(check(as_csv(rows), "--rule", "split-score=35"))) == 10
    rows[15][1] = "Like 1-2-4-5-6"
    assert found(check(as_csv(rows))) == [("notice", None)]
    rows[15][2] = "35"
    assert len(found(check(as_csv(rows)))) == 9


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


UNUSABLE = {
    "no row for Fours": lambda rows: as_csv(rows[:6] + rows[7:]),
    "Fours twice": lambda rows: as_csv(rows[:7] + rows[6:]),
    "Chance twice": lambda rows: as_csv(rows + rows[18:19]),
    "11 score columns": lambda rows: as_csv([row[:6] + row[7:] for row in rows]),
    "13 score columns": lambda rows: as_csv([[*row, "13" if row is rows[2] else "0"] for row in rows]),
    "24 score columns": lambda rows: as_csv([[*row, "", *row[2:]] for row in rows]),
    "no row numbers its columns": lambda rows: as_csv(
        [[row[0], row[1].removeprefix("Score "), *row[2:13]] for row in rows[3:19]]
    ),
    "ordinary Yahtzee card": lambda rows: as_csv([row[:3] for row in rows[:15] + rows[16:]]),
    "no row for Ones": lambda rows: as_xlsx(Ann=rows, Ben=rows[:3] + rows[4:]),
    "neither a score sheet nor a table": lambda _: b"shopping,list\n",
    "no score grid": lambda _: b"Ones,3\nTwos,6\nThrees,9\nFours,12\n",
    "empty": lambda _: b"",
    "a PDF": lambda _: b"%PDF-1.4",
    "encrypted": lambda _: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "cut off": lambda rows: as_xlsx(Ann=rows)[:3000],
    "or damaged": lambda _: (SHEETS / "finished.xls").read_bytes()[:5000],
    "web page": lambda _: b"<html><table>",
    "limit of 10 MB": lambda _: b"," * 10_000_001,
    "limit of 30 MB": lambda _: zipped(**{"xl/workbook.xml": b" " * 30_000_001}),
    "limit of 50 tabs": lambda _: as_xlsx(**{f"T{number}": [] for number in range(51)}),
    "limit of 5,000 rows": lambda rows: as_csv(rows + [["note"]] * 5000),
    "limit of 2,000 characters": lambda rows: as_csv([*rows, ["x" * 2001]]),
    "100,000 filled cells": lambda _: zipped(**{"xl/worksheets/sheet1.xml": b"<f>1</f>" * 100_001}),
    "limit of 100,000 filled cells": lambda _: zipped(**{"xl/worksheets/sheet1.xml": b"<v>1</v>" * 100_001}),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_gets_one_sentence(run, tmp_path, home, rows, cause):
    (tmp_path / "sheet.xls").write_bytes(UNUSABLE[cause](rows))
    for command in ("check", "import"):
        result = run(command, "sheet.xls")
        assert result.status == 2
        assert result.out == ""
        assert len(result.err.splitlines()) == 1
        assert cause in result.err
    assert not home.exists()


def test_a_far_off_cell_does_no_harm(check, rows):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(Ann=rows)))
    book["Ann"]["XFD1048576"] = "stray"
    out = io.BytesIO()
    book.save(out)
    assert check(out.getvalue()).json["players"] == [ANN]


def test_a_wrong_dimension_tag_loses_nothing(check, rows):
    with zipfile.ZipFile(io.BytesIO(as_xlsx(Ann=rows))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert b'ref="A1:N23"' in parts["xl/worksheets/sheet1.xml"]
    shrunk = {name: part.replace(b'ref="A1:N23"', b'ref="A1:B2"') for name, part in parts.items()}
    assert check(zipped(**shrunk)).json["players"] == [ANN]


def test_a_tab_of_scores_with_no_labels_is_an_error(check, rows):
    assert found(check(as_xlsx(Ann=rows, Ben=[row[1:] for row in rows[2:]]))) == [("error", "B1")]


def test_a_template_tab_passes_quietly(check, rows):
    assert found(check(as_xlsx(Ann=rows, Template=[rows[2], *(row[:2] for row in rows[3:])]))) == []
