"""Showing the rules, changing a house rule, and keeping a game's rules for new games."""

from contextlib import suppress
from typing import Annotated

import typer

from companion.cli.options import GameOption
from companion.cli.output import say
from companion.cli.play.screen import Window
from companion.cli.questions import say_paged
from companion.cli.views.house_rules import rule_changed, rules_kept, rules_lines
from companion.record import folder
from companion.rules.errors import UnreadableError
from companion.table.house_rules import read_setting, set_rule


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
    if not words:
        in_a_game = game or context.obj or folder.current_game()
        say_paged(*rules_lines(Window.of(context, game).record.game.rules if in_a_game else folder.default_rules()))
    elif [word.lower() for word in words] == ["keep"]:
        folder.keep_rules(kept := Window.of(context, game).record.game.rules)
        say(*rules_kept(kept))
    else:
        key, value = read_setting(words)
        window, usual = Window.of(context, game), None
        with suppress(UnreadableError):  # a slip in house-rules.toml is no reason to stop this game
            usual = folder.default_rules()
        window.report(*rule_changed(set_rule(window.session, key, value), usual))
