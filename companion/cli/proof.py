"""Pictures at the terminal: the proof, and looking a sheet's cells over."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.cli import questions
from companion.cli.opening import open_file
from companion.cli.output import say, warn
from companion.rules.errors import CompanionError, UnreadableError
from companion.table.intake.drawing import write_cells, write_proof
from companion.table.intake.looking_over import LookOver
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Answers, Key, Question

_WHICH_CELL = "To put a cell right, type its # number. Enter accepts the rest:"


def write_if_wanted(made: Plan, out: Path | None) -> None:
    if out and (pictures := [picture for entry in made.entries for picture in entry.pictures]):
        write_proof(pictures, out)
        warn(f"Wrote the proof to {out}.")
    elif out:
        warn("--proof is for photos and scans, so none was written.")


def look_over(question: LookOver, out: Path | None, ask: Callable[[Question], Answers]) -> Answers:
    """Open the picture of a sheet's cells, and give what is put right and accepted. Nothing, to go back."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if out:
            write_proof([question.picture], out)
        else:
            write_cells(question.picture, out := Path(scratch, "proof.png"))
        say("", question.problem.message, f"Look them over in the picture that is opening, which is {out}")
        with suppress(UnreadableError):  # they have been told where it is
            open_file(out)
        return _ask_which_are_wrong(question, ask)


def _ask_which_are_wrong(question: LookOver, ask: Callable[[Question], Answers]) -> Answers:
    corrections: dict[Key, str] = {}
    while (typed := questions.ask(_WHICH_CELL).strip()).lower() not in ("", "y", "yes"):
        if typed.lower() == "quit":
            raise KeyboardInterrupt
        if typed.lower() in ("back", "undo") and not corrections:
            return {}
        if typed.lower() in ("back", "undo"):
            corrections.popitem()
            say("Took back the last correction.")
            continue
        try:
            corrections |= ask(question.question_about(typed))
        except CompanionError as error:
            questions.refuse(error)
    return {**corrections, question.key: question.suggestion}
