"""Where the games folder is, and what its parts are called."""

import os
import re
from pathlib import Path

from companion.files.days import Day
from companion.files.names import with_home
from companion.files.writing import make_folder

SUFFIX = ".mega"
HOUSE_RULES = "house-rules.toml"
RULES_PAST = "house-rules-past.json"
DESIGNS = "sheet-designs.json"
BACKUP_PLACE = "backup-place.json"
#: Folders inside it: for games that no longer count, for files that were found damaged, and for the dated backups.
DISCARDED, DAMAGED, BACKUPS = "discarded", "damaged", "backups"
DATED_BACKUP = r"mega-yahtzee-([0-9]{4}-[0-9]{2}-[0-9]{2})-?([0-9a-f]{4}|)\.zip"


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return with_home(chosen)
    from platformdirs import user_data_path

    return user_data_path("mega-yahtzee", appauthor=False)


def made_home() -> Path:
    return make_folder(home())


def dated_name(day: Day, mark: str = "") -> str:
    """Name a dated backup. Outside the games folder a mark such as `3f9a` tells one computer's from another's."""
    return f"mega-yahtzee-{day}-{mark}.zip" if mark else f"mega-yahtzee-{day}.zip"


def day_of_backup(path: Path) -> Day:
    found = re.fullmatch(DATED_BACKUP, path.name)
    return Day(found[1] if found else "")
