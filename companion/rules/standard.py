"""The standard game's measures, for code that does not yet take them from a game's `Shape`."""

from companion.rules.shape import STANDARD

COLUMNS, ROWS, LOWER, CELLS = STANDARD.columns, STANDARD.rows, STANDARD.lower, STANDARD.cells
BONUS, PERFECTS_PER_ROUND, MAX_EXTRA_ROUNDS = STANDARD.bonus, STANDARD.perfects_per_round, STANDARD.most_extra_rounds
