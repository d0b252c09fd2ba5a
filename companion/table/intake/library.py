"""A game that comes from outside meets those that are here. No turn is lost, and no game counts twice."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.reading import decode
from companion.record import folder
from companion.record.history.copies import fullness, is_same_game, is_same_time, paired
from companion.record.history.forks import begin_alike, have_one_origin
from companion.record.history.games import History, read_discarded, read_history, with_day
from companion.record.history.summaries import SECOND_COPY, Summary, story
from companion.record.people import person_key
from companion.record.reader import Record, read_record
from companion.record.remarks import with_remarks_of
from companion.record.rule_changes import rescored_start
from companion.record.store import read_whole
from companion.record.writer import date_line, redated, rename_lines, rule_change_lines, with_lines
from companion.rules.errors import CompanionError, Problem, Remedy
from companion.rules.game import Game
from companion.rules.house_words import rule_in_words
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import is_same_play
from companion.table.finding import games_under_way
from companion.table.intake.grouping import TELLING_CELLS
from companion.table.intake.matching import marks_of, stood_so
from companion.table.intake.questions import Asker, Key, Question, Risk
from companion.table.intake.record_text import RecordText, summary_of

#: here: nothing is new. behind, ahead: the arrival has fewer turns, or more. fuller: it has more sheets or totals.
#: parted: each has turns that the other lacks. copy: it is saved beside its like. redated: only its date is new.
#: discarded: it was discarded here, and stays out.
Verdict = Literal["here", "behind", "ahead", "fuller", "parted", "copy", "new", "redated", "caught up", "discarded"]
_BEST_FIRST = ("here", "behind", "ahead", "parted")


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

    @property
    def record(self) -> Record:
        return RecordText(self.text, self.stem).record

    @staticmethod
    @lru_cache(maxsize=4096)  # a plan is made again after each answer
    def of_game(game: Game, day: Day, note: str | None) -> "Arrival":
        stem, text = folder.usual_name(game, day), folder.first_text(game, day, note)
        return Arrival(text, summary_of(text, Path(stem)), stem, False, note, day)

    @classmethod
    def of_record(cls, text: str, path: Path, saved: Day) -> "Arrival":
        summary = summary_of(text, path)
        if not summary.has_date_line:
            summary, text = summary._replace(started=saved, last_played=saved), with_lines(text, [date_line(saved)])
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


class _Finding(NamedTuple):
    verdict: Verdict
    like: Summary | None = None
    #: The text that is to replace the like's.
    text: str = ""


class Library:
    """The games that are here, and those that a plan has added so far. Nothing is saved."""

    def __init__(self, history: History | None = None) -> None:
        self._history = history or read_history()
        self._on_table = folder.current_game()
        self._games: dict[Path, Summary] = {}
        self._by_total: dict[int, list[Path]] = {}
        self._by_opening: dict[tuple[str, ...], list[Path]] = {}
        self._texts: dict[Path, str] = {}
        for game in self._history.games:
            self._list(game)

    @property
    def people(self) -> list[str]:
        return self._history.people

    def text_of(self, game: Summary) -> str:
        if game.path not in self._texts:
            self._texts[game.path] = decode(read_whole(game.path))
        return self._texts[game.path]

    def record_of(self, game: Summary) -> Record:
        return RecordText(self.text_of(game), str(game.path)).record

    def admit(self, arrival: Arrival, asker: Asker, name: str | None = None, is_one_of_many: bool = False) -> Action:
        """Take a game in, unless it is here already. With a `name`, that file is made in any case.

        One that was discarded comes back only if it is handed over by itself.
        """
        if not name and (twin := self._twin_of(arrival)):
            return Action.of_change("here", twin.path, arrival.text)
        verdict, like, text = self._find(arrival)
        if is_one_of_many and verdict not in ("here", "behind") and (discarded := self._discarded_as(arrival)):
            return Action("discarded", arrival.summary, arrival.text, discarded)
        if like and not name and arrival.is_record and verdict in ("here", "behind", "ahead", "fuller"):
            verdict, text = _with_rules_chosen(verdict, text, self.record_of(like), arrival.record, asker)
        if like is None or name or verdict in ("parted", "copy"):
            path = folder.path_of(name, new=True) if name else folder.free_path(arrival.stem, self._games)
            text = _marked(arrival.text) if like else arrival.text
            return Action("copy" if like and name else verdict, summary_of(text, path), text, like)
        ours = self.record_of(like)
        is_dated_by_import = not like.typed_turns and ours.last_day in ours.days[:1]
        if arrival.is_day_told and not text and is_dated_by_import and not arrival.day.covers(like.last_played):
            verdict, text = "redated", redated(ours.text, arrival.day)
        with_remarks = with_remarks_of(with_remarks_of(text or ours.text, ours.text), arrival.text)
        if with_remarks != (text or ours.text):
            verdict, text = "fuller" if verdict in ("here", "behind") else verdict, with_remarks
        return Action.of_change(verdict, like.path, ours.text, text)

    def note(self, action: Action) -> None:
        """Take an action as done, so that later arrivals meet its game."""
        if action.writes:
            self._texts[action.game.path] = action.text
            self._list(action.game)

    def _find(self, arrival: Arrival) -> _Finding:
        return (arrival.is_record and self._by_turns(arrival)) or self._by_sheets(arrival, True)

    def _twin_of(self, arrival: Arrival) -> Summary | None:
        """Find a record that is the same letter for letter, as most of a backup's are."""
        alike = self._beginning_like(arrival.summary) if arrival.is_record else []
        return next((game for game in alike if self.text_of(game) == arrival.text), None)

    @cached_property
    def _discarded(self) -> "Library":
        return Library(History(read_discarded(), {}, [], {}))

    def _discarded_as(self, arrival: Arrival) -> Summary | None:
        """Find a discarded game that has all that the arrival has."""
        verdict, like, _ = self._discarded._find(arrival)
        return like if verdict in ("here", "behind") else None

    def has(self, arrival: Arrival) -> bool:
        """Whether a game that is here has these sheets, or had them at some moment."""
        return self._by_sheets(arrival, False).verdict in ("here", "behind")

    def printed_with(self, marks: Collection[int]) -> Iterator[Summary]:
        """Find the games under way whose pages bear one of these marks, the one played last first."""
        for game in games_under_way(self._history):
            with suppress(CompanionError):
                if marks_of(self.record_of(game)).intersection(marks):
                    yield game

    def may_go_on(self, arrival: Arrival) -> Iterator[Summary]:
        """Find the games that these sheets may carry further or put right, the one played last first."""
        theirs = arrival.summary
        for game in games_under_way(self._history):
            is_earlier = arrival.day and arrival.day.last < game.started.first
            if not is_earlier and {*map(person_key, theirs.names)} <= {*map(person_key, game.names)}:
                yield game
        if theirs.is_over:
            yield from (
                game for game in self._alike(theirs) if game.is_over and game.last_played.agrees_with(arrival.day)
            )

    def _list(self, game: Summary) -> None:
        self._games[game.path] = game
        self._by_opening.setdefault(tuple(game.opening[:2]), []).append(game.path)
        for total in game.totals:
            self._by_total.setdefault(total, []).append(game.path)

    def _beginning_like(self, theirs: Summary) -> list[Summary]:
        """Find the games that a record may be a copy of. The one on the table comes first."""
        paths: Iterable[Path] = self._games
        if len(theirs.opening) > 1:
            openings = (tuple(theirs.opening[:1]), tuple(theirs.opening[:2]))
            paths = dict.fromkeys(path for opening in openings for path in self._by_opening.get(opening, ()))
        games = (self._games[path] for path in paths)
        alike = [game for game in games if begin_alike(game, theirs) and not _are_told_apart(game, theirs)]
        return sorted(alike, key=lambda game: game.path != self._on_table)

    def _by_turns(self, arrival: Arrival) -> _Finding | None:
        """Look for a record that this one continues, or that continues it."""
        alike = self._beginning_like(arrival.summary)
        findings = [finding for game in alike if (finding := _compare(game, self.record_of(game), arrival))]
        return min(findings, key=lambda finding: _BEST_FIRST.index(finding.verdict), default=None)

    def _alike(self, theirs: Summary) -> Iterator[Summary]:
        """Find the games in which each of these players has had nearly all of these upper scores."""
        sheets = [each for each in theirs.players if each.cells]
        for game in self._games.values() if any(each.filled for each in sheets) else ():
            marks = {key: each.marks for each in game.players if each.cells for key in each.known_as}
            if all(
                each.known_as[0] in marks
                and 8 * (each.marks & ~marks[each.known_as[0]]).bit_count() <= each.marks.bit_count()
                for each in sheets
            ):
                yield game

    def _by_sheets(self, arrival: Arrival, with_slips: bool) -> _Finding:
        """Look for a game with the same sheets or totals, now or at any earlier moment."""
        theirs = arrival.summary
        near = (self._games[path] for total in sorted(theirs.totals) for path in self._by_total.get(total, ()))
        likes = (game for game in near if is_same_game(game, theirs) or _is_part(game, theirs))
        if ours := max(likes, key=fullness, default=None):
            return _with_more(ours, self.record_of(ours), arrival)
        if theirs.typed_turns or not theirs.has_sheets:
            return _Finding("new")
        sheets = {each.name: each.sheet for each in arrival.record.game.players if each.sheet.only_total is None}
        is_telling = sum(sheet.filled for sheet in sheets.values()) >= TELLING_CELLS
        for game in self._alike(theirs):
            if (is_telling or not game.is_over) and (moment := stood_so(self.record_of(game), sheets, with_slips)):
                record = self.record_of(game)
                is_now = moment == record.game
                return (is_now and _overruled(game, record, arrival)) or _Finding("here" if is_now else "behind", game)
        return _Finding("new")


