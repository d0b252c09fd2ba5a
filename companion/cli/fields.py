"""Asking for a job's fields one after another, and choosing from a numbered list."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.cli import questions
from companion.cli.output import say, warn
from companion.files.names import files_meant
from companion.files.typed_words import split_words
from companion.rules.errors import CompanionError, UnreadableError
from companion.table.replies import Field

_PAGE = 21
_WAYS_OUT = ("quit", "back", "cancel")


def ask_fields(fields: Sequence[Field]) -> list[str] | None:
    """Give what was typed for each field, or None if the players would rather not say."""
    answers = []
    for field in fields:
        if (typed := _ask_field(field)) is None:
            return None
        answers.append(typed)
    return answers


def _ask_field(field: Field) -> str | None:
    if field.choices and not field.question:
        answers, labels = list(field.choices), list(field.choices.values())
        place = choose(labels, field.label, field.suggestion) if len(labels) > 1 else 0
        return None if place is None else answers[place]
    question = field.question or (f"{field.label} {field.hint}:" if field.hint else field.label)
    while (typed := questions.ask(question, field.suggestion)).lower() not in _WAYS_OUT:
        if field.kind == "folder":
            with suppress(UnreadableError):
                typed = str(next(iter(files_in(typed)), typed))
        try:
            field.read(typed)
        except CompanionError as error:
            questions.refuse(error)
        else:
            return typed
    return None


def choose(labels: Sequence[str], question: str, default: str = "") -> int | None:
    """Give the place in the list of the label that is chosen, or None for a way out."""
    places, shown = {str(place + 1): place for place in range(len(labels))}, _PAGE
    say_numbered(labels[:shown])
    while True:
        more = " Or type m for more." if shown < len(labels) else ""
        answer = questions.ask(question + more, default).lower().rstrip(".")
        if answer in places:
            return places[answer]
        if answer in ("", "q", *_WAYS_OUT):
            return None
        if answer in ("m", "more") and more:
            say_numbered(labels[shown : shown + _PAGE], shown + 1)
            shown += _PAGE
        else:
            warn(f"Type a number from 1 to {len(labels)}, or back.")


def say_numbered(labels: Sequence[str], first: int = 1) -> None:
    say(*(f" {number:>2}  {label}" for number, label in enumerate(labels, first)))


def ask_files(what: str, without: str) -> list[Path] | None:
    """Ask for files. `without` says what Enter alone does, which gives an empty list."""
    say(f"Drag {what} into this window, or type the name. Then press Enter.")
    typed = _ask_field(Field(f"With no file, Enter {without}:", files_in))
    return None if typed is None else files_in(typed)


def files_in(answer: str) -> list[Path]:
    """Read the files that were typed or dragged in. One name with spaces needs no quotes."""
    if not answer or (paths := _existing(answer)):
        return paths if answer else []
    words = split_words(answer)
    found = [_existing(word) for word in words]
    if not all(found):
        missing = words[found.index([])] if any(found) or len(words) == 1 else answer
        raise UnreadableError(f"There is no file {missing}. Try dragging it into this window.")
    return [path for paths in found for path in paths]


def _existing(typed: str) -> list[Path]:
    with suppress(UnreadableError):
        return [path for path in files_meant(typed) if os.path.lexists(path)]
    return []
