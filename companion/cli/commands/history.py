"""Listing the games, and showing the record book."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import ForceOption, JsonOption, PaperOption, PaperSize, file_to_write
from companion.cli.output import print_json, say, warn
from companion.cli.questions import say_paged
from companion.cli.views.history import gaps_as_json, say_games, warn_of_gaps
from companion.record.history.games import read_history


def games(json: JsonOption = False) -> None:
    """List finished and unfinished games, and say where they are kept.

    Example: companion games
    """
    say_games(read_history(), json)


def stats(
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this year, month or day on.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to the end of this one.")] = None,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this player's games.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a .pdf with charts, or a .xls, .xlsx or .csv of games.", callback=file_to_write
        ),
    ] = None,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Show the family's record book, or write it to a file.

    Example: companion stats --since 2002 --out records.pdf
    """
    from companion.cli.views.record_book import book_json, book_lines
    from companion.table.record_book.book import open_book

    history = read_history()
    book = open_book(history, since, until, player or ())
    warn_of_gaps(history)
    if json:
        print_json(book_json(book) | gaps_as_json(history))
    elif out is None:
        say_paged(*book_lines(book))
    if out is not None:
        from companion.table.record_book.files import write_book

        path, notices = write_book(book, out, paper.value, force)
        warn(*notices)
        say(f"Wrote {path.resolve()}", stderr=json)
