"""A simulation's progress, and its figures on the screen and as JSON."""

from collections.abc import Iterable

from rich.progress import track

from companion.cli.output import console, print_json, say, warn
from companion.coach.advice import caveats
from companion.coach.simulate import Tally
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.words import count


def tally_with_progress(games: Iterable[Game], total: int) -> Tally:
    tally, screen = Tally(), console(stderr=True)
    for game in track(games, "Playing", total, console=screen, transient=True, disable=not screen.is_terminal):
        tally.add(game)
        if not screen.is_terminal and tally.games % max(total // 10, 100) == 0:
            warn(f"Played {tally.games} of {total}")
    return tally


def say_simulation(tally: Tally, seed: int, rules: HouseRules, json: bool) -> None:
    if json:
        figures = {key: round(figure, 2) for key, figure in (tally.totals() | tally.per_game()).items()}
        print_json({"games": tally.games, "seed": seed, **figures, "rules": rules.settings(), "notes": caveats(rules)})
        return
    totals = "mean {mean:.1f}, standard error {se:.1f}, standard deviation {sd:.1f}".format(**tally.totals())
    usual = ", ".join(f"{mean:.1f} {key.replace('_', ' ')}" for key, mean in tally.per_game().items())
    say(f"{count(tally.games, 'game')}: {totals}.", f"In an average game: {usual}.", *caveats(rules))
