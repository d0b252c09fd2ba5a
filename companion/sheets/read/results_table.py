"""A table of results: a column for each player, pairs of a name and a score, or a row for each player."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, median
from typing import Literal, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import Problem, quote
from companion.rules.names import name_key
from companion.rules.words import listed
from companion.sheets.cells import Content, Tab, address, as_text, is_struck_out, tidy, whole_number
from companion.sheets.read.find.dates import read_date
from companion.sheets.read.find.results_columns import Table, find_table, total_in

_SUMMING_UP = re.compile(r"\b(?:totals?|sum|averages?|avg|means?|median|wins|best|worst|highest|lowest|records?)\b")
_NUMERIC_DATE = re.compile(r"(?<![-/.\d])(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?'?\d{2,4}\b")
_TIME = re.compile(r"\b(\d{1,2})(?::(\d\d)(?::\d\d)? ?([ap])?|() ?([ap])\.?m\b)")
_ABSENT = ("n/a", "na", "dnp", "absent")
#: A column whose numbers are this many times smaller than another's is a tally, and not a player's totals.
_TALLY = 8
#: What a column or a row may work out from the others.
_FIGURES: tuple[Callable[[Sequence[int]], float], ...] = (max, min, sum, fmean)


class Result(NamedTuple):
    day: Day
    totals: list[tuple[str, int]]
    #: House rules, as a table that `stats` wrote gives them.
    settings: Sequence[tuple[str, str]] = ()
    #: Where its date stands.
    file: str = ""
    cell: str | None = None
    minute: int = 0


class Unsure(NamedTuple):
    """Something that the table leaves open. Its answer is yes or no."""

    kind: Literal["column", "row", "day first"]
    message: str
    file: str
    cell: str
    #: Of an unclear date: with its month first, and with its day first.
    readings: tuple[Day, ...] = ()


class Results(NamedTuple):
    games: list[Result]
    #: An error is a row that could not be used.
    problems: list[Problem]
    unsure: list[Unsure]


class Told(NamedTuple):
    """What is known besides the table."""

    #: If any are given, the players are just these.
    players: Sequence[str] = ()
    #: People who have played before.
    known: Sequence[str] = ()
    answers: Mapping[Unsure, bool] = {}


def read_results(tabs: Sequence[Tab], file: str, told: Told) -> Results | None:
    """Read every tab that is a table of results, the oldest game first. None if there is no such tab."""
    results, passed_over = Results([], [], []), []
    for tab in tabs:
        place = tab.in_file(file, len(tabs))
        if table := None if tab.hidden else find_table(tab):
            while table:  # the headings may come again, perhaps in another order
                _Reading(table, place, told, results).read()
                table = find_table(tab, table.end)
        elif tab.rows:
            message = "This tab is hidden or has no results, and was passed over."
            passed_over.append(Problem("notice", "passed-over", message, place))
    if not any(results):
        return None
    games = results.games[:: -1 if results.games and results.games[0].day > results.games[-1].day else 1]
    # Games of one day keep their order only if their players do.
    names = list(dict.fromkeys(name for game in results.games for name, _ in game.totals))
    games = [game._replace(totals=sorted(game.totals, key=lambda each: names.index(each[0]))) for game in games]
    games.sort(key=lambda game: (game.day, game.minute))
    return Results(games, results.problems + passed_over, results.unsure)


class _Reading:
    def __init__(self, table: Table, file: str, told: Told, results: Results) -> None:
        self._table, self._file, self._told, self._results = table, file, told, results
        self._dates = {row: table.date_in(row) for row in table.rows}
        self._rows = [row for row in table.rows if not self._is_summing_up(row)]

    def read(self) -> None:
        table = self._table
        players = {} if table.pairs else {at: name for at, name in table.figures.items() if self._is_player(at, name)}
        used = {*players, *table.dates, *(column for pair in table.pairs for column in pair), *table.settings.values()}
        if unused := [quote(text) for at, text in table.headings.items() if at not in used and table.column(at)]:
            columns = f"column {unused[0]} is" if len(unused) == 1 else f"columns {listed(unused)} are"
            self._note("notice", table.heading, min(table.headings), f"The {columns} passed over, as no player's.")
        is_day_first, above = self._is_day_first(), dict[int, Result]()
        for row in table.rows:
            if not (scores := self._scores(row, players)):
                continue
            if row not in self._rows or not self._is_game(row, scores, list(above.values())):
                self._note("notice", row, table.dates[0], "This row is no game, and was passed over.")
            elif game := self._game(row, scores, is_day_first, above):
                above[row] = game
        self._results.games.extend(self._joined(above) if len(table.pairs) == 1 else above.values())

    def _note(self, severity: Literal["error", "notice"], row: int, column: int, message: str) -> None:
        code = "bad-row" if severity == "error" else "passed-over"
        self._results.problems.append(Problem(severity, code, message, self._file, None, address(row, column)))

    def _ask(
        self, kind: Literal["column", "row", "day first"], row: int, column: int, message: str, *readings: Day
    ) -> bool | None:
        unsure = Unsure(kind, message, self._file, address(row, column), readings)
        if unsure not in self._told.answers:
            self._results.unsure.append(unsure)
        return self._told.answers.get(unsure)

    def _is_summing_up(self, row: int) -> bool:
        """Whether a word such as Average stands for the row's date or name, or in a row that has no date."""
        table, written = self._table, self._dates[row]
        labels = [table.tab.at(row, name) for name, _ in table.pairs]
        labels += table.tab.rows[row].values() if written is None else [written]
        return any(isinstance(each, str) and _SUMMING_UP.search(tidy(each)) for each in labels) or (
            tidy(str(written or next(iter(table.tab.rows[row].values())))) in ("max", "min") and not table.pairs
        )

    def _numbers(self, column: int) -> dict[int, int]:
        return {row: total for row in self._rows if (total := total_in(self._table.tab.at(row, column)))}

    def _is_player(self, column: int, name: str) -> bool:
        table, numbers = self._table, self._numbers(column)
        if self._told.players:
            return name_key(name) in map(name_key, self._told.players)
        if table.is_ours:
            return True
        others = [self._numbers(at) for at in table.figures if at != column and table.is_name(at)]
        if not numbers or median(numbers.values()) * _TALLY < max(map(_usual, map(self._numbers, table.figures))):
            return False
        lines = {row: [each[row] for each in others if row in each] for row in numbers}
        is_worked_out = any(
            all(len(lines[row]) > 1 and abs(figure(lines[row]) - number) < 1 for row, number in numbers.items())
            for figure in _FIGURES
        )
        years = {row: read_date(self._dates[row] or "").day.parts[:1] for row in numbers}
        is_year = all(years[row] and abs(years[row][0] - number) <= 1 for row, number in numbers.items())
        if not table.is_name(column) and (is_worked_out or is_year or table.is_note(column)):
            return False
        is_plain = table.is_name(column) and not is_worked_out and not is_year
        if is_plain or name_key(name) in map(name_key, self._told.known):
            return True
        return bool(self._ask("column", table.heading, column, f"The column {quote(name)} may not be a player's."))

    def _scores(self, row: int, players: Mapping[int, str]) -> dict[int, str]:
        """Find the columns that hold a total in this row, and whose each is."""
        tab = self._table.tab
        named = {**players, **{score: as_text(tab.at(row, name) or "").strip() for name, score in self._table.pairs}}
        scores = {at: name for at, name in named.items() if not _is_absent(tab.at(row, at))}
        for _, column in self._table.pairs if row in self._rows else ():
            if named[column] and column not in scores and not _is_absent(named[column]):
                self._note("notice", row, column, f"{quote(named[column])} has no total here, and was passed over.")
        wanted = set(map(name_key, self._told.players or scores.values()))
        for column, name in scores.items():
            if name and name_key(name) not in wanted and row in self._rows:
                self._note("notice", row, column, f"{quote(name)} is not among the players, and was passed over.")
        return {at: name for at, name in scores.items() if not name or name_key(name) in wanted}

    def _is_game(self, row: int, scores: Mapping[int, str], above: Sequence[Result]) -> bool:
        """Ask about a row with only a year or a month for its date, if it seems to sum up the games above it."""
        day, cells = read_date(self._dates[row] or "").day, self._table.tab.rows[row]
        if day.is_exact or not day:
            return True
        totals = [dict(game.totals) for game in above if day.covers(game.day)]
        earlier = {at: [each[name] for each in totals if name in each] for at, name in scores.items()}
        is_worked_out = any(
            all(len(line) > 1 and abs(figure(line) - (total_in(cells[at]) or 0)) < 1 for at, line in earlier.items())
            for figure in _FIGURES
        )
        is_labelled = any(isinstance(cell, str) and _SUMMING_UP.match(tidy(cell)) for cell in cells.values())
        message = f"The row of {day} may sum up other games, and be none itself."
        return not (is_worked_out or is_labelled) or bool(self._ask("row", row, self._table.dates[0], message))

    def _is_day_first(self) -> bool | None:
        """Say how a date such as 3/4/2002 is meant, if other dates show that. Otherwise ask."""
        texts = {row: each for row, each in self._dates.items() if isinstance(each, str)}
        numeric = [found for each in texts.values() if (found := _NUMERIC_DATE.search(each))]
        orders = {group == 1 for found in numeric for group in (1, 2) if int(found[group]) > 12}
        unclear = {row: day for row, each in texts.items() if (day := read_date(each).unclear) and day.readings[1:]}
        if len(orders) == 1 or (row := next(iter(unclear), None)) is None:
            return next(iter(orders), None)
        message = f"The date {quote(texts[row])} may have its day first, or its month."
        return self._ask("day first", row, self._table.dates[0], message, *unclear[row].readings)

    def _game(
        self, row: int, scores: Mapping[int, str], is_day_first: bool | None, above: Mapping[int, Result]
    ) -> Result | None:
        table, written = self._table, self._dates[row]
        day, unclear = read_date(written or "", is_1904=table.tab.is_1904)
        if written is None:
            day = above[row - 1].day if len(table.pairs) == 1 and row - 1 in above else UNKNOWN
        if unclear and len(unclear.readings) > 1 and is_day_first is not None:
            number = int(next(_NUMERIC_DATE.finditer(unclear.text))[1 if is_day_first else 2])
            day = next(each for each in unclear.readings if each.parts[2] == number)
        totals = {at: total_in(table.tab.at(row, at)) for at in scores}
        faults = [(table.dates[0], _why_no_day(written, unclear.readings if unclear else ()))] if not day else []
        for column, name in scores.items():
            shown = quote(as_text(table.tab.at(row, column)))
            if totals[column] is None:
                faults.append((column, f"{shown} is no total for {name}. Write a whole number."))
            elif not name:
                faults.append((column, f"The total {shown} has no name beside it. Add one."))
        if faults:
            self._note("error", row, *faults[0])
            return None
        named = [(name, totals[at] or 0) for at, name in scores.items()]
        return Result(day, named, table.settings_in(row), self._file, address(row, table.dates[0]), self._minute(row))

    def _minute(self, row: int) -> int:
        table = self._table
        cells = [
            self._dates[row],
            *(table.tab.at(row, at) for at, text in table.headings.items() if tidy(text) == "time"),
        ]
        if isinstance(cells[0], float) and cells[0] % 1:
            return round(cells[0] % 1 * 24 * 60)
        if not (found := _TIME.search(" ".join(tidy(as_text(cell)) for cell in cells if cell))):
            return 0
        hour, half = int(found[1]), found[3] or found[5]
        return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + int(found[2] or 0)

    def _joined(self, rows: Mapping[int, Result]) -> Iterator[Result]:
        """Make games of a row for each player. Those of one date and number are one, until a name comes again."""
        games: dict[object, list[Result]] = {}
        for row, each in rows.items():
            same = games.setdefault((each.day, each.minute, self._table.number_in(row)), [])
            lacking = [
                game for game in same if name_key(each.totals[0][0]) not in (name_key(n) for n, _ in game.totals)
            ]
            # A table may list one game after another, or all of one player's games and then the next player's.
            if lacking and lacking[-1] is same[-1]:
                min(lacking, key=lambda game: len(game.totals)).totals.extend(each.totals)
            else:
                same.append(each)
        return (game for same in games.values() for game in same)


def _usual(numbers: Mapping[int, int]) -> float:
    return median(numbers.values()) if numbers else 0


def _is_absent(content: Content | None) -> bool:
    return content is None or is_struck_out(content) or whole_number(content) == 0 or tidy(str(content)) in _ABSENT


def _why_no_day(written: Content | None, readings: Sequence[Day]) -> str:
    if written is None:
        return "This row has totals and no date. Add one, if only the year, or clear the row."
    fault = f"may be {listed(readings, 'or')}" if readings else "can't be read"
    return f"The date {quote(as_text(written))} {fault}. Write it year first, as in 2002-08-23."
