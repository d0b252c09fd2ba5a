"""Typing in pencilled sheets."""

from typing import Annotated

import typer

from companion.cli import intake
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.sheet_options import DateOption, FreshOption, NextOption, OwedOption, PlayedOption, answers_of
from companion.cli.typed_rows import enter_sheets
from companion.table.intake.goals import Import
from companion.table.intake.options import Options
from companion.table.intake.typed_totals import day_told


def enter(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The players, in seat order.")],
    rule: RuleOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    encoding: EncodingOption = None,
    fresh: FreshOption = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Type in pencilled sheets row by row, and learn who really won.

    Example: companion enter Ann Ben
    """
    settings, day = tuple(rule_settings(rule)), day_told(date)
    goal = Import(game)
    goal.check_name_is_free()
    options = Options(goal, intake.risk_allowed(yes), settings, encoding, day=day)
    enter_sheets(names, options, answers_of(next_player, owed, extra_played), yes, fresh)
