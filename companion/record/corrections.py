"""Putting slips right. Each correction is worked out in full, and put to the referee, before it is saved."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from companion.record.journal import Move
from companion.record.notation import read_turn, split_cell
from companion.record.paper_lines import paper_line, read_value
from companion.record.reader import Adjusted, Outcome, Record, judge
from companion.record.typed import usual_meaning
from companion.rules.columns import choose_column
from companion.rules.errors import CompanionError, IllegalError, UnreadableError
from companion.rules.game import Game
from companion.rules.paper import Paper, Pencilled
from companion.rules.placements import points
from companion.rules.referee import Played, play
from companion.rules.sheet import Value
from companion.rules.turn import Action, Call, Spot, Turn

# A score with no turn: =22, a bare 22, or =. for an open cell.
_SCORE_ALONE = re.compile(r"\s*=?\s*([0-9]{1,3}|\.)\s*")


class Change(NamedTuple):
    place: int
    #: None for what is added: a turn, or the mending of a cell that came from paper.
    old: Played | None
    new: Outcome


class Correction(NamedTuple):
    changes: list[Change]
    #: What to add to the record, and the game that results.
    lines: list[str]
    game: Game


def move(record: Record, words: str) -> Correction:
    """Put the latest turn's dice somewhere else (R1)."""
    place, old = _latest(record, "move")
    typed = read_turn(words, record.game.shape).turn
    if typed.events or typed.action in (None, Action.VETO):
        raise UnreadableError("move takes a row and perhaps a column, as in move 3k col 4. For new dice, undo.")
    was, turn = old.turn, typed._replace(events=old.turn.events)
    if turn.spot and was.action is Action.FORFEIT:
        turn = turn._replace(action=Action.FORFEIT, score=None)
    elif was.spot and turn.action is Action.SCORE and turn.score is None and not was.dice:
        # With no dice to go by, a zero stays a zero, and a score holds only in its own row.
        if was.action is Action.ZERO:
            turn = turn._replace(action=Action.ZERO)
        elif typed.spot and typed.spot.row == was.spot.row:
            turn = turn._replace(score=was.score)
    return _replaced(record, place, turn)


def caught(record: Record, words: str) -> Correction:
    """Turn the latest turn into a forfeit (R7)."""
    place, old = _latest(record, "call a forfeit")
    if not words.strip():
        raise UnreadableError("caught needs the row that takes the zero, as in caught y.")
    turn = read_turn(f"{Action.FORFEIT.value} {words}", record.game.shape).turn
    return _replaced(record, place, turn._replace(events=old.turn.events))


def borrowed(record: Record) -> Correction:
    """Add a forgotten borrow to the latest turn."""
    place, old = _latest(record, "add a borrowed roll to")
    return _replaced(record, place, old.turn.with_borrowed(1))


def fix(record: Record, name: str, words: str) -> Correction:
    """Put a cell right. `words` are the cell, and then its score or the turn that should have written it."""
    player = record.game.named(name)
    cell, retyped = split_cell(words, record.game.shape)
    place = last_writer(record, player.name, cell)
    old = None if place is None else record.outcomes[place]
    score = _SCORE_ALONE.fullmatch(retyped)
    if place is None or not isinstance(old, Played) or (score and (cell != old.turn.spot or score[1] == ".")):
        return _fix_cell(record, place, Pencilled(player.name, cell, player.sheet.at(*cell), None), retyped)
    if score:
        calls = tuple(event for event in old.turn.events if event is Call.BORROW)
        return _replaced(record, place, old.turn._replace(events=calls, action=Action.SCORE, score=int(score[1])))
    turn = usual_meaning(old.before, read_turn(retyped, record.game.shape))
    if turn.action is Action.VETO or not (turn.action or turn.dice):
        raise UnreadableError("fix needs the right turn after the cell, as in fix Ann fh col 3 66644 3k.")
    if turn.action is None:
        owed = max(old.turn.borrowed - turn.borrowed, 0)
        now_scores = old.turn.action is Action.ZERO and points(old.before, turn.dice or (), cell.row)
        action = Action.SCORE if now_scores else old.turn.action
        turn = old.turn._replace(events=turn.events, score=None, action=action).with_borrowed(owed)
    later = _cells_wanted(record.outcomes[place + 1 :], player.name)
    spot = _stay_clear(old.before, turn.spot, old.turn.spot, later, turn)
    zero_to = _stay_clear(old.before, turn.zero_to, old.turn.zero_to, later, None)
    return _replaced(record, place, turn._replace(spot=spot, zero_to=zero_to))


