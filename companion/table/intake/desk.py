"""Documents and what has been said about them so far: the one stack of answers, for the terminal and the page."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.table.intake import designs, keeping
from companion.table.intake.bringing_back import bring_back_settings
from companion.table.intake.documents import Document
from companion.table.intake.plan import Plan, plan
from companion.table.intake.questions import Answers, Key, Options
from companion.table.intake.saving import apply
from companion.table.replies import Done, Offer


class Told(NamedTuple):
    options: Options
    answers: Answers


class Saved(NamedTuple):
    #: The plan as it was carried out, and where any replaced files are kept.
    plan: Plan
    kept: list[Path]


class Desk:
    def __init__(self, documents: Sequence[Document], options: Options, answers: Answers | None = None) -> None:
        self.documents = list(documents)
        self._told = [Told(options, answers or {})]
        self._keeps_answers = False

    @property
    def options(self) -> Options:
        return self._told[-1].options

    @property
    def answers(self) -> Answers:
        return self._told[-1].answers

    @property
    def can_go_back(self) -> bool:
        return len(self._told) > 1

    @property
    def has_only_settings(self) -> bool:
        """Whether it is a backup with no game in it."""
        return bool(self.documents) and all(document.is_set_aside for document in self.documents)

    def resume(self) -> int:
        """Go on from an import of the same pictures that was interrupted, and count its answers."""
        self._keeps_answers = self.options.goal == "import"
        kept = keeping.kept_answers(self.documents) if self._keeps_answers else {}
        for key, typed in kept.items():
            self._told.append(Told(self.options, {**self.answers, key: typed}))
        return len(kept)

    def plan(self) -> Plan:
        return self._plan(self._told[-1])

    def tell(self, answers: Answers | None = None, options: Options | None = None) -> Plan:
        """Plan with more answers or other options, as one step. That step is kept only if a plan can be made."""
        told = Told(options or self.options, {**self.answers, **(answers or {})})
        made = self._plan(told)
        self._told.append(told)
        if self._keeps_answers:
            keeping.keep(made)
        return made

    def _plan(self, told: Told) -> Plan:
        made = plan(self.documents, told.options, told.answers)
        designs.remember(made.designs)
        return made

    def go_back(self) -> Plan:
        if self.can_go_back:
            self._told.pop()
        made = self.plan()
        if self._keeps_answers:
            keeping.keep(made)
        return made

    def start_over(self) -> None:
        del self._told[1:]

    def save(self, shown: Plan) -> Saved:
        saved = Saved(*apply(shown))
        self.forget_answers()
        return saved

    def forget_answers(self) -> None:
        keeping.forget_answers(self.documents)

    def bring_back_settings(self) -> Done | Offer | None:
        """Take what a backup holds besides its games. None if there is nothing to say."""
        return bring_back_settings(self.documents, self.answers.get(Key("rules")))
