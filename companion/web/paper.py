"""Photos and workbooks: the terminal's plan, one question to a page."""

from io import BytesIO
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.record.history import read_history
from companion.rules.errors import CompanionError
from companion.table import starting
from companion.table.intake import wording
from companion.table.intake.pictures import weight_of_doubts
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Question, Risk
from companion.table.paper_piles import Pile
from companion.table.shared_game import tag_of, tagged
from companion.web.site import site

if TYPE_CHECKING:
    from PIL.Image import Image

routes = Blueprint("paper", __name__, url_prefix="/paper")
_CROP_WIDTH = 360


@routes.post("")
def add() -> ResponseReturnValue:
    """Take and read a file. The page sends them one by one, and so can show how far it is."""
    with site().piles.working_on(request.form.get("pile")) as pile:
        for file in request.files.getlist("files") or abort(400):
            pile.add(file.filename or "", file.read())
    return {"pile": pile.tag, "page": url_for(".show", tag=pile.tag)}


@routes.get("/<tag>")
def show(tag: str) -> str:
    with site().piles.working_on(tag) as pile:
        return _page(pile, pile.plan())


@routes.post("/<tag>")
def act(tag: str) -> ResponseReturnValue:
    form = request.form
    with site().piles.working_on(tag) as pile:
        try:
            shown = pile.as_shown(form["version"])
            answer = form.get("choice", form.get("answer"))
            if "back" in form:
                pile.go_back()
            elif "leave-out" in form:
                pile.leave_out(form["leave-out"])
            elif "rules" in form:
                pile.use_rules([each.partition("=")[::2] for each in form["rules"].splitlines()])
            elif "catch-up" in form:
                pile.catch_up(tagged(form["catch-up"]).path)
            elif "save" in form:
                site().table.hold()
                pile.save(shown)
            elif answer is None:
                return _page(pile, shown, tapped=_question(shown, form["cell"]))
            else:
                pile.answer(_question(shown, form["cell"]), answer)
        except CompanionError as error:
            return _page(pile, pile.plan(), refusal=[str(error)])
        return _page(pile, pile.plan()) if pile.documents else redirect(url_for("play.show"), 303)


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
    """Give the question about a tapped cell, named by its numbers on the page; with none, the first that is open."""
    try:
        if not cell:
            return shown.questions[0]
        game, picture, place = map(int, cell.split())
        entry = shown.entries[game]
        return entry.cell_question(entry.pictures[picture], [*entry.pictures[picture].photo.values][place])
    except (ValueError, IndexError):
        abort(404)


def _buttons(question: Question) -> dict[str, str]:
    """Map each answer that can be tapped to its label. Of a choice's spellings, the longest is its word."""
    words = {value: key for key, value in sorted(question.choices.items(), key=lambda pair: len(pair[0]))}
    buttons = {key: value if isinstance(value, str) else key for value, key in words.items()}
    more = {"cell": [*question.offered, "0", "open"], "name": read_history().people[:6]}.get(question.key.kind, [])
    return buttons or {each: each for each in (question.suggestion, *more) if each}


def _page(pile: Pile, made: Plan, **shown: Any) -> str:
    return render_template(
        "paper.html",
        pile=pile,
        made=made,
        version=pile.version,
        wording=wording,
        score_risk=Risk.SCORE,
        weight_of_doubts=weight_of_doubts,
        buttons=_buttons,
        tag_of=tag_of,
        under_way=starting.games_under_way(read_history())[:3],
        **shown,
    )
