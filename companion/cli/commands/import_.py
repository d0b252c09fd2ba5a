"""Importing games from files: sheets, photos, records, tables of results, or whole folders."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli import intake
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, files_to_read, rule_settings
from companion.cli.sheet_options import (
    DateOption,
    FreshOption,
    NextOption,
    OneGameOption,
    OwedOption,
    PlayedOption,
    PlayerOption,
    ProofOption,
    RolesOption,
    answers_of,
)
from companion.table.intake.desk import Desk
from companion.table.intake.documents import documents_at
from companion.table.intake.goals import Import
from companion.table.intake.options import Options
from companion.table.intake.questions import Risk
from companion.table.intake.typed_totals import day_told, read_result_totals


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", callback=files_to_read, help="Sheets, photos, records, tables, folders or a backup."
        ),
    ],
    rule: RuleOption = None,
    player: PlayerOption = None,
    one_game: OneGameOption = None,
    roles: RolesOption = None,
    total: Annotated[
        list[str] | None, typer.Option(metavar="NAME=TOTAL", help="The total of a player whose sheet is lost.")
    ] = None,
    rules_from: Annotated[
        Literal["here", "copy"] | None, typer.Option(help="Whose house rules hold, if a copy of a game has others.")
    ] = None,
    encoding: EncodingOption = None,
    proof: ProofOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would be done.")] = False,
    fresh: FreshOption = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Take in a game from anybody's sheets or another computer, or years of games at once.

    Example: companion import samples/unfinished.xlsx
    """
    goal = Import(game, read_result_totals(total or ()))
    goal.check_name_is_free()
    options = Options(
        goal,
        assume=max(intake.risk_allowed(yes), Risk.SLIGHT if dry_run else Risk.NOTHING),
        settings=tuple(rule_settings(rule)),
        encoding=encoding,
        players=player or (),
        day=day_told(date),
    )
    desk = Desk(documents_at(files), options, answers_of(next_player, owed, extra_played, one_game, rules_from, roles))
    if fresh:
        desk.forget_answers()
    if dry_run:
        intake.dry_run(desk, proof)
    else:
        intake.take_in(desk, yes, out=proof)
