"""What a plan says of one game, and working that out from the game's sheets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.record import folder
from companion.record.history.summaries import Summary
from companion.record.notation import split_cell
from companion.record.paper_lines import catch_up_lines
from companion.record.reader import Record
from companion.record.writer import appended
from companion.rules.cell_edits import paper_between
from companion.rules.errors import CompanionError, IllegalError, Problem, Remedy, UnreadableError, quote
from companion.rules.game import Game
from companion.rules.names import name_key
from companion.sheets.photo.doubts import Place
from companion.table.intake import matching, position
from companion.table.intake.documents import Document
from companion.table.intake.grouping import Group
from companion.table.intake.judging import Judged, dated, fallback_day, judge
from companion.table.intake.library import Action, Arrival, Library
from companion.table.intake.naming import confirmed
from companion.table.intake.pictures import Pictured, cell_question, is_undecided, pictured
from companion.table.intake.questions import YES_OR_NO, Answers, Asker, Key, Options, Question, Risk
from companion.table.wording.record_book import called


class Entry(NamedTuple):
    """A game that was found, or a file that could not be used."""

    documents: Sequence[Document]
    #: After a record's bad line, the game before it.
    game: Game | None = None
    problems: Sequence[Problem] = ()
    #: Why it can't be saved. With no game, it could not even be judged.
    refusal: CompanionError | None = None
    #: For sheets, their verdict; and for a row of a table, its cell.
    judged: Judged | None = None
    cell: str | None = None
    day: Day = UNKNOWN
    action: Action | None = None

    @property
    def pictures(self) -> list[Pictured]:
        return pictured([each.written for each in self.judged.sheets]) if self.judged else []

    def cell_question(self, picture: Pictured, cell: Place) -> Question:
        """Give the question about any cell of one of the pictures."""
        assert self.judged
        return cell_question(picture, cell, self.judged.places[picture.photo])

    def question_about(self, typed: str) -> Question:
        """Give the question about a cell that is named by its player, row and column."""
        words = name_key(typed)
        for picture in sorted(self.pictures, key=lambda each: -len(each.name)):
            if words.startswith(start := f"{name_key(picture.name)} "):
                spot, rest = split_cell(words.removeprefix(start), picture.photo.rules.shape)
                for cell in picture.photo.values:
                    if (cell.line.row, cell.column) == spot and not rest:
                        return self.cell_question(picture, cell)
        raise UnreadableError(f"{quote(typed)} is no cell. Name it as in: {self.pictures[0].name} fives 1")

    @property
    def names_winner(self) -> bool:
        if self.game and is_undecided(self.game, self.pictures):
            return False
        return not self.judged or (self.judged.is_all_counted and not self.judged.missing)


class Context:
    """What all the games of one plan share."""

    def __init__(self, options: Options, answers: Answers) -> None:
        self.options, self.answers, self.is_saving = options, answers, options.goal != "check"
        self.in_force = options.rules_in_force()
        #: The names that are written plainly on some sheet.
        self.written_names: list[str] = []
        #: Whether the games came in a folder, a table or the like, and were not handed over one by one.
        self.is_many = False

    @cached_property
    def library(self) -> Library:
        return Library()

    @cached_property
    def known(self) -> list[str]:
        """The people whose names need no asking about."""
        if self.options.game:
            return self.options.game.record.game.names
        return [*(self.library.people if self.is_saving else ()), *self.options.players, *self.written_names]


def source_note(documents: Sequence[Document]) -> str:
    """Say where a game is from, for its record."""
    if not documents[0].data:
        return documents[0].name
    return "Imported from " + ", ".join(quote(each.path.name) for each in documents)


def sheets_entry(sheets: Group, of_files: Sequence[Problem], context: Context, asker: Asker) -> Entry:
    """Judge one game's sheets and, unless it is only a check, find what is to become of them."""
    options, documents = context.options, list(dict.fromkeys(each.document for each in sheets))
    sheets, about_names = confirmed(sheets, context.known, asker, context.is_saving)
    judge_beside = partial(judge, sheets, [*of_files, *about_names], context.in_force, options)
    held = (
        (options.game.path, options.game.record)
        if options.game
        else _printed_from(sheets, judge_beside, context, asker)
    )
    judged = judge_beside(held[1].game if held else None, asker)
    entry = Entry(documents, None, judged.problems, judged=judged)
    if held and context.is_saving:
        return _caught_up(entry, judged, *held, asker)
    game, about_position = position.new_game(judged, asker.quietly())
    day, about_day = dated(sheets, options.day, asker.quietly() if context.is_saving else asker, is_needed=False)
    differing = matching.differing_cells(options.game.record, judged.sheets) if options.game else ()
    problems = [*filter(None, [judged.missing]), *about_day, *judged.problems, *about_position, *differing]
    entry = entry._replace(game=game, day=day, problems=problems)
    if not context.is_saving:
        return entry
    return _imported(entry, game, sheets, judged, context, asker) if judged.is_sound else _unsound(entry, judged)


