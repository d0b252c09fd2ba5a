"""Undos and corrections in the players' words."""

from companion.record.corrections.later_turns import Change
from companion.record.reader import Adjusted
from companion.rules import standing
from companion.rules.cell_edits import Paper
from companion.rules.referee import Played
from companion.rules.words import count
from companion.table.correcting import Proposal, Stepped
from companion.table.wording import turns as wording
from companion.table.wording.news import announced

_STEPS = {
    "correction": "a correction",
    "catch-up": "the catch-up",
    "seat": "the change of seats",
    "rename": "the change of a name",
}


def stepped(done: Stepped) -> str:
    verb = "Took" if done.word == "undo" else "Put"
    if done.steps > 1:
        return f"{verb} back {count(done.steps, 'step')}."
    return f"{verb} back {wording.possessive(done.turn) if done.turn else _STEPS[done.kind]}."


def amended(change: Change) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a change to the latest turn."""
    _, old, new = change
    confirmation, news = announced(new)
    return confirmation, (_rubbing_out(old, new) if old and isinstance(new, Played) else []) + news


def _rubbing_out(old: Played, new: Played) -> list[str]:
    """Say what the pencil must restore in the cells that a turn no longer writes."""
    left = [spot for spot in old.turn.cells if spot not in new.turn.cells]
    return [
        f"Rub out {spot.label}." if new.sheet.at(*spot) is None else f"{spot.label} is a zero again." for spot in left
    ]


def proposed(proposal: Proposal) -> list[str]:
    """Say what a correction would change."""
    record, correction = proposal
    totals = f"Totals: {standing.standings(record.game)} become {standing.standings(correction.game)}."
    return [*map(_describe, correction.changes), totals]


def accepted(proposal: Proposal) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a correction that was made."""
    first, *later = proposal.correction.changes
    moved = [f"{count(len(later), 'later turn')} changed hands or cells."] if later else []
    return announced(first.new)[0], moved


def _describe(change: Change) -> str:
    _, old, new = change
    if isinstance(new, Adjusted):
        cells = new.change.cells if isinstance(new.change, Paper) else []
        return " ".join(
            f"{cell.name}'s {cell.spot.label}: {wording.held(cell.old)} becomes {wording.held(cell.new)}."
            for cell in cells
        )
    when = f"Round {new.before.round}" if new.before.round else "Extra round"
    if old is None:
        return f"{when}: {wording.possessive(new)} is added."
    if old.turn.name == new.turn.name:
        rolls = ""
        if old.turn.borrowed != new.turn.borrowed:
            rolls = f" It borrows {count(new.turn.borrowed, 'roll')}, not {old.turn.borrowed}."
        was, now = wording.possessive(old), wording.written(new, in_full=False)
        return f"{when}: {was} becomes {now}.{rolls}"
    moved = f", as {wording.written(new, in_full=False)}" if old.turn.ending != new.turn.ending else ""
    return f"{when}: {wording.possessive(old)} goes to {new.turn.name}{moved}."
