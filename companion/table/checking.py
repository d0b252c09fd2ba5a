"""Judging files: records one by one, and sheets as one game. Nothing here changes a file.

The sheets' readers are imported only once a sheet turns up.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.files.limits import RECORD_BYTES, check_limit
from companion.files.reading import decode
from companion.record import folder
from companion.record.reader import BadLineError, is_record, read_record
from companion.rules.errors import CompanionError, Problem, UnreadableError, has_error
from companion.rules.game import Game
from companion.table.sheet_files import read_sheet_bytes

if TYPE_CHECKING:
    from companion.table.photos import Pictured
    from companion.table.sheet_check import Judged

#: Gives the verdict again, once a person has had the chance to answer its doubts.
Settle = Callable[["Judged"], "Judged"]


class CheckedRecord(NamedTuple):
    path: Path
    #: The game before the first bad line, if there is one.
    game: Game | None
    problems: list[Problem]


class CheckedSheets(NamedTuple):
    game: Game
    problems: list[Problem]
    #: Whether every cell holds a possible score.
    is_sound: bool
    #: False if scores were left out, or a player's sheet is missing.
    names_winner: bool = True
    #: The sheets that were read from pictures; whether their doubts could change the winner, and that in words.
    pictures: Sequence["Pictured"] = ()
    is_in_doubt: bool = False
    about_doubts: str = ""


class Unusable(NamedTuple):
    """Files that could not be understood at all."""

    paths: list[Path]
    error: CompanionError


Checked = CheckedRecord | CheckedSheets | Unusable


def check_files(
    files: Sequence[Path],
    settings: list[tuple[str, str]],
    game: str | None,
    players: Sequence[str] = (),
    encoding: str | None = None,
    day: str | None = None,
    settle: Settle = lambda judged: judged,
) -> Iterator[Checked]:
    """Judge each record as it comes, and then all the sheets together, against `game` if one is named."""
    sheets: list[tuple[Path, bytes]] = []
    for path in files:
        try:
            data = read_sheet_bytes(path)
            if is_record(data) or (path.suffix.lower() == folder.SUFFIX and not _is_sheet(data, path)):
                if settings or game or players or day:
                    raise UnreadableError(
                        f"{path} is a game record, and --rule, --game, --player and --date are for sheets; "
                        "leave them out."
                    )
                yield _check_record(path, data, encoding)
            else:
                sheets.append((path, data))
        except CompanionError as error:
            yield Unusable([path], error)
    if sheets:
        try:
            yield _check_sheets(sheets, settings, game, players, encoding, day, settle)
        except CompanionError as error:
            yield Unusable([path for path, _ in sheets], error)


def exit_status(checked: Checked) -> int:
    return 2 if isinstance(checked, Unusable) else int(has_error(checked.problems))


def _is_sheet(data: bytes, path: Path) -> bool:
    from companion.table.sheet_check import read_file

    try:
        return len(data) <= RECORD_BYTES and bool(read_file(path, data).sheets)
    except CompanionError:
        return False


def _check_record(path: Path, data: bytes, encoding: str | None) -> CheckedRecord:
    check_limit(len(data), RECORD_BYTES, str(path), "bytes")
    try:
        return CheckedRecord(path, read_record(decode(data, encoding), str(path)).game, [])
    except BadLineError as error:
        return CheckedRecord(path, error.game, [error.problem])


def _check_sheets(
    files: list[tuple[Path, bytes]],
    settings: list[tuple[str, str]],
    game: str | None,
    players: Sequence[str],
    encoding: str | None,
    day: str | None,
    settle: Settle,
) -> CheckedSheets:
    from companion.table.photos import could_change_winner, weight_of_doubts
    from companion.table.sheet_check import Given, differences, judge_files

    record = folder.open_game(game).record if game else None
    held = record.game if record else None
    judged = settle(judge_files(files, settings, Given(held.rules if held else None, players, encoding, day, held)))
    seating = judged.seated()
    problems = [*judged.problems, *seating.problems, *(differences(judged.sheets, record) if record else ())]
    pictures = judged.pictures
    doubts = could_change_winner(seating.game, pictures), weight_of_doubts(seating.game, pictures)
    return CheckedSheets(seating.game, problems, judged.is_sound, judged.names_winner, pictures, *doubts)
