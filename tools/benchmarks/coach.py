"""The coach's speed and strength."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.timing import SAMPLES, companion
from companion.coach.advice import advise
from companion.coach.preparation import coach_for, prepared
from companion.coach.race import race
from companion.coach.simulate import simulate
from companion.record.reader import read_record
from companion.record.writer import new_record
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.turn import Roll, Turn

TARGETS = (["columns=3"], ["columns=6", "hand-lows=only 123 for 22"], ["hand-split-straight=off", "max-borrowed=0"])
_NEW = ("all-odd=only 135 for 20", "all-even=only 246 for 20", "two-pair=alike 2+2 for sum", "boxcars=has 66 for 15")
#: The longest game that the rules allow, and the one whose turns take longest to solve.
LONGEST = [*(f"hand-{hand}" for hand in _NEW), "perfects-per-round=1"]
RESTARTING = ["columns=4", "mcguffin-rounds=168", "borrow-in-mcguffin=yes"]


def _rules(settings):
    return HouseRules().updated(each.split("=", 1) for each in settings)


def preparation():
    for settings in (*TARGETS, LONGEST, RESTARTING):
        with tempfile.TemporaryDirectory() as folder:
            times = []
            for _ in range(2):
                start = time.perf_counter()
                prepared(_rules(settings), Path(folder), lambda _: None)
                times.append(time.perf_counter() - start)
        print(f"preparing {', '.join(settings)}: {times[0]:.1f} s, and then {1000 * times[1]:.0f} ms from the cache")


def _two_player_game(rules):
    """Every turn of two simulated games, taken in turn at one table."""
    lines = {name: each.lines for name, each in zip(("Ann", "Ben"), simulate(2, 1, rules), strict=True)}
    rounds = range(max(map(len, lines.values())))
    turns = [own[at].replace("Coach", name) for at in rounds for name, own in lines.items() if at < len(own)]
    return read_record(new_record(Game.new(list(lines), rules), turns), "game").played


def hints():
    """The first hint of each turn of a two-player game, which is the one that solves it."""
    rng = random.Random(1)
    for settings in ([], *TARGETS, LONGEST):
        coach_for(_rules(settings))
        times = []
        for played in _two_player_game(_rules(settings)):
            start = time.perf_counter()
            advise(played.before, Turn((Roll((), tuple(rng.choices(range(1, 7), k=5))),)))
            race(played.before)
            times.append(1000 * (time.perf_counter() - start))
        name = ", ".join(settings) or "the default rules"
        print(f"a hint under {name}: {median(times):.0f} ms; the slowest, {max(times):.0f} ms")


def review():
    start = time.perf_counter()
    subprocess.run(companion("review", "--game", SAMPLES / "finished.mega"), capture_output=True, check=True)
    print(f"review of a whole game: {time.perf_counter() - start:.1f} s")


def strength(games=256):
    for settings in TARGETS:
        flags = [word for each in settings for word in ("--rule", each)]
        command = companion("simulate", "--games", games, "--seed", 1, "--json", *flags)
        found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        coach, greedy = ("{mean:.1f} (standard error {se:.1f})".format(**each) for each in (found, found["greedy"]))
        print(f"{', '.join(settings)}: the coach {coach}; the greedy player {greedy}")
