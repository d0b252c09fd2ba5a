"""Sheets that we did not print: having each new design's rows confirmed, and remembering the design."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.files.limits import MEGABYTE
from companion.record.home import DESIGNS, home, made_home
from companion.record.mending import read_settings
from companion.record.spares import save_with_spare
from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.names import name_key
from companion.rules.rows import Row
from companion.rules.words import listed
from companion.table.intake.documents import Document
from companion.table.intake.grouping import Group, Loose
from companion.table.intake.pictures import photo_of
from companion.table.intake.questions import Asker, Key, Question, Risk

if TYPE_CHECKING:
    from companion.sheets.photo.design import Design
    from companion.sheets.photo.photo_sheet import PhotoSheet
    from companion.sheets.photo.their_page import TheirPage

_VERSION = 1
_MOST_BYTES = 5 * MEGABYTE


class Named(NamedTuple):
    sheets: Group
    #: The designs whose rows the answers have just confirmed.
    confirmed: "list[Design]"


def with_rows_named(sheets: Group, asker: Asker) -> Named:
    """Name the rows of each sheet of a known design by that design. Ask about the first sheet of any other."""
    theirs = {number: photo for number, each in enumerate(sheets) if (photo := photo_of(each.sheet)) and photo.theirs}
    known, met, named = (stored() if theirs else []), list["Design"](), Named(list(sheets), [])
    for number, photo in theirs.items():
        each, page = sheets[number], photo.theirs
        assert page
        pins = next(filter(None, map(page.pins_by, known)), None)
        if pins and not _answers_about(each, asker):
            page = page.renamed(pins, True)
        elif not any(map(page.pins_by, met)):
            page = _asked(each, photo, page, asker)
            (known if page.is_confirmed else met).insert(0, page.design)
            named.confirmed.extend([page.design] * page.is_confirmed)
        named.sheets[number] = each._replace(sheet=photo.of_their(page).onto(each.sheet))
    return named


def _answers_about(sheet: Loose, asker: Asker) -> dict[int, str]:
    """Give what was typed about a sheet's labels, by each row's number, in the order in which it was typed."""
    labels = ((key.about, typed) for key, typed in asker.answers.items() if key.kind == "label")
    return {about[1]: typed for about, typed in labels if isinstance(about, tuple) and about[0] == sheet.place}


def _asked(sheet: Loose, photo: "PhotoSheet", page: "TheirPage", asker: Asker) -> "TheirPage":
    """Ask about each score row that has no answer yet. A name that is given again goes to the later row."""
    pins: dict[int, Row | None] = {}
    for at, typed in _answers_about(sheet, asker).items():
        usual = page.renamed(pins, False).naming.rows.get(at) if pins else page.naming.rows.get(at)
        row = _question(sheet, photo, page, at, usual).read(typed)
        pins = {other: name for other, name in pins.items() if not name or name != row} | {at: row}
    named = page.renamed(pins, False) if pins else page
    rows = named.naming.rows
    if wrong := [at for at, row in pins.items() if rows.get(at) != row]:
        raise UnreadableError(
            f"{photo.file} can't be read with row {wrong[0] + 1} so: it needs the six upper rows together, and a row "
            "for each hand. Give the house rules that it was played under.",
            remedy=Remedy("Or type it in with companion enter."),
        )
    left = [at for at in rows if asker.typed(Key("label", (sheet.place, at))) is None]
    if left and asker.may_assume(Risk.SLIGHT):
        message = (
            "This design of sheet is new. By what they hold, its rows are taken from the top as "
            f"{listed(row.label for row in rows.values())}. At a terminal, confirm that once for all its sheets."
        )
        asker.assumed.append(Problem("notice", "new-design", message, photo.file))
    elif left:
        asker.open += (_question(sheet, photo, page, at, rows[at]) for at in left)
    return named if left else page.renamed(pins, True)


def _question(sheet: Loose, photo: "PhotoSheet", page: "TheirPage", at: int, row: Row | None) -> Question:
    name = row.label if row else "none"
    problem = Problem("notice", "new-design", f"This design of sheet is new. This row is taken for {name}.", photo.file)
    choices = {name_key(each.label): each for each in photo.rules.shape.rows} | {"none": None}
    key, crop = Key("label", (sheet.place, at)), (photo, page.card.labels[at])
    return Question(key, Risk.SLIGHT, problem, "Which row is it?", row, "", name, choices, crop)


def stored() -> "list[Design]":
    """Give the designs that have been confirmed, the latest first."""
    path = home() / DESIGNS
    return _designs_in(read_settings(path, _MOST_BYTES), path) if path.exists() else []


def _designs_in(data: bytes, path: Path) -> "list[Design]":
    from companion.sheets.photo.design import Design

    try:
        content = json.loads(data)
        if content["version"] > _VERSION:
            raise UnreadableError(f"{path} is from a later release of the companion. Install that release.")
        return [Design.of_text(rows) for rows in content["designs"]]
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise UnreadableError(f"{path} is damaged. Delete it, and each design's rows are asked about again.") from None


def remember(designs: "Sequence[Design]") -> None:
    """Keep these designs, in place of any that they were kept as before."""
    if designs:
        _store([*designs, *(old for old in stored() if not any(map(old.is_like, designs)))])


def bring_back(documents: Sequence[Document]) -> int:
    """Add the designs in a backup to those that are here, and count the new ones."""
    brought = [
        each for document in documents if document.holds_designs for each in _designs_in(document.data, document.path)
    ]
    here = stored() if brought else []
    if new := [each for each in brought if not any(map(each.is_like, here))]:
        _store([*here, *new])
    return len(new)


def _store(designs: "Sequence[Design]") -> None:
    content = {"version": _VERSION, "designs": [each.as_text() for each in designs]}
    save_with_spare(made_home() / DESIGNS, json.dumps(content, indent=1).encode("ascii"))
