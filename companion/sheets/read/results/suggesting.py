"""Suggesting a role for each column of a table, and saying why any of them needs to be confirmed.

A column is understood if its heading states its role, or if the other columns bear that role out: "High score" holds
the highest total of each row. Anything else is a doubt, and a table with a doubt is shown to the players.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.rules.errors import UnreadableError, quote
from companion.rules.names import name_key
from companion.sheets.cells import as_text, tidy
from companion.sheets.read.results.roles import SCORE_WORDS, Kind, Role, Roles, check_roles, columns_for, player_in
from companion.sheets.read.results.rows import FIGURES, OUR_GAME, SUMMING_UP, day_in
from companion.sheets.read.results.tables import LEAST_TOTAL, Table, is_absent, letter_of

_OUR_HEADINGS = {"winner": Kind.WINNER, "margin": Kind.NOTHING, "columns": Kind.COLUMNS, "house rules": Kind.RULES}
_STATED = {
    r"notes?|comments?|remarks?": Kind.REMARK,
    r"time": Kind.TIME,
    r"(?:which )?(?:game|match)(?: ?(?:no|nr|number|#|id))?|no|nr|number|#|id": Kind.GAME,
    r"columns": Kind.COLUMNS,
    r"house rules": Kind.RULES,
    r"where|place|location|weekday|day|month": Kind.NOTHING,
}
#: These hold only over a column of words.
_STATED_OF_WORDS = {
    r"winner(?: name)?|won(?: by)?\??|who won\??": Kind.WINNER,
    r"(?:player|name|p)s? ?(?:name|[1-8a-h]|one|two)?|(?:loser|opponent|runner.up)(?: name)?|who|"
    r"(?:1st|2nd|3rd|4th|first|second|third|fourth)(?: place)?": Kind.NAME,
}
#: Words of a heading that is about the game, and surely no name.
_NOTE = re.compile(
    r"\b(?:margin|diff|difference|lead|gap|games?|combined|average|avg|running|cumulative|streak|perfects|yahtzees|"
    r"zeros|year)\b"
)
#: Words of a heading that is likelier about the game than a name.
_DOUBTFUL = re.compile(
    rf"\d|^\W*$|\b(?:{SCORE_WORDS}|wins?|won|winning|losing|lost|sum|mean|high\w*|low\w*|best|worst|top|records?|"
    r"season|target|par|goal|upper|lower|bonus|players?|round|time|minutes|other|both|all|final|grand|previous|last|"
    r"so far|to date|winners?|losers?|opponents?|number|place)\b"
)
#: Taking these out of "Score 1" and "Player 1", or "Winning score" and "Winner", leaves the same.
_ABOUT_THE_ROLE = re.compile(rf"\b(?:{SCORE_WORDS}|players?|names?|p|final|grand|of|place)(?=\b|\d)|['\u2019]s\b")
_SIDES = {r"winner|winning|high|higher|highest|won": "winner", r"loser|losing|low|lower|lowest|runner.up": "loser"}


class Suggestion(NamedTuple):
    roles: Roles
    #: Why the roles need to be confirmed, if they do; and whether that bears on who played, or on whose total is whose.
    doubts: list[str]
    is_about_totals: bool


class People(NamedTuple):
    """Who is known besides the table."""

    #: If any are given, the players are just these.
    players: Sequence[str] = ()
    #: Those who have played before.
    known: Sequence[str] = ()


def suggest_roles(table: Table, people: People) -> Suggestion:
    if is_ours(table):
        return Suggestion(_our_roles(table), [], False)
    draft = _Draft(table)
    if _has_names_in_cells(draft):
        _pair_names_with_scores(draft)
    else:
        _give_players_columns(draft, people)
    _suggest_for_words(draft)
    return draft.finish(is_told=bool(people.players and columns_for(draft.roles, Kind.TOTAL)))


def is_ours(table: Table) -> bool:
    """Whether the record book wrote the table."""
    headings = [tidy(text) for text in table.headings.values()]
    return [*_OUR_HEADINGS] in (headings[-4:], headings[-5:-1] if headings[-1] == "notes" else None)


def _our_roles(table: Table) -> Roles:
    date, *columns = table.headings
    has_notes = tidy(table.headings[columns[-1]]) == "notes"
    closing = [*_OUR_HEADINGS.values(), Kind.REMARK] if has_notes else [*_OUR_HEADINGS.values()]
    players = {column: Role(Kind.TOTAL, table.headings[column]) for column in columns[: -len(closing)]}
    return {date: Role(Kind.DATE), **players, **dict(zip(columns[-len(closing) :], map(Role, closing), strict=True))}


class _Draft:
    """The roles so far, starting from those that the headings state."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.roles = {column: Role(Kind.DATE) for column in table.date_columns()}
        self.about_totals = [table.doubt] if table.doubt else []
        self.about_words: list[str] = []
        for column in table.headings:
            if column not in self.roles and (kind := self._stated(column)):
                self.roles[column] = Role(kind)
        #: The numbers of each other column that has any, by row, without the rows that sum up.
        self.figures = {column: self._numbers(column) for column in self.open_columns if not self._is_words(column)}

    @property
    def open_columns(self) -> list[int]:
        return [column for column in self.table.headings if column not in self.roles]

    def _stated(self, column: int) -> Kind | None:
        if all(map(is_absent, self.table.cells(column))):
            return Kind.NOTHING
        is_words_or_marks = {*self.table.numbers(column).values()} <= {1}
        stated = _STATED | _STATED_OF_WORDS if is_words_or_marks else _STATED
        heading = tidy(self.table.headings[column]).rstrip(":.")
        return next((kind for words, kind in stated.items() if re.fullmatch(words, heading)), None)

    def _is_words(self, column: int) -> bool:
        return not self.table.numbers(column)

    def _numbers(self, column: int) -> dict[int, int]:
        numbers = self.table.numbers(column)
        return {row: number for row, number in numbers.items() if not self._sums_up(row)} or numbers

    def _sums_up(self, row: int) -> bool:
        first = self.table.tab.at(row, min(self.table.headings))
        return isinstance(first, str) and bool(SUMMING_UP.search(tidy(first)))

    def name(self, column: int) -> str:
        return player_in(self.table.headings[column])

    def is_name(self, column: int) -> bool:
        """Whether nothing in a heading speaks against its being somebody's name."""
        words = tidy(self.name(column))
        is_a_role = any(re.fullmatch(heading, words) for heading in _STATED_OF_WORDS)
        return not (is_a_role or _NOTE.search(words) or _DOUBTFUL.search(words) or len(words.split()) > 3)

    def called(self, column: int) -> str:
        heading = self.table.headings[column]
        return f"The column {quote(heading)}" if heading else f"Column {letter_of(column)}"

    def finish(self, is_told: bool) -> Suggestion:
        roles = {column: self.roles.get(column, Role(Kind.NOTHING)) for column in self.table.headings}
        try:
            check_roles(roles)
        except UnreadableError as error:
            return Suggestion(roles, [*self.about_totals, error.message], True)
        if is_told:
            return Suggestion(roles, [], False)
        is_one_column = len(columns_for(roles, Kind.TOTAL)) == 1
        is_undated = not columns_for(roles, Kind.DATE)
        if is_one_column and is_undated:
            self.about_totals.append("It has no dates and one column of totals, so it may be no table of results.")
        # A column of words beside a lone column of numbers may well hold the players.
        is_about_totals = bool(self.about_totals or (self.about_words and (is_one_column or is_undated)))
        return Suggestion(roles, [*self.about_totals, *self.about_words], is_about_totals)


