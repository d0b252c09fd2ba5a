"""The page."""

from typing import Annotated

import typer

from companion.cli.options import GameOption
from companion.cli.serving import serve_page


def web(
    game: GameOption = None,
    phones: Annotated[bool, typer.Option("--phones", help="Let phones on the home network in.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="By default, last time's. 0 takes any free one.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Don't open the browser.")] = False,
    new_key: Annotated[bool, typer.Option("--new-key", help="Change the address, and shut the old one out.")] = False,
) -> None:
    """Play in a browser, with each player's sheet on their own phone.

    Example: companion web --phones
    """
    serve_page(game, phones, port, no_open, new_key)
