"""Pictures at the terminal: the proof, and putting a cell right after a look at it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from companion.cli import questions
from companion.cli.opening import open_file
from companion.cli.output import say, warn
from companion.rules.errors import CompanionError, UnreadableError
from companion.table.intake.pictures import LookOver, question_about_named_cell, write_proof
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Answers, Key, Question


def write_if_wanted(made: Plan, out: Path | None) -> None:
    if out and (pictures := [picture for entry in made.entries for picture in entry.pictures]):
        write_proof(pictures, out)
        warn(f"Wrote the proof to {out}.")
    elif out:
        warn("--proof is for photos and scans, so none was written.")


def look_over(
    made: Plan, question: Question, answers: Answers, out: Path | None, ask: Callable[[Question], Answers]
) -> Answers:
    """If the players have just asked for the proof, open it, and give what they put right after looking at it."""
    if not (isinstance(question, LookOver) and question.read(answers[question.key])):
        return {}
    entries = [entry for entry in made.entries if entry.pictures]
    _open_proof(made, out or Path(mkdtemp(), "proof.pdf"))
    if len(entries) > 1:
        say("To put a cell right, import that game's pictures by themselves first.")
        return {}
    corrections: dict[Key, str] = {}
    words = f"To put a cell right, name it, as in {entries[0].pictures[0].name} fives 1. Or press Enter to go on:"
    while typed := questions.ask(words):
        try:
            corrections |= ask(question_about_named_cell(entries[0], typed))
        except CompanionError as error:
            questions.refuse(error)
    return corrections


def _open_proof(made: Plan, out: Path) -> None:
    write_proof([picture for entry in made.entries for picture in entry.pictures], out)
    say(f"The proof is {out}")
    with suppress(UnreadableError):  # they have been told where it is
        open_file(out)
