"""What it costs to check a sheet that is bloated, or as large as the limits allow, beside a usual one."""

import zipfile
from pathlib import Path

import xlwt

from benchmarks.timing import SAMPLES, companion, peak, seconds

USUAL = SAMPLES / "unfinished.xlsx"
SHEET = "xl/worksheets/sheet1.xml"


def _with(name, part, end, extra):
    """The usual workbook, with `extra` put in before `end` in one of its parts."""
    with zipfile.ZipFile(USUAL) as old, zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, old.read(each).replace(end, extra + end) if each == part else old.read(each))
    return name


def _empty_rows(cells):
    letters = "ABCDEFGHIJKLMN"[:cells]
    rows = (
        f'<row r="{row}" s="1" customFormat="1">' + "".join(f'<c r="{at}{row}" s="1"/>' for at in letters) + "</row>"
        for row in range(100, 65_537)
    )
    return "".join(rows).encode()


def _formatted_xls(name):
    from companion.sheets.read.formats.by_content import read_tabs

    book, border = xlwt.Workbook(), xlwt.easyxf("borders: top thin")
    for tab in read_tabs((SAMPLES / "finished.xls").read_bytes()):
        sheet = book.add_sheet(tab.name)
        for row, cells in tab.rows.items():
            for column, content in cells.items():
                sheet.write(row, column, content)
    for row in range(100, 65_536):
        sheet.write(row, 0, None, border)
    book.save(name)
    return name


def bloated_sheets(rounds=5):
    style = b'<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"><alignment indent="1"/></xf>'
    notes = "".join(
        f'<row r="{row}">'
        + "".join(f'<c r="{at}{row}"><v>{row + 500}</v></c>' for at in "ABCDEFGHIJKLMNOPQRST")
        + "</row>"
        for row in range(100, 4_900)
    )
    files = {
        "60,000 styles": _with("styles.xlsx", "xl/styles.xml", b"</cellXfs>", style * 60_000),
        "65,536 formatted empty rows": _with("rows.xlsx", SHEET, b"</sheetData>", _empty_rows(1)),
        "the same with 14 formatted cells each": _with("cells.xlsx", SHEET, b"</sheetData>", _empty_rows(14)),
        "65,536 formatted empty rows in an .xls": _formatted_xls("rows.xls"),
        "96,000 other numbers": _with("numbers.xlsx", SHEET, b"</sheetData>", notes.encode()),
    }
    usual, *others = seconds(*(companion("check", file) for file in (USUAL, *files.values())), rounds=rounds)
    print(f"check of a usual workbook: {usual:.2f} s, {peak(companion('check', USUAL))}")
    for (what, file), taken in zip(files.items(), others, strict=True):
        size = Path(file).stat().st_size // 1000
        print(f"with {what} ({size} KB): {taken / usual:.1f} times that, {peak(companion('check', file))}")
