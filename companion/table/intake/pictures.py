"""Photos and scans as a source of sheets: their doubts, whether those matter, and the proof.

Nothing here loads a library for pictures until a picture turns up.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from companion.files.libraries import load
from companion.record.people import find_person
from companion.rules.errors import CompanionError, Problem, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Value
from companion.rules.words import count, listed
from companion.sheets.cells import is_struck_out, whole_number
from companion.sheets.check.audit import audit
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.doubts import Doubt, Place
from companion.sheets.photo.formats import HEIF_LIBRARY, picture_format
from companion.table.intake.notes import Notes
from companion.table.intake.picture_worker import run_on_worker
from companion.table.intake.questions import Button, Key, Question, Risk

if TYPE_CHECKING:
    from companion.sheets.page_geometry import Box
    from companion.sheets.photo.photo_sheet import PhotoSheet

#: The comments in a game that was saved from pictures with nobody there, and in one that has been put right since.
NOT_LOOKED_OVER = "These sheets were read from pictures, and were not looked over."
_PUT_RIGHT = "# They have since been held against other sheets of the same game."


@dataclass(frozen=True, kw_only=True)
class Cell(Question):
    """What a cell of a picture says."""

    box: ClassVar[str] = "number"
    is_of_game: bool = False
    is_unseen: bool = False
    #: Other likely readings, as they would be typed.
    offered: Sequence[str] = ()
    #: For a score that is to be saved, the row and the rules that it must be possible under.
    limits: tuple[Row, HouseRules] | None = None

    def meaning(self, typed: str) -> Value:
        value = _cell_value(typed.lower())
        if value is not None and self.limits and (reason := why_impossible(value, *self.limits)):
            raise UnreadableError(f"{reason} Look again, and give the score that was meant.")
        return value

    @property
    def how(self) -> str:
        start = "Enter accepts. Or type" if self.suggestion else "Type"
        return f"{start} the number, 0 for a dash, . for an open cell, or back."

    @property
    def buttons(self) -> list[Button]:
        answers = filter(None, dict.fromkeys((self.suggestion, *self.offered, "0", "open")))
        return [Button(typed, "Empty" if typed == "open" else typed, typed == self.suggestion) for typed in answers]

    @property
    def refusal(self) -> CompanionError:
        if not self.is_unseen:
            return super().refusal
        advice = "Nothing is saved on a guess. Take another photo, or run this at a terminal."
        return UnreadableError(f"{self.problem.message} {advice}")


def _cell_value(words: str) -> Value:
    if words in (".", "open", "empty", "blank"):
        return None
    value = 0 if words in ("z", "zero") or is_struck_out(words) else whole_number(words)
    if value is None or not 0 <= value <= 9999:
        raise UnreadableError(f"{quote(words)} is not a score. Type the number, 0 for a dash, or . for an open cell.")
    return value


class Pictured(NamedTuple):
    """A player's sheet that was read from a picture."""

    name: str
    photo: "PhotoSheet"


def read_picture(data: bytes, path: Path, in_force: RulesInForce, marked: Mapping[int, Corners]) -> Found:
    """Read the sheets in a photo or a scan. `marked` has any corners that the players have given, by page."""
    load_libraries(data, path)
    from companion.sheets.photo.source import read_pictures

    return run_on_worker(lambda: read_pictures(data, path, in_force, marked))


def load_libraries(data: bytes, path: Path) -> None:
    """Load what it takes to read this picture, or say how to install it."""
    needed = ("cv2", "PIL", "pypdfium2", *([HEIF_LIBRARY] if picture_format(data) == "HEIF" else []))
    if not all(map(find_spec, needed)):
        raise UnreadableError(
            f"{path} is a photo or a scan, and the part that reads those is not installed; "
            'install the companion again with [photo] after its name. In its folder, that is: pip install ".[photo]"'
        )
    for library in needed:
        load(library)


def time_taken(data: bytes) -> str:
    """Give the time at which a photo was taken, in a form that sorts; or nothing."""
    if not picture_format(data) or not find_spec("PIL"):
        return ""
    from companion.sheets.photo import pictures

    return pictures.time_taken(data)


def photo_of(sheet: WrittenSheet) -> "PhotoSheet | None":
    """Give the picture that a sheet was read from, if it was."""
    return getattr(sheet.rows, "photo", None)


def pictured(sheets: Sequence[WrittenSheet]) -> list[Pictured]:
    return [Pictured(sheet.name, photo) for sheet in sheets if (photo := photo_of(sheet))]


