"""Any job, on the page: begin it, draw its reply, and pass on what is tapped. The steps so far stay on the laptop."""

from io import BytesIO
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError
from companion.table.conversation import Conversation, OvertakenError, Step
from companion.table.jobs.catalogue import GAME_JOBS, JOBS, MAIN_JOBS
from companion.table.jobs.games import shelf
from companion.table.replies import Ask, File, Offer, ReadIn, Reply, Seated
from companion.table.shared_game import tag_of
from companion.web.site import site

routes = Blueprint("jobs", __name__)


@routes.get("/more")
def more() -> str:
    games = shelf()
    on_table = games.on_table
    of_game = [job for job in GAME_JOBS if job.begin and job.name != "play" and on_table and job.suits(on_table.game)]
    main = [job for job in MAIN_JOBS if games.has_use_for(job)]
    tag = on_table and tag_of(on_table.game.path)
    return render_template("more.html", on_table=on_table, tag=tag, game_jobs=of_game, main_jobs=main)


@routes.route("/do/<name>", methods=["GET", "POST"])
def begin(name: str) -> ResponseReturnValue:
    """Begin a job. One that changes something at once takes a form, which names the game that was on the table."""
    job = JOBS.get(name)
    if not job or not job.begin or job.acts_at_once != (request.method == "POST"):
        abort(404)
    table = site().table_for(request.values.get("game"))
    if not job.acts_at_once:
        return open_reply(job.begin(table))
    with site().game.unchanged_since(request.form["tag"]):
        return open_reply(job.begin(table))


def open_reply(reply: Reply) -> ResponseReturnValue:
    """Show a job's first reply. After a form, that is at an address of its own, so that a reload repeats nothing."""
    conversation = Conversation(reply)
    tag = site().talks.add(conversation)
    return _draw(tag, conversation.latest) if request.method == "GET" else _go_to(tag, conversation.latest)


@routes.get("/talk/<tag>/<int:number>")
def show(tag: str, number: int) -> str:
    with site().talks.holding(tag) as conversation:
        try:
            return _draw(tag, conversation.step(number))
        except OvertakenError:
            return _draw(tag, conversation.latest)


@routes.post("/talk/<tag>/<int:number>")
def answer(tag: str, number: int) -> ResponseReturnValue:
    with site().talks.holding(tag) as conversation:
        try:
            step = conversation.step(number)
        except OvertakenError:
            return _go_to(tag, conversation.latest)
        try:
            return _go_to(tag, _next_step(conversation, step))
        except CompanionError as error:
            return _draw(tag, _form_of(step) or step, refusal=[str(error)], typed=_typed(step))


def _next_step(conversation: Conversation, step: Step) -> Step:
    if "link" in request.form:
        return conversation.follow(step, request.form.get("link", -1, type=int))
    form, typed = _form_of(step), _typed(step)
    if form and (form is step or typed != _last_answers(step)):  # answers that were edited under a doubt are new ones
        return conversation.answer(form, typed, request.form.get("button", ""))
    return conversation.agree(step, request.form.get("agreed") == "yes")


def _form_of(step: Step) -> Step | None:
    """Give the step whose fields are on the page: this one, or the one whose answers it doubts."""
    if isinstance(step.reply, Offer) and step.reply.is_a_doubt and step.before:
        return _form_of(step.before)
    return step if isinstance(step.reply, Ask) else None


def _last_answers(step: Step) -> list[str]:
    return _last_answers(step.before) if step.before and not step.typed else list(step.typed)


def _typed(step: Step) -> list[str]:
    form = _form_of(step)
    fields = form.reply.fields if form and isinstance(form.reply, Ask) else ()
    return [request.form.get(f"field-{place}", "") for place in range(len(fields))]


@routes.get("/talk/<tag>/<int:number>/file")
def download(tag: str, number: int) -> ResponseReturnValue:
    with site().talks.holding(tag) as conversation:
        file = conversation.step(number).reply
    return as_download(file) if isinstance(file, File) else abort(404)


def as_download(file: File) -> ResponseReturnValue:
    return send_file(BytesIO(file.data), as_attachment=True, download_name=file.name)


@routes.get("/progress")
def progress() -> ResponseReturnValue:
    label, share = site().progress
    return {"label": label, "share": share}


def _go_to(tag: str, step: Step) -> ResponseReturnValue:
    if isinstance(step.reply, Seated):
        return redirect(url_for("play.show"), 303)
    if isinstance(step.reply, ReadIn):
        with site().piles.working_on(None, step.reply.desk) as pile:
            return redirect(url_for("paper.show", tag=pile.tag), 303)
    return redirect(url_for("jobs.show", tag=tag, number=step.number), 303)


def _draw(tag: str, step: Step, **shown: Any) -> str:
    form = _form_of(step)
    if form and form is not step:
        shown.setdefault("typed", _last_answers(step))
    return render_template("job.html", talk=tag, step=step, form=form and form.reply, **shown)
