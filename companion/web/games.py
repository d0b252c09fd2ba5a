"""Around the game: the list of games, looking at one, downloads, the guide, and the code for phones."""

from typing import Any

import segno
from flask import Blueprint, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from companion.table.conversation import Conversation
from companion.table.guide import DOCS, guide_html
from companion.table.jobs import printing, record_book, starting
from companion.table.jobs.catalogue import GAME_JOBS
from companion.table.jobs.fields import SHORT_GAME
from companion.table.jobs.games import one_game, shelf
from companion.web.jobs import as_download, open_reply
from companion.web.site import IF_NO_PHONE, NO_NETWORK, site

routes = Blueprint("games", __name__)


@routes.get("/games")
def page(**shown: Any) -> str:
    new_game = starting.ask_for_new_game(site().table_for(None))
    talk = site().talks.add(Conversation(new_game))
    return render_template("games.html", tag=site().game.tag, shelf=shelf(), new_game=new_game, talk=talk, **shown)


@routes.get("/games/<tag>")
def look(tag: str) -> ResponseReturnValue:
    """Show any game, and leave the table as it is."""
    return open_reply(one_game(site().table_for(tag), GAME_JOBS))


@routes.post("/noted")
def noted() -> ResponseReturnValue:
    site().forget_notices()
    return redirect(url_for("play.show"), 303)


@routes.get("/downloads")
def downloads() -> str:
    games = shelf()
    game = games.on_table.game if games.on_table else None
    has_book = bool(games.finished)
    return render_template("downloads.html", game=game, tag=site().game.tag, has_book=has_book, short=SHORT_GAME)


@routes.get("/<any(sheets, blanks, records):what>.<any(pdf, xlsx, xls):ending>")
def download(what: str, ending: str) -> ResponseReturnValue:
    form = printing.Form(f"{what}.{ending}", "a4" if request.args.get("paper") == "a4" else "letter")
    if what == "sheets":
        return as_download(printing.game_sheets(site().table_for(request.args["game"]), form))
    if what == "blanks":
        settings = [("columns", columns) for columns in request.args.getlist("columns")]
        return as_download(printing.blank_sheets(form._replace(with_rules=ending == "pdf"), (), settings))
    return as_download(record_book.book_file(form))


@routes.get("/guide")
def guide() -> str:
    return render_template("guide.html", guide=guide_html())


@routes.get("/images/<name>.png")
def picture(name: str) -> ResponseReturnValue:
    return send_from_directory(DOCS / "images", f"{name}.png")


@routes.get("/phones")
def phones() -> str:
    codes = {url: segno.make(url).svg_inline(omitsize=True, border=4, light="#fff") for url in site().phone_urls}
    return render_template("phones.html", codes=codes, no_network=NO_NETWORK, advice=IF_NO_PHONE)


@routes.post("/phones")
def let_phones_in() -> ResponseReturnValue:
    if not site().is_for_phones:
        site().let_phones_in()
        site().is_for_phones = True
    return redirect(url_for(".phones"), 303)


@routes.post("/new-key")
def new_key() -> ResponseReturnValue:
    site().address.replace_key()
    return redirect(f"/{site().address.key}/phones", 303)
