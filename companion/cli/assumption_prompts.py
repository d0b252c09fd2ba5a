"""Asking what no grid shows: whose turn it is, the rolls owed, and the extra rounds played."""

from typing import Annotated

import typer

from companion.cli import questions
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.words import count
from companion.sheets.check.infer_game import Assumption, Told
from companion.table.importing import with_answer

NextOption = Annotated[str | None, typer.Option("--next", metavar="NAME", help="Whose turn it is.")]
OwedOption = Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Rolls that a player owes.")]
PlayedOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME=N", help="Extra rounds that a player has played.")
]


def ask_about(game: Game, told: Told, assumption: Assumption) -> Told:
    """Ask in place of an assumption, and add the answer to what was told. A bad answer adds nothing."""
    try:
        return with_answer(game, told, assumption, _ask(game, assumption))
    except CompanionError as error:
        questions.refuse(error)
        return told


def _ask(game: Game, assumption: Assumption) -> str:
    player = game.players[assumption.seat]
    if assumption.about == "next":
        return questions.ask("Whose turn is it?", player.name)
    if assumption.about == "owed":
        return questions.ask(f"How many rolls does {player.name} owe from the last turn?", "0")
    earned = count(player.earned, "extra round")
    return questions.ask(f"{player.name} earned {earned}. How many were played?", str(player.played))
