"""Showing the rules, changing them, and passing them on."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import ForceOption, GameOption, PaperOption, PaperSize
from companion.cli.present import present
from companion.cli.window import Window
from companion.table.jobs.house_rules import rules_typed
from companion.table.jobs.sharing import write_pack

_WORDS = """
set KEY VALUE changes a rule, in the game on the table if there is one. keep makes that game's rules your usual ones.
add WORDS and remove N are for rules in your own words. past lists the rules that you have dropped, and restore N
brings one back. share FILE.zip writes a pack for a friend.
"""


def rules(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help=" ".join(_WORDS.split()))] = None,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    game: GameOption = None,
) -> None:
    """Show the rules, change one, bring an old one back, or share them with a friend.

    Example: companion rules set split-score 40
    """
    window = Window.of(context, game)
    match words:
        case [verb, out] if verb.lower() == "share":
            rules = window.table.game.rules if game else None
            present(window, write_pack(Path(out), paper.value, force, rules))
        case _:
            present(window, rules_typed(window.table, words or ()))
