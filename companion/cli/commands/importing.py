"""Sheets on their way in, from a file or from paper."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import questions
from companion.cli.judging import Judged, judge, judge_files, say_problems, say_result
from companion.cli.options import NewGameOption, RuleOption, YesOption, rule_settings
from companion.cli.output import complain, say, warn
from companion.cli.pencilling import Pencilling
from companion.files.limits import SHEET_BYTES
from companion.files.reading import read_bytes
from companion.record import folder
from companion.record.reader import is_record
from companion.rules.errors import CompanionError, IllegalError, UnreadableError, quote
from companion.rules.game import MAX_BORROWED, MAX_EXTRA_ROUNDS, Game
from companion.rules.words import count
from companion.sheets.check.infer_game import Assumption, Told

NextOption = Annotated[str | None, typer.Option("--next", metavar="NAME", help="Whose turn it is.")]
OwedOption = Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Rolls that a player owes.")]
PlayedOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME=N", help="Extra rounds that a player has played.")
]
DateOption = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="When it was played.")
]

_MOST = {"owed": MAX_BORROWED, "played": MAX_EXTRA_ROUNDS}
_FLAGS = {"next": "--next NAME", "owed": "--owed NAME=N", "played": "--extra-played NAME=N"}


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="A workbook, or a file for each player.")],
    rule: RuleOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Make a new game of anybody's sheets, and play on from it.

    Example: companion import samples/unfinished.xlsx
    """
    folder.check_free(game)
    contents = [(path, read_bytes(path, SHEET_BYTES)) for path in files]
    for path, data in contents:
        if is_record(data):
            raise UnreadableError(f"{path} is a game record already; open it with: companion play --game {path}")
    judged = judge_files(contents, rule_settings(rule))
    note = "Imported from " + ", ".join(quote(path.name) for path in files)
    _save(judged, _told(judged.seated().game, next_player, owed, extra_played), date, yes, game, note)


def enter(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The players, in seat order.")],
    rule: RuleOption = None,
    next_player: NextOption = None,
    owed: OwedOption = None,
    extra_played: PlayedOption = None,
    date: DateOption = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget rows typed before an interruption.")] = False,
    yes: YesOption = False,
    game: NewGameOption = None,
) -> None:
    """Type in pencilled sheets row by row, and learn who really won.

    Example: companion enter Ann Ben
    """
    folder.check_free(game)
    empty = Game.new(names, folder.default_rules().updated(rule_settings(rule)))
    told = _told(empty, next_player, owed, extra_played)
    pencilling = Pencilling(empty)
    if fresh:
        pencilling.discard_draft()
    judged = judge(pencilling.take_sheets(), list(empty.rules.settings().items()))
    _save(judged, told, date, yes, game, "Entered from paper")
    pencilling.discard_draft()


def _told(game: Game, next_player: str | None, owed: list[str] | None, played: list[str] | None) -> Told:
    def by_seat(about: str, typed: list[str] | None) -> dict[int, int]:
        pairs = [each.rpartition("=")[::2] for each in typed or ()]
        if not all(name for name, _ in pairs):
            raise UnreadableError(f"Write it as {_FLAGS[about]}.")
        return {game.seat_of(name): _number(about, number) for name, number in pairs}

    next_seat = None if next_player is None else game.seat_of(next_player)
    return Told(next_seat, by_seat("owed", owed), by_seat("played", played))


def _number(about: str, typed: str) -> int:
    if typed.strip() not in map(str, range(_MOST[about] + 1)):
        raise UnreadableError(f"That takes a number from 0 to {_MOST[about]}, not {quote(typed)}.")
    return int(typed)


def _save(judged: Judged, told: Told, date: datetime | None, yes: bool, game: str | None, note: str) -> None:
    seating = judged.seated(told)
    say_problems(judged.problems + seating.problems)
    if not judged.is_sound:
        raise IllegalError("Nothing was imported. Correct the cells that hold no possible score, and try again.")
    while seating.assumed and not yes and questions.has_terminal():
        try:
            told = _asked(seating.game, seating.assumed[0], told)
        except CompanionError as error:
            complain(error)
        seating = judged.seated(told)
    warn(*(f"{each.message} If not, import again with {_FLAGS[each.about]}." for each in seating.assumed))
    day_written = next((each.written.day for each in judged.sheets if each.written.day), None)
    file = folder.start_game(seating.game, game, date.date().isoformat() if date else day_written, note)
    say_result(seating.game)
    going_on = "" if seating.game.is_over else " To go on with it: companion play"
    say(f"Saved as {folder.name_of(file.path)}.{going_on}")


def _asked(game: Game, assumption: Assumption, told: Told) -> Told:
    player = game.players[assumption.seat]
    if assumption.about == "next":
        return told._replace(next=game.seat_of(questions.ask("Whose turn is it?", player.name)))
    if assumption.about == "owed":
        answer = questions.ask(f"How many rolls does {player.name} owe from the last turn?", "0")
        return told._replace(owed=told.owed | {assumption.seat: _number("owed", answer)})
    earned = count(player.earned, "extra round")
    answer = questions.ask(f"{player.name} earned {earned}. How many were played?", str(player.played))
    return told._replace(played=told.played | {assumption.seat: _number("played", answer)})
