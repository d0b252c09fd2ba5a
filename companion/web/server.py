"""Listening: on loopback, or for phones on the home network too."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from waitress.server import create_server
from waitress.wasyncore import close_all

from companion.rules.errors import CompanionError, Remedy
from companion.table.jobs.starting import play
from companion.table.shared_game import SharedGame
from companion.table.table import Table
from companion.table.uploads import FILE_BYTES
from companion.web.address import LOOPBACK, Address
from companion.web.app import make_app
from companion.web.site import Site

_USUAL_PORT = 6363


def open_site(game: str | None, phones: bool, port: int | None, new_key: bool) -> tuple[Site, Callable[[], None]]:
    """Start listening. Gives the site, and what answers its requests until Ctrl-C."""
    table, address = Table(game), Address.kept()
    if game:
        table.session.file.reload()  # a game that can't be opened is refused before anything listens
    listener = _listen("" if phones else LOOPBACK, port, address.port or _USUAL_PORT)
    site = Site(SharedGame(), address, listener.getsockname()[1], phones)
    address.port = port or address.port or site.port  # a port that is taken today may be free again tomorrow
    address.replace_key() if new_key else address.keep()
    if game:
        play(table)
    logging.getLogger("waitress").setLevel(logging.ERROR)

    def serve() -> None:
        channels: dict[int, Any] = {}
        limits: dict[str, Any] = {"threads": 12, "max_request_body_size": 2 * FILE_BYTES}
        create_server(make_app(site), channels, sockets=[listener], **limits).run()
        close_all(channels)  # the menu goes on, and may open the page again

    return site, serve


def _listen(host: str, port: int | None, usual: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, usual))
    try:
        return socket.create_server((host, port or 0))
    except OSError:
        remedy = Remedy("Stop that, or take any free port with {}.", "port", ("0",))
        raise CompanionError(f"Port {port} is taken by another program, or is not allowed.", remedy=remedy) from None
