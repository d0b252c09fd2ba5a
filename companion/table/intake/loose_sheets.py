"""A sheet that is in no game yet, and what its file says of it."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.record.people import person_key
from companion.rules.words import listed
from companion.sheets.check.written_sheet import WrittenSheet
from companion.sheets.read.find.dates import day_in_names
from companion.sheets.read.find.names import FILLER
from companion.table.intake.documents import Document
from companion.table.intake.pictures import photo_of

#: How cameras, scanners and messengers name a picture: by a word of their own, or by the day and the time in a run.
_CAMERAS_NAME = re.compile(
    r"(?i)(?<![a-z])(?:img|dsc[fn]?|pxl|image|photo|pic|picture|scan\w*|screenshot|whatsapp|signal|camscanner)(?![a-z])"
    r"|\d{8}[_ t-]?\d{4}|\d\d[-_ t]+(?:at )?\d\d?[.:_-]\d\d[.:_-]\d\d(?![-.\d])"
)


class Loose(NamedTuple):
    """A sheet, and where it was found."""

    sheet: WrittenSheet
    document: Document
    number: int
    #: Whether its name only stands in for one, as "Player 2" or "scan0012" does.
    is_nameless: bool = False
    #: Another picture of the same paper, which was passed over.
    twin: str = ""

    @property
    def place(self) -> tuple[str, int]:
        return self.document.name, self.number

    @property
    def source(self) -> str:
        photo = photo_of(self.sheet)
        return self.document.name + (f" (page {photo.page})" if photo and photo.page else "")

    @property
    def day_in_path(self) -> Day:
        """The date in its file's or a folder's name, unless that only says when it was photographed."""
        stem = [] if self._is_named_by_camera else [self.document.path.stem]
        day = day_in_names([*stem, *reversed(self.document.folders)])
        return UNKNOWN if day.is_exact and day == self.day_photographed else day

    @property
    def _is_named_by_camera(self) -> bool:
        return bool(photo_of(self.sheet) and _CAMERAS_NAME.search(self.document.path.stem))

    @property
    def day_photographed(self) -> Day:
        named = self.document.path.stem if self._is_named_by_camera else ""
        day = day_in_names([self.document.taken[:10].replace(":", "-"), named])
        return day if day.is_exact else UNKNOWN

    @property
    def filled(self) -> int:
        return sum(cell is not None for cell in self.sheet.contents)

    @property
    def in_words(self) -> str:
        """Say which sheet it is, by where it stands."""
        tab = f", tab {self.sheet.tab}" if self.sheet.tab and len(self.document.tabs) > 1 else ""
        first = next(iter(self.sheet.rows.values()))[0].address
        return f"The sheet in {self.document.path.name}{tab}" + (
            f", from {first}" if first and self.document.tabs else ""
        )

    @property
    def days(self) -> tuple[Day, ...]:
        """Each day that it may be from. A written date outranks a file's name."""
        return self.sheet.days or tuple(filter(None, [self.day_in_path]))

    @property
    def label(self) -> tuple[str, ...]:
        """The words in its path and its tab's name, without the player's name."""
        text = " ".join((*self.document.folders, self.document.path.stem, self.sheet.tab or ""))
        name = _words(self.sheet.name)
        words = _words(FILLER.sub(" ", re.sub(r"(?i)\bsheet ?\d+$", "", text.replace("_", " "))))
        return tuple(word for word in words if word not in (*name, "", f"{name[0]}s"))

    def called(self, name: str, guessed_from: str = "") -> "Loose":
        return self._replace(sheet=self.sheet._replace(name=name, name_guessed_from=guessed_from), is_nameless=False)


Group = list[Loose]


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W\d_]+", person_key(text)) or [""]


def in_order_taken(sheets: Group) -> Group:
    """Put the photos of each folder in the order in which they were taken, where they say."""
    ordered = list(sheets)
    places: dict[Hashable, list[int]] = {}
    for number, loose in enumerate(sheets):
        if loose.document.folders and loose.document.taken:
            places.setdefault(loose.document.folders, []).append(number)
    for numbers in places.values():
        for number, other in zip(numbers, sorted(numbers, key=lambda at: sheets[at].document.taken), strict=True):
            ordered[number] = sheets[other]
    return ordered


def documents_of(sheets: Group) -> list[Document]:
    return list(dict.fromkeys(loose.document for loose in sheets))


def describe_sheets(sheets: Group) -> str:
    """Say which game some sheets are: "Ann and Ben, in game 7.xls"."""
    files = listed(document.path.name for document in documents_of(sheets))
    tabs = {loose.sheet.tab for loose in sheets}
    facts = [listed(loose.sheet.name for loose in sheets), sheets[0].sheet.day.in_words if sheets[0].sheet.day else ""]
    tab = f" ({tabs.pop()})" if len(tabs) == 1 and len(sheets[0].document.tabs) > 1 else ""
    return f"{', '.join(filter(None, facts))}, in {files}{tab}"
