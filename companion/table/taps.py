"""The ways to finish a turn: for each row the column that the players' method picks, and then the others."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.record.notation import read_row, read_turn, split_cell
from companion.rules.columns import choose_column, home_for_zero
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.placements import Placement, offers, placements, points
from companion.rules.referee import play
from companion.rules.rows import Row
from companion.rules.scoring import possible_values
from companion.rules.turn import Action, Spot, Turn
from companion.table.turn_entry import WhereZeroGoes


class Way(NamedTuple):
    turn: Turn
    offer: Placement
    #: The game just before the offer is written.
    game: Game
    #: The same score in the row's other columns.
    others: Sequence["Way"] = ()


def to_score(game: Game, so_far: Turn) -> list[Way]:
    dice = so_far.dice or ()
    return _ways(game, offers(game, dice), placements(game, dice), _ending(so_far, Action.SCORE))


def short_list(game: Game, so_far: Turn, most: int) -> list[Way]:
    """List every row that the dice fit, and then as many zeros' cells as there is room for."""
    ways = to_score(game, so_far)
    rows = [way.offer.spot.row for way in ways]
    spare = [way for way in ways if way.offer.takes_zero and rows.count(way.offer.spot.row) > 1]
    dropped = spare[::-1][: max(0, len(ways) - most)]
    return [way for way in ways if way not in dropped][:most]


def giving_up(game: Game, so_far: Turn) -> Turn:
    """End the turn with a zero where it hurts least, or with a miss in an extra round."""
    if game.phase == "extra":
        return so_far._replace(action=Action.MISS)
    return so_far._replace(action=Action.ZERO, spot=home_for_zero(game.player.sheet))


@lru_cache(maxsize=8)
def lines_on_screen(rules: HouseRules) -> list[Line]:
    """Give the printed sheet's lines, less those that a screen says elsewhere."""
    from companion.sheets.layout import layout

    return [line for line in layout(rules).lines if line.shows not in ("perfect", "grand")]


def read_so_far(game: Game, words: str) -> Turn:
    """Read the turn so far, as a page carries it."""
    return Turn(read_turn(words, game.shape).turn.events)


def turn_spelt(game: Game, words: str) -> Turn:
    """Read a whole turn as a button spells it, in which a bare number is always the column."""
    return read_turn(words, game.shape).turn


def cell_named(game: Game, words: str) -> Spot:
    """Read a cell, or a row alone."""
    return split_cell(words, game.shape)[0] if " " in words else Spot(read_row(words, game.shape))


def without_dice(game: Game, so_far: Turn, row: Row, score: int) -> list[Way]:
    """Give the cells of one row for a score that came with no dice."""
    sheet = game.player.sheet
    kinds = [(held, columns) for held in (None, 0) if (columns := sheet.columns_holding(row, held))]
    picked = [(held, choose_column(sheet, row, score, columns).column) for held, columns in kinds]
    firsts = [Placement(Spot(row, column), score, held == 0) for held, column in picked]
    cells = [Placement(Spot(row, column), score, held == 0) for held, columns in kinds for column in columns]
    return _ways(game, firsts, cells, lambda spot: Turn(so_far.events, Action.SCORE, spot, score))


def to_give_up(game: Game, so_far: Turn, action: Action) -> list[Way]:
    """Give the homes for a zero or a forfeit."""
    return _zeros(game, _ending(so_far, action))


def to_move_zero(question: WhereZeroGoes) -> list[Way]:
    game, turn = question.game, question.turn._replace(spot=question.spot)
    score = play(game, turn._replace(zero_to=question.suggested)).score
    scored = game.player._replace(sheet=game.player.sheet.write(*question.spot, score))
    return _zeros(game._replace(players=(scored,), seat=0), lambda spot: turn._replace(zero_to=spot))


def by_score(game: Game, so_far: Turn, spot: Spot) -> dict[int, Turn]:
    """Give the turns that could be written in a cell, by their scores. With no column, the method picks one."""
    sheet, row = game.player.sheet, spot.row
    cells = [sheet.at(*spot)] if spot.column else sheet.row(row)
    scores = [points(game, so_far.dice, row)] if so_far.dice else possible_values(row, game.rules)
    may_be_zero = None in cells
    return {
        score: Turn(so_far.events, Action.SCORE, spot, score) if score else Turn(so_far.events, Action.ZERO, spot)
        for score in scores
        if may_be_zero or (score and 0 in cells)
    }


def _ending(so_far: Turn, action: Action) -> Callable[[Spot], Turn]:
    return lambda spot: Turn(so_far.events, action, spot)


def _zeros(game: Game, turn_for: Callable[[Spot], Turn]) -> list[Way]:
    sheet = game.player.sheet
    rows = {row: columns for row in sheet.shape.rows if (columns := sheet.columns_holding(row, None))}
    picked = [Spot(row, choose_column(sheet, row, 0, columns).column) for row, columns in rows.items()]
    firsts = [Placement(spot, 0, False) for spot in dict.fromkeys([home_for_zero(sheet), *picked] if rows else [])]
    cells = [Placement(Spot(row, column), 0, False) for row, columns in rows.items() for column in columns]
    return _ways(game, firsts, cells, turn_for)


def _ways(
    game: Game, firsts: Sequence[Placement], cells: Sequence[Placement], turn_for: Callable[[Spot], Turn]
) -> list[Way]:
    ways = []
    for first in firsts:
        alike = (cell for cell in cells if cell.spot.row == first.spot.row and cell.takes_zero == first.takes_zero)
        others = [Way(turn_for(cell.spot), cell, game) for cell in alike if cell != first]
        ways.append(Way(turn_for(first.spot), first, game, others))
    return ways
