"""Putting slips right. Each correction is worked out in full, and put to the referee, before it is saved."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from companion.record.notation import read_turn, split_cell
from companion.record.reader import Record
from companion.record.typed import usual_meaning
from companion.rules.columns import choose_column
from companion.rules.errors import CompanionError, IllegalError, UnreadableError
from companion.rules.game import Game
from companion.rules.placements import points
from companion.rules.referee import Played, play
from companion.rules.sheet import Value
from companion.rules.turn import Action, Spot, Turn


class Change(NamedTuple):
    place: int
    #: None for a turn that is added.
    old: Played | None
    new: Played


class Correction(NamedTuple):
    changes: list[Change]
    #: What to add to the record, and the game that results.
    lines: list[str]
    game: Game


def move(record: Record, words: str) -> Correction:
    """Put the latest turn's dice somewhere else (R1)."""
    old = _latest(record, "move")
    typed = read_turn(words).turn
    if typed.events or typed.action in (None, Action.VETO):
        raise UnreadableError("move takes a row and perhaps a column, as in move 3k 4. For new dice, undo.")
    was, turn = old.turn, typed._replace(events=old.turn.events)
    if turn.spot and was.action is Action.FORFEIT:
        turn = turn._replace(action=Action.FORFEIT, score=None)
    elif was.spot and turn.action is Action.SCORE and turn.score is None and not was.dice:
        # With no dice to go by, a zero stays a zero, and a score holds only in its own row.
        if was.action is Action.ZERO:
            turn = turn._replace(action=Action.ZERO)
        elif typed.spot and typed.spot.row is was.spot.row:
            turn = turn._replace(score=was.score)
    return _replaced(record, len(record.played) - 1, turn)


def caught(record: Record, words: str) -> Correction:
    """Turn the latest turn into a forfeit (R7)."""
    old = _latest(record, "call a forfeit")
    if not words.strip():
        raise UnreadableError("caught needs the row that takes the zero, as in caught y.")
    turn = read_turn(f"{Action.FORFEIT.value} {words}").turn
    return _replaced(record, len(record.played) - 1, turn._replace(events=old.turn.events))


def borrowed(record: Record) -> Correction:
    """Add a forgotten borrow to the latest turn."""
    turn = _latest(record, "add a borrowed roll to").turn
    return _replaced(record, len(record.played) - 1, turn.with_borrowed(1))


def fix(record: Record, name: str, words: str) -> Correction:
    """Retype the turn that last wrote a cell. `words` are the cell, and then the turn."""
    seat = record.game.seat_of(name)
    cell, retyped = split_cell(words)
    place = last_writer(record, seat, cell)
    if place is None:
        player = record.game.players[seat]
        if player.sheet.at(*cell) is None:
            raise IllegalError(f"{player.name}'s {cell.label} is open: no turn wrote it. See the turns with log.")
        raise IllegalError(
            f"{player.name}'s {cell.label} came from an imported sheet, so no turn wrote it. "
            "Export the game, correct the cell there, and import it again."
        )
    old = record.played[place]
    turn = usual_meaning(old.before, read_turn(retyped))
    if turn.action is Action.VETO or not (turn.action or turn.dice):
        raise UnreadableError("fix needs the right turn after the cell, as in fix Ann fh 3 66644 3k.")
    if turn.action is None:
        owed = max(old.turn.borrowed - turn.borrowed, 0)
        now_scores = old.turn.action is Action.ZERO and points(old.before, turn.dice or (), cell.row)
        action = Action.SCORE if now_scores else old.turn.action
        turn = old.turn._replace(events=turn.events, score=None, action=action).with_borrowed(owed)
    later = _cells_wanted(record.played[place + 1 :], seat)
    spot = _stay_clear(old.before, turn.spot, old.turn.spot, later, turn)
    zero_to = _stay_clear(old.before, turn.zero_to, old.turn.zero_to, later, None)
    return _replaced(record, place, turn._replace(spot=spot, zero_to=zero_to))


def insert(record: Record, round_number: int, name: str, words: str) -> Correction:
    """Add a turn that nobody typed, and hand each later entry to the player that it belongs to."""
    seat = record.game.seat_of(name)
    moments = [*(each.before for each in record.played), record.game]
    places = {(game.player.turns + 1, game.seat): place for place, game in enumerate(moments)}
    place = places.get((round_number, seat), -1)
    if place < record.since_veto:
        raise IllegalError(f"The typed turns don't reach {name}'s round {round_number}. See them with log.")
    game = moments[place]
    added = play(game, usual_meaning(game, read_turn(words)))
    changes = [Change(place, None, added)]
    for number, old in enumerate(record.played[place:], place + 1):
        wanted = _cells_wanted(record.played[number:], old.before.seat)
        changes.append(Change(number, old, _handed_on(changes[-1].new.after, old, wanted)))
    return _correction(record, changes, shift=1)


