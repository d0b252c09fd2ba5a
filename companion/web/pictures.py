"""Pictures on the page: the pieces that questions are about, each straightened sheet, and tapping a cell or a row."""

from io import BytesIO
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError
from companion.table.intake.designs import questions_about_rows
from companion.table.intake.pictures import question_about_cell
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Question
from companion.table.uploads import Pile
from companion.web.paper import draw, take_step, typed_answer
from companion.web.site import site

if TYPE_CHECKING:
    from PIL.Image import Image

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


@routes.get("/<tag>/<int:version>/crop.png")
def crop(tag: str, version: int) -> Response:
    import numpy as np
    from PIL import Image

    photo, box = _question(site().piles.named(tag).as_shown(str(version)), request.args["cell"]).crop or abort(404)
    levels = photo.close_up(box, _CROP_WIDTH, round(_CROP_WIDTH * box.height / box.width))
    return _picture(Image.fromarray(np.array(levels, np.uint8)), "png")


@routes.get("/<tag>/<int:game>/<int:picture>/sheet.jpg")
def sheet(tag: str, game: int, picture: int) -> Response:
    from PIL import Image

    shown = site().piles.named(tag).shown or abort(404)
    try:
        page = Image.fromarray(shown.entries[game].pictures[picture].photo.image)
    except IndexError:
        abort(404)
    page.thumbnail((1100, 1500))
    return _picture(page, "jpeg")


def _picture(image: "Image", kind: str) -> Response:
    image.save(data := BytesIO(), kind)
    return Response(data.getvalue(), mimetype=f"image/{kind}")


def _question(shown: Plan, cell: str) -> Question:
    """Give an open question by its number, or the one about a tapped cell by those of its game, picture and place."""
    try:
        if " " not in cell:
            return shown.questions[int(cell or 0)]
        game, number, place = map(int, cell.split())
        picture = shown.entries[game].pictures[number]
        return question_about_cell(shown.entries[game], picture, [*picture.photo.values][place])
    except (ValueError, IndexError):
        abort(404)