def _are_told_apart(one: Summary, other: Summary) -> bool:
    """Whether each was started as a game of its own, however alike their first turns are."""
    return bool(one.identity and other.identity) and one.identity != other.identity


def _with_more(ours: Summary, record: Record, arrival: Arrival) -> _Finding:
    """Say what an arrival adds to the same game here."""
    theirs = arrival.summary
    if not _has_more(theirs, ours):
        return _overruled(ours, record, arrival) or _Finding("here", ours)
    if ours.typed_turns or ours.is_put_right or (theirs.typed_turns and _has_more(ours, theirs)):
        return _Finding("copy", ours)
    if theirs.typed_turns or (theirs.is_put_right and not _has_more(ours, theirs)):
        return _Finding("fuller", ours, arrival.text)
    return _fuller(ours, arrival, _joined(record.game, ours, theirs, arrival.record.game))


def _overruled(ours: Summary, record: Record, arrival: Arrival) -> _Finding | None:
    """Put an earlier import right by what has now been told, unless it has been played on."""
    if arrival.told_rules is None or record.outcomes:
        return None
    with suppress(CompanionError):
        game = rescored_start(arrival.record.game, record.game.rules.updated(arrival.told_rules))
        if paired(ours, arrival.summary) or paired(arrival.summary, ours):
            game = _joined(record.game, ours, arrival.summary, game)
        loses_a_sheet = sum(each.sheet.only_total is None for each in game.players) < sum(
            bool(each.cells) for each in ours.players
        )
        if _state(game) != _state(record.game) and not loses_a_sheet:
            return _fuller(ours, arrival, game)
    return None


