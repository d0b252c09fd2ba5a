"""Bringing a game up to date with its paper."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import intake, questions
from companion.cli.options import EncodingOption, GameOption, YesOption, files_to_read
from companion.cli.play.screen import Window
from companion.cli.sheet_options import (
    FreshOption,
    NextOption,
    OwedOption,
    PlayedOption,
    PlayerOption,
    ProofOption,
    answers_of,
)
from companion.cli.typed_rows import take_new_cells
from companion.rules.errors import CompanionError
from companion.table.intake.documents import documents_at
from companion.table.intake.questions import Options
from companion.table.intake.typed_rows import NewCellsEntry

_OWN_RULES = (
    "catch-up goes by the game's own rules, and takes no --rule. "
    "Choose the sheets' game with --game, or first change this one with: rules set KEY VALUE"
)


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
    answers, typed = (
        answers_of(next_player, owed, extra_played),
        NewCellsEntry(window.record.game, window.session.file.path),
    )
    if fresh:
        typed.discard_draft()
    if not files:
        take_new_cells(typed, None if questions.has_terminal() else questions.piped_lines(encoding))
    options = Options(
        "catch-up", intake.risk_allowed(yes, window), window.session.file, encoding=encoding, players=player or ()
    )
    made = intake.settled(documents_at(files) if files else [typed.document()], options, answers, proof)
    try:
        if intake.save(made, yes, window) and not files:
            typed.discard_draft()
    except CompanionError as error:
        remedies = (error.remedy, *(each.remedy for entry in made.entries for each in entry.problems))
        if any(each and each.option == "rule" for each in remedies):
            error.add_note(_OWN_RULES)
        raise
