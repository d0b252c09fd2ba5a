"""What `check` found, for programs."""

from collections.abc import Callable
from typing import Any

from companion.record.game_json import game_state
from companion.rules.errors import Problem, Remedy, has_error
from companion.table.intake.entries import Entry
from companion.table.intake.pictures import could_change_winner, weight_of_doubts


def entry_json(entry: Entry, spell: Callable[[str, Remedy | None], str]) -> dict[str, Any]:
    """`spell` adds a remedy to a message."""
    problems = list(entry.problems)
    if entry.refusal and not entry.game and not has_error(problems):
        problems = [refusal_of(entry)]
    if entry.game and (weight := weight_of_doubts(entry.game, entry.pictures)):
        problems.append(Problem("notice", "doubts", weight))
    state = game_state(entry.game, [each._replace(message=spell(each.message, each.remedy)) for each in problems])
    if not entry.names_winner:
        state["winners"] = []
    if entry.game and entry.pictures:
        state["doubts"] = [
            {
                "player": name,
                "row": place.key,
                "column": place.column,
                "read": read,
                "others": others,
                **({"unseen": True} if is_unseen else {}),
            }
            for name, photo in entry.pictures
            for place, read, others, _, is_unseen in photo.doubts
        ]
        state["doubts_could_change_winner"] = could_change_winner(entry.game, entry.pictures)
    return state


def refusal_of(entry: Entry) -> Problem:
    file = entry.documents[0].name if len(entry.documents) == 1 else None
    error = entry.refusal
    return Problem("error", "unusable", error.message if error else "", file, remedy=error.remedy if error else None)
