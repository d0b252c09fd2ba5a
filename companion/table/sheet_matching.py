"""Finding whose sheets these are in a game, and which game under way they continue."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.record.history import read_history
from companion.record.people import find_person, person_key
from companion.record.reader import Record
from companion.record.store import GameFile
from companion.rules.errors import CompanionError, IllegalError, Problem, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.pencil_play import differences, is_another_game
from companion.rules.words import listed
from companion.sheets.check.infer_game import Told
from companion.sheets.page_code import mark_of
from companion.table.catch_up import CatchUp, Noted
from companion.table.importing import judge_for_import
from companion.table.sheet_check import Given, Judged
from companion.table.starting import games_under_way

_RULE_FLAG = "--rule "
_OWN_RULES = (
    "catch-up goes by the game's own rules, and takes no --rule. "
    "Choose the sheets' game with --game, or first change this one with: rules set KEY VALUE"
)


def judge_for_catch_up(files: Sequence[Path], given: Given) -> Judged:
    """Judge sheets under a game's rules. Where other rules would fit them, say how a game gets those."""
    try:
        return judge_for_import(files, [], given)
    except UnreadableError as error:
        if _RULE_FLAG not in error.message:
            raise
        raise UnreadableError(f"{error.message}\n{_OWN_RULES}") from None


def matched(record: Record, judged: Judged) -> CatchUp:
    """Give each sheet to the player that it names. Sheets that are plainly of another game are refused."""
    game = record.game
    if not judged.is_sound:
        advice = f" {_OWN_RULES}" if any(_RULE_FLAG in each.message for each in judged.problems) else ""
        raise IllegalError(f"Nothing was changed. Correct the errors on the sheets, and try again.{advice}")
    if judged.rules.shape != game.shape:
        raise _another_game("they have other rows, columns or scores than this game")
    is_alone = len(game.players) == len(judged.sheets) == 1 and judged.sheets[0].written.name_guessed_from
    seats = [0] if is_alone else _seats(game, [each.written.name for each in judged.sheets])
    given = {seat: each.sheet for seat, each in zip(seats, judged.sheets, strict=True)}
    sheets = [given.get(seat, player.sheet) for seat, player in enumerate(game.players)]
    if is_another_game(game, sheets):
        raise _another_game(f"{len(differences(game, sheets).disputed)} of their scores are not this game's")
    return CatchUp(record, sheets, _noted(judged, seats, game))


def worth_knowing(record: Record, judged: Judged) -> list[Problem]:
    """The sheets' problems that bear on a catch-up, and a notice for each page that another record printed."""
    # A record with no date line gets its first with its next step, which changes its mark.
    marks = (0, mark_of(record.start, record.days), mark_of(record.start, ()))
    message = "This page was printed from another game, or another copy of this one. To choose the game, add --game."
    strays = [photo.file for _, photo in judged.pictures if photo.code and photo.code.game not in marks]
    problems = [each for each in judged.problems if each not in (judged.missing, judged.dating.doubt)]
    return problems + [Problem("notice", message, file) for file in dict.fromkeys(strays)]


def _another_game(reason: str) -> UnreadableError:
    return UnreadableError(
        f"These sheets are of another game: {reason}. Nothing was changed. "
        "Choose their game with --game, name their players with --player, or use import for a new game."
    )


def _seats(game: Game, names: Sequence[str]) -> list[int]:
    found = []
    for name in names:
        if (known := find_person(name, game.names)) is None:
            raise UnreadableError(
                f"The sheet of {quote(name)} is for none of {listed(game.names)}, so nothing was changed. "
                "If it is of this game, name each sheet's player in order with --player."
            )
        if (seat := game.seat_of(known)) in found:
            raise UnreadableError(f"Two sheets are {game.names[seat]}'s, so nothing was changed. Give just one.")
        found.append(seat)
    return found


def _noted(judged: Judged, seats: Sequence[int], game: Game) -> dict[int, Noted]:
    """What our own workbooks say of rolls and extra rounds, as `import` would take it without asking."""
    seating = judged.seated()
    guessed = {(each.about, each.seat) for each in seating.assumed}
    noted = {}
    for place, (seat, each, player) in enumerate(zip(seats, judged.sheets, seating.game.players, strict=True)):
        if stamp := each.written.stamp:
            is_current = stamp.filled == each.sheet.filled
            is_counted = ("played", place) not in guessed and player.played >= game.players[seat].played
            noted[seat] = Noted(
                rolls=None if ("owed", place) in guessed else player.rolls,
                earned=player.earned if is_current else None,
                played=player.played if is_counted and (is_current or len(seats) == len(game.seated)) else None,
            )
    return noted


def told_for(game: Game, judged: Judged, told: Told) -> Told:
    """Turn what was told about the sheets' seats into the same about that game's."""
    seats = _seats(game, [each.written.name for each in judged.sheets])
    owed, played = ({seats[place]: number for place, number in each.items()} for each in (told.owed, told.played))
    return Told(None if told.next is None else seats[told.next], owed, played)


def continued_game(judged: Judged, day: str | None) -> tuple[GameFile, CatchUp] | None:
    """Find the game under way that these sheets carry further, trying the one played last first.

    Sheets with a `day` from before a game began are not of that game.
    """
    names = {person_key(each.written.name) for each in judged.sheets}
    for summary in games_under_way(read_history()):
        if not names <= set(map(person_key, summary.names)) or (day and day < summary.started[: len(day)]):
            continue
        with suppress(CompanionError):
            file = GameFile(summary.path)
            game = file.record.game
            catch_up = matched(file.record, judged)
            found = differences(game, catch_up.sheets)
            kept = sum(player.sheet.filled for player in game.players if person_key(player.name) in names)
            if found.by_play and len(found.disputed) * 4 <= kept:
                return file, catch_up
    return None
