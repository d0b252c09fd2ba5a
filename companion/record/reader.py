"""From the text of a record to a game: every line read, and every standing turn put to the referee."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

from companion.files import limits
from companion.files.days import UNKNOWN, Day
from companion.files.reading import is_damaged, split_lines
from companion.record.header import FORMAT, VERSION
from companion.record.journal import Entry, Journal, Move, Unread
from companion.record.notation import without_comment
from companion.record.parser import Parser
from companion.record.rule_changes import rescored_move, rescored_start
from companion.rules.cell_edits import Paper, with_paper
from companion.rules.errors import CompanionError, IllegalError, Problem, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.referee import Played, play
from companion.rules.seats import Seats, with_seats
from companion.rules.turn import Action, Turn

_FIRST_LINE = re.compile(rf"{FORMAT.replace('-', '[- ]?')}\s+([0-9]{{1,6}})", re.IGNORECASE)
_SPOKEN_LINE = re.compile(r"(?:^|[\r\n])[ \t]*[^\s#]")


class Adjusted(NamedTuple):
    """An accepted step that is no turn: cells from paper, or a change of seats."""

    before: Game
    change: Paper | Seats
    after: Game

    @property
    def is_catch_up(self) -> bool:
        return isinstance(self.change, Paper) and self.change.is_catch_up


Outcome = Played | Adjusted
_Judged = TypeVar("_Judged", bound=Outcome)


class Record(NamedTuple):
    text: str
    #: The game before its first turn: new, or as imported.
    start: Game
    journal: Journal
    #: The referee's word on each of the journal's entries.
    outcomes: tuple[Outcome, ...]
    days: tuple[Day, ...]
    #: Each change of a house rule, as its key and its value.
    rule_changes: tuple[tuple[str, str], ...]

    @property
    def game(self) -> Game:
        return self.outcomes[-1].after if self.outcomes else self.start

    @property
    def played(self) -> tuple[Played, ...]:
        """The typed turns. Seats may change in a game, so tell their players by name."""
        return tuple(each for each in self.outcomes if isinstance(each, Played))

    @property
    def last_day(self) -> Day:
        """When the latest turn was played. Looking an old game over, or correcting it, doesn't move that."""
        days = [step.edits[0].entry.day for step in self.journal.done if step.kind in ("turn", "catch-up")]
        return days[-1] if days and days[-1] else next(iter(self.days), UNKNOWN)

    @property
    def since_veto(self) -> int:
        """The place of the first outcome after the last veto; 0 if there was none."""
        turns = ((place, each.turn) for place, each in enumerate(self.outcomes, 1) if isinstance(each, Played))
        return max((place for place, turn in turns if turn.action is Action.VETO), default=0)


def judge(game: Game, move: Move) -> Outcome:
    """Put one of a record's moves to the rules."""
    if isinstance(move, Turn):
        return play(game, move, choose=False)
    if isinstance(move, Unread):
        raise UnreadableError(move.reason)
    return Adjusted(game, move, with_paper(game, move) if isinstance(move, Paper) else with_seats(game, move))


def judge_entry(game: Game, entry: Entry, journal: Journal) -> Outcome:
    """Put a line to the rules, with the names and the scores that the game has now."""
    move = journal.move(entry)
    return judge_in_its_time(game, entry.played_under, lambda then: judge(then, rescored_move(move, entry.rules, then)))


def judge_in_its_time(game: Game, played_under: HouseRules, judging: Callable[[Game], _Judged]) -> _Judged:
    """Judge a step by what a turn could do when it was played. What the game's rules allow now is allowed too.

    The outcome's `before` has the rules that it was judged by, and its `after` has the game's own.
    """
    if played_under != game.rules and (rules := game.rules.with_turns_of(played_under)) != game.rules:
        with suppress(IllegalError):
            outcome = judging(game.under(rules))
            return cast(_Judged, outcome._replace(after=outcome.after.under(game.rules)))
    return judging(game)


class BadLineError(IllegalError):
    """A record's first bad line, and the game as it stood before that line."""

    def __init__(self, cause: CompanionError, file: str, line: int, text: str, game: Game | None) -> None:
        message = f"{quote(text)}: {cause.message}"
        super().__init__(f"{file}, line {line}: {message} Correct that line in a text editor.", cause.rule)
        self.problem = Problem("error", "bad-line", message, file, line, rule=cause.rule)
        self.game = game


