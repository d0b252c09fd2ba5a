"""How far a long job is: a bar on a terminal, and elsewhere a line now and then."""

from typing import TYPE_CHECKING

from companion.cli.output import console, warn

if TYPE_CHECKING:
    from rich.progress import Progress

_LINES = 4

_bar: "Progress | None" = None
_said: set[tuple[str, int]] = set()


def show_progress(label: str, share: float) -> None:
    global _bar
    screen = console(stderr=True)
    if not screen.is_terminal:
        if (step := (label, int(share * _LINES))) not in _said:
            _said.add(step)
            warn(f"{label}: {step[1] / _LINES:.0%}")
        return
    if _bar is None:
        from rich.progress import Progress

        _bar = Progress(console=screen, transient=True)
        _bar.add_task(label, total=1)
        _bar.start()
    _bar.update(_bar.task_ids[0], description=label, completed=share)


def end_progress() -> None:
    """Take the bar away, before anything else is drawn."""
    global _bar
    if _bar is not None:
        _bar.stop()
    _bar = None
    _said.clear()
