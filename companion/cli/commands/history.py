"""The games and the record book."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli.options import (
    ForceOption,
    GameOption,
    JsonOption,
    NewGameOption,
    PaperOption,
    PaperSize,
    RuleOption,
    YesOption,
    file_to_write,
    rule_settings,
)
from companion.cli.output import warn
from companion.cli.present import present, save_as
from companion.cli.window import Window
from companion.table.replies import ReadIn


def games(json: JsonOption = False) -> None:
    """List finished and unfinished games, and say where they are kept.

    Example: companion games
    """
    from companion.table.jobs.games import list_games

    window = Window()
    present(window, list_games(window.table), json=json)


def stats(
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this year, month or day on.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to the end of this one.")] = None,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this player's games.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a .pdf with charts, or a .xls, .xlsx or .csv of games.", callback=file_to_write
        ),
    ] = None,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Show the family's record book, or write it to a file.

    Example: companion stats --since 2002 --out records.pdf
    """
    from companion.table.jobs.printing import Form
    from companion.table.jobs.record_book import book_file, record_book

    window = Window()
    report = record_book(window.table, since, until, player or ())
    if json or out is None:
        present(window, report, json=json)
    else:
        warn(*report.warnings)
    if out is not None:
        save_as(book_file(Form(out.name, paper.value), since, until, player or ()), out, force, stderr=json)


def result(
    date: Annotated[str, typer.Argument(metavar="DATE", help="2002-08-23, or 2002-08, or just 2002.")],
    totals: Annotated[list[str], typer.Argument(metavar="NAME=TOTAL...", help="Each player's total.")],
    rule: RuleOption = None,
    one_game: Annotated[
        Literal["yes", "no"] | None,
        typer.Option(help="Whether it puts right a game that is here with nearly these totals."),
    ] = None,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Record an old game of which only the totals survive.

    Example: companion result 2002-08 Ann=3446 Ben=3466
    """
    from companion.cli import intake
    from companion.cli.sheet_options import answers_of
    from companion.table.intake.goals import Import
    from companion.table.intake.options import Options
    from companion.table.intake.typed_totals import read_result_totals
    from companion.table.jobs.totals import add_result

    goal = Import(game)
    goal.check_name_is_free()
    options = Options(goal, intake.risk_allowed(yes), tuple(rule_settings(rule)))
    reply = add_result(date, read_result_totals(totals), options, answers_of(one_game=one_game))
    if isinstance(last := present(Window(), reply, yes), ReadIn):
        intake.take_in(last.desk, yes)


def discard(context: typer.Context, game: GameOption = None, yes: YesOption = False) -> None:
    """Take a game out of the lists and the records. Its file is kept.

    Example: companion discard --game practice
    """
    from companion.table.jobs import discarding

    window = Window.of(context, game)
    present(window, discarding.discard(window.table), yes)
