"""Holding sheets against a game: whose they are, whether they are its past or its future, and where they differ."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.files.reading import split_lines
from companion.record import folder
from companion.record.corrections.later_turns import moments_of
from companion.record.history.summaries import Summary
from companion.record.notation import without_comment
from companion.record.people import find_person, person_key
from companion.record.reader import Record, read_record
from companion.rules.cell_edits import Pencilled, changed_cells
from companion.rules.errors import CompanionError, IllegalError, Problem, Remedy, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import Differences, differences, is_another_game, is_same_play
from companion.rules.words import count, listed
from companion.sheets.check.audit import Audited, problem_at
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Choice, Key, Option, Risk, YesNo
from companion.table.turn_log import origin
from companion.table.wording.record_book import called

if TYPE_CHECKING:
    from companion.table.intake.judging import Judged

NAME_EACH = Remedy("To say whose each sheet is, add {} for each, in order.", "player", ("NAME",))


class Dispute(Choice):
    """Whether the paper or the screen is right about a cell that play can't have changed."""

    @property
    def refusal(self) -> CompanionError:
        remedy = Remedy("Correct the sheets or use fix; or add {} to let the paper win.", "yes")
        return IllegalError("Nothing was changed, because play can't have changed a cell like that.", remedy=remedy)


def by_seat(game: Game, sheets: Sequence[Audited]) -> dict[int, Audited]:
    """Give each sheet to the player that it names."""
    seats: dict[int, Audited] = {}
    for sheet in sheets:
        if (known := find_person(sheet.written.name, game.names)) is None:
            raise UnreadableError(
                f"The sheet of {quote(sheet.written.name)} is for none of {listed(game.names)}.", remedy=NAME_EACH
            )
        if seats.setdefault(game.seat_of(known), sheet) is not sheet:
            raise UnreadableError(f"Two sheets are {known}'s. Give just one.")
    return seats


def _all_sheets(game: Game, seats: Mapping[int, Audited]) -> list[Sheet]:
    return [seats[seat].sheet if seat in seats else player.sheet for seat, player in enumerate(game.players)]


def check_same_game(game: Game, judged: "Judged") -> None:
    """Refuse sheets that are plainly of another game."""
    if judged.rules.shape != game.shape:
        reason = "they have other rows, columns or scores than this game"
    elif is_another_game(game, sheets := _all_sheets(game, by_seat(game, judged.sheets))):
        reason = f"{len(differences(game, sheets).disputed)} of their scores are not this game's"
    else:
        return
    remedy = Remedy("Choose their game with {}, or use import for a new game.", "game")
    raise UnreadableError(f"These sheets are of another game: {reason}. Nothing was changed.", remedy=remedy)


def find_further_play(game: Game, judged: "Judged") -> Differences | None:
    """Give the differences, if the sheets are this game with more turns in it, and at most a few scores changed."""
    with suppress(CompanionError):
        check_same_game(game, judged)
        seats = by_seat(game, judged.sheets)
        found = differences(game, _all_sheets(game, seats))
        kept = sum(game.players[seat].sheet.filled for seat in seats)
        return found if found.by_play and len(found.disputed) * 4 <= kept else None
    return None


def ask_to_catch_up(game: Summary, notes: Notes, is_sure: bool = False, disputed: Sequence[Pencilled] = ()) -> bool:
    """Ask whether sheets are to catch a game up. If they also change its scores, nothing is assumed."""
    message = f"These sheets continue {called(game)}"
    if disputed:
        message += f", with {count(len(disputed), 'score')} changed."
        remedy = Remedy(
            "If it is that game and the sheets are right, add {}; or the same with no.", "one-game", ("yes",)
        )
    else:
        message += "."
        words = "To bring that game up to date, run catch-up on them with {}."
        remedy = Remedy(words, "game", (folder.name_of(game.path),))
    question = YesNo(
        key=Key("catch up"),
        risk=Risk.PLAYERS if disputed else Risk.SLIGHT,
        problem=Problem("notice", "continues", message, remedy=remedy),
        words="Catch that game up?",
        usual=is_sure,
    )
    return bool(notes.ask(question))