def is_record(data: bytes) -> bool:
    """Whether a file of any name is a record. The hyphen tells it from a sheet titled "Mega Yahtzee 3"."""
    # The first line is ASCII, so it shows in any encoding.
    words = _first_words(split_lines(data[:20_000].decode("ascii", "ignore").replace("\0", "")))[1]
    return words.lower().startswith(FORMAT) and bool(_FIRST_LINE.fullmatch(words))


def read_record(text: str, file: str, earlier: Record | None = None) -> Record:
    """Read a record. `earlier` is a previous reading of the same one, whose turns need not be judged again."""
    if is_damaged(text.encode("utf-8", "replace")):
        raise UnreadableError(
            f"{file} is damaged: all or part of it is blank, as after a power cut. If it was saved on this computer, "
            "it is put right from its spare when it is opened for play. Otherwise bring it back from a backup."
        )
    lines = split_lines(text)
    limits.check_lines(lines, file)
    if len(lines) > limits.RECORD_LINES:
        limits.check_count(_SPOKEN_LINE.finditer(text), limits.RECORD_LINES, file, "lines")
    parser, bad = _parsed(lines, _check_version(lines, file))
    limits.check_limit(len(parser.journal.entries), limits.TURNS, file, "turns")
    try:
        game = start = _start(parser)
    except CompanionError as error:
        raise BadLineError(error, file, parser.last_rule_line, lines[parser.last_rule_line - 1], None) from None

    outcomes: list[Outcome] = []
    if game:
        outcomes = _still_good(earlier, game, parser.journal)
        game = outcomes[-1].after if outcomes else game
        for entry in parser.journal.entries[len(outcomes) :]:
            try:
                outcomes.append(judge_entry(game, entry, parser.journal))
            except CompanionError as error:
                bad = error, entry.line
                break
            game = outcomes[-1].after
    if bad:
        if opening := parser.corrections.get(bad[1]):  # the game stood as it did before the whole correction
            game = read_record("\n".join(lines[: opening - 1]), file).game
        raise BadLineError(bad[0], file, bad[1], lines[bad[1] - 1], game)
    if not start:
        raise UnreadableError(f"{file} names no players; add a line such as: player Ann")
    return Record(text, start, parser.journal, tuple(outcomes), tuple(parser.days), tuple(parser.rule_changes))


def _parsed(lines: list[str], first: int) -> tuple[Parser, tuple[CompanionError, int] | None]:
    """Take the lines after the first, up to any that is bad."""
    parser = Parser()
    try:
        for number, line in enumerate(lines[first:], first + 1):
            if line:
                parser.take(without_comment(line), number)
        parser.end_block()
    except CompanionError as error:
        return parser, (error, parser.line)
    return parser, None


def _start(parser: Parser) -> Game | None:
    game = parser.header.game()
    if not game:
        return None
    game = rescored_start(game, parser.rules)
    players = (each._replace(name=parser.journal.name_now(each.name, 0)) for each in game.players)
    return game._replace(players=tuple(players))


def _first_words(lines: list[str]) -> tuple[int, str]:
    spoken = ((number, without_comment(line)) for number, line in enumerate(lines, 1))
    return next(((number, words) for number, words in spoken if words), (0, ""))


def _check_version(lines: list[str], file: str) -> int:
    number, words = _first_words(lines)
    found = _FIRST_LINE.fullmatch(words)
    if not found or not int(found[1]):
        raise UnreadableError(f"{file} is not a game record, whose first line is: {FORMAT} {VERSION}")
    if int(found[1]) > VERSION:
        raise UnreadableError(
            f"{file} is in record format version {found[1]}, from a newer companion; upgrade to open it."
        )
    return number


def _still_good(earlier: Record | None, start: Game, journal: Journal) -> list[Outcome]:
    """Give the outcomes of an earlier reading, as far as the record still says the same."""
    kept: list[Outcome] = []
    if earlier and earlier.start == start and earlier.journal.renames == journal.renames:
        for old, new, outcome in zip(earlier.journal.entries, journal.entries, earlier.outcomes, strict=False):
            has_same_rules = (old.rules, old.played_under) == (new.rules, new.played_under)
            if earlier.journal.move(old) != journal.move(new) or not has_same_rules:
                break
            kept.append(outcome)
    return kept
