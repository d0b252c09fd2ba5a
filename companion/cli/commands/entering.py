"""Sheets on their way in from paper."""

from typing import Annotated

import typer

from companion.cli.assumption_prompts import NextOption, OwedOption, PlayedOption
from companion.cli.import_prompts import ask_and_save
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.paper_prompts import take_sheets
from companion.cli.sheet_options import DateOption
from companion.record import folder
from companion.rules.game import Game
from companion.table.importing import told_by_flags
from companion.table.paper_entry import PaperEntry


def enter(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The players, in seat order.")],
    rule: RuleOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    encoding: EncodingOption = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget rows typed before an interruption.")] = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Type in pencilled sheets row by row, and learn who really won.

    Example: companion enter Ann Ben
    """
    folder.check_free(game)
    empty = Game.new(names, folder.default_rules().updated(rule_settings(rule)))
    told = told_by_flags(empty, next_player, owed, extra_played)
    entry = PaperEntry(empty)
    if fresh:
        entry.discard_draft()
    take_sheets(entry, yes, encoding)
    ask_and_save(entry.judged(), told, date, yes, game, "Entered from paper", has_rules=bool(rule))
    entry.discard_draft()
