"""The typed game, its records and its workbooks."""

import contextlib
import io
import os
import re
import sys
import time
import zipfile
from statistics import median

from benchmarks.timing import FINISHED, SAMPLES, companion, peak, seconds, write
from companion.cli.play.lines import take_line
from companion.cli.window import Window
from companion.files.limits import TURNS as TURN_LIMIT
from companion.record.corrections import turns as corrections
from companion.record.home import HOUSE_RULES, home
from companion.record.reader import read_record
from companion.record.writer import appended

TURNS = [line for line in FINISHED.splitlines() if line.startswith(("Ann:", "Ben:"))]
NEW = "mega-yahtzee 1\nplayer Ann\nplayer Ben\n"
MINIMAL = """
import typer
from rich.console import Console
from rich.table import Table

def main(name: str = "Ann"):
    table = Table("Name", "Total")
    table.add_row(name, "25")
    Console().print(table)

typer.run(main)
"""


def start_up():
    def reset():
        write("new.mega", NEW)
        write("late.mega", FINISHED[: FINISHED.rindex(TURNS[-1])])

    write("finished.mega", FINISHED)
    minimal, show_new, show_finished, turn_new, turn_last = seconds(
        [sys.executable, "-c", MINIMAL],
        companion("show", "--game", "new.mega"),
        companion("show", "--game", "finished.mega"),
        companion("turn", TURNS[0], "--game", "new.mega"),
        companion("turn", TURNS[-1], "--game", "late.mega"),
        rounds=31,
        before=reset,
    )
    print(f"minimal Typer program: {minimal * 1000:.0f} ms")
    for name, late, new in (("show", show_finished, show_new), ("turn", turn_last, turn_new)):
        print(f"{name} at the end of a game: {late / minimal:.2f} x minimal, {late / new:.2f} x a new game")


def prompt():
    def timed(line):
        start = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            take_line(table, line)
        return (time.perf_counter() - start) * 1000

    write("table.mega", NEW)
    os.environ["FORCE_COLOR"] = "1"  # drawn as on a terminal
    table = Window("table.mega", "prompt")
    entries, hints = [], []
    for number, line in enumerate(TURNS):
        hints += [timed("? 66421")] if number % 10 == 0 else []
        entries.append(timed(re.sub(r" (\d\d?)(?= zero|$)", r" col \1", line)))  # so that nothing is asked
    del os.environ["FORCE_COLOR"]
    first, last = median(entries[:30]), median(entries[-30:])
    print(f"entry, saved and drawn: first 30 {first:.1f} ms, last 30 {last:.1f} ms, slowest {max(entries[1:]):.0f} ms")
    print(f"hint after the first: median {median(hints[1:]):.0f} ms, slowest {max(hints[1:]):.0f} ms")


def records():
    names = [f"short/{number}.mega" for number in range(1000)]
    for number, name in enumerate(names):
        write(name, NEW + "\n".join(TURNS[: 5 + number % 20]))
    many, one = seconds(companion("check", "--json", *names), companion("check", "--json", names[0]), rounds=3)
    print(f"check 1,000 short records: {many:.1f} s, {many / one:.1f} x one record")


def sheets():
    write("finished.mega", FINISHED)
    for verb, suffix, libraries in (
        ("export", "pdf", "reportlab.pdfgen.canvas, reportlab.pdfbase.ttfonts"),
        ("export", "xlsx", "xlsxwriter"),
        ("export", "xls", "xlwt"),
        ("check", "xlsx", "openpyxl"),
        ("check", "xls", "xlrd"),
    ):
        flags = ["--force", "--game", "finished.mega"] * (verb == "export")
        command = companion(verb, f"game.{suffix}", *flags)
        ours, imports = seconds(command, [sys.executable, "-c", f"import typer, rich.console, {libraries}"])
        print(f"{verb} .{suffix}: {ours / imports:.2f} x importing its libraries, {peak(command)}")


def growth():
    for slips in (10, 100):
        record = read_record(FINISHED, "game")
        for number in range(slips):
            fix = corrections.fix(record, "Ann", f"c 1 c 1 ={5 + number % 26}").lines
            record = read_record(appended(record, ["undo", "redo"] * 2 + fix), "game", record)
        write(f"slips-{slips}.mega", record.text)
    usual, many = seconds(*(companion("show", "--game", f"slips-{slips}.mega") for slips in (10, 100)))
    print(f"show with 200 undos and 100 fixes: {many / usual:.2f} x a tenth as many")


def limits():
    write("big.csv", "1,2\n" * 3_000_000)
    write("rows.csv", "1,2\n" * 2_400_000)
    write("line.mega", NEW + "6" * 1_900_000)
    for name, data in (("bomb.xlsx", b" " * 500_000_000), ("cells.xlsx", b"<c><v>1</v></c>" * 1_900_000)):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", data)
    vetoes = "mega-yahtzee 1\nplayer Ann\nrule mcguffin-rounds 1\n"
    write("vetoes.mega", vetoes + "y\nveto\n" * 280_000)
    write("most-turns.mega", vetoes + "y\nveto\n" * (TURN_LIMIT // 2))
    usual = seconds(companion("check", SAMPLES / "finished.xls"), rounds=5)[0]

    def report(what, command, status):
        taken = seconds(command, rounds=3, status=status)[0]
        print(f"{what}: {taken:.2f} s, {taken / usual:.1f} x check of a usual .xls, {peak(command)}")

    for name in ("big.csv", "rows.csv", "line.mega", "bomb.xlsx", "cells.xlsx", "vetoes.mega"):
        report(f"refusing {name}", companion("check", name), 2)
    report("reading a record with the most turns allowed", companion("check", "most-turns.mega"), 0)
    write(home() / HOUSE_RULES, "a" + ".a" * 20_000 + " = 1")
    report("refusing a 40 KB dotted key in house-rules.toml", companion("rules"), 2)
