"""Undos and corrections in the players' words."""

from companion.record.corrections.later_turns import Change, Correction
from companion.record.reader import Adjusted, Record
from companion.rules import standing
from companion.rules.cell_edits import Paper
from companion.rules.referee import Played
from companion.rules.turn import Action, Spot, Turn
from companion.rules.words import count
from companion.table.correcting import Proposal, Stepped
from companion.table.wording import turns as wording
from companion.table.wording.news import announced

_STEPS = {"catch-up": "the catch-up", "seat": "the change of seats", "rename": "the change of a name"}


def stepped(done: Stepped) -> str:
    verb = "Took" if done.word == "undo" else "Put"
    return f"{verb} back {count(done.steps, 'step') if done.steps > 1 else latest_step(done.record)}."


def latest_step(record: Record) -> str:
    """Name the step that an undo would take back."""
    step = record.journal.done[-1]
    if step.kind == "turn":
        return wording.possessive(record.played[-1])
    if step.kind != "correction":
        return _STEPS[step.kind]
    added = next((edit for edit in step.edits if edit.adds), None)
    if added is None or added.place >= len(record.outcomes):  # only a correction that was written by hand
        return "a correction"
    outcome, first = record.outcomes[added.place], step.edits[0]
    if isinstance(outcome, Adjusted):
        cells = outcome.change.cells if isinstance(outcome.change, Paper) else []
        return f"the change to {cells[0].name}'s {cells[0].spot.label}" if cells else "a correction"
    if first.adds or not isinstance(first.entry.turn, Turn):
        return f"the adding of {wording.possessive(outcome)}"
    return _turn_changed(first.entry.turn, outcome)


def _turn_changed(old: Turn, new: Played) -> str:
    name, turn = new.player.name, new.turn
    if turn.action is Action.FORFEIT and old.action is not Action.FORFEIT:
        return f"the catching of {name}"
    was = old.spot
    is_moved = was is not None and turn.spot is not None and was not in (turn.spot, Spot(turn.spot.row))
    if turn.borrowed > old.borrowed and not is_moved and new.after.rules.remind_owed:
        return f"the borrowed roll that was added for {name}"
    if was and is_moved:
        return f"the move from {name}'s {was.label}"
    return f"the change to {name}'s {turn.spot.label if turn.spot else 'extra round'}"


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
    return [*map(_describe, correction.changes), *_unearned(correction), totals]


def _unearned(correction: Correction) -> list[str]:
    return [
        f"{played.player.name} has not earned extra round {played.player.played}, so it is taken back "
        f"({wording.written(played, in_full=False)})."
        for played in correction.unearned
    ]


def accepted(proposal: Proposal) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a correction that was made."""
    first, *later = proposal.correction.changes
    moved = [f"{count(len(later), 'later turn')} changed hands or cells."] if later else []
    return announced(first.new)[0], [*moved, *_unearned(proposal.correction)]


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
        if old.turn.borrowed != new.turn.borrowed and new.after.rules.remind_owed:
            rolls = f" It borrows {count(new.turn.borrowed, 'roll')}, not {old.turn.borrowed}."
        was, now = wording.possessive(old), wording.written(new, in_full=False)
        return f"{when}: {was} becomes {now}.{rolls}"
    moved = f", as {wording.written(new, in_full=False)}" if old.turn.ending != new.turn.ending else ""
    return f"{when}: {wording.possessive(old)} goes to {new.turn.name}{moved}."
