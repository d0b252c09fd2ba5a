"""Measure how widely the standard game's totals vary, for the chance of winning: `python tools/coach_spread.py`.

Run it after any change to the coach's weights or features. It takes a minute, and replaces the shipped file.
"""

from pathlib import Path

from companion.coach.correction import Basis
from companion.coach.network import shipped
from companion.coach.practice import measure
from companion.coach.preparation import fit_bytes

EFFORT = 700_000

if __name__ == "__main__":
    path = Path(__file__).parent.parent / "companion" / "coach" / "spread.npz"
    path.write_bytes(fit_bytes(measure(Basis(shipped()), EFFORT)))
    print(f"Wrote {path}")
