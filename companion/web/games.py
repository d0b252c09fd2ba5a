"""Around the game: choosing and starting one, downloads, and the code for phones."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import segno
from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.record import folder
from companion.record.history.games import read_history
from companion.rules.errors import CompanionError
from companion.rules.shape import MAX_COLUMNS
from companion.sheets.write.export import Options
from companion.table import starting
from companion.table.guide import DOCS, guide_html
from companion.table.people import slips
from companion.table.printing import write_blank, write_game
from companion.table.record_book.book import open_book
from companion.table.record_book.files import write_book
from companion.table.shared_game import tag_of, tagged
from companion.web.site import IF_NO_PHONE, NO_NETWORK, site

routes = Blueprint("games", __name__)


@routes.get("/games")
def page(**shown: Any) -> str:
    history, usual = read_history(), folder.default_rules().columns
    return render_template(
        "games.html",
        tag=site().table.tag,
        tag_of=tag_of,
        under_way=starting.games_under_way(history),
        finished=[game for game in reversed(history.counted) if game.is_over],
        damaged=history.damaged.values(),
        last=starting.latest(history),
        lengths=dict.fromkeys((usual, MAX_COLUMNS, starting.SHORT_GAME)),
        **shown,
    )


@routes.post("/choose")
def choose() -> ResponseReturnValue:
    site().table.switch(lambda: tagged(request.form["game"]))
    return redirect(url_for("play.show"), 303)


@routes.post("/rematch")
def rematch() -> ResponseReturnValue:
    site().table.switch(lambda: starting.rematch_of(tagged(request.form["game"]).path), request.form["tag"])
    return redirect(url_for("play.show"), 303)


@routes.post("/start")
def start() -> ResponseReturnValue:
    names = starting.read_names(request.form.get("meant") or request.form["names"])
    if "meant" not in request.form and (meant := slips(names, read_history().people)):
        return page(slips=meant, meant=", ".join(meant.get(name, name) for name in names))
    settings = [("columns", request.form["columns"])]
    site().table.switch(lambda: starting.start_game(names, settings, None), request.form["tag"])
    return redirect(url_for("play.show"), 303)


@routes.errorhandler(CompanionError)
def refuse(error: CompanionError) -> str:
    return page(refusal=[str(error)])


@routes.get("/downloads")
def downloads() -> str:
    history, tag = read_history(), site().table.tag
    game = next((each for each in history.games if tag_of(each.path) == tag), None)
    has_book = any(each.is_over for each in history.counted)
    return render_template("downloads.html", game=game, tag=tag, has_book=has_book, short=starting.SHORT_GAME)


@routes.get("/<any(sheets, blanks, records):what>.<any(pdf, xlsx, xls):ending>")
def download(what: str, ending: str) -> ResponseReturnValue:
    options = Options("a4" if request.args.get("paper") == "a4" else "letter")
    with TemporaryDirectory() as scratch:
        out = Path(scratch, f"{what}.{ending}")
        if what == "sheets":
            file = tagged(request.args["game"])
            name = file.path.stem
            write_game(out, file, None, options)
        elif what == "blanks":
            name, settings = "Blank sheets", [("columns", each) for each in request.args.getlist("columns")]
            write_blank(out, [], settings, options._replace(with_rules=ending == "pdf"))
        else:
            name = "Record book"
            write_book(open_book(read_history()), out, options.paper, False)
        return send_file(BytesIO(out.read_bytes()), as_attachment=True, download_name=f"{name}.{ending}")


@routes.get("/guide")
def guide() -> str:
    return render_template("guide.html", guide=guide_html())


@routes.get("/images/<any(menu, terminal, phones, photo):name>.png")
def picture(name: str) -> ResponseReturnValue:
    return send_file(DOCS / "images" / f"{name}.png")


@routes.get("/phones")
def phones() -> str:
    codes = {url: segno.make(url).svg_inline(omitsize=True, border=4, light="#fff") for url in site().phone_urls}
    trouble = NO_NETWORK if site().is_for_phones else ""
    return render_template("phones.html", codes=codes, no_network=trouble, advice=IF_NO_PHONE)


@routes.post("/new-key")
def new_key() -> ResponseReturnValue:
    site().address.replace_key()
    return redirect(f"/{site().address.key}/phones", 303)
