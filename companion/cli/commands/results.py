"""Games of which only the totals survive."""

from typing import Annotated

import typer

from companion.cli.options import NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.views.arrivals import say_result
from companion.record import folder
from companion.table import results
from companion.table.arrivals import Library, take_up_if_idle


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
    from companion.cli.welcome import as_meant

    folder.check_free(game)
    rules, typed = folder.default_rules().updated(rule_settings(rule)), results.read_totals(totals)
    arrival = results.result(date, typed, rules)
    if not yes and (names := as_meant(arrival.summary.names)) != arrival.summary.names:
        arrival = results.result(date, [(name, total) for name, (_, total) in zip(names, typed, strict=True)], rules)
    admitted = Library().admit(arrival, game)
    take_up_if_idle(admitted)
    say_result(admitted)