def _has_names_in_cells(draft: _Draft) -> bool:
    """Whether the players are named in the rows, and not by the headings."""
    table = draft.table
    for column in draft.open_columns:
        if column not in draft.figures and _is_before_a_score(draft, column):
            draft.roles[column] = Role(Kind.NAME)
            draft.about_totals.append(f"{draft.called(column)} may hold the players' names.")
    named = columns_for(draft.roles, Kind.NAME, Kind.WINNER)
    written = {name_key(as_text(cell)) for column in named for cell in table.cells(column)}
    if not named or any(name_key(draft.name(column)) in written for column in draft.figures):
        return False
    return bool(columns_for(draft.roles, Kind.NAME)) or not any(map(draft.is_name, draft.figures))


def _is_before_a_score(draft: _Draft, column: int) -> bool:
    """Whether the next column has numbers, under no heading or a bare one such as Score."""
    heading = tidy(draft.table.headings.get(column + 1, ""))
    return column + 1 in draft.figures and bool(re.fullmatch(rf"(?:{SCORE_WORDS} ?\d?)?", heading))


# A column for each player


def _give_players_columns(draft: _Draft, people: People) -> None:
    for column in columns_for(draft.roles, Kind.NAME):  # such as Loser, which the totals show anyway
        draft.roles[column] = Role(Kind.NOTHING)
        if not _names_only_losers(draft, column):
            draft.about_totals.append(f"{draft.called(column)} holds names that the totals don't bear out.")
    for column in draft.figures:
        is_total = _is_players_column(draft, column, people)
        draft.roles[column] = Role(Kind.TOTAL, draft.name(column)) if is_total else Role(Kind.NOTHING)


