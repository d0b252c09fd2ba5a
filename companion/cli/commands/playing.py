"""Entering a turn, and looking at the game."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, JsonOption
from companion.cli.present import present
from companion.cli.window import Window
from companion.table.jobs import showing


def turn(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(help="The dice, the row, and perhaps the column.")],
    game: GameOption = None,
) -> None:
    """Enter one turn without the prompt.

    Example: companion turn 66644 fh
    """
    from companion.table.jobs.turns import enter_turn

    window = Window.of(context, game)
    present(window, enter_turn(window.table, " ".join(words)))


def show(context: typer.Context, game: GameOption = None, json: JsonOption = False) -> None:
    """Show the sheets and whose turn it is.

    Example: companion show --json
    """
    window = Window.of(context, game)
    present(window, showing.show(window.table), json=json)


def log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N turns.")] = None,
    game: GameOption = None,
) -> None:
    """List the turns so far, by round.

    Example: companion log --last 10
    """
    from companion.table.jobs import recalling

    window = Window.of(context, game)
    present(window, recalling.log(window.table, last))


def note(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...", help="The remark.")] = None,
    rub_out: Annotated[bool, typer.Option("--rub-out", help="Rub out the remark with that text, or the last.")] = False,
    game: GameOption = None,
) -> None:
    """Keep a remark with the game.

    Example: companion note "13 Yahtzees!"
    """
    from companion.table.jobs import remarking

    window = Window.of(context, game)
    text = " ".join(words or ())
    present(window, remarking.rub_out(window.table, text) if rub_out else remarking.note(window.table, text))
