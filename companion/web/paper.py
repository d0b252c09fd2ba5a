"""Files on their way in: the plan, one question to a page."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError
from companion.table.intake import showing
from companion.table.intake.plan import Plan
from companion.table.jobs.games import shelf
from companion.table.jobs.rules_brought import offer_friends_rules, take_settings
from companion.table.shared_game import path_tagged
from companion.table.uploads import Pile
from companion.web.jobs import open_reply
from companion.web.site import site

routes = Blueprint("paper", __name__, url_prefix="/paper")


@routes.post("")
def add() -> ResponseReturnValue:
    """Take and read a file. The page sends them one by one, and then says why any could not be sent."""
    with site().piles.working_on(request.form.get("pile")) as pile:
        for reason in request.form.getlist("left-out"):
            pile.note_left_out(reason)
        for file in request.files.getlist("files"):
            pile.add(file.filename or "", file.read())
        if not (request.files or "left-out" in request.form):
            abort(400)
    return {"pile": pile.tag, "page": url_for(".show", tag=pile.tag)}


@routes.get("/<tag>")
def show(tag: str) -> ResponseReturnValue:
    with site().piles.working_on(tag) as pile:
        if pile.desk.holds_only_friends_rules and (offer := offer_friends_rules(pile.desk)):
            return open_reply(offer)
        return draw(pile, pile.plan())


@routes.post("/<tag>")
def act(tag: str) -> ResponseReturnValue:
    return take_step(tag, _act)


def take_step(tag: str, step: Callable[[Pile, Plan], ResponseReturnValue]) -> ResponseReturnValue:
    """Do what was tapped, if it is for the plan that was last shown. A refusal is shown over the plan as it stands."""
    with site().piles.working_on(tag) as pile:
        try:
            return step(pile, pile.as_shown(request.form["version"]))
        except CompanionError as error:
            return draw(pile, pile.plan(), refusal=[str(error)])


def _act(pile: Pile, shown: Plan) -> ResponseReturnValue:
    form = request.form
    if "back" in form:
        return draw(pile, pile.go_back())
    if "leave-out" in form:
        pile.leave_out(form["leave-out"])
        return draw(pile, pile.plan()) if pile.documents else redirect(url_for("play.show"), 303)
    if "catch-up" in form:
        return draw(pile, pile.catch_up(path_tagged(form["catch-up"])))
    if "change" in form:
        return _change(pile, shown, form.get("change", -1, type=int))
    if "save" in form:
        pile.save(shown)
        return open_reply(reply) if (reply := take_settings(pile.desk)) else draw(pile, pile.plan())
    return draw(pile, pile.answer(next(iter(shown.questions), None) or abort(404), typed_answer(), "for-all" in form))


def typed_answer() -> str:
    form = request.form
    return form.get("choice") or form.get("answer") or ", ".join(form.getlist("role"))


def _change(pile: Pile, shown: Plan, game: int) -> str:
    """Open the form for a game's players and date, or take what was typed in it. It stays open if that is refused."""
    questions = shown.entries[game].changes if 0 <= game < len(shown.entries) else abort(404)
    typed = [request.form.get(f"field-{place}") for place in range(len(questions))]
    if None in typed:
        return draw(pile, shown, changing=game, typed=[question.suggestion for question in questions])
    try:
        return draw(pile, pile.change(shown, game, [words or "" for words in typed]))
    except CompanionError as error:
        return draw(pile, shown, changing=game, typed=typed, slip=[str(error)])


def draw(pile: Pile, made: Plan, **shown: Any) -> str:
    return render_template(
        "paper.html",
        pile=pile,
        made=made,
        version=pile.version,
        showing=showing,
        news=pile.take_news(),
        tag=site().game.tag,
        under_way=shelf().under_way[:3],
        **shown,
    )
