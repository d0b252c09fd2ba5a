"""Reading a table's rows by the roles of its columns. A row gives a game, a game in doubt, or a problem."""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from companion.files.days import UNDATED, UNKNOWN, Day
from companion.rules.errors import Problem, Remedy, quote
from companion.rules.names import name_key
from companion.rules.words import listed
from companion.sheets.cells import Content, address, as_text, is_struck_out, tidy, unguarded, whole_number
from companion.sheets.check.written_sheet import UnclearDay
from companion.sheets.read.find.dates import Dated, read_date
from companion.sheets.read.results.roles import Kind, Roles, columns_for
from companion.sheets.read.results.tables import Table, is_absent, letter_of, total_in

SUMMING_UP = re.compile(r"\b(?:totals?|sum|averages?|avg|means?|median|wins|best|worst|highest|lowest|records?)\b")
OUR_GAME = r"(?:mega\W*)?ya?h?tz[ei]+y?|mega"
#: What a column or a row may work out from the others.
FIGURES: tuple[Callable[[Sequence[int]], float], ...] = (max, min, sum, fmean)
_NUMERIC_DATE = re.compile(r"(?<![-/.\d])(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?'?\d{2,4}\b")
_TIME = re.compile(r"\b(\d{1,2})(?::(\d\d)(?::\d\d)? ?([ap])?|() ?([ap])\.?m\b)")
_GAME_NUMBER = re.compile(r"(?:game|match|no|nr|g)?[\W\d]*(?:st|nd|rd|th|[a-z])?")


class Doubt(NamedTuple):
    """Why a row that can be read may still be no game to save."""

    message: str
    remedy: Remedy | None = None


class Result(NamedTuple):
    day: Day
    totals: list[tuple[str, int]]
    #: House rules, as a table that the record book wrote gives them.
    settings: Sequence[tuple[str, str]] = ()
    #: Where its row begins.
    file: str = ""
    cell: str | None = None
    minute: int = 0
    remarks: tuple[str, ...] = ()
    #: What the table gives as its winner.
    winners: tuple[str, ...] = ()
    doubt: Doubt | None = None


class Results(NamedTuple):
    games: list[Result]
    #: An error is a row that could not be used.
    problems: list[Problem]


def day_in(table: Table, row: int, dates: Sequence[int]) -> Dated:
    return read_date(_written_date(table, row, dates) or "", (row, next(iter(dates), 0)), table.tab.is_1904)


def _written_date(table: Table, row: int, dates: Sequence[int]) -> Content | None:
    """Give a row's date, which may stand in a column each for its year, its month and its day."""
    cells = [table.tab.at(row, column) for column in _year_first(table, dates)]
    if len(cells) < 2 or None in cells[:2]:
        return next(iter(cells), None)
    parts = [as_text(cell) for cell in cells if cell is not None]
    return "-".join(part.zfill(2) for part in parts) if parts[1].isdigit() else " ".join(parts[::-1])


def _year_first(table: Table, dates: Sequence[int]) -> list[int]:
    order = {"month": 1, "day": 2}
    return sorted(dates, key=lambda column: order.get(tidy(table.headings[column]).rstrip(":."), 0))


def find_day_order(table: Table, roles: Roles) -> bool | UnclearDay | None:
    """Say whether dates such as 3/4/2002 have their day first, if others show that. Or give one to ask about."""
    dates = columns_for(roles, Kind.DATE)
    texts = (as_text(_written_date(table, row, dates)) for row in table.rows)
    numeric = [*filter(None, map(_NUMERIC_DATE.search, texts))]
    orders = {group == 1 for found in numeric for group in (1, 2) if int(found[group]) > 12}
    if len(orders) == 1:
        return orders.pop()
    unclear = filter(None, (day_in(table, row, dates).unclear for row in table.rows))
    return next((day for day in unclear if len(day.readings) > 1), None)


def read_rows(table: Table, roles: Roles, file: str, is_day_first: bool | None, players: Sequence[str]) -> Results:
    """Read every row. If `players` are given, anybody else is passed over."""
    return _Reading(table, roles, file, is_day_first).read(players)


