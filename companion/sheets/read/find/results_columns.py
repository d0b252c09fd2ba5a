"""Finding a table of results on a tab, and what its headings say of its columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.names import name_key
from companion.sheets.cells import Content, Tab, as_text, tidy, whole_number
from companion.sheets.read.find.dates import YEARS, days_meant
from companion.sheets.read.labels import row_labelled

_DATE = re.compile(r"(?:game )?(?:dates?|when|played|datum)(?: played| finished| started| of game|\W+time)?")
_NAME = re.compile(
    r"(?:player|name|p)s? ?(?:name|[1-8a-h]|one|two)?|(?:winner|loser|opponent|runner.up)(?: name)?|who|"
    r"(?:1st|2nd|3rd|4th|first|second|third|fourth)(?: place)?"
)
_SCORE = r"(?:totals?|scores?|points|pts|results?)"
_OWN_SCORE = re.compile(rf"(?i)(?:['\u2019]s)?[ _-]+\(?{_SCORE}\)?\W*$|^{_SCORE}(?: of| for)?[ _:-]+(?=\D)")
#: Words of a heading that is about the game, and surely no name.
_NOTE = re.compile(
    r"\b(?:winners?|losers?|margin|diff|difference|lead|gap|notes?|comments?|remarks?|games?|combined|average|avg|"
    r"running|cumulative|streak|perfects|yahtzees|zeros|number|where|place|location|columns|house rules|year)\b|^\W*$"
)
#: Words of a heading that is likelier about the game than a name.
_DOUBTFUL = re.compile(
    rf"\d|\b(?:{_SCORE}|wins?|won|winning|losing|lost|sum|mean|high\w*|low\w*|best|worst|top|records?|season|target|"
    r"par|goal|upper|lower|bonus|players?|no|nr|id|round|time|minutes|other|both|all|final|grand|previous|last|"
    r"so far|running|cumulative|to date)\b"
)
_GAME_NUMBER = re.compile(r"(?:game|match)? ?(?:no|nr|number|#|id)?")
_REMARK = re.compile(r"\s*(?:\(\D*\)|[-,]? [^\W\d_]\D*|[*!]+)$")
_OUR_HEADINGS = ["winner", "margin", "columns", "house rules"]
_HEADING_ROWS = 30


def total_in(content: Content | None) -> int | None:
    """Read a total, which may have a remark after it, as in "3466 (won)"."""
    return whole_number(_REMARK.sub("", content) if isinstance(content, str) else content, thousands=True)


class Table(NamedTuple):
    tab: Tab
    heading: int
    headings: dict[int, str]
    #: The rows below the headings, until those are repeated.
    rows: list[int]
    #: The column of dates; or those of the year, the month and the day.
    dates: Sequence[int] = ()
    #: The columns of numbers, with the name that each would be.
    figures: dict[int, str] = {}  # noqa: RUF012
    #: If the names stand in cells: each column of them, and the column of their scores.
    pairs: Sequence[tuple[int, int]] = ()

    @property
    def end(self) -> int:
        return self.rows[-1] + 1

    @property
    def is_ours(self) -> bool:
        return [tidy(text) for text in self.headings.values()][-4:] == _OUR_HEADINGS

    @property
    def settings(self) -> dict[str, int]:
        return {tidy(text): at for at, text in self.headings.items() if tidy(text) in _OUR_HEADINGS[2:]}

    def column(self, column: int) -> list[Content]:
        return [cell for row in self.rows if (cell := self.tab.at(row, column)) is not None]

    def headed(self, pattern: re.Pattern[str] | str) -> list[int]:
        return [at for at, text in self.headings.items() if re.fullmatch(pattern, tidy(text).rstrip(":."))]

    def is_note(self, column: int) -> bool:
        return bool(_NOTE.search(tidy(self.figures[column])))

    def is_name(self, column: int) -> bool:
        """Whether nothing in a heading speaks against its being somebody's name."""
        words = tidy(self.figures[column])
        return not (self.is_note(column) or _DOUBTFUL.search(words) or len(words.split()) > 3)

    def date_in(self, row: int) -> Content | None:
        year, *rest = (self.tab.at(row, column) for column in self.dates)
        if year is None or not rest or rest[0] is None:
            return year
        parts = [as_text(part) for part in (year, *rest) if part is not None]
        return "-".join(part.zfill(2) for part in parts) if parts[1].isdigit() else " ".join(parts[::-1])

    def number_in(self, row: int) -> tuple[Content | None, ...]:
        """Give the cells that number the row's game, if there are any."""
        return tuple(self.tab.at(row, column) for column in self.headed(_GAME_NUMBER))

    def settings_in(self, row: int) -> list[tuple[str, str]]:
        columns, rules = (self.tab.at(row, self.settings.get(key, -1)) for key in _OUR_HEADINGS[2:])
        pairs = [each.partition("=")[::2] for each in rules.split(";") if "=" in each] if isinstance(rules, str) else []
        return pairs if columns is None else [("columns", str(whole_number(columns))), *pairs]


