"""What goes on the record book's poster: a page for each length of game."""

from collections.abc import Iterator

from companion.record.history.figures import Figures
from companion.record.people import person_key
from companion.rules.standing import DOT
from companion.rules.words import count, listed, signed
from companion.sheets.write.book_pdf import MOST_PEOPLE, Person, Poster, Tile, write_posters
from companion.sheets.write.pdf_canvas import printable
from companion.sheets.write.styles import Paper
from companion.table.record_book.book import Book, Chapter, is_usual
from companion.table.wording import record_book as words

_TITLE = "Our Mega Yahtzee Record Book"
_LATEST = 8
#: The foot of the page has room for the latest few remarks that are short, and that the font can print.
_REMARKS, _LONGEST_REMARK = 3, 100


def book_as_pdf(book: Book, paper: Paper) -> bytes:
    return write_posters([_poster(book, chapter) for chapter in book.chapters], paper)


def _poster(book: Book, chapter: Chapter) -> Poster:
    figures, games = chapter.figures, chapter.games
    regulars = sorted(figures["players"], key=lambda person: -person["games"])[:MOST_PEOPLE]
    people = [person for person in figures["players"] if person in regulars]
    notes = list(chapter.notes)
    if any(len(game.winners) > 1 for game in games):
        notes.append("A tie is a win for all who share it.")
    if others := len(figures["players"]) - len(people):
        notes.append(f"Not shown: {count(others, 'player')} with fewer games.")
    remarks = [f'"{text}" ({game.last_played.in_words})' for game in games for text in book.remarks.get(game.path, ())]
    notes += [remark for remark in remarks if len(remark) <= _LONGEST_REMARK and printable(remark) == remark][
        -_REMARKS:
    ]
    caption = [
        f"{count(len(games), 'game')} {book.scope}".strip(),
        words.period(next((game.last_played for game in games if game.last_played), ""), games[-1].last_played),
    ]
    return Poster(
        title=_TITLE,
        caption=DOT.join(caption if is_usual(book) else [chapter.title, *caption]),
        people=[
            _person(person, figures["years"], ink) for person, ink in zip(people, _inks(book, people), strict=True)
        ],
        tiles=list(_tiles(figures)),
        together=list(_together_tiles(figures["together"])),
        days=[game.last_played for game in games],
        rows=[row for row in words.figure_rows(people) if row[0].strip() not in ("Wins", "share of games")],
        latest=[(game.last_played.in_figures, words.standings(game)) for game in games[-_LATEST:]],
        notes=notes,
    )


def _inks(book: Book, people: list[Figures]) -> list[int]:
    """Give inks in the order in which people first played, so that no later game and no other page changes them."""
    ranks = [book.everyone.index(person_key(person["name"])) for person in people]
    spare = (ink for ink in range(MOST_PEOPLE) if ink not in ranks)
    return [rank if rank < MOST_PEOPLE else next(spare) for rank in ranks]


def _person(person: Figures, years: list[Figures], ink: int) -> Person:
    name = person["name"]
    wins = {year["year"]: each["wins"] for year in years for each in year["players"] if each["name"] == name}
    totals = {each["game"]: each["total"] for each in person["totals"]}
    return Person(name, person["wins"], totals, wins, f"{words.share_won(person)} of games", ink)


def _together_tiles(figures: Figures) -> Iterator[Tile]:
    if figures["games"]:
        yield Tile("Best together", str(figures["best_total"]), [words.when(figures["best_date"])])
    if figures["most_perfects"]:
        yield Tile("Perfects together", str(figures["perfects"]), [f"{figures['most_perfects']} in our best game"])
    if trend := words.trend(figures):
        yield Tile("Our average sheet", signed(trend[0]), [trend[1].removeprefix("went ")])


def _tiles(figures: Figures) -> Iterator[Tile]:
    best = max(person["best"] for person in figures["players"])
    holders = sorted(
        (each for each in figures["players"] if each["best"] == best), key=lambda each: each["best_date"] or ""
    )
    yield Tile("Best total", str(best), [listed(each["name"] for each in holders), words.when(holders[0]["best_date"])])
    for label, key in (("Biggest win", "biggest_win"), ("Closest game", "closest_game")):
        if contest := figures[key]:
            figure = f"by {contest['margin']}" if contest["margin"] else "a tie"
            top_two = contest | {"players": contest["players"][:2]}
            yield Tile(label, figure, [words.scores(top_two), words.when(contest["date"])])
    if streak := words.longest_streak(figures["players"]):
        wins, names, when = streak
        yield Tile("Longest streak", f"{wins} in a row", [names, when])
