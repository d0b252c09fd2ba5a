"""Running the page from this window. Flask is imported only once it runs."""

from contextlib import suppress
from functools import cache
from threading import Thread, Timer
from typing import TYPE_CHECKING

from companion.cli.output import console, say, text, warn

if TYPE_CHECKING:
    from companion.web.server import Server
    from companion.web.site import Site

_PATIENCE = 60  # seconds to wait for the first phone


def serve_page(game: str | None, phones: bool, port: int | None, no_open: bool, new_key: bool) -> None:
    """Serve the page until Ctrl-C."""
    from companion.web.server import Server

    server = Server(game, phones, port, new_key)
    reminder = Timer(_PATIENCE, _remind, [server.site])
    with suppress(KeyboardInterrupt):
        _say_address(server.site, is_port_chosen=port is not None)
        if phones:
            _invite(server.site)
            reminder.start()
        say("Keep this window open while you play. Ctrl-C stops the page.")
        if not no_open:
            _open_browser(server.site.url() + ("phones" if phones else ""))
        server.run()
    reminder.cancel()
    say("The page is closed. Every turn is saved.")


def open_page() -> None:
    """Open the page in the browser. It is served for as long as this window is open, whatever else is done in it."""
    site = _server_behind().site
    _say_address(site, is_port_chosen=False)
    say("It opens in your browser. Keep this window open while you play.")
    _open_browser(site.url())


@cache
def _server_behind() -> "Server":
    from companion.web.server import Server

    server = Server(None, phones=False, port=None, new_key=False)
    Thread(target=server.run, daemon=True).start()
    return server


def _say_address(site: "Site", is_port_chosen: bool) -> None:
    say(text(f"The game is at {site.url()}"))
    if not is_port_chosen and site.port != site.address.port:
        warn(f"Port {site.address.port} is taken, perhaps by another window of ours, so bookmarks lead there.")


def _open_browser(url: str) -> None:
    import webbrowser

    Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some systems wait until the browser is closed


def _invite(site: "Site") -> None:
    import segno

    from companion.web.site import NO_NETWORK

    if not (urls := site.phone_urls):
        warn(NO_NETWORK)
        return
    rows = [list(row) for row in segno.make(urls[0], error="l").matrix_iter(border=2)]
    if console().encoding.startswith("utf"):  # dark on light, whatever the window's own colours are
        for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=False):
            blocks = (" \u2584\u2580\u2588"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
            say(text("".join(blocks), "black on bright_white"))
    say("On each phone, scan the code or open:", text("  " + "\n  or else ".join(urls)))


def _remind(site: "Site") -> None:
    from companion.web.site import IF_NO_PHONE

    if not site.has_seen_a_phone:
        warn("No phone has come yet.", *(f"  {line}" for line in IF_NO_PHONE))