def _fuller(ours: Summary, arrival: Arrival, game: Game) -> _Finding:
    is_better = arrival.is_day_told or len(arrival.day.parts) >= len(ours.last_played.parts)
    return _Finding(
        "fuller", ours, folder.first_text(game, arrival.day if is_better else ours.last_played, arrival.note)
    )


def _state(game: Game) -> tuple[object, ...]:
    """Give what no sheet shows: the rules, whose turn it is, and the rolls and extra rounds."""
    owed = sorted((each.sheet.total, each.rolls, each.played) for each in game.players)
    return game.rules, None if game.is_over else game.player.name, owed


def _with_rules_chosen(verdict: Verdict, text: str, ours: Record, theirs: Record, asker: Asker) -> tuple[Verdict, str]:
    """Ask whose rules hold, if a copy has others. The usual answer is the side that changed them last."""
    here, there = ours.game.rules, theirs.game.rules
    if here == there:
        return verdict, text
    keys = dict(here.changes_to(there))
    of_copy, of_ours = (" ".join(rule_in_words(rules, key) for key in keys) for rules in (there, here))
    message = f"The copy has other house rules. In the copy: {of_copy} Here: {of_ours}"
    are_newer = len(theirs.rule_changes) > len(ours.rule_changes) and _starts(theirs.rule_changes, ours.rule_changes)
    remedy = Remedy("To keep the rules that are here, add {}; or the same with copy.", "rules-from", ("here",))
    question = Question(
        Key("rules"),
        Risk.SCORE if text or are_newer else Risk.SLIGHT,
        Problem("notice", "other-rules", message, remedy=remedy),
        "Which rules hold, those here or the copy's? (h/c)",
        are_newer,
        "The copy's are taken." if are_newer else "Those here are kept.",
        "c" if are_newer else "h",
        {"h": False, "here": False, "c": True, "copy": True},
    )
    if bool(asker.ask(question)) == bool(text):
        return verdict, text
    text = (
        with_lines(text, rule_change_lines(there, here))
        if text
        else with_lines(ours.text, rule_change_lines(here, there))
    )
    try:
        read_record(text, "the game")
    except CompanionError:  # its turns are not legal under those rules
        return "parted", ""
    return "fuller" if verdict in ("here", "behind") else verdict, text


