"""Photos and workbooks: the terminal's plan, one question to a page."""

from io import BytesIO
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.files.days import Day
from companion.rules.errors import CompanionError
from companion.table.intake import wording
from companion.table.intake.pictures import weight_of_doubts
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Question, Risk
from companion.table.jobs.games import shelf
from companion.table.shared_game import path_tagged
from companion.table.uploads import Pile
from companion.web.jobs import open_reply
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
            made = None
            if "back" in form:
                made = pile.go_back()
            elif "leave-out" in form:
                pile.leave_out(form["leave-out"])
            elif "rules" in form:
                made = pile.use_rules([each.partition("=")[::2] for each in form["rules"].splitlines()])
            elif "catch-up" in form:
                made = pile.catch_up(path_tagged(form["catch-up"]))
            elif "rows" in form:
                made = pile.accept(_about_rows(shown))
            elif "save" in form:
                pile.save(shown)
                if reply := pile.desk.bring_back_settings():
                    return open_reply(reply)
            elif answer is None:
                return _page(pile, shown, tapped=_question(shown, form["cell"]))
            else:
                made = pile.answer(_question(shown, form["cell"]), answer)
        except CompanionError as error:
            return _page(pile, pile.plan(), refusal=[str(error)])
        return _page(pile, made or pile.plan()) if pile.documents else redirect(url_for("play.show"), 303)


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
        game, picture, place = map(int, cell.split())
        entry = shown.entries[game]
        return entry.cell_question(entry.pictures[picture], [*entry.pictures[picture].photo.values][place])
    except (ValueError, IndexError):
        abort(404)


def _about_rows(made: Plan) -> list[Question]:
    """Give the questions about a new design's rows, which come first and are shown together."""
    return list(takewhile(lambda each: each.key.kind == "label", made.questions))


def _buttons(question: Question) -> list[tuple[str, str, bool]]:
    """Give each answer that can be tapped, its label, and whether it is the suggestion."""
    if not question.choices:
        more = {"cell": [*question.offered, "0", "open"], "name": shelf().people[:6]}.get(question.key.kind, [])
        answers = filter(None, dict.fromkeys((question.suggestion, *more)))
        return [(each, "Empty" if each == "open" else each, each == question.suggestion) for each in answers]
    buttons = {}
    for key, value in question.choices.items():  # a choice's whole word follows its letter, and replaces it
        label = value.in_words if isinstance(value, Day) else getattr(value, "label", key.title())
        buttons[value] = key, label, bool(question.suggestion) and value == question.read(question.suggestion)
    return list(buttons.values())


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
        about_rows=_about_rows(made),
        tag=site().game.tag,
        under_way=shelf().under_way[:3],
        **shown,
    )
