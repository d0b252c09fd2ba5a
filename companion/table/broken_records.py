"""The family records that a game has just set."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from companion.files.days import Day
from companion.record import folder
from companion.record.history.figures import Appearance, careers, finishers, margin, streaks
from companion.record.history.games import read_history
from companion.record.history.summaries import Summary
from companion.record.people import person_keys

_SHORTEST_STREAK = 3


class Broken(NamedTuple):
    """A family record that a game has just set."""

    what: Literal["best", "own best", "biggest win", "closest game", "streak", "perfects"]
    name: str
    new: int
    old: int
    old_day: Day


def records_broken(path: Path) -> tuple[list[Broken], bool]:
    """Find the records that a finished game set, and whether games under other rules were left out of account."""
    games = [game for game in read_history().counted if game.is_over]
    game = next((each for each in games if folder.is_same_file(each.path, path)), None)
    if game is None:
        return [], False
    others = _may_be_earlier(game, games)
    alike = [each for each in others if each.shape == game.shape]
    streak = _streaks(game, others) if _is_order_known(game, others) else ()
    return [*_totals(game, alike), *_margins(game, alike), *streak], len(alike) < len(others)


def _may_be_earlier(game: Summary, games: Sequence[Summary]) -> list[Summary]:
    """Leave out the games that surely came later. Of two on one day, that takes both their order and their files'."""
    place, saved = games.index(game), os.path.getmtime(game.path)
    earlier = list(games[:place])
    for other in games[place + 1 :]:
        if other.last_played == game.last_played and game.last_played.is_exact:
            is_later = os.path.getmtime(other.path) >= saved
        else:
            is_later = not other.last_played.agrees_with(game.last_played)
        if not is_later:
            earlier.append(other)
    return earlier


def _is_order_known(game: Summary, others: Sequence[Summary]) -> bool:
    """Whether the dates show that the others all came first. Two games of "2002" may have been in either order."""
    day = game.last_played
    overlapping = [other.last_played for other in others if other.last_played and other.last_played.agrees_with(day)]
    return bool(day) and all(other.is_exact and day.is_exact for other in overlapping)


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
