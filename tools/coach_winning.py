"""Measure the coach's chance of winning on simulated two-player games: `python tools/coach_winning.py --help`.

Both players play for points, and `hint`'s chance is noted on some of their turns. Then one of them plays each game
again for the win, on the same dice, as `hint --win` would. No referee is needed, so the games are played as arrays.
"""

import argparse
import os
import sys
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from companion.coach import dice
from companion.coach.playout import make_moves, throw_again
from companion.coach.position import Positions
from companion.coach.preparation import coach_for
from companion.coach.prospects import look_ahead, plan_turn
from companion.coach.solver import Situations
from companion.coach.winning import SURE, Field, outlooks, winning_moves
from companion.rules.game import ROLLS
from companion.rules.house import HouseRules

BATCH = 100
#: The turns noted in each game: so many from the whole of it, and so many more from its last rounds.
NOTED, NOTED_LATE, LATE = 6, 3, 12
THROWS = 300
LEVEL = 1e-5 * SURE


class Sheets(NamedTuple):
    """One player's sheet in each game of a batch, before some turn."""

    positions: Positions
    totals: np.ndarray
    rolls: np.ndarray


class Tape:
    """Stands in for the random generator. A game's dice depend only on the turn, and on the throw within it."""

    def __init__(self, key, games):
        self._faces = np.random.default_rng(key).integers(6, size=(THROWS, games, 5), dtype=np.int8)

    def at(self, throw, games):
        self._next = self._faces[throw, games]
        return self

    def integers(self, *_, **__):
        return self._next


def fields(coach, rival, games):
    rivals = outlooks(coach, rival.positions.select(games), rival.totals[games].tolist(), rival.rolls[games].tolist())
    return [Field.of([each]) for each in rivals]


def winning_tables(coach, prospects, totals, against):
    """[rolls borrowed, roll, move, game]"""
    return np.stack(
        [winning_moves(coach, prospects, game, totals[game], each) for game, each in enumerate(against)], -1
    )


def take_turn(coach, sheets, tape, rival=None):
    """Play one turn in each game that has one left: for points, or against the rival's sheets for the win."""
    games = np.flatnonzero(~sheets.positions.is_over)
    each, now = np.arange(len(games)), sheets.positions.select(games)
    prospects = look_ahead(coach.network, now)
    table = winning_tables(coach, prospects, sheets.totals[games], fields(coach, rival, games)) if rival else None
    stop = prospects.stop()
    if rival:  # as in a hint, points decide between choices that are level for winning
        stop = table.max(2) + LEVEL * (stop - stop.max((0, 1)))
    roll, borrowed = np.zeros_like(games), np.zeros_like(games)
    for rolls in np.unique(sheets.rolls[games]):
        plan, own = plan_turn(now, stop, rolls), each[sheets.rolls[games] == rolls]
        first = dice.throw(0 * own, tape.at(0, games[own]))
        thrown, throw = Situations(own, 0 * own + plan.first_stage, first, 0 * own, own < 0), 0
        while len(thrown.game):
            roll[thrown.game], borrowed[thrown.game] = thrown.roll, np.maximum(thrown.stage - ROLLS, 0)
            throw += 1
            thrown = throw_again(plan, thrown, tape.at(throw, games[thrown.game]), throw < THROWS - 20)
    worth = prospects.moves(each, roll, borrowed)
    if rival:
        chances = table[borrowed, roll, :, each]
        worth = np.where(chances >= chances.max(1, keepdims=True) - LEVEL, worth, dice.NEVER)
    moves = worth.argmax(1)
    after = Sheets(sheets.positions.select(np.arange(len(sheets.totals))), sheets.totals.copy(), sheets.rolls.copy())
    for old, new in zip(after.positions[1:], make_moves(prospects, moves, roll)[1:], strict=True):
        old[games] = new
    after.totals[games] += points_of(now, moves, roll)
    after.rolls[games] = np.where(now.board.forgiven[after.positions.clock[games]], ROLLS, ROLLS - borrowed)
    return after


def points_of(positions, moves, rolls):
    board, each = positions.board, np.arange(len(moves))
    rows, upper = board.move_row[moves], np.minimum(board.move_row[moves], 5)
    above = board.gain[positions.columns[each, board.move_column[moves]], upper, dice.COUNTS[rolls, upper] - 1]
    below = board.scores[positions.joker, rolls, np.clip(rows - 6, 0, board.rows - 7)]
    return np.select([rows < 6, rows < board.rows], [above, below]).astype(int)


