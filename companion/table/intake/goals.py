"""The last step: what becomes of each game. Checking, importing and catching up each decide that in their own way."""

from dataclasses import dataclass
from typing import ClassVar

from companion.files.days import Day
from companion.record import folder
from companion.record.history.summaries import RULES_GIVEN
from companion.record.store import GameFile
from companion.rules.errors import Problem
from companion.rules.game import Game
from companion.sheets.check.audit import stated_totals
from companion.table.intake import changes, matching, pictures, position
from companion.table.intake.admitting import admit, is_here
from companion.table.intake.arrivals import Arrival
from companion.table.intake.catching_up import catch_up, find_game_continued, refuse_unsound
from companion.table.intake.context import Context
from companion.table.intake.dating import find_day
from companion.table.intake.documents import Document
from companion.table.intake.entries import Entry, source_note
from companion.table.intake.judging import Judged
from companion.table.intake.loose_sheets import documents_of
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Key
from companion.table.intake.record_text import RecordText
from companion.table.intake.results import JudgedResult
from companion.table.intake.totals_alone import Totals


class Goal:
    """By itself, a goal only says what was found."""

    saves: ClassVar[bool] = False
    #: The game that the sheets are held against.
    game: GameFile | None = None
    #: A name or a path for the new game; and the totals of players whose sheets are lost.
    save_as: str | None = None
    totals: Totals = ()
    #: Whether an unfinished game that comes by itself is to be played, and so goes on the table.
    is_to_play: bool = True

    def decide_sheets(self, judged: Judged, context: Context, notes: Notes) -> Entry:
        game, about_position = position.new_game(judged, notes.aside())
        day = find_day(judged.loose, context.options.day, notes, is_needed=False)
        return _entry_of(judged, game, day, about_position, notes)

    def decide_record(self, document: Document, record: RecordText, _context: Context, _notes: Notes) -> Entry:
        return Entry([document], record.record.game)

    def decide_result(self, judged: JudgedResult, _context: Context, _notes: Notes) -> Entry:
        row = judged.row
        return Entry([row.document], judged.game, cell=row.result.cell, day=judged.day, changes=judged.changes)


@dataclass(frozen=True)
class Check(Goal):
    """Judge, and save nothing. With a game, also say where the sheets differ from it."""

    game: GameFile | None = None

    def decide_sheets(self, judged: Judged, context: Context, notes: Notes) -> Entry:
        entry = super().decide_sheets(judged, context, notes)
        differing = matching.differing_cells(self.game.record, judged.sheets) if self.game else ()
        return entry._replace(problems=[*entry.problems, *differing])


@dataclass(frozen=True)
class CatchUp(Goal):
    """Bring one game up to date with its sheets."""

    saves: ClassVar[bool] = True
    game: GameFile | None

    def decide_sheets(self, judged: Judged, _context: Context, notes: Notes) -> Entry:
        return catch_up(judged, notes)


@dataclass(frozen=True)
class Import(Goal):
    """Save each game, unless it is here already."""

    saves: ClassVar[bool] = True
    save_as: str | None = None
    totals: Totals = ()
    is_to_play: bool = True

    def check_name_is_free(self) -> None:
        """Refuse a name that a game has, before anything is typed or read for it."""
        folder.check_free(self.save_as)

    def decide_sheets(self, judged: Judged, context: Context, notes: Notes) -> Entry:
        if judged.held:
            return catch_up(judged, notes)
        # The date, and what no grid shows, are asked only of a game that turns out to need them.
        about_day, about_turn = notes.aside(), notes.aside()
        game, problems = position.new_game(judged, about_turn)
        is_finished = all(player.sheet.is_full for player in game.seated)
        day = find_day(judged.loose, context.options.day, about_day, is_needed=is_finished)
        entry = _entry_of(judged, game, day, problems, notes)
        if not judged.is_sound:
            return refuse_unsound(entry, judged)
        arrival = _arrival_of_sheets(entry, judged, game, context, notes)
        may_continue = not self.save_as and not is_here(arrival, context.library)
        if may_continue and (continued := find_game_continued(arrival, judged, context.library, notes)):
            return catch_up(judged._replace(held=continued), notes)
        action = admit(arrival, context, notes, is_one_of_many=context.is_many)
        if action.old is None and action.writes:
            notes.adopt(about_day)
        if action.takes_the_sheets:
            notes.adopt(about_turn)
        return entry._replace(action=action)

    def decide_record(self, document: Document, record: RecordText, context: Context, notes: Notes) -> Entry:
        arrival = Arrival.of_record(record.text, document.path, document.saved)
        was_discarded = folder.is_same_file(document.path.parent, folder.discarded_folder())
        arrival = arrival._replace(is_from_a_backup=context.is_bulk or was_discarded)
        action = admit(arrival, context, notes, is_one_of_many=context.is_bulk)
        return Entry([document], day=arrival.summary.last_played, action=action)

    def decide_result(self, judged: JudgedResult, context: Context, notes: Notes) -> Entry:
        row = judged.row
        comments = [source_note([row.document])]
        if any(key != "columns" for key, _ in judged.settings):
            comments.append(RULES_GIVEN)
        arrival = Arrival.of_game(judged.game, judged.day, "\n".join(comments), row.result.remarks)
        arrival = arrival._replace(listed_with=row.listed_with, is_day_told=changes.is_day_changed(notes))
        action = admit(arrival, context, notes, is_one_of_many=bool(row.result.cell))
        return super().decide_result(judged, context, notes)._replace(action=action)


def _entry_of(judged: Judged, game: Game, day: Day, about_position: list[Problem], notes: Notes) -> Entry:
    problems = [*filter(None, [judged.missing]), *judged.problems, *about_position]
    by_name = {sheet.written.name: sheet.sheet.total for sheet in judged.sheets}
    words = {Key("name", loose.place): f"Who scored {by_name[loose.sheet.name]}?" for loose in judged.loose}
    questions = changes.questions_for(words, [loose.sheet.name for loose in judged.loose], day, notes)
    return Entry(documents_of(judged.loose), game, problems, judged=judged, day=day, changes=questions)


def _arrival_of_sheets(entry: Entry, judged: Judged, game: Game, context: Context, notes: Notes) -> Arrival:
    options = context.options
    is_told = options.settings or context.goal.totals or position.options_given(notes.answers)
    comments = [source_note(entry.documents), *pictures.comments_for_record(entry.pictures, notes)]
    return Arrival.of_game(game, entry.day, "\n".join(comments))._replace(
        is_day_told=bool(entry.day) and (entry.day == options.day or changes.is_day_changed(notes)),
        told_rules=options.settings if is_told else None,
        stated_totals=frozenset(total for sheet in judged.sheets for total in stated_totals(sheet.written)),
        is_from_pictures=bool(entry.pictures),
    )
