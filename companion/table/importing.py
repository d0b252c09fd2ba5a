"""Making a new game of judged sheets. What the sheets don't show is an `Assumption`, which may be asked about."""

from collections.abc import Sequence
from pathlib import Path

from companion.record import folder
from companion.record.reader import is_record
from companion.record.store import GameFile
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.game import Game
from companion.sheets.check.infer_game import Assumption, Told
from companion.table.arrivals import Admitted, Arrival, Library
from companion.table.sheet_check import NOTHING_GIVEN, Given, Judged, judge_files
from companion.table.sheet_files import read_sheet_bytes

FLAGS = {"next": "--next NAME", "owed": "--owed NAME=N", "played": "--extra-played NAME=N"}


def judge_for_import(files: Sequence[Path], settings: list[tuple[str, str]], given: Given = NOTHING_GIVEN) -> Judged:
    contents = [(path, read_sheet_bytes(path)) for path in files]
    for path, data in contents:
        if is_record(data):
            raise UnreadableError(f"{path} is a game record already; to take it in, run: companion import {path}")
    return judge_files(contents, settings, given)


def import_note(files: Sequence[Path]) -> str:
    return "Imported from " + ", ".join(quote(path.name) for path in files)


def told_by_flags(game: Game, next_player: str | None, owed: list[str] | None, played: list[str] | None) -> Told:
    def by_seat(about: str, typed: list[str] | None) -> dict[int, int]:
        pairs = [each.rpartition("=")[::2] for each in typed or ()]
        if not all(name for name, _ in pairs):
            raise UnreadableError(f"Write it as {FLAGS[about]}.")
        return {game.seat_of(name): _number(game, about, number) for name, number in pairs}

    next_seat = None if next_player is None else game.seat_of(next_player)
    return Told(next_seat, by_seat("owed", owed), by_seat("played", played))


def _number(game: Game, about: str, typed: str) -> int:
    most = game.rules.max_borrowed if about == "owed" else game.shape.most_extra_rounds
    if typed.strip() not in map(str, range(most + 1)):
        what = "rolls owed" if about == "owed" else "extra rounds played"
        raise UnreadableError(f"In this game, the {what} are a number from 0 to {most}, not {quote(typed)}.")
    return int(typed)


def with_answer(game: Game, told: Told, assumption: Assumption, answer: str) -> Told:
    """Add the answer about an assumption to what has been told."""
    if assumption.about == "next":
        return told._replace(next=game.seat_of(answer))
    if assumption.about == "owed":
        return told._replace(owed=told.owed | {assumption.seat: _number(game, "owed", answer)})
    return told._replace(played=told.played | {assumption.seat: _number(game, "played", answer)})


def check_sound(judged: Judged) -> None:
    if not judged.is_all_counted:
        raise IllegalError(
            "Nothing was imported, since scores may have been left out. Do as the errors say, and try again."
        )
    if not judged.is_sound:
        raise IllegalError("Nothing was imported. Correct the cells that hold no possible score, and try again.")


def save_imported(library: Library, arrival: Arrival, game: str | None) -> Admitted:
    """Take a game in, unless it is here already. Either way it becomes the one played last."""
    admitted = library.admit(arrival, game)
    if admitted.is_new_file:
        folder.make_current(GameFile(admitted.game.path))
    else:
        folder.remember(admitted.game.path)
    return admitted
