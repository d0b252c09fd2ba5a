"""The one collector of a plan's problems and open questions."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

from companion.rules.errors import Problem
from companion.table.intake.questions import Answers, Key, Question, Risk


class Notes:
    """Looks each question's answer up. Without one, the question is left open, or its usual answer is assumed.

    A plan has one for itself, and one for each game. What is noted of a sheet goes to whichever game the sheet joins.
    """

    def __init__(self, answers: Answers, assume: Risk, game: Hashable = None, subject: str = "") -> None:
        self.answers, self.assume, self.game, self.subject = answers, assume, game, subject
        self.problems: list[Problem] = []
        self.questions: list[Question] = []
        self._of_sheets: dict[Hashable, Notes] = {}

    def of_sheet(self, place: Hashable) -> "Notes":
        return self._of_sheets.setdefault(place, self.aside())

    def of_game(self, game: Hashable, subject: str, sheets: Iterable[Hashable] = ()) -> "Notes":
        notes = Notes(self.answers, self.assume, game, subject)
        for place in sheets:
            notes.adopt(self.of_sheet(place))
        return notes

    def aside(self) -> "Notes":
        """Give notes for a step whose questions may turn out not to matter. They count only once they are adopted."""
        return Notes(self.answers, self.assume, self.game, self.subject)

    def adopt(self, aside: "Notes") -> None:
        self.problems += aside.problems
        self.questions += aside.questions

    @property
    def is_anybody_there(self) -> bool:
        return self.assume is Risk.NOTHING

    def may_assume(self, risk: Risk) -> bool:
        return risk <= self.assume

    def add(self, *problems: Problem | None) -> None:
        self.problems += filter(None, problems)

    def typed(self, key: Key) -> str | None:
        """Give the answer that was typed for this game, for any game, or for all of the kind."""
        keys = (key._replace(game=self.game), key._replace(game=None), Key(key.kind))
        return next((self.answers[candidate] for candidate in keys if candidate in self.answers), None)

    def place(self, question: Question) -> Question:
        """Say in a question which game it is about."""
        key = question.key._replace(game=self.game) if question.is_of_game else question.key
        return replace(question, key=key, subject=question.subject or self.subject)

    def ask(self, question: Question, is_needed: bool = True) -> Any:
        """Give the answer, or else the usual one. Unless it `is_needed`, a question is neither asked nor noted."""
        if (typed := self.typed(question.key)) is not None:
            return question.read(typed)
        if is_needed and not self.may_assume(question.risk):
            self.questions.append(self.place(question))
        elif is_needed and (message := f"{question.problem.message} {question.assumption}".strip()):
            self.problems.append(question.problem._replace(message=message))
        return question.usual
