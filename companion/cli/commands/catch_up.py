"""Bringing a game up to date with its paper."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import intake
from companion.cli.options import EncodingOption, GameOption, YesOption, files_to_read
from companion.cli.sheet_options import (
    FreshOption,
    NextOption,
    OwedOption,
    PlayedOption,
    PlayerOption,
    ProofOption,
    answers_of,
)
from companion.cli.typed_rows import forget_new_cells, type_new_cells
from companion.cli.window import Window
from companion.table.intake.desk import Desk
from companion.table.intake.documents import documents_at
from companion.table.intake.goals import CatchUp
from companion.table.intake.options import Options


def catch_up(
    context: typer.Context,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...", callback=files_to_read, help="Sheets or photos. With none, type what is new."
        ),
    ] = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    proof: ProofOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    fresh: FreshOption = False,
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Bring a game up to date after playing on in pencil or in Excel.

    Example: companion catch-up ann.jpg ben.jpg
    """
    window = Window.of(context, game)
    window.session.file.reload()
    risk, answers = intake.risk_allowed(yes, window), answers_of(next_player, owed, extra_played)
    options = Options(CatchUp(window.session.file), risk, encoding=encoding, players=player or ())
    if fresh:
        forget_new_cells(window)
    if files:
        intake.take_in(Desk(documents_at(files), options, answers), yes, window, proof)
    else:
        type_new_cells(window, options, answers, yes)
