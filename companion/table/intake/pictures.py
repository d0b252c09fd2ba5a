"""Photos and scans as a source of sheets: their doubts, whether those matter, and the proof.

Nothing here loads a library for pictures until a picture turns up.
"""

from collections.abc import Hashable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.files.libraries import load
from companion.files.reading import read_bytes
from companion.files.writing import SaveError, save
from companion.record.people import find_person
from companion.rules.errors import Problem, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.words import count, listed
from companion.sheets.check.audit import audit
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.photo.doubts import Doubt, Place
from companion.sheets.photo.formats import HEIF_LIBRARY, PICTURE_BYTES, is_proof, picture_format
from companion.table.intake.questions import YES_OR_NO, Asker, Key, Question, Risk
from companion.table.paths import output_path

if TYPE_CHECKING:
    from companion.sheets.page_geometry import Box
    from companion.sheets.photo.photo_sheet import PhotoSheet

PROOF_SUFFIXES = (".png", ".pdf")


class Pictured(NamedTuple):
    """A player's sheet that was read from a picture."""

    name: str
    photo: "PhotoSheet"


def read_picture(data: bytes, path: Path, in_force: RulesInForce) -> Found:
    """Read the sheets in a photo or a scan, or say how to install what that takes."""
    needed = ("cv2", "PIL", "pypdfium2", *([HEIF_LIBRARY] if picture_format(data) == "HEIF" else []))
    if not all(map(find_spec, needed)):
        raise UnreadableError(
            f"{path} is a photo or a scan, and the part that reads those is not installed; "
            'install the companion again with [photo] after its name. In its folder, that is: pip install ".[photo]"'
        )
    for library in needed:
        load(library)
    from companion.sheets.photo.source import read_pictures

    return read_pictures(data, path, in_force)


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
    sheets: Sequence[tuple[WrittenSheet, Hashable]], game: Game | None, is_saving: bool, asker: Asker
) -> list[WrittenSheet]:
    """Weigh in what a game holds for each player and any answers, and ask about the doubts that are left.

    Each sheet comes with its place. A clearly impossible score is no doubt, but must be put right before saving.
    """
    photos = {
        number: _answered(Pictured(sheet.name, photo), place, game, asker)
        for number, (sheet, place) in enumerate(sheets)
        if (photo := photo_of(sheet))
    }
    if not photos:
        return [sheet for sheet, _ in sheets]
    from companion.sheets.photo.close_game import with_rechecks

    names, rules = [sheet.name for sheet, _ in sheets], photos[min(photos)].rules
    others = [audit(sheet, rules).sheet for sheet, _ in sheets if not photo_of(sheet)]
    if game and len(sheets) < len(game.players):
        others += [each.sheet for each in game.seated if not find_person(each.name, names)]
    photos = dict(zip(photos, with_rechecks(list(photos.values()), others), strict=True))
    for are_rechecks in (False, True):  # those come last, since the other answers may settle the game
        for number, photo in photos.items():
            sheet, place = sheets[number]
            for doubt in photo.doubts + (photo.impossible if is_saving else []):
                if (doubt.place in photo.rechecks) == are_rechecks:
                    asker.ask(_question(sheet.name, place, photo, doubt))
    return [photos[number].onto(sheet) if number in photos else sheet for number, (sheet, _) in enumerate(sheets)]


def _answered(picture: Pictured, place: Hashable, game: Game | None, asker: Asker) -> "PhotoSheet":
    name, photo = picture
    if game and (known := find_person(name, game.names)):
        photo = photo.beside(game.named(known).sheet)
    # An answer holds whichever game the sheet turns out to be of.
    typed = {key.about: words for key, words in asker.answers.items() if key.kind == "cell"}
    answers = {}
    for cell in photo.readings:
        if (words := typed.get((place, cell.key, cell.column))) is not None:
            answers[cell] = _question(name, place, photo, Doubt(cell, photo.values[cell], [])).read(words)
    return photo.answered(answers)


def _question(name: str, place: Hashable, photo: "PhotoSheet", doubt: Doubt) -> Question:
    cell, value, others, why, is_unseen = doubt
    read, *rivals = ("open" if each is None else str(each) for each in (value, *others))
    rest = f", and may be {listed(rivals, 'or')}" if rivals else ", which is not sure"
    problem = Problem("notice", "doubt", f"{name}, {cell.label}: read as {read}{rest}. {why}".strip(), photo.file)
    key, crop = Key("cell", (place, cell.key, cell.column)), (photo, photo.box(cell))
    if is_unseen:
        message = f"{name}, {cell.label}: glare, a shadow or something else hides it, so it could hold anything."
        problem = problem._replace(code="unseen", message=message)
        return Question(key, Risk.PLAYERS, problem, "What does the paper say?", value, crop=crop)
    return Question(key, Risk.SCORE, problem, "What does it say?", value, "", read, crop=crop, offered=rivals)


def proof_question() -> Question:
    """Offer a look at the proof before saving. A front end that is answered yes shows it."""
    words = "Look over what was read, beside the pencil, before it is saved? (y/n)"
    return Question(Key("proof"), Risk.SLIGHT, Problem("notice", "proof", ""), words, False, "", "n", YES_OR_NO)


def cell_question(picture: Pictured, cell: Place, place: Hashable) -> Question:
    """Give the question whose answer overrides any cell, in doubt or not."""
    doubt = next((each for each in picture.photo.doubts if each.place == cell), None)
    question = _question(picture.name, place, picture.photo, doubt or Doubt(cell, picture.photo.values[cell], []))
    problem = question.problem if doubt else question.problem._replace(message=f"{picture.name}, {cell.label}")
    return question._replace(problem=problem)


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


def proof_path(typed: Path) -> Path:
    """Refuse a name that is of no proof's format, or that any file but an earlier proof has."""
    out = output_path(typed, force=True)
    if out.suffix.lower() not in PROOF_SUFFIXES:
        raise UnreadableError(f"End the name {out.name} with {listed(PROOF_SUFFIXES, 'or')} to choose its format.")
    if not out.parent.is_dir():
        raise SaveError(f"The folder of {out} does not exist. Make the folder, and try again.")
    if out.exists() and (old := read_bytes(out, PICTURE_BYTES)) and not is_proof(old):
        raise SaveError(f"{out} already exists, and is not an earlier proof. Choose another name.")
    return out


def write_proof(pictures: Sequence[Pictured], out: Path) -> None:
    from companion.sheets.photo.proof import draw_proof

    save(out, draw_proof(pictures, as_pdf=out.suffix.lower() == ".pdf"))
