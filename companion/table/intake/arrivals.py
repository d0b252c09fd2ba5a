"""A game that comes from outside, and what becomes of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.record import folder
from companion.record.history.games import with_day
from companion.record.history.summaries import Summary
from companion.record.people import person_key
from companion.record.reader import Record
from companion.record.writer import date_line, with_lines
from companion.rules.game import Game
from companion.table.intake.record_text import RecordText, summary_of

#: here: nothing is new. behind, ahead: the arrival has fewer turns, or more. fuller: it has more sheets or totals.
#: parted: each has turns that the other lacks. copy: it is saved beside its like. redated: only its date is new.
#: corrected: it puts some cells right. replaced: it puts totals right. discarded: it was discarded here, and stays out.
Verdict = Literal[
    "here",
    "behind",
    "ahead",
    "fuller",
    "parted",
    "copy",
    "new",
    "redated",
    "caught up",
    "corrected",
    "replaced",
    "discarded",
]
#: A game's date, and each player's key and total.
Figures = tuple[Day, frozenset[tuple[str, int]]]


def figures_of(day: Day, totals: Iterable[tuple[str, int]]) -> Figures:
    return day, frozenset((person_key(name), total) for name, total in totals)


def figures_of_game(game: Summary) -> Figures:
    return figures_of(game.last_played, ((player.name, player.total) for player in game.players))


class Arrival(NamedTuple):
    text: str
    summary: Summary
    #: What its file in the games folder should be called.
    stem: str
    #: Whether it came as a record. If not, `note` says where it is from.
    is_record: bool
    note: str | None = None
    #: The day that it is known to be from, and whether a person said so.
    day: Day = UNKNOWN
    is_day_told: bool = False
    #: The rules that were given. None unless a rule, a total or a turn was given, which overrules an earlier import.
    told_rules: Sequence[tuple[str, str]] | None = None
    #: The grand totals that are written on its sheets, right or wrong.
    stated_totals: frozenset[int] = frozenset()
    #: For a row of a table, the figures of all its rows. Those are other games, however alike.
    listed_with: frozenset[Figures] = frozenset()
    is_from_pictures: bool = False
    #: Whether it is a record that once stood among others: in a backup, a folder, or the discarded games.
    is_from_a_backup: bool = False

    @property
    def record(self) -> Record:
        return RecordText(self.text, self.stem).record

    @staticmethod
    @lru_cache(maxsize=8192)  # a plan is made again after each answer
    def of_game(game: Game, day: Day, note: str | None, remarks: tuple[str, ...] = ()) -> "Arrival":
        stem, text = folder.usual_name(game, day), folder.first_text(game, day, note, remarks)
        return Arrival(text, summary_of(text, Path(stem)), stem, False, note, day)

    @classmethod
    def of_record(cls, text: str, path: Path, saved: Day) -> "Arrival":
        summary = summary_of(text, path)
        if not summary.has_date_line:
            text = with_lines(text, [date_line(saved or None)])
            summary = summary._replace(started=saved, last_played=saved)
        return cls(text, summary, path.stem.lstrip(".")[:100] or "game", True)


class Action(NamedTuple):
    """What becomes of one game."""

    verdict: Verdict
    #: The game as it will stand here, and its record's text.
    game: Summary
    text: str
    #: For a new file, the game that it is a copy of.
    like: Summary | None = None
    #: The record that is replaced. None if the file is new.
    old: RecordText | None = None

    @classmethod
    def of_change(cls, verdict: Verdict, path: Path, old: str, text: str = "") -> "Action":
        """Give a game that is here this text; with none, leave it as it is."""
        game = with_day(summary_of(text or old, path), path)
        return cls(verdict, game, text or old, None, RecordText(old, str(path)))

    @property
    def record(self) -> Record:
        return RecordText(self.text, str(self.game.path)).record

    @property
    def writes(self) -> bool:
        return self.verdict not in ("here", "behind", "discarded")

    @property
    def takes_the_sheets(self) -> bool:
        """Whether the game's record is made anew from what came."""
        return self.writes and self.verdict not in ("redated", "corrected")
