"""Redraws the ready-made sheets in templates/ and samples/: python tools/ready_made.py"""

from io import BytesIO
from pathlib import Path

import openpyxl
import pypdf

from companion.record.store import GameFile
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.write.export import Options, render

ROOT = Path(__file__).parent.parent

FILES = {
    "templates/blank-letter.pdf": (None, Options("letter", with_rules=True, named=False)),
    "templates/blank-a4.pdf": (None, Options("a4", with_rules=True, named=False)),
    "templates/blank-workbook.xls": (None, Options(named=False)),
    "templates/blank-workbook.xlsx": (None, Options(named=False)),
    "samples/finished.pdf": ("finished", Options()),
    "samples/finished.xls": ("finished", Options()),
    "samples/unfinished.xlsx": ("unfinished", Options()),
}


def make(name):
    sample, options = FILES[name]
    if sample is None:
        return render(Game.new(["Player 1", "Player 2"], HouseRules()), Path(name), options)[0]
    record = GameFile(ROOT / "samples" / f"{sample}.mega").record
    return render(record.game, Path(name), options._replace(day=record.days[-1]))[0]


def essence(name, data):
    """What a file shows, apart from how one version of a library packs it."""
    if name.endswith(".pdf"):
        drawing = (b"re", b"m", b"l", b"rg", b"RG", b"w", b"Tm")
        return [
            (page.extract_text(), [str(step) for step in page.get_contents().operations if step[1] in drawing])
            for page in pypdf.PdfReader(BytesIO(data)).pages
        ]
    if name.endswith(".xlsx"):
        return [
            (
                [(cell.value, cell.fill.fgColor.rgb, cell.font.sz, cell.number_format) for row in tab for cell in row],
                [column.width for column in tab.column_dimensions.values()],
                [row.height for row in tab.row_dimensions.values()],
                [rule.formula1 for rule in tab.data_validations.dataValidation],
            )
            for tab in openpyxl.load_workbook(BytesIO(data))
        ]
    return data


if __name__ == "__main__":
    for name in FILES:
        (ROOT / name).write_bytes(make(name))
