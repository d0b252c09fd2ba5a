"""Each format and encoding that is read, and the name that each other kind of file is given."""

import io
import re
import struct
import sys
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

from companion.rules.shape import STANDARD
from companion.sheets.cells import NO_STORED_VALUE, Box, Odd
from companion.sheets.read.formats.by_content import read_tabs
from helpers import SHEETS, answer, libreoffice


def lines(name="Ann"):
    rows = ([row.label, *[25][: row.key == "full-house"]] for row in STANDARD.rows)
    return [["Name:", name], ["Row", *range(1, 13)], *rows]


def text_of(name):
    return "".join(",".join(map(str, line)) + "\r\n" for line in lines(name))


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


@pytest.fixture
def check(run, tmp_path):
    def check(data, *flags):
        (tmp_path / "sheet.dat").write_bytes(data)
        return run("check", "sheet.dat", "--json", *flags)

    return check


def totals(result):
    return {player["name"]: player["total"] for player in result.json["players"]}


def test_what_libreoffice_saves_reads_like_the_workbook(run, tmp_path):
    run("import", SHEETS / "finished.xls")
    run("export", "ours.xlsx")
    libreoffice("ods", ".", "ours.xlsx", SHEETS / "finished.xls")
    states = [run("check", name, "--json").json for name in ("ours.ods", "finished.ods")]
    assert states == [{"ok": True, "problems": [], **answer("full-game")}] * 2


def ods(rows, styles=""):
    content = f'<office:document-content>{styles}<table:table table:name="Ann" table:style-name="t">{rows}'
    return zipped({"content.xml": content + "</table:table></office:document-content>"})


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(attributes="", inside=""):
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


ODS_CELLS = {
    "runs": (ods_cell('office:value-type="float" office:value="25" table:number-columns-repeated="2"'), {0: 25, 1: 25}),
    "spaces": (
        ods_cell(inside='<text:p>Full<text:s text:c="2"/><text:span>House</text:span></text:p>'),
        {0: "Full  House"},
    ),
    "a comment": (
        ods_cell(inside="<office:annotation><text:p>9</text:p></office:annotation><text:p>8</text:p>"),
        {0: "8"},
    ),
    "a date": (ods_cell('office:value-type="date" office:date-value="2002-08-23"'), {0: Odd("the date 2002-08-23")}),
    "a bare formula": (ods_cell('table:formula="of:=1+1"'), {0: NO_STORED_VALUE}),
    "a formula that gave nothing": (ods_cell('table:formula="of:=T(0)"', "<text:p/>"), None),
}


@pytest.mark.parametrize("kind", ODS_CELLS)
def test_the_cells_of_an_ods(kind):
    cell, right = ODS_CELLS[kind]
    assert read_tabs(ods(ods_row(times=1_000_000) + ods_row(cell)))[0].rows.get(1_000_000) == right


def test_rows_that_an_ods_stores_as_one_run_are_each_read():
    def row(text, times):
        return ods_row(ods_cell(inside=f"<text:p>{text}</text:p>"), times=times)

    assert read_tabs(ods(row("0", 3) + row("50", 1)))[0].rows == {0: {0: "0"}, 1: {0: "0"}, 2: {0: "0"}, 3: {0: "50"}}


def test_an_ods_says_which_cells_are_merged():
    assert read_tabs(ods(ods_row(ods_cell(), ods_cell('table:number-columns-spanned="2"'))))[0].merged == (
        Box(0, 1, 0, 2),
    )


def test_an_ods_says_which_tabs_are_hidden():
    styles = '<style:style style:name="t"><style:table-properties table:display="false"/></style:style>'
    assert read_tabs(ods("", styles))[0].hidden


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_an_xls_says_which_cells_are_merged_on_each_tab():
    book = xlwt.Workbook()
    book.add_sheet("Ann")
    book.add_sheet("Ben").write_merge(3, 3, 1, 2, 25)
    assert [tab.merged for tab in read_tabs(saved(book))] == [(), (Box(3, 1, 3, 2),)]


