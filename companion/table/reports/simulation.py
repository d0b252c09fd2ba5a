"""What goes into the report on the coach's trial of some rules."""

from statistics import mean, stdev
from typing import Any

from companion.coach.advice import caveats
from companion.coach.tally import Tally
from companion.rules.words import count, spelt
from companion.table.blocks import Block, Gap, Grid, texts
from companion.table.simulating import Comparison
from companion.table.wording.verdict import verdict


def simulation_json(tally: Tally, seed: int, comparison: Comparison | None) -> dict[str, Any]:
    compared = _comparison_json(comparison) if comparison else {}
    return {"games": tally.games, "seed": seed, **_tally_json(tally), "notes": caveats(tally.rules), **compared}


def simulation_blocks(tally: Tally, comparison: Comparison | None) -> list[Block]:
    totals, length = tally.totals(), spelt(tally.rules.columns, "column")
    opening = f"In {count(tally.games, 'game')} of {length}, the coach scored about {totals['mean']:,.0f} a game."
    if tally.games > 1:
        opening += f" Most games are within {totals['sd']:.0f} of that."
    usual = ", ".join(f"{mean:.1f} {key.replace('_', ' ')}" for key, mean in tally.per_game().items())
    figures = _comparison_blocks(comparison) if comparison else texts(f"In an average game: {usual}.")
    return [*texts(*([verdict(comparison)] if comparison else []), opening), *figures, *texts(*caveats(tally.rules))]


def _averages(tally: Tally) -> dict[str, float]:
    return {"mean": tally.totals()["mean"], "turns": tally.turns, **tally.per_game()}


def _comparison_blocks(comparison: Comparison) -> list[Block]:
    tally = comparison.with_them
    new, old = _averages(tally), _averages(comparison.without)
    labels = {"mean": "Total", "turns": "Turns for each player", "yahtzees": "Yahtzees scored"}
    rows = [["In an average game", "With", "Without", "Change", ""]]
    for key in new:
        label, change = labels.get(key, key.replace("_", " ").capitalize()), round(new[key] - old[key], 1) or 0
        error = f"give or take {2 * comparison.error:.0f}" if key == "mean" and tally.games > 1 else ""
        rows.append([f"{label}:", f"{new[key]:.1f}", f"{old[key]:.1f}", f"{change:+.1f}", error])
    sentences = []
    for row in comparison.new_rows:
        zeros = f"{tally.zeros_in(row):.2f} of its {count(tally.rules.columns, 'cell')} on average"
        sentences.append(f"{row.label} ends with a zero in {tally.share_with_zero(row):.0%} of games: {zeros}.")
    greedy = (
        f"With these rules, a player who just takes the most points each turn averages {mean(comparison.greedy):.0f}."
    )
    return [Gap(), Grid(rows, of_words=(0, 4)), Gap(), *texts(*sentences, greedy)]


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {key: round(figure, 2) for key, figure in figures.items()}


def _tally_json(tally: Tally) -> dict[str, Any]:
    return {**_rounded(tally.totals() | _averages(tally)), "rules": tally.rules.settings()}


def _comparison_json(comparison: Comparison) -> dict[str, Any]:
    tally, greedy = comparison.with_them, comparison.greedy
    new, old = _averages(tally), _averages(comparison.without)
    error = stdev(greedy) / len(greedy) ** 0.5 if len(greedy) > 1 else 0
    return {
        "verdict": verdict(comparison),
        "without": _tally_json(comparison.without),
        "change": _rounded({key: new[key] - old[key] for key in new} | {"se": comparison.error}),
        "new_rows": {
            row.key: {"ends_with_zero": round(tally.share_with_zero(row), 4), "zeros": round(tally.zeros_in(row), 4)}
            for row in comparison.new_rows
        },
        "greedy": {"games": len(greedy), **_rounded({"mean": mean(greedy), "se": error})},
    }
