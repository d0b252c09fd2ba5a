"""Choosing from a numbered list, and the questions that several jobs share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from companion.cli import questions
from companion.cli.output import say, warn
from companion.record import folder
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import spelt
from companion.table import starting

_Answer = TypeVar("_Answer")
_PAGE = 18


def choose(labels: Sequence[str], question: str, default: str = "1") -> int:
    """Give the place in the list of the label that is chosen. With only one, nothing is asked."""
    if len(labels) == 1:
        return 0
    places = {str(place + 1): place for place in range(len(labels))}
    say_numbered(labels[: (shown := _PAGE)])
    while (answer := questions.ask(question + " Or type m for more." * (shown < len(labels)), default)) != "q":
        if answer.rstrip(".") in places:
            return places[answer.rstrip(".")]
        if answer.lower() in ("m", "more") and shown < len(labels):
            say_numbered(labels[shown : shown + _PAGE], shown + 1)
            shown += _PAGE
        elif answer.lower() in ("", "quit", "back", "cancel"):
            break
        else:
            warn(f"Type a number from 1 to {len(labels)}, or back.")
    raise KeyboardInterrupt  # which the menu takes for "never mind"


def ask_until_read(question: str, read: Callable[[str], _Answer], default: str = "") -> _Answer:
    """Ask again for as long as `read` refuses the answer. The word quit is a way out, as Ctrl-C is."""
    while (answer := questions.ask(question, default)).lower() not in ("quit", "back", "cancel"):
        try:
            return read(answer)
        except CompanionError as error:
            questions.refuse(error)
    raise KeyboardInterrupt


def say_numbered(labels: Sequence[str], first: int = 1) -> None:
    say(*(f" {number:>2}  {label}" for number, label in enumerate(labels, first)))


def ask_columns() -> int:
    """Offer the short game beside the family's usual one; or the full game, if the short one is usual."""
    usual = folder.default_rules().columns
    other, word = (starting.SHORT_GAME, "short") if usual > starting.SHORT_GAME else (MAX_COLUMNS, "full")
    question = f"Enter for {spelt(usual, 'column')}, or {word[0]} for the {word} game of {spelt(other, 'column')}:"
    answers = {"": usual, word: other, word[0]: other} | {str(each): each for each in range(1, MAX_COLUMNS + 1)}
    while (answer := questions.ask(question).lower()) not in answers:
        warn(f"Press Enter, or type {word[0]}, or any number of columns up to {MAX_COLUMNS}.")
    return answers[answer]


def ask_names(usual: Sequence[str] = (), question: str = "Who is playing?") -> list[str]:
    return ask_until_read(f"{question} Put commas between the names:", starting.read_names, ", ".join(usual))