def test_an_xls_whose_formula_gave_an_emoji_opens():
    book = xlwt.Workbook()
    book.add_sheet("Ann").write(0, 0, xlwt.Formula('"x"'))
    stream, text = book.get_biff_data(), "Ann \U0001f3b2".encode("utf-16-le")
    start = stream.index(b"\x03\x00\x00\x00\x00\x00\xff\xff") - 10  # the formula, with its stored value
    end = start + 4 + struct.unpack_from("<H", stream, start + 2)[0]
    stored = struct.pack("<HHHB", 0x207, len(text) + 3, len(text) // 2, 1) + text
    data = stream[: start + 10] + b"\0" + stream[start + 11 : end] + stored + stream[end:]
    assert read_tabs(data)[0].at(0, 0) == "Ann \U0001f3b2"


def test_a_sheet_of_excel_4_is_read(check):
    def record(kind, body):
        return struct.pack("<HH", kind, len(body)) + body

    def cell(row, column, value):
        place = struct.pack("<3H", row, column, 0)
        if isinstance(value, int):
            return record(0x203, place + struct.pack("<d", value))
        return record(0x204, place + struct.pack("<H", len(value)) + value.encode("ascii"))

    cells = b"".join(cell(row, column, value) for row, line in enumerate(lines()) for column, value in enumerate(line))
    assert totals(check(record(0x409, struct.pack("<3H", 0, 0x10, 0)) + cells + record(0x0A, b""))) == {"Ann": 25}


@pytest.fixture
def parts():
    book = openpyxl.Workbook()
    for line in [*lines(), ["Date:", date(2002, 8, 23)]]:
        book.active.append(line)
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everywhere(parts, old, new):
    assert [name for name, part in parts.items() if old in part] != []
    return {name: part.replace(old, new) for name, part in parts.items()}


EMPTY_ROWS = b"".join(b'<row r="%d" s="1"><c r="A%d" s="1"/></row>' % (row, row) for row in range(20, 2000))
XLSX_FORMS = {
    "parts at the root": lambda parts: {
        name.removeprefix("xl/") if "styles" not in name else name: part.replace(b"xl/", b"")
        for name, part in parts.items()
    },
    "strict": lambda parts: everywhere(
        parts, b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"
    ),
    "formatted empty rows": lambda parts: everywhere(parts, b"</sheetData>", EMPTY_ROWS + b"</sheetData>"),
    "cells with no address": lambda parts: {name: re.sub(rb'<c r="\w+"', b"<c", part) for name, part in parts.items()},
}


@pytest.mark.parametrize("form", XLSX_FORMS)
def test_an_xlsx_in_any_form_has_the_same_cells(parts, form):
    assert read_tabs(zipped(XLSX_FORMS[form](parts))) == read_tabs(zipped(parts))


def test_a_date_in_an_xlsx_is_told_by_its_style(parts):
    assert read_tabs(zipped(parts))[0].at(16, 1) == Odd("the date 2002-08-23")


def test_an_empty_cell_with_no_address_keeps_its_place(parts):
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'<c r="B11"', b'<c r="B11" s="0"/><c')
    assert read_tabs(zipped(parts))[0].rows[10] == {0: "Full House", 2: 25}


OTHER_KINDS = {
    "SYLK": b'ID;P\r\nC;Y1;X1;K"Ones"\r\nE\r\n',
    "no kind of file that can be read": b"\0\0\x02\0\x06\x04\x06\0",
    "Gnumeric": b"\x1f\x8b\x08\0",
    "Rich Text": b"{\\rtf1\\ansi",
    "XML Spreadsheet 2003": b'<?xml version="1.0"?>\n<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
    "web page": "<html><table>".encode("utf-16"),
    "link to a Google sheet": b'{"url": "", "doc_id": "1"}',
    ".xlsb": zipped({"xl/workbook.bin": ""}),
    "Word document": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "Apple Numbers": zipped({"Index/Document.iwa": ""}),
    "no spreadsheet": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}),
    "unpack it": zipped({"ann.xls": ""}),
    "encrypted": zipped({"content.xml": "", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    "cut off or damaged": ods("<table:table-row>"),
    "limit of 5,000 rows": ods(ods_row(ods_cell(inside="<text:p>1</text:p>"), times=1_000_000)),
    "line 17 is past the limit of 2,000": (text_of("Ann") + "x" * 2001).encode(),
}


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_a_file_that_is_not_read_is_named_for_what_it_is(check, kind):
    assert kind in check(OTHER_KINDS[kind]).err


NAMES = {
    "mac-roman": ["José", "Zoë", "François", "Jürgen", "Björn"],
    "windows-1250": ["Łukasz", "Paweł", "Jiří", "Dvořák", "Małgosia"],
    "windows-1251": ["Жанна", "Иван", "Ольга"],
    "windows-1252": ["Søren", "Muñoz", "Michèle", "Åsa"],
}


@pytest.mark.parametrize(("encoding", "name"), [(encoding, name) for encoding in NAMES for name in NAMES[encoding]])
def test_a_name_in_an_old_encoding_gets_a_notice_and_the_flag_settles_it(check, encoding, name):
    data = text_of(name).encode(encoding)
    assert "--encoding" in check(data).json["problems"][0]["message"]
    settled = check(data, "--encoding", encoding)
    assert list(totals(settled)) == [name]
    assert settled.json["problems"] == []


@pytest.mark.parametrize(("encoding", "ending"), [("windows-1252", "\r\n"), ("mac-roman", "\r")])
@pytest.mark.parametrize("name", ["Zoë", "Renée", "Jürgen", "Søren", "D\u2019Arcy"])
def test_a_western_name_is_guessed_rightly(check, encoding, ending, name):
    assert list(totals(check(text_of(name).replace("\r\n", ending).encode(encoding)))) == [name]


def test_a_guess_that_touches_no_name_gets_no_notice(check):
    assert check(f"Caf\u00e9 night\r\n{text_of('Ann')}".encode("windows-1252")).json["problems"] == []


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "no encoding"), ("base64", "no encoding"), ("utf-8", "not in utf-8")]
)
def test_an_encoding_that_does_not_fit_is_refused(check, encoding, cause):
    result = check(text_of("José").encode("mac-roman"), "--encoding", encoding)
    assert result.status == 2
    assert cause in result.err


def test_utf_16_that_is_cut_off_is_refused(check):
    assert "not in UTF-16" in check(text_of("Ann").encode("utf-16")[:-1]).err


@pytest.mark.parametrize("failure", ["ImportError", "RuntimeError"])
@pytest.mark.parametrize(("library", "file"), [("openpyxl", "half-played.xlsx"), ("xlrd", "finished.xls")])
def test_a_library_that_fails_to_load_is_not_blamed_on_the_file(run, monkeypatch, tmp_path, library, file, failure):
    (tmp_path / f"{library}.py").write_text(f"raise {failure}('the processor is too old')", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, library, raising=False)
    said = run("check", SHEETS / file).err
    assert f"{library} could not be loaded ({failure}: the processor is too old)" in said
    assert "damaged" not in said
