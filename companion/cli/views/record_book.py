"""The record book, on the screen and as JSON."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from companion.cli.next_steps import next_step
from companion.cli.output import console, text
from companion.cli.views.chart import chart
from companion.record.history.figures import Figures
from companion.rules.words import count
from companion.table.record_book.book import Book, Chapter, is_usual, pooled_lengths
from companion.table.wording import record_book as words

_MEETINGS_SHOWN = 15


def book_lines(book: Book) -> list[str | Text]:
    games = f"{count(len(book.games), 'finished game')} {book.scope}".strip() + f", and {book.unfinished} under way."
    lines: list[str | Text] = [games, *words.wins(book.figures["players"]), *book.notes, *pooled_lengths(book)]
    for chapter in book.chapters:
        lines += ["", *[text(chapter.title, "bold underline")] * (not is_usual(book)), *_chapter(chapter)]
    return lines


def book_json(book: Book) -> Figures:
    return {
        "games": len(book.games),
        "unfinished": book.unfinished,
        **book.figures,
        "by_columns": [{"columns": each.columns, **each.figures} for each in book.chapters if len(book.chapters) > 1],
        "notes": [*pooled_lengths(book), *(note for each in book.chapters for note in each.notes), *book.notes],
    }


def _chapter(chapter: Chapter) -> Iterator[str | Text]:
    figures, people = chapter.figures, chapter.figures["players"]
    yield from chapter.notes
    meetings = sorted(figures["head_to_head"], key=lambda each: -sum(each["wins"]) - each["ties"])
    yield from (f"Head to head: {words.head_to_head(each)}" for each in meetings[:_MEETINGS_SHOWN])
    if len(meetings) > _MEETINGS_SHOWN:
        yield next_step(shell="For the other pairs, add --player NAME.", menu="The other pairs have met less often.")
    for label, key in (("Closest game", "closest_game"), ("Biggest win", "biggest_win")):
        if contest := figures[key]:
            yield f"{label}: {words.lead(contest)} ({contest['date']}: {words.scores(contest)})"
    if streak := words.longest_streak(people):
        wins, names, when = streak
        yield f"Longest streak: {names}, {wins} wins in a row" + (f" ({when})" if when else "")
    yield from words.streaks_going(people)
    yield ""
    yield from _table([["", *(each["name"] for each in people)], *words.figure_rows(people)])
    yield from (f"Zeros of {each['name']} end up in: {words.zero_rows(each)}" for each in people if each["zeros"])
    if len(figures["years"]) > 1:
        yield ""
        yield from (text("Year by year: wins, and the average total", "bold"), *_table(_year_rows(figures)))
    series = {person["name"]: {each["game"]: each["total"] for each in person["totals"]} for person in people}
    days = chapter.games[0].last_played, chapter.games[-1].last_played
    yield ""
    yield from (text("Totals, game by game", "bold"), *chart(series, *days))


def _year_rows(figures: Figures) -> list[list[str]]:
    names = [each["name"] for each in figures["players"]]
    rows = [["", *names]]
    for year in figures["years"]:
        cells = {each["name"]: f"{each['wins']}  {each['mean']:4.0f}" for each in year["players"]}
        rows.append([f"{year['year']}  {count(year['games'], 'game')}", *(cells.get(name, "-") for name in names)])
    return rows


def _table(rows: Sequence[Sequence[str]]) -> list[Text]:
    """Draw labelled rows under their headings. Columns that don't fit across go in another table below."""
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    blocks: list[list[int]] = [[]]
    for column in range(1, len(widths)):
        if blocks[-1] and sum(widths[each] for each in (0, *blocks[-1], column)) >= console().width:
            blocks.append([])
        blocks[-1].append(column)
    return [
        text(
            row[0].ljust(widths[0]) + "".join(" " * (widths[at] - cell_len(row[at])) + row[at] for at in block),
            "bold" if row is rows[0] else "",
        )
        for block in blocks
        for row in rows
    ]
