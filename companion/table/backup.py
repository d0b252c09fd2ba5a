"""Backing everything up to one zip file, and bringing back what it holds besides the games."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES
from companion.files.names import for_people, numbered
from companion.files.reading import decode, read_bytes, split_lines
from companion.files.writing import save
from companion.record import backups, folder
from companion.record.house_rules_file import read_house_rules
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.house import HouseRules
from companion.table.intake.documents import DESIGNS, Document
from companion.table.paths import output_path


class BackedUp(NamedTuple):
    path: Path
    games: int
    has_rules: bool
    #: Why each file that could not be copied is not in it.
    left_out: list[str]


def write_backup(out: Path, force: bool) -> BackedUp:
    """Copy each file byte for byte, so that even a damaged record is kept. The game played last comes last."""
    if out.suffix.lower() != ".zip":
        raise UnreadableError(f"End the name {out.name} with .zip, as in backup.zip.")
    path, files = output_path(out, force), dict[str, tuple[bytes, float]]()
    left_out = [f"{for_people(str(each))} is missing." for each in folder.missing_games()]
    for place, file in _files():
        names = (f"{place}{stem}{file.suffix}" for stem in numbered(for_people(file.stem), "-"))
        taken = set(map(str.lower, files))
        try:
            files[next(name for name in names if name.lower() not in taken)] = (
                read_bytes(file, backups.MOST_BYTES),
                os.path.getmtime(file),
            )
        except CompanionError as error:
            left_out.append(error.message)
    if not files:
        raise UnreadableError("There are no games or house rules to back up yet.")
    save(path, backups.zipped(files))
    return BackedUp(path, sum(name.startswith("games/") for name in files), folder.HOUSE_RULES in files, left_out)


def _files() -> Iterator[tuple[str, Path]]:
    home, current = folder.home(), folder.current_game()
    yield from (("", home / name) for name in (folder.HOUSE_RULES, DESIGNS) if os.path.exists(home / name))
    yield from ((f"{folder.DISCARDED}/", each) for each in sorted((home / folder.DISCARDED).glob(f"*{folder.SUFFIX}")))
    games = sorted(folder.all_games(), key=lambda game: bool(current and folder.is_same_file(game, current)))
    yield from (("games/", each) for each in games)


class BroughtRules(NamedTuple):
    """The house rules in a backup, or in a copy of a games folder."""

    rules: HouseRules
    data: bytes
    #: Whether this computer has none of its own.
    are_the_first: bool

    def take(self) -> None:
        if self.are_the_first:
            save(folder.made_home() / folder.HOUSE_RULES, self.data)
        else:
            folder.keep_rules(self.rules)


def rules_among(documents: Sequence[Document]) -> BroughtRules | None:
    """Find house rules that differ from those here."""
    for document in (each for each in documents if each.is_house_rules):
        rules = read_house_rules(split_lines(decode(document.data[:RECORD_BYTES])), document.path)
        is_first = not os.path.exists(folder.home() / folder.HOUSE_RULES)
        if is_first or rules != folder.default_rules():
            return BroughtRules(rules, document.data, is_first)
    return None
