"""Flags that say how to take the sheets in a file."""

from typing import Annotated

import typer

from companion.files.reading import known_encoding
from companion.record.days import read_day

PlayerOption = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="Whose sheet it is. Repeat it to name each sheet in order."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="How a text file was saved, such as mac-roman or windows-1250.",
        callback=lambda typed: None if typed is None else known_encoding(typed),
    ),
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
