"""What `check` found, for programs."""

from collections.abc import Callable
from typing import Any

from companion.record.game_json import game_state
from companion.rules.errors import Problem, Remedy, has_error
from companion.table.intake.entries import Entry
from companion.table.intake.pictures import doubts_json, weight_of_doubts


def entry_json(entry: Entry, spell: Callable[[str, Remedy | None], str]) -> dict[str, Any]:
    """`spell` adds a remedy to a message."""
    problems = [problem._replace(message=spell(problem.message, problem.remedy)) for problem in _problems_of(entry)]
    state = game_state(entry.game, problems)
    if not entry.names_winner:
        state["winners"] = []
    if entry.game and entry.pictures:
        state |= doubts_json(entry.game, entry.pictures)
    return state


def _problems_of(entry: Entry) -> list[Problem]:
    if entry.refusal and not entry.game and not has_error(entry.problems):
        return [entry.refusal_as_problem]
    if entry.game and (weight := weight_of_doubts(entry.game, entry.pictures)):
        return [*entry.problems, Problem("notice", "doubts", weight)]
    return list(entry.problems)
