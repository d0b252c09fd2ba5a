"""Playing on the sheet: which cells are lit, and what a tap on a cell means."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.record.notation import read_turn
from companion.record.reader import Record
from companion.rules.errors import IllegalError
from companion.rules.game import Game
from companion.rules.referee import Played
from companion.rules.rolling import why_no_borrowing
from companion.rules.rows import Row
from companion.rules.turn import Action, Call, Spot, Turn
from companion.table import taps
from companion.table.correcting import open_turn
from companion.table.jobs import correcting, turns
from companion.table.replies import Reply
from companion.table.table import Table
from companion.table.taps import Way
from companion.table.turn_entry import WhereZeroGoes, dice_in, where_zero_goes
from companion.table.wording import touch as wording

#: The acts that change the latest turn, and those that play this one with something other than its dice.
_AMENDING = ("move", "move-score", "move-zero", "caught")
_GIVING_UP = {"zero": Action.ZERO, "forfeit": Action.FORFEIT, "move-zero": Action.ZERO, "caught": Action.FORFEIT}
#: The acts in which every cell is one to put right.
_MENDING = ("mend", "fix")
#: The questions that no cell answers.
_ASKING = ("who", "veto")


class Focus(NamedTuple):
    """What one screen is in the middle of. It is all words, since it travels in forms and in the page's address."""

    #: One of the acts or questions above, or "write" for a cell that is not lit. By default, playing the turn.
    doing: str = ""
    #: The end of a turn that takes a zero's cell, while it is asked where that zero goes.
    taking: str = ""
    #: The sheet and the cell that were tapped, and what that cell should hold.
    name: str = ""
    cell: str = ""
    right: str = ""
    #: The column whose needs are shown.
    column: str = ""
    #: The rolls left that the coach is to reckon with, or "ask".
    coach: str = ""

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Focus":
        return cls(*(fields.get(name, "") for name in cls._fields))

    @property
    def fields(self) -> dict[str, str]:
        return {name: words for name, words in self._asdict().items() if words}

    @property
    def is_amending(self) -> bool:
        return self.doing in _AMENDING

    @property
    def rests_on_dice(self) -> bool:
        return not self.is_amending and self.doing not in _MENDING

    def without_cell(self) -> "Focus":
        """Go back to where a cell is yet to be tapped."""
        doing = {"fix": "mend", "write": ""}.get(self.doing, self.doing)
        return Focus(doing, self.taking, coach=self.coach)

    def for_other_dice(self) -> "Focus":
        """Drop whatever rested on the dice, which another screen has changed."""
        return Focus(name=self.name if self.column else "", column=self.column) if self.rests_on_dice else self


class Placing(NamedTuple):
    """The cells that are lit, on the sheet of this game's player."""

    game: Game
    so_far: Turn
    ways: list[Way]
    #: What is being asked. There is no need to ask where this turn's dice go.
    question: str = ""
    #: The cells that the turn has so far: those that it is being moved from, or the one that it takes from a zero.
    pencilled: tuple[Spot, ...] = ()

    @property
    def lit(self) -> dict[Spot, Way]:
        return {way.offer.spot: way for first in self.ways for way in (first, *first.others)}

    @property
    def marked(self) -> dict[Row, Way]:
        """For each row, the way that the players' method picks. An open cell comes before a zero's."""
        marked: dict[Row, Way] = {}
        for way in sorted(self.ways, key=lambda way: way.offer.takes_zero):
            marked.setdefault(way.offer.spot.row, way)
        return marked


def find_placing(record: Record, so_far: Turn, focus: Focus) -> Placing | None:
    """Light the cells for whatever a screen is doing. None if that is not the choosing of a cell."""
    game = record.game
    if focus.is_amending:
        latest = turn_to_amend(record)
        game, so_far = latest.before, Turn(latest.turn.events)
    elif game.is_over or focus.doing in _MENDING:
        return None
    if question := zero_to_move(game, so_far, focus):
        ways = taps.to_move_zero(question)
        return Placing(ways[0].game, so_far, ways, wording.where_zero_moves(question.spot), (question.spot,))
    if focus.is_amending:
        return _moving(latest, focus.doing)
    if focus.doing in _GIVING_UP:
        action = _GIVING_UP[focus.doing]
        return Placing(game, so_far, taps.to_give_up(game, so_far, action), wording.where_zero_goes(game, action))
    return Placing(game, so_far, taps.to_score(game, so_far)) if so_far.dice and focus.doing not in _ASKING else None


