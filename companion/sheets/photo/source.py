"""From a photo or a scan to the written sheets in it."""

from pathlib import Path

from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.hands import STANDARD_ROWS
from companion.rules.house import HAND, OFF, ON, HouseRules
from companion.rules.names import MAX_NAME
from companion.rules.words import count
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found
from companion.sheets.photo.photo_sheet import PhotoSheet
from companion.sheets.photo.pictures import Picture, pictures_in
from companion.sheets.read.find_names import as_name

_CODE_UNREAD = (
    "The page's code can't be read, so its house rules are taken to be those in hand, and its player is not known. "
    "A sharper picture would put that right."
)


def read_pictures(data: bytes, path: Path, in_force: RulesInForce) -> Found:
    """Read the sheet on each page of a file. Among several pages, one with no sheet is passed over with a notice."""
    stem = as_name(path.stem)[: MAX_NAME - 3].strip() or "Player"
    notices: list[Problem] = []
    sheets, place = [], str(path)
    try:
        for picture in pictures_in(data):
            place = f"{path} (page {picture.page})" if picture.page else str(path)
            if photo := _read(picture, path, in_force, notices):
                sheets.append(photo)
            place = str(path)
        if not sheets:
            raise UnreadableError("none of its pages shows a Mega Yahtzee sheet of ours; scan the score sheets")
    except UnreadableError as error:
        raise UnreadableError(
            f"{place} can't be used: {error.message.removesuffix('.')}.", remedy=error.remedy
        ) from None
    names = [f"{stem} {number}" for number in range(1, len(sheets) + 1)] if len(sheets) > 1 else [stem]
    return Found([photo.written(name) for photo, name in zip(sheets, names, strict=True)], notices)


def _read(picture: Picture, path: Path, in_force: RulesInForce, notices: list[Problem]) -> PhotoSheet | None:
    # OpenCV is loaded only once a picture has passed the limits.
    from companion.sheets.photo.find_page import NoSheetError, find_page
    from companion.sheets.photo.read_page import read_page

    try:
        fit, code = found = find_page(picture.grey, in_force.given())
    except NoSheetError:
        if not picture.page:
            raise
        notices.append(
            Problem(
                "notice", "passed-over", f"Page {picture.page} shows no score sheet, and was passed over.", str(path)
            )
        )
        return None
    printed = fit.blank.rules
    rules = printed.updated(in_force.settings) if code and not in_force.are_a_games_own else in_force.given()
    check_grid(printed, rules, in_force.are_a_games_own)
    if fit.has_code and not code:
        notices.append(
            Problem("notice", "code-unread", f"Page {picture.page}: " * bool(picture.page) + _CODE_UNREAD, str(path))
        )
    split_is_known = bool(code) or in_force.are_a_games_own or "split-score" in dict(in_force.settings)
    readings = read_page(found, rules, split_is_known)
    return PhotoSheet(str(path), picture.page, rules, code, fit.blank.geometry, fit.white, readings)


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
