"""Planning what to do with some documents: read, name, group, judge, decide. Nothing is changed.

A file, several files, a workbook of many games and a folder are one case. A check is the plan alone.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.record.reader import BadLineError
from companion.rules.errors import CompanionError, IllegalError, Problem, Remedy, UnreadableError, has_error
from companion.table.intake import designs
from companion.table.intake.arrivals import Action
from companion.table.intake.context import Context
from companion.table.intake.documents import Document
from companion.table.intake.entries import Entry
from companion.table.intake.grouping import group_sheets
from companion.table.intake.judging import judge_sheets
from companion.table.intake.looking_over import ask_to_look_over
from companion.table.intake.loose_sheets import Group, describe_sheets, documents_of
from companion.table.intake.naming import name_sheets
from companion.table.intake.notes import Notes
from companion.table.intake.options import Options
from companion.table.intake.questions import Answers, Question, Risk
from companion.table.intake.reading import Contents, read_documents
from companion.table.intake.results import Row, judge_result
from companion.table.intake.unused_options import refuse_unused_options

if TYPE_CHECKING:
    from companion.sheets.photo.design import Design


class Plan(NamedTuple):
    documents: Sequence[Document]
    options: Options
    answers: Answers
    entries: list[Entry]
    #: About a file or a table as a whole. An error is a row that is left out.
    problems: list[Problem]
    #: Until one is answered, the plan goes on with its usual answer.
    questions: list[Question]
    #: Whether what can't be used is only listed, as in a folder, and stops nothing.
    is_bulk: bool
    #: The designs whose rows the answers confirm. The desk remembers them.
    designs: "Sequence[Design]" = ()

    @property
    def actions(self) -> list[Action]:
        return [entry.action for entry in self.entries if entry.action]

    @property
    def writes(self) -> bool:
        return any(action.writes for action in self.actions)

    @property
    def is_many(self) -> bool:
        """Whether it is shown as a list of games, and not as the verdict on one."""
        return self.is_bulk or len(self.entries) != 1 or bool(self.entries[0].cell)

    @property
    def has_only_settings(self) -> bool:
        """Whether it is a backup with no game in it."""
        return bool(self.documents) and all(document.is_set_aside for document in self.documents)

    @property
    def refusal(self) -> CompanionError | None:
        """Why nothing can be saved as the plan stands, apart from its open questions."""
        if not self.is_bulk and (refusal := self._refusal_of_any_part()):
            return refusal
        if not (self.actions or self.questions or self.has_only_settings):
            return UnreadableError("No game was found there, so nothing was imported.")
        return None

    def _refusal_of_any_part(self) -> CompanionError | None:
        if refusal := next((entry.refusal for entry in self.entries if entry.refusal), None):
            return refusal
        if not has_error(self.problems) or self.questions:
            return None
        if not self.actions:
            return IllegalError("Nothing was imported. Correct those rows, and try again.")
        if self.options.assume is Risk.SLIGHT:
            remedy = Remedy("Or add {} to save the other games.", "yes")
            return IllegalError("Nothing was imported. Correct those rows, and try again.", remedy=remedy)
        return None


def plan(documents: Sequence[Document], options: Options, answers: Answers) -> Plan:
    """Make the plan. It raises an error only if the options don't fit the documents."""
    context = Context([document for document in documents if not document.is_set_aside], options)
    notes = Notes(answers, options.assume)
    contents = read_documents(context, notes)
    sheets, confirmed = designs.with_rows_named(contents.sheets, notes)
    games = group_sheets(name_sheets(sheets, contents, context, notes), context, notes)
    refuse_unused_options(games, contents, context, answers)
    context.is_many = context.is_bulk or len(games) > 1
    entries = [_decide(game, context, notes) for game in _games_in_order(games, contents, context, notes)]
    entries = [entry for entry in entries if entry.game or entry.action or entry.refusal]
    questions = sorted(notes.questions, key=lambda question: not question.is_early)
    return Plan(list(documents), options, answers, entries, notes.problems, questions, context.is_bulk, confirmed)


class _Game(NamedTuple):
    """A game that is still to be judged and decided on."""

    documents: Sequence[Document]
    notes: Notes
    decide: Callable[[Notes], Entry]
    cell: str | None = None


def _games_in_order(games: Sequence[Group], contents: Contents, context: Context, notes: Notes) -> Iterator[_Game]:
    """Give the records, the games of sheets, and the results. When saving, the fullest copy of a game is first."""
    goal = context.goal

    def decide_sheets(sheets: Group, own: Notes) -> Entry:
        return goal.decide_sheets(judge_sheets(sheets, contents, context, own), context, own)

    files = [_Game([file], notes.aside(), partial(_refuse, file, error)) for file, error in contents.unusable]
    for document, record in sorted(contents.records, key=lambda pair: -len(pair[1].text)):
        own = notes.of_game(document.name, document.path.name, [document.name])
        files.append(_Game([document], own, partial(goal.decide_record, document, record, context)))
    if not goal.saves:  # a check answers in the order in which the files were given
        places = {document: place for place, document in enumerate(context.documents)}
        files.sort(key=lambda game: places[game.documents[0]])
    yield from files
    for sheets in sorted(games, key=_fullest_first) if goal.saves else games:
        own = notes.of_game(sheets[0].place, describe_sheets(sheets), [sheet.place for sheet in sheets])
        yield _Game(documents_of(sheets), own, partial(decide_sheets, sheets))
    for row in contents.results:
        own = notes.of_game(row.place, row.in_words)
        decide = partial(_decide_result, row, context, notes)
        yield _Game([row.document], own, decide, row.result.cell)


def _decide_result(row: Row, context: Context, of_plan: Notes, notes: Notes) -> Entry:
    judged = judge_result(row, context, notes, of_plan)
    return context.goal.decide_result(judged, context, notes) if judged else Entry([row.document])


def _refuse(document: Document, error: CompanionError, _notes: Notes) -> Entry:
    if isinstance(error, BadLineError):
        return Entry([document], error.game, [error.problem], error)
    return Entry([document], refusal=error)


def _fullest_first(sheets: Group) -> tuple[int, bool]:
    return -sum(loose.filled for loose in sheets), not sheets[0].days


def _decide(game: _Game, context: Context, notes: Notes) -> Entry:
    """Plan one game. Whatever stops it stops no other."""
    try:
        entry = game.decide(game.notes)
        ask_to_look_over(entry, game.notes)
    except CompanionError as error:
        entry = Entry(game.documents, refusal=error, cell=game.cell)
    entry = entry._replace(problems=[*entry.problems, *game.notes.problems])
    if game.notes.questions and context.is_bulk and not notes.is_anybody_there:
        return entry._replace(refusal=game.notes.questions[0].refusal, action=None)
    notes.questions += game.notes.questions
    if entry.action and not context.goal.game:
        context.library.note(entry.action)
    return entry
