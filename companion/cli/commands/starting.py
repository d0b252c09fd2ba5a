"""Starting a game, or going on with one."""

from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.options import EncodingOption, GameOption, RuleOption, rule_settings
from companion.cli.present import present
from companion.cli.window import Window
from companion.rules.errors import UnreadableError
from companion.table.replies import Reply, Seated


def play(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, in seat order.")] = None,
    rule: RuleOption = None,
    game: GameOption = None,
    again: Annotated[bool, typer.Option("--again", help="A rematch: the last game's players and rules.")] = False,
    encoding: EncodingOption = None,
) -> None:
    """Start a game and sit at the table. With no names, resume one.

    Example: companion play Ann "Mary Jo" --rule split-score=40
    """
    from companion.cli.play.start import sit
    from companion.table.jobs import starting

    window, settings = Window(None if names or again else game), rule_settings(rule)
    reply: Reply | None
    if again and names:
        raise UnreadableError("--again takes the last game's players. Leave out either it or the names.")
    if again:
        reply = starting.play_again(window.table, settings, game)
    elif names:
        reply = starting.new_game(names, settings, game)
    elif game is None and questions.has_terminal():
        reply = starting.ask_what_to_play(window.table, settings)
    else:
        reply = starting.resume(window.table, settings)
    if reply is None:
        from companion.cli.menu import run_menu

        run_menu()
    elif isinstance(last := present(window, reply), Seated):
        sit(last, encoding)
