"""The coach's commands. numpy is imported only once one of them runs."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import (
    ForceOption,
    GameOption,
    JsonOption,
    PaperOption,
    PaperSize,
    RuleOption,
    file_to_write,
    rule_settings,
)
from companion.cli.present import present, save_as
from companion.cli.window import Window
from companion.table.paths import output_path


def hint(
    context: typer.Context,
    rolls: Annotated[list[str] | None, typer.Argument(metavar="[ROLLS]...", help="The turn so far.")] = None,
    rolls_left: Annotated[int | None, typer.Option(metavar="N", help="By default, it follows from the rolls.")] = None,
    win: Annotated[bool, typer.Option("--win", help="Rank by the chance of winning, not by points.")] = False,
    json: JsonOption = False,
    game: GameOption = None,
) -> None:
    """Ask what to hold and where to write it. With no dice, ask what the sheet needs.

    Example: companion hint 66421 66+522
    """
    from companion.table.jobs import coaching

    window = Window.of(context, game)
    advice = coaching.hint(window.table, rolls or (), rolls_left, win)
    present(window, advice, json=json)


def review(
    context: typer.Context,
    pdf: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write the review as a PDF.", callback=file_to_write)
    ] = None,
    habits: Annotated[
        bool, typer.Option("--habits", help="Only the habits, over each player's last ten games.")
    ] = False,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    json: JsonOption = False,
    game: GameOption = None,
) -> None:
    """Go over the game: the habits that cost points, and where it turned.

    Example: companion review --pdf review.pdf
    """
    from companion.table.jobs import coaching

    window = Window.of(context, game)
    if pdf:
        output_path(pdf, force)  # refused before the wait, and not after it
    report = coaching.habits(window.table) if habits else coaching.review(window.table)
    present(window, report, json=json)
    if pdf:
        save_as(coaching.review_as_pdf(window.table, report, paper.value), pdf, force, stderr=json)


def simulate(
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The same seed gives the same games.")] = 1,
    rule: RuleOption = None,
    early_restarts: Annotated[
        bool, typer.Option("--early-restarts", help="Read R3 loosely: any roll with no hand may restart the turn.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game here as a record.", callback=file_to_write)
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Have the coach play alone with fair dice, to see what a house rule does.

    Example: companion simulate --games 20 --seed 1 --rule split-score=40
    """
    from companion.table.jobs import coaching

    window, trial = Window(), coaching.Trial(seed, early_restarts, out, force)
    present(window, coaching.simulate(window.table, rule_settings(rule), games, trial), json=json)
