"""What a plan says of one game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import CompanionError, Problem, quote
from companion.rules.game import Game
from companion.table.intake.arrivals import Action
from companion.table.intake.documents import Document
from companion.table.intake.pictures import Pictured, is_undecided, pictured
from companion.table.intake.questions import Question

if TYPE_CHECKING:
    from companion.table.intake.judging import Judged


class Entry(NamedTuple):
    """A game that was found, or a file that could not be used."""

    documents: Sequence[Document]
    #: After a record's bad line, the game before it.
    game: Game | None = None
    problems: Sequence[Problem] = ()
    #: Why it can't be saved. With no game, it could not even be judged.
    refusal: CompanionError | None = None
    #: For sheets, their verdict; and for a row of a table, its cell.
    judged: "Judged | None" = None
    cell: str | None = None
    day: Day = UNKNOWN
    action: Action | None = None
    #: The questions by which its players and its date can be changed. Each suggests what they now are.
    changes: Sequence[Question] = ()

    @property
    def pictures(self) -> list[Pictured]:
        return pictured([sheet.written for sheet in self.judged.sheets]) if self.judged else []

    @property
    def names_winner(self) -> bool:
        if self.game and is_undecided(self.game, self.pictures):
            return False
        return not self.judged or (self.judged.is_all_counted and not self.judged.missing)

    @property
    def refusal_as_problem(self) -> Problem:
        file = self.documents[0].name if len(self.documents) == 1 else None
        message, remedy = (self.refusal.message, self.refusal.remedy) if self.refusal else ("", None)
        return Problem("error", "unusable", message, file, cell=self.cell, remedy=remedy)


def source_note(documents: Sequence[Document]) -> str:
    """Say where a game is from, for its record."""
    if not documents[0].data:
        return documents[0].name
    return "Imported from " + ", ".join(quote(document.path.name) for document in documents)
