"""The coach plays alone with fair dice. The referee judges every turn, and its totals are the result."""

import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.moves import move_of, play_move
from companion.coach.network import Network
from companion.coach.playout import Outcome, make_moves, roll_out
from companion.coach.position import Positions
from companion.coach.preparation import coach_for
from companion.coach.prospects import look_ahead
from companion.files.limits import LINE_LENGTH
from companion.rules.game import ROLLS, Game
from companion.rules.house import HouseRules
from companion.rules.turn import Call, Event, Roll, Turn

PLAYER = "Coach"
# Games played side by side. Each batch has its own dice, so a result doesn't depend on the number of cores.
_BATCH = 32
_MOST_EVENTS = LINE_LENGTH // 10


class Simulated(NamedTuple):
    game: Game
    lines: list[str]


def simulate(games: int, seed: int, rules: HouseRules, early_restarts: bool = False) -> Iterator[Simulated]:
    """Give each game as it ends. The coach is prepared here, and not in each process."""
    network = coach_for(rules).network
    batches = (
        (min(_BATCH, games - start), seed, start // _BATCH, network, early_restarts)
        for start in range(0, games, _BATCH)
    )
    cores = min(os.cpu_count() or 1, -(-games // _BATCH), 60)  # Windows can't wait on more
    if cores == 1:
        for batch in batches:
            yield from play_batch(*batch)
        return
    pool = ProcessPoolExecutor(cores, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[list[Simulated]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(play_batch, *batch))
            if len(waiting) > 2 * cores:  # so that memory doesn't grow with the count
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def play_batch(size: int, seed: int, batch: int, network: Network, early_restarts: bool) -> list[Simulated]:
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(batch,)))
    games = [Game.new([PLAYER], network.board.rules)] * size
    lines: list[list[str]] = [[] for _ in games]
    playing, positions = list(range(size)), Positions.new(network.board, size)
    while playing:
        prospects = look_ahead(network, positions)
        allowed = [games[each].player.rolls for each in playing]
        outcome = roll_out(prospects.plans(allowed, early_restarts), np.array(allowed), rng)
        moves = prospects.moves(np.arange(len(playing)), outcome.roll, outcome.borrowed).argmax(1)
        for place, (each, so_far) in enumerate(zip(playing, _turns(outcome), strict=True)):
            played = play_move(games[each], so_far, int(moves[place]))
            moves[place] = move_of(played, as_weighed=False)
            games[each] = played.after
            lines[each].append(str(played.turn))
        alive = np.array([not games[each].is_over for each in playing])
        positions = make_moves(prospects, moves, outcome.roll).select(alive)
        playing = [each for each in playing if not games[each].is_over]
    return list(map(Simulated, games, lines))


def _turns(outcome: Outcome) -> list[Turn]:
    events: list[list[Event]] = [[] for _ in outcome.roll]
    stages = [0] * len(events)
    for throw in outcome.throws:
        for game, stage, roll, hold, _ in zip(*(field.tolist() for field in throw), strict=True):
            if stage <= stages[game] and not hold:
                events[game].append(Call.MCGUFFIN)
            elif stage > ROLLS:
                events[game].append(Call.BORROW)
            thrown = list(dice.ROLLS[roll])
            for face in dice.HOLDS[hold]:
                thrown.remove(face)
            events[game].append(Roll(dice.HOLDS[hold], tuple(thrown)))
            stages[game] = stage
    return [Turn(_last_tries(each)) for each in events]


def _last_tries(events: list[Event]) -> tuple[Event, ...]:
    """Leave out the earliest restarted rolls, if there are too many for a record's line."""
    if len(events) <= _MOST_EVENTS or Call.MCGUFFIN not in events[-_MOST_EVENTS:]:
        return tuple(events)
    return tuple(events[events.index(Call.MCGUFFIN, -_MOST_EVENTS) :])