def _starts(whole: Sequence[object], part: Sequence[object]) -> bool:
    return whole[: len(part)] == part


def _compare(game: Summary, ours: Record, arrival: Arrival) -> _Finding | None:
    """Say whether one of two records continues the other. None if they are different games.

    The lines are compared first, and then the turns that stand, since one side may only have undone some.
    """
    theirs = arrival.record
    lines = [list(story(record.text)) for record in (ours, theirs)]
    moves = [[entry.turn for entry in record.journal.entries] for record in (ours, theirs)]
    starts = zip(ours.start.players, theirs.start.players, strict=False)
    is_resized = game.columns != arrival.summary.columns and not (ours.rule_changes or theirs.rule_changes)
    if (is_resized and not have_one_origin(game, arrival.summary)) or not all(
        is_same_play(one.sheet, other.sheet) for one, other in starts
    ):
        return None
    for here, there in (lines, moves) if all(moves) else (lines,):
        if _starts(here, there):
            return _Finding("here" if moves[0] == moves[1] else "behind", game)
        if _starts(there, here):
            return _Finding("ahead", game, _carried_over(ours, theirs))
    if is_same_game(game, arrival.summary):
        return None
    return _Finding("parted", game) if have_one_origin(game, arrival.summary) else None


def _carried_over(ours: Record, theirs: Record) -> str:
    """Give their text, with any name that was mended here."""
    text = _marked(theirs.text) if SECOND_COPY in ours.text else theirs.text
    for old, new, _ in ours.journal.renames:
        if (old, new) not in [each[:2] for each in theirs.journal.renames]:
            with suppress(CompanionError):
                text = read_record(with_lines(text, rename_lines(old, new)), "the copy").text
    return text


def _marked(text: str) -> str:
    return text if SECOND_COPY in text else with_lines(text, [SECOND_COPY])


def _is_part(one: Summary, other: Summary) -> bool:
    """Whether one has the sheets of only some of the other's players, with the same date and totals."""
    fewer, more = (one, other) if len(one.players) < len(other.players) else (other, one)
    if len(fewer.players) == len(more.players) or fewer.typed_turns or not (fewer.is_over and more.is_over):
        return False
    return all(each.cells for each in fewer.players) and bool(paired(fewer, more)) and is_same_time(fewer, more)


def _has_more(one: Summary, other: Summary) -> bool:
    """Whether the first of two copies has a player, a sheet, a log or a correction that the other lacks."""
    if any(mine.first_cells and mine.first_cells == theirs.cells for mine, theirs in paired(one, other)):
        return True
    if len(one.players) > len(other.players) or (one.typed_turns and not other.typed_turns):
        return True
    return any(mine.cells and not theirs.cells for mine, theirs in paired(one, other))


def _joined(game: Game, ours: Summary, theirs: Summary, new: Game) -> Game:
    """Make one game of two that have no typed turns, with every sheet and total of either, and our names."""
    if len(ours.players) <= len(theirs.players):
        base, names = new, {there.name: here.name for here, there in paired(ours, theirs)}
        others = {there: game.named(here) for there, here in names.items()}
    else:
        base, names = game, {}
        others = {here.name: new.named(there.name) for there, here in paired(theirs, ours)}
    rules = new.rules if any(each.cells for each in theirs.players) else game.rules
    players = []
    for seated in base.players:
        player = seated if seated.sheet.only_total is None else others.get(seated.name, seated)
        total = player.sheet.only_total
        sheet = player.sheet if total is None else Sheet.of_total(rules.shape, total)
        players.append(player._replace(name=names.get(seated.name, seated.name), sheet=sheet))
    return Game.at(rules, players, base.seat)
