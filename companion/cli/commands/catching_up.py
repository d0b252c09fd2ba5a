"""Bringing a game up to date with its paper."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.assumption_prompts import NextOption, OwedOption, PlayedOption
from companion.cli.catch_up_prompts import settle_and_save
from companion.cli.doubt_prompts import ProofOption, settle
from companion.cli.options import EncodingOption, GameOption, YesOption, files_to_read
from companion.cli.output import describe, say
from companion.cli.paper_prompts import take_new_cells
from companion.cli.sheet_options import PlayerOption
from companion.cli.window import Window
from companion.table.catch_up import CatchUp
from companion.table.importing import told_by_flags
from companion.table.paper_entry import NewCellsEntry
from companion.table.sheet_check import Given
from companion.table.sheet_matching import judge_for_catch_up, matched, worth_knowing


def catch_up(
    context: typer.Context,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...", callback=files_to_read, help="Sheets or photos. With none, type what is new."
        ),
    ] = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    proof: ProofOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget rows typed before an interruption.")] = False,
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Bring a game up to date after playing on in pencil or in Excel.

    Example: companion catch-up ann.jpg ben.jpg
    """
    window = Window.of(context, game)
    record = window.record
    told = told_by_flags(record.game, next_player, owed, extra_played)
    if files:
        given = Given(record.game.rules, player or (), encoding, game=record.game)
        judged = settle(judge_for_catch_up(files, given), yes, proof)
        say(*map(describe, worth_knowing(record, judged)))
        settle_and_save(window, matched(record, judged), told, yes)
        return
    entry = NewCellsEntry(record.game)
    if fresh:
        entry.discard_draft()
    take_new_cells(entry, None if questions.has_terminal() else questions.piped_lines(encoding))
    if settle_and_save(window, CatchUp(record, entry.sheets()), told, yes):
        entry.discard_draft()