def find_moment(record: Record, sheets: Mapping[str, Sheet], with_slips: bool) -> Game | None:
    """Find the latest moment at which the game had these players' sheets, under whatever rules and names.

    `with_slips` also searches the game as it was before each correction and undo.
    """
    journal = record.journal
    renamed = {person_key(old): journal.name_now(old, line - 1) for old, _, line in journal.renames}
    for version in _versions(record) if with_slips else [record]:
        names = version.game.names
        own = {
            find_person(name, names) or find_person(renamed.get(person_key(name), ""), names): sheet
            for name, sheet in sheets.items()
        }
        if moment := next((game for game in reversed(moments_of(version)) if _has_sheets(game, own)), None):
            return moment
    return None


def _has_sheets(game: Game, sheets: Mapping[str | None, Sheet]) -> bool:
    return all(name and name in game.names and is_same_play(game.named(name).sheet, sheets[name]) for name in sheets)


def _versions(record: Record) -> Iterator[Record]:
    yield record
    lines = split_lines(record.text)
    for number in reversed(range(len(lines))):
        if without_comment(lines[number]).lower() in ("undo", "correction"):
            with suppress(CompanionError):
                yield read_record("\n".join(lines[:number]), "the game", record)


def with_disputes_settled(record: Record, seats: Mapping[int, Audited], notes: Notes) -> dict[int, Audited]:
    """Ask about each cell that play can't have changed, and put the screen's score back where that is right."""
    game, settled = record.game, dict(seats)
    for cell in differences(game, _all_sheets(game, seats)).disputed:
        if not notes.ask(_about_dispute(record, cell)):
            seat = game.seat_of(cell.name)
            settled[seat] = settled[seat]._replace(sheet=settled[seat].sheet.write(*cell.spot, cell.old))
    return settled


def _about_dispute(record: Record, cell: Pencilled) -> Dispute:
    paper, source = "no score" if cell.new is None else cell.new, origin(record, cell.name, cell.spot)
    message = f"{cell.name}'s {cell.spot.label}: the paper has {paper}, and the screen has {cell.old}, {source}."
    if cell.old == 0:
        message += " That zero has not moved to another cell."
    return Dispute(
        key=Key("dispute", cell),
        risk=Risk.SCORE,
        problem=Problem("notice", "disputed", message),
        words="Which is right, the paper or the screen?",
        usual=True,
        options=[Option(("p", "paper"), "Paper", True), Option(("s", "screen"), "Screen", False)],
        comes_in_numbers=True,
    )


def differing_cells(record: Record, sheets: Sequence[Audited]) -> Iterator[Problem]:
    """Report each cell where a sheet and the typed game disagree, with the turn that wrote it."""
    game, shape = record.game, record.game.shape
    if any((sheet.sheet.shape.rows, sheet.sheet.shape.columns) != (shape.rows, shape.columns) for sheet in sheets):
        remedy = Remedy("Leave {} out.", "rule")
        raise UnreadableError("Under those rules the sheets have other rows or columns than the game.", remedy=remedy)
    if len(sheets) == len(game.players) and not any(find_person(sheet.written.name, game.names) for sheet in sheets):
        message = f"The sheets' names are not the game's, so they are taken in order as {listed(game.names)}."
        yield Problem("notice", "name-guessed", message)
        seats = dict(enumerate(sheets))
    else:
        seats = by_seat(game, sheets)
    for seat, paper in seats.items():
        cells = changed_cells(game.names[seat], game.players[seat].sheet, paper.sheet)
        yield from (_about_difference(record, paper, cell) for cell in cells)


def _about_difference(record: Record, paper: Audited, cell: Pencilled) -> Problem:
    spot = cell.spot
    message = f"{spot.label}: the sheet has {'no score' if cell.new is None else cell.new}, and the game has "
    message += "an open cell." if cell.old is None else f"{cell.old}, {origin(record, cell.name, spot)}."
    return problem_at(paper.written, paper.written.rows[spot.row][spot.column - 1], "differs", message)
