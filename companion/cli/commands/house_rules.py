"""Showing the rules, changing a house rule, and keeping a game's rules for new games."""

from typing import Annotated

import typer

from companion.cli.options import GameOption
from companion.cli.present import present
from companion.cli.window import Window
from companion.table.jobs.house_rules import rules_typed


def rules(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[set KEY VALUE | keep]", help="Change a house rule, or keep this game's for new games."
        ),
    ] = None,
    game: GameOption = None,
) -> None:
    """Show the rules, change one and rescore the game, or make this game's rules your usual ones.

    Example: companion rules set split-score 40
    """
    window = Window.of(context, game)
    present(window, rules_typed(window.table, words or ()))
