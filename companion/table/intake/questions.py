"""What a plan may ask. Each kind of question reads its own answer, and names its own keys and buttons."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from companion.files.days import UNDATED, UNKNOWN, Day
from companion.record.people import find_person
from companion.rules.errors import CompanionError, Problem, Remedy, UnreadableError, quote
from companion.rules.names import checked_name, name_key
from companion.rules.words import listed
from companion.sheets.read.find.dates import read_day_played

if TYPE_CHECKING:
    from companion.sheets.page_geometry import Box
    from companion.sheets.photo.photo_sheet import PhotoSheet

ACCEPT_IT = Remedy("Run this at a terminal, or add {} to take the best readings.", "yes")


class Risk(IntEnum):
    """What is at stake if a question goes unasked."""

    NOTHING = 0
    #: Easily seen and mended, such as the rolls owed.
    SLIGHT = 1
    #: A score may be saved wrongly. That takes the players' leave.
    SCORE = 2
    #: The game may be the wrong people's, or count twice, or a score can't be seen. Only a check assumes that.
    PLAYERS = 3
    #: It is not known which number is whose, so there is nothing to go on with.
    EVERYTHING = 4


class Key(NamedTuple):
    """Which question an answer is for. With no `game` it is for any game, and with no `about` for the whole kind."""

    kind: str
    about: Hashable = None
    game: Hashable = None


#: As they were typed. An empty one takes what the question goes on with.
Answers = Mapping[Key, str]


class Button(NamedTuple):
    typed: str
    label: str
    is_suggested: bool = False


@dataclass(frozen=True, kw_only=True)
class Question:
    #: Whether it comes before those of other kinds, since its answer may change which games there are.
    is_early: ClassVar[bool] = False
    #: What can be typed besides its buttons: "", "text" or "number".
    box: ClassVar[str] = ""

    key: Key
    risk: Risk
    #: What is unclear, where, and how to say so beforehand.
    problem: Problem
    words: str
    #: What the plan goes on with until there is an answer, and that in a sentence.
    usual: Any = None
    assumption: str = ""
    #: The answer that Enter gives, if any.
    suggestion: str = ""
    #: False if its answer holds whichever game the sheet turns out to be of.
    is_of_game: bool = True
    #: Whether one answer may be given for all of its kind.
    comes_in_numbers: bool = False
    #: The game that it is about, in words.
    subject: str = ""
    #: The piece of a picture that it is about.
    crop: "tuple[PhotoSheet, Box] | None" = None

    def read(self, typed: str) -> Any:
        """Give what an answer means, or raise an error that says what to type."""
        return self.meaning(typed.strip()) if typed.strip() else self.usual

    def meaning(self, typed: str) -> Any:
        raise NotImplementedError

    @property
    def is_about_pictures(self) -> bool:
        return self.crop is not None

    @property
    def prompt(self) -> str:
        """The words, for where the answer is typed."""
        return self.words

    @property
    def how(self) -> str:
        """What can be typed, if the prompt does not say."""
        return ""

    @property
    def buttons(self) -> list[Button]:
        return []

    @property
    def refusal(self) -> CompanionError:
        """The error for when it is left unanswered."""
        message = f"{self.problem.message or self.words} Nothing is saved on a guess."
        return UnreadableError(message, remedy=self.problem.remedy or ACCEPT_IT)


class Option(NamedTuple):
    """One of a choice's answers."""

    #: The shortest way to type it first, and then the one that its button sends.
    words: tuple[str, ...]
    label: str
    value: Any


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    options: Sequence[Option] = ()
    shows_keys: bool = True

    def meaning(self, typed: str) -> Any:
        for option in self.options:
            if name_key(typed) in map(name_key, option.words):
                return option.value
        answers = listed((option.words[-1] for option in self.options), "or")
        raise UnreadableError(f"{self.words} The answer is {answers}, not {quote(typed)}.")

    @property
    def prompt(self) -> str:
        keys = "/".join(option.words[0] for option in self.options)
        return f"{self.words} ({keys})" if self.shows_keys else self.words

    @property
    def buttons(self) -> list[Button]:
        return [Button(option.words[-1], option.label, self.suggestion in option.words) for option in self.options]


@dataclass(frozen=True, kw_only=True)
class YesNo(Choice):
    options: Sequence[Option] = (Option(("y", "yes"), "Yes", True), Option(("n", "no"), "No", False))


@dataclass(frozen=True, kw_only=True)
class Name(Question):
    is_early: ClassVar[bool] = True
    box: ClassVar[str] = "text"
    is_of_game: bool = False
    #: People whom it may be, and those who have another sheet in this game.
    likely: Sequence[str] = ()
    taken: Sequence[str] = ()

    def meaning(self, typed: str) -> str:
        if other := find_person(name := checked_name(typed), self.taken):
            raise UnreadableError(
                f"Another of these sheets is {other}'s. Give this one's player, or go back and change that. "
                "If they are two games, bring them in one at a time."
            )
        return name

    @property
    def buttons(self) -> list[Button]:
        names = filter(None, dict.fromkeys((self.suggestion, *self.likely[:6])))
        return [Button(name, name, name == self.suggestion) for name in names if not find_person(name, self.taken)]


@dataclass(frozen=True, kw_only=True)
class Date(Question):
    box: ClassVar[str] = "text"
    usual: Day = UNKNOWN
    comes_in_numbers: bool = True
    #: The days that an unclear date may mean, which are picked by number; and others that are only offered.
    readings: Sequence[Day] = ()
    likely: Mapping[Day, str] = field(default_factory=dict)

    def meaning(self, typed: str) -> Day:
        picked = {str(number): day for number, day in enumerate(self.readings, 1)}
        named = {"unknown": UNKNOWN, UNDATED: UNKNOWN, "?": UNKNOWN, "today": Day.today(), **picked}
        return named[typed.lower()] if typed.lower() in named else read_day_played(typed)

    @property
    def prompt(self) -> str:
        keys = "/".join(str(number) for number, _ in enumerate(self.readings, 1))
        return f"{self.words} ({keys})" if keys else self.words

    @property
    def buttons(self) -> list[Button]:
        days = {day: day.in_words for day in self.readings} or {**self.likely, Day.today(): "Today"}
        return [*(Button(day, label) for day, label in days.items()), Button("unknown", "Not known")]
