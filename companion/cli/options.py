"""Arguments and flags that several commands share."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.files.limits import RECORD_BYTES
from companion.files.reading import read_bytes
from companion.files.writing import SaveError
from companion.record import folder
from companion.record.reader import is_record
from companion.rules.errors import CompanionError, UnreadableError, quote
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


def _is_game(path: Path) -> bool:
    try:
        return path.suffix.lower() == folder.SUFFIX or (path.is_file() and is_record(read_bytes(path, RECORD_BYTES)))
    except CompanionError:  # too big to be a game, or held by Excel, which saving will report
        return False


def output_path(typed: Path, force: bool) -> Path:
    path = Path(os.path.expanduser(typed))
    if path.is_dir():
        raise SaveError(f"{path} is a folder. Name a file in it.")
    if path.exists() and _is_game(path):
        raise SaveError(f"{path} is a game, and a game is never replaced. Choose another name.")
    if path.exists() and not force:
        raise SaveError(f"{path} already exists. Add --force to replace it, or choose another name.")
    return path
