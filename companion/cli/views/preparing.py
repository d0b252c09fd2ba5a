"""The wait while the coach prepares for a new set of house rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn

from companion.cli.output import console, warn
from companion.table.wording.hints import PREPARING

_STEPS = 4


@contextmanager
def preparing() -> Iterator[Callable[[float], None]]:
    """Give a function to tell the share that is done. Nothing is shown unless it is called."""
    screen = console(stderr=True)
    bar = Progress(PREPARING, BarColumn(), TaskProgressColumn(), console=screen, transient=True)
    task, said = bar.add_task(PREPARING, total=1), set[int]()

    def tell(share: float) -> None:
        if screen.is_terminal:
            bar.start()
            bar.update(task, completed=share)
        elif (step := int(share * _STEPS)) not in said:
            said.add(step)
            warn(f"{PREPARING}: {step / _STEPS:.0%}")

    try:
        yield tell
    finally:
        if bar.live.is_started:
            bar.stop()