def _names_only_losers(draft: _Draft, column: int) -> bool:
    players = {name_key(draft.name(other)): draft.figures[other] for other in draft.figures if draft.is_name(other)}

    def has_lost(row: int) -> bool:
        totals = {name: numbers[row] for name, numbers in players.items() if row in numbers}
        loser = name_key(as_text(draft.table.tab.at(row, column)))
        return not loser or (loser in totals and totals[loser] < max(totals.values()))

    return _side_of(draft.table.headings[column]) == "loser" and all(map(has_lost, draft.table.rows))


def _is_players_column(draft: _Draft, column: int, people: People) -> bool:
    key = name_key(draft.name(column))
    if people.players:
        return key in map(name_key, people.players)
    players = [other for other in draft.figures if other != column and draft.is_name(other)]
    if _is_tally(draft, column):
        return False
    if key in map(name_key, people.known):
        return True
    is_worked_out = _is_worked_out(draft, column, players)
    if draft.is_name(column) and not is_worked_out and _is_like_the_others(draft, column, players):
        return True
    if not _is_about_the_game(draft, column, players, is_worked_out):
        draft.about_totals.append(f"{draft.called(column)} may not be a player's.")
    return False


def _is_about_the_game(draft: _Draft, column: int, players: Sequence[int], is_worked_out: bool) -> bool:
    heading = tidy(draft.table.headings[column])
    # Of two columns with the same numbers, such as "Win" and "Crown", either may be the one that is worked out.
    has_a_double = any(draft.figures[column] == draft.figures[other] for other in players)
    may_be_the_player = has_a_double and _side_of(heading) not in _SIDES.values()
    return not draft.is_name(column) and bool(_NOTE.search(heading) or (is_worked_out and not may_be_the_player))


def _is_tally(draft: _Draft, column: int) -> bool:
    """Whether a column's numbers are far too small to be totals of the same games as another's."""
    most = max(draft.figures[column].values())
    return most < LEAST_TOTAL and 8 * most < max(map(draft.table.usual, draft.figures))


def _is_like_the_others(draft: _Draft, column: int, players: Sequence[int]) -> bool:
    """Whether a column's numbers are of the size of the others'. Clock times, such as 1930 and 2315, are not."""
    numbers, highest = [*draft.figures[column].values()], max(map(draft.table.usual, players), default=0)
    if all(number < 2400 and number % 100 in range(0, 60, 5) for number in numbers):
        least_share = 0.85 if highest > 1000 else 0.4
    else:
        least_share = 0.7 if highest > 1500 and len(players) > 1 else 0.4
    return draft.table.usual(column) >= least_share * highest


def _is_worked_out(draft: _Draft, column: int, others: Sequence[int]) -> bool:
    """Whether in every row a column holds the year, or the highest, lowest, sum, mean or spread of the others."""
    numbers, dates = draft.figures[column], columns_for(draft.roles, Kind.DATE)
    lines = {row: [draft.figures[other][row] for other in others if row in draft.figures[other]] for row in numbers}

    def fits(figure: Callable[[Sequence[int]], float]) -> bool:
        return all(len(lines[row]) > 1 and abs(figure(lines[row]) - number) < 1 for row, number in numbers.items())

    def is_year(row: int) -> bool:
        return any(abs(year - numbers[row]) <= 1 for year in day_in(draft.table, row, dates).day.parts[:1])

    return any(map(fits, (*FIGURES, _margin))) or all(map(is_year, numbers))


def _margin(totals: Sequence[int]) -> int:
    """Give the spread of some totals; or 0 if that is itself the size of a total."""
    spread = max(totals) - min(totals)
    return spread if 2 * spread < min(totals) else 0


# Names in the rows


def _pair_names_with_scores(draft: _Draft) -> None:
    names = sorted(columns_for(draft.roles, Kind.NAME, Kind.WINNER))
    scores = _score_columns(draft, names)
    unmarked = [score for score in scores if not _pair_by_headings(draft, score, names)]
    _pair_in_order(draft, unmarked, names)
    paired = columns_for(draft.roles, Kind.SCORE, Kind.LOSING)
    for column in _unscored(draft, columns_for(draft.roles, Kind.NAME)):
        draft.about_totals.append(f"{draft.called(column)} has no score of its own.")
    if not columns_for(draft.roles, Kind.NAME):
        draft.about_totals.append("It names only the winners.")
    rest = [column for column in draft.figures if column not in paired]
    for column in rest:
        draft.roles[column] = Role(Kind.NOTHING)
        if column in scores or not _is_beside_the_point(draft, column, rest, paired):
            draft.about_totals.append(f"{draft.called(column)} may be somebody's total.")


