"""From audited sheets to a game: who is next, rolls owed and extra rounds, which no grid shows."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import Problem, UnreadableError
from companion.rules.game import MAX_BORROWED, ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names
from companion.rules.words import count, listed
from companion.sheets.cells import whole_number
from companion.sheets.check.audit import Audited, problem_at


class Told(NamedTuple):
    """What the players tell us, by seat. It overrides whatever the sheets say."""

    next: int | None
    owed: dict[int, int]
    played: dict[int, int]


class Assumption(NamedTuple):
    #: The field of `Told` that would settle it.
    about: str
    seat: int
    message: str


class Seating(NamedTuple):
    game: Game
    problems: list[Problem]
    assumed: list[Assumption]


def in_seat_order(sheets: Sequence[Audited]) -> list[Audited]:
    """Our own sheets know their seats. Others sit in the order given."""
    seats = [each.written.stamp.seat for each in sheets if each.written.stamp]
    if len(set(seats)) != len(sheets):
        return list(sheets)
    return [each for _, each in sorted(zip(seats, sheets, strict=True))]


def seat(sheets: Sequence[Audited], rules: HouseRules, told: Told) -> Seating:
    try:
        names = checked_names([each.written.name for each in sheets])
    except UnreadableError as error:
        cause = error.message.partition(". ")[0].removesuffix(".")
        raise UnreadableError(
            f"{cause}; give the sheets of one game, each with its own Name: cell, or name them with --player."
        ) from None
    problems: list[Problem] = []
    assumed: list[Assumption] = []
    gone = [bool(each.written.stamp and each.written.stamp.left) for each in sheets]
    gone = [False] * len(sheets) if all(gone) else gone
    all_full = all(each.sheet.is_full or left for each, left in zip(sheets, gone, strict=True))
    players = []
    for place, (name, each) in enumerate(zip(names, sheets, strict=True)):
        notes = _notes(each, problems)
        player = Player(name, each.sheet, has_left=gone[place])
        if each.sheet.is_full:
            player, guessed = _with_extra_rounds(player, each, notes, told.played.get(place), all_full, rules)
            if guessed:
                earned, played = count(player.earned, "extra round"), player.played
                message = f"{name} earned {earned}, and is taken to have played {played}."
                assumed.append(Assumption("played", place, message))
        owed = told.owed.get(place, _owed(each, notes, player))
        players.append(player._replace(rolls=ROLLS - (owed or 0)))
        if owed is None and _may_owe(player, rules):
            assumed.append(Assumption("owed", place, f"{name} is taken to owe no rolls."))

    start = _next_seat(sheets, gone) if told.next is None else told.next
    if all_full and told.next is None and (start is None or told.played):  # extra rounds go round the table
        due = [place for place, player in enumerate(players) if player.extra_rounds_left and not gone[place]]
        start = min(due, key=lambda place: players[place].played, default=0)
    game = Game.at(rules, players, start or 0)
    if told.next not in (None, game.seat) and not game.is_over:
        raise UnreadableError(f"{game.player.name} is behind on the sheets, so must be next. Leave --next out.")
    if start is None and len(game.seated) > 1:
        assumed.append(Assumption("next", game.seat, f"{game.player.name} is taken to be next."))
    if game.is_over:
        assumed = [each for each in assumed if each.about == "played"]
    filled = [player.sheet.filled for player in game.seated]
    if max(filled) - min(filled) > 1:
        counts = listed(f"{player.name} {player.sheet.filled}" for player in game.seated)
        message = f"The cells filled are uneven: {counts}. Whoever is behind catches up first."
        problems.append(Problem("notice", message))
    return Seating(game, problems, assumed)


def _may_owe(player: Player, rules: HouseRules) -> bool:
    is_forgiven = player.sheet.is_full and rules.extra_round_rolls == "three"
    could_borrow = player.sheet.filled > (0 if rules.borrow_in_mcguffin else rules.mcguffin_rounds)
    return could_borrow and rules.max_borrowed > 0 and not is_forgiven and not player.has_left


def _notes(each: Audited, problems: list[Problem]) -> dict[str, int]:
    """The figures that people type at the foot of our own workbooks."""
    notes, rounds = {}, each.sheet.shape.most_extra_rounds
    for key, most in (("counted", rounds), ("played", rounds), ("owed", MAX_BORROWED)):
        cell = each.written.notes.get(key)
        if cell and cell.content is not None:
            number = whole_number(cell.content)
            if number is not None and 0 <= number <= most:
                notes[key] = number
            else:
                message = f"below the grid: this takes 0 to {most}, so it was passed over."
                problems.append(problem_at(each.written, cell, message, "notice"))
    return notes


def _owed(each: Audited, notes: dict[str, int], player: Player) -> int | None:
    """None if we can't know. A debt that we stored is paid once the player has had another turn."""
    stamp = each.written.stamp
    if stamp is None:
        return notes.get("owed")
    owed = notes.get("owed", 0)
    untouched = stamp.filled == each.sheet.filled and stamp.played == player.played
    return owed if untouched or owed != ROLLS - stamp.rolls else None


