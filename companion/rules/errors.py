"""Everything that can go wrong in a way that a player should hear about."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from companion.rules.words import listed


class Remedy(NamedTuple):
    """What to do about a problem, in the terminal's words. The page leaves those out, and may offer a button."""

    #: A sentence, with {} where any option goes.
    words: str
    option: str = ""
    values: tuple[str, ...] = ()
    #: Another way, which is said after this one.
    otherwise: "Remedy | None" = None

    @classmethod
    def of_rules(cls, settings: Iterable[tuple[str, str]], words: str = "If that is how you play, add {}") -> "Remedy":
        return cls(words, "rule", tuple(f"{key}={value}" for key, value in settings))


class Ruling(str):
    """The number of the players' rule that a house rule adds to. To a program it is just that number."""


def _cited(rule: str | None) -> str:
    if isinstance(rule, Ruling):
        return f" That is a house rule, and no part of {rule}."
    return f" ({rule})" if rule else ""


class CompanionError(Exception):
    """A refusal whose message names the cause and what to do.

    `rule` is the players' own number for the rule at stake, such as "R7", if there is one.
    `typed` is the line that was refused, if it was a line.
    """

    status = 2

    def __init__(self, message: str, rule: str | None = None, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
        self.message = message
        self.rule = rule
        self.typed: str | None = None

    def __str__(self) -> str:
        quoted = "" if self.typed is None else f"{quote(self.typed)}: "
        return quoted + self.message + _cited(self.rule)


class UnreadableError(CompanionError):
    """The words, or the file, could not be understood."""


class AmbiguousError(CompanionError):
    """The words could mean more than one thing, and we never guess."""


class IllegalError(CompanionError):
    """The words were understood, and break a rule."""

    status = 1


class OutOfTurnError(IllegalError):
    """The turn is not that player's to take."""


class UnknownPlayerError(IllegalError):
    """Nobody in the game has that name."""

    def __init__(self, name: str, players: Sequence[str]) -> None:
        super().__init__(f"Nobody here is called {quote(name)}. The players are {listed(players)}.")
        self.is_ascii = "".join((name, *players)).isascii()


class ZeroMustMoveError(IllegalError):
    """The cell holds a zero, and the turn does not say where that zero goes."""


class Problem(NamedTuple):
    """Something wrong, or worth knowing, at one place in a record or a sheet."""

    severity: Literal["error", "notice"]
    #: Its kind, for programs: "impossible", "wrong-sum" and so on.
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    cell: str | None = None
    rule: str | None = None
    remedy: Remedy | None = None

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else self.cell)))

    @property
    def in_words(self) -> str:
        return self.message + _cited(self.rule)


def has_error(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def quote(text: str, limit: int = 60) -> str:
    """Users' text inside a message: on one line, harmless to a terminal, and not too long."""
    shown = "".join(char if char.isprintable() else "?" for char in text.strip()[:limit])
    return f'"{shown}..."' if len(text.strip()) > limit else f'"{shown}"'