def oldest_first(games: Sequence[Result]) -> list[Result]:
    """Sort games by date. Those of one day keep their order, from the bottom up if the newest is at the top."""
    # Their files' names number them only if their players are in one order.
    names = {name: None for game in games for name, _ in game.totals}
    seats = {name: seat for seat, name in enumerate(names)}
    dated = [game.day for game in games if game.day]
    in_order = games[::-1] if dated and dated[0] > dated[-1] else games
    seated = (game._replace(totals=sorted(game.totals, key=lambda total: seats[total[0]])) for game in in_order)
    return sorted(seated, key=lambda game: (game.day, game.minute))


class _BadRowError(Exception):
    def __init__(self, column: int, message: str) -> None:
        self.column, self.message = column, message


class _Reading:
    def __init__(self, table: Table, roles: Roles, file: str, is_day_first: bool | None) -> None:
        self._table, self._roles, self._file, self._is_day_first = table, roles, file, is_day_first
        self._dates = columns_for(roles, Kind.DATE)
        self._first = next(iter(self._dates or table.headings))
        self._by_letter = {letter_of(column): column for column in roles}
        self._totals = columns_for(roles, Kind.TOTAL, Kind.SCORE, Kind.LOSING)
        self._is_row_per_player = len(self._totals) == 1 and roles[self._totals[0]].kind is Kind.SCORE
        self._games: dict[int, Result] = {}
        #: The day and the number of each row that could not be used.
        self._spoilt: set[object] = set()
        self._problems: list[Problem] = []

    def read(self, players: Sequence[str]) -> Results:
        for row in self._table.rows:
            self._take(row)
        games = map(self._witnessed, self._joined() if self._is_row_per_player else self._games.values())
        kept = [self._with_only(players, game) for game in games] if players else list(games)
        return Results([game for game in kept if game.totals], self._problems)

    def _take(self, row: int) -> None:
        has_totals = not all(is_absent(self._table.tab.at(row, column)) for column in self._totals)
        if self._is_summing_up(row):
            if has_totals:
                self._note("notice", address(row, self._first), "This row is no game, and was passed over.")
            return
        try:
            if has_totals or self._texts(row, Kind.NAME, Kind.WINNER):
                self._games[row] = self._read_game(row)
        except _BadRowError as bad:
            self._spoilt.add(self._game_key(row))
            self._note("error", address(row, bad.column), bad.message)

    def _note(self, severity: Literal["error", "notice"], cell: str | None, message: str) -> None:
        code = "bad-row" if severity == "error" else "passed-over"
        self._problems.append(Problem(severity, code, message, self._file, None, cell))

    def _texts(self, row: int, *kinds: Kind) -> list[str]:
        cells = (self._table.tab.at(row, column) for column in columns_for(self._roles, *kinds))
        return [as_text(cell).strip() for cell in cells if cell is not None and not is_struck_out(cell)]

    def _is_summing_up(self, row: int) -> bool:
        """Whether a word such as Average stands for the row's date or name, or in a row that has no date."""
        written = _written_date(self._table, row, self._dates)
        others = (Kind.GAME, Kind.NOTHING, Kind.REMARK) if self._dates else (Kind.GAME, Kind.NOTHING)
        labels = self._texts(row, *others) if written is None else [as_text(written)]
        if any(tidy(label) in ("max", "min") for label in labels):
            return True
        return any(SUMMING_UP.search(tidy(label)) for label in (*labels, *self._texts(row, Kind.NAME)))

    def _read_game(self, row: int) -> Result:
        totals, day = self._read_totals(row), self._read_day(row)
        remarks = tuple(line for text in self._texts(row, Kind.REMARK) for line in unguarded(text).splitlines())
        cell, winners = address(row, self._first), tuple(self._texts(row, Kind.WINNER))
        game = Result(day, totals, self._settings(row), self._file, cell, self._minute(row), remarks, winners)
        doubt = self._other_game(row) or self._lost_total(row, game) or self._sum_of_others(row, game)
        return game._replace(doubt=doubt)

    def _read_totals(self, row: int) -> list[tuple[str, int]]:
        totals = []
        for column in self._totals:
            if is_absent(cell := self._table.tab.at(row, column)):
                continue
            name, shown = self._owner(row, column), quote(as_text(cell))
            if not name:
                raise _BadRowError(column, f"The total {shown} has no one name to go with it. Add one.")
            if (total := total_in(cell)) is None:
                raise _BadRowError(column, f"{shown} is no total for {name}. Write a whole number.")
            totals.append((name, total))
        if not totals:
            raise _BadRowError(self._totals[0], "This row has names and no totals. Add them, or clear the row.")
        return totals

    def _owner(self, row: int, column: int) -> str:
        role = self._roles[column]
        if role.kind is Kind.TOTAL:
            return role.of
        if role.kind is Kind.SCORE:
            return as_text(self._table.tab.at(row, self._by_letter[role.of])).strip()
        winners = [*map(name_key, self._texts(row, Kind.WINNER))]
        losers = [name for name in self._texts(row, Kind.NAME) if name_key(name) not in winners]
        return losers[0] if len(losers) == 1 else ""

    def _read_day(self, row: int) -> Day:
        written = _written_date(self._table, self._dated_row(row), self._dates)
        if not self._dates or tidy(as_text(written)) in (UNDATED, "unknown"):
            return UNKNOWN
        if written is None:
            message = f"This row has totals and no date. Add one, if only the year, or write {UNDATED}."
            raise _BadRowError(self._first, message)
        day, unclear = day_in(self._table, self._dated_row(row), self._dates)
        return self._settle_day(unclear) if unclear else day

    def _dated_row(self, row: int) -> int:
        """Give the row with this row's date. In a table with a row for each player, that may be one above."""
        while self._is_row_per_player and self._dates and row - 1 > self._table.top and row - 1 in self._table.tab.rows:
            if _written_date(self._table, row, self._dates) is not None:
                break
            row -= 1
        return row

    def _settle_day(self, unclear: UnclearDay) -> Day:
        if len(unclear.readings) > 1 and self._is_day_first is not None:
            number = int(next(_NUMERIC_DATE.finditer(unclear.text))[1 if self._is_day_first else 2])
            return next(day for day in unclear.readings if day.parts[2] == number)
        fault = f"may be {listed(unclear.readings, 'or')}" if unclear.readings else "can't be read"
        message = f"The date {quote(unclear.text)} {fault}. Write it year first, as in 2002-08-23, or write {UNDATED}."
        raise _BadRowError(self._first, message)

    def _minute(self, row: int) -> int:
        written = _written_date(self._table, self._dated_row(row), self._dates)
        if isinstance(written, float) and written % 1:
            return round(written % 1 * 24 * 60)
        if not (found := _TIME.search(tidy(" ".join([as_text(written), *self._texts(row, Kind.TIME)])))):
            return 0
        hour, half = int(found[1]), found[3] or found[5]
        return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + int(found[2] or 0)

    def _settings(self, row: int) -> list[tuple[str, str]]:
        lengths = [("columns", str(whole_number(text))) for text in self._texts(row, Kind.COLUMNS)]
        rules = (rule for text in self._texts(row, Kind.RULES) for rule in text.split(";") if "=" in rule)
        return [*lengths, *(rule.partition("=")[::2] for rule in rules)]

    def _way_round(self, kind: Kind) -> Remedy:
        ignored = ", ".join(f"{letter_of(column)}={Kind.NOTHING}" for column in columns_for(self._roles, kind))
        return Remedy("To go by the totals alone, add {}.", "roles", (ignored,))

    def _other_game(self, row: int) -> Doubt | None:
        for title in self._texts(row, Kind.GAME):
            is_a_number = whole_number(title) is not None or _GAME_NUMBER.fullmatch(tidy(title))
            if not is_a_number and not re.search(OUR_GAME, tidy(title)):
                return Doubt(f"This row is of {quote(title)}, which may be another game.", self._way_round(Kind.GAME))
        return None

    def _lost_total(self, row: int, game: Result) -> Doubt | None:
        scored = [name_key(name) for name, _ in game.totals]
        names = [name for name in self._texts(row, Kind.NAME) if name_key(name) not in scored and not is_absent(name)]
        return Doubt(f"{listed(map(quote, names))} has no total here.") if names else None

    def _sum_of_others(self, row: int, game: Result) -> Doubt | None:
        """Doubt a row with no exact date, if it is labelled as a sum or is worked out from the games above it."""
        if game.day.is_exact:
            return None
        is_labelled = any(SUMMING_UP.match(tidy(text)) for text in self._texts(row, Kind.NOTHING, Kind.REMARK))
        if not (is_labelled and game.day) and not self._is_worked_out(game):
            return None
        return Doubt(
            f"{f'The row of {game.day}' if game.day else 'This row'} may sum up other games, and be none itself."
        )

    def _is_worked_out(self, game: Result) -> bool:
        if self._is_row_per_player and not game.day:
            return False
        recent = [*self._games.values()][-500:]
        above = [dict(other.totals) for other in recent if game.day.covers(other.day) and not other.doubt]
        lines = [([totals[name] for totals in above if name in totals], total) for name, total in game.totals]
        return any(all(len(line) > 1 and abs(figure(line) - total) < 1 for line, total in lines) for figure in FIGURES)

    def _game_key(self, row: int) -> object:
        """Give what the rows of one game share, in a table with a row for each player."""
        written = _written_date(self._table, self._dated_row(row), self._dates)
        day = day_in(self._table, self._dated_row(row), self._dates).day
        return day or written, self._minute(row), *self._texts(row, Kind.GAME)

    def _joined(self) -> Iterator[Result]:
        """Make games of a row for each player. Those of one date and number are one, until a name comes again."""
        by_key: dict[object, list[Result]] = {}
        for row, part in self._games.items():
            _join(by_key.setdefault(self._game_key(row), []), _with_mark_read(part))
        lacking = Doubt("A row of the same date could not be used, so a player may be missing.")
        usual = max((len(game.totals) for games in by_key.values() for game in games), default=0)
        alone = Doubt("Nobody else has a total for this game.")
        for key, games in by_key.items():
            for game in games:
                doubt = lacking if key in self._spoilt else alone if len(game.totals) == 1 < usual else None
                yield game._replace(doubt=game.doubt or doubt)

    def _witnessed(self, game: Result) -> Result:
        """Hold a game's totals against what the table gives as its winner."""
        wrong = next((words for words in game.winners if not _is_true_winner(words, game.totals)), None)
        if wrong is None or game.doubt:
            return game
        totals = listed(f"{name} {total}" for name, total in game.totals)
        message = f"The winner is given as {quote(wrong)}, but the totals are {totals}."
        return game._replace(doubt=Doubt(message, self._way_round(Kind.WINNER)))

    def _with_only(self, players: Sequence[str], game: Result) -> Result:
        wanted = {*map(name_key, players)}
        for name in (name for name, _ in game.totals if name_key(name) not in wanted):
            self._note("notice", game.cell, f"{quote(name)} is not among the players, and was passed over.")
        return game._replace(totals=[(name, total) for name, total in game.totals if name_key(name) in wanted])


