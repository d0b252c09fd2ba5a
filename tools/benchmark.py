"""Measure speed and memory, as ratios from one run: python tools/benchmark.py [AREA[.PART]...]

An area is a file in benchmarks/, and a part is a public function in it that takes no argument.
Commands are timed as whole processes, taking turns with their yardstick, and the medians are compared.
"""

import compileall
import contextlib
import inspect
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

TOOLS = Path(__file__).resolve().parent


def parts_of(area):
    module = import_module(f"benchmarks.{area}")
    own = [each for each in vars(module).values() if inspect.isfunction(each) and each.__module__ == module.__name__]
    needs_nothing = [
        each for each in own if all(p.default is not p.empty for p in inspect.signature(each).parameters.values())
    ]
    return {each.__name__: each for each in needs_nothing if not each.__name__.startswith("_")}


if __name__ == "__main__":
    areas = sorted(path.stem for path in (TOOLS / "benchmarks").glob("[a-z]*.py") if path.stem != "timing")
    compileall.compile_dir(TOOLS.parent / "companion", quiet=1)  # as installing does
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for wanted in sys.argv[1:] or areas:
        area, _, only = wanted.partition(".")
        for name, part in parts_of(area).items():
            if only in ("", name):
                print(f"# {area}.{name}", flush=True)
                with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
                    os.environ["COMPANION_HOME"] = str(Path(scratch) / "home")
                    part()
