"""Comparing a game with later sheets: which changes play can explain, and whose turn it then is."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.cell_edits import Pencilled, changed_cells
from companion.rules.game import Game, Player
from companion.rules.scoring import fixed_score
from companion.rules.sheet import Sheet

# Two games agree on about three in ten of the cells whose score depends on the dice. One game's slips are few.
_FEW_SLIPS = 2
_SHARE_OF_SLIPS = 1 / 3


class Differences(NamedTuple):
    #: New cells, zeros that moved (R5), and zeros replaced in extra rounds (R4).
    by_play: list[Pencilled]
    #: Scores that changed or vanished, and zeros that went nowhere.
    disputed: list[Pencilled]


def differences(game: Game, sheets: Sequence[Sheet]) -> Differences:
    """Sort every cell in which these sheets, one for each seat, differ from the game's."""
    all_full = all(sheet.is_full for player, sheet in zip(game.players, sheets, strict=True) if not player.has_left)
    found = Differences([], [])
    for player, sheet in zip(game.players, sheets, strict=True):
        cells = changed_cells(player.name, player.sheet, sheet)
        replaced = sum(cell.old == 0 and cell.new is not None for cell in cells)
        moved_to = sum(cell.old is None and cell.new == 0 for cell in cells)
        is_accounted_for = replaced <= moved_to + (_rounds_to_play(player, sheet, replaced) if all_full else 0)
        for cell in cells:
            is_play = cell.old is None or (cell.old == 0 and cell.new is not None and is_accounted_for)
            (found.by_play if is_play else found.disputed).append(cell)
    return found


def _rounds_to_play(player: Player, sheet: Sheet, replaced: int) -> int:
    """The most extra rounds that can have been played since. Each replaced zero may have spoilt a Perfect."""
    perfects = min(sheet.perfects + replaced, len(sheet.shape.columns))
    return max(player.earned, sheet.shape.rounds_for(perfects)) - player.played


def is_another_game(game: Game, sheets: Sequence[Sheet]) -> bool:
    """Whether too many scores differ to be slips. Scores that are merely missing, as on older sheets, don't count."""
    found = differences(game, sheets)
    has_news = any(cell.new for cell in found.by_play)
    slips = [cell for cell in found.disputed if cell.old and (cell.new or has_news)]
    given = [player for player, sheet in zip(game.players, sheets, strict=True) if sheet is not player.sheet]
    telling = [row for row in game.shape.rows if not fixed_score(row, game.rules)]
    scored = sum(player.sheet.scored(row) for player in given for row in telling)
    return sum(cell.spot.row in telling for cell in slips) > max(_FEW_SLIPS, scored * _SHARE_OF_SLIPS)


def is_same_play(one: Sheet, other: Sheet) -> bool:
    """Whether two sheets hold the same turns, though their house rules may score them differently."""
    if one.filled != other.filled or one.only_total != other.only_total:
        return False
    fixed = {hand.row.key for sheet in (one, other) for hand in sheet.shape.hands if hand.points}
    first, second = (
        {(row.key, column): bool(value) if row.key in fixed else value for (row, column), value in sheet.cells.items()}
        for sheet in (one, other)
    )
    return first == second


def seat_due(game: Game, players: Sequence[Player]) -> int:
    """Work out whose turn it is, after play has gone on from this game to these players' sheets."""
    if game.is_settling:
        return Game.from_first_seat(game.rules, players).seat
    count = len(players)
    order = [(game.seat + step) % count for step in range(count) if not players[(game.seat + step) % count].has_left]
    # Whoever has already had the round under way opened it, and opens each later one.
    turns = [game.players[seat].turns for seat in order]
    opener = next((place for place, taken in enumerate(turns) if taken > min(turns)), 0) if game.phase != "extra" else 0
    due = Game.at(game.rules, players, order[opener])
    if due.phase != "extra":
        return due.seat
    waiting = [seat for seat in (*order[opener:], *order[:opener]) if players[seat].extra_rounds_left]
    return min(waiting, key=lambda seat: players[seat].played - game.players[seat].played)
