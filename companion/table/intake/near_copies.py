"""A game that is nearly one that is here: showing the difference, and asking whether it is the same game.

It may be the sheet behind a result whose sum was wrong, a table with a typo mended, or a workbook with a score put
right. Two games of the same players on one day are unlike in nearly every figure, and are not asked about.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from companion.record import folder
from companion.record.history.summaries import Score, Summary
from companion.record.paper_lines import paper_line
from companion.record.people import find_person, likely_meant, person_key
from companion.record.reader import Record
from companion.record.rule_changes import rescored_start
from companion.record.writer import appended, redated, with_lines
from companion.rules.cell_edits import Pencilled, changed_cells
from companion.rules.errors import CompanionError, Problem, Remedy
from companion.rules.game import Game, Player
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import is_another_game
from companion.rules.words import count, listed
from companion.table.intake import pictures
from companion.table.intake.arrivals import Arrival, figures_of_game
from companion.table.intake.copies import Finding
from companion.table.intake.library import Library
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Choice, Key, Option, Risk, YesNo
from companion.table.intake.repeats import TELLING_CELLS
from companion.table.intake.totals_alone import under_rules
from companion.table.wording.record_book import standings

_EARLIER = "# Earlier figures: "
#: By so much a sum in pencil is apt to be out: a carry, or a bonus.
_SLIP_OF_ADDING = 100
#: Sheets that agree in so many cells are one game whatever their dates say. Those that lack more are older ones.
_CONVINCING_CELLS, _FEW_CELLS = 40, 3
_CELLS_SHOWN = 6
_REMEDY = Remedy(
    "If it is that game and the new figures are right, add {}; if it is another, the same with no.",
    "one-game",
    ("yes",),
)


class _Near(NamedTuple):
    like: Summary
    difference: str
    #: What the game's record becomes if the arrival is right. None if that would change nothing.
    mended: Finding | None


def settle_near_copy(arrival: Arrival, library: Library, notes: Notes) -> Finding | None:
    """Say what becomes of a game here that the arrival nearly is. None if there is none, or they are two games.

    The records in a backup were told apart when they were made, so none of them is asked about.
    """
    for near in _find_near_copies(arrival, library):
        if near.mended and _gives_way(near.like, arrival, library):
            message = f"The photos of this game were not looked over, and give way. {near.difference}"
            notes.add(Problem("notice", "gave-way", message))
            return near.mended
        if not arrival.is_from_a_backup and notes.ask(_about_being_the_same(near, arrival)):
            is_taken = near.mended and not notes.questions and notes.ask(_about_which_is_right(near, arrival))
            return near.mended if is_taken else Finding("here", near.like)
    return None


def _gives_way(like: Summary, arrival: Arrival, library: Library) -> bool:
    is_better = arrival.summary.has_sheets and not arrival.is_from_pictures and not pictures.is_unseen(arrival.text)
    return is_better and pictures.is_unseen(library.text_of(like))


def _find_near_copies(arrival: Arrival, library: Library) -> Iterator[_Near]:
    theirs = arrival.summary
    among = library.games_that_say(pictures.NOT_LOOKED_OVER) if arrival.is_from_a_backup else None
    likes = library.with_upper_scores_of(theirs, among)
    yield from filter(None, (_compare_cells(like, library, arrival) for like in likes))
    for like in () if arrival.is_from_a_backup or not theirs.is_over else _with_figures_in_common(arrival, library):
        if figures_of_game(like) not in arrival.listed_with and _is_near_in_totals(like, arrival, library):
            yield _Near(
                like,
                f"Here: {_figures_in_words(like)}. The new one: {_figures_in_words(theirs)}.",
                _with_totals_mended(like, library, arrival),
            )


def _with_figures_in_common(arrival: Arrival, library: Library) -> list[Summary]:
    theirs = arrival.summary
    on_the_day = library.played_on(theirs.last_played) if theirs.last_played.is_exact else []
    games = [*library.with_any_total(theirs.totals | arrival.stated_totals), *on_the_day]
    return [game for game in {game.path: game for game in games}.values() if game.is_over]


def _is_misread(near: _Near, arrival: Arrival) -> bool:
    """A picture of sheets that are here was misread in a few cells, so it is passed over if nobody is there to ask."""
    return arrival.is_from_pictures and near.like.has_sheets


def _about_being_the_same(near: _Near, arrival: Arrival) -> YesNo:
    message = f"This is nearly the game of {listed(near.like.names)} that is here. {near.difference}"
    return YesNo(
        key=Key("same game", near.like.path.name),
        risk=Risk.SLIGHT if _is_misread(near, arrival) else Risk.PLAYERS,
        problem=Problem("notice", "nearly-here", message, remedy=_REMEDY),
        words="Is it the same game?",
        usual=True,
        assumption="It is taken for the same.",
        comes_in_numbers=True,
    )


def _about_which_is_right(near: _Near, arrival: Arrival) -> Choice:
    is_misread = _is_misread(near, arrival)
    return Choice(
        key=Key("right", near.like.path.name),
        risk=Risk.SLIGHT if is_misread else Risk.PLAYERS,
        problem=Problem("notice", "which-is-right", "" if is_misread else near.difference),
        words="Which is right, the new one or the one that is here?",
        usual=not is_misread,
        options=[Option(("new",), "The new one", True), Option(("here",), "The one here", False)],
        comes_in_numbers=True,
    )


# Sheets that differ in a few cells


def _compare_cells(like: Summary, library: Library, arrival: Arrival) -> _Near | None:
    if arrival.summary.typed_turns and like.typed_turns:  # two logs are told apart by their turns
        return None
    record = library.record_of(like)
    if not (sheets := _sheets_by_seat(record.game, arrival.record.game)):
        return None
    game, here = record.game, f"Here: {_figures_in_words(like)}."
    cells = [
        cell for seat, new in sheets.items() for cell in changed_cells(game.names[seat], game.players[seat].sheet, new)
    ]
    slips = _slips_among(cells, game.is_over, arrival.is_record)
    if not _are_few_slips(slips, game, sheets, like.last_played.agrees_with(arrival.summary.last_played)):
        return None
    if slips:
        return _Near(like, f"{here} {_cells_in_words(slips)}", _with_cells_mended(like, record, slips, arrival))
    lacking = _count_lacking(cells, sheets)
    return _Near(like, f"{here} The new one has the same scores, but lacks {lacking}.", None) if lacking else None


def _count_lacking(cells: Sequence[Pencilled], sheets: dict[int, Sheet]) -> int:
    """Count the scores that sheets lack, if they have so many others that they can't agree by chance."""
    is_telling = sum(sheet.filled for sheet in sheets.values()) >= 2 * TELLING_CELLS
    return sum(cell.new is None for cell in cells) if is_telling else 0