def printed_rules(sheets: Sequence[WrittenSheet]) -> HouseRules | None:
    """Give the rules of the first page that has a code."""
    return next((photo.rules for photo in map(photo_of, sheets) if photo and photo.code), None)


def printed_marks(sheets: Sequence[WrittenSheet]) -> set[int]:
    """Give the marks of the games that these pages were printed from."""
    return {photo.code.game for _, photo in pictured(sheets) if photo.code and photo.code.game}


def is_same_paper(one: WrittenSheet, other: WrittenSheet) -> bool:
    first, second = photo_of(one), photo_of(other)
    return bool(first and second and first.is_same_paper(second))


def clearness(sheet: WrittenSheet) -> int:
    """Rank pictures of one piece of paper, by the cells that are filled and not in doubt."""
    return photo.sheet.filled - len(photo.doubts) if (photo := photo_of(sheet)) else 0


def check_rules(sheets: Sequence[WrittenSheet], rules: HouseRules) -> None:
    """Refuse a picture that was not printed for the same game as the other sheets, as far as its page shows."""
    grid = set(rules.shape.places), rules.columns
    for photo in filter(None, map(photo_of, sheets)):
        shape = photo.rules.shape
        if (set(shape.places), len(shape.columns)) != grid or (photo.code and shape != rules.shape):
            raise UnreadableError(
                f"{photo.file} was printed under other house rules than the other sheets; give one game at a time."
            )


def players_printed(sheet: WrittenSheet) -> int:
    """Count the players of the game that a page was printed from; 0 for any other sheet."""
    photo = photo_of(sheet)
    return photo.code.players if photo and photo.code and photo.code.game else 0


def name_crop(sheet: WrittenSheet) -> "tuple[PhotoSheet, Box] | None":
    photo = photo_of(sheet)
    return (photo, photo.geometry.name) if photo else None


def settled(
    sheets: Sequence[tuple[WrittenSheet, Hashable]], game: Game | None, is_saving: bool, notes: Notes
) -> list[WrittenSheet]:
    """Weigh in what a game holds for each player and any answers, and ask about the doubts that are left.

    Each sheet comes with its place. A clearly impossible score is no doubt, but must be put right before saving.
    """
    photos = {
        number: _answered(Pictured(sheet.name, photo), place, game, notes)
        for number, (sheet, place) in enumerate(sheets)
        if (photo := photo_of(sheet))
    }
    written = [sheet for sheet, _ in sheets]
    if not photos:
        return written
    photos = _with_rechecks(photos, written, game)
    for are_rechecks in (False, True):  # those come last, since the other answers may settle the game
        for number, photo in photos.items():
            _ask_doubts(Pictured(written[number].name, photo), sheets[number][1], are_rechecks, is_saving, notes)
    return [photos[number].onto(sheet) if number in photos else sheet for number, sheet in enumerate(written)]


def _with_rechecks(
    photos: "dict[int, PhotoSheet]", sheets: Sequence[WrittenSheet], game: Game | None
) -> "dict[int, PhotoSheet]":
    from companion.sheets.photo.close_game import with_rechecks

    names, rules = [sheet.name for sheet in sheets], photos[min(photos)].rules
    others = [audit(sheet, rules).sheet for sheet in sheets if not photo_of(sheet)]
    if game and len(sheets) < len(game.players):
        others += [player.sheet for player in game.seated if not find_person(player.name, names)]
    return dict(zip(photos, with_rechecks(list(photos.values()), others), strict=True))


def _ask_doubts(picture: Pictured, place: Hashable, are_rechecks: bool, is_saving: bool, notes: Notes) -> None:
    photo = picture.photo
    for doubt in photo.doubts + (photo.impossible if is_saving else []):
        if (doubt.place in photo.rechecks) == are_rechecks:
            notes.ask(_question(picture, place, doubt, is_saving))


def _answered(picture: Pictured, place: Hashable, game: Game | None, notes: Notes) -> "PhotoSheet":
    name, photo = picture
    if game and (known := find_person(name, game.names)):
        photo = photo.beside(game.named(known).sheet)
    typed = {key.about: words for key, words in notes.answers.items() if key.kind == "cell"}
    answers = {}
    for cell in photo.readings:
        if (words := typed.get((place, cell.key, cell.column))) is not None:
            answers[cell] = _cell_value(words.strip().lower()) if words.strip() else photo.values[cell]
    return photo.answered(answers)