def last_writer(record: Record, seat: int, cell: Spot) -> int | None:
    for place in range(len(record.played) - 1, record.since_veto - 1, -1):
        played = record.played[place]
        if played.before.seat == seat and cell in played.turn.cells:
            return place
    return None


def _latest(record: Record, verb: str) -> Played:
    if record.since_veto == len(record.played):
        raise IllegalError(f"There is no turn yet to {verb}.")
    return record.played[-1]


def _cells_wanted(later: Sequence[Played], seat: int) -> set[Spot]:
    return {spot for each in later if each.before.seat == seat for spot in each.turn.cells}


def _stay_clear(game: Game, spot: Spot | None, old: Spot | None, later: set[Spot], turn: Turn | None) -> Spot | None:
    """With no column typed, a retyped turn keeps its own, or else takes one that no later turn needs."""
    if spot is None or spot.column:
        return spot
    if old and old.row is spot.row:
        return old
    replaces = turn is not None and (game.phase == "extra" or turn.zero_to is not None)
    value = play(game, turn).score if turn else 0
    return _free_cell(game, spot, value, 0 if replaces else None, later) or spot


def _free_cell(game: Game, spot: Spot, value: int, holding: Value, wanted: set[Spot]) -> Spot | None:
    sheet = game.player.sheet
    free = [column for column in sheet.columns_holding(spot.row, holding) if Spot(spot.row, column) not in wanted]
    return Spot(spot.row, choose_column(sheet, spot.row, value, free).column) if free else None


def _replaced(record: Record, place: int, turn: Turn) -> Correction:
    changes = [Change(place, record.played[place], play(record.played[place].before, turn))]
    for number, old in enumerate(record.played[place + 1 :], place + 1):
        try:
            changes.append(Change(number, old, play(changes[-1].new.after, old.turn)))
        except CompanionError as error:
            raise _blocked_by(old, error) from None
    return _correction(record, changes, shift=0)


def _handed_on(game: Game, old: Played, wanted: set[Spot]) -> Played:
    errors = []
    for turn in _ways_to_place(game, old, wanted):
        try:
            return play(game, turn)
        except CompanionError as error:
            errors.append(error)
    raise _blocked_by(old, errors[0])


def _ways_to_place(game: Game, old: Played, wanted: set[Spot]) -> Iterator[Turn]:
    """The entry in its own cells; or in free ones; or, where the zero was the other player's, with no zero to move."""
    turn = old.turn._replace(name=None)
    yield turn

    def cells(spot: Spot | None, value: int, holding: Value) -> list[Spot | None]:
        return [spot, _free_cell(game, spot, value, holding, wanted) or Spot(spot.row)] if spot else [None]

    holding = 0 if turn.zero_to or game.phase == "extra" else None
    for spot, zero_to in product(cells(turn.spot, old.score, holding), cells(turn.zero_to, 0, None)):
        yield turn._replace(spot=spot, zero_to=zero_to)
    for spot in cells(turn.spot, old.score, None):
        yield turn._replace(spot=spot, zero_to=None)


def _blocked_by(old: Played, error: CompanionError) -> IllegalError:
    when = f"in round {old.before.round}" if old.before.round else "in the extra rounds"
    return IllegalError(
        f"Nothing was changed, because a later turn {when} ({old.turn}) would then be illegal. "
        f"{error.message} Fix that turn first.",
        error.rule,
    )


def _correction(record: Record, changes: list[Change], shift: int) -> Correction:
    lines = ["correction"]
    for change in changes:
        number = change.place + 1
        if change.old:
            written = record.journal.entries[change.place - shift].turn
            if change is not changes[0] and _reads_as(written, change.new):
                continue
            lines.append(f"  was {number} {written}")
        lines.append(f"  now {number} {change.new.turn}")
    shown = [each for each in changes if each is changes[0] or not each.old or each.old.turn != each.new.turn]
    return Correction(shown, lines, changes[-1].new.after)


def _reads_as(written: Turn, new: Played) -> bool:
    """Whether the line as it stands still gives that turn. One typed by hand may leave out its column."""
    try:
        return written == new.turn or play(new.before, written, choose=False).turn == new.turn
    except CompanionError:
        return False
