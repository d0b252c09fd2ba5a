"""Every state of a column's upper section: which rows are scored, and their sum up to just past the target."""

import numpy as np

from companion.rules.dice import DICE
from companion.rules.rows import UPPER, Row
from companion.rules.sheet import TARGET, Sheet


def _states() -> list[tuple[int, int]]:
    states = {(0, 0)}
    for row in UPPER:
        states |= {_step(state, row, number) for state in states for number in range(1, DICE + 1)}
    return sorted(states)


def _step(state: tuple[int, int], row: Row, number: int) -> tuple[int, int]:
    return state[0] | 1 << row.face - 1, min(state[1] + row.face * number, TARGET + 1)


_STATES = _states()
_NUMBER = np.zeros((1 << len(UPPER), TARGET + 2), np.intp)
_SCORED, SUM = np.array(_STATES).T
_NUMBER[_SCORED, SUM] = np.arange(len(_STATES))
_BITS = 1 << np.arange(len(UPPER))

#: [row, dice - 1]: what 1 to 5 dice score in an upper row.
POINTS = np.array([[row.face * number for number in range(1, DICE + 1)] for row in UPPER])
#: By column state: OPEN[state, row], and for 1 to 5 dice in that row the NEXT state.
OPEN = _SCORED[:, None] & _BITS == 0
NEXT = _NUMBER[(_SCORED[:, None] | _BITS)[..., None], np.minimum(SUM[:, None, None] + POINTS, TARGET + 1)]
#: On exactly 63: Perfect once the sheet is full, since every cell not scored by then is a zero.
ON_TARGET = (SUM == TARGET).astype(np.intp)
#: Like NEXT: whether those dice fill the column's last upper cell and make it Perfect.
CLOSES = (SUM[NEXT] == TARGET) & ~OPEN[NEXT].any(-1)
#: A column that is full and past the target, so that nothing more can come of it.
DONE = len(_STATES) - 1


def column_state(sheet: Sheet, column: int) -> int:
    scored = sum(1 << row.face - 1 for row in UPPER if sheet.at(row, column))
    return int(_NUMBER[scored, min(sheet.upper(column), TARGET + 1)])
