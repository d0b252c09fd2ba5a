"""What a plan is told beforehand, what it asks, and what it may assume when there is nobody to ask."""

from collections.abc import Hashable, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.record import folder
from companion.record.store import GameFile
from companion.rules.errors import CompanionError, IllegalError, Problem, Remedy, UnreadableError, quote
from companion.rules.names import checked_name, name_key
from companion.rules.rows import Row, names_of, squashed
from companion.rules.sheet import Value
from companion.rules.words import listed
from companion.sheets.cells import is_struck_out, whole_number
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.read.find.dates import read_day_played

if TYPE_CHECKING:
    from companion.sheets.page_geometry import Box
    from companion.sheets.photo.photo_sheet import PhotoSheet

Kind = Literal[
    "name",
    "together",
    "column",
    "row",
    "day first",
    "cell",
    "label",
    "proof",
    "dispute",
    "catch up",
    "rules",
    "day",
    "played",
    "owed",
    "next",
]
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Risk(IntEnum):
    """What is at stake if a question goes unasked."""

    NOTHING = 0
    #: Easily seen and mended, such as the rolls owed.
    SLIGHT = 1
    #: A score may be saved wrongly. That takes the players' leave.
    SCORE = 2
    #: The game may be the wrong people's, or a score can't be seen. That is never assumed for a game that is saved.
    PLAYERS = 3


class Options(NamedTuple):
    goal: Literal["check", "import", "catch-up"] = "import"
    #: Questions of up to this risk are not asked: their usual answer is taken, with a notice.
    assume: Risk = Risk.NOTHING
    #: The game to catch up, or to compare the sheets with.
    game: GameFile | None = None
    #: A name or a path for the new game.
    save_as: str | None = None
    settings: tuple[tuple[str, str], ...] = ()
    encoding: str | None = None
    #: Whose each sheet is, in order; or who the players are, in a table or a folder.
    players: Sequence[str] = ()
    day: Day = UNKNOWN
    #: The totals of players whose sheets are lost.
    totals: Sequence[tuple[str, int]] = ()
    #: Whether an unfinished game that comes by itself is to be played, and so goes on the table.
    is_to_play: bool = True

    def check_name_is_free(self) -> None:
        """Refuse a name that a game has, before anything is typed or read for it."""
        folder.check_free(self.save_as)

    def rules_in_force(self) -> RulesInForce:
        """Give the rules to read sheets by: the game's own or the usual ones, with the settings."""
        usual = self.game.record.game.rules if self.game else folder.default_rules()
        usual.updated(self.settings)  # a bad setting is no fault of any file
        return RulesInForce(usual, self.settings, self.game is not None)


class Key(NamedTuple):
    """Which question an answer is for. With no `game` it is for any game, and with no `about` for the whole kind."""

    kind: Kind
    about: Hashable = None
    game: Hashable = None


#: As they were typed. An empty one takes what the question goes on with.
Answers = Mapping[Key, str]


class Question(NamedTuple):
    key: Key
    risk: Risk
    #: What is unclear, where, and how to say so beforehand.
    problem: Problem
    words: str
    #: What the plan goes on with until there is an answer, and that in a sentence.
    usual: Any
    assumption: str = ""
    #: The answer that Enter gives, if any.
    suggestion: str = ""
    choices: Mapping[str, object] = {}
    #: The piece of a picture that it is about.
    crop: "tuple[PhotoSheet, Box] | None" = None
    #: Other likely answers, as they would be typed.
    offered: Sequence[str] = ()

    @property
    def without_keys(self) -> str:
        """The words with no closing "(y/n)" or the like, for where the answers are buttons."""
        return self.words.rpartition(" (")[0] if self.words.endswith(")") else self.words

    def read(self, typed: str) -> Any:
        """Give what an answer means, or raise an error that says what to type."""
        words = name_key(typed)
        if not words or words in self.choices:
            return self.choices.get(words, self.usual)
        match self.key.kind:
            case "name":
                return checked_name(typed)
            case "cell":
                return _cell_value(words)
            case "label":
                return _row_called(words, self.choices, self.usual)
            case "day":
                return read_day_played(typed)
        raise UnreadableError(f"{self.words} The answer is {listed(self.choices, 'or')}, not {quote(typed)}.")

    @property
    def refusal(self) -> CompanionError:
        """The error for when it is left unanswered."""
        if self.key.kind == "dispute":
            remedy = Remedy("Correct the sheets or use fix; or add {} to let the paper win.", "yes")
            return IllegalError("Nothing was changed, because play can't have changed a cell like that.", remedy=remedy)
        if self.key.kind == "cell" and self.risk is Risk.PLAYERS:
            return UnreadableError(
                f"{self.problem.message} Nothing is saved on a guess. Take another photo, or run this at a terminal."
            )
        remedy = self.problem.remedy or Remedy("Run this at a terminal, or add {} to take the best readings.", "yes")
        return UnreadableError(f"{self.problem.message or self.words} Nothing is saved on a guess.", remedy=remedy)


def _cell_value(words: str) -> Value:
    if words in (".", "open", "empty", "blank"):
        return None
    value = 0 if words in ("z", "zero") or is_struck_out(words) else whole_number(words)
    if value is None or not 0 <= value <= 9999:
        raise UnreadableError(f"{quote(words)} is not a score. Type the number, 0 for a dash, or . for an open cell.")
    return value


def _row_called(words: str, choices: Mapping[str, object], usual: object) -> object:
    if YES_OR_NO.get(words):
        return usual
    for row in choices.values():
        if isinstance(row, Row) and squashed(words) in map(squashed, names_of(row)):
            return row
    raise UnreadableError(f"{quote(words)} is no row. Type the row's name, or none if it holds no scores.")


class Asker:
    """Looks each question's answer up, and gathers those that are open and what was assumed."""

    def __init__(self, answers: Answers, assume: Risk, game: Hashable = None) -> None:
        self.answers, self._assume, self.game = answers, assume, game
        self.open: list[Question] = []
        self.assumed: list[Problem] = []

    def quietly(self) -> "Asker":
        """Give one that has the same answers, and whose questions go nowhere."""
        return Asker(self.answers, Risk.PLAYERS, self.game)

    def may_assume(self, risk: Risk) -> bool:
        return risk <= self._assume

    def typed(self, key: Key) -> str | None:
        return next(
            (self.answers[each] for each in (key, key._replace(game=None), Key(key.kind)) if each in self.answers), None
        )

    def ask(self, question: Question, is_needed: bool = True) -> Any:
        """Give the answer, or else the usual one. Unless it `is_needed`, a question is neither asked nor noted."""
        if question.key.kind not in ("name", "together", "cell"):  # these hold whichever game the sheet is of
            question = question._replace(key=question.key._replace(game=self.game))
        if (typed := self.typed(question.key)) is not None:
            return question.read(typed)
        if is_needed and question.risk > self._assume:
            self.open.append(question)
        elif is_needed and (message := f"{question.problem.message} {question.assumption}".strip()):
            self.assumed.append(question.problem._replace(message=message))
        return question.usual
