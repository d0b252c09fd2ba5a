"""The page on which four corners are dragged onto a picture's scores."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.shape import MAX_COLUMNS
from companion.table.intake import rereading
from companion.table.uploads import Pile
from companion.web.site import site

routes = Blueprint("corners", __name__, url_prefix="/paper")
routes.add_app_template_global(rereading.find_pictures_to_mark)
_FIRST_PLACES = ((0.3, 0.25), (0.8, 0.25), (0.8, 0.75), (0.3, 0.75))


@routes.get("/<tag>/corners/<int(min=1):page>")
def show(tag: str, page: int) -> str:
    with site().piles.working_on(tag) as pile:
        return _draw(pile, page)


@routes.post("/<tag>/corners/<int(min=1):page>")
def mark(tag: str, page: int) -> ResponseReturnValue:
    with site().piles.working_on(tag) as pile:
        if pile.is_saved:
            raise UnreadableError("That game has been saved. To read its picture again, send it again.")
        document, form = rereading.find_picture(pile.desk, request.args["file"]), request.form
        typed = None if "unmark" in form else " ".join([form["columns"], *form.getlist("corner")])
        try:
            rereading.mark_corners(pile.desk, pile.shown, document, page, typed)
        except CompanionError as error:
            return _draw(pile, page, [str(error)])
        pile.plan()
    return redirect(url_for("paper.show", tag=tag), 303)


@routes.get("/<tag>/corners/<int(min=1):page>.jpg")
def picture(tag: str, page: int) -> Response:
    document = rereading.find_picture(site().piles.named(tag).desk, request.args["file"])
    return Response(rereading.draw_page(document, page), mimetype="image/jpeg")


def _draw(pile: Pile, page: int, refusal: list[str] | None = None) -> str:
    document = rereading.find_picture(pile.desk, request.args["file"])
    marked = document.corners.get(page)
    points, columns = marked or (_FIRST_PLACES, pile.desk.options.rules_in_force().given().columns)
    return render_template(
        "corners.html",
        pile=pile,
        document=document,
        page=page,
        pages=rereading.count_pages(document),
        is_marked=bool(marked),
        corners=request.form.getlist("corner") or [f"{x} {y}" for x, y in points],
        columns=request.form.get("columns", columns, type=int),
        most_columns=MAX_COLUMNS,
        refusal=refusal,
    )
