"""Bringing a game that is here up to date with its sheets."""

from collections.abc import Iterable
from pathlib import Path

from companion.record.paper_lines import catch_up_lines
from companion.record.reader import Record
from companion.record.writer import appended
from companion.rules.cell_edits import paper_between
from companion.rules.errors import IllegalError, Problem, Remedy
from companion.table.intake import matching, pictures, position
from companion.table.intake.arrivals import Action, Arrival
from companion.table.intake.entries import Entry
from companion.table.intake.judging import Judged
from companion.table.intake.library import Library, marks_of
from companion.table.intake.loose_sheets import documents_of
from companion.table.intake.notes import Notes


def find_game_continued(arrival: Arrival, judged: Judged, library: Library, notes: Notes) -> tuple[Path, Record] | None:
    """Find a game under way that these sheets carry further, if the players would have it caught up."""
    for like in () if judged.totals else library.under_way_with(arrival):
        record = library.record_of(like)
        if found := matching.find_further_play(record.game, judged):
            is_wanted = matching.ask_to_catch_up(like, notes, disputed=found.disputed)
            return (like.path, record) if is_wanted else None
    return None


def refuse_unsound(entry: Entry, judged: Judged) -> Entry:
    cause = "some cells hold no possible score" if judged.is_all_counted else "scores may have been left out"
    refusal = IllegalError(f"Nothing was saved, since {cause}. Do as the errors say, and try again.")
    return entry._replace(refusal=refusal)


def catch_up(judged: Judged, notes: Notes) -> Entry:
    """Plan the one step that gives the game that is held whatever is new on its sheets."""
    assert judged.held
    path, record = judged.held
    entry = Entry(documents_of(judged.loose), record.game, judged=judged)
    entry = entry._replace(problems=[*judged.problems, *_about_stray_pages(entry, record)])
    if not judged.is_sound:
        return refuse_unsound(entry, judged)
    seats = matching.by_seat(record.game, judged.sheets)
    if entry.documents[0].data:  # what is typed is typed against the game as it stands
        if _are_from_its_past(judged, record, seats):
            return entry._replace(action=Action.of_change("behind", path, record.text))
        matching.check_same_game(record.game, judged)
    game, about_notes = position.caught_up(record.game, matching.with_disputes_settled(record, seats, notes), notes)
    paper = paper_between(record.game, game)
    comments = [f"# {comment}" for comment in pictures.comments_for_record(entry.pictures, notes)]
    text = appended(record, [*comments, *catch_up_lines(paper)]) if paper.facts else ""
    action = Action.of_change("caught up" if text else "here", path, record.text, text)
    return entry._replace(game=game, problems=[*entry.problems, *about_notes], action=action)


def _about_stray_pages(entry: Entry, record: Record) -> list[Problem]:
    marks = {0, *marks_of(record)}
    strays = dict.fromkeys(photo.file for _, photo in entry.pictures if photo.code and photo.code.game not in marks)
    message = "This page was printed from another game, or another copy of this one."
    remedy = Remedy("To choose the game, add {}.", "game")
    return [Problem("notice", "other-game", message, file, remedy=remedy) for file in strays]


def _are_from_its_past(judged: Judged, record: Record, seats: Iterable[int]) -> bool:
    sheets, now = {sheet.written.name: sheet.sheet for sheet in judged.sheets}, record.game
    if not any(sheet.filled for sheet in sheets.values()):
        return False
    then = matching.find_moment(record, sheets, with_slips=False)
    return then is not None and any(then.named(now.names[seat]).sheet != now.players[seat].sheet for seat in seats)
