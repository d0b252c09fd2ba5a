"""Typing in pencilled sheets."""

from typing import Annotated

import typer

from companion.cli import intake
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.sheet_options import (
    DateOption,
    FreshOption,
    NextOption,
    OwedOption,
    PlayedOption,
    answers_of,
    day_of,
)
from companion.cli.typed_rows import take_sheets
from companion.record import folder
from companion.rules.game import Game
from companion.table.intake.questions import Options
from companion.table.intake.typed_rows import PaperEntry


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
    folder.check_free(game)
    options = Options(
        assume=intake.risk_allowed(yes), save_as=game, settings=tuple(rule_settings(rule)), day=day_of(date)
    )
    answers = answers_of(next_player, owed, extra_played)
    typed = PaperEntry(Game.new(names, folder.default_rules().updated(options.settings)))
    if fresh:
        typed.discard_draft()
    take_sheets(typed, yes, encoding)
    if intake.save(intake.settled([typed.document()], options, answers), yes):
        typed.discard_draft()
