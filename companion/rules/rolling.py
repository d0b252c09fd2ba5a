"""The dice of one turn: holds (R1), restarts (R3), jinxes (R6) and borrowed rolls (R7)."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from companion.rules.dice import Dice, contains, spell
from companion.rules.errors import IllegalError
from companion.rules.game import MAX_BORROWED, ROLLS, Game
from companion.rules.house import HouseRules
from companion.rules.owing import rolls_shown
from companion.rules.rulings import house_rule_error
from companion.rules.scoring import hands
from companion.rules.turn import Action, Call, Event, Roll, Turn
from companion.rules.words import count, listed

JINX_HOLD = 2
_JINX = "A jinx is the same two dice held for rolls two and three, and the same three numbers thrown both times."


class Rolling(NamedTuple):
    """Where a turn stands, as far as the typed rolls show."""

    #: The rolls since the last restart, and how many of them were not free.
    rolls: tuple[Roll, ...] = ()
    used: int = 0
    #: After a jinx, each pair that may have been the held one. There is just one if the holds were typed.
    pairs: tuple[Dice, ...] = ()
    #: How many throws were free.
    replays: int = 0

    @property
    def jinxed(self) -> bool:
        """Whether the last roll may be thrown again for free."""
        return bool(self.pairs)


def why_no_borrowing(game: Game) -> str | None:
    refusal = _borrowing_error(game)
    return refusal.message if refusal else None


def _borrowing_error(game: Game) -> IllegalError | None:
    if not game.rules.max_borrowed:
        return house_rule_error("Rolls can't be borrowed in this game.", "R7", "max-borrowed", MAX_BORROWED)
    if game.phase == "extra":
        return house_rule_error("Rolls can't be borrowed in an extra round.", "R7")
    if rolls_shown(game) < ROLLS:
        return house_rule_error(f"{game.player.name} borrowed last turn, and can't borrow on a shortened turn.", "R7")
    if game.phase == "mcguffin" and not game.rules.borrow_in_mcguffin:
        message = f"Rolls can't be borrowed in the McGuffin rounds, 1 to {game.rules.mcguffin_rounds}."
        return house_rule_error(message, "R7", "borrow-in-mcguffin", "yes")
    return None


def mcguffin_error(game: Game, message: str) -> IllegalError:
    """Refuse a restart or a veto that comes at the wrong time. The players' own rule has twenty such rounds."""
    if game.rules.mcguffin_rounds == HouseRules().mcguffin_rounds:
        return IllegalError(message, "R3")
    return house_rule_error(message, "R3", "mcguffin-rounds", "NUMBER")


def follow(game: Game, turn: Turn) -> Rolling:
    """Check every roll and call of the turn."""
    borrowed = turn.borrowed
    if borrowed and (refusal := _borrowing_error(game)):
        raise refusal
    if borrowed > MAX_BORROWED:
        raise IllegalError("A turn can borrow a fourth and a fifth roll, and no more.", "R7")
    if borrowed > game.rules.max_borrowed:
        raise house_rule_error("A turn can borrow a fourth roll, and no more.", "R7", "max-borrowed", MAX_BORROWED)
    if not game.rules.jinx and Call.JINX in turn.events:
        raise house_rule_error("There is no jinx in this game.", "R6", "jinx", "yes")
    now = Rolling()
    for place, event in enumerate(turn.events):
        if isinstance(event, Roll):
            called = _is_jinx_called(turn.events, place)
            now = _with_roll(game, now, event, called)
            if now.used > rolls_shown(game) + borrowed and turn.action is not Action.FORFEIT:
                raise IllegalError(_JINX, "R6") if called and not now.replays else _too_many_rolls(game, borrowed)
        elif event is Call.MCGUFFIN:
            _check_restart(game, now.rolls)
            now = Rolling(replays=now.replays)
        elif event is Call.JINX:
            _check_jinx(game, now, turn.events[:place])
    return now


def _with_roll(game: Game, now: Rolling, roll: Roll, jinx_called: bool) -> Rolling:
    """Count one more roll. A jinx is seen from the typed holds, or, once it is called, from the dice alone."""
    if roll.held:
        _check_hold(roll, now.rolls)
    kept = [pair for pair in now.pairs if _may_hold(roll, pair, jinx_called)]
    used, pairs = now.used + (not kept), []
    if game.rules.jinx and used == rolls_shown(game) == ROLLS and sorted(roll.dice) == sorted(now.rolls[-1].dice):
        first, second = now.rolls[-2:]
        pairs = kept or [
            pair
            for pair in sorted(set(combinations(sorted(first.dice), JINX_HOLD)))
            if _may_hold(second, pair, jinx_called) and _may_hold(roll, pair, jinx_called)
        ]
    return Rolling((*now.rolls, roll), used, tuple(pairs), now.replays + bool(kept))


def _may_hold(roll: Roll, pair: Dice, jinx_called: bool) -> bool:
    return tuple(sorted(roll.held)) == pair if roll.held else jinx_called and contains(roll.dice, pair)


def _is_jinx_called(events: tuple[Event, ...], place: int) -> bool:
    """Whether a jinx is called between the restarts on either side of that event."""
    if Call.JINX not in events:
        return False
    tries = [events[:at].count(Call.MCGUFFIN) for at, event in enumerate(events) if event is Call.JINX]
    return events[:place].count(Call.MCGUFFIN) in tries


def _check_jinx(game: Game, now: Rolling, earlier: tuple[Event, ...]) -> None:
    if rolls_shown(game) < ROLLS:
        raise house_rule_error("A jinx needs a second and a third roll, and this turn is shortened.", "R6")
    restart = max((place for place, event in enumerate(earlier) if event is Call.MCGUFFIN), default=0)
    if Call.BORROW in earlier[restart:] or (now.used >= ROLLS and not now.jinxed):
        raise IllegalError(_JINX, "R6")


def _check_hold(roll: Roll, earlier: Sequence[Roll]) -> None:
    if not earlier:
        raise IllegalError(
            f"{roll} holds dice, but no roll was typed before it. Type that roll too, or just {spell(roll.dice)}.",
            "R1",
        )
    table = earlier[-1].dice
    if not contains(table, roll.held):
        raise IllegalError(f"{spell(roll.held)} can't be held from {spell(table)}.", "R1")


def _check_restart(game: Game, rolls: Sequence[Roll]) -> None:
    if game.phase != "mcguffin":
        last = game.rules.mcguffin_rounds
        when = f"ended with round {last}" if last else "are switched off in this game"
        raise mcguffin_error(game, f"McGuffin restarts {when}, so score the dice or take a zero.")
    if rolls and (made := hands(rolls[-1].dice, game.rules)):
        labels = listed(row.label for row in made)
        raise IllegalError(f"{spell(rolls[-1].dice)} makes {labels}, so it is no McGuffin.", "R3")


def _too_many_rolls(game: Game, borrowed: int) -> IllegalError:
    ways = ["let it pass by typing the final dice alone"]
    if game.phase != "extra":
        ways.insert(0, "call it with forfeit ROW")
    if borrowed < game.rules.max_borrowed and not why_no_borrowing(game):
        ways.insert(0, "add borrow if it was declared")
    allowed = count(rolls_shown(game) + borrowed, "roll")
    message = f"That is more than the {allowed} that {game.player.name} has. You can {listed(ways, 'or')}."
    if game.phase == "extra" and rolls_shown(game) < ROLLS:
        message += " Rolls borrowed on the last turn are owed in the first extra round."
        return house_rule_error(message, "R7", "extra-round-rolls", "three")
    return IllegalError(message, "R7")
