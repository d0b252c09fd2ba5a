"""From a game to the bytes of a sheet. Each format's library is imported only when it is wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.words import listed
from companion.sheets.write.csv import write_csv
from companion.sheets.write.styles import Paper
from companion.sheets.write.workbook import pages

SUFFIXES = (".pdf", ".xlsx", ".xls", ".csv")


class Options(NamedTuple):
    paper: Paper = "letter"
    with_rules: bool = False
    copies: int = 1
    day: Day = UNKNOWN
    #: The one seat to write; and whether to write the names, or leave them to be filled in.
    seat: int | None = None
    named: bool = True
    #: What tells this game from others, for the code on a PDF's pages.
    game_mark: int = 0
    #: The rules in the players' own words, for the rules card.
    own_rules: tuple[str, ...] = ()

    @property
    def pdf_only_notices(self) -> list[str]:
        """What to say when these options are given for a file that is no PDF."""
        asked_for_pages = self.with_rules or self.copies > 1
        return ["The rules card and copies are for a PDF, and were left out."] if asked_for_pages else []


def suffix_of(out: Path, suffixes: Sequence[str] = SUFFIXES) -> str:
    """Give the suffix that picks the file's format, or refuse a name that has none of these."""
    if out.suffix.lower() not in suffixes:
        raise UnreadableError(f"End the name {out.name} with {listed(suffixes, 'or')} to choose its format.")
    return out.suffix.lower()


def render(game: Game, out: Path, options: Options) -> tuple[bytes, list[str]]:
    """The file that `out`'s suffix asks for, and any notices about it."""
    suffix = suffix_of(out)
    seats = range(len(game.players)) if options.seat is None else [options.seat]
    notices = _without_sheets(game, seats)
    if suffix == ".pdf":
        data, about_names = _pdf(game, seats, options)
        return data, notices + about_names

    notices += options.pdf_only_notices
    tabs = pages(game, options.day, options.named, seats)
    if suffix == ".csv":
        return write_csv(tabs), notices
    if suffix == ".xls":
        from companion.sheets.write.xls import write_xls

        return write_xls(tabs, options.paper), notices
    from companion.sheets.write.xlsx import write_xlsx

    return write_xlsx(tabs, options.paper), notices


def _without_sheets(game: Game, seats: Sequence[int]) -> list[str]:
    """A notice for each player of whom only the total is known. If that leaves no sheet, the export is refused."""
    players = [game.players[seat] for seat in seats if game.players[seat].sheet.only_total is not None]
    if len(players) == len(seats):
        raise UnreadableError(
            f"Only the total is known for {listed(player.name for player in players)}, so there is no sheet to write. "
            "To copy the whole game, export it to a name that ends with .mega."
        )
    return [
        f"{player.name} has no sheet here, since only the total of {player.sheet.total} is known." for player in players
    ]


def _pdf(game: Game, seats: Sequence[int], options: Options) -> tuple[bytes, list[str]]:
    from companion.sheets.page_code import PageCode
    from companion.sheets.write.pdf import write_pdf
    from companion.sheets.write.pdf_canvas import glyph_notices

    codes = [PageCode.blank(game.rules, options.paper)]
    if options.named:
        with_sheets = [seat for seat in seats if game.players[seat].sheet.only_total is None]
        codes = [PageCode.of(game, seat, options.paper, options.day, options.game_mark) for seat in with_sheets]
    printed = [*(code.name for code in codes), *(options.own_rules if options.with_rules else ())]
    return write_pdf(game, codes * options.copies, options.with_rules, options.own_rules), glyph_notices(printed)
