"""How the commands fare as the games pile up over the years."""

import os
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import FINISHED, companion, peak, seconds, write

SIZES = (5, 500)
# Runs the command in the games folder that its first word names, so that two libraries can be timed in turns.
IN_HOME = "import os, sys; os.environ['COMPANION_HOME'] = sys.argv.pop(1); from companion.__main__ import main; main()"


def fill(home, games):
    """Write that many finished games, each of another day, and a game under way on the table."""
    turns = "\n".join(line for line in FINISHED.splitlines() if not line.startswith("date "))
    first_turn = turns.index("\nAnn: ")
    names = [f"{number}.mega" for number in range(games)]
    for number, name in enumerate(names):
        day = date(2002, 1, 1) + timedelta(4 * number)
        write(home / name, f"{turns[:first_turn]}\ndate {day}{turns[first_turn:]}\n")
    write(home / "recent.txt", "\n".join([*names, "table.mega"]))
    new_table(home)


def new_table(home):
    write(home / "table.mega", "mega-yahtzee 1\nplayer Ann\nplayer Ben\ndate 2026-01-01\n")


def library():
    with TemporaryDirectory() as scratch:
        homes = [Path(scratch, str(games)) for games in SIZES]
        for home, games in zip(homes, SIZES, strict=True):
            fill(home, games)

        def in_each(*words):
            return [[sys.executable, "-c", IN_HOME, os.fspath(home), *words] for home in homes]

        few, many = seconds(*in_each("stats"), rounds=1)
        print(f"stats on {SIZES[1]} games, the first time: {many:.1f} s, {many / few:.1f} x {SIZES[0]} games")
        for words in (["games"], ["stats"], ["turn", "66644", "fh"]):
            few, many = seconds(*in_each(*words), before=lambda: [new_table(home) for home in homes])
            print(f"{words[0]} on {SIZES[1]} games: {many:.2f} s, {many / few:.2f} x {SIZES[0]} games")


def restore():
    fill(Path("old laptop"), SIZES[1])
    seconds([sys.executable, "-c", IN_HOME, "old laptop", "backup", "backup.zip"], rounds=1)
    first, again = (seconds(companion("import", "backup.zip", "--yes"), rounds=1)[0] for _ in range(2))
    memory = peak([sys.executable, "-c", IN_HOME, "another laptop", "import", "backup.zip", "--yes"])
    print(f"restoring {SIZES[1]} games: {first:.1f} s, {memory}; the same again: {again / first:.2f} x that")
