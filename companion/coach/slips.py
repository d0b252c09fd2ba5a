"""Judging one typed turn: each choice that was not the best for points, and what it cost."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from companion.coach import dice, faults
from companion.coach.moves import move_of, play_move
from companion.coach.prospects import Prospects
from companion.coach.reasons import WHY_JINX, WHY_NOTHING, WHY_RESTART, Aims, holding, why_write, writing
from companion.coach.situation import choices_at, tries
from companion.coach.solver import Plan
from companion.rules.dice import DICE, Dice, spell
from companion.rules.errors import IllegalError
from companion.rules.game import ROLLS, Game
from companion.rules.owing import game_shown
from companion.rules.referee import Played
from companion.rules.rolling import Rolling, follow
from companion.rules.turn import Call, Roll, Spot, Turn

_NEGLIGIBLE = 0.05


class Slip(NamedTuple):
    cost: float
    #: Extra rounds count on from the last cell.
    round: int
    #: The choice that was made, and the best one in its place. A placement is spelt as in a record.
    played: str
    better: str
    why: str
    #: The same two choices as they are said in a sentence.
    in_words: tuple[str, str]
    fault: faults.Fault
    #: The game before the turn; and the cell that was written and the better one, where the choice was of a cell.
    before: Game
    cells: tuple[Spot | None, Spot | None] = (None, None)


def placing(played: Played, number: int, prospects: Prospects) -> Iterator[Slip]:
    """Judge where the turn was written. It is game `number` of the prospects."""
    turn, move, rows = played.turn, move_of(played), prospects.board.move_row
    so_far = Turn(turn.events)
    if turn.dice is None:
        if not (turn.spot and turn.spot.row.face and played.score):
            return
        # With no dice only the column can be judged, and any dice with that many of the face will do.
        face, alike = turn.spot.row.face, played.score // turn.spot.row.face
        calls = (Call.BORROW,) * turn.borrowed
        so_far = Turn((*calls, Roll((), (face,) * alike + (face % 6 + 1,) * (DICE - alike))))
    roll = dice.roll_number(so_far.dice or ())
    worth = prospects.moves(np.array([number]), np.array([roll]), np.array([turn.borrowed]))[0]
    if turn.dice is None:
        worth[rows[move] != rows] = dice.NEVER
    if (cost := float(worth.max() - worth[move])) > _NEGLIGIBLE:
        better = play_move(played.before, so_far, int(worth.argmax()))
        chosen = f"{spell(turn.dice)} {turn.ending}" if turn.dice else turn.ending
        said = f"with {spell(turn.dice)}, {writing(played)}" if turn.dice else writing(played)
        fault, cells = faults.placing_fault(played, better), (turn.spot, better.turn.spot)
        words = chosen, better.turn.ending, why_write(better), (said, writing(better))
        yield Slip(cost, played.round, *words, fault, played.before, cells)


def throwing(played: Played, number: int, prospects: Prospects, plan: Plan) -> Iterator[Slip]:
    """Judge each typed hold, and the choice to stop when every roll was typed."""
    for stage, rolling, held in _typed_choices(played):
        table = rolling.rolls[-1].dice
        now, choices = choices_at(plan, number, stage, rolling)
        holds = list(dice.HOLDS_OF[now.roll[0]])
        best = int(choices.holds[0].argmax())
        chosen = choices.holds[0, holds.index(dice.hold_number(held))] if held else choices.stop[0]
        worth = max(choices.stop[0], choices.holds[0, best], choices.restart[0])
        if chosen < dice.NEVER / 2 or worth - chosen <= _NEGLIGIBLE:
            continue
        if worth == choices.stop[0]:
            move = prospects.moves(now.game, now.roll, np.maximum(now.stage - ROLLS, 0)).argmax()
            stopped = play_move(played.before, Turn((Roll((), table),)), int(move))
            better, said, why = f"stop for {stopped.turn.ending}", f"stop and {writing(stopped)}", why_write(stopped)
            fault = faults.BAD_BORROWING if stage >= ROLLS else faults.rolling_on_fault(stopped)
        elif worth == choices.restart[0]:
            better, said, why = str(Call.MCGUFFIN), f"call {Call.MCGUFFIN}", WHY_RESTART
            fault = faults.NO_RESTART
        else:
            is_free = choices.free[0, best]
            better = said = holding(spell(dice.HOLDS[holds[best]]), borrows=stage >= ROLLS and not is_free)
            aims = Aims(prospects.board, prospects.by_roll(number), plan, now)
            why = WHY_JINX if is_free else aims.of(holds[best]) or WHY_NOTHING
            stopping = faults.NO_FREE_THROW if is_free else faults.NO_BORROWING
            fault = faults.holding_fault(held, dice.HOLDS[holds[best]]) if held else stopping
        made = f"{holding(spell(held))} from {spell(table)}" if held else f"stop on {spell(table)}"
        yield Slip(float(worth - chosen), played.round, made, better, why, (made, said), fault, played.before)


def _typed_choices(played: Played) -> Iterator[tuple[int, Rolling, Dice]]:
    """Each roll after which it is known what the player did: its stage, and the hold, which is empty for a stop."""
    game, turn = played.before, played.turn
    borrows = (Call.BORROW,) * turn.borrowed
    allowed = game.player.rolls + turn.borrowed
    every_try = tries(turn)
    for events in every_try:
        rolls = tuple(event for event in events if isinstance(event, Roll))
        calls = (Call.JINX,) * (Call.JINX in events) + borrows
        whole = follow(game, Turn(calls + rolls))
        if Call.JINX in events and not whole.replays and not whole.jinxed:
            continue  # the rolls of the jinx were left out, so there is no telling which these are
        is_last = events is every_try[-1]
        # A borrowed roll was the last, whatever was left out before it.
        skipped = allowed - whole.used if borrows and is_last else 0
        for number in range(1, len(rolls) + 1):
            held = rolls[number].held if number < len(rolls) else ()
            if held or (number == len(rolls) and is_last and whole.used >= max(allowed, 2)):
                rolling = follow(game, Turn(calls + rolls[:number]))
                yield ROLLS - game.player.rolls + rolling.used + skipped, rolling, held


def as_rolled(played: Played) -> Played:
    """Take a turn for a full one if its player got away with more rolls than they had (R7)."""
    game = played.before
    if not game.rules.remind_owed:
        try:
            follow(game._replace(rules=game.rules._replace(remind_owed=True)), played.turn)
        except IllegalError:
            return played._replace(before=game_shown(game))
    return played


def has_holds(played: Played) -> bool:
    return any(isinstance(event, Roll) and event.held for event in played.turn.events)


def needed_no_hold(played: Played, number: int, plan: Plan) -> bool:
    """Whether the typed dice are a first roll on which the coach too would hold nothing, or stop."""
    rolls = tuple(event for event in played.turn.events if isinstance(event, Roll))
    if not rolls or played.turn.borrowed:
        return False
    _, choices = choices_at(plan, number, plan.first_stage, Rolling(rolls[:1], used=1))
    without_holds = max(choices.stop[0], choices.holds[0, -1]) if len(rolls) > 1 else choices.stop[0]
    return bool(without_holds >= choices.holds.max() - _NEGLIGIBLE)
