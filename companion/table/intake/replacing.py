"""Knowing a retaken photo or a mended workbook, which takes the place of the one that was shown before."""

from collections.abc import Sequence

from companion.record.people import person_key
from companion.rules.errors import has_error
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.photo.formats import picture_format
from companion.table.intake.documents import Document
from companion.table.intake.pictures import is_same_paper
from companion.table.intake.plan import Plan


def find_replaced(new: Document, name: str, held: Sequence[Document], shown: Plan) -> Document | None:
    """Find the document that a new one, which was sent under this name, is meant to replace."""
    is_picture = bool(picture_format(new.data))
    alike = [old for old in held if old in shown.documents and bool(picture_format(old.data)) == is_picture]
    if is_picture:
        likes = (old for old in alike if _show_one_paper(old, new, shown))
    else:
        likes = (old for old in alike if _is_mended(old, new, name, shown))
    return next(likes, None) or next((old for old in alike if _is_unusable(old, shown)), None)


def _sheets_of(document: Document, shown: Plan) -> list[WrittenSheet]:
    content = document.read(shown.options.rules_in_force(), None)
    return content.sheets if isinstance(content, Found) else []


def _show_one_paper(old: Document, new: Document, shown: Plan) -> bool:
    before, now = _sheets_of(old, shown), _sheets_of(new, shown)
    return bool(before) and all(any(is_same_paper(sheet, other) for other in now) for sheet in before)


def _is_mended(old: Document, new: Document, name: str, shown: Plan) -> bool:
    """Whether it has the same players' sheets, and has the same name or was found at fault."""
    before, now = (
        {person_key(sheet.name) for sheet in _sheets_of(file, shown) if not sheet.name_guessed_from}
        for file in (old, new)
    )
    is_at_fault = any(has_error(entry.problems) for entry in shown.entries if old in entry.documents)
    return before == now and (name == old.name or (is_at_fault and bool(before)))


def _is_unusable(old: Document, shown: Plan) -> bool:
    refusals = (entry.refusal for entry in shown.entries if not entry.game and old in entry.documents)
    return any(refusals)
