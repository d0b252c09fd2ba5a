"""Naming a card's rows by what is written in them.

The upper rows stand together, and so do the lower ones. Within that, each order is weighed: by how well the writing
fits each row's scores, and a little by how usual the order is. Weights are natural logarithms.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.rules.hands import CHANCE, SPLIT_STRAIGHT
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import possible_values
from companion.sheets.photo.boxes import Points
from companion.sheets.photo.card import Card
from companion.sheets.photo.handwriting import OPEN, usual_scores

_MISREAD = 0.03  # the share of cells that may seem to hold anything
_ANY_NUMBER = 1 / 150  # the chance of each number in a row that is no score row
_GAP = 5.0  # for a row of something else among the score rows
_MOVED_UPPER, _MOVED_LOWER, _LOWER_FIRST = 2.5, 0.7, 5.0  # for each row that is out of its usual place
_UNRULED = 3.0
_SURE = 3.5  # by which the best name for a row must win
_PINNED = 1e4

#: The rows that the players have named, by their number from the top. None is no score row.
Pins = Mapping[int, Row | None]


class Naming(NamedTuple):
    #: By their number from the top.
    rows: dict[int, Row]
    #: Each row whose name is not sure, with the row that might have it instead.
    unsure: dict[int, int]
    #: How well the writing fits.
    fit: float


def name_rows(card: Card, rules: HouseRules, split_is_known: bool, pins: Pins) -> Naming:
    """Find the likeliest name of each row. The card has at least as many rows as the rules."""
    names = rules.shape.rows
    fits = _fits(card, rules, split_is_known)
    gains = fits + 1e-4 * np.outer(np.arange(len(fits)), np.arange(len(names)) - len(names))  # which breaks ties
    for at, name in pins.items():
        gains[at] += np.where([name == each for each in names], _PINNED, -_PINNED)
    best = _best_with_each(gains)
    places = best.argmax(0)
    kinds = [possible_values(name, rules) for name in names]
    values, unsure = card.looks.argmax(2), {}
    for number, (at, kind) in enumerate(zip(places.tolist(), kinds, strict=True)):
        alike = [places[other] for other in range(len(names)) if kinds[other] == kind]  # no writing tells these apart
        for rival in np.flatnonzero(best[:, number] > best[at, number] - _SURE).tolist():
            if rival not in alike and (values[rival] != values[at]).any():
                unsure[at] = rival
    rows = dict(sorted(zip(places.tolist(), names, strict=True)))
    rows |= _in_order(card, [at for at in rows if at not in pins], rows, rules)
    return Naming(rows, unsure, float(fits[places, np.arange(len(names))].sum()))


def possible_share(card: Card, rows: Mapping[int, Row], rules: HouseRules) -> tuple[int, int]:
    """Count the cells of these rows that may well hold a possible score, and all that hold something."""
    fitting = written = 0
    for at, row in rows.items():
        looks = card.looks[at]
        is_written = looks[:, OPEN] < 0.5
        fitting += int((is_written & (looks[:, possible_values(row, rules)].sum(1) > 0.1)).sum())
        written += int(is_written.sum())
    return fitting, written


def _fits(card: Card, rules: HouseRules, split_is_known: bool) -> Points:
    """Say how much likelier each row's writing is under each name than if it were no score row."""
    numbers, bare = card.looks[..., :OPEN], card.looks[..., OPEN]
    fullest = np.sort(bare, axis=0)[: len(rules.shape.rows)]
    open_share = fullest.mean(0).clip(0.06, 0.97)  # of each column

    def weight(written: Points, open_share: Points | float) -> Points:
        each = np.log(bare * open_share + (1 - open_share) * written)
        return np.asarray(np.where(card.hidden, 0, each).sum(1))

    def as_scores(row: Row, values: Sequence[int]) -> Points:
        usual = usual_scores(row, values)
        shares = np.array(list(usual.values())) / sum(usual.values())
        return weight(numbers[..., list(usual)] @ shares * (1 - _MISREAD) + _MISREAD * anything, open_share)

    anything = (1 - bare) * _ANY_NUMBER
    heading = numbers[:, np.arange(numbers.shape[1]), np.arange(numbers.shape[1]) + 1]
    bonus = numbers[..., [0, rules.bonus]].mean(2)
    as_other = [weight(anything, share) for share in (0.98, open_share, 0.02)]
    as_other += [weight(each + 0.1 * anything, 0.02) - 3 for each in (heading, bonus)]
    fits = np.array([as_scores(row, possible_values(row, rules)) for row in rules.shape.rows]).T
    if not split_is_known and SPLIT_STRAIGHT in rules.shape.rows:
        taken = {hand.points for hand in rules.shape.hands}
        scores = {int(value) for value in numbers.argmax(2).ravel() if value in SETTINGS["split-score"].values} - taken
        split = fits[:, rules.shape.rows.index(SPLIT_STRAIGHT)]
        split[:] = np.max(
            [split, *(as_scores(SPLIT_STRAIGHT, (0, score)) - 6 for score in scores if score < 60)], axis=0
        )
    return np.asarray(fits - (np.max(as_other, axis=0) + _UNRULED * ~card.ruled)[:, None], float)


