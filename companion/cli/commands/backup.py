"""Making a backup, and bringing back its house rules and designs of sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.options import ForceOption
from companion.cli.output import say, warn
from companion.cli.views.house_rules import what_they_are
from companion.rules.words import count
from companion.table.backup import dated
from companion.table.backup.bringing_back import rules_among
from companion.table.backup.packing import write_backup
from companion.table.intake import designs
from companion.table.intake.documents import Document


def backup(
    out: Annotated[Path | None, typer.Argument(metavar="[FILE.zip]", help="By default, today's dated backup.")] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="A second place for every dated backup, such as a stick.")
    ] = None,
    only_here: Annotated[bool, typer.Option("--only-here", help="Forget the second place.")] = False,
    force: ForceOption = False,
) -> None:
    """Write every game and the house rules to one file, which import brings back.

    Example: companion backup backup.zip
    """
    if to or only_here:
        dated.choose_second_place(to)
    made = write_backup(out, force) if out else dated.make_dated_backup()
    warn(*made.faults)
    say(*(f"Wrote {count(made.games, 'game')}{' and the house rules' * made.has_rules} to {p}" for p in made.paths))
    say(*dated.where_backups_go())
    raise typer.Exit(bool(made.faults))


def bring_back_designs(documents: Sequence[Document]) -> None:
    if new := designs.bring_back(documents):
        say(f"Brought back {count(new, 'design')} of sheet, for reading photos.")


def bring_back_rules(documents: Sequence[Document], rules_from: str | None, may_ask: bool) -> None:
    """Take the house rules that came with the games. Others that are here give way only if the players say so."""
    if not (brought := rules_among(documents)):
        return
    words = what_they_are(brought.rules)
    if not brought.are_the_first and not rules_from:
        say(f"Other house rules came with these games. {words}")
        rules_from = "copy" if may_ask and questions.confirm("Take those for new games?", default=False) else None
    if rules_from == "copy" or (brought.are_the_first and rules_from != "here"):
        brought.take()
        say(f"The house rules are brought back. {words}")
    else:
        say("Your own are kept." + " To take those instead, add --rules-from copy." * (not may_ask))
