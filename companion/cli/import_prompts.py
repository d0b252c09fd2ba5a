"""Asking what sheets don't show, and then saving their game. `import` and `enter` both end here."""

from datetime import datetime
from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.output import complain, say, warn
from companion.cli.views.check import say_problems, say_result
from companion.record import folder
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.words import count
from companion.sheets.check.infer_game import Assumption, Told
from companion.table.importing import FLAGS, check_sound, save_imported, with_answer
from companion.table.sheet_check import Judged

NextOption = Annotated[str | None, typer.Option("--next", metavar="NAME", help="Whose turn it is.")]
OwedOption = Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Rolls that a player owes.")]
PlayedOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME=N", help="Extra rounds that a player has played.")
]
DateOption = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="When it was played.")
]


def ask_and_save(judged: Judged, told: Told, date: datetime | None, yes: bool, game: str | None, note: str) -> None:
    seating = judged.seated(told)
    say_problems(judged.problems + seating.problems)
    check_sound(judged)
    while seating.assumed and not yes and questions.has_terminal():
        try:
            told = with_answer(seating.game, told, seating.assumed[0], _ask(seating.game, seating.assumed[0]))
        except CompanionError as error:
            complain(error)
        seating = judged.seated(told)
    warn(*(f"{each.message} If not, import again with {FLAGS[each.about]}." for each in seating.assumed))
    file = save_imported(judged, seating.game, game, date, note)
    say_result(seating.game)
    going_on = "" if seating.game.is_over else " To go on with it: companion play"
    say(f"Saved as {folder.name_of(file.path)}.{going_on}")


def _ask(game: Game, assumption: Assumption) -> str:
    player = game.players[assumption.seat]
    if assumption.about == "next":
        return questions.ask("Whose turn is it?", player.name)
    if assumption.about == "owed":
        return questions.ask(f"How many rolls does {player.name} owe from the last turn?", "0")
    earned = count(player.earned, "extra round")
    return questions.ask(f"{player.name} earned {earned}. How many were played?", str(player.played))
