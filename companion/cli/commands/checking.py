"""Judging records and sheets. Nothing here changes a file."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.doubt_prompts import ProofOption, settle
from companion.cli.options import (
    EncodingOption,
    JsonOption,
    RuleOption,
    YesOption,
    files_to_read,
    rule_settings,
    usable_game,
)
from companion.cli.sheet_options import DateOption, PlayerOption
from companion.cli.views.check import say_checked
from companion.table.checking import check_files, exit_status


def check(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", callback=files_to_read, help="Game records, or the sheets or photos of one game."
        ),
    ],
    rule: RuleOption = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Compare the sheets with this game.", callback=usable_game),
    ] = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    date: DateOption = None,
    proof: ProofOption = None,
    yes: YesOption = False,
    json: JsonOption = False,
) -> None:
    """Judge game records, sheets and photos, and give the true totals.

    Example: companion check samples/wrong-sums.xls
    """
    status, ask = 0, partial(settle, yes=yes or json, proof=proof, saving=False)
    for checked in check_files(files, rule_settings(rule), game, player or (), encoding, date, ask):
        say_checked(checked, json)
        status = max(status, exit_status(checked))
    raise typer.Exit(status)
