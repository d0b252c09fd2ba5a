"""Planning what to do with some documents: from bytes to games, and to questions and actions. Nothing is changed.

A file, several files, a workbook of many games and a folder are one case. A check is the plan alone.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.record.history.summaries import RULES_GIVEN
from companion.record.home import SUFFIX
from companion.record.people import find_person
from companion.record.reader import BadLineError
from companion.rules.errors import CompanionError, IllegalError, Problem, Remedy, UnreadableError, has_error, quote
from companion.sheets.check.written_sheet import Found
from companion.sheets.read.find.dates import check_year
from companion.sheets.read.results_table import Result, Results, Told, Unsure, read_results
from companion.table.intake import designs, grouping, naming, position
from companion.table.intake.documents import Content, Document
from companion.table.intake.entries import Context, Entry, sheets_entry, source_note
from companion.table.intake.grouping import Group, Loose
from companion.table.intake.judging import game_of_totals, stated_rules
from companion.table.intake.library import Action, Arrival
from companion.table.intake.pictures import proof_question
from companion.table.intake.questions import YES_OR_NO, Answers, Asker, Key, Options, Question, Risk
from companion.table.intake.record_text import RecordText

if TYPE_CHECKING:
    from companion.sheets.photo.design import Design

_ABOUT_TABLES = {
    "column": ("Is it a player's?", Risk.PLAYERS, Remedy("To name the players, add {} for each.", "player", ("NAME",))),
    "row": ("Is it a game?", Risk.SCORE, Remedy("Give it its day if it is a game; or add {} to pass it over.", "yes")),
    "day first": ("Is that {1}, and not {0}?", Risk.SLIGHT, None),
}


class Plan(NamedTuple):
    documents: Sequence[Document]
    options: Options
    answers: Answers
    entries: list[Entry]
    #: About a file or a table as a whole.
    problems: list[Problem]
    #: Until one is answered, the plan goes on with its usual answer.
    questions: list[Question]
    #: Whether what can't be used is only listed, as in a folder, and stops nothing.
    is_bulk: bool
    #: The designs whose rows the answers confirm. `keeping.keep` remembers them.
    designs: "Sequence[Design]" = ()

    @property
    def actions(self) -> list[Action]:
        return [entry.action for entry in self.entries if entry.action]

    @property
    def refusal(self) -> CompanionError | None:
        """Why nothing can be saved as the plan stands, apart from its open questions."""
        if not self.is_bulk and (refusal := next((each.refusal for each in self.entries if each.refusal), None)):
            return refusal
        if not self.is_bulk and has_error(self.problems):
            return IllegalError("Nothing was imported. Correct those rows, and try again.")
        if not self.actions and not self.questions:
            return UnreadableError("No game was found there, so nothing was imported.")
        return None


def plan(documents: Sequence[Document], options: Options, answers: Answers) -> Plan:
    """Make the plan. It raises an error only if the options don't fit the documents."""
    return _Planner([each for each in documents if not each.is_set_aside], Context(options, answers)).plan()