def _sheets_by_seat(ours: Game, theirs: Game) -> dict[int, Sheet]:
    """Give the arrival's sheets, scored by our rules. Empty unless each is of one of our players, with our rows."""
    if ours.shape.rows != theirs.shape.rows or ours.shape.columns != theirs.shape.columns:
        return {}
    with suppress(CompanionError):
        players = [player for player in rescored_start(theirs, ours.rules).players if player.sheet.only_total is None]
        return {ours.seat_of(find_person(player.name, ours.names) or player.name): player.sheet for player in players}
    return {}


def _slips_among(cells: list[Pencilled], is_over: bool, is_record: bool) -> list[Pencilled]:
    """Older sheets lack later scores and have zeros that moved since, and a record may go further. None is a slip."""
    if sum(cell.new is None for cell in cells) > (_FEW_CELLS if is_over else 0):
        cells = [cell for cell in cells if cell.new]
    return [cell for cell in cells if cell.old is not None] if is_record else cells


def _are_few_slips(cells: Sequence[Pencilled], game: Game, sheets: dict[int, Sheet], do_dates_agree: bool) -> bool:
    shared = sum(min(sheet.filled, game.players[seat].sheet.filled) for seat, sheet in sheets.items())
    all_sheets = [sheets.get(seat, player.sheet) for seat, player in enumerate(game.players)]
    if 4 * len(cells) > shared or is_another_game(game, all_sheets):
        return False
    return do_dates_agree or shared - len(cells) >= _CONVINCING_CELLS


