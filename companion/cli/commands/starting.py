"""Starting a game, or going on with one."""

from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.options import EncodingOption, GameOption, RuleOption, rule_settings
from companion.record import folder
from companion.rules.errors import UnreadableError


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
    from companion.cli.choosing import ask_names
    from companion.cli.menu.main import run_menu
    from companion.cli.play.start import as_meant, resume, sit_at_new, start
    from companion.table.starting import start_rematch

    if again:
        if names:
            raise UnreadableError("--again takes the last game's players. Leave out either it or the names.")
        sit_at_new(start_rematch(rule_settings(rule), game), encoding=encoding)
        return
    if not names and game is None and questions.has_terminal():
        if not folder.has_games():
            names = ask_names()
        elif not rule and folder.current_game() is None:
            run_menu()
            return
    if names:
        start(as_meant(names), rule_settings(rule), game, encoding=encoding)
    elif rule:
        raise UnreadableError("--rule is for a new game. For this one, run: companion rules set KEY VALUE")
    else:
        resume(folder.open_game(game), encoding=encoding)
