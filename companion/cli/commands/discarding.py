"""Taking a game out of the lists and the records."""

import os

import typer

from companion.cli.next_steps import as_typed, game_flag, next_step
from companion.cli.options import GameOption, YesOption
from companion.cli.output import say, text
from companion.cli.play.screen import TableClosed, Window, agreed
from companion.files.names import for_people
from companion.record import folder
from companion.table.discarding import propose_discarding
from companion.table.wording.record_book import position


def discard(context: typer.Context, game: GameOption = None, yes: YesOption = False) -> None:
    """Take a game out of the lists and the records. Its file is kept.

    Example: companion discard --game practice
    """
    window: Window | None = context.obj
    path, summary, copies = propose_discarding(
        str(window.session.file.path.absolute()) if window and not game else game
    )
    name = folder.name_of(path) + (f" ({position(summary)})" if summary else "")
    if not agreed(f"Discard {name}?", yes, window):
        return
    is_at_the_table = window is not None and folder.is_same_file(window.session.file.path, path)
    kept = folder.discard(path)
    say(f"Discarded {name}.")
    if os.path.exists(kept):
        command = f"play {game_flag(kept)}" if kept == path else f"import {as_typed(str(kept))}"
        in_menu = f"To bring it back, choose Check or add a game, and give this file:\n{for_people(str(kept))}"
        say(text("Its file is kept. " + next_step(shell=f"To bring it back: companion {command}", menu=in_menu)))
    for each in copies:
        too = next_step(
            shell=f"To discard that too: companion discard {game_flag(each)}", menu="It is under All games."
        )
        say(f"A copy of it is still here. {too}")
    if is_at_the_table:
        raise TableClosed
