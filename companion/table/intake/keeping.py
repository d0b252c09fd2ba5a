"""Keeping what has been answered, since a plan itself changes nothing: the answers about photos.

An import that is interrupted goes on from its next question, even if the folder has been moved or added to.
"""

import json
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from companion.files.limits import MEGABYTE
from companion.files.reading import read_bytes
from companion.files.writing import save
from companion.record.home import home, made_home
from companion.rules.errors import CompanionError
from companion.sheets.photo.formats import picture_format
from companion.table.intake.documents import KEPT_ANSWERS, Document
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Answers, Key

_VERSION = 1
_MOST_BYTES = 20 * MEGABYTE


def keep(made: Plan) -> None:
    """Remember the answers that are about pictures."""
    _store(made.documents, made.answers)


def kept_answers(documents: Sequence[Document]) -> Answers:
    """Give what was answered about these pictures before an import was interrupted."""
    names, answers = {mark: name for name, mark in _marks(documents).items()}, {}
    for key, typed in _stored() if names else ():
        with suppress(KeyError, TypeError):  # it is about other pictures
            if isinstance(key[0], str):
                answers[Key(*_decoded(key, names))] = str(typed)
    return answers


def forget_answers(documents: Sequence[Document]) -> None:
    _store(documents, {})


def _stored() -> list[tuple[Any, Any]]:
    with suppress(CompanionError, ValueError, TypeError, KeyError, RecursionError):  # then they are asked again
        if (content := json.loads(read_bytes(home() / KEPT_ANSWERS, _MOST_BYTES)))["version"] == _VERSION:
            return [(list(key), typed) for key, typed in content["answers"] if key]
    return []


def _store(documents: Sequence[Document], answers: Answers) -> None:
    """Put these answers in place of all that are kept about these pictures."""
    if not (marks := _marks(documents)):
        return
    ours, before = {*marks.values()}, _stored()

    def is_ours(key: object) -> bool:
        return not ours.isdisjoint(json.dumps(key).split('"'))

    rows = [(key, typed) for key, typed in before if not is_ours(key)]
    for key, typed in answers.items():
        with suppress(TypeError):  # it is about a game that is here, which may have changed by then
            rows += [(coded, typed)] if is_ours(coded := _encoded(tuple(key), marks)) else []
    if rows and rows != before:
        save(made_home() / KEPT_ANSWERS, json.dumps({"version": _VERSION, "answers": rows}).encode("ascii"))
    elif before and not rows:
        with suppress(OSError):
            (home() / KEPT_ANSWERS).unlink()


def _marks(documents: Sequence[Document]) -> dict[str, str]:
    return {each.name: each.mark for each in documents if picture_format(each.data)}


def _encoded(part: Hashable, marks: Mapping[str, str]) -> Any:
    """Give a key, or a part of one, as JSON in which each picture is known by its content."""
    if type(part) is tuple:
        return [_encoded(each, marks) for each in part]
    if isinstance(part, frozenset):
        return {"set": sorted((_encoded(each, marks) for each in part), key=str)}
    if not isinstance(part, str | int | None):
        raise TypeError
    return {"picture": marks[part]} if isinstance(part, str) and part in marks else part


def _decoded(part: Any, names: Mapping[str, str]) -> Any:
    if isinstance(part, list):
        return tuple(_decoded(each, names) for each in part)
    if isinstance(part, dict):
        return frozenset(_decoded(part["set"], names)) if "set" in part else names[part["picture"]]
    return part
