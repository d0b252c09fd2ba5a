"""Why an option is worth what it is, in the players' words."""

import numpy as np

from companion.coach import dice
from companion.coach.dice import Floats
from companion.coach.playout import MARGIN
from companion.coach.position import PASS
from companion.coach.prospects import MOVE_ROW, Prospects
from companion.coach.solver import LAST_STAGE, Plan, Situations
from companion.rules.game import ROLLS
from companion.rules.referee import Played
from companion.rules.rows import ROWS
from companion.rules.scoring import makes
from companion.rules.sheet import BONUS, TARGET
from companion.rules.turn import Spot
from companion.rules.words import count, listed, signed


def why_write(played: Played) -> str:
    spot, game = played.turn.spot, played.before
    if spot is None:
        return "writes nothing"
    if not played.score:
        last = played.sheet.is_full
        return (
            "takes the last cell as a zero" if last else "a zero can move later, and it keeps the cells for better dice"
        )
    reason = _why_upper(played, spot) if spot.row.face else _why_lower(played, spot)
    if game.phase == "extra":
        return f"{reason}, in place of a zero"
    return f"{reason}; its zero moves on" if played.turn.zero_to else reason


def _why_lower(played: Played, spot: Spot) -> str:
    game, row = played.before, spot.row
    joker = "" if makes(played.turn.dice or (), row, game.rules) else " as a joker"
    left = len(played.sheet.row(row)) - played.sheet.scored(row)
    if game.phase == "extra" or played.sheet.is_full:
        return f"{played.score} points{joker}"
    return f"{played.score} points{joker}, " + (
        f"with {left} more to score in the row" if left else "and the row is done"
    )


def _why_upper(played: Played, spot: Spot) -> str:
    row, column = spot
    old, new = played.before.player.sheet, played.sheet
    before, after = old.surplus(column), new.surplus(column)
    if new.is_perfect(column):
        return f"closes column {column} on {TARGET}"
    if new.bonus(column) > old.bonus(column):
        return f"earns the {BONUS} in column {column}"
    if new.bonus(column):
        return f"adds {played.score} to column {column}, which has its {BONUS}"
    if after > before:
        if before < 0:
            return f"{'covers' if after >= 0 else 'eases'} the {signed(before)} in column {column}"
        return f"builds a surplus of {signed(after)} in column {column}"
    if after == before:
        return f"three {row.face}s are par, so column {column} stays at {signed(after)}"
    if after >= 0:
        return f"the {signed(before)} in column {column} covers it"
    if not new.upper_rows_holding(column, None):
        return f"{played.score} points, but column {column} ends short of {TARGET}"
    return f"leaves column {column} at {signed(after)}, for a later four to cover"


class Aims:
    """Where each hold leads when the rest of the turn follows the plan, for a single game."""

    def __init__(self, prospects: Prospects, plan: Plan, stage: int) -> None:
        rolls = np.arange(len(dice.ROLLS))
        nothing = np.zeros_like(rolls)
        # [0] is the chance of ending in each row, and [1] that chance times the gain over a zero.
        later: Floats = np.zeros((2, len(rolls), PASS + 1), np.float32)
        for step in range(LAST_STAGE, stage, -1):
            borrowed = max(step - ROLLS, 0)
            worth = prospects.moves(nothing, rolls, nothing + borrowed)
            ends = np.eye(PASS + 1, dtype=np.float32)[MOVE_ROW[worth.argmax(1)]]
            gains = (worth.max(1) - prospects.passing[0, borrowed])[:, None]
            choices = plan.choices(Situations(nothing, nothing + step, rolls, nothing, nothing > 0))
            goes_on = choices.holds.max(1) > choices.stop + MARGIN
            onward = dice.OUTCOMES[dice.HOLDS_OF[rolls, choices.holds.argmax(1)]] @ later
            later = np.where(goes_on[:, None], onward, np.stack([ends, ends * gains]))
            later[:, choices.restart > np.maximum(choices.stop, choices.holds.max(1))] = 0
        self._ends = dice.OUTCOMES @ later

    def of(self, hold: int) -> str:
        chances, gains = self._ends[:, hold]
        rows = [row for row in np.argsort(-gains[:PASS])[:2] if gains[row] > 0.15 * gains.sum() > 0]
        aims = [
            f"{ROWS[row].label} ({max(chances[row], 0.01):.0%})"
            for row in rows or [gains[:PASS].argmax()]
            if gains[row] > 0
        ]
        if (restart := 1 - chances.sum()) > 0.25:
            aims.append(f"a restart ({restart:.0%})")
        return f"goes for {listed(aims, 'or')}" if aims else "can't make anything that the sheet needs"


def why_borrow(aim: str, borrowed: int, is_last: bool) -> str:
    return f"{aim}; " + (
        "no later turn pays for it" if is_last else f"the next turn has {count(ROLLS - borrowed, 'roll')}"
    )
