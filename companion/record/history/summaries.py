"""What the lists and the record book need to know of a game, as plain values that can be cached."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.reading import split_lines
from companion.record.notation import without_comment
from companion.record.people import person_key
from companion.record.reader import Record
from companion.record.remarks import read_remarks, rubbed_out_remarks
from companion.record.writer import IDENTITY
from companion.rules.cell_edits import Paper
from companion.rules.game import Phase, Player
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.referee import Played
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot

#: The comment in a copy that was imported beside its original. The two are one game, however they go on.
SECOND_COPY = "# This is a second copy of a game on this computer. The records count only one of the two."
#: The comment in a game of totals alone whose hands and scores were given. Without it, they are not known.
RULES_GIVEN = "These house rules were given with the totals."
#: So many steps alike, from the start, are no coincidence.
OPENING_STEPS = 8


class Score(NamedTuple):
    """One player's part in a game."""

    name: str
    #: The person's key under this name and any earlier one.
    known_as: list[str]
    total: int
    has_left: bool
    #: A digest of the cells; empty if only the total is known.
    cells: str
    filled: int
    perfects: int
    yahtzees: int
    #: By row, for the rows that have any.
    zeros: dict[str, int]
    is_perfect_game: bool
    has_mega_yahtzee: bool
    #: Every upper score that the sheet has ever had, as `upper_marks` gives them.
    marks: int
    #: The total and the digest that a finished sheet came with, if it has been put right since.
    first_total: int | None = None
    first_cells: str = ""

    @property
    def totals(self) -> set[int]:
        """Each total by which this sheet may be met again."""
        return {self.total} if self.first_total is None else {self.total, self.first_total}


class Summary(NamedTuple):
    path: Path
    #: Both are unknown for an undated game, and until a record with no date line is given its file's.
    started: Day
    last_played: Day
    phase: Phase
    round: int | None
    next: str | None
    winners: list[str]
    players: list[Score]
    columns: int
    #: The other house rules that change what a sheet can score, as KEY=VALUE.
    scoring: list[str]
    #: The keys of the rows that are not standard.
    new_rows: list[str]
    typed_turns: int
    #: A digest of the players as first written, and then one of each opening step.
    opening: list[str]
    #: The first date line's, if there is one.
    first_day: Day
    has_date_line: bool
    is_second_copy: bool
    #: From the comment that a game started here has. Empty for any other.
    identity: str
    #: False if only totals survive, and nobody said which hands and scores they were played for.
    are_rules_known: bool
    remarks: list[str]
    #: Every house rule that is not at its default.
    settings: dict[str, str]
    #: The remarks that were made and then rubbed out, which an older copy of the game may still have.
    rubbed_out: list[str]

    @property
    def is_over(self) -> bool:
        return self.phase == "finished"

    @property
    def is_put_right(self) -> bool:
        """Whether the game came finished, and has had a cell changed since."""
        return any(player.first_cells for player in self.players)

    @property
    def has_sheets(self) -> bool:
        """Whether more than the totals is known."""
        return any(player.cells for player in self.players)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def totals(self) -> set[int]:
        return {total for player in self.players for total in player.totals}

    @property
    def seated(self) -> list[Score]:
        return [player for player in self.players if not player.has_left]

    @property
    def shape(self) -> tuple[object, ...]:
        """Equal for games whose totals can be compared."""
        return self.columns, *self.scoring


def digest(data: bytes, size: int = 12) -> str:
    return blake2b(data, digest_size=size).hexdigest()


def summarize(record: Record, path: Path) -> Summary:
    game, last = record.game, record.last_day
    standard = HouseRules().shape
    has_sheets = any(player.sheet.only_total is None for player in game.players)
    are_rules_known = has_sheets or bool(record.rule_changes) or _has_line(record, f"# {RULES_GIVEN}")
    identity = re.search(rf"(?m)^{IDENTITY}([0-9a-f]{{12}})\s*$", record.text)
    return Summary(
        path=path,
        started=min([*record.days, last]),
        last_played=last,
        phase=game.phase,
        round=game.round,
        next=None if game.is_over else game.player.name,
        winners=game.winners,
        players=[_score(record, player) for player in game.players],
        columns=game.rules.columns,
        scoring=_scoring(game.rules) if are_rules_known else [],
        new_rows=[row.key for row in game.shape.lower if not standard.has(row)],
        typed_turns=len(record.played),
        opening=_opening(record.text),
        first_day=next(iter(record.days), UNKNOWN),
        has_date_line=bool(record.days),
        is_second_copy=_has_line(record, SECOND_COPY),
        identity=identity[1] if identity else "",
        are_rules_known=are_rules_known,
        remarks=[remark.text for remark in read_remarks(record.text)],
        settings=game.rules.changes(),
        rubbed_out=rubbed_out_remarks(record.text),
    )