def _with_mark_read(part: Result) -> Result:
    """Take a yes in one player's row for that player's name, and a no for nothing."""
    marks = dict.fromkeys(("y", "yes", "won", "w", "true", "1", "*"), part.totals[0][0])
    marks |= dict.fromkeys(("n", "no", "lost", "l", "false", "0"), "")
    return part._replace(winners=tuple(filter(None, (marks.get(tidy(words), words) for words in part.winners))))


def _join(games: list[Result], part: Result) -> None:
    """Add one player's row to the games of its date. They may be listed one after another, or player by player."""
    name = name_key(part.totals[0][0])
    lacking = [place for place, game in enumerate(games) if all(name_key(other) != name for other, _ in game.totals)]
    if len(games) - 1 not in lacking:
        games.append(part)
        return
    place = min(lacking, key=lambda place: len(games[place].totals))
    game = games[place]
    games[place] = game._replace(
        totals=[*game.totals, *part.totals],
        remarks=tuple(dict.fromkeys((*game.remarks, *part.remarks))),
        winners=(*game.winners, *part.winners),
        doubt=game.doubt or part.doubt,
    )


def _is_true_winner(words: str, totals: Sequence[tuple[str, int]]) -> bool:
    """Whether a cell such as "Ben", "B", "Ben by 20" or "tie" agrees with the totals."""
    best, said = max(total for _, total in totals), name_key(unguarded(words))
    by_name = {name_key(name): total for name, total in totals}
    if said in by_name:
        return by_name[said] == best
    named = [total for name, total in by_name.items() if _is_named_in(said, name)]
    if not named and re.search(r"\b(?:tied?|draw|both)\b", said):
        return [*by_name.values()].count(best) > 1
    return {*named} == {best}


def _is_named_in(said: str, name: str) -> bool:
    return name.startswith(said.rstrip(".")) or bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", said))
