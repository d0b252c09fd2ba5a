"""Sheets on their way out."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import (
    ForceOption,
    GameOption,
    PaperOption,
    PaperSize,
    RuleOption,
    output_path,
    rule_settings,
)
from companion.cli.output import say, warn
from companion.cli.table import Table
from companion.files.writing import save
from companion.record import folder
from companion.rules.game import Game
from companion.sheets.write.export import Options, render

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
    game = Game.new(names or ["Player 1", "Player 2"], folder.default_rules().updated(rule_settings(rule)))
    only_seat = 0 if not names and out.suffix.lower() == ".csv" else None
    _write(game, output_path(out, force), Options(paper.value, with_rules, copies, None, only_seat, bool(names)))


def export(
    context: typer.Context,
    out: Out,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's sheet.")] = None,
    paper: PaperOption = PaperSize.LETTER,
    with_rules: WithRules = False,
    force: ForceOption = False,
    game: GameOption = None,
) -> None:
    """Write the game's sheets as a PDF, a workbook or CSV.

    Example: companion export game.xls
    """
    record = Table.of(context, game).record
    seat = None if player is None else record.game.seat_of(player)
    _write(record.game, output_path(out, force), Options(paper.value, with_rules, 1, record.last_day, seat))


def _write(game: Game, path: Path, options: Options) -> None:
    data, notices = render(game, path, options)
    save(path, data)
    warn(*notices)
    say(f"Wrote {path.resolve()}")
