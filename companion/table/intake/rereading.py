"""Reading a picture again: between corners that the players have marked, or with its design forgotten."""

from dataclasses import replace

from companion.rules.errors import Remedy, UnreadableError
from companion.sheets.check.written_sheet import unusable
from companion.sheets.photo.corners import MARK_CORNERS, Corners
from companion.sheets.photo.formats import picture_format
from companion.table.intake import designs
from companion.table.intake.desk import Desk
from companion.table.intake.documents import Document
from companion.table.intake.picture_worker import run_on_worker
from companion.table.intake.pictures import Pictured, load_libraries
from companion.table.intake.plan import Plan


def offers_corners(remedy: Remedy | None) -> bool:
    """Whether a refusal's remedy is, or ends with, marking the corners."""
    return bool(remedy and (remedy.words == MARK_CORNERS.words or offers_corners(remedy.otherwise)))


def find_pictures_to_mark(made: Plan) -> list[Document]:
    """Give the pictures that were refused for something that marking their corners may put right."""
    refused = (entry for entry in made.entries if entry.refusal and offers_corners(entry.refusal.remedy))
    return [entry.documents[0] for entry in refused]


def find_picture(desk: Desk, name: str) -> Document:
    for document in desk.documents:
        if document.name == name and picture_format(document.data):
            load_libraries(document.data, document.path)
            return document
    raise UnreadableError("That picture is no longer among these files.")


def count_pages(document: Document) -> int:
    from companion.sheets.photo import pictures

    try:
        return run_on_worker(lambda: pictures.count_pages(document.data))
    except UnreadableError as error:
        raise unusable(document.name, error.message) from None


def draw_page(document: Document, page: int) -> bytes:
    """Give a JPEG to mark the corners on."""
    from companion.sheets.photo import pictures

    return run_on_worker(lambda: pictures.preview(document.data, page))


def mark_corners(desk: Desk, shown: Plan | None, old: Document, page: int, typed: str | None) -> None:
    """Read a page between some corners, or with none, as it was at first. What was said of its cells is dropped.

    `typed` is the number of columns, and then each corner as shares of the picture's width and height.
    """
    marked = {other: own for other, own in old.corners.items() if other != page}
    if typed is not None:
        marked[page] = Corners.read(typed)
    desk.take_away(old, shown, Document(old.name, old.data, old.folders, old.saved, corners=marked))


def forget_design(desk: Desk, shown: Plan, picture: Pictured) -> None:
    """Forget a sheet's design, and all that was said of its sheets here, whose cells may now be in other rows."""
    if not (page := picture.photo.theirs):
        return
    photos = (photo for entry in shown.entries for _, photo in entry.pictures)
    files = {photo.file for photo in photos if photo.theirs and page.design.rows_among(photo.theirs.card.label_marks)}
    for document in [document for document in desk.documents if document.name in {picture.photo.file, *files}]:
        desk.take_away(document, shown, replace(document))
    designs.forget(page)