def _question(picture: Pictured, place: Hashable, doubt: Doubt, is_saving: bool) -> Cell:
    (name, photo), (cell, value, others, why, is_unseen) = picture, doubt
    read, *rivals = ("open" if reading is None else str(reading) for reading in (value, *others))
    rest = f", and may be {listed(rivals, 'or')}" if rivals else ", which is not sure"
    question = Cell(
        key=Key("cell", (place, cell.key, cell.column)),
        risk=Risk.SCORE,
        problem=Problem("notice", "doubt", f"{name}, {cell.label}: read as {read}{rest}. {why}".strip(), photo.file),
        words="What does it say?",
        usual=value,
        crop=(photo, photo.box(cell)),
        limits=(cell.line.row, photo.rules) if is_saving and cell.line.row else None,
    )
    if not is_unseen:
        return replace(question, suggestion=read, offered=rivals)
    message = f"{name}, {cell.label}: glare, a shadow or something else hides it, so it could hold anything."
    problem = question.problem._replace(code="unseen", message=message)
    return replace(question, risk=Risk.PLAYERS, problem=problem, words="What does the paper say?", is_unseen=True)


def comments_for_record(pictures: Sequence[Pictured], notes: Notes) -> list[str]:
    """Give what a record is to say of the pictures that it is saved from."""
    is_all_proved = not any(photo.unproved or photo.doubts for _, photo in pictures)
    return [] if is_all_proved or notes.is_anybody_there else [NOT_LOOKED_OVER]


def is_unseen(text: str) -> bool:
    """Whether a record is of pictures that nobody looked over, and so gives way to other sheets of the same game."""
    return text.rfind(NOT_LOOKED_OVER) > text.rfind(_PUT_RIGHT)


def lines_once_seen(text: str) -> list[str]:
    """Give the lines that end a record's giving way, once other sheets have put it right."""
    return [_PUT_RIGHT] if is_unseen(text) else []


def question_about_cell(picture: Pictured, place: Hashable, cell: Place) -> Cell:
    """Give the question whose answer overrides any cell of the sheet at this place, in doubt or not."""
    name, photo = picture
    if doubt := next((doubt for doubt in photo.doubts if doubt.place == cell), None):
        return _question(picture, place, doubt, is_saving=True)
    question = _question(picture, place, Doubt(cell, photo.values[cell], photo.other_scores(cell)), is_saving=True)
    return replace(question, problem=question.problem._replace(message=f"{name}, {cell.label}"))


def doubts_json(game: Game, pictures: Sequence[Pictured]) -> dict[str, Any]:
    """Give the keys that pictures add to a check's JSON."""
    doubts = [
        {"player": name, "row": place.key, "column": place.column, "read": read, "others": others}
        | ({"unseen": True} if is_hidden else {})
        for name, photo in pictures
        for place, read, others, _, is_hidden in photo.doubts
    ]
    unproved = [
        {"player": name, "row": place.key, "column": place.column}
        for name, photo in pictures
        for place in photo.unproved
    ]
    return {"doubts": doubts, "doubts_could_change_winner": could_change_winner(game, pictures), "unproved": unproved}


def could_change_winner(game: Game, pictures: Sequence[Pictured]) -> bool:
    """Whether some choice among the readings offered would put other players on top."""
    ranges = {player.name: (player.sheet.total, player.sheet.total) for player in game.seated}
    ranges |= {name: photo.total_range() for name, photo in pictures if name in ranges}
    return any(
        most >= ranges[leader][0] and (least, most) + ranges[leader] != (most,) * 4
        for leader in game.leaders
        for name, (least, most) in ranges.items()
        if name != leader
    )


def is_undecided(game: Game, pictures: Sequence[Pictured]) -> bool:
    """Whether no leader may be named, since cells that are unseen, or rows that are unsure, could change that."""
    return any(photo.has_gaps for _, photo in pictures) and could_change_winner(game, pictures)


def weight_of_doubts(game: Game, pictures: Sequence[Pictured]) -> str:
    """Say whether the doubts could change the winner; nothing if there are none."""
    if not (doubts := sum(len(photo.doubts) for _, photo in pictures)):
        return ""
    could = "could" if could_change_winner(game, pictures) else "can't"
    what = "the winner" if game.is_over else "who is ahead"
    spans = [(name, *photo.total_range()) for name, photo in pictures]
    totals = listed(f"{name} {least} to {most}" for name, least, most in spans if least != most)
    verdict = f"{count(doubts, 'reading')} {'is' if doubts == 1 else 'are'} in doubt"
    verdict += f", which {could} change {what}." if len(game.players) > 1 else "."
    if unseen := sum(doubt.is_unseen for _, photo in pictures for doubt in photo.doubts):
        verdict += f" {count(unseen, 'cell')} can't be seen, and could hold anything."
    return f"{verdict} The totals could be: {totals}." if totals else verdict
