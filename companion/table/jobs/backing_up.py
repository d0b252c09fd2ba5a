"""Making a backup, seeing where the dated ones go, and asking for one to bring back."""

from functools import partial
from pathlib import Path

from companion.files.days import Day
from companion.files.names import for_people
from companion.rules.errors import IllegalError, Remedy, UnreadableError
from companion.rules.words import count
from companion.table.backup import dated
from companion.table.backup.packing import Made, pack_backup, write_backup
from companion.table.blocks import texts
from companion.table.replies import Ask, Done, Field, File, FilesWanted, Link, Report
from companion.table.table import Table


def back_up(out: Path | None = None, force: bool = False) -> Done:
    """Write a backup to a file; or else make today's dated one now, in both its places."""
    made = write_backup(out, force) if out else dated.make_dated_backup()
    tips = [] if dated.has_second_place() else [Remedy("To name one, add {}.", "to", ("FOLDER",))]
    first, *others = (_wrote(made, path) for path in made.paths)
    failure = IllegalError("The backup is not whole, as is said above.") if made.faults else None
    return Done(first, [*others, *dated.where_backups_go()], warnings=made.faults, tips=tips, failure=failure)


def _wrote(made: Made, path: Path) -> str:
    rules = " and the house rules" if made.has_rules else ""
    return f"Wrote {count(made.games, 'game')}{rules} to {for_people(str(path))}"


def set_second_place(folder: Path | None, out: Path | None = None, force: bool = False) -> Done:
    """Remember a second place, or that there is none, and back up at once if there is anything to back up."""
    dated.choose_second_place(folder)
    if out or dated.is_anything_kept():
        return back_up(out, force)
    first, *others = dated.where_backups_go()
    return Done(first, others)


def backups(table: Table) -> Report:
    links = [
        Link("Make a backup", _backup_file),
        Link("Bring a backup back", lambda: FilesWanted("Bring a backup back", "the backup")),
    ]
    if table.is_local:
        links.append(Link("Choose a second place for the automatic ones", _ask_for_second_place))
    if table.is_local and dated.has_second_place():
        links.append(Link("Copy to the second place now", back_up))
        links.append(Link("Stop copying to the second place", partial(set_second_place, None)))
    return Report("Back up", texts(*dated.where_backups_go()), links=links)


def _backup_file() -> File:
    backup = pack_backup()
    return File(f"Mega Yahtzee backup {Day.today()}.zip", backup.data, warnings=backup.faults)


def _ask_for_second_place() -> Ask:
    def read(typed: str) -> Path:
        if not typed.strip("\"' "):
            raise UnreadableError("Give the folder's whole name.")
        return Path(typed.strip("\"'"))

    field = Field("Which folder?", read, hint="A stick, such as E:\\, or a folder that is synced", kind="folder")
    return Ask("A second place for backups", [field], set_second_place, button="Keep copies there")
