"""Pictures on the page: the pieces that questions are about, each straightened sheet, and tapping a cell or a row."""

import zlib

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError
from companion.table.intake import rereading
from companion.table.intake.designs import questions_about_rows
from companion.table.intake.drawing import draw_crop, draw_sheet
from companion.table.intake.entries import Entry
from companion.table.intake.pictures import Pictured, question_about_cell
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Question
from companion.table.uploads import Pile
from companion.web.paper import draw, take_step, typed_answer
from companion.web.site import site

routes = Blueprint("pictures", __name__, url_prefix="/paper")
routes.add_app_template_global(questions_about_rows)
_CROP_WIDTH = 360


@routes.post("/<tag>/cell")
def cell(tag: str) -> ResponseReturnValue:
    return take_step(tag, _tap_or_answer)


def _tap_or_answer(pile: Pile, shown: Plan) -> str:
    """Open the dialog for a cell or a row's label, or take its answer. It stays open if that is refused."""
    question = _question(shown, request.form["cell"])
    if "choice" not in request.form and "answer" not in request.form:
        return draw(pile, shown, tapped=question)
    try:
        return draw(pile, pile.answer(question, typed_answer()))
    except CompanionError as error:
        return draw(pile, shown, tapped=question, slip=[str(error)])


@routes.post("/<tag>/rows")
def rows(tag: str) -> ResponseReturnValue:
    return take_step(tag, lambda pile, shown: draw(pile, pile.accept(questions_about_rows(shown.questions))))


@routes.post("/<tag>/design")
def design(tag: str) -> ResponseReturnValue:
    return take_step(tag, _forget_design)


def _forget_design(pile: Pile, shown: Plan) -> str:
    _, picture = _picture_numbered(shown, *request.form["forget"].partition(" ")[::2])
    rereading.forget_design(pile.desk, shown, picture)
    return draw(pile, pile.plan())


@routes.get("/<tag>/<int:version>/crop.png")
def crop(tag: str, version: int) -> Response:
    photo, box = _question(site().piles.named(tag).as_shown(str(version)), request.args["cell"]).crop or abort(404)
    return Response(draw_crop(photo, box, _CROP_WIDTH), mimetype="image/png")


@routes.get("/<tag>/<game>/<picture>/sheet.jpg")
def sheet(tag: str, game: str, picture: str) -> Response:
    _, (_, photo) = _picture_numbered(site().piles.named(tag).shown or abort(404), game, picture)
    return Response(draw_sheet(photo), mimetype="image/jpeg")


@routes.app_template_global()
def picture_mark(picture: Pictured) -> int:
    """Tell a sheet's picture from any that had its place before, so that a screen asks for it again."""
    return zlib.crc32(picture.photo.geometry.jpeg)


def _picture_numbered(shown: Plan, game: str, number: str) -> tuple[Entry, Pictured]:
    try:
        entry = shown.entries[int(game)]
        return entry, entry.pictures[int(number)]
    except (ValueError, IndexError):
        abort(404)


def _question(shown: Plan, cell: str) -> Question:
    """Give an open question by its number, or the one about a tapped cell by those of its game, picture and place."""
    try:
        if " " not in cell:
            return shown.questions[int(cell or 0)]
        game, number, place = cell.split()
        entry, picture = _picture_numbered(shown, game, number)
        assert entry.judged
        return question_about_cell(picture, entry.judged.places[picture.photo], [*picture.photo.values][int(place)])
    except (ValueError, IndexError):
        abort(404)
