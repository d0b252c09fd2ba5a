"""Games of which only the totals survive."""

from typing import Annotated

import typer

from companion.cli import intake
from companion.cli.options import NewGameOption, RuleOption, YesOption, rule_settings
from companion.record import folder
from companion.table.intake.questions import Options
from companion.table.intake.typed_totals import read_result_totals, typed_result


def result(
    date: Annotated[str, typer.Argument(metavar="DATE", help="2002-08-23, or 2002-08, or just 2002.")],
    totals: Annotated[list[str], typer.Argument(metavar="NAME=TOTAL...", help="Each player's total.")],
    rule: RuleOption = None,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Record an old game of which only the totals survive.

    Example: companion result 2002-08 Ann=3446 Ben=3466
    """
    from companion.cli.play.start import as_meant

    folder.check_free(game)
    names, numbers = zip(*read_result_totals(totals), strict=True)
    document = typed_result(date, list(zip(names if yes else as_meant(names), numbers, strict=True)))
    options = Options(assume=intake.risk_allowed(yes), save_as=game, settings=tuple(rule_settings(rule)))
    intake.save(intake.settled([document], options, {}), yes)
