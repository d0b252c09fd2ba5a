"""A simulation's progress, and its figures on the screen and as JSON."""

from collections.abc import Iterable
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from rich.progress import track

from companion.cli.output import console, print_json, say, text, warn
from companion.cli.views.preparing import preparing
from companion.coach.advice import caveats
from companion.coach.tally import Tally
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.words import count, spelt
from companion.table.simulating import Comparison, simulated_games, yardstick


def try_rules(
    rules: HouseRules,
    usual: HouseRules,
    games: int,
    seed: int = 1,
    early_restarts: bool = False,
    out: Path | None = None,
    force: bool = False,
    json: bool = False,
) -> None:
    """Have the coach play by the rules, and by the usual ones if those differ, and say how it went."""
    tallies = []
    for each in dict.fromkeys((rules, yardstick(rules, usual))):
        with preparing() as tell:
            played = simulated_games(games, seed, each, early_restarts, out if each == rules else None, force, tell)
        tallies.append(_tally_with_progress(played, games, each, is_yardstick=each != rules))
    comparison = Comparison.of(tallies[0], tallies[1], seed, early_restarts) if tallies[1:] else None
    _say_simulation(tallies[0], seed, comparison, json)


def _tally_with_progress(games: Iterable[Game], total: int, rules: HouseRules, is_yardstick: bool) -> Tally:
    tally, screen, how = Tally(rules), console(stderr=True), " without the change" * is_yardstick
    for game in track(games, f"Playing{how}", total, console=screen, transient=True, disable=not screen.is_terminal):
        tally.add(game)
        if not screen.is_terminal and tally.games % max(total // 10, 100) == 0:
            warn(f"Played {tally.games} of {total}{how}")
    return tally


def _say_simulation(tally: Tally, seed: int, comparison: Comparison | None, json: bool) -> None:
    notes = caveats(tally.rules)
    if json:
        compared = _comparison_json(comparison) if comparison else {}
        print_json({"games": tally.games, "seed": seed, **_tally_json(tally), "notes": notes, **compared})
        return
    totals = tally.totals()
    spread = f" Most games are within {totals['sd']:.0f} of that." * (tally.games > 1)
    length = spelt(tally.rules.columns, "column")
    say(f"In {count(tally.games, 'game')} of {length}, the coach scored about {totals['mean']:,.0f} a game.{spread}")
    if comparison:
        _say_comparison(comparison)
    else:
        usual = ", ".join(f"{mean:.1f} {key.replace('_', ' ')}" for key, mean in tally.per_game().items())
        say(f"In an average game: {usual}.")
    say(*notes)


def _averages(tally: Tally) -> dict[str, float]:
    return {"mean": tally.totals()["mean"], "turns": tally.turns, **tally.per_game()}


def _say_comparison(comparison: Comparison) -> None:
    tally = comparison.with_them
    new, old = _averages(tally), _averages(comparison.without)
    labels = {"mean": "Total", "turns": "Turns for each player", "yahtzees": "Yahtzees scored"}
    say("", text(f"{'In an average game':<24}{'With':>9}{'Without':>9}{'Change':>9}", "bold"))
    for key in new:
        label, change = labels.get(key, key.replace("_", " ").capitalize()), round(new[key] - old[key], 1) or 0
        error = f", give or take {2 * comparison.error:.0f}" if key == "mean" and tally.games > 1 else ""
        say(text(f"{label + ':':<24}{new[key]:>9.1f}{old[key]:>9.1f}{change:>+9.1f}{error}"))
    say("")
    for row in comparison.new_rows:
        zeros = f"{tally.zeros_in(row):.2f} of its {count(tally.rules.columns, 'cell')} on average"
        say(f"{row.label} ends with a zero in {tally.share_with_zero(row):.0%} of games: {zeros}.")
    say(f"With these rules, a player who just takes the most points each turn averages {mean(comparison.greedy):.0f}.")


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {key: round(figure, 2) for key, figure in figures.items()}


def _tally_json(tally: Tally) -> dict[str, Any]:
    return {**_rounded(tally.totals() | _averages(tally)), "rules": tally.rules.settings()}


def _comparison_json(comparison: Comparison) -> dict[str, Any]:
    tally, greedy = comparison.with_them, comparison.greedy
    new, old = _averages(tally), _averages(comparison.without)
    error = stdev(greedy) / len(greedy) ** 0.5 if len(greedy) > 1 else 0
    return {
        "without": _tally_json(comparison.without),
        "change": _rounded({key: new[key] - old[key] for key in new} | {"se": comparison.error}),
        "new_rows": {
            row.key: {"ends_with_zero": round(tally.share_with_zero(row), 4), "zeros": round(tally.zeros_in(row), 4)}
            for row in comparison.new_rows
        },
        "greedy": {"games": len(greedy), **_rounded({"mean": mean(greedy), "se": error})},
    }
