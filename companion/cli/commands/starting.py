"""Starting a game, or going on with one."""

from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.options import GameOption, RuleOption, rule_settings
from companion.record import folder
from companion.rules.errors import UnreadableError


def play(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, in seat order.")] = None,
    rule: RuleOption = None,
    game: GameOption = None,
) -> None:
    """Start a game and sit at the table. With no names, resume one.

    Example: companion play Ann "Mary Jo" --rule split-score=40
    """
    from companion.cli.opening import resume
    from companion.cli.welcome import ask_names, start

    if not names and game is None and not folder.all_games() and questions.has_terminal():
        names = ask_names()
    if names:
        start(names, rule_settings(rule), game)
    elif rule:
        raise UnreadableError("--rule is for a new game. For this one, run: companion rules set KEY VALUE")
    else:
        resume(folder.open_game(game))
