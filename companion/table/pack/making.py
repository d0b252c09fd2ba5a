"""Making the pack's zip. This loads the libraries that draw and write workbooks."""

import zipfile
from io import BytesIO
from pathlib import Path

from companion.record.home import HOUSE_RULES
from companion.record.house_rules_file import RuleSet, with_rules
from companion.rules.game import Game
from companion.sheets.write.booklet_pdf import write_booklet
from companion.sheets.write.export import Options, render
from companion.sheets.write.styles import Paper
from companion.table.pack.booklet import TITLE, booklet
from companion.table.pack.contents import BOOKLET, SHEETS, WORKBOOKS


def make_pack(shared: RuleSet, paper: Paper) -> tuple[bytes, list[str]]:
    """Give the zip, and any notices. The rules file is written afresh, so none of its comments leaves the house."""
    game = Game.new(["Player 1", "Player 2"], shared.rules)
    options = Options(paper, named=False)
    sheets, notices = render(game, Path(SHEETS), options._replace(with_rules=True, copies=2, own_rules=shared.own))
    files = {
        BOOKLET: write_booklet(TITLE, booklet(shared), paper),
        SHEETS: sheets,
        **{name: render(game, Path(name), options)[0] for name in WORKBOOKS},
        HOUSE_RULES: with_rules([], *shared).encode("utf-8"),
    }
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue(), notices
