"""Knowing records that were once one file, such as `sat.mega` and a sync program's `sat-LAPTOP2.mega`.

They are one game, however each has gone on since.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from companion.files.days import UNKNOWN
from companion.files.reading import read_lines
from companion.record.history.summaries import OPENING_STEPS, Summary
from companion.record.notation import without_comment
from companion.rules.errors import CompanionError

_ANY_DAY = "any"


def start_on_one_day(one: Summary, other: Summary) -> bool:
    return one.first_day == other.first_day or not (one.first_day and other.first_day)


def begin_alike(one: Summary, other: Summary) -> bool:
    """Whether two records have the same players, first day and opening steps, as far as both go."""
    steps = min(len(one.opening), len(other.opening))
    return one.opening[:steps] == other.opening[:steps] and start_on_one_day(one, other)


def have_one_origin(one: Summary, other: Summary) -> bool:
    return min(len(one.opening), len(other.opening)) > OPENING_STEPS and begin_alike(one, other)


def find_forks(fullest_first: Sequence[Summary]) -> dict[Path, Path]:
    """Map each fork that must not count to the one that does."""
    families = _Families()
    for game in fullest_first:
        families.add(game)
    forks: dict[Path, Path] = {}
    for family in families.all:
        head = _head_of(family) if len(family) > 1 else family[0]
        forks |= {game.path: head.path for game in family if game is not head}
    return forks


class _Families:
    """Sorts games into families of forks. A game is held only against those that share its identity or its opening."""

    def __init__(self) -> None:
        self.all: list[list[Summary]] = []
        self._index: dict[object, list[list[Summary]]] = {}

    def add(self, game: Summary) -> None:
        starts = [tuple(game.opening[:steps]) for steps in range(1, len(game.opening) + 1)]
        identity = [(game.identity, starts[0])] if game.identity else []
        wanted = [*identity, ("starts", starts[-1]), *(("is", start) for start in starts[:-1])]
        days = (game.first_day, UNKNOWN) if game.first_day else (_ANY_DAY,)
        for key in product(days, wanted):
            if family := next((family for family in self._index.get(key, ()) if _are_forks(game, family[0])), None):
                family.append(game)
                return
        self.all.append(family := [game])
        offered = [*identity, ("is", starts[-1]), *(("starts", start) for start in starts)]
        for key in product((game.first_day, _ANY_DAY), offered):
            self._index.setdefault(key, []).append(family)


def _are_forks(one: Summary, other: Summary) -> bool:
    if one.identity and one.identity == other.identity:
        return True
    if not begin_alike(one, other):
        return False
    if one.is_second_copy or other.is_second_copy:
        return have_one_origin(one, other)
    if one.identity and other.identity:
        return False
    if _is_named_after(one.path, other.path) or _is_named_after(other.path, one.path):
        return True
    return have_one_origin(one, other) and _are_in_line(_lines(one), _lines(other))


def _is_named_after(copy: Path, original: Path) -> bool:
    """Whether a name is another with words added, as in `sat (1)` or `Copy of sat`. Our own `sat-2` is another game."""
    stem = re.escape(original.stem)
    return bool(re.fullmatch(rf"{stem}(?!-[0-9]{{1,4}}$)[ ._(-].+|.+ {stem}", copy.stem))


def _head_of(family: Sequence[Summary]) -> Summary:
    """Give the fullest of those that no other goes on from. A record only grows, even by an undo or a correction."""
    texts = [_lines(game) for game in family]
    for game, lines in zip(family, texts, strict=True):
        if not any(len(other) > len(lines) and _are_in_line(lines, other) for other in texts):
            return game
    return family[0]


def _are_in_line(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether one record is the start of the other."""
    length = min(len(one), len(other))
    return one[:length] == other[:length]


def _lines(game: Summary) -> list[str]:
    with suppress(CompanionError):
        return [words for line in read_lines(game.path) if (words := without_comment(line))]
    return []
