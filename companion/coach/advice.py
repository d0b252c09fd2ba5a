"""What a player can do now, best first: for points, or for the chance of winning."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from companion.coach import dice
from companion.coach.dice import NEVER, Floats
from companion.coach.moves import play_move
from companion.coach.playout import MARGIN
from companion.coach.position import Positions
from companion.coach.preparation import as_coached, coach_for
from companion.coach.prospects import Prospects, look_ahead, plan_turn
from companion.coach.reasons import (
    WHY_JINX,
    WHY_JINX_IF,
    WHY_NOTHING,
    WHY_RESTART,
    Aims,
    holding,
    why_borrow,
    why_write,
    writing,
)
from companion.coach.situation import choices_at, where_in_turn
from companion.coach.solver import Plan, with_rolls_left
from companion.coach.winning import SURE, Field, outlooks_of, winning_moves
from companion.rules.dice import spell
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.house_words import changes_in_words
from companion.rules.referee import check_player
from companion.rules.rolling import Rolling
from companion.rules.rows import UPPER, Row
from companion.rules.sheet import Sheet
from companion.rules.turn import Turn
from companion.rules.words import listed, of_a_face, signed

_POSSIBLE = NEVER / 2
_COLUMNS_SHOWN = 3
#: Chances that agree to so many places are level. Past that is float32's rounding.
_WIN_PLACES = 5
#: What a point adds to the worth of winning, to tell apart moves that are level for that.
_TIE_BREAK = 1e-5
#: A hold that ends in a restart this often is counting on one.
_FOR_A_RESTART = 0.02


class Option(NamedTuple):
    do: Literal["write", "mcguffin", "hold", "borrow"]
    #: The player's expected final total, and their chance of winning if they have a rival.
    expected: float
    win: float | None
    why: str
    #: The choice in words.
    words: str
    hold: str | None = None
    turn: Turn | None = None
    #: Whether it gives up a hand that the dice make, so that the turn can be restarted.
    breaks_hand: bool = False

    @property
    def is_plain(self) -> bool:
        return self.do != "borrow" and not self.breaks_hand


class Advice(NamedTuple):
    #: With the best play for points. The chance of winning is that of the first option.
    expected: float
    win: float | None
    rolls_left: int
    options: list[Option]
    odds: dict[Row, float]
    #: With no dice: the hands that would help the sheet, the most first.
    wants: list[str]

    @property
    def plain(self) -> Option | None:
        """The best choice that borrows nothing and breaks no hand, if the very best does either."""
        if not self.options or self.options[0].is_plain:
            return None
        return next(option for option in self.options if option.is_plain)


class _Solved(NamedTuple):
    """The turn solved for one aim."""

    #: [rolls borrowed, roll, move]
    moves: Floats
    plan: Plan


def caveats(rules: HouseRules) -> list[str]:
    changed = " ".join(changes_in_words(as_coached(rules)))
    return [f"The coach has prepared for your house rules, and is a little rougher under them. {changed}"] * bool(
        changed
    )


def rivals(game: Game) -> list[Player]:
    """Everyone whom the player whose turn it is has to beat."""
    return [player for player in game.seated if player is not game.player]


def on_the_veto(game: Game) -> list[str]:
    """While the game may be vetoed: how each start compares with an average one."""
    if not game.may_veto:
        return []
    average, *starts = (
        outlook.mean for outlook in outlooks_of(coach_for(game.rules), [Player("", Sheet.of(game.shape)), *game.seated])
    )
    leads = (f"{each.name} {signed(round(start - average))}" for each, start in zip(game.seated, starts, strict=True))
    return [f"Before you veto, the points that this start is worth over an average one: {listed(leads)}."]


def check_question(game: Game, so_far: Turn, rolls_left: int | None) -> tuple[Rolling, int]:
    """Refuse a question that has no answer. Otherwise, say where the turn stands and how many rolls are left."""
    if game.is_over:
        raise IllegalError("The game is over, so there is nothing to advise. Ask for its review instead.")
    if so_far.action:
        raise UnreadableError("Give only the rolls so far, with no row, as in: hint 66421 66+522")
    check_player(game, so_far)
    return where_in_turn(game, so_far, rolls_left)


def advise(game: Game, so_far: Turn, rolls_left: int | None = None, for_win: bool = False) -> Advice:
    """Weigh every choice. They are ranked by points, or `for_win` by the chance of winning if there is a rival."""
    rolling, left = check_question(game, so_far, rolls_left)
    prospects, points, winning = _solved(game, so_far.borrowed)
    hands = (prospects.board.scores[0] > 0).astype(np.float32)
    if so_far.dice is None:
        expected = game.player.sheet.total + float(points.plan.mean[0])
        win = _chance(winning.plan.mean[0]) if winning else None
        odds = dice.OUTCOMES[0] @ with_rolls_left(hands, left - 1)
        return Advice(expected, win, left, [], _by_row(game, odds), _wants(prospects))

    weighing = _Weighing(game, so_far, prospects, points, winning)
    options = weighing.writes() + weighing.throws(rolling, ROLLS + so_far.borrowed - left, for_win)
    # Between equals, writing comes first: nobody wants to roll for nothing.
    best = max(options, key=lambda option: option.expected + MARGIN * (option.do == "write")).expected
    options = [option._replace(expected=min(option.expected, best)) for option in options]
    options.sort(key=lambda option: (-(option.win or 0) * for_win, -option.expected))
    odds = with_rolls_left(hands, left)[dice.roll_number(so_far.dice)]
    return Advice(best, options[0].win, left, options, _by_row(game, odds), [])


@lru_cache(maxsize=2)
def _solved(game: Game, borrowed: int) -> tuple[Prospects, _Solved, _Solved | None]:
    """One turn's questions all have the same solutions: one for points and, with a rival, one for winning."""
    coach, player = coach_for(game.rules), game.player
    prospects = look_ahead(coach.network, Positions.of(coach.network.board, [player]))

    def solved(moves: Floats) -> _Solved:
        return _Solved(moves, plan_turn(prospects.positions, moves.max(2, keepdims=True), player.rolls, borrowed))

    points = solved(np.array([prospects.by_roll(0, owed) for owed in range(ROLLS)]))
    if not rivals(game):
        return prospects, points, None
    field = Field.of(outlooks_of(coach, rivals(game)))
    return prospects, points, solved(winning_moves(coach, prospects, 0, player.sheet.total, field))


