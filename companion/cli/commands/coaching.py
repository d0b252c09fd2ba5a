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
from companion.cli.output import print_json, say
from companion.cli.play.screen import Window
from companion.cli.questions import say_paged
from companion.files.writing import save
from companion.record import folder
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
    from companion.cli.views.hint import say_hint
    from companion.cli.views.preparing import preparing
    from companion.table.coaching import ask_for_hint
    from companion.table.wording.hints import headline, reasons

    window = Window.of(context, game)
    with preparing() as tell:
        answer = ask_for_hint(window.session, " ".join(rolls or ()), rolls_left, win, tell)
    if window.session.mode == "prompt" and not json:
        first, *rest = headline(answer)
        window.report(first, [*rest, "For why, type more."], reasons(answer))
    else:
        say_hint(answer, json)


def review(
    context: typer.Context,
    pdf: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write the review as a PDF.", callback=file_to_write)
    ] = None,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    json: JsonOption = False,
    game: GameOption = None,
) -> None:
    """Go over the game: what the choices cost, and where it turned.

    Example: companion review --pdf review.pdf
    """
    from companion.cli.views.preparing import preparing
    from companion.cli.views.review import review_json, review_lines, review_pdf
    from companion.table.coaching import review_game

    record = Window.of(context, game).record
    path = output_path(pdf, force) if pdf else None
    with preparing() as tell:
        found = review_game(record, tell)
    if path:
        save(path, review_pdf(record.game, found, paper.value))
    if json:
        print_json(review_json(record.game, found))
    else:
        say_paged(*review_lines(record.game, found))
    if path:
        say(f"Wrote {path.resolve()}", stderr=json)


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
    from companion.cli.views.simulation import try_rules

    usual = folder.default_rules()
    try_rules(usual.updated(rule_settings(rule)), usual, games, seed, early_restarts, out, force, json)