def _in_order(card: Card, free: list[int], rows: Mapping[int, Row], rules: HouseRules) -> dict[int, Row]:
    """Give rows that hold the same scores their usual order. A much shorter label than the others' is Chance."""
    ordered: dict[int, Row] = {}
    for kind in {possible_values(rows[at], rules) for at in free}:
        places = [at for at in free if possible_values(rows[at], rules) == kind]
        names = sorted((rows[at] for at in places), key=rules.shape.rows.index)
        shortest, *longer = sorted(places, key=lambda at: card.labels[at].width)
        if CHANCE in names and longer and card.labels[shortest].width < 0.85 * card.labels[longer[0]].width:
            names.remove(CHANCE)
            names.insert(places.index(shortest), CHANCE)
        ordered |= zip(places, names, strict=True)
    return ordered


class _Steps(NamedTuple):
    """Each way to go on by one row, from one set of used names to another. The last name is for no score row."""

    before: Points
    after: Points
    name: Points
    weight: Points


@lru_cache(maxsize=4)
def _steps(count: int) -> _Steps:
    upper, whole = (1 << len(UPPER)) - 1, (1 << count) - 1
    lower, steps = whole - upper, []
    states = sorted(
        {*range(upper), *range(upper, whole + 1, upper + 1), *range(0, lower, upper + 1), *range(lower, whole)}
    )
    numbers = {state: number for number, state in enumerate(states)}
    for state in states:
        steps.append((numbers[state], numbers[state], count, 0 if state in (0, upper, lower, whole) else -_GAP))
        for name in range(count):
            if (after := state | 1 << name) != state and after in numbers:
                is_upper = name < len(UPPER)
                moved = abs(name - (state & upper if is_upper else state | upper).bit_count())
                cost = (_MOVED_UPPER if is_upper else _MOVED_LOWER) * (bool(moved) + 0.1 * moved)
                steps.append(
                    (numbers[state], numbers[after], name, -cost - _LOWER_FIRST * (not state and not is_upper))
                )
    return _Steps(*map(np.array, zip(*steps, strict=True)))


def _best_with_each(gains: Points) -> Points:
    """Give the weight of the best naming in which each row has each name."""
    steps = _steps(gains.shape[1])
    weights = np.column_stack([gains, np.zeros(len(gains))])[:, steps.name] + steps.weight
    down, up = np.full((2, len(gains) + 1, steps.after.max() + 1), -np.inf)
    down[0, 0] = up[-1, -1] = 0
    best = np.full((len(gains), gains.shape[1] + 1), -np.inf)
    for row, own in enumerate(weights):
        np.maximum.at(down[row + 1], steps.after, down[row, steps.before] + own)
    for row, own in reversed(list(enumerate(weights))):
        np.maximum.at(up[row], steps.before, onward := up[row + 1, steps.after] + own)
        np.maximum.at(best[row], steps.name, down[row, steps.before] + onward)
    return best[:, :-1]