def _score_columns(draft: _Draft, names: Sequence[int]) -> list[int]:
    """Find the columns that are headed as scores, or else those that follow a name."""
    headings = {column: tidy(draft.table.headings[column]) for column in draft.figures}
    if headed := [column for column, text in headings.items() if re.search(rf"\b{SCORE_WORDS}(?:\b|\d)", text)]:
        return [column for column in headed if not _repeats_the_winners_score(draft, column, headed)]
    following = [column for column in draft.figures if column - 1 in names]
    draft.about_totals += [f"{draft.called(column)} may be a score." for column in following]
    return following


def _repeats_the_winners_score(draft: _Draft, column: int, scores: Sequence[int]) -> bool:
    others = [score for score in scores if score != column]
    return _side_of(draft.table.headings[column]) == "winner" and _is_worked_out(draft, column, others)


def _side_of(heading: str) -> str:
    """Give what ties a score's heading to a name's: "1" for Score 1 and P1, or "loser" for Loser and Low score."""
    rest = _ABOUT_THE_ROLE.sub("", tidy(heading)).strip(" :.#()_-")
    return next((side for words, side in _SIDES.items() if re.fullmatch(words, rest)), rest)


def _pair_by_headings(draft: _Draft, score: int, names: Sequence[int]) -> bool:
    """Give a score to the name that its heading points to. False if it points to none, as a bare Score does."""
    headings = draft.table.headings
    if not (side := _side_of(headings[score])):
        return False
    owners = [name for name in _unscored(draft, names) if _side_of(headings[name]) == side]
    if owners:
        draft.roles[score] = Role(Kind.SCORE, letter_of(owners[0]))
    elif side == "loser" and columns_for(draft.roles, Kind.WINNER):
        draft.roles[score] = Role(Kind.LOSING)
    return True


def _pair_in_order(draft: _Draft, scores: Sequence[int], names: Sequence[int]) -> None:
    """Give the first score to the first name, and so on. The winner gets one only if there are enough for all."""
    free = _unscored(draft, names)
    if len(scores) < len(free):
        free = [name for name in free if draft.roles[name].kind is Kind.NAME]
    for name, score in zip(free, scores, strict=False):
        draft.roles[score] = Role(Kind.SCORE, letter_of(name))


def _unscored(draft: _Draft, names: Sequence[int]) -> list[int]:
    return [name for name in names if Role(Kind.SCORE, letter_of(name)) not in draft.roles.values()]


def _is_beside_the_point(draft: _Draft, column: int, rest: Sequence[int], scores: Sequence[int]) -> bool:
    """Whether numbers that are nobody's score are a tally, are worked out from the scores, or are their parts."""
    if _is_tally(draft, column) or _is_worked_out(draft, column, scores):
        return True
    if _NOTE.search(tidy(draft.table.headings[column])):
        return True
    parts = [part for part in rest if not _is_tally(draft, part)]
    with suppress(KeyError, ValueError):
        [totals] = (draft.figures[score] for score in scores)
        return all(sum(draft.figures[part][row] for part in parts) == total for row, total in totals.items())
    return False


# The other columns of words


def _suggest_for_words(draft: _Draft) -> None:
    players = {name_key(role.of) for role in draft.roles.values() if role.kind is Kind.TOTAL}
    for column in draft.open_columns:
        cells = [as_text(cell) for cell in draft.table.cells(column)]
        if any(re.fullmatch(OUR_GAME, tidy(cell)) for cell in cells):
            draft.roles[column] = Role(Kind.GAME)
            continue
        are_players = {*map(name_key, cells)} <= players
        draft.roles[column] = Role(Kind.WINNER if are_players else Kind.REMARK)
        doubts = draft.about_totals if _may_be_unreadable_totals(cells) else draft.about_words
        doubts.append(f"{draft.called(column)} is taken for {draft.roles[column].in_words}.")


def _may_be_unreadable_totals(cells: Sequence[str]) -> bool:
    """Whether every cell is mostly digits, as "35?0" is."""
    return all(2 * sum(map(str.isdigit, cell)) >= len(cell) and ":" not in cell for cell in cells)
