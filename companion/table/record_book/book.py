"""Which games the record book rests on, and what must be said about them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.names import for_people
from companion.record.history.figures import Figures, figures, finishers
from companion.record.history.games import History
from companion.record.history.summaries import Summary
from companion.record.people import find_person, person_key
from companion.record.remarks import pooled_remarks
from companion.rules.errors import UnreadableError
from companion.rules.house import HouseRules
from companion.rules.house_words import changes_in_words
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import count, listed, spelt

_RULES_NAMED = 4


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
    #: For each of the games that has any, with those that only a second copy of it has.
    remarks: dict[Path, list[str]]

    @property
    def dated_remarks(self) -> list[tuple[Day, str]]:
        return [(game.last_played, text) for game in self.games for text in self.remarks.get(game.path, ())]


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
    whole = figures(finished, only)
    return Book(
        games=finished,
        unfinished=len(chosen) - len(finished),
        figures=whole,
        chapters=_chapters(finished, only, whole),
        scope=_scope_in_words(names, first, last),
        notes=_what_is_left_out(history, finished, vague=len(touching) - len(chosen)),
        everyone=list(dict.fromkeys(person_key(name) for game in history.counted for name in game.names)),
        remarks=_remarks(history, finished),
    )


def _chapters(finished: Sequence[Summary], only: Sequence[str], whole: Figures) -> list[Chapter]:
    chapters = []
    for columns, _ in Counter(game.columns for game in finished).most_common():
        games = [game for game in finished if game.columns == columns]
        own = whole if len(games) == len(finished) else figures(games, only)
        chapters.append(Chapter(columns, games, own, _pooled_rules(games)))
    return chapters


def _scope_in_words(names: Sequence[str], first: Day, last: Day) -> str:
    parts = {"with": listed(names), "from": first, "up to": last}
    return " ".join(f"{word} {value}" for word, value in parts.items() if value)


def _what_is_left_out(history: History, finished: Sequence[Summary], vague: int) -> list[str]:
    notes = []
    if vague:
        notes.append(f"Left out: {count(vague, 'game')} whose date is not exact enough to tell if it is in that time.")
    if undated := sum(not game.last_played for game in finished):
        notes.append(f"Left out of streaks and years: {count(undated, 'undated game')}.")
    if history.copies:
        copies = "A second copy of a game is" if len(history.copies) == 1 else "Second copies of games are"
        notes.append(f"{copies} not counted. The list of all games says which.")
    return notes


def _remarks(history: History, games: Sequence[Summary]) -> dict[Path, list[str]]:
    copies = {game.path: [game] for game in games}
    for game in history.games:
        if (original := history.copies.get(game.path)) and original in copies:
            copies[original].append(game)
    pooled = {path: pooled_remarks((game.remarks, game.rubbed_out) for game in alike) for path, alike in copies.items()}
    return {path: remarks for path, remarks in pooled.items() if remarks}


def _known(history: History, name: str) -> str:
    if found := find_person(name, history.people):
        return found
    raise UnreadableError(history.nobody_called(name))


def _pooled_rules(games: Sequence[Summary]) -> list[str]:
    kinds = Counter(tuple(game.scoring) for game in games if game.are_rules_known).most_common()
    unknown = sum(not game.are_rules_known for game in games)
    is_all_standard = not any(scoring for scoring, _ in kinds)
    if is_all_standard or (len(kinds) == 1 and not unknown):
        return []
    parts = [f"{count(games, 'game')} with {_scores_in_words(each)}" for each, games in kinds[:_RULES_NAMED]]
    if others := sum(games for _, games in kinds[_RULES_NAMED:]):
        parts.append(f"{others} with other rules")
    if unknown:
        parts.append(f"{count(unknown, 'game')} whose rules are not known")
    return [f"These totals {'come' if kinds[1:] else 'may come'} from different house rules: {'; '.join(parts)}."]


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
