"""What the table is told after a step: what was written, and what is worth calling out."""

from companion.record.reader import Adjusted, Outcome
from companion.rules.milestones import Kind, milestones
from companion.rules.owing import debt_in_words
from companion.rules.referee import Played
from companion.rules.sheet import TARGET
from companion.rules.turn import Action
from companion.rules.words import listed
from companion.table.wording.turns import adjustment, confirmation

#: How the terminal's players undo. The page passes words of its own.
TYPE_UNDO = "type undo"


def announced(step: Outcome, undo: str = TYPE_UNDO) -> tuple[str, list[str]]:
    """Give a step's confirmation and its news."""
    if isinstance(step, Adjusted):
        return f"{adjustment(step)}.", []
    return confirmation(step), news(step, undo)


def news(played: Played, undo: str = TYPE_UNDO) -> list[str]:
    """Word what is worth calling out about a turn."""
    debt = [debt_in_words(played.before.player)] if played.turn.action is Action.FORFEIT else []
    return [*debt, *(_call_out(kind, column, played, undo) for kind, column in milestones(played))]


def _call_out(kind: Kind, column: int | None, played: Played, undo: str) -> str:
    name = played.player.name
    due = (f"{player.name} {player.extra_rounds_left}" for player in played.after.seated if player.extra_rounds_left)
    joker = ": five alike is now a joker for any lower cell" if played.after.rules.joker else ""
    return {
        Kind.VETO: f"Play starts again at round 1. To have the sheets back, {undo}.",
        Kind.JINX: "Jinx! The throw repeated, so it was thrown again for free.",
        Kind.SINKHOLE: f"Sinkhole! Column {column}'s surplus covers the zero.",
        Kind.PERFECT: f"Perfect! Column {column} closes on exactly {TARGET}.",
        Kind.BONUS: f"Column {column} earns its {played.after.shape.bonus}.",
        Kind.EXTRA_ROUND: f"That earns {name} an extra round.",
        Kind.YAHTZEES_DONE: f"One more will be a Mega Yahtzee{joker}.",
        Kind.MEGA_YAHTZEE: "Mega Yahtzee!",
        Kind.JOKER: "Joker!",
        Kind.PERFECT_GAME: f"A Perfect Game for {name}, with {played.sheet.perfect_game}!",
        Kind.SHEETS_FULL: f"The sheets are full. Extra rounds: {listed(due)}.",
    }[kind]
