"""The record book as a poster: who leads, the records, a chart of totals, and the years."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from companion.files.days import MONTHS, Day
from companion.rules.words import count
from companion.sheets.page_geometry import Box
from companion.sheets.write.line_chart import Axes, Series, draw_chart
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import RULE, Paper, Style

#: For each person, a strong ink and a pale one.
_INKS = (
    ("1B6CA8", "A9CBE8"),
    ("D2601A", "F3C4A4"),
    ("2E7D32", "B3D9B5"),
    ("7B3FA0", "D3BCE3"),
    ("B3265E", "EDB5CB"),
    ("5C6770", "C9CED2"),
)
MOST_PEOPLE = len(_INKS)
_DASHES = (0, 0, 4, 1, 8, 2)
_WHITE = "FFFFFF"
_GAP = 3.0
#: With more games than this, a line through every total would be a scribble.
_FEW_GAMES = 30
_MOST_YEARS = 12
_ROW = 4.5

_SMALL = Style(8, ink="grey", edges="")
_HEADING = Style(11, True, align="left", edges="")


class Person(NamedTuple):
    name: str
    wins: int
    #: By the game's number, from 1.
    totals: dict[int, int]
    wins_by_year: dict[int, int]
    #: Such as "60% of games".
    share: str
    #: Which of the inks is theirs, on every page.
    ink: int


class Tile(NamedTuple):
    label: str
    figure: str
    lines: Sequence[str]


class Poster(NamedTuple):
    title: str
    caption: str
    people: Sequence[Person]
    tiles: Sequence[Tile]
    #: Those for the table as a whole, with one line each.
    together: Sequence[Tile]
    #: Each game's date.
    days: Sequence[Day]
    #: A label and then a cell for each person. An indented label belongs to the one above.
    rows: Sequence[Sequence[str]]
    #: The latest games, each as a date and its scores.
    latest: Sequence[tuple[str, str]]
    notes: Sequence[str]


def write_posters(posters: Sequence[Poster], paper: Paper) -> bytes:
    pen = Pen(paper, posters[0].title)
    for poster in posters:
        _draw(pen, poster)
        pen.end_page()
    return pen.finish()


def _draw(pen: Pen, poster: Poster) -> None:
    _fill(pen, Box(0, 0, pen.width, 23), "green")
    pen.box(21, 2.5, pen.width - 42, 11, Style(25, True, edges=""), poster.title)
    pen.box(21, 14, pen.width - 42, 6, Style(11, edges=""), _dates_spelt(poster.caption))
    _die(pen, 5, 4.5, [(x, y) for x in (-1, 1) for y in (-1, 0, 1)])
    _die(pen, pen.width - 19, 4.5, [(-1, 1), (0, 0), (1, -1)])
    _wins(pen, poster.people, Box(0, 26, pen.width, 27))
    _tiles(pen, poster.tiles, Box(0, 57, pen.width, 29))
    notes = " ".join(poster.notes)
    foot = pen.height - (pen.scrap().paragraph(0, 0, pen.width, notes, 7.5) + 2 if notes else 0)
    lower = max(_ROW * (len(poster.rows) + 1) + 2, 52)
    top = 109 if poster.together else 90
    _together(pen, poster.together, Box(0, 89, pen.width, 17))
    _totals(pen, poster, Box(0, top, pen.width, foot - lower - top - 4))
    across = min(44 + 23 * len(poster.people), pen.width - 62)
    _figures(pen, poster, Box(0, foot - lower, across, lower))
    beside = Box(across + 7, foot - lower, pen.width - across - 7, lower)
    has_years = len({day.year for day in poster.days if day}) > 1 and any(person.wins for person in poster.people)
    (_years if has_years and len(poster.days) > len(poster.latest) else _latest)(pen, poster, beside)
    pen.paragraph(0, foot + 2, pen.width, notes, 7.5)


def _fill(pen: Pen, frame: Box, colour: str) -> None:
    pen.box(*frame, Style(fill=colour, edges=""))


def _die(pen: Pen, x: float, y: float, pips: Sequence[tuple[int, int]]) -> None:
    _fill(pen, Box(x, y, 14, 14), _WHITE)
    pen.line([(x + 7, y), (x + 14, y), (x + 14, y + 14), (x, y + 14), (x, y), (x + 7, y)], 1.6, "ink")
    for across, down in pips:
        pen.dot(x + 7 + 3.6 * across, y + 7 + 3.8 * down, 7.5, "ink")


def _wins(pen: Pen, people: Sequence[Person], frame: Box) -> None:
    """Draw each person's wins, over a bar that they share out."""
    width, everyone, x = frame.width / len(people), sum(person.wins for person in people), frame.x
    for place, person in enumerate(people):
        ink = _INKS[person.ink][0]
        number, noun = (person.wins, "win") if everyone else (len(person.totals), "game")
        pen.box(place * width, frame.y, width, 8, Style(16, True, ink, edges=""), person.name)
        tally = count(number, noun)
        pen.box(place * width + 1, frame.y + 7, width - 2, 11, Style(28, True, ink, edges=""), tally)
        pen.box(place * width, frame.y + 18, width, 4, Style(10, ink=ink, edges=""), person.share if everyone else "")
        if share := frame.width * (person.wins / everyone if everyone else 1 / len(people)):
            _fill(pen, Box(x, frame.bottom - 4, share, 4), ink)
            if x:
                _fill(pen, Box(x - 0.4, frame.bottom - 4.1, 0.8, 4.2), _WHITE)
            x += share


