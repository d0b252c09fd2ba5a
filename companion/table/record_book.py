"""The family's record book: which games it rests on, what must be said about them, and the records that fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.names import for_people
from companion.record import folder
from companion.record.history.figures import Appearance, Figures, careers, figures, finishers, margin, streaks
from companion.record.history.games import History, read_history
from companion.record.history.summaries import Summary
from companion.record.people import find_person, person_key, person_keys
from companion.rules.errors import UnreadableError, quote
from companion.rules.house import HouseRules
from companion.rules.house_words import changes_in_words
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import count, listed, spelt

_RULES_NAMED = 4
_SHORTEST_STREAK = 3


class Chapter(NamedTuple):
    """The games of one length. Totals from games of different lengths have nothing to do with each other."""

    columns: int
    games: list[Summary]
    figures: Figures
    notes: list[str]

    @property
    def title(self) -> str:
        return f"Games of {spelt(self.columns, 'column')}"


class Book(NamedTuple):
    #: The finished games that count, oldest first.
    games: list[Summary]
    unfinished: int
    #: Over all of the games, whatever their length.
    figures: Figures
    #: The one with the most games first.
    chapters: list[Chapter]
    #: What was asked for, as in "with Ann from 2002"; empty if it is everything.
    scope: str
    notes: list[str]
    #: The key of everybody who has ever played, the first first.
    everyone: list[str]


class Broken(NamedTuple):
    """A family record that a game has just set."""

    what: Literal["best", "own best", "biggest win", "closest game", "streak", "perfects"]
    name: str
    new: int
    old: int
    old_day: Day


def open_book(
    history: History, since: str | None = None, until: str | None = None, players: Sequence[str] = ()
) -> Book:
    first, last = (UNKNOWN if day is None else Day.read(day) for day in (since, until))
    start, end = first.first, last.last
    if start > end:
        raise UnreadableError(f"The first date, {first}, is later than the last, {last}. Swap them.")
    names = [_known(history, for_people(name)) for name in players]
    only = [person_key(name) for name in names]
    theirs = [game for game in history.counted if not only or set(only) <= finishers(game).keys()]
    touching = [game for game in theirs if start <= game.last_played.last and game.last_played.first <= end]
    chosen = [game for game in touching if start <= game.last_played.first and game.last_played.last <= end]
    finished = [game for game in chosen if game.is_over]

    notes = []
    if vague := len(touching) - len(chosen):
        notes.append(f"Left out: {count(vague, 'game')} whose date is not exact enough to tell if it is in that time.")
    if history.copies:
        copies = "A second copy of a game is" if len(history.copies) == 1 else "Second copies of games are"
        notes.append(f"{copies} not counted. To see which, run: companion games")
    whole = figures(finished, only)
    chapters = []
    for columns, _ in Counter(game.columns for game in finished).most_common():
        games = [game for game in finished if game.columns == columns]
        own = whole if len(games) == len(finished) else figures(games, only)
        chapters.append(Chapter(columns, games, own, _pooled_rules(games)))
    scope = [
        f"with {listed(names)}" if names else "",
        f"from {first}" if first else "",
        f"up to {last}" if last else "",
    ]
    everyone = list(dict.fromkeys(person_key(name) for game in history.counted for name in game.names))
    return Book(finished, len(chosen) - len(finished), whole, chapters, " ".join(filter(None, scope)), notes, everyone)


def _known(history: History, name: str) -> str:
    if found := find_person(name, history.people):
        return found
    players = f" The players are {listed(history.people)}." if history.games else ""
    raise UnreadableError(f"Nobody in any game is called {quote(name)}.{players}")


def _pooled_rules(games: Sequence[Summary]) -> list[str]:
    kinds = Counter(tuple(game.scoring) for game in games).most_common()
    if len(kinds) == 1:
        return []
    parts = [f"{count(games, 'game')} with {_scores_in_words(each)}" for each, games in kinds[:_RULES_NAMED]]
    if others := sum(games for _, games in kinds[_RULES_NAMED:]):
        parts.append(f"{others} with other rules")
    return [f"These totals come from different house rules: {'; '.join(parts)}."]


def _scores_in_words(scoring: Sequence[str]) -> str:
    rules = HouseRules().updated(each.partition("=")[::2] for each in scoring)
    return f'"{" ".join(changes_in_words(rules))}"' if scoring else "the standard scores"


def pooled_lengths(book: Book) -> list[str]:
    """Say so, if the figures over all games mix games of different lengths."""
    if len(book.chapters) < 2:
        return []
    parts = listed(f"{len(each.games)} of {spelt(each.columns, 'column')}" for each in book.chapters)
    return [f"The games are of different lengths: {parts}. Their totals can't be compared."]


def is_usual(book: Book) -> bool:
    """Whether every game has all its columns, which then goes without saying."""
    return all(chapter.columns == MAX_COLUMNS for chapter in book.chapters)


def records_broken(path: Path) -> tuple[list[Broken], bool]:
    """Find the records that a finished game set, and whether games under other rules were left out of account."""
    games = [game for game in read_history().counted if game.is_over]
    game = next((each for each in games if folder.is_same_file(each.path, path)), None)
    if game is None:
        return [], False
    others = [each for each in games if each is not game]
    alike = [each for each in others if each.shape == game.shape]
    return [*_totals(game, alike), *_margins(game, alike), *_streaks(game, others)], len(alike) < len(others)


def _totals(game: Summary, others: Sequence[Summary]) -> Iterator[Broken]:
    past = careers(others)
    everyone = [each for career in past.values() for each in career]
    if not everyone:
        return
    best = _best(everyone)
    for key, score in finishers(game).items():
        if score.name in game.winners and score.total > best.score.total:
            yield Broken("best", score.name, score.total, best.score.total, best.game.last_played)
        elif key in past and score.total > (own := _best(past[key])).score.total:
            yield Broken("own best", score.name, score.total, own.score.total, own.game.last_played)
    if sheets := [each for each in everyone if each.score.cells]:
        most = max(sheets, key=lambda each: each.score.perfects)
        now = max(game.seated, key=lambda score: score.perfects)
        if now.perfects > most.score.perfects:
            yield Broken("perfects", now.name, now.perfects, most.score.perfects, most.game.last_played)


def _best(appearances: Sequence[Appearance]) -> Appearance:
    return max(appearances, key=lambda each: each.score.total)


def _margins(game: Summary, others: Sequence[Summary]) -> Iterator[Broken]:
    lead = margin(game)
    past = [(old, each.last_played) for each in others if (old := margin(each)) is not None]
    if lead is None or not past:
        return
    if lead > max(past)[0]:
        yield Broken("biggest win", game.winners[0], lead, *max(past))
    elif lead < min(past)[0]:
        yield Broken("closest game", game.winners[0], lead, *min(past))


def _streaks(game: Summary, others: Sequence[Summary]) -> Iterator[Broken]:
    runs = {key: streaks(career) for key, career in careers(others).items()}
    longest = max((run for each in runs.values() for run in each), key=len, default=[])
    if len(game.players) < 2 or len(longest) + 1 < _SHORTEST_STREAK:
        return
    for key, name in zip(person_keys(game.names), game.names, strict=True):
        if name in game.winners and key in runs and len(runs[key][-1]) == len(longest):
            yield Broken("streak", name, len(longest) + 1, len(longest), longest[-1].game.last_played)
