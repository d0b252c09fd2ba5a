"""What comes in: a name and its bytes, or what was typed. Each is read once, however often it is planned for."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from companion.files.days import UNKNOWN, Day
from companion.files.limits import MEGABYTE, RECORD_BYTES, SHEET_BYTES, check_limit
from companion.files.reading import decoded, read_bytes
from companion.record.home import (
    BACKUP_PLACE,
    DAMAGED,
    DATED_BACKUP,
    DESIGNS,
    DISCARDED,
    HOUSE_RULES,
    RULES_PAST,
    SUFFIX,
)
from companion.record.reader import is_record
from companion.record.store import day_saved
from companion.rules.errors import CompanionError, UnreadableError
from companion.sheets.cells import Tab
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.formats import PICTURE_BYTES, picture_format
from companion.sheets.read.results.rows import Results
from companion.table.intake.pictures import read_picture, time_taken
from companion.table.intake.record_text import RecordText, summary_of
from companion.table.pack.contents import is_pack, is_pack_file, is_rules_file

MOST_FILES = 5_000
MOST_BYTES = 2_000 * MEGABYTE
#: The file in the games folder that holds an interrupted import's answers.
KEPT_ANSWERS = "importing-photos.json"
#: What systems and this program leave in a folder unasked.
_LITTER = re.compile(
    r"(?i)\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx|coach-cache|.*\.damaged|"
    rf"{re.escape(KEPT_ANSWERS)}|{re.escape(BACKUP_PLACE)}|{DATED_BACKUP}|"
    r"(?:recent(?:-spare)?|(?:entering|catching-up)-\w+)\.txt"
)

Content = RecordText | Found | Results | CompanionError


@dataclass(eq=False)
class Document:
    name: str
    data: bytes = b""
    #: The folders that it lies in, from the one that was handed over. None, if it was handed over by itself.
    folders: tuple[str, ...] = ()
    saved: Day = UNKNOWN
    #: In place of bytes: what was typed, or why the file could not be opened.
    content: Content | None = None
    #: Once it is read: its cells, if it has any, and its encoding, if that is a guess.
    tabs: list[Tab] = field(default_factory=list)
    guessed_encoding: str | None = None
    #: Whether it came in a pack that a friend made, and so is no game.
    is_from_a_pack: bool = False
    #: For a picture, where the players say that the scores are, by the page's number.
    corners: dict[int, Corners] = field(default_factory=dict)
    _readings: dict[object, Content] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def is_house_rules(self) -> bool:
        """Whether it is the settings of a backup, or of a games folder, and holds no game."""
        return bool(self.folders) and self.path.name.lower() == HOUSE_RULES and not self.is_from_a_pack

    @property
    def is_friends_rules(self) -> bool:
        """Whether it is house rules that came in a pack, or by themselves. Those are never taken unasked."""
        is_alone = not self.folders and self.content is None
        return (self.is_from_a_pack or is_alone) and is_rules_file(self.name, self.data)

    @property
    def is_rules_past(self) -> bool:
        return bool(self.folders) and self.path.name.lower() == RULES_PAST

    @property
    def holds_designs(self) -> bool:
        return bool(self.folders) and self.path.name.lower() == DESIGNS

    @property
    def is_typed_result(self) -> bool:
        return isinstance(self.content, Results)

    @property
    def is_discarded_game(self) -> bool:
        return DISCARDED in map(str.lower, self.folders[1:]) and self.path.suffix.lower() == SUFFIX

    @property
    def is_set_aside(self) -> bool:
        """Whether it is part of a backup, or of a games folder, and is no game that counts."""
        is_damaged_copy = self.folders[1:] == (DAMAGED,) and self.path.suffix == SUFFIX
        is_among_discarded = DISCARDED in map(str.lower, self.folders[1:])
        is_settings = self.is_house_rules or self.is_rules_past or self.holds_designs
        is_a_friends = self.is_from_a_pack or self.is_friends_rules
        return is_settings or is_a_friends or is_among_discarded or is_damaged_copy

    @cached_property
    def mark(self) -> str:
        """A digest of its bytes, by which it is known under any name."""
        return hashlib.sha256(self.data).hexdigest()[:24]

    @cached_property
    def taken(self) -> str:
        """When a photo was taken, in a form that sorts. Empty if it doesn't say, or is no photo."""
        return time_taken(self.data)

    def read(self, rules: RulesInForce, encoding: str | None) -> Content:
        """Give the record or the sheets in it, or else why there are none."""
        if self.content is not None:
            return self.content
        if (rules, encoding) not in self._readings:
            try:
                self._readings[rules, encoding] = self._read(rules, encoding)
            except CompanionError as error:
                self._readings[rules, encoding] = error
        return self._readings[rules, encoding]

    def _read(self, rules: RulesInForce, encoding: str | None) -> RecordText | Found:
        if picture_format(self.data):
            return read_picture(self.data, self.path, rules, self.corners)
        if not is_record(self.data):
            from companion.sheets.read.sheets_in_file import open_tabs, read_sheets

            try:
                self.tabs = open_tabs(self.data, self.path, encoding)
                self.guessed_encoding = self.tabs[0].guessed_encoding if self.tabs else None
                return read_sheets(self.tabs, self.path, rules)
            except UnreadableError:
                if self.path.suffix.lower() != SUFFIX:
                    raise
        check_limit(len(self.data), RECORD_BYTES, self.name, "bytes")
        text, self.guessed_encoding = decoded(self.data, encoding)
        summary_of(text, self.path)  # which refuses a bad record
        return RecordText(text, self.name)


