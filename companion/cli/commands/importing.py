"""Sheets on their way in from a file."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.import_prompts import NextOption, OwedOption, PlayedOption, ask_and_save
from companion.cli.options import NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.sheet_options import DateOption, EncodingOption, PlayerOption
from companion.record import folder
from companion.table.importing import import_note, judge_for_import, told_by_flags
from companion.table.sheet_check import Given


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="A workbook, or a file for each player.")],
    rule: RuleOption = None,
    player: PlayerOption = None,
    encoding: EncodingOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Make a new game of anybody's sheets, and play on from it.

    Example: companion import samples/unfinished.xlsx
    """
    folder.check_free(game)
    judged = judge_for_import(files, rule_settings(rule), Given(None, player or (), encoding, date))
    told = told_by_flags(judged.seated().game, next_player, owed, extra_played)
    ask_and_save(judged, told, date, yes, game, import_note(files))
