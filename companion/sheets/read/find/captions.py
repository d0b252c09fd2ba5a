"""Captions such as "Name:", and which grid each belongs to."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from companion.rules.names import MAX_PLAYERS
from companion.sheets.cells import Box, Content, Place, Tab, tidy, whole_number

_CAPTION_WORDS = ("date", "game", "total", "score", "name", "player")
#: More than this many captions of a kind on a tab are a table of something else.
_MOST = 60


class Caption(NamedTuple):
    place: Place
    #: What it says, and where that stands. None if it was left blank.
    value: Content | None
    value_place: Place


def captions(
    tab: Tab,
    pattern: re.Pattern[str],
    grids: Sequence[Box],
    claimed: set[Place],
    is_likely: Callable[[Content], object],
    is_of_list: bool = False,
) -> Iterator[Caption]:
    """Find each caption and its value, which is in the caption's own cell or the next.

    A value further on, or below, counts only if it `is_likely`. The pattern's first group is what follows a colon.
    """
    for row, column, text in tab.texts():
        if len(text) > 200 or not (match := pattern.fullmatch(text)):
            continue
        place = row, column
        if inline := _value_after_colon(match):
            yield Caption(place, inline, place)
        elif match[1] is not None or not _heads_a_table(tab, place, grids, is_likely, is_of_list):
            yield from _Search(tab, place, match, grids, claimed, is_likely).find_value()


def _value_after_colon(match: re.Match[str]) -> str:
    """Give what follows a caption in its own cell, up to any next caption, and without a line to write on."""
    inline = re.sub(r"(?s)[^\W\d_]+\s*:(?![0-9]{2}\b).*", "", match[1] or "")
    return inline.strip("_. \t\n" if "_" in match.string else None)


class _Search(NamedTuple):
    """The search for a caption's value in the cells beside it and below it."""

    tab: Tab
    place: Place
    match: re.Match[str]
    grids: Sequence[Box]
    claimed: set[Place]
    is_likely: Callable[[Content], object]

    @property
    def has_colon(self) -> bool:
        return self.match[1] is not None

    def is_in_grid(self, place: Place) -> bool:
        return any(box.holds(*place) for box in self.grids)

    def find_value(self) -> Iterator[Caption]:
        row, column = self.place
        right = next((at for at in range(column + 1, column + 5) if self.tab.at(row, at) is not None), column + 1)
        if found := next(filter(self._is_value, ((row, right), (row + 1, column))), None):
            yield Caption(self.place, self.tab.at(*found), found)
        elif not self.is_in_grid(self.place):
            yield Caption(self.place, None, (row, column + 1))

    def _is_value(self, place: Place) -> bool:
        value = self.tab.at(*place)
        if value is None or not self._may_stand_at(place) or self._is_next_caption(value):
            return False
        is_next = self._is_next(place) and whole_number(value) is None
        # Straight after a colon, and with nothing after it, even Date or Total is an answer.
        is_answer = is_next and self.has_colon and self.tab.at(self.place[0], place[1] + 1) is None
        return not _is_no_value(value, is_answer) and bool(is_next or self.is_likely(value))

    def _may_stand_at(self, place: Place) -> bool:
        """In a grid's own corner, only a colon makes a caption of a word such as Name."""
        is_in_corner = self.is_in_grid(self.place) and self.has_colon and place[0] == self.place[0]
        return place not in self.claimed and (is_in_corner or not self.is_in_grid(place))

    def _is_next_caption(self, value: Content) -> bool:
        """Whether it is as Player 2 is after Player 1."""
        return not self.has_colon and isinstance(value, str) and bool(self.match.re.fullmatch(value))

    def _is_next(self, place: Place) -> bool:
        row, column = self.place
        is_after_merged = any(box.holds(row, column) and box.right + 1 == place[1] for box in self.tab.merged)
        return (place == (row, column + 1) or is_after_merged) and not self.is_in_grid(place)


def _heads_a_table(
    tab: Tab, place: Place, grids: Sequence[Box], is_likely: Callable[[Content], object], is_of_list: bool
) -> bool:
    """Whether a word such as Name or Date stands over several of them, as in the standings or a list of past games."""
    column, rows = place[1], (place[0] + 1, place[0] + 2)
    values = (None if any(box.holds(row, column) for box in grids) else tab.at(row, column) for row in rows)
    has_figures = all(whole_number(tab.at(row, column + 1), thousands=True) is not None for row in rows)
    return (has_figures or not is_of_list) and all(value is not None and is_likely(value) for value in values)


def _is_no_value(content: Content | None, is_answer: bool) -> bool:
    """Whether the cell is a line to write on, or the next caption."""
    return isinstance(content, str) and (
        not content.strip("_. ")
        or bool(re.match(r"\D*:|player \d:", tidy(content)))
        or (tidy(content) in _CAPTION_WORDS and not is_answer)
    )


class Match(NamedTuple):
    #: Which of the places it is.
    which: int
    is_sure: bool


def one_each(places: Sequence[Place], grids: Sequence[Box]) -> list[Match | None]:
    """Give each grid one of the places at most.

    If one stands at the same spot by every grid, those are taken. Otherwise they are shared out by distance, and a
    match is sure only where the place is plainly nearer to its grid than to any other.
    """
    if not places or not grids:
        return [None] * len(grids)
    by_distance = sorted(range(len(places)), key=lambda each: min(_distance(places[each], box) for box in grids))
    nearest = by_distance[:_MOST]
    if alike := next(at_same_spot([places[each] for each in nearest], grids), None):
        return [Match(places.index(place), True) for place in alike]
    distances = {each: [_distance(places[each], box) for box in grids] for each in nearest[: MAX_PLAYERS + 2]}
    if len(grids) > MAX_PLAYERS:
        return [None] * len(grids)

    @cache
    def share(grid: int, free: frozenset[int]) -> tuple[int, int, tuple[int | None, ...]]:
        """The fewest grids left without a place, the least sum of squared distances, and who gets which."""
        if grid == len(grids):
            return 0, 0, ()
        ways = []
        for each in (*free, None):
            without, cost, rest = share(grid + 1, free - {each})
            ways.append(
                (without + (each is None), cost + (0 if each is None else distances[each][grid] ** 2), (each, *rest))
            )
        return min(ways, key=lambda way: way[:2])

    def is_plain(each: int, grid: int) -> bool:
        return all(2 * distances[each][grid] < far for other, far in enumerate(distances[each]) if other != grid)

    chosen = share(0, frozenset(distances))[2]
    return [None if each is None else Match(each, is_plain(each, grid)) for grid, each in enumerate(chosen)]


def _distance(place: Place, box: Box) -> int:
    """Columns are wider than rows are high, and what stands level with a grid's side is seldom about it.

    Halfway between two grids, a caption is the lower one's.
    """
    rows, columns = box.distance(*place)
    return 2 * rows + 4 * columns + (place[0] > box.bottom)


def at_same_spot(places: Collection[Place], grids: Sequence[Box]) -> Iterator[list[Place]]:
    """Find the sets of places that stand alike by every grid, the nearest first."""
    first = grids[0]
    for row, column in sorted(places, key=lambda place: _distance(place, first)):
        for edges in ([box.top for box in grids], [box.bottom for box in grids]):
            spots = [
                (row - edges[0] + edge, column - first.left + box.left) for edge, box in zip(edges, grids, strict=True)
            ]
            if len(set(spots)) == len(grids) and all(spot in places for spot in spots):
                yield spots
