"""Judging records and sheets. Nothing here changes a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import telling
from companion.cli.options import JsonOption, RuleOption, rule_settings
from companion.cli.output import complain, describe, print_json, say
from companion.files.limits import RECORD_BYTES, SHEET_BYTES, check_limit
from companion.files.reading import decode, read_bytes
from companion.record import folder
from companion.record.reader import BadLineError, is_record, read_record
from companion.record.state import game_state
from companion.rules.errors import CompanionError, Problem, UnreadableError, has_error


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records, or the sheets of one game.")],
    rule: RuleOption = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Compare the sheets with this game.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Judge game records and sheets, and give the true totals.

    Example: companion check samples/wrong-sums.xls
    """
    settings = rule_settings(rule)
    sheets: list[tuple[Path, bytes]] = []
    status = 0
    for path in files:
        try:
            data = read_bytes(path, SHEET_BYTES)
            if is_record(data) or (path.suffix.lower() == folder.SUFFIX and not _is_sheet(data, path)):
                if settings or game:
                    raise UnreadableError(
                        f"{path} is a game record, and --rule and --game are for sheets; leave them out."
                    )
                status = max(status, _check_record(path, data, json))
            else:
                sheets.append((path, data))
        except CompanionError as error:
            status = _unusable(error, [path], json)
    try:
        status = max(status, _check_sheets(sheets, settings, game, json) if sheets else 0)
    except CompanionError as error:
        status = _unusable(error, [path for path, _ in sheets], json)
    raise typer.Exit(status)


def _is_sheet(data: bytes, path: Path) -> bool:
    from companion.sheets.read.sources import read_sheets

    try:
        return len(data) <= RECORD_BYTES and bool(read_sheets(data, path))
    except CompanionError:
        return False


def _unusable(error: CompanionError, paths: Sequence[Path], json: bool) -> int:
    complain(error)
    if json:
        print_json(game_state(None, [Problem("error", error.message, str(paths[0]) if len(paths) == 1 else None)]))
    return 2


def _check_record(path: Path, data: bytes, json: bool) -> int:
    check_limit(len(data), RECORD_BYTES, str(path), "bytes")
    try:
        game = read_record(decode(data), str(path)).game
    except BadLineError as error:
        if json:
            print_json(game_state(error.game, [error.problem]))
        else:
            say(describe(error.problem))
        return 1
    if json:
        print_json(game_state(game))
    else:
        say(f"{path}: every turn is legal. {telling.standings(game)}. {telling.whose_turn(game)}")
    return 0


def _check_sheets(
    files: list[tuple[Path, bytes]], settings: list[tuple[str, str]], game: str | None, json: bool
) -> int:
    from companion.cli.judging import differences, judge_files, say_problems, say_result

    record = folder.open_game(game).record if game else None
    judged = judge_files(files, [*(record.game.rules.settings().items() if record else ()), *settings])
    seating = judged.seated()
    problems = [*judged.problems, *seating.problems, *(differences(judged.sheets, record) if record else ())]
    if json:
        print_json(game_state(seating.game, problems))
    else:
        say_problems(problems)
        say_result(seating.game, judged.is_sound)
    return int(has_error(problems))
