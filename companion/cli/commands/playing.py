"""Entering a turn, and looking at the game."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, JsonOption
from companion.cli.output import print_json
from companion.cli.play.screen import Window
from companion.cli.views.game_screen import show_sheets
from companion.record.game_json import game_state
from companion.record.reader import BadLineError


def turn(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(help="The dice, the row, and perhaps the column.")],
    game: GameOption = None,
) -> None:
    """Enter one turn without the prompt.

    Example: companion turn 66644 fh
    """
    from companion.cli.play.turns import take_turn

    take_turn(Window.of(context, game), " ".join(words))


def show(context: typer.Context, game: GameOption = None, json: JsonOption = False) -> None:
    """Show the sheets and whose turn it is.

    Example: companion show --json
    """
    try:
        window = Window.of(context, game)
    except BadLineError as error:
        if json:
            print_json(game_state(error.game, [error.problem]))
        raise
    window.refresh()
    if json:
        print_json(game_state(window.session.seen))
    else:
        show_sheets(window.session.seen)


def log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N turns.")] = None,
    game: GameOption = None,
) -> None:
    """List the turns so far, by round.

    Example: companion log --last 10
    """
    from companion.cli.views.log import say_log

    say_log(Window.of(context, game).record, last)
