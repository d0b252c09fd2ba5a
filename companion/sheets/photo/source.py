"""From a photo or a scan to the written sheets in it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.hands import STANDARD_ROWS
from companion.rules.house import HAND, OFF, ON, HouseRules
from companion.rules.names import MAX_NAME
from companion.rules.words import count
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, unusable
from companion.sheets.layout import layout
from companion.sheets.photo.corners import MARK_CORNERS, Corners
from companion.sheets.photo.doubts import Place
from companion.sheets.photo.photo_sheet import PhotoSheet
from companion.sheets.photo.pictures import Picture, pictures_in
from companion.sheets.read.find.names import as_name

if TYPE_CHECKING:
    from companion.sheets.photo.find_sheets import Sighting

_NEIGHBOUR = "Another sheet is cut off at the edge of the picture, and was passed over."
_TYPE_IT_IN = Remedy("If it is a sheet, you can also type it in with companion enter.")
_CODE_UNREAD = (
    "The page's code can't be read, so its house rules are taken to be those in hand, and its player is not known. "
    "A sharper picture would put that right."
)


def read_pictures(
    data: bytes, path: Path, in_force: RulesInForce, marked: Mapping[int, Corners] | None = None
) -> Found:
    """Read the sheets on each page of a file. What can't be read beside them is passed over with a notice.

    `marked` has the corners that the players have given, by the page's number from 1.
    """
    stem = as_name(path.stem)[: MAX_NAME - 3].strip() or "Player"
    notices: list[Problem] = []
    found: list[tuple[int | None, PhotoSheet | UnreadableError]] = []
    try:
        for picture in pictures_in(data):
            corners = (marked or {}).get(picture.page or 1)
            found += [(picture.page, sheet) for sheet in _read(picture, corners, path, in_force, notices)]
    except UnreadableError as error:
        raise unusable(str(path), error.message, error.remedy) from None
    if not found:
        raise unusable(str(path), "none of its pages shows a Mega Yahtzee sheet; scan the score sheets", MARK_CORNERS)
    faults = {number: (page, each) for number, (page, each) in enumerate(found) if isinstance(each, UnreadableError)}
    for page, fault in faults.values():
        if len(faults) == len(found):
            raise unusable(f"{path} (page {page})" if page else str(path), fault.message, fault.remedy)
        what = "Another sheet in the picture" if sum(each == page for each, _ in found) > 1 else f"Page {page}"
        message = f"{what} can't be used, and was passed over: {fault.message.removesuffix('.')}."
        notices.append(Problem("notice", "sheet-unusable", message, str(path), remedy=fault.remedy))
    sheets = [
        replace(each, in_file=len(found) - len(faults), lost=tuple(faults))
        for _, each in found
        if isinstance(each, PhotoSheet)
    ]
    names = [f"{stem} {number}" for number in range(1, len(sheets) + 1)] if len(sheets) > 1 else [stem]
    return Found([photo.written(name) for photo, name in zip(sheets, names, strict=True)], notices)


def _read(
    picture: Picture, corners: Corners | None, path: Path, in_force: RulesInForce, notices: list[Problem]
) -> list[PhotoSheet | UnreadableError]:
    # OpenCV is loaded only once a picture has passed the limits.
    from companion.sheets.photo.find_sheets import find_marked_sheet, find_sheets
    from companion.sheets.photo.refusals import CutOffError, NoSheetError, TooPoorError

    split_is_known = in_force.are_a_games_own or "split-score" in dict(in_force.settings)
    try:
        if corners:
            sighting = find_marked_sheet(picture.grey, corners, in_force.given(), split_is_known)
            return [_sheet(sighting, picture, path, in_force, split_is_known, notices)]
        found = find_sheets(picture.grey, in_force.given(), split_is_known)
        if any(isinstance(each, CutOffError) for each in found):  # as a neighbour on the table often is
            notices.append(Problem("notice", "passed-over", _NEIGHBOUR, str(path)))
        return [
            each
            if isinstance(each, UnreadableError)
            else _sheet(each, picture, path, in_force, split_is_known, notices)
            for each in found
            if not isinstance(each, CutOffError)
        ]
    except UnreadableError as error:
        if isinstance(error, TooPoorError):
            return [error]
        if not isinstance(error, NoSheetError):
            return [UnreadableError(error.message, remedy=_or_corners(error.remedy))]
        if corners or not picture.page:
            return [NoSheetError(error.message, remedy=_or_corners(error.remedy or _TYPE_IT_IN))]
    message = f"Page {picture.page} shows no score sheet, and was passed over."
    notices.append(Problem("notice", "passed-over", message, str(path)))
    return []


def _or_corners(remedy: Remedy | None) -> Remedy:
    return remedy._replace(otherwise=MARK_CORNERS) if remedy else MARK_CORNERS


def _sheet(
    sighting: "Sighting",
    picture: Picture,
    path: Path,
    in_force: RulesInForce,
    split_is_known: bool,
    notices: list[Problem],
) -> PhotoSheet:
    from companion.sheets.photo.own_page import OwnPage
    from companion.sheets.photo.read_page import boxes_of, cells_of, read_lines, with_small_zeros

    card, page, _ = sighting
    photo = PhotoSheet(str(path), picture.page, in_force.given(), None, card.page, {}, {})
    if not isinstance(page, OwnPage):
        return photo.of_their(page)
    code = page.code
    rules = page.rules.updated(in_force.settings) if code and not in_force.are_a_games_own else in_force.given()
    check_grid(page.rules, rules, in_force.are_a_games_own)
    if page.has_code and not code:
        message = f"Page {picture.page}: " * bool(picture.page) + _CODE_UNREAD
        notices.append(Problem("notice", "code-unread", message, str(path)))
    cells, boxes = cells_of(card, page.lines), boxes_of(card, page.lines)
    readings = read_lines(card, page.lines, rules, bool(code) or split_is_known)
    cornered = [place for place, at in cells.items() if card.cornered[at] and page.has_code]
    readings = with_small_zeros(readings, cornered, rules, code)
    for _, box, reading in card.grands:
        grand = Place(layout(rules).lines[-1], 1)
        readings[grand], boxes[grand] = reading, box
    pencil = card.pencil[[at for at, line in page.lines.items() if line.row]]
    return replace(photo, rules=rules, code=code, boxes=boxes, readings=readings, pencil=pencil)


def check_grid(printed: HouseRules, rules: HouseRules, are_a_games_own: bool) -> None:
    """Refuse a page that has other rows or columns than the rules, and name the rules that would fit it."""
    page, wanted = printed.shape, rules.shape
    settings = [("columns", str(printed.columns))] if page.columns != wanted.columns else []
    settings += [(HAND + row.key, OFF) for row in wanted.lower if not page.has(row)]
    settings += [
        (HAND + hand.row.key, ON if hand.row in STANDARD_ROWS else hand.definition)
        for hand in page.hands
        if not wanted.has(hand.row)
    ]
    if settings:
        has = f"its page has {count(printed.columns, 'column')} and {count(len(page.lower), 'lower row')}"
        whose = "this game's" if are_a_games_own else "those of the rules in hand"
        raise UnreadableError(f"{has}, which are not {whose}", remedy=Remedy.of_rules(settings, "Read it with {}"))
