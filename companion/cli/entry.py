"""A typed turn on its way to the record: joined to its pieces, and completed by a question if need be."""

from contextlib import suppress

from rich.text import Text

from companion.cli import questions, telling
from companion.cli.output import complain, say
from companion.cli.table import Table
from companion.files.writing import SaveError
from companion.record.notation import Reading, read_turn, without_comment
from companion.record.reader import BadLineError
from companion.record.typed import quoting, usual_meaning
from companion.rules.columns import home_for_zero
from companion.rules.errors import AmbiguousError, CompanionError, OutOfTurnError, ZeroMustMoveError
from companion.rules.game import ROLLS, Game
from companion.rules.placements import Placement, offers
from companion.rules.referee import Played, check_player, play
from companion.rules.rolling import check_jinx, follow
from companion.rules.scoring import Dice, spell
from companion.rules.turn import Action, Call, Roll, Turn

_KEYS = "123456789"


def enter(table: Table, line: str) -> str:
    """Take a turn, or a piece of one. Returns any key that was pressed and belongs to the next line."""
    try:
        with quoting(line):
            return _enter(table, line)
    except CompanionError as error:
        game = table.record.game
        dice = dice_in(line) or table.pieces.dice
        if dice and not isinstance(error, SaveError | OutOfTurnError | BadLineError) and not game.is_over:
            error.add_note(f"It fits: {telling.fits(game, dice)}")
        raise


def dice_in(line: str) -> Dice | None:
    """The last whole roll in a line that may be unfinished, or wrong further on."""
    words = without_comment(line).split()[:40]
    for end in range(len(words), 0, -1):
        with suppress(CompanionError):
            return read_turn(" ".join(words[:end])).turn.dice
    return None


def joined(pieces: Turn, reading: Reading) -> Reading:
    """A fresh roll of five dice replaces the rolls carried so far, which may have been mistyped. Calls stay."""
    events = pieces.events
    first = next((event for event in reading.turn.events if event is not Call.BORROW), None)
    if isinstance(first, Roll) and not first.held:
        restart = max((place for place, event in enumerate(events, 1) if event is Call.MCGUFFIN), default=0)
        events = events[:restart] + tuple(event for event in events[restart:] if event is Call.BORROW)
    if reading.turn.action is Action.VETO:
        return reading
    turn, as_score = (each and each._replace(events=events + each.events) for each in reading)
    return Reading(turn or reading.turn, as_score)


def _enter(table: Table, line: str) -> str:
    if table.mode != "command":
        table.file.reload()
    game = table.record.game
    if without_comment(line).lower() == "jinx" and table.mode != "command":
        table.check_up_to_date()
        check_player(game, table.pieces)
        check_jinx(game, table.pieces)
        table.jinx = True
        say(f"Jinx! {game.player.name} throws the same three dice again, for free.")
        return ""
    reading = joined(table.pieces, read_turn(line))
    table.check_up_to_date(reading.turn)
    comment = line.partition("#")[2]
    if reading.turn.action is None:
        return _carry(table, reading.turn, comment)
    turn = usual_meaning(game, reading)
    if table.mode == "prompt":
        _write(table, _column_or_score(game, turn, reading.as_score), comment)
    else:
        table.write(turn, comment)
    return ""


def _carry(table: Table, turn: Turn, comment: str) -> str:
    game = table.record.game
    check_player(game, turn)
    rolling = follow(game, turn)
    last = turn.events[-1] if turn.events else None
    if table.mode == "command" or last is None or (table.mode == "pipe" and isinstance(last, Roll)):
        if turn.dice:
            say(*(f"  {telling.offer_line(game, offer)}" for offer in offers(game, turn.dice)))
        raise AmbiguousError("That has no row, so nothing was written. Add one, as in 66644 fh.")
    table.catch_up()
    table.pieces = turn
    name = game.player.name
    if last is Call.BORROW:
        say(f"Borrowed: {name} has {ROLLS + turn.borrowed} rolls now, and {ROLLS - turn.borrowed} next turn.")
    elif last is Call.MCGUFFIN:
        table.jinx = False
        say(f"McGuffin! {name} starts the turn again.")
    else:
        if rolling.jinxed:
            say("Jinx! Those three dice may be thrown again for free.")
        return _pick(table, turn, comment)
    return ""


