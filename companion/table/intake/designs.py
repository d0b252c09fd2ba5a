"""Sheets that we did not print: having each new design's rows confirmed, and remembering the design."""

import json
import zlib
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from companion.files.limits import MEGABYTE
from companion.record.home import DESIGNS, home, made_home
from companion.record.mending import read_settings
from companion.record.spares import save_with_spare
from companion.rules.errors import Problem, Remedy, UnreadableError, quote
from companion.rules.names import name_key
from companion.rules.rows import Row, names_of, squashed
from companion.rules.words import listed
from companion.table.intake.documents import Document
from companion.table.intake.loose_sheets import Group, Loose
from companion.table.intake.notes import Notes
from companion.table.intake.pictures import photo_of
from companion.table.intake.questions import Choice, Key, Option, Question, Risk

if TYPE_CHECKING:
    from companion.sheets.photo.design import Design
    from companion.sheets.photo.photo_sheet import PhotoSheet
    from companion.sheets.photo.their_page import TheirPage

_VERSION = 1
_MOST_BYTES = 5 * MEGABYTE


class RowLabel(Choice):
    """Which row a label on a new design of sheet stands for."""

    is_early = True

    def meaning(self, typed: str) -> Row | None:
        words = name_key(typed)
        if words in ("y", "yes", "none"):
            return None if words == "none" else self.usual
        for row in (option.value for option in self.options if option.value):
            if words == name_key(row.label) or squashed(words) in map(squashed, names_of(row)):
                return cast(Row, row)
        raise UnreadableError(f"{quote(words)} is no row. Type the row's name, or none if it holds no scores.")

    @property
    def how(self) -> str:
        return "Enter accepts. Or type the row's name, none if it holds no scores, or back."


def questions_about_rows(questions: Sequence[Question]) -> list[Question]:
    """Give the questions about a new design's rows, if those come first. They can be shown together."""
    return list(takewhile(lambda question: isinstance(question, RowLabel), questions))


class Named(NamedTuple):
    sheets: Group
    #: The designs whose rows the answers have just confirmed.
    confirmed: "list[Design]"


def with_rows_named(sheets: Group, notes: Notes) -> Named:
    """Name the rows of each sheet of a known design by that design. Ask about the first sheet of any other."""
    theirs = {number: photo for number, each in enumerate(sheets) if (photo := photo_of(each.sheet)) and photo.theirs}
    known, met, named = (stored() if theirs else []), list["Design"](), Named(list(sheets), [])
    for number, photo in theirs.items():
        each, page = sheets[number], photo.theirs
        assert page
        pins = next(filter(None, map(page.pins_by, known)), None)
        if pins and not _answers_about(each, notes):
            page = page.renamed(pins, True)
        elif not any(map(page.pins_by, met)):
            page = _asked(each, photo, page, notes)
            (known if page.is_confirmed else met).insert(0, page.design)
            named.confirmed.extend([page.design] * page.is_confirmed)
        named.sheets[number] = each._replace(sheet=photo.of_their(page).onto(each.sheet))
    return named


def _answers_about(sheet: Loose, notes: Notes) -> dict[int, str]:
    """Give what was typed about a sheet's labels, by each row's number, in the order in which it was typed."""
    labels = ((key.about, typed) for key, typed in notes.answers.items() if key.kind == "label")
    return {about[1]: typed for about, typed in labels if isinstance(about, tuple) and about[0] == sheet.place}


def _asked(sheet: Loose, photo: "PhotoSheet", page: "TheirPage", notes: Notes) -> "TheirPage":
    """Ask about each score row that has no answer yet. A name that is given again goes to the later row."""
    pins: dict[int, Row | None] = {}
    for at, typed in _answers_about(sheet, notes).items():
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
    left = [at for at in rows if notes.typed(Key("label", (sheet.place, at))) is None]
    if left and notes.may_assume(Risk.SLIGHT):
        message = (
            "This design of sheet is new. By what they hold, its rows are taken from the top as "
            f"{listed(row.label for row in rows.values())}. At a terminal, confirm that once for all its sheets."
        )
        notes.add(Problem("notice", "new-design", message, photo.file))
    elif left:
        notes.questions += (_question(sheet, photo, page, at, rows[at]) for at in left)
    return named if left else page.renamed(pins, True)


def _question(sheet: Loose, photo: "PhotoSheet", page: "TheirPage", at: int, row: Row | None) -> Question:
    name = row.label if row else "none"
    problem = Problem("notice", "new-design", f"This design of sheet is new. This row is taken for {name}.", photo.file)
    rows = [Option((option.label, name_key(option.label)), option.label, option) for option in photo.rules.shape.rows]
    return RowLabel(
        key=Key("label", (sheet.place, at)),
        risk=Risk.SLIGHT,
        problem=problem,
        words="Which row is it?",
        usual=row,
        suggestion=name,
        options=[*rows, Option(("none",), "None", None)],
        shows_keys=False,
        is_of_game=False,
        crop=(photo, page.card.labels[at]),
    )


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


def forget(page: "TheirPage") -> None:
    """Stop keeping the design that a sheet is of, so that its rows are asked about again."""
    known = stored()
    if len(others := [design for design in known if not design.rows_among(page.card.label_marks)]) < len(known):
        _store(others)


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
