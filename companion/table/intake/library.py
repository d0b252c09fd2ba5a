"""The games that are here, and those that a plan has added so far, found by what an arrival may share with them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from companion.files.days import Day
from companion.files.reading import decode
from companion.record import folder
from companion.record.history.forks import begin_alike
from companion.record.history.games import History, read_discarded, read_history
from companion.record.history.summaries import Score, Summary
from companion.record.people import person_key
from companion.record.reader import Record
from companion.record.store import read_whole
from companion.rules.errors import CompanionError
from companion.sheets.page_code import mark_of
from companion.table.finding import games_under_way
from companion.table.intake.arrivals import Action, Arrival, Figures, figures_of_game
from companion.table.intake.record_text import RecordText


def marks_of(record: Record) -> set[int]:
    """Give the marks that a game's pages may bear. A record with no date line gets another with its next step."""
    return {mark_of(record.start, record.days), mark_of(record.start, ())}


class Library:
    """Nothing is saved through it."""

    def __init__(self, history: History | None = None) -> None:
        self._history = history or read_history()
        self._on_table = folder.current_game()
        self._games: dict[Path, Summary] = {}
        self._by_total: dict[int, list[Path]] = {}
        self._by_day: dict[Day, list[Path]] = {}
        self._by_opening: dict[tuple[str, ...], list[Path]] = {}
        self._texts: dict[Path, str] = {}
        self._free_paths: dict[str, Iterator[Path]] = {}
        self._saying: dict[str, list[Summary]] = {}
        self._tables_seen: dict[frozenset[Figures], bool] = {}
        for game in self._history.games:
            self._list(game)

    @cached_property
    def people(self) -> list[str]:
        return self._history.people

    @cached_property
    def discarded(self) -> "Library":
        return Library(History(read_discarded(), {}, [], {}))

    def text_of(self, game: Summary) -> str:
        if game.path not in self._texts:
            self._texts[game.path] = decode(read_whole(game.path))
        return self._texts[game.path]

    def record_of(self, game: Summary) -> Record:
        return RecordText(self.text_of(game), str(game.path)).record

    def free_path(self, stem: str) -> Path:
        paths = self._free_paths.setdefault(stem, folder.free_paths(stem))
        return next(path for path in paths if path not in self._games)

    def note(self, action: Action) -> None:
        """Take an action as done, so that later arrivals meet its game."""
        if action.writes:
            self._texts[action.game.path] = action.text
            self._list(action.game)

    def _list(self, game: Summary) -> None:
        self._games[game.path] = game
        self._by_opening.setdefault(tuple(game.opening[:2]), []).append(game.path)
        self._by_day.setdefault(game.last_played, []).append(game.path)
        for total in game.totals:
            self._by_total.setdefault(total, []).append(game.path)

    def had_any_of(self, figures: frozenset[Figures]) -> bool:
        """Whether any game with these figures was here before the plan, as when a table comes a second time."""
        if figures not in self._tables_seen:
            self._tables_seen[figures] = not figures.isdisjoint(map(figures_of_game, self._history.games))
        return self._tables_seen[figures]

    def games_that_say(self, comment: str) -> list[Summary]:
        """Find the games from before the plan whose records have a comment."""
        if comment not in self._saying:
            self._saying[comment] = [game for game in self._history.games if comment in self.text_of(game)]
        return [self._games[game.path] for game in self._saying[comment]]

    def printed_with(self, marks: Collection[int]) -> Iterator[Summary]:
        """Find the games under way whose pages bear one of these marks, the one played last first."""
        for game in games_under_way(self._history):
            with suppress(CompanionError):
                if marks_of(self.record_of(game)).intersection(marks):
                    yield game

    def under_way_with(self, arrival: Arrival) -> Iterator[Summary]:
        """Find the games that these sheets may carry further, the one played last first."""
        people = {*map(person_key, arrival.summary.names)}
        for game in games_under_way(self._history):
            is_earlier = arrival.day and arrival.day.last < game.started.first
            if not is_earlier and people <= {*map(person_key, game.names)}:
                yield game

    def with_text(self, text: str) -> Summary | None:
        """Find a record that is the same letter for letter, as most of a backup's are."""
        game = self._by_text.get(text)
        return game if game and self.text_of(game) == text else None  # the plan may have changed it since

    @cached_property
    def _by_text(self) -> dict[str, Summary]:
        on_table_last = sorted(self._history.games, key=lambda game: game.path == self._on_table)
        return {self.text_of(game): game for game in on_table_last}

    def beginning_like(self, theirs: Summary) -> list[Summary]:
        """Find the games that a record may be a copy of. The one on the table comes first."""
        paths: Iterable[Path] = self._games
        if len(theirs.opening) > 1:
            openings = (tuple(theirs.opening[:1]), tuple(theirs.opening[:2]))
            paths = dict.fromkeys(path for opening in openings for path in self._by_opening.get(opening, ()))
        games = (self._games[path] for path in paths)
        alike = [game for game in games if begin_alike(game, theirs) and not _are_told_apart(game, theirs)]
        return sorted(alike, key=lambda game: game.path != self._on_table)

    def with_any_total(self, totals: Iterable[int]) -> list[Summary]:
        paths = dict.fromkeys(path for total in sorted(totals) for path in self._by_total.get(total, ()))
        return [self._games[path] for path in paths]

    def played_on(self, day: Day) -> list[Summary]:
        return [self._games[path] for path in self._by_day.get(day, ())]

    def with_upper_scores_of(self, theirs: Summary, among: Iterable[Summary] | None = None) -> Iterator[Summary]:
        """Find the games in which each of these players has had nearly all of these upper scores."""
        sheets = [player for player in theirs.players if player.cells]
        if any(player.filled for player in sheets):
            games = self._games.values() if among is None else among
            yield from (game for game in games if all(_has_had(game, player) for player in sheets))


def _has_had(game: Summary, theirs: Score) -> bool:
    for ours in game.players:
        if ours.cells and theirs.known_as[0] in ours.known_as:
            return (theirs.marks & ~ours.marks).bit_count() <= max(theirs.marks.bit_count() // 8, 1)
    return False


def _are_told_apart(one: Summary, other: Summary) -> bool:
    """Whether each was started as a game of its own, however alike their first turns are."""
    return bool(one.identity and other.identity) and one.identity != other.identity