def _printed_from(
    sheets: Group, judge_beside: Callable[[Game, Asker], Judged], context: Context, asker: Asker
) -> tuple[Path, Record] | None:
    """Find the game under way that the pages' code names, unless the players would not have it caught up.

    Games that were begun on one day can share a mark, so the scores must fit too.
    """
    options, photos = context.options, pictured([each.sheet for each in sheets])
    marks = {photo.code.game for _, photo in photos if photo.code and photo.code.game}
    if not marks or options.assume or options.save_as or options.totals:
        return None
    for like in context.library.printed_with(marks):
        record = context.library.record_of(like)
        with suppress(CompanionError):
            matching.check_same_game(record.game, judge_beside(record.game, asker.quietly()))
            return (like.path, record) if not context.is_saving or _is_to_catch_up(like, True, asker) else None
    return None


def _unsound(entry: Entry, judged: Judged) -> Entry:
    cause = "some cells hold no possible score" if judged.is_all_counted else "scores may have been left out"
    return entry._replace(
        refusal=IllegalError(f"Nothing was saved, since {cause}. Do as the errors say, and try again.")
    )


def _imported(entry: Entry, game: Game, sheets: Group, judged: Judged, context: Context, asker: Asker) -> Entry:
    options, library, day = context.options, context.library, entry.day
    is_told = options.settings or options.totals or position.options_given(asker.answers)

    def arrival() -> Arrival:
        return Arrival.of_game(game, day or fallback_day(sheets), source_note(entry.documents))._replace(
            day=day, is_day_told=bool(day) and day == options.day, told_rules=options.settings if is_told else None
        )

    if options.save_as or not library.has(arrival()):
        for like in () if options.save_as or judged.totals else library.may_go_on(arrival()):
            if matching.goes_on_from((record := library.record_of(like)).game, judged, only_with_play=not like.is_over):
                if _is_to_catch_up(like, False, asker):
                    return _caught_up(entry, judged, like.path, record, asker)
                if like.is_over and entry.pictures:  # a few cells were misread, now or the first time
                    return entry._replace(action=Action.of_change("here", like.path, record.text))
                break
        day = dated(sheets, options.day, asker, is_needed=all(each.sheet.is_full for each in game.seated))[0]
        game = position.new_game(judged, asker)[0]
    return entry._replace(game=game, day=day, action=library.admit(arrival(), asker, options.save_as, context.is_many))


def _is_to_catch_up(game: Summary, usual: bool, asker: Asker) -> bool:
    name = called(game)
    message = f"These sheets are {name}, but for a few scores." if game.is_over else f"These sheets continue {name}."
    remedy = Remedy(
        "To bring that game up to date, run catch-up on them with {}.", "game", (folder.name_of(game.path),)
    )
    problem, words = Problem("notice", "continues", message, remedy=remedy), "Catch that game up? (y/n)"
    return bool(asker.ask(Question(Key("catch up"), Risk.SLIGHT, problem, words, usual, choices=YES_OR_NO)))


def _caught_up(entry: Entry, judged: Judged, path: Path, record: Record, asker: Asker) -> Entry:
    marks = {0, *matching.marks_of(record)}
    strays = dict.fromkeys(photo.file for _, photo in entry.pictures if photo.code and photo.code.game not in marks)
    message = "This page was printed from another game, or another copy of this one."
    remedy = Remedy("To choose the game, add {}.", "game")
    problems = [*judged.problems, *(Problem("notice", "other-game", message, file, remedy=remedy) for file in strays)]
    entry = entry._replace(game=record.game, problems=problems)
    if not judged.is_sound:
        return _unsound(entry, judged)
    seats = matching.by_seat(record.game, judged.sheets)
    if entry.documents[0].data:  # what is typed is typed against the game as it stands
        sheets = {each.written.name: each.sheet for each in judged.sheets}
        moment = any(each.filled for each in sheets.values()) and matching.stood_so(record, sheets, with_slips=False)
        if moment and any(
            moment.named(record.game.names[seat]).sheet != record.game.players[seat].sheet for seat in seats
        ):
            return entry._replace(action=Action.of_change("behind", path, record.text))
        matching.check_same_game(record.game, judged)
    game, about_notes = position.caught_up(record.game, matching.with_disputes_settled(record, seats, asker), asker)
    paper = paper_between(record.game, game)
    text = appended(record, catch_up_lines(paper)) if paper.facts else ""
    action = Action.of_change("caught up" if text else "here", path, record.text, text)
    return entry._replace(game=game, problems=[*problems, *about_notes], action=action)