def _fix_cell(record: Record, writer: int | None, cell: Pencilled, retyped: str) -> Correction:
    """Mend a cell that no typed turn wrote, just after it was written, so that later turns are judged again."""
    score = _SCORE_ALONE.fullmatch(retyped)
    if cell.old is None and not (score and _has_paper(record)):
        raise IllegalError(
            f"{cell.name}'s {cell.spot.label} is open: no turn wrote it. "
            "See the turns with log, or add one with insert."
        )
    place = record.since_veto if writer is None else writer + 1
    cells = [cell._replace(new=read_value(score[1]))] if score else _cells_retyped(record, place, cell, retyped)
    if sum((each.new is None) - (each.old is None) for each in cells):  # it changes whose turn it is, so from now on
        place = len(record.outcomes)
    mended = judge(_moments(record)[place], Paper(tuple(cells)))
    later = _replayed(record, place, mended.after)
    line = f"  now {place + 1} {paper_line(tuple(cells))}"
    return Correction([Change(place, None, mended)], ["correction", line], (mended, *later)[-1].after)


def _cells_retyped(record: Record, place: int, cell: Pencilled, retyped: str) -> list[Pencilled]:
    """The cell with what some dice score there; or else open, with the score in the cell that the words name."""
    game = _moments(record)[place]
    player = game.named(cell.name)
    reopened = player._replace(sheet=player.sheet.write(*cell.spot, None), has_left=False)
    alone = Game(game.rules, (reopened,), 0, "normal")
    turn = usual_meaning(alone, read_turn(retyped, game.shape))
    if not (turn.spot or turn.dice) or turn.zero_to:
        raise UnreadableError("fix needs the right score after the cell, as in fix Ann chance col 3 =22.")
    turn = Turn(turn.events[-1:] if turn.dice else (), turn.action or Action.SCORE, turn.spot or cell.spot, turn.score)
    wanted = _cells_wanted(record.outcomes[place:], cell.name)
    played = play(alone, turn._replace(spot=_stay_clear(alone, turn.spot, cell.spot, wanted, turn)))
    if played.turn.spot in (None, cell.spot):
        return [cell._replace(new=played.score)]
    return [cell, Pencilled(cell.name, played.turn.cells[0], None, played.score)]


def _has_paper(record: Record) -> bool:
    caught_up = any(isinstance(each, Adjusted) and each.is_catch_up for each in record.outcomes)
    return caught_up or any(player.sheet.filled for player in record.start.players)


def insert(record: Record, round_number: int, name: str, words: str) -> Correction:
    """Add a turn that nobody typed, and hand each later entry to the player that it belongs to."""
    name = record.game.named(name).name
    moments = _moments(record)
    places = {(game.player.turns + 1, game.player.name): place for place, game in enumerate(moments)}
    place = places.get((round_number, name), -1)
    if place < record.since_veto:
        raise IllegalError(f"The typed turns don't reach {name}'s round {round_number}. See them with log.")
    game = moments[place]
    added = play(game, usual_meaning(game, read_turn(words, game.shape)))
    changes = [Change(place, None, added)]
    for number, old in enumerate(record.outcomes[place:], place + 1):
        if isinstance(old, Adjusted):
            raise IllegalError(
                "insert can't reach back past cells from paper or a change of seats. Add the turn with catch-up."
            )
        wanted = _cells_wanted(record.outcomes[number:], old.player.name)
        changes.append(Change(number, old, _handed_on(changes[-1].new.after, old, wanted)))
    return _correction(record, changes, changes[-1].new.after, shift=1)


def last_writer(record: Record, name: str, cell: Spot) -> int | None:
    """The place of the outcome that last wrote a player's cell. None if it is open, or as it was imported."""
    places = range(len(record.outcomes) - 1, record.since_veto - 1, -1)
    return next((place for place in places if cell in _cells_written(record.outcomes[place], name)), None)


def _moments(record: Record) -> list[Game]:
    """The game before each outcome, and after the last."""
    return [*(each.before for each in record.outcomes), record.game]


