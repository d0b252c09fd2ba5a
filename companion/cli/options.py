"""Arguments and flags that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from companion.record import folder
from companion.rules.errors import UnreadableError, quote
from companion.rules.house import SETTINGS, setting_key


def _game_names(incomplete: str) -> list[str]:
    return [name for name in map(folder.name_of, folder.all_games()) if name.startswith(incomplete)]


def _rule_keys(incomplete: str) -> list[str]:
    return [f"{key}=" for key in SETTINGS if key.startswith(incomplete)]


class PaperSize(StrEnum):
    LETTER = "letter"
    A4 = "a4"


GameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="A game's name or path. By default, the one played last.",
        autocompletion=_game_names,
    ),
]
NewGameOption = Annotated[str | None, typer.Option("--game", metavar="GAME", help="A name or path for the new game.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="Set a house rule. Repeat it for more.", autocompletion=_rule_keys
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace an existing file.")]
PaperOption = Annotated[PaperSize, typer.Option(case_sensitive=False, help="The paper to print on.")]


def rule_settings(typed: list[str] | None) -> list[tuple[str, str]]:
    settings = []
    for each in typed or ():
        key, equals, value = each.partition("=")
        if not equals:
            raise UnreadableError(f"Write --rule KEY=VALUE, as in --rule split-score=40, not {quote(each)}.")
        settings.append((setting_key(key), value))
    return settings
