"""Importing many games at once: the progress, the plan, and the question."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from companion.cli.output import console, describe, say, warn
from companion.cli.views.shoebox import say_plan, tally
from companion.cli.window import agreed
from companion.rules.errors import IllegalError, UnreadableError, has_error
from companion.table.sheet_check import Given, Settings
from companion.table.shoebox import Shoebox, admit_all, files_under, read_shoebox

_Thing = TypeVar("_Thing")
_LINE_EVERY = 25


def import_folders(paths: Sequence[Path], settings: Settings, given: Given, yes: bool, dry_run: bool) -> None:
    box = read_shoebox(_with_progress(list(files_under(paths).items()), "Reading files"), settings, given)
    _import_all(box, yes, dry_run)


def import_table(box: Shoebox, yes: bool, dry_run: bool) -> None:
    if has_error(box.problems):
        say(*map(describe, box.problems))
        raise IllegalError("Nothing was imported. Correct those rows, and try again.")
    _import_all(box, yes, dry_run)


def _import_all(box: Shoebox, yes: bool, dry_run: bool) -> None:
    plan = admit_all(box.items, is_trial=True)
    say_plan(box, plan)
    if not box.items:
        raise UnreadableError("No game was found there, so nothing was imported.")
    if dry_run or all(each.verdict in ("here", "behind") for each in plan):
        say(f"Found {tally(plan)}. Nothing was changed.")
    elif agreed(f"Found {tally(plan)}. Import?", yes):
        admitted = admit_all(_with_progress(box.items, "Saving games"), is_trial=False)
        say(f"Done: {tally(admitted)}. For the record book: companion stats")


def _with_progress(things: Sequence[_Thing], label: str) -> Iterator[_Thing]:
    """Draw a bar on a terminal; and elsewhere, write a line now and then."""
    if (screen := console(stderr=True)).is_terminal:
        from rich.progress import track

        yield from track(things, label, console=screen, transient=True)
        return
    for done, thing in enumerate(things, 1):
        yield thing
        if done % _LINE_EVERY == 0 or done == len(things):
            warn(f"{label}: {done} of {len(things)}")
