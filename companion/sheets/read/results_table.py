"""A table of results: a column of dates, and a column of totals for each player."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

from companion.files.reading import decode, split_lines
from companion.rules.errors import Problem, quote
from companion.rules.hands import STANDARD_ROWS
from companion.rules.rows import squashed
from companion.rules.words import listed
from companion.sheets.cells import Content, Odd, Tab, address, is_struck_out, tidy, whole_number
from companion.sheets.read.find_dates import days_meant
from companion.sheets.read.formats import read_tabs
from companion.sheets.read.tabs import gather

_DATE = re.compile(r"(?:game )?(?:dates?|when|played|datum|day|month|year)(?: played| finished| started| of game)?")
_NO_PLAYER = re.compile(
    r".*\b(?:winners?|wins?|won|losers?|margin|diff|difference|lead|gap|notes?|comments?|remarks?|games?|combined|"
    r"sum|average|avg|mean|running|streak|perfects|yahtzees|zeros)\b.*|totals?|scores?|no|nr|number|where|place|"
    r"location|columns|house rules|\W*"
)
_SUMMING_UP = re.compile(r"\W*(?:grand )?(?:totals?|sum|average|avg|mean|wins|best|worst|highest|lowest|max|min)\b.*")
_SCORE_WORD = re.compile(r"(?i)(?:['\u2019]s)?[ _-]+\(?(?:total|score|points|pts)s?\)?\W*$")
_NUMERIC_DATE = re.compile(r"(?<![-/.\d])(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?'?\d{2,4}\b")
_ABSENT = ("n/a", "na", "dnp", "absent")
_ROW_NAMES = {squashed(row.key) for row in STANDARD_ROWS} | {squashed(row.label) for row in STANDARD_ROWS}
_HEADING_ROWS = 30
#: The years 1950 to 2099.
_EXCELS_FIRST_DAY, _EXCEL_DAYS = date(1899, 12, 30), range(18_264, 73_051)
#: A column whose numbers are this many times smaller than another's is a tally, and not a player's totals.
_TALLY = 8


class Result(NamedTuple):
    day: str
    totals: list[tuple[str, int]]
    #: House rules, as a table that `stats` wrote gives them.
    settings: list[tuple[str, str]]
    #: Where its date stands.
    file: str
    cell: str


class Results(NamedTuple):
    games: list[Result]
    #: An error is a row that could not be used.
    problems: list[Problem]


class _Table(NamedTuple):
    tab: Tab
    file: str
    heading: int
    date: int
    players: dict[int, str]
    #: The columns that have any other heading.
    others: dict[str, int]


def read_results(data: bytes, path: Path, encoding: str | None = None) -> Results | None:
    """Read every tab that is a table of results; None if there is none, or if this is a score sheet."""
    tabs = read_tabs(data, encoding)
    if any(sum(squashed(text) in _ROW_NAMES for _, _, text in tab.texts()) > 3 for tab in tabs):
        return None
    results, passed_over = Results([], []), []
    if [tab.name for tab in tabs] == [None]:
        guess = tabs[0].guessed_encoding
        if not _find_table(tabs[0], ""):
            tabs = _split_again(decode(data, encoding))
        if guess and tabs and (table := _find_table(tabs[0], "")) and not "".join(table.players.values()).isascii():
            message = f"The file's encoding is a guess, {guess}. If a name is misspelt, add --encoding."
            passed_over.append(Problem("notice", message, str(path)))
    for tab in tabs:
        file = f"{path} (tab {quote(tab.name)})" if tab.name and len(tabs) > 1 else str(path)
        if table := None if tab.hidden else _find_table(tab, file):
            _read_rows(_without_tallies(table, results), results)
        elif tab.rows:
            passed_over.append(Problem("notice", "This tab is hidden or has no results, and was passed over.", file))
    return results._replace(problems=results.problems + passed_over) if results.games or results.problems else None


def _split_again(text: str) -> list[Tab]:
    """Find the delimiter by the headings, since totals such as 3,446 can make a wrong one look right."""
    with suppress(csv.Error):
        for delimiter in ";\t,|":
            rows = csv.reader(split_lines(text), delimiter=delimiter, skipinitialspace=True)
            if _find_table(tab := gather(None, enumerate(rows)), ""):
                return [tab]
    return []


def _find_table(tab: Tab, file: str) -> _Table | None:
    for row in list(tab.rows)[:_HEADING_ROWS]:
        texts = {column: cell.strip() for column, cell in tab.rows[row].items() if isinstance(cell, str)}
        words = {column: tidy(text).rstrip(":.") for column, text in texts.items()}
        dates = sorted((column for column in words if _DATE.fullmatch(words[column])), key=lambda at: _vague(words[at]))
        named = [column for column in words if column not in dates and not _NO_PLAYER.fullmatch(words[column])]
        players = {column: _SCORE_WORD.sub("", texts[column]) for column in named if _numbers(tab, row, column)}
        if dates and players:
            return _Table(tab, file, row, dates[0], players, {words[at]: at for at in words if at not in players})
    return None


def _vague(heading: str) -> int:
    """Put a column of whole dates before one of years, and that before one of months or weekdays."""
    return {"year": 1, "month": 2, "day": 3}.get(heading, 0)


def _numbers(tab: Tab, heading: int, column: int) -> list[int]:
    cells = (cells.get(column) for row, cells in tab.rows.items() if row > heading)
    return [number for cell in cells if (number := whole_number(cell, thousands=True))]


def _without_tallies(table: _Table, results: Results) -> _Table:
    usual = {column: median(_numbers(table.tab, table.heading, column)) for column in table.players}
    tallies = [column for column in usual if usual[column] * _TALLY < max(usual.values())]
    if "columns" in table.others:  # games differ in length, and so may their totals
        return table
    for column in tallies:
        message = f"The column {quote(table.players[column])} has numbers too small for totals, and was passed over."
        results.problems.append(Problem("notice", message, table.file, None, address(table.heading, column)))
    return table._replace(players={column: name for column, name in table.players.items() if column not in tallies})


def _read_rows(table: _Table, results: Results) -> None:
    rows = {row: cells for row, cells in table.tab.rows.items() if row > table.heading}
    order = _order_of_dates([cells.get(table.date) for cells in rows.values()])
    for row, cells in rows.items():
        scores = {column: cells[column] for column in table.players if not _is_absent(cells.get(column))}
        written = cells.get(table.date)
        labels = [written] if written is not None else [cell for at, cell in cells.items() if at not in table.players]
        if written == table.tab.at(table.heading, table.date):  # the headings again, perhaps in another order
            rest = table.tab._replace(rows={at: rows[at] for at in rows if at >= row})
            table = _find_table(rest, table.file) or table
        elif scores and not any(isinstance(each, str) and _SUMMING_UP.fullmatch(tidy(each)) for each in labels):
            found = _read_row(table, row, scores, order)
            if isinstance(found, Problem):
                results.problems.append(found)
            else:
                results.games.append(found)


def _is_absent(content: Content | None) -> bool:
    return content is None or is_struck_out(content) or whole_number(content) == 0 or tidy(str(content)) in _ABSENT


def _order_of_dates(written: Sequence[Content | None]) -> int | None:
    """Say which number of a date such as 3/4/2002 is the day, 0 or 1, if the other dates bear that out."""
    numeric = [found for each in written if isinstance(each, str) and (found := _NUMERIC_DATE.search(each))]
    places = {place for found in numeric for place in (0, 1) if int(found[place + 1]) > 12}
    return places.pop() if len(places) == 1 else None


def _read_row(table: _Table, row: int, scores: dict[int, Content], order: int | None) -> Result | Problem:
    def error(column: int, message: str) -> Problem:
        return Problem("error", message, table.file, None, address(row, column))

    written = table.tab.at(row, table.date)
    if written is None:
        return error(table.date, "This row has totals and no date. Add one, if only the year, or clear the row.")
    days = _days(written)
    if order is not None and (numeric := _NUMERIC_DATE.search(_as_text(written))):
        days = tuple(day for day in days if int(day[-2:]) == int(numeric[order + 1]))
    if len(days) != 1:
        fault = f"may be {listed(days, 'or')}" if days else "can't be read"
        return error(table.date, f"The date {quote(_as_text(written))} {fault}. Write it year first, as in 2002-08-23.")
    totals = []
    for column, content in scores.items():
        if (total := whole_number(content, thousands=True)) is None:
            shown = quote(_as_text(content))
            return error(column, f"{shown} is no total for {table.players[column]}. Write a whole number.")
        totals.append((table.players[column], total))
    return Result(days[0], totals, _settings(table, row), table.file, address(row, table.date))


def _as_text(content: Content) -> str:
    return content.what if isinstance(content, Odd) else str(content).removesuffix(".0")


def _days(written: Content) -> tuple[str, ...]:
    """Give each day that a cell may mean. A number is a year, or a day as Excel counts them."""
    number = whole_number(written)
    if number in _EXCEL_DAYS:
        return ((_EXCELS_FIRST_DAY + timedelta(number or 0)).isoformat(),)
    text = tidy(_as_text(written))
    days = days_meant(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    return tuple(re.findall(r"^\D*(\d{4})\D*$", text)) if days is None else days


def _settings(table: _Table, row: int) -> list[tuple[str, str]]:
    columns, rules = (table.tab.at(row, table.others.get(key, -1)) for key in ("columns", "house rules"))
    pairs = [each.partition("=")[::2] for each in rules.split(";") if "=" in each] if isinstance(rules, str) else []
    return pairs if columns is None else [("columns", str(whole_number(columns))), *pairs]
