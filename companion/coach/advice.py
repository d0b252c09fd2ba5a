"""What a player can do now, best first."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import NEVER
from companion.coach.moves import play_move
from companion.coach.playout import MARGIN
from companion.coach.position import Positions
from companion.coach.preparation import network_for
from companion.coach.prospects import Prospects, look_ahead
from companion.coach.reasons import WHY_JINX, WHY_RESTART, Aims, why_borrow, why_write
from companion.coach.situation import choices_at, where_in_turn
from companion.coach.solver import Plan, with_rolls_left
from companion.rules.dice import spell
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.referee import check_player
from companion.rules.rolling import Rolling
from companion.rules.rows import UPPER, Row
from companion.rules.sheet import Sheet
from companion.rules.turn import Turn
from companion.rules.words import listed, of_a_face, signed

_POSSIBLE = NEVER / 2
_COLUMNS_SHOWN = 3


class Option(NamedTuple):
    do: Literal["write", "mcguffin", "hold", "borrow"]
    #: The player's expected final total.
    expected: float
    why: str
    hold: str | None = None
    turn: Turn | None = None


class Advice(NamedTuple):
    expected: float
    rolls_left: int
    options: list[Option]
    odds: dict[Row, float]
    #: With no dice: the hands that would help the sheet most, and by how many points.
    wants: list[tuple[str, float]]


def caveats(rules: HouseRules) -> list[str]:
    changed = listed(f"{key} {value}" for key, value in rules.changes().items())
    note = f"The coach plays by {changed}, but learned its values under the default rules, so they are rougher."
    return [note] if changed else []


def on_the_veto(game: Game) -> list[str]:
    """While the game may be vetoed: how each start compares with an average one."""
    if not game.may_veto:
        return []
    fresh, *starts = (
        player.sheet.total + float(_solved(player, game.rules, 0)[1].mean[0])
        for player in (Player("", Sheet.of(game.shape)), *game.players)
    )
    leads = listed(f"{name} {signed(round(start - fresh))}" for name, start in zip(game.names, starts, strict=True))
    return [f"Before you veto, the points that this start is worth over an average one: {leads}."]


def advise(game: Game, so_far: Turn, rolls_left: int | None = None) -> Advice:
    if game.is_over:
        raise IllegalError("The game is over, so there is nothing to advise. To go over it, use review.")
    if so_far.action:
        raise UnreadableError("Give only the rolls so far, with no row, as in: hint 66421 66+522")
    check_player(game, so_far)
    rolling, left = where_in_turn(game, so_far, rolls_left)
    prospects, plan = _solved(game.player, game.rules, so_far.borrowed)
    hands = (prospects.board.scores[0] > 0).astype(np.float32)
    if so_far.dice is None:
        odds = dice.OUTCOMES[0] @ with_rolls_left(hands, left - 1)
        return Advice(game.player.sheet.total + float(plan.mean[0]), left, [], _by_row(game, odds), _wants(prospects))

    odds = with_rolls_left(hands, left)[dice.roll_number(so_far.dice)]
    stage = ROLLS + so_far.borrowed - left
    options = _writes(game, so_far, prospects) + _throws(game, so_far, rolling, stage, prospects, plan)
    # Between equals, writing comes first: nobody wants to roll for nothing.
    options.sort(key=lambda option: -option.expected - MARGIN * (option.do == "write"))
    best = options[0].expected
    options = [option._replace(expected=min(option.expected, best)) for option in options]
    return Advice(best, left, sorted(options, key=lambda option: -option.expected), _by_row(game, odds), [])


@lru_cache(maxsize=2)
def _solved(player: Player, rules: HouseRules, borrowed: int) -> tuple[Prospects, Plan]:
    """One turn's questions all have the same solution."""
    network = network_for(rules)
    prospects = look_ahead(network, Positions.of(network.board, [player]))
    return prospects, prospects.plans(borrowed)[player.rolls]


def _by_row(game: Game, odds: dice.Floats) -> dict[Row, float]:
    return {row: min(float(chance), 1.0) for row, chance in zip(game.shape.lower, odds, strict=True)}


def _writes(game: Game, so_far: Turn, prospects: Prospects) -> list[Option]:
    roll = dice.roll_number(so_far.dice or ())
    worth = prospects.moves(np.array([0]), np.array([roll]), np.array([so_far.borrowed]))[0]
    ranked = [int(move) for move in np.argsort(-worth, kind="stable") if worth[move] > _POSSIBLE]
    options = []
    for place, move in enumerate(ranked):
        if (
            sum(prospects.board.move_row[better] == prospects.board.move_row[move] for better in ranked[:place])
            < _COLUMNS_SHOWN
        ):
            played = play_move(game, so_far, move)
            expected = game.player.sheet.total + float(worth[move])
            options.append(Option("write", expected, why_write(played), turn=played.turn._replace(name=None)))
    return options


def _throws(game: Game, so_far: Turn, rolling: Rolling, stage: int, prospects: Prospects, plan: Plan) -> list[Option]:
    now, choices = choices_at(plan, 0, stage, rolling)
    total = game.player.sheet.total
    aims = Aims(prospects, plan, now)
    sheet = game.player.sheet
    is_last = sheet.filled == game.shape.cells - 1 and prospects.passing[0, 0] == 0
    options: dict[int, Option] = {}
    for hold, worth, free in zip(dice.HOLDS_OF[now.roll[0]], choices.holds[0], choices.free[0], strict=True):
        if worth > _POSSIBLE:
            option = Option("hold", total + float(worth), aims.of(hold), spell(dice.HOLDS[hold]))
            if free:
                option = option._replace(why=WHY_JINX)
            elif stage >= ROLLS + so_far.borrowed:
                option = option._replace(do="borrow", why=why_borrow(option.why, stage + 1 - ROLLS, is_last))
            options[hold] = option
    restart = Option("mcguffin", total + float(choices.restart[0]), WHY_RESTART)
    return [*options.values(), restart] if choices.restart[0] > _POSSIBLE else list(options.values())


def _wants(prospects: Prospects) -> list[tuple[str, float]]:
    """Each row's usual hand, by how much more it is worth than a zero."""
    zero = prospects.passing[0, 0]
    scores = prospects.board.scores[0]
    wants = [
        (row.label, float(np.median(scores[scores[:, place] > 0, place]) + prospects.lower[0, place, 0] - zero))
        for place, row in enumerate(prospects.board.rules.shape.lower)
    ]
    wants += [(of_a_face(4, row.face), float(prospects.upper[:, 0, row.face - 1, 4, 0].max() - zero)) for row in UPPER]
    wants += [(of_a_face(3, row.face), float(prospects.upper[:, 0, row.face - 1, 3, 0].max() - zero)) for row in UPPER]
    return sorted((want for want in wants if want[1] > 0), key=lambda want: -want[1])
