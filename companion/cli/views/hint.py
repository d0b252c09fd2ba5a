"""The coach's advice, on the screen and as JSON."""

from typing import Any

from companion.cli.output import print_json, say, text
from companion.cli.views import messages
from companion.coach.advice import Advice, Option, caveats, on_the_veto
from companion.coach.reasons import holding
from companion.rules.game import Game
from companion.rules.hands import CHANCE
from companion.rules.words import count
from companion.table.coaching import Hint
from companion.table.summary import DOT

_SHOWN = 5
_SHOWN_PER_ROLL = 3
_FAR_BEHIND = 10  # points


def say_hint(hint: Hint, json: bool) -> None:
    game, advice = hint.game, hint.advice
    if json:
        print_json(_as_json(game, advice))
        return
    name = game.player.name
    if not advice.options:
        wants = DOT.join(f"{hand} {gain:+.0f}" for hand, gain in advice.wants[:6])
        say(f"{name} can expect to finish on about {advice.expected:.0f}.")
        if wants:
            say(f"Worth most to this sheet, in points over a zero: {wants}")
        if needs := messages.sheet_needs(game.player.sheet):
            say(DOT.join(needs))
        _say_odds(advice)
        say(*on_the_veto(game))
    elif each_roll := hint.for_each_roll():
        for each in each_roll:
            _say_options(each, _SHOWN_PER_ROLL)
    else:
        _say_options(advice, _SHOWN)
        if advice.rolls_left:
            _say_odds(advice)
    say(*caveats(game.rules))


def _say_options(advice: Advice, shown: int) -> None:
    left = count(advice.rolls_left, "roll") if advice.rolls_left else "no roll"
    say(text(f"With {left} left, expect a final {advice.expected:.0f}:", "bold"))
    for place, option in enumerate(_worth_showing(advice, shown)):
        gap = round(advice.expected - option.expected, 1)
        behind = f"-{gap}" if gap else "level" if place else "best"
        say(f"{behind:>6}  {_as_typed(option)}: {option.why}")


def _worth_showing(advice: Advice, most: int) -> list[Option]:
    """The best, the runner-up and their close rivals; and always the best way to write the dice as they are."""
    best_write = next(option for option in advice.options if option.do == "write")
    rivals = [option for option in advice.options[2:most] if advice.expected - option.expected < _FAR_BEHIND]
    options = advice.options[:2] + rivals
    return options if best_write in options else [*options[: most - 1], best_write]


def _as_typed(option: Option) -> str:
    if option.turn:
        return option.turn.ending
    if option.hold is None:
        return option.do
    return holding(option.hold, borrows=option.do == "borrow")


def _say_odds(advice: Advice) -> None:
    odds = (f"{row.short} {chance:.0%}" for row, chance in advice.odds.items() if row is not CHANCE)
    say(f"If you go for it: {DOT.join(odds)}")


def _as_json(game: Game, advice: Advice) -> dict[str, Any]:
    options = [
        {
            "do": option.do,
            **({} if option.hold is None else {"hold": option.hold}),
            **({"line": option.turn.words} if option.turn else {}),
            "expected": round(option.expected, 3),
            "why": option.why,
        }
        for option in advice.options
    ]
    return {
        "expected": round(advice.expected, 3),
        "rolls_left": advice.rolls_left,
        "options": options,
        "odds": {row.key: round(chance, 5) for row, chance in advice.odds.items()},
        "needs": [hand for hand, _ in advice.wants[:6]] + messages.sheet_needs(game.player.sheet),
        "notes": caveats(game.rules) + ([] if advice.options else on_the_veto(game)),
    }
