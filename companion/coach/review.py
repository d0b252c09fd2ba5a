"""Going over a game: what the dice gave, and what the choices cost. Only what was typed is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.moves import move_of, play_move
from companion.coach.position import Positions
from companion.coach.preparation import network_for
from companion.coach.prospects import Prospects, look_ahead
from companion.coach.reasons import WHY_JINX, WHY_RESTART, Aims, holding, why_write
from companion.coach.situation import choices_at, tries
from companion.coach.solver import Plan
from companion.rules.dice import DICE, Dice, spell
from companion.rules.errors import IllegalError
from companion.rules.game import ROLLS
from companion.rules.referee import Played
from companion.rules.rolling import Rolling, follow
from companion.rules.turn import Action, Call, Roll, Turn

COSTLIEST = 5
_NEGLIGIBLE = 0.05


class Slip(NamedTuple):
    cost: float
    #: Extra rounds count on from 169.
    round: int
    #: The choice that was made, and the best one in its place.
    played: str
    better: str
    why: str


class Verdict(NamedTuple):
    name: str
    #: The expected final total after each round, from before the first typed one.
    expected: dict[int, float]
    cost: float
    costliest: list[Slip]

    @property
    def start(self) -> float:
        return self.expected[min(self.expected)]

    @property
    def end(self) -> float:
        return self.expected[max(self.expected)]

    @property
    def luck(self) -> float:
        """Whatever the choices don't explain."""
        return self.end - self.start + self.cost


def review(turns: Sequence[Played]) -> list[Verdict]:
    """`turns` are those since the last veto."""
    if not turns:
        raise IllegalError("There are no typed turns to review: a new game or an imported sheet has no history.")
    names = dict.fromkeys(played.before.player.name for played in turns)
    return [_verdict([played for played in turns if played.before.player.name == name]) for name in names]


def _round(played: Played) -> int:
    return played.before.player.turns + 1


def _verdict(turns: list[Played]) -> Verdict:
    first = turns[0].before
    network = network_for(first.rules)
    prospects = look_ahead(network, Positions.of(network.board, [played.before.player for played in turns]))
    plans = prospects.plans()
    after = [played.player for played in turns]
    to_come = network.value(Positions.of(network.board, after))
    expected = {_round(turns[0]) - 1: first.player.sheet.total + float(plans[first.player.rolls].mean[0])}
    slips: list[Slip] = []
    for number, (played, player) in enumerate(zip(turns, after, strict=True)):
        expected[_round(played)] = player.sheet.total + float(to_come[number, ROLLS - player.rolls])
        if played.turn.action is not Action.FORFEIT:
            slips += _throwing(played, number, prospects, plans[played.before.player.rolls])
            slips += _placing(played, number, prospects)
    slips.sort(reverse=True)
    return Verdict(first.player.name, expected, sum(slip.cost for slip in slips), slips[:COSTLIEST])


def _placing(played: Played, number: int, prospects: Prospects) -> Iterator[Slip]:
    turn, move = played.turn, move_of(played)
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
        worth[prospects.board.move_row[move] != prospects.board.move_row] = dice.NEVER
    if (cost := float(worth.max() - worth[move])) > _NEGLIGIBLE:
        better = play_move(played.before, so_far, int(worth.argmax()))
        chosen = f"{spell(turn.dice)} {turn.ending}" if turn.dice else turn.ending
        yield Slip(cost, _round(played), chosen, better.turn.ending, why_write(better))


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


def _throwing(played: Played, number: int, prospects: Prospects, plan: Plan) -> Iterator[Slip]:
    """Judge each typed hold, and the choice to stop when every roll was typed."""
    game = played.before
    for stage, rolling, held in _typed_choices(played):
        event = rolling.rolls[-1]
        now, choices = choices_at(plan, number, stage, rolling)
        holds = list(dice.HOLDS_OF[now.roll[0]])
        best = int(choices.holds[0].argmax())
        chosen = choices.holds[0, holds.index(dice.hold_number(held))] if held else choices.stop[0]
        worth = max(choices.stop[0], choices.holds[0, best], choices.restart[0])
        if chosen < dice.NEVER / 2 or worth - chosen <= _NEGLIGIBLE:
            continue
        if worth == choices.stop[0]:
            move = prospects.moves(now.game, now.roll, np.maximum(now.stage - ROLLS, 0)).argmax()
            stopped = play_move(game, Turn((Roll((), event.dice),)), int(move))
            better, why = f"stop for {stopped.turn.ending}", why_write(stopped)
        elif worth == choices.restart[0]:
            better, why = str(Call.MCGUFFIN), WHY_RESTART
        else:
            better = holding(spell(dice.HOLDS[holds[best]]), borrows=stage >= ROLLS and not choices.free[0, best])
            why = WHY_JINX if choices.free[0, best] else Aims(prospects, plan, now).of(holds[best])
        made = f"{holding(spell(held))} from" if held else "stop on"
        yield Slip(float(worth - chosen), _round(played), f"{made} {spell(event.dice)}", better, why)
