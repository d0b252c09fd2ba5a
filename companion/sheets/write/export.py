"""From a game to the bytes of a sheet. Each format's library is imported only when it is wanted."""

from pathlib import Path
from typing import NamedTuple

from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.words import listed
from companion.sheets.layout import layout
from companion.sheets.write.styles import Paper
from companion.sheets.write.workbook import pages

SUFFIXES = (".pdf", ".xlsx", ".xls", ".csv")


class Options(NamedTuple):
    paper: Paper = "letter"
    with_rules: bool = False
    copies: int = 1
    day: str | None = None
    #: The one seat to write; and whether to write the names, or leave them to be filled in.
    seat: int | None = None
    named: bool = True
    #: What tells this game from others, for the code on a PDF's pages.
    game_mark: int = 0


def render(game: Game, out: Path, options: Options) -> tuple[bytes, list[str]]:
    """The file that `out`'s suffix asks for, and any notices about it."""
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise UnreadableError(f"End the name {out.name} with {listed(SUFFIXES, 'or')} to choose its format.")
    seats = range(len(game.players)) if options.seat is None else [options.seat]
    if suffix == ".pdf":
        from companion.sheets.page_code import PageCode
        from companion.sheets.write.pdf import write_pdf
        from companion.sheets.write.pdf_canvas import glyph_notices

        codes = [PageCode.blank(game.rules, options.paper)]
        if options.named:
            codes = [PageCode.of(game, seat, options.paper, options.day, options.game_mark) for seat in seats]
        return write_pdf(game, codes * options.copies, options.with_rules), glyph_notices(code.name for code in codes)

    asked_for_pages = options.with_rules or options.copies > 1
    notices = ["--with-rules and --copies are for a PDF, and were left out."] if asked_for_pages else []
    tabs = pages(game, options.day, options.named, seats)
    if suffix == ".csv":
        from companion.sheets.write.csv import write_csv

        return write_csv(tabs), notices
    if suffix == ".xls":
        from companion.sheets.write.xls import write_xls

        return write_xls(tabs, layout(game.rules).colours, options.paper), notices
    from companion.sheets.write.xlsx import write_xlsx

    return write_xlsx(tabs, layout(game.rules).colours, options.paper), notices
