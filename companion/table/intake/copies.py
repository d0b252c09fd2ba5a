"""Finding the game here that an arrival is a copy of, and what either has that the other lacks."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.record import folder
from companion.record.history.copies import fullness, is_same_game, is_same_time, paired
from companion.record.history.forks import have_one_origin
from companion.record.history.summaries import SECOND_COPY, Summary, story
from companion.record.reader import Record, read_record
from companion.record.rule_changes import rescored_start
from companion.record.writer import rename_lines, with_lines
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import is_same_play
from companion.table.intake.arrivals import Arrival, Verdict
from companion.table.intake.library import Library
from companion.table.intake.matching import find_moment
from companion.table.intake.repeats import TELLING_CELLS
from companion.table.intake.totals_alone import under_rules

_BEST_FIRST = ("here", "behind", "ahead", "parted")


class Finding(NamedTuple):
    verdict: Verdict
    like: Summary | None = None
    #: The text that is to replace the like's.
    text: str = ""


def find_copy(arrival: Arrival, library: Library) -> Finding:
    by_turns = _find_by_turns(arrival, library) if arrival.is_record else None
    return by_turns or find_by_sheets(arrival, library, with_slips=True)


def _find_by_turns(arrival: Arrival, library: Library) -> Finding | None:
    """Look for a record that this one continues, or that continues it."""
    # A record with no steps is behind every game of its players, so any one of them will do.
    good_enough = ("here",) if len(arrival.summary.opening) > 1 else ("here", "behind")
    findings = []
    for game in library.beginning_like(arrival.summary):
        if finding := _compare_turns(game, library.record_of(game), arrival):
            findings.append(finding)
            if finding.verdict in good_enough:
                break
    return min(findings, key=lambda finding: _BEST_FIRST.index(finding.verdict), default=None)


def find_by_sheets(arrival: Arrival, library: Library, with_slips: bool) -> Finding:
    """Look for a game with the same sheets or totals, now or at any earlier moment."""
    theirs = arrival.summary
    near = library.with_any_total(theirs.totals)
    likes = (game for game in near if is_same_game(game, theirs) or _is_part(game, theirs))
    if ours := max(likes, key=fullness, default=None):
        return _with_more(ours, library.record_of(ours), arrival)
    if theirs.typed_turns or not theirs.has_sheets:
        return Finding("new")
    return _find_in_the_past(arrival, library, with_slips) or Finding("new")


def _find_in_the_past(arrival: Arrival, library: Library, with_slips: bool) -> Finding | None:
    players = (player for player in arrival.record.game.players if player.sheet.only_total is None)
    sheets = {player.name: player.sheet for player in players}
    is_telling = sum(sheet.filled for sheet in sheets.values()) >= TELLING_CELLS
    for game in library.with_upper_scores_of(arrival.summary):
        if (is_telling or not game.is_over) and (
            finding := _compare_moments(game, library, arrival, sheets, with_slips)
        ):
            return finding
    return None


def _compare_moments(
    game: Summary, library: Library, arrival: Arrival, sheets: dict[str, Sheet], with_slips: bool
) -> Finding | None:
    record = library.record_of(game)
    if (moment := find_moment(record, sheets, with_slips)) is None:
        return None
    if moment != record.game:
        return Finding("behind", game)
    return _overruled(game, record, arrival) or Finding("here", game)


def _compare_turns(game: Summary, ours: Record, arrival: Arrival) -> Finding | None:
    """Say whether one of two records continues the other. None if they are different games.

    The lines are compared first, and then the turns that stand, since one side may only have undone some.
    """
    theirs = arrival.record
    if not _start_alike(game, ours, arrival):
        return None
    lines = list(story(ours.text)), list(story(theirs.text))
    moves = _moves(ours), _moves(theirs)
    for here, there in (lines, moves) if all(moves) else (lines,):
        if starts_with(here, there):
            return Finding("here" if moves[0] == moves[1] else "behind", game)
        if starts_with(there, here):
            return Finding("ahead", game, _carried_over(ours, theirs))
    is_fork = not is_same_game(game, arrival.summary) and have_one_origin(game, arrival.summary)
    return Finding("parted", game) if is_fork else None


def _moves(record: Record) -> list[object]:
    return [entry.turn for entry in record.journal.entries]


def _start_alike(game: Summary, ours: Record, arrival: Arrival) -> bool:
    theirs = arrival.record
    is_resized = game.columns != arrival.summary.columns and not (ours.rule_changes or theirs.rule_changes)
    if is_resized and not have_one_origin(game, arrival.summary):
        return False
    starts = zip(ours.start.players, theirs.start.players, strict=False)
    return all(is_same_play(one.sheet, other.sheet) for one, other in starts)


def starts_with(whole: Sequence[object], part: Sequence[object]) -> bool:
    return whole[: len(part)] == part


def _with_more(ours: Summary, record: Record, arrival: Arrival) -> Finding:
    """Say what an arrival adds to the same game here."""
    theirs = arrival.summary
    if not _has_more(theirs, ours):
        return _overruled(ours, record, arrival) or Finding("here", ours)
    if ours.typed_turns or ours.is_put_right or (theirs.typed_turns and _has_more(ours, theirs)):
        return Finding("copy", ours)
    if theirs.typed_turns or (theirs.is_put_right and not _has_more(ours, theirs)):
        return Finding("fuller", ours, arrival.text)
    return _fuller(ours, arrival, _joined(record.game, ours, theirs, arrival.record.game))


def _overruled(ours: Summary, record: Record, arrival: Arrival) -> Finding | None:
    """Put an earlier import right by what has now been told, unless it has been played on."""
    if arrival.told_rules is None or record.outcomes:
        return None
    with suppress(CompanionError):
        game = rescored_start(arrival.record.game, record.game.rules.updated(arrival.told_rules))
        if paired(ours, arrival.summary) or paired(arrival.summary, ours):
            game = _joined(record.game, ours, arrival.summary, game)
        loses_a_sheet = sum(player.sheet.only_total is None for player in game.players) < sum(
            bool(player.cells) for player in ours.players
        )
        if _state(game) != _state(record.game) and not loses_a_sheet:
            return _fuller(ours, arrival, game)
    return None


def _fuller(ours: Summary, arrival: Arrival, game: Game) -> Finding:
    is_better = arrival.is_day_told or len(arrival.day.parts) >= len(ours.last_played.parts)
    return Finding(
        "fuller", ours, folder.first_text(game, arrival.day if is_better else ours.last_played, arrival.note)
    )


def _state(game: Game) -> tuple[object, ...]:
    """Give what no sheet shows: the rules, whose turn it is, and the rolls and extra rounds."""
    owed = sorted((player.sheet.total, player.rolls, player.played) for player in game.players)
    return game.rules, None if game.is_over else game.player.name, owed


def _carried_over(ours: Record, theirs: Record) -> str:
    """Give their text, with any name that was mended here."""
    text = mark_as_copy(theirs.text) if SECOND_COPY in ours.text else theirs.text
    for old, new, _ in ours.journal.renames:
        if (old, new) not in [rename[:2] for rename in theirs.journal.renames]:
            with suppress(CompanionError):
                text = read_record(with_lines(text, rename_lines(old, new)), "the copy").text
    return text


def mark_as_copy(text: str) -> str:
    return text if SECOND_COPY in text else with_lines(text, [SECOND_COPY])


def _is_part(one: Summary, other: Summary) -> bool:
    """Whether one has the sheets of only some of the other's players, with the same date and totals."""
    fewer, more = (one, other) if len(one.players) < len(other.players) else (other, one)
    if len(fewer.players) == len(more.players) or fewer.typed_turns or not (fewer.is_over and more.is_over):
        return False
    return all(player.cells for player in fewer.players) and bool(paired(fewer, more)) and is_same_time(fewer, more)


def _has_more(one: Summary, other: Summary) -> bool:
    """Whether the first of two copies has a player, a sheet, a log or a correction that the other lacks."""
    if any(mine.first_cells and mine.first_cells == theirs.cells for mine, theirs in paired(one, other)):
        return True
    if len(one.players) > len(other.players) or (one.typed_turns and not other.typed_turns):
        return True
    return any(mine.cells and not theirs.cells for mine, theirs in paired(one, other))


def _joined(game: Game, ours: Summary, theirs: Summary, new: Game) -> Game:
    """Make one game of two that have no typed turns, with every sheet and total of either, and our names."""
    if len(ours.players) <= len(theirs.players):
        base, names = new, {there.name: here.name for here, there in paired(ours, theirs)}
        others = {there: game.named(here) for there, here in names.items()}
    else:
        base, names = game, {}
        others = {here.name: new.named(there.name) for there, here in paired(theirs, ours)}
    rules = new.rules if any(player.cells for player in theirs.players) else game.rules
    players = []
    for seated in base.players:
        player = seated if seated.sheet.only_total is None else others.get(seated.name, seated)
        players.append(under_rules(player, rules)._replace(name=names.get(seated.name, seated.name)))
    return Game.at(rules, players, base.seat)