class _Planner:
    def __init__(self, documents: Sequence[Document], context: Context) -> None:
        self.context, self.options = context, context.options
        self.problems: list[Problem] = []
        self.questions: list[Question] = []
        self.designs: Sequence[Design] = ()
        self.contents = _contents(documents, context)
        sheets = (sheet for each in self.contents.values() if isinstance(each, Found) for sheet in each.sheets)
        context.written_names += (sheet.name for sheet in sheets if not sheet.name_guessed_from)
        has_record = any(isinstance(each, RecordText | BadLineError) for each in self.contents.values())
        self.is_bulk = not self.options.game and any(
            each.folders or (has_record and documents[1:]) for each in documents
        )

    def plan(self) -> Plan:
        self.contents |= {each: self._table(each, found) for each, found in self.contents.items() if each.tabs}
        contents, is_saving, asker = self.contents.items(), self.context.is_saving, self._asker()
        # A game may lack a sheet that was handed over with it, and could not be read.
        refused = (each.path.suffix.lower() for each, found in contents if isinstance(found, CompanionError))
        games = self._games(asker) if self.is_bulk or set(refused) <= {SUFFIX} else []
        self._check_options(games)
        self.context.is_many = self.is_bulk or len(games) > 1
        records = [(each, found) for each, found in contents if isinstance(found, RecordText | CompanionError)]
        if is_saving:  # the fullest copy of a game goes in first, so that the others are found to be here already
            records.sort(key=lambda pair: -len(pair[1].text) if isinstance(pair[1], RecordText) else 0)
            games.sort(key=_fullest_first)
        entries = [self._entry([each], each.name, partial(self._record, each, found)) for each, found in records]
        for game in games:
            documents = list(dict.fromkeys(each.document for each in game))
            entries.append(self._entry(documents, game[0].place, partial(self._sheets, game, documents, asker)))
        for document, found in contents:
            for row in found.games if isinstance(found, Results) else ():
                entries.append(self._entry([document], row.cell, partial(self._result, document, row)))
        entries = [each for each in entries if each.game or each.action or each.refusal]
        problems = [*self.problems, *asker.assumed]
        if any(each.pictures and each.action and each.action.writes for each in entries) and not self.questions:
            (offer := self._asker()).ask(proof_question())
            self.questions += offer.open
        # What the rows are, and whose the sheets are, may change every other question.
        questions = sorted(self.questions, key=lambda each: (each.key.kind != "label", each.key.kind != "name"))
        answers = self.context.answers
        return Plan(
            list(self.contents), self.options, answers, entries, problems, questions, self.is_bulk, self.designs
        )

    def _asker(self, game: Hashable = None) -> Asker:
        return Asker(self.context.answers, self.options.assume, game)

    def _entry(self, documents: Sequence[Document], game: Hashable, make: Callable[[Asker], Entry]) -> Entry:
        """Plan one game. Whatever stops it stops no other."""
        asker = self._asker(game)
        try:
            entry = make(asker)
        except CompanionError as error:
            entry = Entry(documents, refusal=error)
        entry = entry._replace(problems=[*entry.problems, *asker.assumed])
        if refusal := self._take_questions(asker):
            return entry._replace(refusal=refusal, action=None)
        if entry.action and not self.options.game:
            self.context.library.note(entry.action)
        return entry

    def _take_questions(self, asker: Asker) -> CompanionError | None:
        """Add the open questions to the plan's. In a folder with nobody to ask, return the first one's refusal."""
        if asker.open and self.is_bulk and self.options.assume:
            return asker.open[0].refusal
        self.questions += asker.open
        return None

    def _table(self, document: Document, found: Content) -> Content:
        """Read a file with no sheets as a table of results, if it is one, and ask what that leaves open."""
        if not isinstance(found, UnreadableError) or self.options.game:
            return found
        answers = self.context.answers.items()
        said = {
            key.about: YES_OR_NO[typed.lower()] for key, typed in answers if isinstance(key.about, Unsure) and typed
        }
        told = Told(self.options.players, self.context.known, said)
        if (results := read_results(document.tabs, document.name, told)) is None:
            return found
        asker = self._asker()
        for unsure in results.unsure:
            words, risk, remedy = _ABOUT_TABLES[unsure.kind]
            words = words.format(*(day.in_words for day in unsure.readings))
            problem = Problem("notice", "table-unclear", unsure.message, unsure.file, None, unsure.cell, remedy=remedy)
            asker.ask(Question(Key(unsure.kind, unsure), risk, problem, f"{words} (y/n)", False, choices=YES_OR_NO))
        names = {name for game in results.games for name, _ in game.totals}
        if not self.is_bulk and (absent := [name for name in told.players if not find_person(name, [*names])]):
            return UnreadableError(f"{document.name} has no totals for {quote(absent[0])}. Spell the name as it does.")
        self.problems += [*asker.assumed, *results.problems, *_about_encoding(document, names)]
        return self._take_questions(asker) or results

    def _games(self, asker: Asker) -> list[Group]:
        sheets: Group = []
        for document, found in self.contents.items():
            if not isinstance(found, Found):
                continue
            if document.folders and all(cell is None for sheet in found.sheets for cell in sheet.contents):
                self.problems.append(Problem("error", "blank", "Nothing is filled in.", document.name))
                continue
            sheets += (Loose(sheet, document, number) for number, sheet in enumerate(found.sheets))
            self.problems += _about_encoding(document, [sheet.name for sheet in found.sheets])
        if not sheets:
            return []
        is_in_order = not self.is_bulk and not any(isinstance(each, Results) for each in self.contents.values())
        of_designs = self._asker()
        sheets, self.designs = designs.with_rows_named(grouping.in_order_taken(sheets), of_designs)
        self.questions += of_designs.open
        sheets, retakes = grouping.without_retakes(sheets) if self.is_bulk else (sheets, [])
        players = naming.names_in_order(sheets, self.options.players, is_in_order)
        sheets, renamed = naming.named(sheets, players, asker)
        sheets = sheets if self.is_bulk else grouping.without_retakes(sheets)[0]
        self.problems += [*of_designs.assumed, *retakes, *renamed]
        if self.options.game:
            is_alone = len(self.context.known) == len(sheets) == 1 and sheets[0].sheet.name_guessed_from
            return [[sheets[0].called(self.context.known[0])] if is_alone else sheets]
        sheets, copies = grouping.without_copies(sheets)
        self.problems += copies
        return grouping.games_among(sheets, asker)

    def _check_options(self, games: Sequence[Group]) -> None:
        """Refuse an option that nothing here has a use for, so that none is dropped unsaid."""
        options, contents = self.options, self.contents.values()
        rows = sum(len(each.games) for each in contents if isinstance(each, Results))
        records = sum(isinstance(each, RecordText) for each in contents)
        if records and options.game:
            remedy = Remedy("Check it by itself, or take it in with import.")
            raise UnreadableError("That is a game record, and no sheet.", remedy=remedy)
        is_many = self.is_bulk or len(games) + rows + records > 1
        if (len(games) == 1 and not is_many) or not (games or rows or records):
            return
        given: dict[str, object] = {"total": options.totals}
        given |= dict.fromkeys(position.options_given(self.context.answers), True)
        given |= {"game": options.save_as} if is_many else {}
        given |= {} if games or self.is_bulk else {"date": options.day}
        if not (games or rows or (is_many and self.context.is_saving)):
            given |= {"rule": options.settings, "player": options.players, "date": options.day}
        if option := next((option for option, value in given.items() if value), None):
            what = "many games" if is_many else "a table of results" if rows else "a record"
            raise UnreadableError("Nothing was done.", remedy=Remedy(f"Leave out {{}} for {what}.", option))

    def _record(self, document: Document, found: RecordText | CompanionError, asker: Asker) -> Entry:
        if isinstance(found, BadLineError):
            return Entry([document], found.game, [found.problem], found)
        if isinstance(found, CompanionError):
            raise found
        arrival = Arrival.of_record(found.text, document.path, document.saved)
        entry = Entry([document], problems=_about_encoding(document, arrival.summary.names))
        if not self.context.is_saving:
            return entry._replace(game=found.record.game)
        action = self.context.library.admit(arrival, asker, self.options.save_as, self.is_bulk)
        return entry._replace(day=arrival.summary.last_played, action=action)

    def _sheets(self, game: Group, documents: Sequence[Document], of_grouping: Asker, asker: Asker) -> Entry:
        found = (self.contents[each] for each in documents)
        entry = sheets_entry(
            game, [p for each in found if isinstance(each, Found) for p in each.problems], self.context, asker
        )
        names = sum(each.key.kind == "name" for each in asker.open)  # which come first, since they may change the games
        asker.open[names:names] = [each for each in of_grouping.open if each.key == grouping.together_key(game)]
        return entry

    def _result(self, document: Document, row: Result, asker: Asker) -> Entry:
        given = [*row.settings, *self.options.settings]
        try:
            check_year(row.day)
            game = game_of_totals(row.totals, given, self.context.in_force.usual)
            entry = Entry([document], game, cell=row.cell, day=row.day)
        except CompanionError as error:
            if not row.cell:
                raise
            self.problems.append(
                Problem("error", "bad-row", error.message, row.file, None, row.cell, remedy=error.remedy)
            )
            return Entry([document])
        if not self.context.is_saving:
            return entry
        notes = [source_note([document])]
        if any(key != "columns" for key, _ in given):
            notes.append(RULES_GIVEN)
        arrival, is_one_of_many = Arrival.of_game(game, row.day, "\n".join(notes)), bool(row.cell)
        return entry._replace(action=self.context.library.admit(arrival, asker, self.options.save_as, is_one_of_many))


