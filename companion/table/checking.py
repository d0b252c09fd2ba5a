"""Judging files: records one by one, and sheets as one game. Nothing here changes a file.

The sheets' readers are imported only once a sheet turns up.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES, SHEET_BYTES, check_limit
from companion.files.reading import decode, read_bytes
from companion.record import folder
from companion.record.reader import BadLineError, is_record, read_record
from companion.rules.errors import CompanionError, Problem, UnreadableError, has_error
from companion.rules.game import Game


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
) -> Iterator[Checked]:
    """Judge each record as it comes, and then all the sheets together, against `game` if one is named."""
    sheets: list[tuple[Path, bytes]] = []
    for path in files:
        try:
            data = read_bytes(path, SHEET_BYTES)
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
            yield _check_sheets(sheets, settings, game, players, encoding, day)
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
) -> CheckedSheets:
    from companion.table.sheet_check import Given, differences, judge_files

    record = folder.open_game(game).record if game else None
    judged = judge_files(files, settings, Given(record.game.rules if record else None, players, encoding, day))
    seating = judged.seated()
    problems = [*judged.problems, *seating.problems, *(differences(judged.sheets, record) if record else ())]
    return CheckedSheets(seating.game, problems, judged.is_sound, judged.names_winner)
