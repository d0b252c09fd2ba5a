"""Changing who is at the table, and what they are called."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, YesOption
from companion.cli.present import present
from companion.cli.window import Window
from companion.rules.errors import UnreadableError
from companion.table.jobs import people


def seat(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Everybody who plays on, in seat order.")],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Change the seat order, add a latecomer, or let someone leave.

    Example: companion seat Ben Ann Cy
    """
    window = Window.of(context, game)
    present(window, people.seat(window.table, names), yes)


def rename(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name as it is.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The name as it should be.")],
    game: GameOption = None,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="In all games, to merge two spellings.")] = False,
    yes: YesOption = False,
) -> None:
    """Mend a player's name in one game, or in all of them.

    Example: companion rename Anne Ann --everywhere
    """
    if everywhere and game is not None:
        raise UnreadableError("Give --game for one game or --everywhere for all, but not both.")
    window = Window.of(context, game)
    renaming = people.rename_everywhere if everywhere else people.rename
    present(window, renaming(window.table, old, new), yes)
