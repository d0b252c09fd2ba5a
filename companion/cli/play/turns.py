"""Taking a typed turn, and asking whatever it leaves open."""

from typing import NamedTuple

from rich.text import Text

from companion.cli import questions
from companion.cli.output import say
from companion.cli.play.screen import Window
from companion.cli.views.game_screen import in_columns
from companion.record.typed import quoting
from companion.rules.errors import AmbiguousError, CompanionError
from companion.rules.game import Game
from companion.rules.placements import offers
from companion.rules.turn import Roll, Turn
from companion.table.turn_entry import (
    Choice,
    NoRow,
    Piece,
    WhereZeroGoes,
    Whole,
    column_or_score,
    dice_to_offer,
    giving_up,
    read_entry,
    scoring_choices,
    where_zero_goes,
)
from companion.table.wording import turns as wording
from companion.table.wording.news import announced

_KEYS = "123456789"


class Listed(NamedTuple):
    """The numbered list that is on the screen. A number needs its Enter, as it may be the start of `5s` or a roll."""

    choices: dict[str, Choice]
    #: What followed the # on the line with the dice.
    comment: str


def take_turn(window: Window, line: str) -> Listed | None:
    """Take a turn, or a piece of one. Returns the numbered list, if the line brought one up."""
    try:
        with quoting(line):
            return _take(window, line)
    except CompanionError as error:
        if dice := dice_to_offer(window.session, line, error):
            error.add_note(f"It fits: {wording.fits(window.record.game, dice)}")
        raise


def _take(window: Window, line: str) -> Listed | None:
    entry = read_entry(window.session, line)
    game, comment = window.record.game, line.partition("#")[2]
    match entry:
        case NoRow(turn):
            if turn.dice:
                say(*(f"  {wording.offer_line(game, offer)}" for offer in offers(game, turn.dice)))
            raise AmbiguousError("That has no row, so nothing was written. Add one, as in 66644 fh.")
        case Piece():
            return _take_piece(window, entry, comment)
        case Whole(turn):
            _write(window, _ask_column_or_score(game, entry) if window.session.mode == "prompt" else turn, comment)
    return None


def _take_piece(window: Window, piece: Piece, comment: str) -> Listed | None:
    window.refresh()
    window.session.pieces = piece.turn
    window.make_room(with_echo=False)
    say(*filter(None, [wording.piece(window.record.game, *piece)]))
    return list_choices(window, comment) if isinstance(piece.turn.events[-1], Roll) else None


def list_choices(window: Window, comment: str = "") -> Listed:
    """Number the ways to write the dice that have been typed."""
    game, so_far = window.session.seen, window.session.pieces
    choices = dict(zip(_KEYS, scoring_choices(game, so_far, len(_KEYS)), strict=False))
    choices["0"] = giving_up(game, so_far)
    lines = [Text.assemble((f" {key} ", "reverse"), f" {_choice_line(game, each)}") for key, each in choices.items()]
    window.make_room(with_echo=False)
    say(*in_columns(lines))
    return Listed(choices, comment)


def pick(window: Window, listed: Listed, number: str) -> None:
    """Write the choice with this number."""
    if number not in listed.choices:
        raise AmbiguousError(f"The list has no {number}, so nothing was written.")
    window.session.file.reload()
    window.session.check_up_to_date()
    _write(window, listed.choices[number].turn, listed.comment)


def _choice_line(game: Game, choice: Choice) -> str:
    if choice.offer:
        parts = (f"{choice.offer.score:>2} in {choice.offer.spot.label}", wording.offer_effects(game, choice.offer))
        return ", ".join(filter(None, parts))
    return f" 0 in {choice.turn.spot.label}" if choice.turn.spot else "Miss"


def _ask_column_or_score(game: Game, whole: Whole) -> Turn:
    question = column_or_score(game, whole)
    if isinstance(question, Turn):
        return question
    number = question.number
    answer = questions.ask(f"{wording.column_or_score(number)} Type c or s:").lower()
    if answer not in ("c", "col", "column", "s", "score"):
        raise AmbiguousError(f"Nothing was written. Type col {number} for the column, or ={number} for the score.")
    return question.as_column if answer.startswith("c") else question.as_score


def _write(window: Window, turn: Turn, comment: str) -> None:
    if window.session.mode == "prompt" and (question := where_zero_goes(window.record.game, turn)):
        turn = _ask_where_zero_goes(question)
    window.report(*announced(window.session.write(turn, comment)))


def _ask_where_zero_goes(question: WhereZeroGoes) -> Turn:
    row, column = question.suggested
    while True:
        answer = questions.ask(wording.where_zero_goes(question.spot), f"{row.short} col {column}")
        if answer.lower() == "cancel":
            raise AmbiguousError("Nothing was written.")
        try:
            return question.answered(answer)
        except CompanionError as error:
            error.add_note("Type a row and perhaps a column, or cancel.")
            questions.refuse(error)
