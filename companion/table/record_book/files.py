"""The record book as a file: a poster, or a table with a row for each game."""

from pathlib import Path

from companion.record.history.figures import careers, finishers, margin
from companion.rules.errors import Remedy, UnreadableError
from companion.rules.words import listed
from companion.sheets.write.plain_table import Rows, table_as_csv, table_as_xls, table_as_xlsx
from companion.sheets.write.styles import Paper
from companion.table.record_book.book import Book

_SUFFIXES = (".pdf", ".xls", ".xlsx", ".csv")
_TAB = "Games"
_OTHER_HEADINGS = ("Winner", "Margin", "Columns", "House rules", "Notes")
#: Excel 2002 has 256 columns, and six are not for players.
_MOST_COLUMNS = 250


def book_as_bytes(book: Book, out: Path, paper: Paper) -> tuple[bytes, list[str]]:
    """Give the file that the name's suffix asks for, and any notices."""
    suffix = out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise UnreadableError(f"End the name {out.name} with {listed(_SUFFIXES, 'or')} to choose its format.")
    if not book.games:
        raise UnreadableError(f"There is no finished game {book.scope}".strip() + ", so there is nothing to write.")
    notices = list(book.notes)
    if suffix == ".pdf":
        from companion.sheets.write.pdf_canvas import glyph_notices
        from companion.table.record_book.poster import book_as_pdf

        data = book_as_pdf(book, paper)
        notices += glyph_notices(person["name"] for person in book.figures["players"])
    elif suffix == ".csv":
        data = table_as_csv(_rows(book))
    else:
        data = (table_as_xls if suffix == ".xls" else table_as_xlsx)(_rows(book), _TAB)
    return data, notices


def _rows(book: Book) -> Rows:
    """Lay the games out as `import` reads a table of results."""
    people = {key: career[-1].score.name for key, career in careers(book.games).items()}
    if len(people) > _MOST_COLUMNS:
        raise UnreadableError(
            f"A table has room for {_MOST_COLUMNS} players.", remedy=Remedy("Choose some games with {}.", "player")
        )
    rows: list[list[str | int | None]] = [["Date", *people.values(), *_OTHER_HEADINGS]]
    for game in book.games:
        scores = finishers(game)
        totals = [scores[key].total if key in scores else None for key in people]
        winners = [people[key] for key, score in scores.items() if score.name in game.winners and len(game.players) > 1]
        rules = "; ".join(game.scoring)
        notes = "\n".join(book.remarks.get(game.path, ()))
        others: list[str | int | None] = [
            listed(winners) or None,
            margin(game),
            game.columns,
            rules or None,
            notes or None,
        ]
        rows.append([game.last_played.in_figures, *totals, *others])
    return rows
