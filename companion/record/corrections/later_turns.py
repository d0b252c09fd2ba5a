"""What every correction shares: finding what wrote a cell, and judging the later turns again."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.record.journal import Entry, Journal
from companion.record.reader import Adjusted, Outcome, Record, judge, judge_entry, judge_in_its_time
from companion.rules.cell_edits import Paper
from companion.rules.columns import choose_column
from companion.rules.errors import CompanionError, IllegalError
from companion.rules.game import Game
from companion.rules.referee import Played, play
from companion.rules.sheet import Value
from companion.rules.turn import Spot, Turn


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
    #: The extra rounds that are taken back, since the game as corrected does not earn them.
    unearned: Sequence[Played] = ()


class Replay(NamedTuple):
    """The later outcomes as they are judged again, and the extra rounds that are left out. Both are by their places."""

    outcomes: dict[int, Outcome]
    unearned: dict[int, Played]
    game: Game


def last_writer(record: Record, name: str, cell: Spot) -> int | None:
    """The place of the outcome that last wrote a player's cell. None if it is open, or as it was imported."""
    places = range(len(record.outcomes) - 1, record.since_veto - 1, -1)
    return next((place for place in places if cell in _cells_written(record.outcomes[place], name)), None)


def moments_of(record: Record) -> list[Game]:
    """The game before each outcome, and after the last."""
    return [*(outcome.before for outcome in record.outcomes), record.game]


def _cells_written(outcome: Outcome, name: str) -> list[Spot]:
    if isinstance(outcome, Played):
        return outcome.turn.cells if outcome.turn.name == name else []
    cells = outcome.change.cells if isinstance(outcome.change, Paper) else []
    return [cell.spot for cell in cells if outcome.before.named(cell.name).name == name]


def cells_wanted(later: Sequence[Outcome], name: str) -> set[Spot]:
    return {spot for outcome in later for spot in _cells_written(outcome, name)}


def stay_clear(game: Game, spot: Spot | None, old: Spot | None, later: set[Spot], turn: Turn | None) -> Spot | None:
    """Fill in a retyped turn's column: the one that it had, or else one that no later turn needs."""
    if spot is None or spot.column:
        return spot
    if old and old.row == spot.row:
        return old
    replaces = turn is not None and (game.phase == "extra" or turn.zero_to is not None)
    value = play(game, turn).score if turn else 0
    return free_cell(game, spot, value, 0 if replaces else None, later) or spot


def free_cell(game: Game, spot: Spot, value: int, holding: Value, wanted: set[Spot]) -> Spot | None:
    sheet = game.player.sheet
    free = [column for column in sheet.columns_holding(spot.row, holding) if Spot(spot.row, column) not in wanted]
    return Spot(spot.row, choose_column(sheet, spot.row, value, free).column) if free else None


def played_at(record: Record, place: int, turn: Turn) -> Played:
    """Judge a turn at an earlier place in the game, by the rules of that time."""
    then = moments_of(record)[place]
    return judge_in_its_time(then.under(record.game.rules), then.rules, partial(play, turn=turn))


def replaced(record: Record, place: int, turn: Turn) -> Correction:
    """Put this turn in place of the one there, and judge the later ones again."""
    first = played_at(record, place, turn)
    later = replayed(record, place + 1, first.after)
    judged = ((number, record.outcomes[number], new) for number, new in {place: first, **later.outcomes}.items())
    changes = [Change(number, old, new) for number, old, new in judged if isinstance(old, Played)]
    return without_unearned(record, correction_of(record, changes, later.game, shift=0), later, shift=0)


def replayed(record: Record, place: int, game: Game) -> Replay:
    """Judge the outcomes from that place on again, starting from another game."""
    outcomes, unearned = {}, {}
    for number, old in enumerate(record.outcomes[place:], place):
        if isinstance(old, Played) and _is_unearned(old, game):
            unearned[number] = old
            continue
        try:
            judging = partial(judge, move=old.turn if isinstance(old, Played) else old.change)
            outcomes[number] = judge_in_its_time(game.under(record.game.rules), old.before.rules, judging)
        except CompanionError as error:
            raise blocked_by(old, error) from None
        game = outcomes[number].after
    return Replay(outcomes, unearned, game)


def _is_unearned(played: Played, game: Game) -> bool:
    """Whether a turn was an extra round that its player does not have in this game (R4)."""
    if played.before.phase != "extra":
        return False
    player = game.named(played.player.name)
    return player.sheet.is_full and not player.extra_rounds_left


def without_unearned(record: Record, correction: Correction, later: Replay, shift: int) -> Correction:
    """Add the lines that take unearned extra rounds out. The last goes first, so that the others keep their numbers."""
    lines = [f"  was {place + shift + 1} {record.journal.entries[place].turn}" for place in reversed(later.unearned)]
    return correction._replace(lines=[*correction.lines, *lines], unearned=list(later.unearned.values()))


def _briefly(played: Played) -> str:
    spot = played.turn.spot
    return f"{played.score} in {spot.label}" if spot else played.turn.words


def blocked_by(old: Outcome, error: CompanionError) -> IllegalError:
    if isinstance(old, Adjusted):
        return IllegalError(f"Nothing was changed, because of what came later from paper. {error.message}", error.rule)
    when = f"in round {old.before.round}" if old.before.round else "in the extra rounds"
    return IllegalError(
        f"Nothing was changed, because a later turn {when} ({old.player.name}, {_briefly(old)}) would then be illegal. "
        f"{error.message} Put that turn right first.",
        error.rule,
    )


def correction_of(record: Record, changes: list[Change], game: Game, shift: int) -> Correction:
    """Spell changes as `was` and `now` lines. `shift` is 1 if the first adds a turn, which moves the others on."""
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
            if not is_first and _reads_as(entry, record.journal, new):
                continue
            lines.append(f"  was {place + 1} {entry.turn}")
        lines.append(f"  now {place + 1} {new.turn}")
    return Correction(shown, lines, game)


def _reads_as(entry: Entry, journal: Journal, new: Played) -> bool:
    """Whether the line as it stands still gives that turn. One typed by hand may leave out its column."""
    try:
        return entry.turn == new.turn or judge_entry(new.before, entry, journal)[1] == new.turn
    except CompanionError:
        return False
