"""Grouping a player's costly choices into habits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.coach.slips import Slip
from companion.rules.words import listed

_MOST_HABITS = 4
_MOST_SUBJECTS = 3
#: A habit is worth naming if it comes so many times, and costs so many points in all.
_LEAST_TIMES, _LEAST_COST = 2, 3.0


class Habit(NamedTuple):
    words: str
    lesson: str
    #: The costliest first.
    slips: list[Slip]

    @property
    def cost(self) -> float:
        return sum(slip.cost for slip in self.slips)

    @property
    def worst(self) -> Slip:
        return self.slips[0]


def find_habits(slips: Iterable[Slip]) -> list[Habit]:
    """Give the few habits that are worth naming, the costliest first."""
    kinds: defaultdict[str, list[Slip]] = defaultdict(list)
    for slip in sorted(slips, key=lambda slip: -slip.cost):
        kinds[slip.fault.words].append(slip)
    habits = (Habit(words.format(_subjects(alike)), alike[0].fault.lesson, alike) for words, alike in kinds.items())
    worth_naming = [habit for habit in habits if len(habit.slips) >= _LEAST_TIMES and habit.cost >= _LEAST_COST]
    return sorted(worth_naming, key=lambda habit: -habit.cost)[:_MOST_HABITS]


def _subjects(slips: Sequence[Slip]) -> str:
    """Name what a habit was about, such as "5s and 6s"; or, of many things, those that cost most."""
    costs: defaultdict[str, float] = defaultdict(float)
    for slip in slips:
        costs[slip.fault.subject] += slip.cost
    subjects = sorted(costs, key=lambda subject: -costs[subject])
    if len(subjects) > _MOST_SUBJECTS:
        subjects = [*subjects[: _MOST_SUBJECTS - 1], "the like"]
    else:
        subjects.sort()
    joiner = "or" if slips[0].fault.words.endswith("{}") else "and"
    return listed(subjects, joiner)
