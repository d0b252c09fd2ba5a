"""Games on their way in from files: sheets, a record, a table of results, or a whole folder."""

import os
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.assumption_prompts import NextOption, OwedOption, PlayedOption
from companion.cli.doubt_prompts import ProofOption, settle
from companion.cli.import_prompts import ask_and_save
from companion.cli.options import EncodingOption, NewGameOption, RuleOption, YesOption, files_to_read, rule_settings
from companion.cli.output import say
from companion.cli.sheet_options import DateOption, PlayerOption
from companion.cli.shoebox_prompts import import_folders, import_table
from companion.cli.views.arrivals import say_admitted
from companion.cli.views.history import position
from companion.record import folder
from companion.rules.errors import UnreadableError
from companion.rules.words import listed
from companion.table import shoebox
from companion.table.arrivals import Library
from companion.table.importing import import_note, judge_for_import, save_imported, told_by_flags
from companion.table.results import read_totals
from companion.table.sheet_check import Given


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            callback=files_to_read,
            help="One game's sheets or photos, a .mega, a table of results, or a folder.",
        ),
    ],
    rule: RuleOption = None,
    player: PlayerOption = None,
    total: Annotated[
        list[str] | None, typer.Option(metavar="NAME=TOTAL", help="The total of a player whose sheet is lost.")
    ] = None,
    encoding: EncodingOption = None,
    proof: ProofOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="For a folder or a table: only list the games.")] = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Take in a game from anybody's sheets or another computer, or years of games at once.

    Example: companion import samples/unfinished.xlsx
    """
    folder.check_free(game)
    files, typed_totals = shoebox.files_and_totals(files)
    totals = read_totals([*typed_totals, *(total or ())])
    settings, given = rule_settings(rule), Given(None, player or (), encoding, date)
    for_sheets = {
        "--player": player,
        "--total": totals,
        "--proof": proof,
        "--next": next_player,
        "--owed": owed,
        "--extra-played": extra_played,
    }
    records = [path for path in files if shoebox.is_record_file(path)]

    if any(map(os.path.isdir, files)) or (records and len(files) > 1):
        _refuse("many games", {**for_sheets, "--game": game})
        import_folders(files, settings, given, yes, dry_run)
    elif records:
        _refuse("a record", {**for_sheets, "--rule": rule, "--date": date, "--dry-run": dry_run})
        admitted = save_imported(Library(), shoebox.record_arrival(files[0]), game)
        say(f"{position(admitted.game)}.")
        say_admitted(admitted)
    else:
        try:
            judged = judge_for_import(files, settings, given)
        except UnreadableError:
            if (tables := shoebox.read_tables(files, settings, encoding)) is None:
                raise
            _refuse("a table of results", {**for_sheets, "--game": game, "--date": date})
            import_table(tables, yes, dry_run)
            return
        _refuse("one game's sheets, which companion check looks over", {"--dry-run": dry_run})
        judged = settle(judged, yes, proof)
        told = told_by_flags(judged.seated().game, next_player, owed, extra_played)
        ask_and_save(judged, told, date, yes, game, import_note(files), totals, bool(rule))


def _refuse(kind: str, flags: dict[str, object]) -> None:
    if given := [flag for flag, value in flags.items() if value]:
        raise UnreadableError(f"Nothing was imported. Leave out {listed(given)} for {kind}.")
