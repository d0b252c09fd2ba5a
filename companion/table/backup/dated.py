"""The dated backups that make themselves, in the games folder and in a second place outside it."""

import os
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.files.limits import MEGABYTE
from companion.files.names import check_name, for_people, with_home
from companion.files.writing import SaveError, make_folder, save
from companion.record.folder import has_games
from companion.record.home import BACKUP_PLACE, BACKUPS, HOUSE_RULES, dated_name, day_of_backup, home, made_home
from companion.record.mending import read_settings
from companion.record.spares import save_with_spare
from companion.record.store import locked
from companion.rules.errors import CompanionError, Remedy, UnreadableError

if TYPE_CHECKING:
    from companion.table.backup.packing import Made

_VERSION = 1
#: Besides the last one of each month.
_LATEST_KEPT = 7

#: What went wrong with a backup that nobody asked for, until the players are told.
untold: deque[str] = deque(maxlen=20)


class SecondPlace(NamedTuple):
    #: None if the players have chosen to have none.
    folder: Path | None
    #: Ends this computer's file names there, so that a new laptop never replaces or thins out an old one's backups.
    mark: str
    last_copy: Day = UNKNOWN

    def keep(self) -> None:
        import json

        folder = self.folder and str(self.folder)
        content = {"version": _VERSION, "folder": folder, "mark": self.mark, "last_copy": self.last_copy}
        save_with_spare(made_home() / BACKUP_PLACE, json.dumps(content, indent=1).encode("ascii"))


def second_place() -> SecondPlace | None:
    """Give what was last chosen, or None if nothing ever was."""
    import json

    path = home() / BACKUP_PLACE
    if not os.path.exists(path):
        return None
    try:
        content = json.loads(read_settings(path, MEGABYTE))
        if content["version"] > _VERSION:
            raise UnreadableError(f"{path} is from a later release of the companion. Install that release.")
        folder = Path(content["folder"]) if content["folder"] else None
        return SecondPlace(folder, f"{int(content['mark'], 16):04x}", Day(content["last_copy"]))
    except (ValueError, TypeError, KeyError, RecursionError):
        remedy = Remedy("Choose the second place again, with {}.", "to", ("FOLDER",))
        raise UnreadableError(f"{path} is damaged, so no copy goes outside.", remedy=remedy) from None


def has_second_place() -> bool:
    with suppress(UnreadableError):
        return (place := second_place()) is not None and place.folder is not None
    return False


def is_anything_kept() -> bool:
    return has_games() or os.path.exists(home() / HOUSE_RULES)


def choose_second_place(typed: Path | None) -> None:
    """Remember a folder for every later backup, or that there is to be none. Only its last part is made if need be."""
    folder, mark = None, os.urandom(2).hex()
    if typed is not None:
        check_name(typed)
        folder = Path(os.path.abspath(with_home(typed)))
        _check_second_place(folder)
        make_folder(folder)
    with suppress(UnreadableError):
        if old := second_place():
            mark = old.mark
    SecondPlace(folder, mark).keep()


def _check_second_place(folder: Path) -> None:
    if Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(home())):
        raise UnreadableError(f"{folder} is in the games folder. Choose a stick, or a folder that is synced.")
    if os.path.isfile(folder):
        raise UnreadableError(f"{folder} is a file. Choose a folder.")
    if not os.path.isdir(folder.parent):
        raise UnreadableError(f"There is no folder {folder.parent}. Plug its drive in, or check the name.")


def back_up_if_due(is_an_occasion: bool) -> None:
    """Back up after the day's first change, and on an occasion such as a game's end. This never stops a game."""
    if not is_an_occasion and os.path.exists(_todays_backup()):
        return
    try:
        faults = make_dated_backup().faults
    except CompanionError as error:
        cause = error.cause if isinstance(error, SaveError) and error.cause else error.message
        faults = [f"Today's backup could not be made. {cause}"]
    untold.extend(fault for fault in faults if fault not in untold)


def _todays_backup() -> Path:
    return home() / BACKUPS / dated_name(Day.today())


def make_dated_backup() -> "Made":
    """Write today's backup in both places, and thin the older ones out."""
    from companion.table.backup.packing import Made, pack_backup

    path = _todays_backup()
    make_folder(path.parent)
    with locked(home() / BACKUPS):
        backup = pack_backup(path)
        save(path, backup.data)
        _thin_out(path.parent, "")
        paths, faults = [path], list(backup.faults)
        try:
            paths += _copy_outside(backup.data)
        except CompanionError as error:
            faults.append(error.message)
    return Made(paths, backup.games, backup.has_rules, faults)


def _copy_outside(data: bytes) -> list[Path]:
    place = second_place()
    if place is None or place.folder is None:
        return []
    path = place.folder / dated_name(Day.today(), place.mark)
    try:
        save(path, data)
    except SaveError as error:
        cause = error.cause if os.path.isdir(place.folder) else f"{for_people(str(place.folder))} is not there."
        raise SaveError(f"The backup has no copy outside. {cause} {_last_copy_in_words(place)}") from None
    _thin_out(place.folder, place.mark)
    place._replace(last_copy=Day.today()).keep()
    return [path]


def _thin_out(folder: Path, mark: str) -> None:
    """Keep the latest few, and the last of each month. One that is dated ahead, by a wrong clock, is left alone."""
    from companion.record.backups import dated_backups

    backups = [path for path in dated_backups(folder, mark) if day_of_backup(path) <= Day.today()]
    last_of_month = {day_of_backup(path).month: path for path in backups}
    for path in backups[:-_LATEST_KEPT]:
        if path not in last_of_month.values():
            with suppress(OSError):
                path.unlink()


def where_backups_go() -> list[str]:
    """Say where the dated backups are, and when the last copy outside the games folder was made."""
    from companion.record.backups import dated_backups

    latest = "".join(f" The latest is of {day_of_backup(path)}." for path in dated_backups()[-1:])
    here = f"Backups make themselves in {for_people(str(home() / BACKUPS))}.{latest}"
    try:
        place = second_place()
    except UnreadableError as error:
        return [here, error.message]
    if place is None or place.folder is None:
        return [here, "No copy goes to a second place, such as a stick."]
    absent = "" if os.path.isdir(place.folder) else ", which is not there now"
    return [here, f"A copy goes to {for_people(str(place.folder))}{absent}. {_last_copy_in_words(place)}"]


def _last_copy_in_words(place: SecondPlace) -> str:
    return f"The last outside copy was made on {place.last_copy}." if place.last_copy else "None has been made yet."
