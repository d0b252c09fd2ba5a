"""The coach's advice, on the screen and as JSON."""

from typing import Any

from companion.cli.output import print_json, say, text
from companion.coach.advice import Advice, Option, caveats, on_the_veto
from companion.coach.race import Race, turns_left
from companion.coach.reasons import WHY_NOTHING
from companion.rules.game import Game
from companion.rules.words import count, listed
from companion.table.coaching import Hint
from companion.table.wording import turns as wording
from companion.table.wording.standing import DOT

_SHOWN = 5
_SHOWN_PER_ROLL = 3
_WANTS = 6
_FAR_BEHIND, _FAR_LESS_LIKELY = 10, 0.1  # in points, and in the chance of winning
_ALONE = "With nobody to beat, the coach plays for points."


def say_hint(hint: Hint, json: bool) -> None:
    if json:
        print_json(_as_json(hint))
        return
    say(*_race_lines(hint), *_alone(hint))
    if not hint.advice.options:
        _say_outlook(hint)
        return
    each_roll = hint.for_each_roll()
    shown = [
        option
        for advice in each_roll or [hint.advice]
        for option in _say_options(hint, advice, _SHOWN_PER_ROLL if each_roll else _SHOWN)
    ]
    if hint.advice.rolls_left and not each_roll:
        _say_odds(hint)
    if hint.is_for_win:
        say("On the left is each choice's chance of winning.")
    elif any(_gap(advice, option) for advice, option in shown):
        say("On the left are the points that a choice gives up, on average.")


def percent(chance: float, is_exact: bool) -> str:
    """A chance, which is rounded to 0% or 100% only if it is exactly that."""
    if 0.005 <= chance <= 0.995 or (is_exact and chance in (0, 1)):
        return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def _win(hint: Hint, chance: float | None) -> str:
    return percent(chance or 0, hint.is_last_word)


def _alone(hint: Hint) -> list[str]:
    return [_ALONE] if hint.for_win and hint.advice.win is None else []


def _race_lines(hint: Hint) -> list[str]:
    return [_race_words(hint.game, hint.race)] if hint.race else []


def _race_words(game: Game, race: Race) -> str:
    name, rival, left = game.player.name, race.rival.name, turns_left(game.player)
    gap = f"{race.lead} ahead of" if race.lead > 0 else f"{-race.lead} behind" if race.lead else "level with"
    if not race.is_settled:
        turns = f"{count(left, 'turn')} left to {rival}'s {turns_left(race.rival)}"
        needed = f"it takes {race.to_win} more to pass that" if race.to_win else f"{name} has passed that already"
        return f"{name} is {gap} {rival}, with {turns}. {rival} can expect to finish on {race.expected}; {needed}."
    if not race.to_win:
        return f"{name} is {gap} {rival}, who has finished, and so wins whatever the dice."
    when = "on the last turn" if left == 1 else f"with {count(left, 'turn')} left"
    needed = f"{race.to_win} wins it, and {race.to_win - 1} ties" if race.lead else "any score wins it"
    return f"{name} is {gap} {rival} {when}: {needed}."


def _say_outlook(hint: Hint) -> None:
    game, advice = hint.game, hint.advice
    chance = "" if advice.win is None else f" Chance of winning: {_win(hint, advice.win)}."
    say(f"{game.player.name} can expect to finish on about {advice.expected:.0f}.{chance}")
    if advice.wants:
        say(f"The hands that would help most, best first: {listed(advice.wants[:_WANTS])}.")
    if needs := wording.sheet_needs(game.player.sheet):
        say(DOT.join(needs))
    _say_odds(hint)
    say(*on_the_veto(game), *caveats(game.rules))


