"""Taking things back and putting them right."""

from collections.abc import Callable
from typing import NamedTuple

from companion.record.corrections.inserting import insert
from companion.record.corrections.later_turns import Change, Correction
from companion.record.corrections.turns import borrowed, caught, fix, move
from companion.record.journal import Kind, Step
from companion.record.reader import BadLineError, Record
from companion.record.writer import appended
from companion.rules.errors import IllegalError
from companion.rules.names import name_key
from companion.rules.referee import Played
from companion.rules.words import count
from companion.table.session import OutOfDateError, Session


class Stepped(NamedTuple):
    """What an undo took back, or a redo put back."""

    steps: int
    #: What the latest of them was; and the turn, if it was one.
    kind: Kind
    turn: Played | None


class Proposal(NamedTuple):
    """A question: shall this correction be made to this record?"""

    record: Record
    correction: Correction


def take_back(session: Session, steps: int) -> Stepped:
    return _latest(_step(session, "undo", steps, lambda record: record.journal.done), steps)


def put_back(session: Session, steps: int) -> Stepped:
    _step(session, "redo", steps, lambda record: record.journal.undone)
    return _latest(session.record, steps)


def _step(session: Session, word: str, steps: int, available: Callable[[Record], list[Step]]) -> Record:
    def rewrite(record: Record) -> str:
        if (most := len(available(record))) < steps:
            raise IllegalError(
                f"You can {word} only {count(most, 'step')}." if most else f"There is nothing to {word}."
            )
        return appended(record, [word] * steps)

    try:
        return session.change(rewrite)
    except BadLineError as error:
        raise IllegalError(
            f"Can't {word} that under the present house rules: {error.problem.message}", error.rule
        ) from None


def _latest(record: Record, steps: int) -> Stepped:
    kind = record.journal.done[-1].kind
    return Stepped(steps, kind, record.played[-1] if kind == "turn" else None)


def move_latest(session: Session, cell: str) -> Change:
    return _amend(session, lambda record: move(record, cell))


def forfeit_latest(session: Session, cell: str) -> Change:
    return _amend(session, lambda record: caught(record, cell))


def borrow_in_latest(session: Session) -> Change:
    return _amend(session, borrowed)


def _amend(session: Session, correct: Callable[[Record], Correction]) -> Change:
    before = session.change(lambda record: appended(record, correct(record).lines))
    return correct(before).changes[0]


def propose_fix(session: Session, words: list[str]) -> Proposal:
    return Proposal(session.record, fix(session.record, *_name_and_rest(session, words)))


def propose_insert(session: Session, round_number: int, words: list[str]) -> Proposal:
    return Proposal(session.record, insert(session.record, round_number, *_name_and_rest(session, words)))


def _name_and_rest(session: Session, words: list[str]) -> tuple[str, str]:
    """A name of several words needs no quotes."""
    names = [name_key(name) for name in session.record.game.names]
    sizes = (size for size in range(len(words), 0, -1) if name_key(" ".join(words[:size]).rstrip(":")) in names)
    size = next(sizes, 1)
    return " ".join(words[:size]).rstrip(":"), " ".join(words[size:])


def accept(session: Session, proposal: Proposal) -> None:
    """Save a proposed correction, unless the record has changed since it was shown."""

    def rewrite(record: Record) -> str:
        if record.text != proposal.record.text:
            raise OutOfDateError(record.game)
        return appended(record, proposal.correction.lines)

    session.change(rewrite)
