"""A game that comes from outside meets those that are here. No turn is lost, and no game counts twice."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from companion.files.reading import decode, split_lines
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.copies import begin_alike, fullness, have_one_origin, is_same_game, is_same_time, paired
from companion.record.history import read_history, with_day
from companion.record.reader import Record, read_record
from companion.record.store import GameFile
from companion.record.summaries import SECOND_COPY, Summary, story, summarize
from companion.record.writer import date_line, rename_lines, with_lines
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.sheet import Sheet

#: here: nothing is new. behind, ahead: the arrival has fewer turns, or more. fuller: it has more sheets or totals.
#: parted: each has turns that the other lacks. copy: it is saved beside its like, as was asked for.
Verdict = Literal["here", "behind", "ahead", "fuller", "parted", "copy", "new"]
_BEST_FIRST = ("here", "behind", "ahead", "parted")


class Arrival(NamedTuple):
    record: Record
    summary: Summary
    #: What its file in the games folder should be called.
    stem: str
    #: The day that it is known to be from, if any.
    day: str | None
    #: Whether it came as a record. If not, `note` says where it is from.
    is_record: bool
    note: str | None = None
    #: Whether somebody has said whose turn it is, or the like, which then overrules an earlier import.
    is_told: bool = False

    @classmethod
    def of_game(cls, game: Game, day: str | None, note: str | None, is_told: bool = False) -> "Arrival":
        stem = folder.usual_name(game, day)
        record = read_record(folder.first_text(game, day, note), stem)
        return cls(record, summarize(record, Path(stem)), stem, day, False, note, is_told)

    @classmethod
    def of_record(cls, path: Path, data: bytes) -> "Arrival":
        record = read_record(decode(data), str(path))
        summary = with_day(summarize(record, path), path)
        if not record.days:
            record = read_record(with_lines(record.text, [date_line(summary.last_played)]), str(path), record)
        return cls(record, summary, path.stem.lstrip(".")[:100] or "game", summary.last_played, True)


class Admitted(NamedTuple):
    verdict: Verdict
    #: The game as it now stands here.
    game: Summary
    #: Its like, as that stood before.
    like: Summary | None = None
    #: Where the file that it replaced is kept, if that had anything of its own.
    kept: Path | None = None

    @property
    def is_new_file(self) -> bool:
        return self.verdict in ("new", "parted", "copy")


class _Finding(NamedTuple):
    verdict: Verdict
    like: Summary | None = None
    #: The like's text as it was judged, and the text that is to replace it.
    old: str = ""
    new: str = ""


class Library:
    """The games that are here. In a trial, it only says what would happen."""

    def __init__(self, is_trial: bool = False) -> None:
        self._games: dict[Path, Summary] = {}
        self._by_total: dict[int, list[Path]] = {}
        for game in read_history().games:
            self._list(game)
        self._is_trial = is_trial
        self._unsaved: dict[Path, Record] = {}

    def admit(self, arrival: Arrival, name: str | None = None) -> Admitted:
        """Take a game in, unless it is here already. With a `name`, that file is made in any case."""
        verdict, like, old, new = (arrival.is_record and self._by_turns(arrival)) or self._by_cells(arrival)
        if like is None:
            return Admitted("new", self._add(arrival, arrival.record.text, name))
        if name or verdict in ("parted", "copy"):
            text = _marked(arrival.record.text)
            return Admitted("copy" if name else verdict, self._add(arrival, text, name), like)
        if verdict in ("here", "behind"):
            return Admitted(verdict, like, like)
        kept = None if self._is_trial else _replace(like.path, old, new)
        return Admitted(verdict, self._note(like.path, read_record(new, str(like.path), arrival.record)), like, kept)

    def has(self, arrival: Arrival) -> bool:
        """Whether a game is here already, and would add nothing."""
        return self._by_cells(arrival).verdict == "here"

    def _list(self, game: Summary) -> Summary:
        self._games[game.path] = game
        for total in game.totals:
            self._by_total.setdefault(total, []).append(game.path)
        return game

    def _add(self, arrival: Arrival, text: str, name: str | None) -> Summary:
        if self._is_trial:
            return self._note(folder.free_path(arrival.stem, self._games), arrival.record)
        file = folder.add_game(text, arrival.stem, name)
        return self._note(file.path, file.record)

    def _note(self, path: Path, record: Record) -> Summary:
        if self._is_trial:
            self._unsaved[path] = record
        return self._list(summarize(record, path))

    def _record(self, game: Summary) -> Record:
        return self._unsaved.get(game.path) or GameFile(game.path).record

    def _states(self, game: Summary) -> list[tuple[object, ...]]:
        record = self._record(game)
        return [_state(record.game), *([_state(record.start)] if game.is_put_right else [])]

    def _by_turns(self, arrival: Arrival) -> _Finding | None:
        """Look for a record that this one continues, or that continues it."""
        theirs = arrival.summary
        alike = [game for game in self._games.values() if game.columns == theirs.columns and begin_alike(game, theirs)]
        current = folder.current_game()
        alike.sort(key=lambda game: game.path != current)  # of two young games that are alike, the one being played
        findings = [finding for game in alike if (finding := _compare(game, self._record(game), arrival))]
        return min(findings, key=lambda finding: _BEST_FIRST.index(finding.verdict), default=None)

    def _by_cells(self, arrival: Arrival) -> _Finding:
        """Look for a game with the same sheets, or the same totals."""
        theirs = arrival.summary
        near = (self._games[path] for total in sorted(theirs.totals) for path in self._by_total.get(total, ()))
        likes = (game for game in near if is_same_game(game, theirs) or _is_part(game, theirs))
        ours = max(likes, key=fullness, default=None)
        if ours is None:
            return _Finding("new")
        is_overruled = arrival.is_told and _state(arrival.record.game) not in self._states(ours)
        if not is_overruled and not _has_more(theirs, ours):
            return _Finding("here", ours)
        if ours.typed_turns or ours.is_put_right or (theirs.typed_turns and _has_more(ours, theirs)):
            return _Finding("copy", ours)
        record = self._record(ours)
        if theirs.typed_turns or (theirs.is_put_right and not _has_more(ours, theirs)):
            return _Finding("fuller", ours, record.text, arrival.record.text)
        day = max(arrival.day or "", ours.last_played, key=len)
        game = _joined(record.game, ours, arrival)
        return _Finding("fuller", ours, record.text, folder.first_text(game, day, arrival.note))


def _state(game: Game) -> tuple[object, ...]:
    """What no sheet shows."""
    owed = sorted((each.sheet.total, each.rolls, each.played) for each in game.players if each.sheet.only_total is None)
    return game.rules, None if game.is_over else game.player.name, owed


def _starts(whole: Sequence[object], part: Sequence[object]) -> bool:
    return whole[: len(part)] == part


def _compare(game: Summary, ours: Record, arrival: Arrival) -> _Finding | None:
    """Compare the lines first; and then the turns that stand, since one side may have done no more than undo."""
    theirs = arrival.record
    lines = [list(story(record.text)) for record in (ours, theirs)]
    moves = [[entry.turn for entry in record.journal.entries] for record in (ours, theirs)]
    starts = [[player.sheet.grid for player in record.start.players] for record in (ours, theirs)]
    if starts[0] != starts[1]:
        return None
    for here, there in (lines, moves) if all(moves) else (lines,):
        if _starts(here, there):
            return _Finding("here" if moves[0] == moves[1] else "behind", game)
        if _starts(there, here):
            return _Finding("ahead", game, ours.text, _carried_over(ours, theirs))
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
    """Whether one is some of the sheets of a game of the same date, of which the other has the totals."""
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


def _joined(game: Game, ours: Summary, arrival: Arrival) -> Game:
    """Make one game of two that have no typed turns, with every sheet and total of either, and our names."""
    theirs, new = arrival.summary, arrival.record.game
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


def _replace(path: Path, old: str, new: str) -> Path | None:
    """Give a game a new text. If the old one has any line that the new one lacks, it is first kept aside."""
    was, now = (
        [line.strip() for line in split_lines(text) if line.strip() not in ("", SECOND_COPY)] for text in (old, new)
    )
    kept = None if _starts(now, was) else folder.place_among_discarded(path)

    def rewrite(record: Record) -> str:
        if record.text != old:
            raise SaveError(f"{folder.name_of(path)} was changed in another window, so it was left alone. Try again.")
        if kept:
            save(kept, old.encode("utf-8"))
        return new

    folder.hold_current()
    GameFile(path).change(rewrite)
    return kept


def take_up_if_idle(admitted: Admitted) -> None:
    """Make an old game the one played last, unless that would take the turns of a game under way."""
    current = folder.current_game()
    with suppress(CompanionError):
        if current is None or GameFile(current).record.game.is_over:
            folder.remember(admitted.game.path)
