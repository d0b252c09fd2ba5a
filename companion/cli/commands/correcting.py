"""Taking things back and putting them right."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, YesOption
from companion.cli.present import present
from companion.cli.window import Window
from companion.table.jobs import correcting

Steps = Annotated[int, typer.Argument(min=1, help="How many steps.")]
Cell = Annotated[list[str], typer.Argument(metavar="ROW [COLUMN]")]


def undo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Take back the latest turn, or any other step.

    Example: companion undo
    """
    window = Window.of(context, game)
    present(window, correcting.undo(window.table, steps))


def redo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Put back what undo took.

    Example: companion redo
    """
    window = Window.of(context, game)
    present(window, correcting.redo(window.table, steps))


def move(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Put the latest turn's dice somewhere else (R1).

    Example: companion move 3k
    """
    window = Window.of(context, game)
    present(window, correcting.move(window.table, words))


def caught(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Turn the latest turn into a forfeit, with its zero in that row (R7).

    Example: companion caught y
    """
    window = Window.of(context, game)
    present(window, correcting.caught(window.table, words))


def borrowed(context: typer.Context, game: GameOption = None) -> None:
    """Add a forgotten borrowed roll to the latest turn (R7).

    Example: companion borrowed
    """
    window = Window.of(context, game)
    present(window, correcting.borrowed(window.table))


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
    present(window, correcting.fix(window.table, words), yes)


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
    present(window, correcting.insert(window.table, round_number, words), yes)
