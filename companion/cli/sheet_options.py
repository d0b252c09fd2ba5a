"""Flags that say how to take the sheets in a file."""

from typing import Annotated

import typer

from companion.record.days import read_day

PlayerOption = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="Whose sheet it is. Repeat it to name each sheet in order."),
]
DateOption = Annotated[
    str | None,
    typer.Option(
        "--date",
        metavar="YYYY-MM-DD",
        help="When it was played. A month or a year will do.",
        callback=lambda typed: None if typed is None else read_day(typed),
    ),
]
