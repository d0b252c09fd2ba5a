"""The coach's advice in the players' words."""

from collections.abc import Iterator

from companion.coach.advice import Advice, Option, caveats, on_the_veto
from companion.coach.race import Race, turns_left
from companion.coach.reasons import WHY_NOTHING
from companion.rules.game import Game
from companion.rules.standing import DOT
from companion.rules.words import count, listed
from companion.table.coaching import Hint
from companion.table.wording import turns as wording

PREPARING = "Preparing the coach for these house rules, once"
_SHOWN = 5
_SHOWN_PER_ROLL = 3
_WANTS = 6
_FAR_BEHIND, _FAR_LESS_LIKELY = 10, 0.1  # in points, and in the chance of winning
_ALONE = "With nobody to beat, the coach plays for points."


def headline(hint: Hint) -> list[str]:
    """Give the one thing to do, and then a sentence or two at most."""
    game, advice = hint.game, hint.advice
    if not advice.options:
        chance = "" if advice.win is None else f" Chance of winning: {_win(hint, advice.win)}."
        wants = [f"The hands that would help most, best first: {listed(wanted(hint))}."] if advice.wants else []
        return [f"{game.player.name} can expect to finish on about {advice.expected:.0f}.{chance}", *wants]
    best = advice.options[0]
    later = [f"With {_rolls_left(each)}, {each.options[0].words}." for each in hint.each_roll[1:]]
    without = [f"{_without(best)}, {advice.plain.words}."] if advice.plain else []
    surest = [f"For the best chance of winning, {each.words}." for each in [hint.better_for_winning(advice)] if each]
    return [f"{best.words[0].upper()}{best.words[1:]}: {best.why}.", *surest, *later, *without]


def reasons(hint: Hint) -> list[str]:
    """Give what stands behind the headline: the other choices, the odds and the race. Some lines are indented."""
    game, lines = hint.game, remarks(hint)
    if not hint.advice.options:
        needs = DOT.join(wording.sheet_needs(game.player.sheet))
        return [*lines, *filter(None, [needs]), *_odds(hint), *on_the_veto(game), *caveats(game.rules)]
    most = _SHOWN_PER_ROLL if hint.each_roll else _SHOWN
    shown = [(advice, _worth_showing(hint, advice, most)) for advice in hint.each_roll or [hint.advice]]
    lines += (line for advice, options in shown for line in _options(hint, advice, options))
    if hint.advice.rolls_left and not hint.each_roll:
        lines += _odds(hint)
    if hint.is_for_win:
        lines.append("On the left is each choice's chance of winning.")
    elif any(_gap(advice, option) for advice, options in shown for option in options if option is not advice.plain):
        lines.append("On the left are the points that a choice gives up, on average.")
    return lines


def wanted(hint: Hint) -> list[str]:
    return hint.advice.wants[:_WANTS]


def remarks(hint: Hint) -> list[str]:
    """Say how the race stands, or that there is none."""
    alone = [_ALONE] if hint.for_win and hint.advice.win is None else []
    return [*alone, *([_race_words(hint.game, hint.race)] if hint.race else [])]


def percent(chance: float, is_exact: bool) -> str:
    """Word a chance. It is rounded to 0% or 100% only if it is exactly that."""
    if 0.005 <= chance <= 0.995 or (is_exact and chance in (0, 1)):
        return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def _win(hint: Hint, chance: float | None) -> str:
    return percent(chance or 0, hint.is_last_word)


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


def _rolls_left(advice: Advice) -> str:
    return (count(advice.rolls_left, "roll") if advice.rolls_left else "no roll") + " left"


def _without(best: Option) -> str:
    return "Without borrowing" if best.do == "borrow" else "To keep the hand that you have"


def _options(hint: Hint, advice: Advice, options: list[Option]) -> Iterator[str]:
    """List the choices for one number of rolls left."""
    best = advice.options[0]
    chance = "" if best.win is None else f" (chance of winning {_win(hint, best.win)})"
    yield f"With {_rolls_left(advice)}, expect to finish on {best.expected:.0f}{chance}:"
    for option in options:
        if option is not advice.plain:
            yield f"{_figure(hint, advice, option):>6}  {option.words}: {option.why}"
    if plain := advice.plain:
        yield f"  {_without(best)}, {plain.words}. {_price(hint, best, plain)}"
    if surest := hint.better_for_winning(advice):
        chances = f"{_win(hint, surest.win)} against {_win(hint, best.win)}"
        yield f"  The best for points is not the best for winning ({chances})."
        yield f"  For the best chance, {surest.words}: {surest.why}"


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
    """Pick the best option, the runner-up and their close rivals, and always the best way to write the dice."""
    best = advice.options[0]

    def is_close(option: Option) -> bool:
        if hint.is_for_win and best.win != option.win:
            return (best.win or 0) - (option.win or 0) < _FAR_LESS_LIKELY and bool(option.win)
        return best.expected - option.expected < _FAR_BEHIND

    best_write = next(option for option in advice.options if option.do == "write")
    others = [option for option in advice.options[1:] if not option.why.startswith(WHY_NOTHING)]
    options = [best, *others[:1], *filter(is_close, others[1 : most - 1])]
    return options if best_write in options else [*options[: most - 1], best_write]


def _odds(hint: Hint) -> list[str]:
    """Give the odds of each hand that the sheet has room for, unless it is made already or out of reach."""
    game = hint.game
    odds = [
        f"{row.label} ({percent(chance, True)})"
        for row, chance in hint.advice.odds.items()
        if 0 < chance < 0.9999 and not all(game.player.sheet.row(row))
    ]
    return [f"Going all out for one hand, with no borrowing: {DOT.join(odds)}"] if odds else []
