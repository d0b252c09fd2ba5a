"""The Flask app, behind its key."""

import os
from collections.abc import Iterable
from pathlib import PurePath
from secrets import compare_digest
from typing import Any

from flask import Flask, Request, Response, render_template, request
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_options_header

from companion.rules import standing, words
from companion.rules.errors import CompanionError
from companion.table.jobs.catalogue import JOBS
from companion.table.shared_game import tag_of
from companion.table.uploads import FILE_BYTES, TOO_BIG
from companion.table.wording import record_book, turns
from companion.web import charts, corners, games, jobs, paper, pictures, play
from companion.web.address import LOOPBACK
from companion.web.sheets import still_sheet_html
from companion.web.site import Site, is_from_laptop
from companion.web.site import site as current_site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
#: Stated, since Python asks the Windows registry, where another program may have called a script plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
    ".xls": "application/vnd.ms-excel",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}
_NO_KEY = "This address does not open the game. Scan the code on the laptop again, or use the address that it shows."


def make_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = site
    app.config |= {"MAX_CONTENT_LENGTH": FILE_BYTES + 100_000}
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    shown = {"standing": standing, "turns": turns, "book": record_book, "words": words}
    app.jinja_env.globals |= shown | {"most_bytes": FILE_BYTES, "too_big": TOO_BIG}
    app.jinja_env.globals |= {"site": current_site, "jobs": JOBS, "tag_of": tag_of, "kind_of": _kind_of}
    app.jinja_env.globals["is_from_laptop"] = is_from_laptop
    app.jinja_env.globals |= {"plot": charts.plot, "still_sheet_html": still_sheet_html}
    for routes in (play, games, jobs, paper, pictures, corners):
        app.register_blueprint(routes.routes)
    app.register_error_handler(Exception, _trouble)
    app.before_request(_note_phone)
    app.after_request(_with_headers)
    app.after_request(_with_type)
    routed = app.wsgi_app

    def guarded(environ: dict[str, Any], start: Any) -> Iterable[bytes]:
        """Let a request in only with the key, which is the first step of every path. There is no cookie to borrow."""
        asked, key = Request(environ, shallow=True), site.address.key
        given, slash, rest = environ["PATH_INFO"][1:].partition("/")
        is_ours = asked.origin in (None, f"http://{environ.get('HTTP_HOST')}")
        if not compare_digest(given.encode("utf-8"), key.encode("ascii")) or not is_ours:
            return _with_headers(Response(_NO_KEY, 403, mimetype="text/plain"))(environ, start)
        site.has_seen_a_phone |= asked.remote_addr != LOOPBACK
        return routed(environ | {"SCRIPT_NAME": f"/{key}", "PATH_INFO": slash + rest}, start)

    app.wsgi_app = guarded  # type: ignore[method-assign,assignment]
    return app


def _kind_of(reply_or_block: object) -> str:
    return type(reply_or_block).__name__


def _note_phone() -> None:
    if request.blueprint == play.routes.name and not is_from_laptop():
        current_site().note_phone_at_play()


def _with_type(response: Response) -> Response:
    """Give a file that is sent its type, by the ending of its name."""
    name = parse_options_header(response.headers.get("Content-Disposition"))[1].get("filename")
    if name:
        response.mimetype = _TYPES.get(PurePath(name).suffix.lower(), "application/octet-stream")
    return response


def _with_headers(response: Response) -> Response:
    if response.status_code != 204:  # which is all that an idle phone gets
        response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _trouble(error: Exception) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        status = error.code or 400
        message = TOO_BIG if status == 413 else "There is no such page."
    elif isinstance(error, CompanionError):
        status, message = 422, str(error)
    elif os.environ.get("COMPANION_DEBUG"):
        raise error
    else:
        status, message = (
            500,
            f"Something unexpected went wrong ({type(error).__name__}). Every confirmed entry is saved.",
        )
    return render_template("trouble.html", refusal=[message]), status
