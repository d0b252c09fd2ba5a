"""Writing blank sheets, and exporting a game."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import ForceOption, GameOption, PaperOption, PaperSize, RuleOption, rule_settings
from companion.cli.present import save_as
from companion.cli.window import Window
from companion.table.jobs.printing import Form, blank_sheets, game_sheets
from companion.table.paths import file_path

Out = Annotated[Path, typer.Argument(help="The file to write: .pdf, .xls (for Excel 2002), .xlsx or .csv.")]
WithRules = Annotated[bool, typer.Option("--with-rules", help="Add a one-page rules card to a PDF.")]


def blank(
    out: Out,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, if you know them.")
    ] = None,
    rule: RuleOption = None,
    paper: PaperOption = PaperSize.LETTER,
    copies: Annotated[int, typer.Option(min=1, max=100, help="Pages for each player, in a PDF.")] = 1,
    with_rules: WithRules = False,
    force: ForceOption = False,
) -> None:
    """Make blank sheets to print, or a workbook that keeps score by itself.

    Example: companion blank sheets.pdf Ann Ben --with-rules
    """
    form = Form(file_path(out).name, paper.value, with_rules, copies)
    save_as(blank_sheets(form, names or (), rule_settings(rule)), out, force)


def export(
    context: typer.Context,
    out: Annotated[
        Path,
        typer.Argument(
            help="The file to write: .pdf, .xls (for Excel 2002), .xlsx, .csv, or .mega for the whole game."
        ),
    ],
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's sheet.")] = None,
    paper: PaperOption = PaperSize.LETTER,
    with_rules: WithRules = False,
    force: ForceOption = False,
    game: GameOption = None,
) -> None:
    """Write the game's sheets as a PDF, a workbook or CSV, or copy the game.

    Example: companion export game.xls
    """
    table, form = Window.of(context, game).table, Form(file_path(out).name, paper.value, with_rules)
    save_as(game_sheets(table, form, player), out, force, copy_of=table.path if form.is_whole_game else None)