def _has_line(record: Record, line: str) -> bool:
    """Whether the words stand alone on a line, and are not only quoted in a remark."""
    return line in record.text and line in map(str.strip, split_lines(record.text))


def _scoring(rules: HouseRules) -> list[str]:
    """List the house rules that make the game's shape differ from the standard one with as many columns."""
    plain = HouseRules().updated([("columns", rules.columns)])
    if rules.shape == plain.shape:
        return []
    changes = rules.changes().items()
    return sorted(f"{key}={value}" for key, value in changes if plain.updated([(key, value)]).shape != plain.shape)


def _score(record: Record, player: Player) -> Score:
    sheet = player.sheet
    journal = record.journal
    earlier = [each.old for each in journal.renames if journal.name_now(each.old, each.line - 1) == player.name]
    first = next((each.sheet for each in record.start.players if each.name == player.name), sheet)
    is_put_right = record.start.is_over and first != sheet
    turns = (each for each in record.outcomes[record.since_veto :] if isinstance(each, Played))
    return Score(
        name=player.name,
        known_as=[person_key(name) for name in (player.name, *earlier)],
        total=sheet.total,
        has_left=player.has_left,
        cells=_cells(sheet),
        filled=sheet.filled,
        perfects=sheet.perfects,
        yahtzees=sheet.scored(YAHTZEE),
        zeros={key: cells.count(0) for key, cells in _rows(sheet) if 0 in cells},
        is_perfect_game=sheet.perfect_game is not None,
        has_mega_yahtzee=any(each.is_mega_yahtzee for each in turns if each.turn.name == player.name),
        marks=upper_marks(_cells_ever(record, player.name)),
        first_total=first.total if is_put_right else None,
        first_cells=_cells(first) if is_put_right else "",
    )


def upper_marks(cells: Iterable[tuple[Spot, Value]]) -> int:
    """Give a bit for each upper cell and score. No house rule changes those, so they tell a sheet at any stage."""
    bits = {((column * 6 + row.face) * 5 + value // row.face) for (row, column), value in cells if row.face and value}
    return sum(1 << bit for bit in bits if 0 <= bit < 500)


def _cells_ever(record: Record, name: str) -> Iterator[tuple[Spot, Value]]:
    yield from (cell for player in record.start.players if player.name == name for cell in player.sheet.cells.items())
    for each in record.outcomes:
        if isinstance(each, Played):
            yield from [(each.turn.spot, each.score)] if each.turn.spot and each.turn.name == name else ()
        elif isinstance(each.change, Paper):
            yield from ((cell.spot, cell.new) for cell in each.change.cells if cell.name == name)


def _rows(sheet: Sheet) -> list[tuple[str, Sequence[Value]]]:
    return sorted((row.key, sheet.row(row)) for row in sheet.shape.rows)


def _cells(sheet: Sheet) -> str:
    return digest(repr(_rows(sheet)).encode()) if sheet.only_total is None else ""


def story(text: str) -> Iterator[str]:
    """Give each line that tells who played or what happened, spelt one way.

    A record only grows, so a copy that is behind tells the start of the same story. Rules and dates are no part of it.
    """
    for line in split_lines(text):
        words = without_comment(line).casefold().split()
        if words and (":" in "".join(words) or words[0] not in ("rule", "rules", "date")):
            yield " ".join(words)


def _opening(text: str) -> list[str]:
    lines = list(islice(story(text), 1, 20))
    is_player = [line.startswith("player ") and ":" not in line for line in lines]
    players = [*is_player, False].index(False)
    parts = ["\n".join(lines[:players]), *lines[players : players + OPENING_STEPS]]
    return [digest(part.encode("utf-8", "replace"), 4) for part in parts]
