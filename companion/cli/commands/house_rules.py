"""Showing the rules, and changing a house rule."""

from typing import Annotated

import typer

from companion.cli.options import GameOption
from companion.cli.play.screen import Window
from companion.cli.views.house_rules import rule_changed, say_rules
from companion.record import folder
from companion.table.house_rules import read_setting, set_rule


def rules(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[set KEY VALUE]", help="Change a house rule.")] = None,
    game: GameOption = None,
) -> None:
    """Show the rules and the house rules in force, or change one and rescore the game.

    Example: companion rules set split-score 40
    """
    if not words:
        in_a_game = game or context.obj or folder.current_game()
        say_rules(Window.of(context, game).record.game.rules if in_a_game else folder.default_rules())
        return
    key, value = read_setting(words)
    window = Window.of(context, game)
    window.report(*rule_changed(set_rule(window.session, key, value), window.session.file.path))
