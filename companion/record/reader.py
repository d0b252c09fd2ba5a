"""From the text of a record to a game: every line read, and every standing turn put to the referee."""

import re
from datetime import date
from typing import NamedTuple

from companion.files.limits import LINE_LENGTH, check_limit
from companion.files.reading import decode, split_lines
from companion.record.header import FORMAT, VERSION, Header
from companion.record.journal import Entry, Journal
from companion.record.notation import read_turn, without_comment
from companion.rules.errors import CompanionError, IllegalError, Problem, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.rules.referee import Played, play
from companion.rules.turn import Action

_FIRST_LINE = re.compile(rf"{FORMAT.replace('-', '[- ]?')}\s+([0-9]{{1,6}})", re.IGNORECASE)
START_LINE = re.compile(r"([^:]+):\s*start\s(.*)", re.IGNORECASE)
_EDIT = re.compile(r"([0-9]{1,7})\s+(.*)")


class Record(NamedTuple):
    text: str
    #: The game before its first turn: new, or as imported.
    start: Game
    journal: Journal
    #: The referee's word on each of the journal's entries.
    played: tuple[Played, ...]
    days: tuple[str, ...]

    @property
    def game(self) -> Game:
        return self.played[-1].after if self.played else self.start

    @property
    def last_day(self) -> str | None:
        """When the latest turn was played. Looking an old game over, or correcting it, doesn't move that."""
        turns = [step.edits[0].entry.day for step in self.journal.done if not step.is_correction]
        return turns[-1] if turns and turns[-1] else next(iter(self.days), None)

    @property
    def since_veto(self) -> int:
        """The place of the first turn that is on the sheets as they stand."""
        vetoes = [place for place, each in enumerate(self.played, 1) if each.turn.action is Action.VETO]
        return vetoes[-1] if vetoes else 0


class BadLineError(IllegalError):
    """A record's first bad line, and the game as it stood before that line."""

    def __init__(self, cause: CompanionError, file: str, line: int, text: str, game: Game | None) -> None:
        message = f"{quote(text)}: {cause.message}"
        super().__init__(f"{file}, line {line}: {message} Correct that line in a text editor.", cause.rule)
        self.problem = Problem("error", message, file, line, rule=cause.rule)
        self.game = game


def is_record(data: bytes) -> bool:
    """Whether a file of any name is a record. The hyphen tells it from a sheet titled "Mega Yahtzee 3"."""
    words = _first_words(split_lines(decode(data[:20_000])))[1]
    return words.lower().startswith(FORMAT) and bool(_FIRST_LINE.fullmatch(words))


def read_record(text: str, file: str, earlier: Record | None = None) -> Record:
    """`earlier` is a previous reading of the same record, whose turns need not be judged again."""
    lines = split_lines(text)
    check_limit(max(map(len, lines)), LINE_LENGTH, f"A line of {file}", "characters")
    first = _check_version(lines, file)
    scan = _Scan()
    bad: tuple[CompanionError, int] | None = None
    for number in range(first + 1, len(lines) + 1):
        try:
            scan.take(without_comment(lines[number - 1]), number)
        except CompanionError as error:
            bad = error, number
            break

    game = start = scan.header.game()
    played: list[Played] = []
    if game:
        played = _still_good(earlier, game, scan.journal.entries)
        game = played[-1].after if played else game
        for entry in scan.journal.entries[len(played) :]:
            try:
                played.append(play(game, entry.turn, choose=False))
            except CompanionError as error:
                bad = error, entry.line
                break
            game = played[-1].after
    if bad:
        if opening := scan.corrections.get(bad[1]):  # the game stood as it did before the whole correction
            game = read_record("\n".join(lines[: opening - 1]), file).game
        raise BadLineError(bad[0], file, bad[1], lines[bad[1] - 1], game)
    if not start:
        raise UnreadableError(f"{file} names no players; add a line such as: player Ann")
    return Record(text, start, scan.journal, tuple(played), tuple(scan.days))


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


def _still_good(earlier: Record | None, start: Game, entries: list[Entry]) -> list[Played]:
    kept: list[Played] = []
    if earlier and earlier.start == start:
        for old, new, played in zip(earlier.journal.entries, entries, earlier.played, strict=False):
            if old.turn != new.turn:
                break
            kept.append(played)
    return kept


class _Scan:
    def __init__(self) -> None:
        self.header = Header()
        self.journal = Journal()
        self.days: list[str] = []
        #: For each was and now line, the line that opens its correction.
        self.corrections: dict[int, int] = {}
        self._correction = 0
        self._begun = False

    def take(self, words: str, line: int) -> None:
        if not words:
            return
        keyword, rest = [*words.split(None, 1), ""][:2]
        keyword = keyword.lower()
        if keyword in ("player", "rule", "date", "was", "now") and not self._names_a_player(words):
            self._take_keyword(keyword, rest, line)
        elif not rest and keyword in ("undo", "redo", "correction"):
            journal = self.journal
            self._correction = line if keyword == "correction" else 0
            {"undo": journal.undo, "redo": journal.redo, "correction": journal.begin_correction}[keyword]()
        elif found := START_LINE.fullmatch(words):
            self._check_not_begun("start")
            self.header.add_start(found[1].strip(), found[2])
        else:
            self._correction = 0
            self.journal.add(self._entry(words, line))

    def _take_keyword(self, keyword: str, rest: str, line: int) -> None:
        if keyword == "date":
            try:
                self.days.append(date.fromisoformat(rest).isoformat())
            except ValueError:
                raise UnreadableError("A date is written year-month-day, as in date 2026-12-25.") from None
        elif keyword in ("was", "now"):
            self.corrections[line] = self._correction
            found = _EDIT.fullmatch(rest)
            if not found:
                raise UnreadableError(f"{keyword} takes a turn's number and then the turn.")
            self.journal.edit(int(found[1]), self._entry(found[2], line), adds=keyword == "now")
        else:
            self._check_not_begun(keyword)
            (self.header.add_player if keyword == "player" else self.header.add_rule)(rest)

    def _entry(self, words: str, line: int) -> Entry:
        if not self.header.players:
            raise UnreadableError("A line such as player Ann has to come before the turns.")
        self._begun = True
        return Entry(read_turn(words).turn, line, self.days[-1] if self.days else None)

    def _names_a_player(self, words: str) -> bool:
        name, colon, _ = words.partition(":")
        return bool(colon) and any(name_key(name) == name_key(each.name) for each in self.header.players)

    def _check_not_begun(self, keyword: str) -> None:
        if self._begun:
            raise UnreadableError(f"{keyword} lines come before the turns. Move this one up.")
