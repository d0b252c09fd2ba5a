"""Knowing one game when it is met twice: as a record, as sheets, or as totals alone."""

from collections.abc import Sequence
from pathlib import Path

from companion.record.history.forks import find_forks, start_on_one_day
from companion.record.history.summaries import Score, Summary

# Two typed games that are younger than this may have the same cells by chance.
_TELLING_CELLS = 10


def paired(fewer: Summary, more: Summary) -> list[tuple[Score, Score]]:
    """Pair each player of one game with the same person and sheet in the other. Empty if any has no match."""
    pairs, free = [], list(more.players)
    for player in fewer.players:
        like = next((other for other in free if _is_like(player, other)), None)
        if like is None:
            return []
        free.remove(like)
        pairs.append((player, like))
    return pairs


def _is_like(one: Score, other: Score) -> bool:
    return (_stands_as(one, other) or _stands_as(other, one)) and not set(one.known_as).isdisjoint(other.known_as)


def _stands_as(one: Score, other: Score) -> bool:
    """Whether the first sheet equals the other, either now or before the other was put right."""
    if one.cells and other.cells:
        return (one.total, one.cells) in ((other.total, other.cells), (other.first_total, other.first_cells))
    return one.total in other.totals


def is_same_game(one: Summary, other: Summary) -> bool:
    """Whether both show the same game at the same point. A finished one may lack some players' sheets."""
    if one.typed_turns and other.typed_turns and not start_on_one_day(one, other):
        return False
    fewer, more = (one, other) if len(one.players) <= len(other.players) else (other, one)
    pairs = paired(fewer, more)
    is_whole = len(pairs) == len(more.players)
    if not pairs or not (is_whole or (one.is_over and other.is_over)):
        return False
    shared = sum(first.filled for first, second in pairs if first.cells and second.cells)
    if shared:
        return one.shape == other.shape and (shared >= _TELLING_CELLS or not (one.typed_turns and other.typed_turns))
    return is_whole and one.is_over and other.is_over and is_same_time(one, other)


def is_same_time(one: Summary, other: Summary) -> bool:
    """Whether the dates agree. They must be equal if only totals are known, since those repeat over the years."""
    are_both_dated = one.last_played and other.last_played
    if are_both_dated and not (one.has_sheets or other.has_sheets):
        return one.last_played == other.last_played
    return one.last_played.agrees_with(other.last_played)


def fullness(game: Summary) -> tuple[bool, int, int, int, bool]:
    """Rank copies: a finished one first, then by their players, their cells, their typed turns and corrections."""
    cells = sum(player.filled for player in game.players if player.cells)
    return game.is_over, len(game.players), cells, game.typed_turns, game.is_put_right


def find_copies(games: Sequence[Summary]) -> dict[Path, Path]:
    """Map each game that must not count to the fuller copy that does. Of two alike, the shorter name counts."""
    fullest_first = sorted(games, key=lambda game: (fullness(game), -len(game.path.name)), reverse=True)
    copies = find_forks(fullest_first)
    by_total: dict[int, list[Summary]] = {}
    for game in fullest_first:
        if game.path in copies:
            continue
        near = (other for total in game.players[0].totals for other in by_total.get(total, ()))
        if original := next((other for other in near if is_same_game(game, other)), None):
            copies[game.path] = original.path
            continue
        for total in game.totals:
            by_total.setdefault(total, []).append(game)
    return {copy: copies.get(original, original) for copy, original in copies.items()}