def _cells_in_words(cells: Sequence[Pencilled]) -> str:
    def score(value: int | None) -> str:
        return "open" if value is None else str(value)

    shown = [
        f"{cell.name}'s {cell.spot.label} is {score(cell.old)} here, and {score(cell.new)} in the new one."
        for cell in cells[:_CELLS_SHOWN]
    ]
    rest = len(cells) - len(shown)
    return " ".join([*shown, f"So it goes in {count(rest, 'more cell')}."] if rest else shown)


def _with_cells_mended(like: Summary, record: Record, cells: Sequence[Pencilled], arrival: Arrival) -> Finding:
    """A correction keeps each old score. A record with a log takes the place of sheets that have none."""
    lines = [paper_line(tuple(own)) for _, own in groupby(cells, lambda cell: cell.name)]
    if arrival.summary.typed_turns:
        comments = [*_earlier_lines(like, record), *(f"# {line}" for line in lines)]
        return Finding("replaced", like, with_lines(arrival.text, comments))
    seen = [] if arrival.is_from_pictures else pictures.lines_once_seen(record.text)
    return Finding("corrected", like, appended(record, [*lines, *seen]))


# Totals that differ by a slip


def _is_near_in_totals(ours: Summary, arrival: Arrival, library: Library) -> bool:
    theirs = arrival.summary
    is_table_again = bool(arrival.listed_with) and library.had_any_of(arrival.listed_with)
    pairs = _pair_by_name(ours, theirs)
    differing = [(one, other) for one, other in pairs if one.total != other.total]
    if not differing:  # then a name or the date differs
        is_suspect = is_table_again or (bool(arrival.listed_with) and _has_a_name_respelt(ours, theirs))
        return is_suspect and _has_same_totals(ours, theirs) and _differs_in_one_way(ours, theirs, pairs)
    if not ours.last_played.agrees_with(theirs.last_played) or _have_sheets_that_differ(differing):
        return False
    return _has_same_totals(ours, theirs) or _are_slips(ours, arrival, len(pairs), differing, is_table_again)


def _pair_by_name(ours: Summary, theirs: Summary) -> list[tuple[Score, Score]]:
    """Pair the players of two games. Empty unless they are the same people, or some of them with their sheets."""
    pairs = [(one, other) for one in ours.players for other in theirs.players if other.known_as[0] in one.known_as]
    fewer = min(ours, theirs, key=lambda game: len(game.players))
    is_part = len(ours.players) != len(theirs.players)
    if len(pairs) != len(fewer.players) or (is_part and not fewer.has_sheets):
        return []
    return pairs


def _has_same_totals(ours: Summary, theirs: Summary) -> bool:
    """Whether several totals are the same, whoever has each."""
    here, there = (sorted(player.total for player in game.players) for game in (ours, theirs))
    return here == there and len(here) > 1


def _has_a_name_respelt(ours: Summary, theirs: Summary) -> bool:
    return any(likely_meant(name, ours.names) for name in theirs.names)


def _differs_in_one_way(ours: Summary, theirs: Summary, pairs: Sequence[tuple[Score, Score]]) -> bool:
    return not ours.has_sheets and (bool(pairs) or ours.last_played == theirs.last_played)


def _have_sheets_that_differ(differing: Sequence[tuple[Score, Score]]) -> bool:
    return any(one.cells and other.cells for one, other in differing)


