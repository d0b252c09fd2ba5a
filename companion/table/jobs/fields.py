"""The fields that several jobs ask for."""

import re
from collections.abc import Sequence

from companion.record import folder
from companion.rules.errors import UnreadableError
from companion.rules.game import Game
from companion.rules.names import checked_names
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import spelt
from companion.table.replies import Field, one_of

#: The columns of the game that fits in an evening.
SHORT_GAME = 3


def read_names(typed: str) -> list[str]:
    """Read players' names, parted by commas, by "and", or by a sign for it."""
    return checked_names([name for name in re.split(r"(?i)[,;&+/]|\s+and\s+", typed) if name.strip()])


def names_field(question: str = "Who is playing?", usual: Sequence[str] = ()) -> Field:
    hint = "in seat order, with commas between the names"
    return Field("Players", read_names, ", ".join(usual), {}, hint, f"{question} Put commas between the names:")


def length_field() -> Field:
    """Offer the short game beside the family's usual one; or the full game, if the short one is usual."""
    usual = folder.default_rules().columns
    other, word = (SHORT_GAME, "short") if usual > SHORT_GAME else (MAX_COLUMNS, "full")
    answers = {"": usual, word: other, word[0]: other} | {str(number): number for number in range(1, MAX_COLUMNS + 1)}

    def read(typed: str) -> int:
        if typed.lower() not in answers:
            raise UnreadableError(f"Press Enter, or type {word[0]}, or any number of columns up to {MAX_COLUMNS}.")
        return answers[typed.lower()]

    others = [columns for columns in (MAX_COLUMNS, SHORT_GAME) if columns != usual]
    choices = {"": spelt(usual, "column")} | {str(columns): spelt(columns, "column") for columns in others}
    question = f"Enter for {spelt(usual, 'column')}, or {word[0]} for the {word} game of {spelt(other, 'column')}:"
    return Field("Length", read, "", {typed: words.capitalize() for typed, words in choices.items()}, "", question)


def whole_number_field(label: str, allowed: range, suggestion: str = "", hint: str = "") -> Field:
    def read(typed: str) -> int:
        digits = re.sub(r"(?<=[0-9])[,. ](?=[0-9]{3}$)", "", typed)
        if not re.fullmatch("[0-9]{1,9}", digits) or int(digits) not in allowed:
            raise UnreadableError(f"That must be a whole number from {allowed[0]} to {allowed[-1]:,}.")
        return int(digits)

    return Field(label, read, suggestion, hint=hint, kind="number")


def player_field(label: str, names: Sequence[str]) -> Field:
    return one_of(label, {name: name for name in names})


def row_field(label: str, game: Game) -> Field:
    return one_of(label, {row.label: row for row in game.shape.rows})


def column_field(game: Game) -> Field:
    return whole_number_field("Which column?", game.shape.columns)
