"""A turn, from the words that were typed or tapped to the record."""

from functools import partial

from companion.record.notation import read_turn
from companion.record.typed import quoting
from companion.rules.errors import AmbiguousError, CompanionError, UnreadableError
from companion.rules.placements import offers
from companion.rules.turn import Roll, Turn
from companion.table.blocks import Text
from companion.table.replies import Ask, Done, Field, Reply, Report, reply
from companion.table.table import Table
from companion.table.turn_entry import (
    ColumnOrScore,
    NoRow,
    Piece,
    WhereZeroGoes,
    column_or_score,
    dice_to_offer,
    read_entry,
    where_zero_goes,
)
from companion.table.wording import turns as wording
from companion.table.wording.news import announced


@reply
class Begun(Done):
    """A piece of a turn, which the session now carries. Nothing is saved yet."""

    #: Whether it ends in dice, so that the ways to write them should be shown.
    has_dice: bool = False
    #: What followed the # on its line.
    comment: str = ""


class Written(Done):
    """A whole turn, which is saved."""


def enter_turn(table: Table, line: str) -> Reply:
    """Take a turn, or a piece of one. A refusal says what the dice would fit."""
    try:
        with quoting(line):
            return _enter(table, line)
    except CompanionError as error:
        _add_what_fits(table, line, error)
        raise


def _add_what_fits(table: Table, line: str, error: CompanionError) -> None:
    if table.opened and (dice := dice_to_offer(table.session, line, error)):
        error.add_note(f"It fits: {wording.fits(table.session.record.game, dice)}")


def _enter(table: Table, line: str) -> Reply:
    session = table.session
    entry = read_entry(session, line)
    game, comment = session.record.game, line.partition("#")[2]
    if isinstance(entry, NoRow):
        return _no_row(table, line, entry.turn)
    if isinstance(entry, Piece):
        session.carry(entry.turn)
        has_dice = isinstance(entry.turn.events[-1], Roll)
        return Begun(wording.piece(game, *entry), has_dice=has_dice, comment=comment)
    meant = column_or_score(game, entry) if session.mode == "prompt" else entry.turn
    if isinstance(meant, ColumnOrScore):
        return _ask_column_or_score(table, meant, comment)
    return write_turn(table, meant, comment)


def _no_row(table: Table, line: str, turn: Turn) -> Report:
    game = table.session.record.game
    fitting = [Text(wording.offer_line(game, offer), True) for offer in offers(game, turn.dice)] if turn.dice else []
    failure = AmbiguousError("That has no row, so nothing was written. Add one, as in 66644 fh.")
    failure.typed = line
    _add_what_fits(table, line, failure)
    return Report("What the dice fit", fitting, failure=failure)


def _ask_column_or_score(table: Table, question: ColumnOrScore, comment: str) -> Ask:
    number = question.number

    def read(typed: str) -> Turn:
        if typed.lower() in ("c", "col", "column"):
            return question.as_column
        if typed.lower() in ("s", "score"):
            return question.as_score
        raise AmbiguousError(f"Type c for column {number}, s for a score of {number}, or cancel.")

    words, choices = wording.column_or_score(number), {"c": f"Column {number}", "s": f"Score {number}"}
    field = Field(words, read, choices=choices, question=f"{words} Type c or s:")
    return Ask(words, [field], partial(write_turn, table, comment=comment), about=question)


def add_piece(table: Table, words: str) -> Reply:
    """Take dice or a call from the page's keys, which can never finish a turn."""
    if read_turn(words, table.session.seen.shape).turn.action:
        raise UnreadableError("That is neither five dice nor a call.")
    return _enter(table, words)


def write_turn(table: Table, turn: Turn, comment: str = "") -> Reply:
    """Write a whole turn. If it takes a zero's cell, and somebody is there, first ask where the zero goes."""
    session = table.session
    if session.mode == "prompt" and (question := where_zero_goes(session.record.game, turn)):
        row, column = question.suggested
        words = wording.where_zero_goes(question.spot)
        field = Field(words, partial(_read_home, question), f"{row.short} col {column}")
        return Ask(words, [field], partial(write_turn, table, comment=comment), about=question)
    return Written(*announced(session.write(turn, comment), table.to_do("undo")), is_of_game=True)


def _read_home(question: WhereZeroGoes, typed: str) -> Turn:
    try:
        return question.answered(typed)
    except CompanionError as error:
        error.add_note("Type a row and perhaps a column, or cancel.")
        raise


def cancel(table: Table) -> Begun:
    table.session.drop_pieces()
    return Begun("This turn starts afresh.")