def documents_at(paths: Sequence[Path]) -> list[Document]:
    """Open these files, and every file under these folders or in these zip files."""
    files = list(islice((each for path in paths for each in _walk(path)), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise UnreadableError(f"That is more than {MOST_FILES:,} files. Name the folder that holds only the games.")
    documents, size = [], 0
    for path, folders in files:
        try:
            if path.suffix.lower() == ".zip" and not folders:
                found = _in_zip_file(path)
            else:
                found = [Document(str(path), _read_file(path, folders), folders, day_saved(path))]
        except CompanionError as error:
            found = [Document(str(path), folders=folders, content=error)]
        documents += found
        size += sum(len(each.data) for each in found)
        check_limit(size, MOST_BYTES, "The size of those files", "bytes")
    return _with_packs_marked(documents)


def _with_packs_marked(documents: list[Document]) -> list[Document]:
    by_folder: dict[Path, list[Document]] = {}
    for document in documents:
        by_folder.setdefault(document.path.parent, []).append(document)
    for files in by_folder.values():
        if is_pack(file.path.name for file in files):
            for file in files:
                file.is_from_a_pack = is_pack_file(file.path.name)
    return documents


def _in_zip_file(path: Path) -> list[Document]:
    from companion.record import backups

    return documents_in_zip(read_bytes(path, backups.MOST_BYTES), path)


def documents_in_zip(zipped: bytes, path: Path) -> list[Document]:
    return _with_packs_marked(list(_unzip(zipped, path)))


def _unzip(zipped: bytes, path: Path) -> Iterator[Document]:
    from companion.record import backups

    for parts, data, saved in backups.unzipped(zipped, str(path)):
        if not any(map(_LITTER.fullmatch, parts)):
            is_too_big = len(data) > (PICTURE_BYTES if picture_format(data) else SHEET_BYTES)
            name = str(path.joinpath(*parts))
            refusal = UnreadableError(f"{name} is too large to be a game or a sheet.") if is_too_big else None
            yield Document(name, data, ("zip", *parts[:-1]), saved, refusal)


def _walk(top: Path) -> Iterator[tuple[Path, tuple[str, ...]]]:
    if not os.path.isdir(top):
        yield top, ()
        return
    if latest := _latest_backup_in(top):
        yield latest, ()
        return
    name = Path(os.path.abspath(top)).name
    shut: list[OSError] = []
    for here, folders, files in os.walk(top, onerror=shut.append):
        folders[:] = sorted(each for each in folders if not _LITTER.fullmatch(each))
        for file in sorted((each for each in files if not _LITTER.fullmatch(each)), key=_in_counting_order):
            yield Path(here, file), (name, *Path(here).relative_to(top).parts)
    yield from ((Path(error.filename), (name,)) for error in shut)


def _latest_backup_in(folder: Path) -> Path | None:
    """Give the latest dated backup, if a folder holds nothing else."""
    with suppress(OSError):
        names = os.listdir(folder)
        dated = [name for name in names if re.fullmatch(DATED_BACKUP, name)]
        if dated and all(map(_LITTER.fullmatch, names)):
            return folder / max(dated)
    return None


def _in_counting_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name.lower())


def _read_file(path: Path, folders: Sequence[str]) -> bytes:
    """Read a file within the limit for its kind, which is far larger for a picture."""
    if folders and not path.is_file():
        raise UnreadableError(f"{path} is no file that can be opened.")
    size = 0
    if os.path.isfile(path) and os.access(path, os.R_OK) and path.stat().st_size > SHEET_BYTES:
        with path.open("rb") as file:
            size = path.stat().st_size if picture_format(file.read(16)) else 0
    if size > PICTURE_BYTES:
        raise UnreadableError(
            f"{path} is past the limit of {PICTURE_BYTES // MEGABYTE} MB for a picture; "
            "scan at 300 dpi, or take an ordinary photo."
        )
    return read_bytes(path, max(size, SHEET_BYTES))
