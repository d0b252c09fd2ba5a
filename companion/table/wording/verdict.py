"""What a trial of some rules comes to, in a sentence."""

from companion.rules.hands import Hand
from companion.rules.odds import chance_of
from companion.rules.shape import STANDARD
from companion.rules.words import count, listed
from companion.table.simulating import Comparison

#: Two players take about four hours over the standard game.
_MINUTES_A_ROUND = 4 * 60 / STANDARD.cells
#: Hands whose chances are this close are as hard as each other.
_AS_HARD = 0.02


def verdict(comparison: Comparison) -> str:
    shape = comparison.with_them.rules.shape
    parts = [_of_hand(comparison, shape.hand(row)) for row in comparison.new_rows] or [_of_score(comparison)]
    return f"{'; '.join(parts)}; and {_of_length(comparison)}."


def _of_hand(comparison: Comparison, hand: Hand) -> str:
    share = comparison.with_them.share_with_zero(hand.row)
    zeros = f"in {share:.0%} of games" if share else f"in none of {count(comparison.with_them.games, 'game')}"
    chance = (
        f"three rolls make it {chance_of(hand):.0%} of the time" if chance_of(hand) >= 0.01 else "it hardly ever comes"
    )
    return f"{hand.row.label} is {_how_hard(comparison, hand)} ({chance}), and it ends as a zero {zeros}"


def _how_hard(comparison: Comparison, hand: Hand) -> str:
    """Place a hand between the nearest of those that the players know."""
    chance = chance_of(hand)
    known = {
        other.row.label: chance_of(other) for other in comparison.without.rules.shape.hands if other.row != hand.row
    }
    in_order = sorted(known, key=known.__getitem__)
    if alike := [label for label in in_order if abs(known[label] - chance) <= min(_AS_HARD, chance / 4)]:
        return f"about as hard as {listed(alike)}"
    harder = [f"easier than {label}" for label in in_order if known[label] < chance]
    easier = [f"harder than {label}" for label in in_order if known[label] > chance]
    return listed([*harder[-1:], *easier[:1]]) or "the only hand"


def _of_score(comparison: Comparison) -> str:
    new, old = (tally.totals()["mean"] for tally in (comparison.with_them, comparison.without))
    if abs(new - old) <= 2 * comparison.error or comparison.with_them.games == 1:
        return f"The change moves the score too little to tell in {count(comparison.with_them.games, 'game')}"
    change = f"{count(round(abs(new - old)), 'point')} {'higher' if new > old else 'lower'}"
    return f"The change makes the coach's score about {change} than the usual {old:,.0f}"


def _of_length(comparison: Comparison) -> str:
    rounds = round(comparison.with_them.turns - comparison.without.turns)
    if not rounds:
        return "the game is as long as before"
    minutes = abs(rounds) * _MINUTES_A_ROUND
    time = count(round(minutes) if minutes < 10 else 5 * round(minutes / 5), "minute")
    if minutes > 90:
        time = f"{round(minutes / 30) / 2:g} hours"
    direction = "longer" if rounds > 0 else "shorter"
    return f"the game gets {count(abs(rounds), 'round')} {direction}, or about {time} for two players"
