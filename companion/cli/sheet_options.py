"""Flags that say how to take sheets. Each is an answer given beforehand."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.rules.errors import UnreadableError
from companion.table.intake.drawing import proof_path
from companion.table.intake.position import OPTIONS
from companion.table.intake.questions import Answers, Key

PlayerOption = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="Whose each sheet is, in order; or who the players in a table are."),
]
DateOption = Annotated[
    str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="When it was played. A month or a year will do.")
]
OneGameOption = Annotated[
    Literal["yes", "no"] | None,
    typer.Option(
        help="Whether what may be one game is one. If it is nearly a game that is here, the new one is right."
    ),
]
RolesOption = Annotated[
    str | None,
    typer.Option("--roles", metavar="ROLES", help='What a table\'s columns are, as in "B=nothing, C=total".'),
]
NextOption = Annotated[str | None, typer.Option("--next", metavar="NAME", help="Whose turn it is.")]
OwedOption = Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Rolls that a player owes.")]
PlayedOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME=N", help="Extra rounds that a player has played.")
]
FreshOption = Annotated[bool, typer.Option("--fresh", help="Forget what was typed before an interruption.")]
ProofOption = Annotated[
    Path | None,
    typer.Option(
        "--proof",
        metavar="OUT",
        help="Draw what was read on each picture, as .png or .pdf.",
        callback=lambda typed: typed and proof_path(typed),
    ),
]


def answers_of(
    next_player: str | None = None,
    owed: list[str] | None = None,
    played: list[str] | None = None,
    one_game: str | None = None,
    rules_from: str | None = None,
    roles: str | None = None,
) -> Answers:
    answers = {Key("next"): next_player, Key("rules"): rules_from, Key("columns"): roles}
    answers |= dict.fromkeys(map(Key, ("together", "same game", "catch up")), one_game)
    if one_game == "yes":
        answers |= {Key("right"): "new", Key("dispute"): "paper"}
    by_player: dict[str, list[str] | None] = {"owed": owed, "played": played}
    for kind, typed in by_player.items():
        for name, _, number in (pair.rpartition("=") for pair in typed or ()):
            if not name or not number.strip():
                raise UnreadableError(f"Write it as --{' '.join(OPTIONS[kind])}.")
            answers[Key(kind, name)] = number
    return {key: typed for key, typed in answers.items() if typed}