def _with_extra_rounds(
    player: Player, each: Audited, notes: dict[str, int], told: int | None, all_full: bool, rules: HouseRules
) -> tuple[Player, bool]:
    """The player with extra rounds earned and played, and whether the latter is a guess."""
    stamp, sheet = each.written.stamp, each.sheet
    earned, played, guessed = notes.get("counted", sheet.rounds_earned), notes.get("played"), False
    if stamp and stamp.filled == sheet.filled:
        replaced = min(stamp.zeros - sheet.zeros, stamp.earned - stamp.played) if all_full and not stamp.over else 0
        if replaced > 0 and played == stamp.played:  # zeros were replaced in Excel, and nobody counted
            played, guessed = stamp.played + replaced, True
        if (played or 0) > stamp.played:
            earned = notes.get("counted", stamp.earned)
        elif stamp.over and played == stamp.played and earned > stamp.earned:
            played = None
    if rules.extra_rounds_chain and played:
        earned = max(earned, sheet.rounds_earned)
    if told is not None:
        played, guessed = told, False
    elif played is None:
        played, guessed = (earned, earned > 0) if all_full else (0, False)
    played = min(max(played, 0), sheet.shape.most_extra_rounds)
    return player._replace(earned=min(max(earned, played), sheet.shape.most_extra_rounds), played=played), guessed


def _next_seat(sheets: Sequence[Audited], gone: Sequence[bool]) -> int | None:
    """Where to start looking for the next player; None if nothing shows it."""
    seated = [place for place, left in enumerate(gone) if not left]
    stored = next((place for place, each in enumerate(sheets) if each.written.stamp and each.written.stamp.next), None)
    if stored is not None and gone[stored]:  # a finished game's turn may rest with somebody who has left
        return stored
    start = _next_of_seated([sheets[place] for place in seated])
    return None if start is None else seated[start % len(seated)]


def _next_of_seated(sheets: Sequence[Audited]) -> int | None:
    filled = [each.sheet.filled for each in sheets]
    stamps = [each.written.stamp for each in sheets if each.written.stamp]
    all_ours = len(stamps) == len(sheets)
    stored = next((place for place, stamp in enumerate(stamps) if all_ours and stamp.next), None)
    then = [stamp.filled for stamp in stamps]
    if stored is not None and then == filled:
        moved = sheets[stored].sheet.is_full and sheets[stored].sheet.zeros < stamps[stored].zeros
        counted = sheets[stored].written.notes.get("played")
        moved |= bool(counted and (whole_number(counted.content) or 0) > stamps[stored].played)
        return stored + (moved and not stamps[stored].over)
    if min(filled) < max(filled):
        return next(place for place, cells in enumerate(filled) if cells == min(filled) < filled[place - 1])
    if stored is None:
        return None
    # Everyone is level, so the turn is with whoever opened the round that was under way on export.
    order = [(stored + step) % len(then) for step in range(len(then))]
    return next((place for place in order if then[place] > min(then)), stored)