def _chance(worth: float) -> float:
    return round(min(max(float(worth) / SURE, 0.0), 1.0), _WIN_PLACES)


def _by_row(game: Game, odds: Floats) -> dict[Row, float]:
    return {row: min(float(chance), 1.0) for row, chance in zip(game.shape.lower, odds, strict=True)}


class _Weighing(NamedTuple):
    """The dice on the table, and the solved turn to weigh their options by."""

    game: Game
    so_far: Turn
    prospects: Prospects
    points: _Solved
    winning: _Solved | None

    def writes(self) -> list[Option]:
        """Each row that the dice fit in its best few columns, and the move that is best for winning."""
        at, rows = (self.so_far.borrowed, dice.roll_number(self.so_far.dice or ())), self.prospects.board.move_row
        worth = self.points.moves[at]
        ranked = [int(move) for move in np.argsort(-worth, kind="stable") if worth[move] > _POSSIBLE]
        wins = {move: _chance(self.winning.moves[at][move]) if self.winning else None for move in ranked}
        surest = max(ranked, key=lambda move: wins[move] or 0)
        options = []
        for place, move in enumerate(ranked):
            if move == surest or (rows[ranked[:place]] == rows[move]).sum() < _COLUMNS_SHOWN:
                played = play_move(self.game, self.so_far, move)
                expected, turn = self.game.player.sheet.total + float(worth[move]), played.turn._replace(name=None)
                options.append(Option("write", expected, wins[move], why_write(played), writing(played), turn=turn))
        return options

    def throws(self, rolling: Rolling, stage: int, for_win: bool) -> list[Option]:
        board, sheet = self.prospects.board, self.game.player.sheet
        now, choices = choices_at(self.points.plan, 0, stage, rolling)
        chances = choices_at(self.winning.plan, 0, stage, rolling)[1] if self.winning else None
        # A hold that can't raise the chance of winning is explained by what it does for points.
        aims = [Aims(board, self.points.moves[0], self.points.plan, now)]
        if for_win and self.winning:
            worth = self.winning.moves[0] + _TIE_BREAK * (self.points.moves[0] - self.points.moves[0].max())
            aims.insert(0, Aims(board, worth, self.winning.plan, now))
        is_free_to_borrow = sheet.filled == board.last_turn and (
            self.prospects.passing[0, 0] == 0 or board.forgiven[board.cells]
        )
        why_free = WHY_JINX_IF if len(rolling.pairs) > 1 else WHY_JINX
        options: dict[int, Option] = {}
        for place, hold in enumerate(dice.HOLDS_OF[now.roll[0]]):
            if hold in options or choices.holds[0, place] <= _POSSIBLE:
                continue
            held, is_free = spell(dice.HOLDS[hold]), choices.free[0, place]
            borrows = stage >= ROLLS + self.so_far.borrowed and not is_free
            why = why_free if is_free else next(filter(None, (each.of(hold) for each in aims)), WHY_NOTHING)
            may_lose_hand = not board.no_hand[now.roll[0]] and dice.OUTCOMES[hold] @ board.no_hand > 0
            options[hold] = Option(
                "borrow" if borrows else "hold",
                sheet.total + float(choices.holds[0, place]),
                _chance(chances.holds[0, place]) if chances else None,
                why_borrow(why, stage + 1 - ROLLS, is_free_to_borrow) if borrows else why,
                holding(held, borrows),
                held,
                breaks_hand=bool(may_lose_hand and aims[0].restarts(hold) >= _FOR_A_RESTART),
            )
        if choices.restart[0] <= _POSSIBLE:
            return list(options.values())
        expected, win = sheet.total + float(choices.restart[0]), _chance(chances.restart[0]) if chances else None
        return [*options.values(), Option("mcguffin", expected, win, WHY_RESTART, "call mcguffin")]


def _wants(prospects: Prospects) -> list[str]:
    """Each row's usual hand, ranked by how much more it is worth than a zero."""
    scores = prospects.board.scores[0]
    worth = {
        row.label: np.median(scores[scores[:, place] > 0, place]) + prospects.lower[0, place, 0]
        for place, row in enumerate(prospects.board.rules.shape.lower)
    }
    for alike in (4, 3):
        worth |= {of_a_face(alike, row.face): prospects.upper[:, 0, row.face - 1, alike, 0].max() for row in UPPER}
    return [hand for hand in sorted(worth, key=lambda hand: -worth[hand]) if worth[hand] > prospects.passing[0, 0]]