def _contents(documents: Sequence[Document], context: Context) -> dict[Document, Content]:
    """Read each document. The small print of one gives the rules for those that were handed over with it."""

    def is_misfit(content: Content) -> bool:
        return isinstance(content, UnreadableError) or (isinstance(content, Found) and has_error(content.problems))

    encoding = context.options.encoding
    contents = {each: each.read(context.in_force, encoding) for each in documents}
    handed = {each: content for each, content in contents.items() if not each.folders and not context.options.game}
    if stated := stated_rules([sheet for each in handed.values() if isinstance(each, Found) for sheet in each.sheets]):
        for document in (each for each, content in handed.items() if is_misfit(content)):
            if not is_misfit(again := document.read(context.in_force._replace(usual=stated), encoding)):
                contents[document] = again
    return contents


def _fullest_first(game: Group) -> tuple[int, bool]:
    return -sum(cell is not None for each in game for cell in each.sheet.contents), not game[0].days


def _about_encoding(document: Document, names: Iterable[str]) -> list[Problem]:
    if not document.guessed_encoding or not (name := next((each for each in names if not each.isascii()), None)):
        return []
    message = f"The file's encoding is a guess, {document.guessed_encoding}, which gives the name {quote(name)}."
    remedy = Remedy("If that is misspelt, add {}, or another such as mac-roman.", "encoding", ("windows-1250",))
    return [Problem("notice", "encoding-guessed", message, document.name, remedy=remedy)]
