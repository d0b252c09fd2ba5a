"""The turns so far: all of them, or a recap."""

from collections.abc import Sequence

from companion.record.reader import Adjusted, Outcome, Record
from companion.rules.game import ROLLS, Game
from companion.rules.owing import rolls_shown, turn_shown
from companion.rules.standing import DOT
from companion.rules.turn import Action
from companion.rules.words import count
from companion.table.blocks import Block, Heading, Listing, Text, texts
from companion.table.turn_log import remarks_by_place, turns_by_day
from companion.table.wording import turns as wording

_RECAP_TURNS = 6


def log_blocks(record: Record, last: int | None) -> list[Block]:
    days, remarks = turns_by_day(record, last), remarks_by_place(record)
    place = len(record.outcomes) - sum(len(steps) for _, steps in days)
    blocks: list[Block] = [Listing(_remark_items(remarks[0]))] if remarks[0] and not place else []
    for day, steps in days:
        items = []
        for step in steps:
            place += 1
            items += [_round_and_words(record.game, step), *_remark_items(remarks[place])]
        blocks += [Heading(day), Listing(items)] if day else [Listing(items)]
    if not days:
        blocks.append(Text("No turns have been typed yet."))
    if record.journal.undone:
        blocks.append(Text(f"{count(len(record.journal.undone), 'step')} can be redone."))
    return blocks


def recap_blocks(record: Record) -> list[Block]:
    if not record.outcomes:
        return details(record.game)
    when = f", on {record.last_day}" if record.last_day else ""
    return [*texts(f"The last turns{when}:"), _listing(record, record.outcomes[-_RECAP_TURNS:]), *details(record.game)]


def details(game: Game) -> list[Block]:
    """Say where each player stands, with everything that a screen may have had no room for."""
    blocks: list[Block] = []
    for player in game.players:
        owed = [wording.owes(player)] if rolls_shown(game, player) < ROLLS and not game.is_over else []
        blocks.append(Text(DOT.join([player.name, wording.progress(player), *owed])))
        if not game.is_over and (wants := wording.sheet_needs(player.sheet)):
            blocks.append(Text(DOT.join(wants), is_detail=True))
    return blocks


def _remark_items(remarks: Sequence[str]) -> list[tuple[str, str]]:
    return [("", f"Remark: {text}") for text in remarks]


def _listing(record: Record, steps: Sequence[Outcome]) -> Listing:
    return Listing([_round_and_words(record.game, step) for step in steps])


def _round_and_words(game: Game, step: Outcome) -> tuple[str, str]:
    if isinstance(step, Adjusted):
        return "", wording.adjustment(step)
    when = "" if step.turn.action is Action.VETO else step.before.round or "+"
    # A debt matters until the turn after it can no longer be called a forfeit.
    is_recent = game.named(step.player.name).turns - step.round < 2
    events = (turn_shown(game, step.turn) if is_recent else step.turn).events
    rolls = f"  ({' '.join(map(str, events))})" if events else ""
    return str(when), f"{step.turn.name or 'Table'}: {wording.written(step, in_full=False)}{rolls}"