def _say_options(hint: Hint, advice: Advice, most: int) -> list[tuple[Advice, Option]]:
    """Say the advice for one number of rolls left, and give the options that were listed."""
    left = count(advice.rolls_left, "roll") if advice.rolls_left else "no roll"
    best = advice.options[0]
    chance = "" if best.win is None else f" (chance of winning {_win(hint, best.win)})"
    say(text(f"With {left} left, expect to finish on {best.expected:.0f}{chance}:", "bold"))
    options = [option for option in _worth_showing(hint, advice, most) if option is not advice.plain]
    for option in options:
        say(f"{_figure(hint, advice, option):>6}  {option.words}: {option.why}")
    if plain := advice.plain:
        without = "Without borrowing" if best.do == "borrow" else "To keep the hand that you have"
        say(f"  {without}, {plain.words}. {_price(hint, best, plain)}")
    if surest := hint.better_for_winning(advice):
        chances = f"{_win(hint, surest.win)} against {_win(hint, best.win)}"
        say(f"  The best for points is not the best for winning ({chances}).")
        say(f"  For the best chance, {surest.words}: {surest.why}")
    return [(advice, option) for option in options]


def _gap(advice: Advice, option: Option) -> float:
    return round(advice.expected - option.expected, 1)


def _figure(hint: Hint, advice: Advice, option: Option) -> str:
    if hint.is_for_win:
        return _win(hint, option.win)
    if option is advice.options[0]:
        return "best"
    return f"-{_gap(advice, option)}" if _gap(advice, option) else "level"


def _price(hint: Hint, best: Option, plain: Option) -> str:
    if hint.is_for_win:
        return f"That makes the chance of winning {_win(hint, plain.win)}."
    cost = round(best.expected - plain.expected, 1)
    return f"That costs {cost} points." if cost else "That costs next to nothing."


def _worth_showing(hint: Hint, advice: Advice, most: int) -> list[Option]:
    """The best, the runner-up and their close rivals; and always the best way to write the dice as they are."""
    best = advice.options[0]

    def is_close(option: Option) -> bool:
        if hint.is_for_win and best.win != option.win:
            return (best.win or 0) - (option.win or 0) < _FAR_LESS_LIKELY and bool(option.win)
        return best.expected - option.expected < _FAR_BEHIND

    best_write = next(option for option in advice.options if option.do == "write")
    others = [option for option in advice.options[1:] if not option.why.startswith(WHY_NOTHING)]
    options = [best, *others[:1], *filter(is_close, others[1 : most - 1])]
    return options if best_write in options else [*options[: most - 1], best_write]


def _say_odds(hint: Hint) -> None:
    """The hands that the sheet still has room for, and that are neither made already nor out of reach."""
    game = hint.game
    odds = [
        f"{row.label} ({percent(chance, True)})"
        for row, chance in hint.advice.odds.items()
        if 0 < chance < 0.9999 and not all(game.player.sheet.row(row))
    ]
    if odds:
        say(f"Going all out for one hand, with no borrowing: {DOT.join(odds)}")


def _option_json(option: Option) -> dict[str, Any]:
    return {
        "do": option.do,
        **({} if option.hold is None else {"hold": option.hold}),
        **({"line": option.turn.words} if option.turn else {}),
        "expected": round(option.expected, 3),
        **({} if option.win is None else {"win": option.win}),
        "why": option.why,
    }


def _as_json(hint: Hint) -> dict[str, Any]:
    game, advice = hint.game, hint.advice
    return {
        "expected": round(advice.expected, 3),
        **({} if advice.win is None else {"win": advice.win}),
        **({"to_win": hint.race.to_win} if hint.race and hint.race.is_settled else {}),
        "rolls_left": advice.rolls_left,
        "options": [_option_json(option) for option in advice.options],
        **({"plain": _option_json(advice.plain)} if advice.plain else {}),
        "odds": {row.key: round(chance, 5) for row, chance in advice.odds.items()},
        "needs": advice.wants[:_WANTS] + wording.sheet_needs(game.player.sheet),
        "notes": caveats(game.rules) + ([] if advice.options else on_the_veto(game)) + _alone(hint) + _race_lines(hint),
    }
