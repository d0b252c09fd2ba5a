"""What a column of a table can be, and how people say so."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from companion.rules.errors import UnreadableError, quote
from companion.rules.names import checked_name
from companion.rules.words import listed
from companion.sheets.read.results.tables import Table, letter_of

SCORE_WORDS = r"(?:totals?|scores?|points|pts|results?)"
_OWN_SCORE = re.compile(rf"(?i)(?:['\u2019]s)?[ _-]+\(?{SCORE_WORDS}\)?\W*$|^{SCORE_WORDS}(?: of| for)?[ _:-]+(?=\D)")
_TYPED = re.compile(r"(?i)([a-z]{1,2})\s*[=:\s]\s*([a-z]+)(?:\s+(?:of\s+)?(.+))?")


class Kind(StrEnum):
    """Each is also the word that is typed for it."""

    DATE = "date"
    TIME = "time"
    TOTAL = "total"
    NAME = "name"
    SCORE = "score"
    WINNER = "winner"
    #: The score of whichever of two players is not the winner.
    LOSING = "losing"
    REMARK = "remark"
    GAME = "game"
    COLUMNS = "columns"
    RULES = "rules"
    NOTHING = "nothing"


class Role(NamedTuple):
    kind: Kind
    #: For a total, the player. For a score, the letter of the column that names its player.
    of: str = ""

    @property
    def typed(self) -> str:
        return f"{self.kind} of {self.of}" if self.of else str(self.kind)

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self.kind].format(self.of)


_IN_WORDS = {
    Kind.DATE: "the date",
    Kind.TIME: "the time of day",
    Kind.TOTAL: "{}'s total",
    Kind.NAME: "a player's name",
    Kind.SCORE: "the score of the name in {}",
    Kind.WINNER: "the winner",
    Kind.LOSING: "the loser's score",
    Kind.REMARK: "a remark",
    Kind.GAME: "which game",
    Kind.COLUMNS: "the game's length",
    Kind.RULES: "house rules",
    Kind.NOTHING: "nothing",
}

#: By column.
Roles = Mapping[int, Role]


def player_in(heading: str) -> str:
    """Take "Ann" from "Ann's score"."""
    return _OWN_SCORE.sub("", heading)


def columns_for(roles: Roles, *kinds: Kind) -> list[int]:
    return [column for column, role in roles.items() if role.kind in kinds]


def spell_roles(roles: Roles) -> str:
    return ", ".join(f"{letter_of(column)}={role.typed}" for column, role in roles.items())


def roles_to_choose(table: Table, column: int, suggested: Role) -> list[Role]:
    """List the roles that a column may be given, for where they are picked from a list."""
    return list(dict.fromkeys([suggested, *_likely_roles(table, column), Role(Kind.NOTHING)]))


def _likely_roles(table: Table, column: int) -> Iterator[Role]:
    if table.numbers(column):
        if name := player_in(table.headings[column]):
            yield Role(Kind.TOTAL, name)
        of_words = (other for other in table.headings if table.cells(other) and not table.numbers(other))
        yield from (Role(Kind.SCORE, letter_of(other)) for other in of_words if other not in table.date_columns())
        yield Role(Kind.LOSING)
    else:
        yield from map(Role, (Kind.NAME, Kind.WINNER))
    yield from map(Role, (Kind.DATE, Kind.GAME, Kind.REMARK))


def read_roles(typed: str, table: Table, roles: Roles, is_one_of_several: bool = False) -> Roles:
    """Change some roles, as in "B=nothing, C=total of Ann". Among several tables, a letter may be another's."""
    columns, changed = {letter_of(column): column for column in table.headings}, dict(roles)
    for part in filter(str.strip, re.split(r"[,;]|\s(?=[A-Za-z]{1,2}\s*=)", typed)):
        letter, kind, of = _read_part(part.strip())
        if letter in columns:
            changed[columns[letter]] = _role_for(table, columns[letter], kind, of, changed)
        elif not is_one_of_several:
            raise UnreadableError(f"The table has no column {letter}. It has {listed(columns)}.")
    check_roles(changed)
    return changed


def _read_part(part: str) -> tuple[str, Kind, str]:
    found = _TYPED.fullmatch(part)
    if not found or found[2].lower() not in _IN_WORDS:
        raise UnreadableError(
            f"{quote(part)} gives no column a role. Write its letter and one of {listed(Kind, 'or')}, as in B=nothing."
        )
    return found[1].upper(), Kind(found[2].lower()), found[3] or ""


def _role_for(table: Table, column: int, kind: Kind, of: str, roles: Roles) -> Role:
    if kind is Kind.TOTAL:
        if not (name := of or player_in(table.headings[column])):
            raise UnreadableError(f"Say whose total that is, as in {letter_of(column)}=total of Ann.")
        return Role(kind, checked_name(name))
    if kind is not Kind.SCORE:
        return Role(kind)
    scored = {role.of for other, role in roles.items() if role.kind is Kind.SCORE and other != column}
    unscored = (letter for letter in map(letter_of, columns_for(roles, Kind.NAME, Kind.WINNER)) if letter not in scored)
    return Role(kind, of.upper() or next(unscored, ""))


def check_roles(roles: Roles) -> None:
    """Refuse roles that don't say whose each total is."""
    names = [*map(letter_of, columns_for(roles, Kind.NAME, Kind.WINNER))]
    if not columns_for(roles, Kind.TOTAL, Kind.SCORE):
        raise UnreadableError("No column is a player's total or a score yet. Say which are.")
    for column in columns_for(roles, Kind.SCORE):
        if roles[column].of not in names:
            raise UnreadableError(f"The score in column {letter_of(column)} needs a column with its player's name.")
    if columns_for(roles, Kind.LOSING) and not (columns_for(roles, Kind.WINNER) and columns_for(roles, Kind.NAME)):
        raise UnreadableError("The loser's score needs a column for the winner, and one for each player's name.")
    totals = [roles[column] for column in columns_for(roles, Kind.TOTAL, Kind.SCORE, Kind.LOSING)]
    if twice := next((role for role in totals if totals.count(role) > 1), None):
        raise UnreadableError(f"Two columns are {twice.in_words}. Make one of them something else.")
