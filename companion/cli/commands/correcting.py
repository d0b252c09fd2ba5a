"""Taking things back and putting them right."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, YesOption
from companion.cli.output import say
from companion.cli.play.screen import Window, agreed
from companion.record.corrections import turns
from companion.record.typed import quoting
from companion.table.correcting import Proposal, accept, amend, propose_fix, propose_insert, undo_or_redo
from companion.table.wording.corrections import accepted, amended, proposed, stepped

Steps = Annotated[int, typer.Argument(min=1, help="How many steps.")]
Cell = Annotated[list[str], typer.Argument(metavar="ROW [COLUMN]")]


def undo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Take back the latest turn, or any other step.

    Example: companion undo
    """
    window = Window.of(context, game)
    window.report(f"{stepped(undo_or_redo(window.session, 'undo', steps))} To have it back, type redo.")


def redo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Put back what undo took.

    Example: companion redo
    """
    window = Window.of(context, game)
    window.report(stepped(undo_or_redo(window.session, "redo", steps)))


def move(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Put the latest turn's dice somewhere else (R1).

    Example: companion move 3k
    """
    with quoting(" ".join(["move", *words])):
        window = Window.of(context, game)
        window.report(*amended(amend(window.session, lambda record: turns.move(record, " ".join(words)))))


def caught(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Turn the latest turn into a forfeit, with its zero in that row (R7).

    Example: companion caught y
    """
    with quoting(" ".join(["caught", *words])):
        window = Window.of(context, game)
        window.report(*amended(amend(window.session, lambda record: turns.caught(record, " ".join(words)))))


def borrowed(context: typer.Context, game: GameOption = None) -> None:
    """Add a forgotten borrowed roll to the latest turn (R7).

    Example: companion borrowed
    """
    window = Window.of(context, game)
    window.report(*amended(amend(window.session, turns.borrowed)))


def fix(
    context: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="NAME ROW COLUMN WORDS...", help="The cell, then =SCORE or the right turn.")
    ],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Put a cell right, with its score or the right turn. Later turns keep their cells.

    Example: companion fix Ann chance col 3 =22
    """
    window = Window.of(context, game)
    with quoting(" ".join(["fix", *words])):
        _offer(window, propose_fix(window.session, words), yes)


def insert(
    context: typer.Context,
    round_number: Annotated[int, typer.Argument(metavar="ROUND", min=1)],
    words: Annotated[list[str], typer.Argument(metavar="NAME WORDS...", help="Whose turn it was, then the turn.")],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Add a turn that nobody typed, and hand each later entry to the right player.

    Example: companion insert 1 Ben 12345 ls
    """
    window = Window.of(context, game)
    with quoting(" ".join(["insert", str(round_number), *words])):
        _offer(window, propose_insert(window.session, round_number, words), yes)


def _offer(window: Window, proposal: Proposal, yes: bool) -> None:
    say(*proposed(proposal))
    if not agreed("Make this change?", yes, window):
        return
    window.refresh()
    accept(window.session, proposal)
    window.report(*accepted(proposal))