def find_table(tab: Tab, start: int = 0) -> Table | None:
    """Find the first table from that row on. A score sheet is none."""
    if len({label for _, _, text in tab.texts() if len(text) > 3 and (label := row_labelled(text))}) > 3:
        return None
    rows = [row for row in tab.rows if row >= start]
    for place, row in enumerate(rows[:_HEADING_ROWS]):
        headings = {at: text.strip() for at, text in tab.rows[row].items() if isinstance(text, str)}
        if len(headings) < len(tab.rows[row]) or any(days_meant(text) for text in headings.values()):
            continue
        words, body = set(map(tidy, headings.values())), rows[place + 1 :]
        end = next((end for end, at in enumerate(body) if _repeats(words, [*tab.rows[at].values()])), len(body))
        table = _with_columns_sorted(Table(tab, row, headings, body[:end]))
        if table.dates and (table.pairs or any(not table.is_note(at) for at in table.figures) or table.is_ours):
            return table
    return None


def _repeats(headings: set[str], cells: Sequence[Content]) -> bool:
    return 2 * len(headings & {tidy(str(cell)) for cell in cells}) > len(headings) and not any(map(total_in, cells))


def _with_columns_sorted(table: Table) -> Table:
    """Sort the columns into dates, figures, and pairs of names and scores."""
    dates = _date_columns(table)
    figures = {
        at: text if table.is_ours else _OWN_SCORE.sub("", text)
        for at, text in list(table.headings.items())[: -4 if table.is_ours else None]
        if at not in (*dates, *table.settings.values()) and any(map(total_in, table.column(at)))
    }
    table = table._replace(dates=dates, figures=figures)
    names = [at for at in table.headed(_NAME) if at not in figures and table.column(at)]
    written = {name_key(str(cell)) for at in names for cell in table.column(at)}
    scores = [at for at in figures if re.search(rf"\b{_SCORE}(?:\b|\d)", tidy(table.headings[at]))]
    if not names or table.is_ours or written & set(map(name_key, figures.values())):
        return table
    beside = [(at, at + 1) for at in names if at + 1 in figures and not table.is_name(at + 1)]
    players = [at for at in names if at not in table.headed("winner")] if len(scores) < len(names) else names
    return table._replace(pairs=list(zip(players, scores, strict=True)) if len(players) == len(scores) else beside)


def _date_columns(table: Table) -> list[int]:
    def holds_dates(column: int) -> bool:
        cells = table.column(column)
        return 2 * sum(bool(days_meant(as_text(cell))) for cell in cells) > len(cells)

    columns = sorted({column for row in table.rows for column in table.tab.rows[row]})
    if whole := table.headed(_DATE) or [*filter(holds_dates, columns)]:
        return whole[:1]
    year, month, day = (table.headed(word)[:1] for word in ("year|season", "month", "day"))
    if year:
        return year + month + (day if month and all(map(whole_number, table.column(*day or [-1]))) else [])
    return [at for at in columns[:1] if at not in table.headings and {*map(whole_number, table.column(at))} <= {*YEARS}]
