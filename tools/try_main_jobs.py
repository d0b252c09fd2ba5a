"""Run each main job once with the companion that is installed beside this Python, outside the checkout."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"
WINNER = "Ben wins with 3962"
#: Each job's words, and something that it must say.
JOBS = [
    (["--version"], "companion "),
    (["--help"], "catch-up"),
    (["play", "Zo\u00eb", "Ben", "--rule", "columns=3"], "25 in Full House"),
    (["turn", "12345", "ls"], "Ben: 40"),
    (["hint", "66421"], "66"),
    (["review", "--pdf", "review.pdf"], "Wrote"),
    *((["export", f"game.{ending}"], "Wrote") for ending in ("pdf", "xls", "xlsx", "csv")),
    *((["check", f"game.{ending}"], "Zo\u00eb  25") for ending in ("pdf", "xls", "xlsx", "csv")),
    (["check", SAMPLES / "ann.jpg", SAMPLES / "ben.jpg", "--player", "Ann", "--player", "Ben"], WINNER),
    (["check", ROOT / "tests" / "cases" / "three-columns.heic"], "three-columns  749"),
    (["import", SAMPLES / "finished.xls", "--date", "2002"], WINNER),
    (["stats", "--out", "records.pdf"], "Wrote"),
]


def try_the_page(command, **options):
    """Start the server, and have it save a turn and send its style sheet."""
    with subprocess.Popen([*command, "web", "--port", "0", "--no-open"], stdout=subprocess.PIPE, **options) as server:
        try:
            url, opener = re.search(r"http://\S+", server.stdout.readline())[0], build_opener(ProxyHandler({}))
            page = opener.open(url + "turn", b"line=ls&version=" + field(opener.open(url), "version")).read()
            if b"<b>65</b>" not in page or b".sheet" not in opener.open(url + "static/sheet.css").read():
                sys.exit(f"companion web did not take a turn:\n{page.decode()}")
        finally:
            server.kill()


def field(response, name):
    return re.search(f'name="{name}" value="([^"]*)"'.encode(), response.read())[1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        settings = {"COMPANION_HOME": scratch, "COMPANION_DEBUG": "1", "PYTHONIOENCODING": "utf-8", "PYTHONPATH": ""}
        for words, wanted in JOBS:
            command = [sys.executable, "-m", "companion", *map(str, words)]
            done = subprocess.run(
                command, input="66644 fh", capture_output=True, encoding="utf-8", cwd=scratch, env=os.environ | settings
            )
            if done.returncode or wanted not in done.stdout:
                sys.exit(f"companion {' '.join(command[3:])} did not say {wanted!r}:\n{done.stdout}{done.stderr}")
        try_the_page(command[:3], encoding="utf-8", cwd=scratch, env=os.environ | settings)
    print(f"All {len(JOBS) + 1} jobs ran on Python {sys.version.split()[0]}.")
