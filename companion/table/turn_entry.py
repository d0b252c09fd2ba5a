"""A typed turn on its way to the record: joined to its pieces, and completed by a question if need be."""

from contextlib import suppress
from typing import NamedTuple

from companion.files.writing import SaveError
from companion.record.notation import Reading, read_turn, without_comment
from companion.record.reader import BadLineError
from companion.record.typed import quoting, read_typed, usual_meaning
from companion.rules.columns import home_for_zero
from companion.rules.dice import Dice
from companion.rules.errors import CompanionError, OutOfTurnError, ZeroMustMoveError
from companion.rules.game import Game
from companion.rules.referee import Played, check_player, play
from companion.rules.rolling import follow
from companion.rules.turn import Action, Call, Roll, Spot, Turn
from companion.table.session import Session

#: The calls that a fresh roll leaves standing.
_LASTING = (Call.BORROW, Call.JINX)


class Piece(NamedTuple):
    """A legal start of a turn, which the session may carry until the rest is typed."""

    turn: Turn
    #: Whether the last roll may be thrown again for free.
    jinxed: bool


class NoRow(NamedTuple):
    """A turn with no row, where there is nobody to ask for one."""

    turn: Turn


class Whole(NamedTuple):
    """A turn that is ready for the referee. `as_score` reads its bare number as the score instead."""

    turn: Turn
    as_score: Turn | None


class ColumnOrScore(NamedTuple):
    """A question: is this bare number the column, or the score?"""

    number: int
    as_column: Turn
    as_score: Turn


class WhereZeroGoes(NamedTuple):
    """A question: the turn takes a cell that holds a zero, so where does that zero go?"""

    game: Game
    turn: Turn
    spot: Spot
    suggested: Spot

    @property
    def taking(self) -> str:
        """The end of the turn, with its column spelt out."""
        return self.turn._replace(spot=self.spot).ending

    def answered(self, answer: str) -> Turn:
        """Give the turn with its zero moved to the cell that was typed, if that is legal."""
        with quoting(answer):
            target = read_turn(f"zero {answer.lower().removeprefix('zero')}", self.game.shape).turn.spot
            moved = self.turn._replace(spot=self.spot, zero_to=target)
            play(self.game, moved)
            return moved


def read_entry(session: Session, line: str) -> Piece | NoRow | Whole:
    """Say what a typed line comes to, after the pieces typed before it. Nothing is saved."""
    if session.mode != "command":
        session.file.reload()
    game = session.record.game
    reading = joined(session.pieces, read_typed(game, line))
    turn = reading.turn
    session.check_up_to_date(turn)
    if turn.action is not None:
        return Whole(usual_meaning(game, reading), reading.as_score)
    check_player(game, turn)
    rolling = follow(game, turn)
    if session.mode == "command" or not turn.events or (session.mode == "pipe" and isinstance(turn.events[-1], Roll)):
        return NoRow(turn)
    return Piece(turn, rolling.jinxed)


def dice_in(line: str, game: Game) -> Dice | None:
    """Find the last whole roll in a line that may be unfinished, or wrong further on."""
    words = without_comment(line).split()[:40]
    for end in range(len(words), 0, -1):
        with suppress(CompanionError):
            return read_turn(" ".join(words[:end]), game.shape).turn.dice
    return None


def joined(pieces: Turn, reading: Reading) -> Reading:
    """Join a line to the pieces before it.

    A fresh roll of five dice replaces the rolls carried so far, which may have been mistyped. Calls stay.
    """
    events = pieces.events
    first = next((event for event in reading.turn.events if event not in _LASTING), None)
    if isinstance(first, Roll) and not first.held:
        events = without_rolls(pieces).events
    if reading.turn.action is Action.VETO:
        return reading
    turn, as_score = (each and each._replace(events=events + each.events) for each in reading)
    return Reading(turn or reading.turn, as_score)


def without_rolls(so_far: Turn) -> Turn:
    """Rub out the rolls since the last restart. What was declared stays."""
    events = so_far.events
    restart = max((place for place, event in enumerate(events, 1) if event is Call.MCGUFFIN), default=0)
    return Turn(events[:restart] + tuple(event for event in events[restart:] if event in _LASTING))


def dice_to_offer(session: Session, line: str, error: CompanionError) -> Dice | None:
    """Find the dice of a refused line, if it would help to say where they fit."""
    if isinstance(error, SaveError | OutOfTurnError | BadLineError) or session.record.game.is_over:
        return None
    return dice_in(line, session.record.game) or session.pieces.dice


def column_or_score(game: Game, whole: Whole) -> Turn | ColumnOrScore:
    """Settle what a bare number means. It is a question only if it could be either, and that makes a difference."""
    turn, as_score = whole
    other = _tried(game, as_score) if as_score and as_score != turn and turn.spot else None
    if not as_score or not other or not turn.spot:
        return turn
    usual = _tried(game, turn)
    if usual is None:
        return as_score
    if isinstance(usual, Played) and isinstance(other, Played) and usual.turn == other.turn:
        return turn
    return ColumnOrScore(turn.spot.column, turn, as_score)


def where_zero_goes(game: Game, turn: Turn) -> WhereZeroGoes | None:
    """Give the question to ask, if the turn takes a zero's cell and doesn't say where that zero goes."""
    if not isinstance(_tried(game, turn), ZeroMustMoveError):
        return None
    somewhere = play(game, turn._replace(zero_to=home_for_zero(game.player.sheet)))
    spot = somewhere.turn.spot or home_for_zero(game.player.sheet)
    return WhereZeroGoes(game, turn, spot, home_for_zero(game.player.sheet.write(*spot, somewhere.score)))


def _tried(game: Game, turn: Turn) -> Played | ZeroMustMoveError | None:
    try:
        return play(game, turn)
    except ZeroMustMoveError as error:
        return error
    except CompanionError:
        return None
