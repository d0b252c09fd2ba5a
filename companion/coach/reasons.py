"""Why an option is worth what it is, in the players' words."""

import numpy as np

from companion.coach import dice
from companion.coach.board import Board
from companion.coach.dice import Floats
from companion.coach.playout import MARGIN
from companion.coach.solver import Plan, Situations
from companion.rules.columns import out_of_reach
from companion.rules.game import ROLLS
from companion.rules.referee import Played
from companion.rules.sheet import TARGET
from companion.rules.turn import Spot
from companion.rules.words import count, listed, signed

WHY_JINX = "a jinx: the other three are thrown again for free"
WHY_JINX_IF = "if you held this pair, the other three are thrown again for free"
WHY_NOTHING = "can't beat the dice as they are"
WHY_RESTART = "these dice make no hand, so the turn can start again"


def holding(held: str, borrows: bool = False) -> str:
    return ("borrow, " if borrows else "") + (f"hold {held}" if held else "throw all five")


def writing(played: Played) -> str:
    """How the turn ends, as an order: "write 26 in 3 of a Kind, column 12"."""
    turn = played.turn
    if turn.spot is None:
        return "call it a miss"
    moved = f", and move its zero to {turn.zero_to.label}" if turn.zero_to else ""
    return f"write {played.score or 'a zero'} in {turn.spot.label}{moved}"


def written(played: Played) -> str:
    """How the turn ended: "wrote 26 in 3 of a Kind, column 12"."""
    spot = played.turn.spot
    return f"wrote {played.score or 'a zero'} in {spot.label}" if spot else "missed"


def why_write(played: Played) -> str:
    spot, game = played.turn.spot, played.before
    if spot is None:
        return "writes nothing"
    if not played.score:
        last = played.sheet.is_full
        return "takes the last cell as a zero" if last else "saves the cells for better dice, and can move later"
    reason = _why_upper(played, spot) if spot.row.face else _why_lower(played, spot)
    return f"replaces a zero; {reason}" if game.phase == "extra" else reason


def _why_lower(played: Played, spot: Spot) -> str:
    left = len(played.sheet.row(spot.row)) - played.sheet.scored(spot.row)
    if played.before.phase == "extra" or played.sheet.is_full:
        reason = f"adds {count(played.score, 'point')}"
    else:
        reason = f"leaves {count(left, 'cell')} to score in the row" if left else "finishes the row"
    return f"a joker, which {reason}" if played.is_joker else reason


def _why_upper(played: Played, spot: Spot) -> str:
    row, column = spot
    old, new = played.before.player.sheet, played.sheet
    before, after = old.surplus(column), new.surplus(column)
    if new.is_perfect(column):
        return f"closes column {column} on {TARGET}"
    if not new.shape.bonus:
        return f"brings column {column} to {new.upper(column)}"
    if new.bonus(column) > old.bonus(column):
        return f"earns the bonus of {new.shape.bonus} in column {column}"
    if new.bonus(column):
        return f"column {column} has its bonus already"
    if out_of_reach(new).get(column) is False:
        return f"{TARGET} is out of reach in column {column} anyway"
    if after > before:
        if before < 0:
            return f"{'covers' if after >= 0 else 'eases'} the {signed(before)} in column {column}"
        return f"builds a surplus of {signed(after)} in column {column}"
    if after == before:
        return f"three {row.face}s are par, so column {column} stays {_standing(after)}"
    if after >= 0:
        return f"the surplus of {signed(before)} in column {column} covers it"
    if not new.upper_rows_holding(column, None):
        return f"column {column} then ends short of {TARGET}"
    return f"leaves column {column} at {signed(after)}, for four alike to cover later"


def _standing(surplus: int) -> str:
    return f"at {signed(surplus)}" if surplus else "level"


class Aims:
    """Where each hold leads, if it beats writing the dice as they are, when the rest of the turn follows the plan."""

    def __init__(self, board: Board, worth: Floats, plan: Plan, now: Situations) -> None:
        """`worth` is that of each move after each roll, with nothing borrowed."""
        self._rows, restart = board.rules.shape.rows, board.no_row + 1
        stage, roll = int(now.stage[0]), int(now.roll[0])
        rolls = np.arange(len(dice.ROLLS))
        nothing = np.zeros_like(rolls)
        game = nothing + now.game
        self._row_now = board.move_row[worth[roll].argmax()]
        gains = np.maximum(worth.max(1) - worth[roll].max() - MARGIN, 0)[:, None]
        ends = np.eye(restart + 1)[board.move_row[worth.argmax(1)]] * (gains > 0)
        # [0] is the chance of doing better in each row or of a restart, and [1] that chance times the gain.
        stopping = later = np.stack([ends, ends * gains])
        for step in range(ROLLS + board.rules.max_borrowed, stage, -1):
            choices = plan.choices(Situations(game, nothing + step, rolls, nothing, nothing > 0))
            goes_on = choices.holds.max(1) > choices.stop + MARGIN
            onward = dice.OUTCOMES[dice.HOLDS_OF[rolls, choices.holds.argmax(1)]] @ later
            later = np.where(goes_on[:, None], onward, stopping)
            later[:, choices.restart > np.maximum(choices.stop, choices.holds.max(1))] = np.eye(restart + 1)[restart]
        self._ends = dice.OUTCOMES @ later

    def restarts(self, hold: int) -> float:
        """The chance that the hold ends in a McGuffin restart."""
        return float(self._ends[0, hold, -1])

    def of(self, hold: int) -> str:
        """What the hold goes for; nothing if it can't beat the dice as they are."""
        chances, gains = self._ends[0, hold], self._ends[1, hold, : len(self._rows)]
        first, second = np.argsort(-gains)[:2]
        rows = [row for row, least in ((first, 0), (second, gains[first] / 4)) if gains[row] > least]
        aims = [f"{self._name(row)} ({max(chances[row], 0.01):.0%})" for row in rows]
        if chances[-1] > 0.25:
            aims.append(f"a McGuffin ({chances[-1]:.0%})")
        return f"goes for {listed(aims, 'or')}" if aims else ""

    def _name(self, index: int) -> str:
        row = self._rows[index]
        if index != self._row_now:
            return row.label
        return f"better {row.label}" if row.face else f"a higher {row.label}"


def why_borrow(aim: str, borrowed: int, is_last: bool) -> str:
    price = "no later turn pays for it" if is_last else f"the next turn has {count(ROLLS - borrowed, 'roll')}"
    return f"{aim}; {price}"