def _tiles(pen: Pen, tiles: Sequence[Tile], frame: Box) -> None:
    width = (frame.width + _GAP) / len(tiles) - _GAP
    for place, tile in enumerate(tiles):
        x = place * (width + _GAP)
        _fill(pen, Box(x, frame.y, width, frame.height), "pale" if place else "gold")
        pen.box(x, frame.y + 1.5, width, 5, Style(8.5, True, edges=""), tile.label.upper())
        pen.box(x, frame.y + 6.5, width, 11, Style(22, True, edges=""), tile.figure)
        for number, line in enumerate(tile.lines):
            pen.box(x, frame.y + 18 + 4.5 * number, width, 4.5, Style(9, edges=""), _dates_spelt(line))


def _together(pen: Pen, tiles: Sequence[Tile], frame: Box) -> None:
    for place, tile in enumerate(tiles):
        width = frame.width / len(tiles)
        _fill(pen, Box(place * width, frame.y, width + 0.1, frame.height), "green")
        pen.box(place * width, frame.y + 0.8, width, 4.5, Style(8.5, True, edges=""), tile.label.upper())
        pen.box(place * width, frame.y + 4.8, width, 7.5, Style(17, True, edges=""), tile.figure)
        pen.box(place * width, frame.y + 12, width, 4.5, Style(8.5, edges=""), _dates_spelt(tile.lines[0]))


