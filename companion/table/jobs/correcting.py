"""Taking things back and putting them right."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.record.corrections import turns as corrections
from companion.record.corrections.later_turns import Correction
from companion.record.reader import Record
from companion.record.typed import quoting
from companion.rules.dice import DICE
from companion.rules.errors import UnreadableError
from companion.rules.rows import Row
from companion.rules.turn import Spot
from companion.table.correcting import Proposal, amend, propose_fix, propose_insert, undo_or_redo
from companion.table.jobs.fields import column_field, player_field, row_field, whole_number_field
from companion.table.replies import Ask, Done, Field, Offer, Reply
from companion.table.table import Table
from companion.table.wording import corrections as wording


def undo(table: Table, steps: int = 1) -> Done:
    return table.changed(wording.stepped(undo_or_redo(table.session, "undo", steps)), way_back="redo")


def redo(table: Table, steps: int = 1) -> Done:
    return table.changed(wording.stepped(undo_or_redo(table.session, "redo", steps)))


def move(table: Table, words: Sequence[str]) -> Done:
    with quoting(" ".join(["move", *words])):
        return _amend(table, lambda record: corrections.move(record, " ".join(words)))


def caught(table: Table, words: Sequence[str]) -> Done:
    with quoting(" ".join(["caught", *words])):
        return _amend(table, lambda record: corrections.caught(record, " ".join(words)))


def borrowed(table: Table) -> Done:
    return _amend(table, corrections.borrowed)


def _amend(table: Table, correct: Callable[[Record], Correction]) -> Done:
    return table.changed(*wording.amended(amend(table.session, correct)))


def fix(table: Table, words: Sequence[str]) -> Offer:
    """Offer to put a cell right. The words are the player, the cell, and its score or its turn."""
    with quoting(" ".join(["fix", *words])):
        return _offer(table, propose_fix(table.record, list(words)))


def fix_cell(table: Table, name: str, cell: Spot, right: str) -> Offer:
    """Offer to put a chosen cell right, with a score such as `=22` or a retyped turn."""
    return _offer(table, propose_fix(table.record, [name, f"{cell} {right}"]))


def insert(table: Table, round_number: int, words: Sequence[str]) -> Offer:
    """Offer to add a turn that nobody entered. The words are the player and the turn."""
    with quoting(" ".join(["insert", str(round_number), *words])):
        return _offer(table, propose_insert(table.record, round_number, list(words)))


def _offer(table: Table, proposal: Proposal) -> Offer:
    def accept() -> Done:
        table.session.add_lines_to(proposal.record.text, proposal.correction.lines)
        return table.changed(*wording.accepted(proposal), way_back="undo")

    return Offer("Make this change?", accept, wording.proposed(proposal), yes="Make this change")


def ask_for_cell(table: Table) -> Ask:
    game = table.game
    fields = [
        player_field("Whose cell is it?", game.names),
        row_field("Which row?", game),
        column_field(game),
        whole_number_field("What should it hold?", range(101)),
    ]

    def propose(name: str, row: Row, column: int, score: int) -> Reply:
        return fix_cell(table, name, Spot(row, column), f"={score}")

    return Ask("Put a cell right", fields, propose)


def ask_for_forgotten_turn(table: Table) -> Ask:
    game = table.game
    rounds = range(1, game.shape.cells + game.shape.most_extra_rounds + 1)
    fields = [
        player_field("Whose turn was it?", [player.name for player in game.seated]),
        whole_number_field("In which round?", rounds, hint="The log shows the rounds"),
        row_field("Which row did it go in?", game),
        Field("The dice, or the score", _read_dice_or_score, hint="Five dice, as in 66644; or the score; or 0"),
    ]
    return Ask("Add a forgotten turn", fields, partial(_propose_turn, table))


def _read_dice_or_score(typed: str) -> str:
    digits = "".join(typed.replace(",", " ").replace("-", " ").split())
    if not (digits.isascii() and digits.isdigit()) or len(digits) not in (1, 2, 3, DICE):
        raise UnreadableError("Give the five dice, as in 66644, or just the score.")
    return digits


def _propose_turn(table: Table, name: str, round_number: int, row: Row, digits: str) -> Offer:
    if len(digits) == DICE:
        turn = f"{digits} {row.key}"
    else:
        turn = f"{row.key} ={digits}" if int(digits) else f"zero {row.key}"
    return _offer(table, propose_insert(table.record, round_number, [name, turn]))
