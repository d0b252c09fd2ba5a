"""Arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.files import names
from companion.files.reading import known_encoding
from companion.rules.errors import UnreadableError, quote
from companion.rules.house import SETTINGS, setting_key


def _game_names(incomplete: str) -> list[str]:
    from companion.table.finding import names_starting

    return names_starting(incomplete)


def _rule_keys(incomplete: str) -> list[str]:
    return [f"{key}=" for key in SETTINGS if key.startswith(incomplete)]


def usable_game(context: typer.Context, typed: str | None) -> str | None:
    """Refuse a game's name that no file can have."""
    if typed and not context.resilient_parsing:
        names.check_name(typed)
    return typed


def file_to_write(typed: Path | None) -> Path | None:
    """Expand the home folder, and refuse a name that no file can have."""
    if typed:
        names.check_name(typed := names.with_home(typed))
    return typed


def files_to_read(context: typer.Context, typed: list[Path] | None) -> list[Path] | None:
    """Expand the home folder and any wildcards, which Command Prompt leaves to us."""
    if not typed or context.resilient_parsing:
        return typed
    paths = [path for each in typed for path in names.files_meant(each)]
    for path in paths:
        names.check_name(path)
    return paths


class PaperSize(StrEnum):
    LETTER = "letter"
    A4 = "a4"


GameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="A game's name or path. By default, the one on the table.",
        autocompletion=_game_names,
        callback=usable_game,
    ),
]
NewGameOption = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="A name or path for the new game.", callback=usable_game)
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="Set a house rule. Repeat it for more.", autocompletion=_rule_keys
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="How a text file or piped text was saved, such as mac-roman or windows-1250.",
        callback=lambda typed: None if typed is None else known_encoding(typed),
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
