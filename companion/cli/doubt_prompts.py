"""Settling what pictures leave open. `check`, `import` and `catch-up` all come through here.

What it takes is imported only once a picture turns up.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli import questions
from companion.cli.output import describe, say, warn
from companion.rules.errors import UnreadableError

if TYPE_CHECKING:
    from companion.table.sheet_check import Judged


def _checked_proof(out: Path | None) -> Path | None:
    if out is None:
        return None
    from companion.table.photos import proof_path

    return proof_path(out)


ProofOption = Annotated[
    Path | None,
    typer.Option(
        "--proof", metavar="OUT", help="Draw what was read on each picture, as .png or .pdf.", callback=_checked_proof
    ),
]


def settle(judged: "Judged", yes: bool, proof: Path | None, saving: bool = True) -> "Judged":
    """Ask about the pictures' names and doubts, write the proof, and judge the sheets again.

    With `yes`, or with no terminal, the doubts stay as notices. Without `yes`, they stop a command that is `saving`.
    """
    if not judged.pictures:
        warn(*["--proof is for photos and scans, so none was written."] if proof else [])
        return judged
    from companion.cli.doubt_questions import ask_about
    from companion.table.photos import weight_of_doubts, write_proof

    if not yes and questions.has_terminal() and (saving or sys.stdout.isatty()):
        judged = ask_about(judged, saving)
    if proof:
        write_proof(judged.pictures, proof)
        warn(f"Wrote the proof to {proof}.")
    if saving and (weight := weight_of_doubts(judged.seated().game, judged.pictures)):
        if not yes:
            say(*map(describe, judged.problems), weight)
            raise UnreadableError(
                "Nothing was saved. Run this at a terminal to be asked about each doubt, "
                "or add --yes to take the best readings."
            )
        warn(weight)
    return judged
