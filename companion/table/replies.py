"""What a job gives back. A front end draws it, and decides nothing.

A reply that leads on holds the function that does so, so a job of several steps reads from top to bottom.
Nothing is saved before the step that gives `Done` or `Seated`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, dataclass_transform

from companion.rules.errors import CompanionError, Remedy, UnreadableError
from companion.rules.turn import Turn
from companion.table.blocks import Block

if TYPE_CHECKING:
    from companion.table.intake.desk import Desk


_Reply = TypeVar("_Reply")


@dataclass_transform(field_specifiers=(field,))
def reply(kind: type[_Reply]) -> type[_Reply]:
    """Make a dataclass with nothing but its `__init__`, since every other method adds to each command's start."""
    return dataclass(eq=False, repr=False, match_args=False)(kind)


class Link(NamedTuple):
    """Something that can be done next: a button on the page, and a numbered line in the menu."""

    label: str
    follow: "Callable[[], Reply]"


@reply
class _Said:
    """What may go with any reply that ends a step."""

    _: KW_ONLY
    #: What went wrong beside the job.
    warnings: Sequence[str] = ()
    #: What to type next, for those who type commands. The page and the menu show the links instead.
    tips: Sequence[Remedy] = ()
    links: Sequence[Link] = ()
    #: Raised once the rest has been shown.
    failure: CompanionError | None = None


@reply
class Done(_Said):
    """The job is done, and saved."""

    sentence: str
    news: Sequence[str] = ()
    #: Whether it is about the game in hand, and so is drawn with the sheets.
    is_of_game: bool = False

    def with_tip(self, tip: Remedy) -> "Done":
        return replace(self, tips=[*self.tips, tip])


@reply
class Report(_Said):
    """Something to read."""

    title: str
    blocks: Sequence[Block]
    #: The same for programs, as JSON.
    data: Any = None
    #: Whether it is for reading from the top, so that a terminal stops at each screenful.
    is_long: bool = False


@reply
class Advised(Report):
    """The coach's advice. A screen with the sheets on it shows the headline, and keeps the reasons a step away."""

    _: KW_ONLY
    headline: Sequence[str]
    reasons: Sequence[str]
    #: The turn so far, as the coach took it.
    so_far: Turn


@reply
class File(_Said):
    """A file, which the terminal writes and the page offers as a download."""

    #: What it should be called, unless the players have named it.
    name: str
    data: bytes


@reply
class Seated(_Said):
    """A game has been put on the table, and play goes on there."""

    path: Path
    is_new: bool
    news: Sequence[str] = ()


@reply
class Offer:
    """A question of yes or no."""

    question: str
    accept: "Callable[[], Reply]"
    lines: Sequence[str] = ()
    #: The words on its two buttons.
    yes: str = "Yes"
    no: str = "Cancel"
    decline: "Callable[[], Reply]" = lambda: Done("Nothing was changed.")
    #: Whether it doubts what was just typed. With nobody to ask, such an offer is declined, and any other accepted.
    is_a_doubt: bool = False


class Field(NamedTuple):
    """One thing that is asked."""

    label: str
    #: Gives what an answer means, or raises an error that says what to give instead.
    read: Callable[[str], Any]
    suggestion: str = ""
    #: Answers to pick from, each as it is typed and in words.
    choices: Mapping[str, str] = {}
    hint: str = ""
    #: How it is put where answers are typed, if not as the label and the hint.
    question: str = ""
    #: "text", "number" or "folder".
    kind: str = "text"


@reply
class Ask:
    """Some fields, which the terminal asks in turn and the page shows as a form. `then` takes their values."""

    title: str
    fields: Sequence[Field]
    then: "Callable[..., Reply]"
    blocks: Sequence[Block] = ()
    button: str = "OK"
    #: Further buttons for a form, which take the same values.
    other_buttons: "Mapping[str, Callable[..., Reply]]" = field(default_factory=dict)
    #: For a question about a turn, what it is about, so that it can be drawn on the sheet.
    about: object = None
    #: What to do if there is nobody to ask. Without it, the job is refused.
    unasked: "Callable[[], Reply] | None" = None

    def answer(self, typed: Sequence[str], button: str = "") -> "Reply":
        values = [asked.read(words.strip()) for asked, words in zip(self.fields, typed, strict=True)]
        return self.other_buttons.get(button, self.then)(*values)


@reply
class FilesWanted:
    """The job needs files, which are dragged into a terminal or sent from the page."""

    title: str
    what: str
    #: The game that they are to catch up.
    game: Path | None = None
    #: Whether the sheets can be typed in instead, row by row.
    may_be_typed: bool = False


class ReadIn(NamedTuple):
    """Games are to be taken in, which may raise questions about pictures and cells."""

    desk: "Desk"


Reply = Done | Report | File | Seated | Offer | Ask | FilesWanted | ReadIn


def one_of(label: str, values: Mapping[str, object], usual: object = None) -> Field:
    """Make a field whose answer is picked from a list. `values` gives the words for each, and what it means."""
    choices = {str(number): words for number, words in enumerate(values, 1)}

    def read(typed: str) -> object:
        if typed.rstrip(".") not in choices:
            raise UnreadableError(f"Choose one of the {len(choices)}.")
        return values[choices[typed.rstrip(".")]]

    suggestion = next((number for number, words in choices.items() if values[words] == usual), "1")
    return Field(label, read, suggestion, choices)
