"""The coach's advice, for programs."""

from typing import Any

from companion.coach.advice import Option, caveats, on_the_veto
from companion.table.coaching import Hint
from companion.table.wording import hints
from companion.table.wording import turns as wording


def _option_json(option: Option) -> dict[str, Any]:
    return {
        "do": option.do,
        **({} if option.hold is None else {"hold": option.hold}),
        **({"line": option.turn.words} if option.turn else {}),
        "expected": round(option.expected, 3),
        **({} if option.win is None else {"win": option.win}),
        "why": option.why,
    }


def hint_json(hint: Hint) -> dict[str, Any]:
    game, advice = hint.game, hint.advice
    return {
        "expected": round(advice.expected, 3),
        **({} if advice.win is None else {"win": advice.win}),
        **({"to_win": hint.race.to_win} if hint.race and hint.race.is_settled else {}),
        "rolls_left": advice.rolls_left,
        "options": [_option_json(option) for option in advice.options],
        **({"plain": _option_json(advice.plain)} if advice.plain else {}),
        "odds": {row.key: round(chance, 5) for row, chance in advice.odds.items()},
        "needs": hints.wanted(hint) + wording.sheet_needs(game.player.sheet),
        "notes": caveats(game.rules) + ([] if advice.options else on_the_veto(game)) + hints.remarks(hint),
    }
