"""Choosing from a numbered list, and the questions that several of the welcome's choices share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.cli import questions
from companion.cli.output import say, warn
from companion.record import folder
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import spelt
from companion.table import starting


class Choice(NamedTuple):
    """A line of the menu."""

    label: str
    #: What to type instead, for when there is no terminal to choose at.
    command: str
    do: Callable[[], None]
    #: A letter that picks it too, wherever it stands.
    key: str = ""


def choose(labels: Sequence[str], question: str) -> int:
    """Give the place in the list of the label that is chosen. With only one, nothing is asked."""
    if len(labels) == 1:
        return 0
    say_numbered(labels)
    places = {str(place + 1): place for place in range(len(labels))}
    while (answer := questions.ask(question, "1").rstrip(".")) not in places:
        warn(f"Type a number from 1 to {len(labels)}.")
    return places[answer]


def say_numbered(labels: Sequence[str]) -> None:
    say(*(f" {number:>2}  {label}" for number, label in enumerate(labels, 1)))


def ask_length() -> list[tuple[str, str]]:
    """Offer the short game beside the family's usual one; or the full game, if the short one is usual."""
    usual = folder.default_rules().columns
    other, word = (starting.SHORT_GAME, "short") if usual > starting.SHORT_GAME else (MAX_COLUMNS, "full")
    question = f"Enter for {spelt(usual, 'column')}, or {word[0]} for the {word} game of {spelt(other, 'column')}:"
    answers = {"": usual, word: other, word[0]: other} | {str(each): each for each in range(1, MAX_COLUMNS + 1)}
    while (answer := questions.ask(question).lower()) not in answers:
        warn(f"Press Enter, or type {word[0]}, or any number of columns up to {MAX_COLUMNS}.")
    return [("columns", str(answers[answer]))]


def ask_names() -> list[str]:
    while True:
        try:
            return starting.read_names(questions.ask("Who is playing? Put commas between the names:"))
        except CompanionError as error:
            questions.refuse(error)
