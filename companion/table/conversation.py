"""A job's replies so far, so that either front end can answer the latest, or go back to an earlier one."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import UnreadableError
from companion.table.replies import Ask, Done, File, Offer, Reply, Report, Seated


class Step(NamedTuple):
    number: int
    reply: Reply
    #: The step that led to it, and what was typed there.
    before: "Step | None" = None
    typed: Sequence[str] = ()


class OvertakenError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("That was meant for an earlier step, and was not taken. This is how it stands.")


class Conversation:
    def __init__(self, first: Reply) -> None:
        self._steps = [Step(0, first)]
        #: No step before this one can be answered, since something was saved after it.
        self._first_open = 0

    @property
    def latest(self) -> Step:
        return self._steps[-1]

    def step(self, number: int) -> Step:
        if not self._first_open <= number < len(self._steps):
            raise OvertakenError
        return self._steps[number]

    def answer(self, step: Step, typed: Sequence[str], button: str = "") -> Step:
        if not isinstance(step.reply, Ask) or len(typed) != len(step.reply.fields):
            raise OvertakenError
        return self._add(step.reply.answer(typed, button), step, typed)

    def pass_over(self, step: Step) -> Step:
        """Go on with no answer, since there is nobody to ask."""
        assert isinstance(step.reply, Ask)
        if step.reply.unasked is None:
            raise UnreadableError(f"{step.reply.title}: that takes some questions, and there is nobody to ask.")
        return self._add(step.reply.unasked(), step)

    def agree(self, step: Step, is_agreed: bool) -> Step:
        if not isinstance(step.reply, Offer):
            raise OvertakenError
        return self._add(step.reply.accept() if is_agreed else step.reply.decline(), step)

    def follow(self, step: Step, place: int) -> Step:
        links = step.reply.links if isinstance(step.reply, Done | Report | File) else ()
        if not 0 <= place < len(links):
            raise OvertakenError
        return self._add(links[place].follow(), step)

    def _add(self, reply: Reply, before: Step, typed: Sequence[str] = ()) -> Step:
        number = len(self._steps)
        if isinstance(reply, Done | Seated):
            self._first_open = number
            self._steps.append(Step(number, reply))
        else:
            self._steps.append(Step(number, reply, before, typed))
        return self.latest
