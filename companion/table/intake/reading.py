"""The first step: each document becomes sheets, a record, rows of results, or the reason why it can't be used."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.record.home import SUFFIX
from companion.record.reader import BadLineError
from companion.rules.errors import CompanionError, Problem, Remedy, UnreadableError, has_error, quote
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.read.results.rows import Results
from companion.table.intake import old_rules
from companion.table.intake.context import Context
from companion.table.intake.documents import Content, Document
from companion.table.intake.loose_sheets import Group, Loose, in_order_taken
from companion.table.intake.notes import Notes
from companion.table.intake.record_text import RecordText, summary_of
from companion.table.intake.results import Row, read_tables, rows_of


@dataclass
class Contents:
    sheets: Group = field(default_factory=list)
    records: list[tuple[Document, RecordText]] = field(default_factory=list)
    results: list[Row] = field(default_factory=list)
    unusable: list[tuple[Document, CompanionError]] = field(default_factory=list)
    #: What came up in reading each file of sheets.
    problems_of: dict[Document, list[Problem]] = field(default_factory=dict)

    @property
    def has_undated_results(self) -> bool:
        return any(not row.result.day for row in self.results)


def read_documents(context: Context, notes: Notes) -> Contents:
    read = _read_by_one_anothers_rules(context)
    _note_what_came(read, context)
    contents = Contents()
    for document, content in read.items():
        own = notes.aside()
        _sort_into(contents, document, _settle(document, content, context, own), notes)
        notes.adopt(own)
    contents.sheets = in_order_taken(contents.sheets)
    if not context.is_bulk and any(document.path.suffix.lower() != SUFFIX for document, _ in contents.unusable):
        contents.sheets = []  # their game may lack the sheet that could not be read
    notes.questions = list({question.key: question for question in notes.questions}.values())
    return contents


def _read_by_one_anothers_rules(context: Context) -> dict[Document, Content]:
    """Read each document. The small print of one gives the rules for those that were handed over with it."""
    encoding = context.options.encoding
    read = {document: document.read(context.in_force, encoding) for document in context.documents}
    handed = {document: content for document, content in read.items() if not document.folders}
    stated = None if context.goal.game else old_rules.stated_rules(_sheets_in(handed.values()))
    for document, content in handed.items():
        if stated and _is_misfit(content):
            again = document.read(context.in_force._replace(usual=stated), encoding)
            read[document] = content if _is_misfit(again) else again
    return read


def _sheets_in(contents: Iterable[Content]) -> list[WrittenSheet]:
    return [sheet for content in contents if isinstance(content, Found) for sheet in content.sheets]


def _is_misfit(content: Content) -> bool:
    return isinstance(content, UnreadableError) or (isinstance(content, Found) and has_error(content.problems))


def _note_what_came(read: dict[Document, Content], context: Context) -> None:
    context.written_names += (sheet.name for sheet in _sheets_in(read.values()) if not sheet.name_guessed_from)
    has_record = any(isinstance(content, RecordText | BadLineError) for content in read.values())
    is_folder = any(document.folders for document in read) or (has_record and len(read) > 1)
    context.is_bulk = is_folder and not context.goal.game


def _settle(document: Document, content: Content, context: Context, notes: Notes) -> Content:
    """Ask what a file leaves open: which rules it was played by, or what the columns of its table are."""
    if context.goal.game:
        return content
    content = old_rules.read_by_fitting_rules(document, content, context, notes)
    if not isinstance(content, UnreadableError) or not document.tabs:
        return content
    try:
        return read_tables(document, context, notes) or content
    except CompanionError as error:
        return error


def _sort_into(contents: Contents, document: Document, content: Content, notes: Notes) -> None:
    if isinstance(content, CompanionError):
        contents.unusable.append((document, content))
    elif isinstance(content, RecordText):
        contents.records.append((document, content))
        if document.guessed_encoding:
            notes.of_sheet(document.name).add(_about_encoding(document, summary_of(content.text, document.path).names))
    elif isinstance(content, Results):
        contents.results += rows_of(document, content)
        names = (name for game in content.games for name, _ in game.totals)
        notes.add(*content.problems, _about_encoding(document, names))
    else:
        _add_sheets(contents, document, content, notes)


def _add_sheets(contents: Contents, document: Document, found: Found, notes: Notes) -> None:
    sheets = [Loose(sheet, document, number) for number, sheet in enumerate(found.sheets)]
    if document.folders and not any(loose.filled for loose in sheets):
        notes.add(Problem("error", "blank", "Nothing is filled in.", document.name))
        return
    contents.sheets += sheets
    contents.problems_of[document] = found.problems
    notes.add(_about_encoding(document, [sheet.name for sheet in found.sheets]))


def _about_encoding(document: Document, names: Iterable[str]) -> Problem | None:
    if not document.guessed_encoding or not (name := next((name for name in names if not name.isascii()), None)):
        return None
    message = f"The file's encoding is a guess, {document.guessed_encoding}, which gives the name {quote(name)}."
    remedy = Remedy("If that is misspelt, add {}, or another such as mac-roman.", "encoding", ("windows-1250",))
    return Problem("notice", "encoding-guessed", message, document.name, remedy=remedy)
