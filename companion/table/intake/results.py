"""Tables of results: having their columns confirmed, and judging each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.files.days import Day
from companion.record.people import find_person
from companion.rules.errors import CompanionError, Problem, Remedy, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.words import listed, spelt
from companion.sheets.cells import as_text
from companion.sheets.check.written_sheet import UnclearDay
from companion.sheets.read.find.dates import check_year
from companion.sheets.read.results.roles import Kind, Roles, columns_for, read_roles, roles_to_choose, spell_roles
from companion.sheets.read.results.rows import Doubt, Result, Results, find_day_order, oldest_first, read_rows
from companion.sheets.read.results.suggesting import People, Suggestion, is_ours, suggest_roles
from companion.sheets.read.results.tables import LEAST_TOTAL, Table, find_tables, letter_of
from companion.table.intake import changes
from companion.table.intake.arrivals import Figures, figures_of
from companion.table.intake.context import Context
from companion.table.intake.documents import Document
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Button, Key, Question, Risk, YesNo
from companion.table.intake.totals_alone import game_of_totals

_ROWS_SHOWN = 3
_ACCEPTING = ("y", "yes", "ok")


class Column(NamedTuple):
    """A column as it is shown: its first cells, its role, and the roles that it may be given."""

    letter: str
    heading: str
    cells: list[str]
    role: str
    choices: list[Button]


@dataclass(frozen=True, kw_only=True)
class Columns(Question):
    """What each column of a table is. The answer changes some roles, and confirms the rest."""

    is_early: ClassVar[bool] = True
    is_of_game: bool = False
    table: Table
    is_one_of_several: bool

    def read(self, typed: str) -> Roles:
        changed = "" if typed.strip().lower() in _ACCEPTING else typed
        return read_roles(changed, self.table, self.usual, self.is_one_of_several)

    @property
    def prompt(self) -> str:
        return f"{self.words} Type y, or what to change:"

    @property
    def how(self) -> str:
        first, last = letter_of(min(self.usual)), letter_of(max(self.usual))
        return (
            f"To change a column, type its letter and what it is, as in {last}=nothing, {last}=total of Ann or "
            f"{last}=score of {first}. It can also be the date, a name, the winner, a remark, the game, or losing "
            "for the loser's score."
        )

    @property
    def columns(self) -> list[Column]:
        return [self._column(column) for column in self.usual if self.table.cells(column)]

    def _column(self, column: int) -> Column:
        table, role, letter = self.table, self.usual[column], letter_of(column)
        cells = [as_text(table.tab.at(row, column)).removeprefix("the date ") for row in table.rows[:_ROWS_SHOWN]]
        choices = roles_to_choose(table, column, role)
        buttons = [Button(f"{letter}={choice.typed}", choice.in_words, choice == role) for choice in choices]
        shown = [" ".join(cell.split())[:40] for cell in cells]
        return Column(letter, table.headings[column], shown, role.in_words, buttons)


def read_tables(document: Document, context: Context, notes: Notes) -> Results | None:
    """Read every table of results in a file, the oldest game first. None if it has no table."""
    tables = [table for tab in document.tabs if not tab.hidden for table in find_tables(tab)]
    if not tables:
        return None
    read = [_read_table(table, document, len(tables) > 1, context, notes) for table in tables]
    problems = [problem for part in read for problem in part.problems]
    problems += _about_other_tabs(document, tables)
    games = oldest_first([game for part in read for game in part.games])
    _check_players_are_there(games, document, context, notes)
    return Results(games, problems)


def _about_other_tabs(document: Document, tables: Sequence[Table]) -> Iterator[Problem]:
    message = "This tab is hidden or has no results, and was passed over."
    for tab in document.tabs:
        if tab.rows and not any(table.tab is tab for table in tables):
            yield Problem("notice", "passed-over", message, tab.in_file(document.name, len(document.tabs)))


def _check_players_are_there(games: Sequence[Result], document: Document, context: Context, notes: Notes) -> None:
    names = [*{name for game in games for name, _ in game.totals}]
    absent = [name for name in context.options.players if not find_person(name, names)]
    if absent and not context.is_bulk and not notes.questions:
        raise UnreadableError(f"{document.name} has no totals for {quote(absent[0])}. Spell the name as it does.")


def _read_table(table: Table, document: Document, is_one_of_several: bool, context: Context, notes: Notes) -> Results:
    file, players = table.tab.in_file(document.name, len(document.tabs)), context.options.players
    suggestion = suggest_roles(table, People(players, context.known))
    question = _about_columns(table, suggestion, file, is_one_of_several)
    if suggestion.doubts and notes.typed(question.key) is None and not notes.may_assume(question.risk):
        if not notes.is_anybody_there:
            raise question.refusal
        notes.ask(question)
        return Results([], [])
    roles = notes.ask(question, is_needed=bool(suggestion.doubts))
    results = read_rows(table, roles, file, _is_day_first(table, roles, file, notes), players)
    games = results.games if is_ours(table) else [_doubt_if_low(game, context) for game in results.games]
    return Results(games, [*_about_unused_columns(table, roles, file), *results.problems])


def _about_columns(table: Table, suggestion: Suggestion, file: str, is_one_of_several: bool) -> Columns:
    remedy = Remedy(
        "If this is what its columns are, add {}, or change it to suit.", "roles", (spell_roles(suggestion.roles),)
    )
    if not columns_for(suggestion.roles, Kind.SCORE, Kind.NAME):
        remedy = remedy._replace(otherwise=Remedy("Or name the players, with {} for each.", "player", ("NAME",)))
    return Columns(
        key=Key("columns", (file, *table.headings.items())),
        risk=Risk.EVERYTHING if suggestion.is_about_totals else Risk.SCORE,
        problem=Problem(
            "notice", "table-unclear", " ".join(suggestion.doubts), file, None, table.corner, remedy=remedy
        ),
        words="Is this what the columns are?",
        usual=suggestion.roles,
        table=table,
        is_one_of_several=is_one_of_several,
    )


def _about_unused_columns(table: Table, roles: Roles, file: str) -> Iterator[Problem]:
    unused = [column for column in columns_for(roles, Kind.NOTHING) if table.cells(column)]
    if unused and not is_ours(table):
        names = listed(quote(table.headings[column] or letter_of(column)) for column in unused)
        columns = f"column {names} is" if len(unused) == 1 else f"columns {names} are"
        yield Problem("notice", "passed-over", f"The {columns} passed over, as no player's.", file, None, table.corner)


def _is_day_first(table: Table, roles: Roles, file: str, notes: Notes) -> bool | None:
    order = find_day_order(table, roles)
    if not isinstance(order, UnclearDay):
        return order
    month_first, day_first = sorted(
        order.readings, key=lambda day: not order.text.lstrip("0").startswith(str(day.parts[1]))
    )
    message = f"The date {quote(order.text)} may have its day first, or its month."
    question = YesNo(
        key=Key("day first", file),
        risk=Risk.SLIGHT,
        problem=Problem("notice", "table-unclear", message, file, None, order.address),
        words=f"Is that {day_first.in_words}, and not {month_first.in_words}?",
    )
    is_first: bool | None = notes.ask(question)
    return is_first


def _doubt_if_low(game: Result, context: Context) -> Result:
    """Doubt a row with a total that no finished game of its length has, such as a tally or a game of Scrabble."""
    length = dict([*game.settings, *context.options.settings]).get("columns", "")
    columns = int(length) if length.isdecimal() else context.in_force.usual.columns
    name, total = min(game.totals, key=lambda pair: pair[1])
    if game.doubt or total >= LEAST_TOTAL * columns:
        return game
    message = f"{name}'s {total} is too low for a game of {spelt(columns, 'column')}."
    return game._replace(doubt=Doubt(message, Remedy("If it was shorter, add {}.", "rule", ("columns=N",))))


class Row(NamedTuple):
    """A result, and where it was found."""

    document: Document
    result: Result
    #: The figures of every game in the same file.
    listed_with: frozenset[Figures]

    @property
    def place(self) -> tuple[str, str | None]:
        return self.result.file or self.document.name, self.result.cell

    @property
    def in_words(self) -> str:
        totals = ", ".join(f"{name} {total}" for name, total in self.result.totals)
        return f"{self.result.day.in_words}: {totals}"


def rows_of(document: Document, results: Results) -> list[Row]:
    figures = frozenset(figures_of(game.day, game.totals) for game in results.games)
    return [Row(document, game, figures) for game in results.games]


class JudgedResult(NamedTuple):
    row: Row
    game: Game
    day: Day
    #: The house rules that were given for it.
    settings: Sequence[tuple[str, str]]
    changes: Sequence[Question]


def judge_result(row: Row, context: Context, notes: Notes, of_plan: Notes) -> JudgedResult | None:
    """Make a game of a row. One that is left out is noted for the whole plan, since it stops no other."""
    result, options = row.result, context.options
    settings = [*result.settings, *options.settings]
    try:
        day = changes.day_as_changed(result.day or options.day, notes)
        totals = [
            (notes.typed(_name_key(row, seat)) or name, total) for seat, (name, total) in enumerate(result.totals)
        ]
        if day:
            check_year(day)
        game = game_of_totals(totals, settings, context.in_force.usual)
    except CompanionError as error:
        if not result.cell:
            raise
        of_plan.add(Problem("error", "bad-row", error.message, result.file, None, result.cell, remedy=error.remedy))
        return None
    if result.doubt and not _is_to_be_taken(result, result.doubt, notes, of_plan):
        return None
    names = {_name_key(row, seat): f"Who scored {total}?" for seat, (_, total) in enumerate(totals)}
    return JudgedResult(row, game, day, settings, changes.questions_for(names, game.names, day, notes))


def _name_key(row: Row, seat: int) -> Key:
    return Key("name", (*row.place, seat))


def _is_to_be_taken(result: Result, doubt: Doubt, notes: Notes, of_plan: Notes) -> bool:
    """Ask about a row that is in doubt. It is never taken unasked."""
    problem = Problem("error", "row-in-doubt", doubt.message, result.file, None, result.cell, remedy=doubt.remedy)
    question = YesNo(
        key=Key("row"),
        risk=Risk.SLIGHT,
        problem=problem,
        words="Take it as a game, with these totals?",
        usual=False,
        comes_in_numbers=True,
    )
    if notes.ask(question, is_needed=notes.is_anybody_there):
        return True
    if not notes.questions:
        is_declined = notes.typed(question.key) is not None
        of_plan.add(
            problem._replace(severity="notice", message=f"{doubt.message} It is left out.") if is_declined else problem
        )
    return False