def _latest(record: Record, verb: str) -> tuple[int, Played]:
    for place in range(len(record.outcomes) - 1, record.since_veto - 1, -1):
        latest = record.outcomes[place]
        if isinstance(latest, Played):
            return place, latest
        if latest.is_catch_up:
            raise IllegalError(
                "The latest turn was on paper. Put its cell right with fix, as in fix Ann chance col 3 =22."
            )
    raise IllegalError(f"There is no turn yet to {verb}.")


def _cells_written(outcome: Outcome, name: str) -> list[Spot]:
    if isinstance(outcome, Played):
        return outcome.turn.cells if outcome.turn.name == name else []
    cells = outcome.change.cells if isinstance(outcome.change, Paper) else []
    return [cell.spot for cell in cells if outcome.before.named(cell.name).name == name]


def _cells_wanted(later: Sequence[Outcome], name: str) -> set[Spot]:
    return {spot for each in later for spot in _cells_written(each, name)}


def _stay_clear(game: Game, spot: Spot | None, old: Spot | None, later: set[Spot], turn: Turn | None) -> Spot | None:
    """With no column typed, a retyped turn keeps its own, or else takes one that no later turn needs."""
    if spot is None or spot.column:
        return spot
    if old and old.row == spot.row:
        return old
    replaces = turn is not None and (game.phase == "extra" or turn.zero_to is not None)
    value = play(game, turn).score if turn else 0
    return _free_cell(game, spot, value, 0 if replaces else None, later) or spot


def _free_cell(game: Game, spot: Spot, value: int, holding: Value, wanted: set[Spot]) -> Spot | None:
    sheet = game.player.sheet
    free = [column for column in sheet.columns_holding(spot.row, holding) if Spot(spot.row, column) not in wanted]
    return Spot(spot.row, choose_column(sheet, spot.row, value, free).column) if free else None


def _replaced(record: Record, place: int, turn: Turn) -> Correction:
    first = play(record.outcomes[place].before, turn)
    outcomes = [first, *_replayed(record, place + 1, first.after)]
    pairs = enumerate(zip(record.outcomes[place:], outcomes, strict=True), place)
    changes = [Change(number, old, new) for number, (old, new) in pairs if isinstance(old, Played)]
    return _correction(record, changes, outcomes[-1].after, shift=0)


def _replayed(record: Record, place: int, game: Game) -> list[Outcome]:
    """The outcomes from that place on, judged again from another game."""
    outcomes = []
    for old in record.outcomes[place:]:
        try:
            outcomes.append(judge(game, old.turn if isinstance(old, Played) else old.change))
        except CompanionError as error:
            raise _blocked_by(old, error) from None
        game = outcomes[-1].after
    return outcomes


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


def _briefly(played: Played) -> str:
    spot = played.turn.spot
    return f"{played.score} in {spot.label}" if spot else played.turn.words


def _blocked_by(old: Outcome, error: CompanionError) -> IllegalError:
    if isinstance(old, Adjusted):
        return IllegalError(f"Nothing was changed, because of what came later from paper. {error.message}", error.rule)
    when = f"in round {old.before.round}" if old.before.round else "in the extra rounds"
    return IllegalError(
        f"Nothing was changed, because a later turn {when} ({old.player.name}, {_briefly(old)}) would then be illegal. "
        f"{error.message} Fix that turn first.",
        error.rule,
    )


def _correction(record: Record, changes: list[Change], game: Game, shift: int) -> Correction:
    lines, shown = ["correction"], []
    for change in changes:
        place, old, new = change
        if not isinstance(new, Played):
            continue
        is_first = change is changes[0]
        if is_first or not old or old.turn != new.turn:
            shown.append(change)
        if old:
            entry = record.journal.entries[place - shift]
            if not is_first and _reads_as(record.journal.move(entry), new):
                continue
            lines.append(f"  was {place + 1} {entry.turn}")
        lines.append(f"  now {place + 1} {new.turn}")
    return Correction(shown, lines, game)


def _reads_as(written: Move, new: Played) -> bool:
    """Whether the line as it stands still gives that turn. One typed by hand may leave out its column."""
    try:
        return written == new.turn or judge(new.before, written)[1] == new.turn
    except CompanionError:
        return False