def turn_to_amend(record: Record) -> Played:
    if latest := open_turn(record):
        return latest
    raise IllegalError("There is no turn that can still be changed. Tap its cell to put it right.", "R1")


def zero_to_move(game: Game, so_far: Turn, focus: Focus) -> WhereZeroGoes | None:
    if not focus.taking:
        return None
    return where_zero_goes(game, read_turn(focus.taking, game.shape).turn._replace(events=so_far.events))


def _moving(latest: Played, doing: str) -> Placing:
    """Light the cells for the latest turn again. At first they are those for more of the same: a zero stays a zero."""
    game, turn = latest.before, latest.turn
    so_far, action = Turn(turn.events), _GIVING_UP.get(doing, turn.action if doing == "move" else Action.SCORE)
    if action in (Action.ZERO, Action.FORFEIT):
        ways, question = taps.to_give_up(game, so_far, action), wording.where_zero_goes(game, action)
    elif turn.spot and not turn.dice:
        ways, question = taps.without_dice(game, so_far, turn.spot.row, latest.score), wording.where_turn_moves(latest)
    else:
        ways, question = taps.to_score(game, so_far) if turn.dice else [], wording.where_turn_moves(latest)
    return Placing(game, so_far, ways, question, tuple(turn.cells))


def may_be_caught(record: Record) -> Played | None:
    """Give the latest turn, if it can still be called a forfeit (R7)."""
    latest = open_turn(record)
    return latest if latest and latest.before.phase != "extra" and latest.turn.action is not Action.FORFEIT else None


def may_have_borrowed(record: Record) -> Played | None:
    """Give the latest turn, if it was one on which a roll could be borrowed."""
    latest = open_turn(record)
    return latest if latest and not why_no_borrowing(latest.before) else None


def carried_into(line: str, game: Game, so_far: Turn) -> Turn:
    """Give what a typed line adds to. One that spells out both its borrowing and new dice replaces the dice in hand."""
    is_whole = Call.BORROW.value in line.lower() and dice_in(line, game)
    return Turn() if so_far.dice and is_whole else so_far


def tap_cell(table: Table, focus: Focus, name: str, spot: Spot) -> Reply | Focus:
    """Take a tap on a cell, or with no column on a row. Only a lit cell is written at once; any other asks first."""
    if focus.doing in _ASKING:
        raise IllegalError("Answer the question first, or tap Cancel.")
    record, so_far = table.session.record, table.session.pieces
    game, placing = record.game, find_placing(record, so_far, focus)
    name = game.named(name).name
    is_to_play = focus.doing not in _MENDING and not game.is_over and name == game.player.name
    if placing and name != placing.game.player.name:
        raise IllegalError(wording.other_sheet(name, placing.game.player.name))
    if placing and (way := placing.lit.get(spot)):
        return write(table, focus, way.turn)
    if placing and (placing.question or not taps.by_score(game, so_far, spot)):
        raise IllegalError(wording.not_lit(placing.game, spot))
    if is_to_play and taps.by_score(game, so_far, spot):
        return Focus("write", name=name, cell=str(spot), coach=focus.coach)
    if not spot.column:
        raise IllegalError(wording.not_a_cell(game.named(name), spot.row, is_to_play))
    return Focus("fix", name=name, cell=str(spot))


def write(table: Table, focus: Focus, turn: Turn) -> Reply | Focus:
    """Write this turn, or move the latest one; or first ask where the zero goes that it pushes out."""
    record = table.session.record
    game = turn_to_amend(record).before if focus.is_amending else record.game
    if question := where_zero_goes(game, turn):
        return Focus(focus.doing if focus.is_amending else "", question.taking, coach=focus.coach)
    if not focus.is_amending:
        return turns.write_turn(table, turn)
    is_where_it_was = turn.ending == turn_to_amend(record).turn.ending
    return Focus() if is_where_it_was else correcting.move(table, [turn.ending])
