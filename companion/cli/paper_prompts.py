"""Asking for pencilled sheets row by row, or reading them from a pipe."""

from collections.abc import Iterator

from companion.cli import questions
from companion.cli.output import complain, say, warn
from companion.rules.errors import CompanionError, UnreadableError
from companion.table.paper_entry import PaperEntry, Wanted

_INSTRUCTIONS = (
    "Type each row's twelve cells, with . for an open one and 25x12 for a run.",
    "To type a row again: back, or its name first (fh 25x12, or Ann: fh 25x12).",
)


def take_sheets(entry: PaperEntry) -> None:
    """Go on until every row is in. Raises an error that says where it stopped, if the input ends before that."""
    piped = None if questions.has_terminal() else questions.piped_lines()
    if piped is None:
        say(*_INSTRUCTIONS)
    piped = _restored(entry, piped)
    # After a refusal in a pipe, later lines may have slipped by a row, so they stay out of the draft.
    refusal: CompanionError | None = None
    totals_refused = False
    while wanted := entry.wanted():
        try:
            line = next(piped) if piped else questions.ask(_question(wanted))
        except (StopIteration, EOFError, KeyboardInterrupt) as leaving:
            if wanted.row or totals_refused or isinstance(leaving, KeyboardInterrupt):
                raise _stopped(wanted, refusal) from None
            return
        try:
            entry.take(line, into_draft=not refusal)
        except CompanionError as error:
            complain(error)
            refusal = error if piped else None
            totals_refused = bool(piped) and not wanted.row


def _restored(entry: PaperEntry, piped: Iterator[str] | None) -> Iterator[str] | None:
    """Go on from the draft, unless the pipe starts from the top. Returns the piped lines, still unread."""
    if not entry.restore():
        return piped
    lines = list(piped or ())
    if entry.is_all_again(lines):
        entry.forget_rows()
    else:
        warn(f"Going on with the {entry.rows_typed} rows typed earlier. To start over, add --fresh.")
    return piped and iter(lines)


def _question(wanted: Wanted) -> str:
    if wanted.row:
        return f"{wanted.name}, {wanted.row.label + ':':<15}"
    return f"{wanted.name}'s pencilled column totals or grand total (Enter skips):"


def _stopped(wanted: Wanted, refusal: CompanionError | None) -> UnreadableError:
    where = f"{wanted.name}'s {wanted.row.label}" if wanted.row else "the totals"
    stopped = UnreadableError(f"Stopped before {where}. Your place is kept: run the same command to go on.")
    stopped.status = refusal.status if refusal else stopped.status
    return stopped
