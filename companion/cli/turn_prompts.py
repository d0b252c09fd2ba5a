"""Taking a typed turn, and asking whatever it leaves open."""

from rich.text import Text

from companion.cli import questions
from companion.cli.output import complain, say
from companion.cli.views import messages
from companion.cli.window import Window
from companion.record.typed import quoting
from companion.rules.dice import spell
from companion.rules.errors import AmbiguousError, CompanionError
from companion.rules.game import ROLLS, Game
from companion.rules.placements import offers
from companion.rules.turn import Call, Turn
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

_KEYS = "123456789"


def take_turn(window: Window, line: str) -> str:
    """Take a turn, or a piece of one. Returns any key that was pressed and belongs to the next line."""
    try:
        with quoting(line):
            return _take(window, line)
    except CompanionError as error:
        if dice := dice_to_offer(window.session, line, error):
            error.add_note(f"It fits: {messages.fits(window.record.game, dice)}")
        raise


def _take(window: Window, line: str) -> str:
    entry = read_entry(window.session, line)
    game, comment = window.record.game, line.partition("#")[2]
    match entry:
        case NoRow(turn):
            if turn.dice:
                say(*(f"  {messages.offer_line(game, offer)}" for offer in offers(game, turn.dice)))
            raise AmbiguousError("That has no row, so nothing was written. Add one, as in 66644 fh.")
        case Piece():
            return _take_piece(window, entry, comment)
        case Whole(turn):
            _write(window, _ask_column_or_score(game, entry) if window.session.mode == "prompt" else turn, comment)
    return ""


def _take_piece(window: Window, piece: Piece, comment: str) -> str:
    window.catch_up()
    window.session.pieces = piece.turn
    turn, name = piece.turn, window.record.game.player.name
    last = turn.events[-1]
    if last is Call.BORROW:
        say(f"Borrowed: {name} has {ROLLS + turn.borrowed} rolls now, and {ROLLS - turn.borrowed} next turn.")
    elif last is Call.MCGUFFIN:
        say(f"McGuffin! {name} starts the turn again.")
    elif last is Call.JINX:
        say(f"Jinx! {name} throws the same three dice again, for free.")
    else:
        if piece.jinxed:
            say("Jinx! Those three dice may be thrown again for free.")
        return _pick(window, turn, comment)
    return ""


def _pick(window: Window, so_far: Turn, comment: str) -> str:
    game = window.record.game
    choices = dict(zip(_KEYS, scoring_choices(game, so_far, len(_KEYS)), strict=False))
    choices["0"] = giving_up(game, so_far)
    say(*(Text.assemble((f" {key} ", "reverse"), f" {_choice_line(game, each)}") for key, each in choices.items()))
    key = questions.press(f"{spell(so_far.dice or ())}: press a number to write it, or Enter to go on typing.")
    if key not in choices:
        return key
    _write(window, choices[key].turn, comment)
    return ""


def _choice_line(game: Game, choice: Choice) -> str:
    if choice.offer:
        return messages.offer_line(game, choice.offer)
    return f"  0 in {choice.turn.spot.label}" if choice.turn.spot else "Miss"


def _ask_column_or_score(game: Game, whole: Whole) -> Turn:
    question = column_or_score(game, whole)
    if isinstance(question, Turn):
        return question
    number = question.number
    key = questions.press(f"Is {number} the column or the score? Press c or s.").lower()
    if key not in ("c", "s"):
        raise AmbiguousError(f"Nothing was written. Type col {number} for the column, or ={number} for the score.")
    return question.as_column if key == "c" else question.as_score


def _write(window: Window, turn: Turn, comment: str) -> None:
    if window.session.mode == "prompt" and (question := where_zero_goes(window.record.game, turn)):
        turn = _ask_where_zero_goes(question)
    played = window.session.write(turn, comment)
    window.report(messages.confirmation(played), messages.news(played))


def _ask_where_zero_goes(question: WhereZeroGoes) -> Turn:
    row, column = question.suggested
    while True:
        answer = questions.ask(f"{question.spot.label} holds a zero. Where does it go?", f"{row.short} col {column}")
        if answer.lower() == "cancel":
            raise AmbiguousError("Nothing was written.")
        try:
            return question.answered(answer)
        except CompanionError as error:
            error.add_note("Type a row and perhaps a column, or cancel.")
            complain(error)