def play_on(coach, history, key, rival=None):
    """The sheets before each turn, and at the end. `rival` gives the other sheets as they stand at a turn."""
    history, games = list(history), len(history[0].totals)
    while not history[-1].positions.is_over.all():
        turn = len(history) - 1
        history.append(take_turn(coach, history[-1], Tape([*key, turn], games), rival and rival(turn)))
    return history


def result(own, other):
    return (np.sign(own[-1].totals - other[-1].totals) + 1) / 2


def noted(coach, own, rival, turns):
    """The chance that `hint` gives at the start of one turn of each game, and which games had that turn."""
    for turn in np.unique(turns[turns < len(own)]):
        sheets = own[turn]
        games = np.flatnonzero((turns == turn) & ~sheets.positions.is_over)
        if len(games):
            now = sheets.positions.select(games)
            against = fields(coach, rival(turn), games)
            stop = winning_tables(coach, look_ahead(coach.network, now), sheets.totals[games], against).max(2)
            means = {rolls: plan_turn(now, stop, rolls).mean / SURE for rolls in set(sheets.rolls[games])}
            yield from ((game, means[sheets.rolls[game]][place]) for place, game in enumerate(games))


def one_batch(coach, key, games, seat, last_rounds):
    """The notes of all turns and of late ones, as (game, chance, result); and what playing for the win changed."""
    board, rng = coach.network.board, np.random.default_rng(key)
    start = Sheets(Positions.new(board, games), np.zeros(games, int), np.full(games, ROLLS))
    own, other = (play_on(coach, [start], [*key, side]) for side in (1, 2))

    def rival(turn):
        return other[min(turn + seat, len(other) - 1)]

    won = result(own, other)
    notes = [
        [
            (game, chance, won[game])
            for _ in range(number)
            for game, chance in noted(coach, own, rival, rng.integers(first, board.over, size=games))
        ]
        for number, first in ((NOTED, 0), (NOTED_LATE, max(board.cells - LATE, 0)))
    ]
    if not last_rounds:
        return notes, []
    again = play_on(coach, own[: max(board.cells - last_rounds, 0) + 1], [*key, 1], rival)
    return notes, list(zip(result(again, other) - won, again[-1].totals - own[-1].totals, strict=True))


def say_calibration(title, notes):
    games, chances, results = np.array(notes).T
    print(f"{title}: tenth, turns, predicted, won, standard error")
    for tenth in range(10):
        inside = np.minimum(chances * 10, 9.5).astype(int) == tenth
        if inside.any():
            misses = np.bincount(games[inside].astype(int), (results - chances)[inside])  # a game's turns go together
            figures = chances[inside].mean(), results[inside].mean(), np.sqrt((misses**2).sum()) / inside.sum()
            print(f"  {10 * tenth:>2}-{10 * tenth + 10:<3} {inside.sum():>6}", *(f"{each:7.1%}" for each in figures))


def measure(games, seed, rules, last_rounds):
    coach, notes, changes = coach_for(rules), ([], []), []
    for batch, first in enumerate(range(0, games, BATCH)):
        found, changed = one_batch(coach, [seed, batch], min(BATCH, games - first), batch % 2, last_rounds)
        for kept, new in zip(notes, found, strict=True):
            kept += [(first + game, chance, won) for game, chance, won in new]
        changes += changed
        print(f"Played {min(first + BATCH, games)} of {games}", file=sys.stderr)
    say_calibration(f"{games} games, any turn", notes[0])
    say_calibration(f"From {LATE} rounds before the sheets fill", notes[1])
    if changes:
        wins, points = np.array(changes).T
        print(f"Playing the last {last_rounds} rounds for the win, against a player for points, on the same dice:")
        print(f"  share won {wins.mean():+.2%}, standard error {wins.std() / games**0.5:.2%}")
        print(f"  total {points.mean():+.1f}, standard error {points.std() / games**0.5:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition(":")[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rule", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--last-rounds", type=int, default=24, help="the rounds to play again for the win; 0: none")
    asked = parser.parse_args()
    measure(asked.games, asked.seed, HouseRules().updated(each.split("=", 1) for each in asked.rule), asked.last_rounds)
