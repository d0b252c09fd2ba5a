"""Taking things back and putting them right."""

from collections.abc import Callable
from typing import NamedTuple

from companion.record.corrections.inserting import insert
from companion.record.corrections.later_turns import Change, Correction
from companion.record.corrections.turns import fix
from companion.record.reader import BadLineError, Record
from companion.record.writer import appended
from companion.rules.errors import IllegalError
from companion.rules.names import name_key
from companion.rules.referee import Played
from companion.rules.turn import Action
from companion.rules.words import count
from companion.table.session import Session


class Stepped(NamedTuple):
    """What an undo took back, or a redo put back."""

    #: undo or redo.
    word: str
    steps: int
    #: The record in which the latest of them stands.
    record: Record


class Proposal(NamedTuple):
    """A question: shall this correction be made to this record?"""

    record: Record
    correction: Correction


def undo_or_redo(session: Session, word: str, steps: int = 1) -> Stepped:
    def rewrite(record: Record) -> str:
        if (most := len(record.journal.done if word == "undo" else record.journal.undone)) < steps:
            raise IllegalError(
                f"You can {word} only {count(most, 'step')}." if most else f"There is nothing to {word}."
            )
        return appended(record, [word] * steps)

    try:
        before = session.change(rewrite)
    except BadLineError as error:
        raise IllegalError(
            f"Can't {word} that under the present house rules: {error.problem.message}", error.rule
        ) from None
    return Stepped(word, steps, before if word == "undo" else session.record)


def open_turn(record: Record) -> Played | None:
    """Give the turn that can still be moved or called a forfeit, which is so until anything else is played (R1)."""
    latest = record.outcomes[-1] if record.outcomes else None
    return latest if isinstance(latest, Played) and latest.turn.action is not Action.VETO else None


def amend(session: Session, correct: Callable[[Record], Correction]) -> Change:
    """Save a change to the latest turn, which needs no question first."""
    before = session.change(lambda record: appended(record, correct(record).lines))
    return correct(before).changes[0]


def propose_fix(record: Record, words: list[str]) -> Proposal:
    return Proposal(record, fix(record, *_name_and_rest(record, words)))


def propose_insert(record: Record, round_number: int, words: list[str]) -> Proposal:
    return Proposal(record, insert(record, round_number, *_name_and_rest(record, words)))


def _name_and_rest(record: Record, words: list[str]) -> tuple[str, str]:
    """Split a player's name from the words after it. A name of several words needs no quotes."""
    names = [name_key(name) for name in record.game.names]
    sizes = (size for size in range(len(words), 0, -1) if name_key(" ".join(words[:size]).rstrip(":")) in names)
    size = next(sizes, 1)
    return " ".join(words[:size]).rstrip(":"), " ".join(words[size:])
