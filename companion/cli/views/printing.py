"""What `blank` and `export` wrote."""

from companion.cli.output import say, warn
from companion.table.printing import Saved


def say_saved(saved: Saved) -> None:
    warn(*saved.notices)
    say(f"Wrote {saved.path.resolve()}")
