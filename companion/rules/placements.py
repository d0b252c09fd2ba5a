"""The legal placements for a roll. The prompt, refusals and the Python API draw on this list."""

from typing import NamedTuple

from companion.rules.columns import choose_column
from companion.rules.dice import Dice
from companion.rules.game import Game
from companion.rules.rows import Row
from companion.rules.scoring import score
from companion.rules.turn import Spot


class Placement(NamedTuple):
    spot: Spot
    score: int
    #: Whether the cell holds a zero, which moves (R5) or, in an extra round, vanishes (R4).
    takes_zero: bool


def points(game: Game, dice: Dice, row: Row) -> int:
    """What the dice score in that row for the player whose turn it is."""
    return score(dice, row, game.rules, game.has_joker)


def placements(game: Game, dice: Dice) -> list[Placement]:
    """Every cell in which the dice score. Besides these, any open cell takes a zero."""
    if game.is_over:
        return []
    return [
        Placement(Spot(row, column), value, held == 0)
        for row in game.shape.rows
        if (value := points(game, dice, row))
        for column, held in enumerate(game.player.sheet.row(row), 1)
        if not held
    ]


def offers(game: Game, dice: Dice) -> list[Placement]:
    """For each row that fits, its best open cell and its best zero, the likeliest choice first."""
    sheet = game.player.sheet
    groups: dict[tuple[Row, int, bool], list[int]] = {}
    for spot, value, takes_zero in placements(game, dice):
        groups.setdefault((spot.row, value, takes_zero), []).append(spot.column)
    best = [
        Placement(Spot(row, choose_column(sheet, row, value, columns).column), value, takes_zero)
        for (row, value, takes_zero), columns in groups.items()
    ]

    def rank(offer: Placement) -> tuple[int, int, bool]:
        row, column = offer.spot
        if row.face and sheet.write(row, column, offer.score).is_perfect(column):
            return 0, -offer.score, offer.takes_zero
        if not row.face and game.shape.hand(row).pattern.kind == "any":
            return 2, -offer.score, offer.takes_zero
        if offer.score < row.par:
            return 3, row.par - offer.score, offer.takes_zero
        return 1, -offer.score, offer.takes_zero

    # Between equals, the row further down is the harder hand.
    return sorted(best, key=lambda offer: (rank(offer), -game.shape.places[offer.spot.row.key]))
