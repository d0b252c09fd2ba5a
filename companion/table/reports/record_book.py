"""What goes into the record book."""

from collections.abc import Iterator

from companion.record.history.figures import Figures
from companion.rules.words import count
from companion.table.blocks import Block, Chart, Gap, Grid, Heading, texts
from companion.table.record_book.book import Book, Chapter, is_usual, pooled_lengths
from companion.table.wording import record_book as words

_MEETINGS_SHOWN = 15


def book_blocks(book: Book) -> list[Block]:
    games = f"{count(len(book.games), 'finished game')} {book.scope}".strip() + f", and {book.unfinished} under way."
    blocks = texts(games, *words.wins(book.figures["players"]), *book.notes, *pooled_lengths(book))
    for chapter in book.chapters:
        blocks.append(Gap())
        if not is_usual(book):
            blocks.append(Heading(chapter.title))
        blocks += [*texts(*_sentences(chapter)), *_tables_and_chart(chapter), *_together(chapter)]
    if book.remarks:
        blocks += [
            Gap(),
            Heading("Remarks"),
            *texts(*(f"{day.in_figures}: {text}" for day, text in book.dated_remarks)),
        ]
    return blocks


def book_json(book: Book) -> Figures:
    return {
        "games": len(book.games),
        "unfinished": book.unfinished,
        **book.figures,
        "remarks": [{"date": day or None, "text": text} for day, text in book.dated_remarks],
        "by_columns": [{"columns": each.columns, **each.figures} for each in book.chapters if len(book.chapters) > 1],
        "notes": [*pooled_lengths(book), *(note for each in book.chapters for note in each.notes), *book.notes],
    }


def _sentences(chapter: Chapter) -> Iterator[str]:
    figures, people = chapter.figures, chapter.figures["players"]
    yield from chapter.notes
    meetings = sorted(figures["head_to_head"], key=lambda each: -sum(each["wins"]) - each["ties"])
    yield from (f"Head to head: {words.head_to_head(each)}" for each in meetings[:_MEETINGS_SHOWN])
    if len(meetings) > _MEETINGS_SHOWN:
        yield "The other pairs have met less often. They are in the book for one player."
    for label, key in (("Closest game", "closest_game"), ("Biggest win", "biggest_win")):
        if contest := figures[key]:
            yield f"{label}: {words.lead(contest)} ({words.when(contest['date'])}: {words.scores(contest)})"
    if streak := words.longest_streak(people):
        wins, names, when = streak
        yield f"Longest streak: {names}, {wins} wins in a row" + (f" ({when})" if when else "")
    yield from words.streaks_going(people)


def _tables_and_chart(chapter: Chapter) -> Iterator[Block]:
    figures, people = chapter.figures, chapter.figures["players"]
    yield Gap()
    yield Grid([["", *(person["name"] for person in people)], *words.figure_rows(people)])
    with_zeros = (person for person in people if person["zeros"])
    yield from texts(*(f"Zeros of {person['name']} end up in: {words.zero_rows(person)}" for person in with_zeros))
    if len(figures["years"]) > 1:
        yield from (Gap(), Heading("Year by year: wins, and the average total"), Grid(_year_rows(figures)))
    series = {person["name"]: {total["game"]: total["total"] for total in person["totals"]} for person in people}
    yield Gap()
    ends = chapter.games[0].last_played.in_figures, chapter.games[-1].last_played.in_figures
    yield Chart("Totals, game by game", series, ends)


def _together(chapter: Chapter) -> Iterator[Block]:
    figures = chapter.figures["together"]
    if lines := words.together(figures):
        yield from (Gap(), Heading("Together"), *texts(*lines))
    if len(figures["years"]) > 1:
        rows = [
            [str(year["year"]), str(year["games"]), f"{year['mean']:.0f}", str(year["best_total"])]
            for year in figures["years"]
        ]
        yield Grid([["", "Games", "Average sheet", "Best combined"], *rows])


def _year_rows(figures: Figures) -> list[list[str]]:
    names = [each["name"] for each in figures["players"]]
    rows = [["", *names]]
    for year in figures["years"]:
        cells = {each["name"]: f"{each['wins']}  {each['mean']:4.0f}" for each in year["players"]}
        rows.append([f"{year['year']}  {count(year['games'], 'game')}", *(cells.get(name, "-") for name in names)])
    return rows
