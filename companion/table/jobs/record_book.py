"""The record book, on the screen and as a file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion.files.days import Day
from companion.record.history.games import History, read_history
from companion.table.jobs.printing import Form, form_field
from companion.table.record_book.book import Book, open_book
from companion.table.replies import Ask, Field, File, Link, Reply, Report, one_of
from companion.table.reports.games import gaps_as_json, gaps_in_words
from companion.table.reports.record_book import book_blocks, book_json
from companion.table.table import Table


def record_book(
    table: Table, since: str | None = None, until: str | None = None, players: Sequence[str] = ()
) -> Report:
    history = read_history()
    book = open_book(history, since, until, players)
    links = [Link("Add an old game's totals", partial(_ask_for_totals, table))]
    if any(game.is_over for game in history.counted):
        links.insert(0, Link("For a span of years, or one player", partial(_ask_for_scope, table, history)))
    if book.games:
        links.insert(0, Link("Make a copy to print or to keep", partial(_ask_for_copy, book)))
    data = book_json(book) | gaps_as_json(history)
    return Report("Record book", book_blocks(book), data, is_long=True, warnings=gaps_in_words(history), links=links)


def book_file(form: Form, since: str | None = None, until: str | None = None, players: Sequence[str] = ()) -> File:
    return _as_file(open_book(read_history(), since, until, players), form)


def _as_file(book: Book, form: Form) -> File:
    from companion.table.record_book.files import book_as_bytes

    data, notices = book_as_bytes(book, Path(form.name), form.paper)
    return File(f"Record book{form.suffix}", data, warnings=notices)


def _ask_for_copy(book: Book) -> Ask:
    return Ask("A copy of the record book", [form_field()], partial(_as_file, book), button="Make it")


def _ask_for_scope(table: Table, history: History) -> Ask:
    def read_year(typed: str) -> str | None:
        return Day.read(typed) if typed else None

    people: dict[str, object] = {name: [name] for name in history.people}
    fields = [
        Field("From which year?", read_year, hint="Leave it empty for the first"),
        Field("Up to which year?", read_year, hint="Leave it empty for the latest"),
        one_of("Whose games?", {"Everybody's games": []} | people),
    ]
    return Ask("A part of the record book", fields, partial(record_book, table), button="Show it")


def _ask_for_totals(table: Table) -> Reply:
    from companion.table.jobs.totals import ask_for_totals  # which loads all that reads files

    return ask_for_totals(table)