def _are_slips(
    ours: Summary, arrival: Arrival, players: int, differing: Sequence[tuple[Score, Score]], is_table_again: bool
) -> bool:
    if all(one.total in arrival.stated_totals for one, _ in differing):
        return True
    is_same_day = ours.last_played.is_exact and ours.last_played == arrival.summary.last_played
    are_small = all(_is_slip(one, other) for one, other in differing)
    has_sheets = ours.has_sheets or arrival.summary.has_sheets
    if len(differing) == 1 < players:
        is_dated_alike = has_sheets or ours.last_played == arrival.summary.last_played
        return is_same_day or is_table_again or (are_small and is_dated_alike)
    return are_small and is_same_day and (has_sheets or is_table_again)


def _is_slip(one: Score, other: Score) -> bool:
    """Whether a total has one digit wrong or two swapped, or is a sheet's with a slip in the adding."""
    if (one.cells or other.cells) and abs(one.total - other.total) <= _SLIP_OF_ADDING:
        return True
    first, second = f"{one.total:04}", f"{other.total:04}"
    wrong = sum(digit != its_like for digit, its_like in zip(first, second, strict=False))
    return wrong == 1 or (wrong == 2 and sorted(first) == sorted(second))


def _with_totals_mended(like: Summary, library: Library, arrival: Arrival) -> Finding | None:
    """Make the game's record anew, with the earlier figures as a comment. A total never takes a sheet's place."""
    record, theirs = library.record_of(like), arrival.summary
    day = like.last_played if theirs.last_played.covers(like.last_played) else theirs.last_played
    if theirs.typed_turns or (not like.has_sheets and len(like.players) <= len(theirs.players)):
        text = arrival.text if arrival.is_record else redated(arrival.text, day)
    elif record.outcomes or (game := _joined(record.game, arrival.record.game)) == record.game:
        return None
    else:
        text = folder.first_text(game, day, arrival.note)
    return Finding("replaced", like, with_lines(text, _earlier_lines(like, record)))


def _joined(ours: Game, theirs: Game) -> Game:
    has_sheets = any(player.sheet.only_total is None for player in theirs.players)
    rules = theirs.rules if has_sheets else ours.rules
    players: dict[str, Player] = {person_key(player.name): player for player in ours.players}
    for new in theirs.players:
        old = players.setdefault(person_key(new.name), new)
        if old.sheet.only_total is not None:
            players[person_key(new.name)] = new._replace(name=old.name)
    return Game.at(rules, [under_rules(player, rules) for player in players.values()], ours.seat)


# The figures that a game had before


def _figures_in_words(game: Summary) -> str:
    return f"{standings(game)}, {game.last_played.in_figures}"


def _earlier_lines(like: Summary, record: Record) -> list[str]:
    before = [line for line in record.text.splitlines() if line.startswith(_EARLIER)]
    return [*before, _EARLIER + _figures_in_words(like)]


def _had_figures(text: str, game: Summary) -> bool:
    return _EARLIER in text and (_EARLIER + _figures_in_words(game)).casefold() in text.casefold().splitlines()


def find_earlier_figures(arrival: Arrival, library: Library, notes: Notes) -> Finding | None:
    """Find the game here that was put right from these very figures, or that this record was put right from."""
    theirs = arrival.summary
    is_said_to_be_right = notes.typed(Key("right")) == "new" and not arrival.is_record
    if is_said_to_be_right or (theirs.has_sheets and not arrival.is_record):
        return None
    for like in library.with_any_total(theirs.totals) if _EARLIER in arrival.text else ():
        if _had_figures(arrival.text, like) and not like.typed_turns:
            return Finding("replaced", like, arrival.text)
    mended = library.games_that_say(_EARLIER)
    return next((Finding("here", like) for like in mended if _had_figures(library.text_of(like), theirs)), None)
