"""Running the page from this window. Flask is imported only once it runs."""

from contextlib import suppress
from typing import TYPE_CHECKING

from companion.cli.output import console, say, text, warn

if TYPE_CHECKING:
    from companion.web.site import Site

_PATIENCE = 60  # seconds to wait for the first phone


def serve_page(
    game: str | None = None, phones: bool = False, port: int | None = None, no_open: bool = False, new_key: bool = False
) -> None:
    import webbrowser
    from threading import Thread, Timer

    from companion.web.server import open_site

    site, serve = open_site(game, phones, port, new_key)
    reminder = Timer(_PATIENCE, _remind, [site])
    with suppress(KeyboardInterrupt):
        say(text(f"The game is at {site.url()}"))
        if port is None and site.port != site.address.port:
            warn(f"Port {site.address.port} is taken, perhaps by another window of ours, so bookmarks lead there.")
        if phones:
            _invite(site)
            reminder.start()
        say("Keep this window open while you play. Ctrl-C stops the page.")
        if not no_open:  # some systems wait here until the browser is closed
            Thread(target=webbrowser.open, args=[site.url() + "phones" * phones], daemon=True).start()
        serve()
    reminder.cancel()
    say("The page is closed. Every turn is saved.")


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
