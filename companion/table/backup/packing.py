"""Packing every game and setting into one zip."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import SHEET_BYTES
from companion.files.names import for_people, numbered
from companion.files.reading import is_damaged, read_bytes
from companion.files.writing import save
from companion.record import backups, folder, spares
from companion.record.history.games import read_history
from companion.record.home import DAMAGED, DESIGNS, DISCARDED, HOUSE_RULES, RULES_PAST, SUFFIX, home
from companion.record.mending import last_good_copy, read_settings
from companion.rules.errors import CompanionError, UnreadableError
from companion.table.paths import output_path


class Backup(NamedTuple):
    data: bytes
    #: How many games it holds as they now stand.
    games: int
    has_rules: bool
    #: A sentence for each game or file that it does not hold so.
    faults: list[str]


class Made(NamedTuple):
    """A backup that has been written, to one place or two."""

    paths: list[Path]
    games: int
    has_rules: bool
    faults: list[str]


def write_backup(out: Path, force: bool) -> Made:
    if out.suffix.lower() != ".zip":
        raise UnreadableError(f"End the name {out.name} with .zip, as in backup.zip.")
    path = output_path(out, force)
    backup = pack_backup(path)
    save(path, backup.data)
    return Made([path.resolve()], backup.games, backup.has_rules, backup.faults)


def pack_backup(replacing: Path | None = None) -> Backup:
    """Pack everything. A damaged or missing game goes in as its last good copy, which may be in the zip `replacing`."""
    history, packer = read_history(), _Packer(replacing)
    for path in (home() / HOUSE_RULES, home() / RULES_PAST, home() / DESIGNS):
        packer.add_settings(path)
    for path in folder.discarded_games():
        packer.add_as_it_is(DISCARDED, path)
    for path in sorted((game.path for game in history.games), key=str):
        packer.add_game(path)
    for path, reason in history.damaged.items():
        packer.add_bad_game(path, f"{folder.name_of(path)} is damaged", reason)
    for path in history.missing:
        packer.add_bad_game(path, f"{for_people(str(path))} is missing", "")
    if not packer.files:
        raise UnreadableError(" ".join([*packer.faults, "There are no games or house rules to back up yet."]))
    on_table = folder.current_game()
    files = sorted(packer.files, key=lambda file: file.source == on_table)  # last, so that it comes back to the table
    return Backup(backups.zipped(files), packer.games, os.path.exists(home() / HOUSE_RULES), packer.faults)


class _Packer:
    def __init__(self, replacing: Path | None) -> None:
        self._replaced = [replacing] if replacing else []
        self._names: set[str] = set()
        self.files: list[backups.Packed] = []
        self.games = 0
        self.faults: list[str] = []

    def add_settings(self, path: Path) -> None:
        try:
            if os.path.exists(path):
                self._add(path.name, data := read_settings(path, SHEET_BYTES), path)
                _renew_spare(path, data)
        except CompanionError as error:
            self.faults.append(f"Left out: {error.message}")

    def add_as_it_is(self, place: str, path: Path) -> None:
        with suppress(CompanionError):
            self._add(self._free_name(place, path), read_bytes(path, SHEET_BYTES), path)

    def add_game(self, path: Path) -> None:
        try:
            data = read_bytes(path, SHEET_BYTES)
        except CompanionError as error:
            self.add_bad_game(path, f"{folder.name_of(path)} can't be read", error.message)
            return
        self._add(self._free_name(backups.GAMES, path), data, path)
        _renew_spare(path, data)
        self.games += 1

    def add_bad_game(self, path: Path, fault: str, reason: str) -> None:
        """With no good copy, the file goes in among the games, so that bringing the backup back names it."""
        good = last_good_copy(path, self._replaced)
        if good:
            self._add(self._free_name(backups.GAMES, path), good, path)
        self.add_as_it_is(DAMAGED if good else backups.GAMES, path)
        outcome = "so the backup has its last good copy instead" if good else "and there is no good copy to back up"
        self.faults.append(f"{fault}, {outcome}. {reason}".strip())

    def _free_name(self, place: str, path: Path) -> str:
        """Name a game so that no other has its name, and so that it is not taken for a system's litter."""
        stem = for_people(path.stem).lstrip(".~$") or "game"
        names = (f"{place}/{name}{SUFFIX}" for name in numbered(stem, "-"))
        return next(name for name in names if name.lower() not in self._names)

    def _add(self, name: str, data: bytes, source: Path) -> None:
        saved = os.path.getmtime(source) if os.path.exists(source) else 0
        self._names.add(name.lower())
        self.files.append(backups.Packed(name, data, saved, source))


def _renew_spare(path: Path, data: bytes) -> None:
    """Give a spare to a file that was copied in or edited by hand, and so has none that is up to date."""
    if not is_damaged(data) and spares.read_spare(path) != data:
        spares.keep_spare(path, data)
