"""Putting right a cell that no typed turn wrote."""

import re

from companion.record.corrections.later_turns import (
    Change,
    Correction,
    cells_wanted,
    moments_of,
    replayed,
    stay_clear,
    without_unearned,
)
from companion.record.notation import read_turn
from companion.record.paper_lines import paper_line, read_value
from companion.record.reader import Adjusted, Record, judge
from companion.record.typed import usual_meaning
from companion.rules.cell_edits import Paper, Pencilled
from companion.rules.errors import IllegalError, Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.referee import play
from companion.rules.turn import Action, Turn

#: A score with no turn: =22, a bare 22, or =. for an open cell.
SCORE_ALONE = re.compile(r"\s*=?\s*([0-9]{1,3}|\.)\s*")


def fix_cell(record: Record, writer: int | None, cell: Pencilled, retyped: str) -> Correction:
    """Mend a cell that no typed turn wrote, just after it was written, so that later turns are judged again."""
    score = SCORE_ALONE.fullmatch(retyped)
    if cell.old is None and not (score and _has_paper(record)):
        raise IllegalError(
            f"{cell.name}'s {cell.spot.label} is open: no turn wrote it.",
            remedy=Remedy("See the turns with log, or add one with insert."),
        )
    place = record.since_veto if writer is None else writer + 1
    cells = [cell._replace(new=read_value(score[1]))] if score else _cells_retyped(record, place, cell, retyped)
    if sum((each.new is None) - (each.old is None) for each in cells):  # it changes whose turn it is, so from now on
        place = len(record.outcomes)
    mended = judge(moments_of(record)[place], Paper(tuple(cells)))
    later = replayed(record, place, mended.after)
    line = f"  now {place + 1} {paper_line(tuple(cells))}"
    correction = Correction([Change(place, None, mended)], ["correction", line], later.game)
    return without_unearned(record, correction, later, shift=1)


def _cells_retyped(record: Record, place: int, cell: Pencilled, retyped: str) -> list[Pencilled]:
    """Give the cells that a retyped turn changes. If it names another cell, this one is opened and that is written."""
    game = moments_of(record)[place]
    player = game.named(cell.name)
    reopened = player._replace(sheet=player.sheet.write(*cell.spot, None), has_left=False)
    alone = Game(game.rules, (reopened,), 0, "normal")
    turn = usual_meaning(alone, read_turn(retyped, game.shape))
    if not (turn.spot or turn.dice) or turn.zero_to:
        raise UnreadableError("That cell needs its right score.", remedy=Remedy("As in: fix Ann chance col 3 =22"))
    turn = Turn(turn.events[-1:] if turn.dice else (), turn.action or Action.SCORE, turn.spot or cell.spot, turn.score)
    wanted = cells_wanted(record.outcomes[place:], cell.name)
    played = play(alone, turn._replace(spot=stay_clear(alone, turn.spot, cell.spot, wanted, turn)))
    if played.turn.spot in (None, cell.spot):
        return [cell._replace(new=played.score)]
    return [cell, Pencilled(cell.name, played.turn.cells[0], None, played.score)]


def _has_paper(record: Record) -> bool:
    """Whether any of the cells came from paper. A veto wipes those too."""
    caught_up = any(isinstance(each, Adjusted) and each.is_catch_up for each in record.outcomes[record.since_veto :])
    return caught_up or any(player.sheet.filled for player in moments_of(record)[record.since_veto].players)