def _totals(pen: Pen, poster: Poster, frame: Box) -> None:
    games = len(poster.days)
    window = max(games // 15, 5)
    how = "" if games <= _FEW_GAMES else f"A dot for each total, and a line for the average of {window} games"
    pen.box(-1, frame.y, frame.width, 6, _HEADING, "Totals, game by game")
    pen.box(1, frame.y, frame.width, 6, _SMALL._replace(align="right"), how)
    series = []
    for person in poster.people:
        ink, pale = _INKS[person.ink]
        series.append(Series(list(person.totals.items()), *((ink, 0, 5.5) if games <= _FEW_GAMES else (pale, 0, 3))))
    for person in poster.people:
        if points := list(person.totals.items()) if games <= _FEW_GAMES else _means(person.totals, window):
            series.append(Series(points, _INKS[person.ink][0], 1.6, dash=_DASHES[person.ink]))
    stretches = [each for each in _stretches(poster.days) if 20 * (each[1] - each[0] + 1) >= games]
    axes = Axes((0.5, games + 0.5), {(first + last) / 2: label for first, last, label in stretches} or None)
    figures = _figures_to_write(poster)
    plot = Box(frame.x, frame.y + 10, frame.width, frame.height - 11)
    spots = draw_chart(pen, plot, series, axes, [(game, total) for game, total, _, _ in figures])
    for (x, y), (_, total, ink, shift) in zip(spots, figures, strict=True):
        pen.dot(x, y, 5.5, ink)
        _fill(pen, Box(x - 4, y + shift + 0.4, 8, 3.2), _WHITE)  # so that no line strikes through the figure
        pen.box(x - 7, y + shift, 14, 4, Style(9, True, ink, edges=""), str(total))


def _figures_to_write(poster: Poster) -> list[tuple[int, int, str, float]]:
    """Pick each game's highest and lowest total if there is room, and otherwise only the best of all.

    Each is its game, the total, its ink, and how far below its dot it goes.
    """
    best = max(total for person in poster.people for total in person.totals.values())
    figures = []
    for game in range(1, len(poster.days) + 1):
        ranked = sorted((each.totals[game], each.ink) for each in poster.people if game in each.totals)
        if len(poster.days) <= 12:
            labels = [*((each, 1.2) for each in ranked[:-1][:1]), *((each, -5.2) for each in ranked[-1:])]
        else:
            labels = [(each, -5.2) for each in ranked[-1:] if each[0] == best]
        figures += [(game, total, _INKS[place][0], shift) for (total, place), shift in labels]
    return figures


def _means(totals: dict[int, int], window: int) -> list[tuple[float, float]]:
    games, points = list(totals), list(totals.values())
    runs = (slice(start, start + window) for start in range(len(games) - window + 1))
    return [(fmean(games[run]), fmean(points[run])) for run in runs]


def _dates_spelt(text: str) -> str:
    """Spell each date in a text as people say it: 23 Aug 2002, or Aug 2002."""

    def spelt(found: re.Match[str]) -> str:
        return f"{(found[3] or '').lstrip('0')} {MONTHS[int(found[2]) - 1][:3]} {found[1]}".strip()

    return re.sub(r"\b([0-9]{4})-(0[1-9]|1[0-2])(?:-([0-9]{2}))?\b", spelt, text)


def _stretches(days: Sequence[Day]) -> list[tuple[int, int, str]]:
    """Part the games by day if they are few, or else by year, or by month. Each part has its first and last game."""
    is_few, is_one_year = len(days) <= 10, days[0].year == days[-1].year
    labels = [day if is_few else day.month if is_one_year else day.year for day in days]
    starts = [at for at, label in enumerate(labels) if not at or is_few or label != labels[at - 1]]
    return [(start + 1, end, _dates_spelt(labels[start].in_figures)) for start, end in pairwise([*starts, len(days)])]


def _figures(pen: Pen, poster: Poster, frame: Box) -> None:
    label = min(44, frame.width * 0.45) if len(poster.people) < 4 else 38
    width = (frame.width - label) / len(poster.people)
    pen.box(-1, frame.y, label, 6, _HEADING, "The figures")
    for place, person in enumerate(poster.people):
        ink = _INKS[person.ink][0]
        pen.box(label + place * width, frame.y, width, 6, Style(10, True, ink, align="right", edges=""), person.name)
    for number, (words, *cells) in enumerate(poster.rows):
        y, indent = frame.y + 6.5 + number * _ROW, 3 * words.startswith(" ")
        look = Style(8.5, align="left", edges="")
        if not indent:
            pen.line([(0, y), (frame.width, y)], 0.3, RULE)
        pen.box(indent - 1, y, label - indent, _ROW, look, words.strip())
        for place, cell in enumerate(cells):
            pen.box(
                label + place * width, y, width, _ROW, look._replace(bold=not indent, align="right"), _dates_spelt(cell)
            )


def _years(pen: Pen, poster: Poster, frame: Box) -> None:
    """Draw a bar for each year, which the winners share."""
    years = sorted({int(day.year) for day in poster.days if day})
    shown = years[-_MOST_YEARS:]
    heading = "Wins, year by year" + f" (the last {len(shown)})" * (shown != years)
    pen.box(frame.x - 1, frame.y, frame.width, 6, _HEADING, heading)
    most = max(sum(person.wins_by_year.get(year, 0) for person in poster.people) for year in shown) or 1
    height = min((frame.height - 6.5) / len(shown), 13)
    for number, year in enumerate(shown):
        x, y = frame.x + 11, frame.y + 7.5 + number * height
        pen.box(frame.x - 1, y, 12, height * 0.75, Style(9, True, align="left", edges=""), str(year))
        for person in poster.people:
            wins, ink = person.wins_by_year.get(year, 0), _INKS[person.ink][0]
            if width := (frame.width - 11) * wins / most:
                _fill(pen, Box(x, y, max(width - 0.4, 0.2), height * 0.75), ink)
                if width > 2 * len(str(wins)):
                    pen.box(x - 2.2, y, width + 4, height * 0.75, Style(9, True, _WHITE, edges=""), str(wins))
            x += width


def _latest(pen: Pen, poster: Poster, frame: Box) -> None:
    is_all = len(poster.latest) == len(poster.days)
    pen.box(frame.x - 1, frame.y, frame.width, 6, _HEADING, "The games" if is_all else "The latest games")
    height = min((frame.height - 6.5) / len(poster.latest), 2 * _ROW)
    for number, (day, scores) in enumerate(poster.latest):
        y = frame.y + 6.5 + number * height
        pen.line([(frame.x, y), (frame.right, y)], 0.3, RULE)
        pen.box(frame.x - 1, y, 20, height, _SMALL._replace(align="left"), _dates_spelt(day))
        pen.wrapped_box(frame.x + 19, y, frame.width - 18, height, Style(9.5, align="left", edges=""), scores)
