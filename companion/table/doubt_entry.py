"""Going through what pictures leave open: whose each sheet is, and each doubtful cell."""

from typing import TYPE_CHECKING, NamedTuple

from companion.rules.errors import UnreadableError, quote
from companion.rules.names import checked_name, checked_names
from companion.rules.sheet import Value
from companion.sheets.cells import is_struck_out, whole_number
from companion.sheets.check.written_sheet import WrittenSheet
from companion.table.photos import beside_game, photo_of
from companion.table.sheet_check import Judged, judge_found

if TYPE_CHECKING:
    from companion.sheets.photo.doubts import Doubt
    from companion.sheets.photo.photo_sheet import PhotoSheet

_OPEN = (".", "open", "empty", "blank")
_ZERO = ("/", "\\", "z", "zero")


class Question(NamedTuple):
    #: The sheet's place among those found.
    number: int
    name: str
    photo: "PhotoSheet"
    #: None asks whose sheet it is.
    doubt: "Doubt | None"


def questions_left(judged: Judged, with_impossible: bool) -> list[Question]:
    """List what is still to be asked: the names first, and then each sheet's doubts.

    A clearly impossible score is no doubt, but must be put right before a game can be saved.
    """
    names, doubts = [], []
    for number, sheet in enumerate(judged.found.sheets):
        if photo := photo_of(beside_game(sheet, judged.given.game)):
            if sheet.name_guessed_from:
                names.append(Question(number, sheet.name, photo, None))
            asked = photo.doubts + (photo.impossible if with_impossible else [])
            doubts += [Question(number, sheet.name, photo, doubt) for doubt in asked]
    return names + doubts


def with_answer(judged: Judged, question: Question, typed: str) -> Judged:
    """Judge the sheets again, with the answer to one question."""
    sheets = list(judged.found.sheets)
    sheet = sheets[question.number]
    if question.doubt is None:
        sheets[question.number] = _named(sheet, typed, sheets[: question.number])
    elif photo := photo_of(sheet):
        sheets[question.number] = photo.answered(question.doubt.place, _value(typed)).onto(sheet)
    return judge_found(judged.found._replace(sheets=sheets), judged.settings, judged.given)


def _named(sheet: WrittenSheet, typed: str, before: list[WrittenSheet]) -> WrittenSheet:
    checked_names([*(each.name for each in before), typed])
    return sheet._replace(name=checked_name(typed), name_guessed_from="")


def _value(typed: str) -> Value:
    if typed.lower() in _OPEN:
        return None
    value = 0 if typed.lower() in _ZERO or is_struck_out(typed) else whole_number(typed)
    if value is None or not 0 <= value <= 999:
        raise UnreadableError(f"{quote(typed)} is not a score. Type the number, 0 for a dash, or . for an open cell.")
    return value
