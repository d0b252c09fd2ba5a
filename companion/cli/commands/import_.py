"""Importing games from files: sheets, photos, records, tables of results, or whole folders."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli import intake
from companion.cli.commands.backup import bring_back_designs, bring_back_rules
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, files_to_read, rule_settings
from companion.cli.output import describe, say
from companion.cli.sheet_options import (
    DateOption,
    FreshOption,
    NextOption,
    OneGameOption,
    OwedOption,
    PlayedOption,
    PlayerOption,
    ProofOption,
    answers_of,
    day_of,
)
from companion.cli.views.intake import say_list
from companion.record import folder
from companion.table.backup.bringing_back import bring_back_discarded
from companion.table.intake.documents import documents_at
from companion.table.intake.keeping import forget_answers
from companion.table.intake.questions import Options, Risk
from companion.table.intake.typed_totals import read_result_totals
from companion.table.intake.wording import tally


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", callback=files_to_read, help="Sheets, photos, records, tables, folders or a backup."
        ),
    ],
    rule: RuleOption = None,
    player: PlayerOption = None,
    one_game: OneGameOption = None,
    total: Annotated[
        list[str] | None, typer.Option(metavar="NAME=TOTAL", help="The total of a player whose sheet is lost.")
    ] = None,
    rules_from: Annotated[
        Literal["here", "copy"] | None, typer.Option(help="Whose house rules hold, if a copy of a game has others.")
    ] = None,
    encoding: EncodingOption = None,
    proof: ProofOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would be done.")] = False,
    fresh: FreshOption = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Take in a game from anybody's sheets or another computer, or years of games at once.

    Example: companion import samples/unfinished.xlsx
    """
    folder.check_free(game)
    options = Options(
        assume=max(intake.risk_allowed(yes), Risk.SLIGHT if dry_run else Risk.NOTHING),
        save_as=game,
        settings=tuple(rule_settings(rule)),
        encoding=encoding,
        players=player or (),
        day=day_of(date),
        totals=read_result_totals(total or ()),
    )
    documents = documents_at(files)
    if fresh:
        forget_answers(documents)
    made = intake.settled(documents, options, answers_of(next_player, owed, extra_played, one_game, rules_from), proof)
    if not dry_run:
        has_only_rules = not made.documents and any(each.is_set_aside for each in documents)
        if has_only_rules or intake.save(made, yes):
            bring_back_rules(documents, rules_from, may_ask=not options.assume)
            bring_back_designs(documents)
            bring_back_discarded(documents)
        return
    say_list(made)
    say(*(f"To be asked: {describe(each.problem)}" for each in made.questions))
    if made.refusal:
        raise made.refusal
    say(f"Found {tally(made.actions)}. Nothing was changed.")
