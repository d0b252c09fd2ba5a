"""What all the steps of one plan share."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from companion.table.intake.documents import Document
from companion.table.intake.library import Library

if TYPE_CHECKING:
    from companion.table.intake.options import Options


class Context:
    def __init__(self, documents: Sequence[Document], options: "Options") -> None:
        self.documents, self.options, self.goal = documents, options, options.goal
        self.in_force = options.rules_in_force()
        #: The house rules that a file was said to be played by, where those are not the ones in force.
        self.rules_of: dict[Document, tuple[tuple[str, str], ...]] = {}
        #: The names that are written plainly on some sheet.
        self.written_names: list[str] = []
        #: Whether it is a folder or the like, in which what can't be used is only listed, and stops nothing.
        self.is_bulk = False
        #: Whether the games came in a folder, a table or the like, and were not handed over one by one.
        self.is_many = False

    @cached_property
    def library(self) -> Library:
        return Library()

    @cached_property
    def known(self) -> list[str]:
        """The people whose names need no asking about."""
        if self.goal.game:
            return self.goal.game.record.game.names
        return [*(self.library.people if self.goal.saves else ()), *self.options.players, *self.written_names]