def _shortlist(game: Game, dice: Dice) -> list[Placement]:
    """One offer for each key: every row that fits, and then as many zeros' cells as there is room for."""
    found = offers(game, dice)
    spare = [
        offer for offer in found if offer.takes_zero and sum(offer.spot.row is each.spot.row for each in found) > 1
    ]
    dropped = spare[::-1][: max(0, len(found) - len(_KEYS))]
    return [offer for offer in found if offer not in dropped]


def _pick(table: Table, so_far: Turn, comment: str) -> str:
    game = table.record.game
    choices = {
        key: (telling.offer_line(game, offer), so_far._replace(action=Action.SCORE, spot=offer.spot))
        for key, offer in zip(_KEYS, _shortlist(game, so_far.dice or ()), strict=False)
    }
    if game.phase == "extra":
        choices["0"] = "Miss", so_far._replace(action=Action.MISS)
    else:
        home = home_for_zero(game.player.sheet)
        choices["0"] = f"A zero in {home.label}", so_far._replace(action=Action.ZERO, spot=home)
    say(*(Text.assemble((f" {key} ", "reverse"), f" {line}") for key, (line, _) in choices.items()))
    key = questions.press(f"{spell(so_far.dice or ())}: press a number to write it, or Enter to go on typing.")
    if key not in choices:
        return key
    _write(table, choices[key][1], comment)
    return ""


def _tried(game: Game, turn: Turn) -> Played | ZeroMustMoveError | None:
    try:
        return play(game, turn)
    except ZeroMustMoveError as error:
        return error
    except CompanionError:
        return None


def _column_or_score(game: Game, turn: Turn, as_score: Turn | None) -> Turn:
    """Ask only when a bare number could be either, and it makes a difference."""
    other = _tried(game, as_score) if as_score and as_score != turn and turn.spot else None
    if not as_score or not other or not turn.spot:
        return turn
    usual = _tried(game, turn)
    if usual is None:
        return as_score
    if isinstance(usual, Played) and isinstance(other, Played) and usual.turn == other.turn:
        return turn
    number = turn.spot.column
    key = questions.press(f"Is {number} the column or the score? Press c or s.").lower()
    if key not in ("c", "s"):
        raise AmbiguousError(f"Nothing was written. Type col {number} for the column, or ={number} for the score.")
    return turn if key == "c" else as_score


def _write(table: Table, turn: Turn, comment: str) -> None:
    game = table.record.game
    if isinstance(_tried(game, turn), ZeroMustMoveError):
        turn = _with_zero_moved(game, turn)
    table.write(turn, comment)


def _with_zero_moved(game: Game, turn: Turn) -> Turn:
    somewhere = play(game, turn._replace(zero_to=home_for_zero(game.player.sheet)))
    spot = somewhere.turn.spot or home_for_zero(game.player.sheet)
    home = home_for_zero(game.player.sheet.write(*spot, somewhere.score))
    while True:
        answer = questions.ask(f"{spot.label} holds a zero. Where does it go?", f"{home.row.short} {home.column}")
        if answer.lower() == "cancel":
            raise AmbiguousError("Nothing was written.")
        try:
            with quoting(answer):
                target = read_turn(f"zero {answer.lower().removeprefix('zero')}").turn.spot
                moved = turn._replace(spot=spot, zero_to=target)
                play(game, moved)
                return moved
        except CompanionError as error:
            error.add_note("Type a row and perhaps a column, or cancel.")
            complain(error)
