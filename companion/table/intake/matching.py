"""Holding sheets against a game: whose they are, whether they are its past or its future, and where they differ."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from companion.files.reading import split_lines
from companion.record.corrections.later_turns import moments_of
from companion.record.notation import without_comment
from companion.record.people import find_person, person_key
from companion.record.reader import Record, read_record
from companion.rules.errors import CompanionError, Problem, Remedy, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import differences, is_another_game, is_same_play
from companion.rules.turn import Spot
from companion.rules.words import listed
from companion.sheets.check.audit import Audited, problem_at
from companion.sheets.page_code import mark_of
from companion.table.intake.judging import Judged
from companion.table.intake.naming import NAME_EACH
from companion.table.intake.questions import Asker, Key, Question, Risk
from companion.table.turn_log import origin

_SIDES = {"p": True, "paper": True, "s": False, "screen": False}


def by_seat(game: Game, sheets: Sequence[Audited]) -> dict[int, Audited]:
    """Give each sheet to the player that it names."""
    seats: dict[int, Audited] = {}
    for each in sheets:
        if (known := find_person(each.written.name, game.names)) is None:
            raise UnreadableError(
                f"The sheet of {quote(each.written.name)} is for none of {listed(game.names)}.", remedy=NAME_EACH
            )
        if seats.setdefault(game.seat_of(known), each) is not each:
            raise UnreadableError(f"Two sheets are {known}'s. Give just one.")
    return seats


def _all_sheets(game: Game, seats: Mapping[int, Audited]) -> list[Sheet]:
    return [seats[seat].sheet if seat in seats else player.sheet for seat, player in enumerate(game.players)]


def marks_of(record: Record) -> set[int]:
    """Give the marks that a game's pages may bear. A record with no date line gets another with its next step."""
    return {mark_of(record.start, record.days), mark_of(record.start, ())}


def check_same_game(game: Game, judged: Judged) -> None:
    """Refuse sheets that are plainly of another game."""
    if judged.rules.shape != game.shape:
        reason = "they have other rows, columns or scores than this game"
    elif is_another_game(game, sheets := _all_sheets(game, by_seat(game, judged.sheets))):
        reason = f"{len(differences(game, sheets).disputed)} of their scores are not this game's"
    else:
        return
    remedy = Remedy("Choose their game with {}, or use import for a new game.", "game")
    raise UnreadableError(f"These sheets are of another game: {reason}. Nothing was changed.", remedy=remedy)


def goes_on_from(game: Game, judged: Judged, only_with_play: bool) -> bool:
    """Whether the sheets are this game with more turns in it, or else with a few scores changed."""
    with suppress(CompanionError):
        check_same_game(game, judged)
        seats = by_seat(game, judged.sheets)
        found = differences(game, _all_sheets(game, seats))
        kept = sum(game.players[seat].sheet.filled for seat in seats)
        return bool(found.by_play or (found.disputed and not only_with_play)) and len(found.disputed) * 4 <= kept
    return False


def stood_so(record: Record, sheets: Mapping[str, Sheet], with_slips: bool) -> Game | None:
    """Find the latest moment at which the game had these players' sheets, under whatever rules and names.

    `with_slips` also searches the game as it was before each correction and undo.
    """
    names = {person_key(each.old): record.journal.name_now(each.old, each.line - 1) for each in record.journal.renames}
    for version in _versions(record) if with_slips else [record]:
        now = {key: find_person(name, version.game.names) for key, name in names.items()}
        own = {
            find_person(name, version.game.names) or now.get(person_key(name)): each for name, each in sheets.items()
        }
        for game in reversed(moments_of(version)):
            if all(
                name and name in game.names and is_same_play(game.named(name).sheet, each) for name, each in own.items()
            ):
                return game
    return None


def _versions(record: Record) -> Iterator[Record]:
    yield record
    lines = split_lines(record.text)
    for number in reversed(range(len(lines))):
        if without_comment(lines[number]).lower() in ("undo", "correction"):
            with suppress(CompanionError):
                yield read_record("\n".join(lines[:number]), "the game", record)


def with_disputes_settled(record: Record, seats: Mapping[int, Audited], asker: Asker) -> dict[int, Audited]:
    """Ask about each cell that play can't have changed, and put the screen's score back where that is right."""
    game, settled = record.game, dict(seats)
    for cell in differences(game, _all_sheets(game, seats)).disputed:
        paper, source = "no score" if cell.new is None else cell.new, origin(record, cell.name, cell.spot)
        message = f"{cell.name}'s {cell.spot.label}: the paper has {paper}, and the screen has {cell.old}, {source}."
        message += " That zero has not moved to another cell." if cell.old == 0 else ""
        words = "Which is right, the paper or the screen? (p/s)"
        problem = Problem("notice", "disputed", message)
        if not asker.ask(Question(Key("dispute", cell), Risk.SCORE, problem, words, True, choices=_SIDES)):
            seat = game.seat_of(cell.name)
            settled[seat] = settled[seat]._replace(sheet=settled[seat].sheet.write(*cell.spot, cell.old))
    return settled


def differing_cells(record: Record, sheets: Sequence[Audited]) -> Iterator[Problem]:
    """Report each cell where a sheet and the typed game disagree, with the turn that wrote it."""
    game, shape = record.game, record.game.shape
    if any((each.sheet.shape.rows, each.sheet.shape.columns) != (shape.rows, shape.columns) for each in sheets):
        remedy = Remedy("Leave {} out.", "rule")
        raise UnreadableError("Under those rules the sheets have other rows or columns than the game.", remedy=remedy)
    if len(sheets) == len(game.players) and not any(find_person(each.written.name, game.names) for each in sheets):
        message = f"The sheets' names are not the game's, so they are taken in order as {listed(game.names)}."
        yield Problem("notice", "name-guessed", message)
        seats = dict(enumerate(sheets))
    else:
        seats = by_seat(game, sheets)
    for seat, each in seats.items():
        for spot in (Spot(row, column) for row in shape.rows for column in shape.columns):
            paper, typed = each.sheet.at(*spot), game.players[seat].sheet.at(*spot)
            if paper != typed:
                message = f"{spot.label}: the sheet has {'no score' if paper is None else paper}, and the game has "
                message += "an open cell." if typed is None else f"{typed}, {origin(record, game.names[seat], spot)}."
                yield problem_at(each.written, each.written.rows[spot.row][spot.column - 1], "differs", message)
