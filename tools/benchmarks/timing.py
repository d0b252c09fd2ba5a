"""Timing whole commands, and reading their peak memory where the system offers it (Linux and macOS)."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
FINISHED = (SAMPLES / "finished.mega").read_text(encoding="utf-8")
# A child's peak counts its parent's size at the fork, so a small process in between does the measuring.
PEAK = """
import resource, subprocess, sys
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3))
"""


def companion(*words):
    return [sys.executable, "-m", "companion", *map(str, words)]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def seconds(*commands, rounds=15, before=lambda: None, status=0):
    times = [[] for _ in commands]
    for _ in range(rounds):
        before()
        for command, taken in zip(commands, times, strict=True):
            start = time.perf_counter()
            done = subprocess.run(command, capture_output=True)
            taken.append(time.perf_counter() - start)
            assert done.returncode == status, done.stderr
    return [median(taken) for taken in times]


def peak(command):
    done = subprocess.run([sys.executable, "-c", PEAK, *command], capture_output=True, text=True)
    return f"{float(done.stdout):.0f} MB" if done.returncode == 0 else "memory not measured"
