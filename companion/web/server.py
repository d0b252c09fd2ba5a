"""Listening: on loopback, and for phones on the home network too once they are let in."""

import logging
import socket
from concurrent.futures import Future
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
from companion.web.awake import Wakefulness
from companion.web.site import Site

_USUAL_PORT = 6363
_EVERY_ADDRESS = ""


class Server:
    """It listens as soon as it is made, and answers once it is run."""

    def __init__(self, game: str | None, phones: bool, port: int | None, new_key: bool) -> None:
        table, address = Table(game), Address.kept()
        if game:
            table.session.file.reload()  # a game that can't be opened is refused before anything listens
        self._listener = _listen(_EVERY_ADDRESS if phones else LOOPBACK, port, address.port or _USUAL_PORT)
        self.site = Site(SharedGame(), address, self._listener.getsockname()[1], phones)
        self.site.let_phones_in = self._listen_everywhere
        self.site.note_phone_at_play = Wakefulness(self.site.tell).extend
        address.port = port or address.port or self.site.port  # a port that is taken today may be free again tomorrow
        if new_key:
            address.replace_key()
        else:
            address.keep()
        if game:
            play(table)
        self._channels: dict[int, Any] = {}
        self._waitress: Any = None

    def run(self) -> None:
        """Answer requests until Ctrl-C."""
        logging.getLogger("waitress").setLevel(logging.ERROR)
        limits: dict[str, Any] = {"threads": 12, "max_request_body_size": 2 * FILE_BYTES}
        self._waitress = create_server(make_app(self.site), self._channels, sockets=[self._listener], **limits)
        self._waitress.run()
        close_all(self._channels)

    def _listen_everywhere(self) -> None:
        """Take the same port on every address. That is done on the thread that listens, between two of its looks."""
        host: Future[str] = Future()
        self._waitress.trigger.pull_trigger(lambda: host.set_result(self._swap_listener()))
        if host.result(timeout=10) == LOOPBACK:
            raise CompanionError("Another program has this port on the network. Close this window, and start again.")

    def _swap_listener(self) -> str:
        self._waitress.del_channel()
        self._listener.close()
        host = _EVERY_ADDRESS
        try:
            self._listener = socket.create_server((host, self.site.port))
        except OSError:
            host = LOOPBACK
            self._listener = socket.create_server((host, self.site.port))
        self._listener.setblocking(False)
        self._waitress.set_socket(self._listener)
        return host


def _listen(host: str, port: int | None, usual: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, usual))
    try:
        return socket.create_server((host, port or 0))
    except OSError:
        remedy = Remedy("Stop that, or take any free port with {}.", "port", ("0",))
        raise CompanionError(f"Port {port} is taken by another program, or is not allowed.", remedy=remedy) from None
