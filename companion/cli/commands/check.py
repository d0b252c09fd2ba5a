"""Judging records, sheets, photos and tables. Nothing is saved unless the players take the offer at the end."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import intake
from companion.cli.options import (
    EncodingOption,
    JsonOption,
    RuleOption,
    YesOption,
    files_to_read,
    rule_settings,
    usable_game,
)
from companion.cli.sheet_options import DateOption, OneGameOption, PlayerOption, ProofOption, RolesOption, answers_of
from companion.cli.window import Window
from companion.table.intake.documents import documents_at
from companion.table.intake.goals import Check
from companion.table.intake.options import Options
from companion.table.intake.questions import Risk
from companion.table.intake.typed_totals import day_told


def check(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", callback=files_to_read, help="Anything that import takes.")
    ],
    rule: RuleOption = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Compare the sheets with this game.", callback=usable_game),
    ] = None,
    player: PlayerOption = None,
    one_game: OneGameOption = None,
    roles: RolesOption = None,
    encoding: EncodingOption = None,
    date: DateOption = None,
    proof: ProofOption = None,
    yes: YesOption = False,
    json: JsonOption = False,
) -> None:
    """Judge game records, sheets and photos, and give the true totals.

    Example: companion check samples/wrong-sums.xls
    """
    may_ask = not intake.risk_allowed(yes or json, context.obj) and sys.stdout.isatty()
    options = Options(
        Check(Window(game).session.file if game else None),
        Risk.NOTHING if may_ask else Risk.PLAYERS,
        settings=tuple(rule_settings(rule)),
        encoding=encoding,
        players=player or (),
        day=day_told(date),
    )
    raise typer.Exit(
        intake.check(documents_at(files), options, answers_of(one_game=one_game, roles=roles), proof, json)
    )
