"""Files that arrive one at a time, and their plan between one answer and the next. The files stay in memory."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from threading import Lock

from pathvalidate import sanitize_filename

from companion.files.limits import MEGABYTE, SHEET_BYTES, check_limit
from companion.files.names import numbered
from companion.record.store import GameFile
from companion.rules.errors import UnreadableError
from companion.sheets.photo.formats import picture_format
from companion.table.conversation import OvertakenError
from companion.table.intake.desk import Desk
from companion.table.intake.documents import Document, documents_in_zip
from companion.table.intake.goals import CatchUp, Import
from companion.table.intake.options import Options
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Key, Question
from companion.table.intake.replacing import find_replaced

FILE_BYTES = 40 * MEGABYTE
PILE_BYTES = 120 * MEGABYTE
MOST_FILES = 16
_PILES_KEPT = 3
TOO_BIG = f"That file is past the limit of {FILE_BYTES // MEGABYTE} MB. Take an ordinary photo, or scan at 300 dpi."


class Pile:
    """A desk as a page sees it: each plan that is shown has a version, and only the latest can be answered."""

    def __init__(self, desk: Desk | None = None) -> None:
        self.tag = secrets.token_hex(6)
        self.desk = desk or Desk([], Options(Import(is_to_play=False)))
        #: The plan that was last shown, and a count that tells it from those before.
        self.shown: Plan | None = None
        self.version = 0
        #: Once it is saved: where any replaced files are kept.
        self.kept: list[Path] | None = None
        self._news: list[str] = []

    @property
    def documents(self) -> list[Document]:
        return self.desk.documents

    @property
    def is_saved(self) -> bool:
        return self.kept is not None

    def add(self, name: str, data: bytes) -> None:
        """Read one more file. Its name is only a label, and a camera gives every photo the same."""
        path = Path(sanitize_filename(PureWindowsPath(name).name[-100:]).strip(". ") or "photo")
        if path.suffix.lower() == ".zip":
            self.desk.documents = documents_in_zip(data, path)  # a backup comes by itself
            self.desk.start_over()
        elif all(document.data != data for document in self.documents):
            self._add_document(path, data)
        self.version += 1

    def _add_document(self, path: Path, data: bytes) -> None:
        check_limit(len(data), FILE_BYTES if picture_format(data) else SHEET_BYTES, path.name, "bytes")
        check_limit(len(self.documents) + 1, MOST_FILES, "The number of files", "at a time")
        check_limit(sum(len(held.data) for held in self.documents) + len(data), PILE_BYTES, "Their size", "bytes")
        in_force, taken = self.desk.options.rules_in_force(), {document.name for document in self.documents}
        names = (stem + path.suffix for stem in numbered(path.stem, " "))
        new = Document(next(name for name in names if name not in taken), data)
        new.read(in_force, None)
        if old := self.shown and find_replaced(new, path.name, self.documents, self.shown):
            self._replace(old, new, path.name)
        else:
            self.documents.append(new)

    def _replace(self, old: Document, new: Document, name: str) -> None:
        if name == old.name and not picture_format(new.data):  # which is quick to read again, under its own name
            new = Document(name, new.data)
        self.desk.take_away(old, self.shown, new)
        self._news.append(f"The new {name} takes the place of {'the old one' if name == old.name else old.name}.")

    def note_left_out(self, reason: str) -> None:
        """Keep the reason why a file of the same batch was not taken, for the next page."""
        self._news = [*self._news, reason[:300]][-MOST_FILES:]

    def take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news

    def leave_out(self, name: str) -> None:
        for document in [document for document in self.documents if document.name == name]:
            self.desk.take_away(document, self.shown)

    def plan(self) -> Plan:
        """Plan afresh, since the games may have changed; or give the plan as it was carried out."""
        if self.is_saved and self.shown:
            return self.shown
        if game := self.desk.options.goal.game:
            game.reload()
        return self._show(self.desk.plan())

    def as_shown(self, version: str) -> Plan:
        """Give the plan that a screen is answering, unless it has been overtaken."""
        if self.shown is None or self.is_saved or version != str(self.version):
            raise OvertakenError
        return self.shown

    def answer(self, question: Question, typed: str, is_for_all: bool = False) -> Plan:
        if not typed.strip():
            raise UnreadableError("Choose an answer, or type one.")
        question.read(typed)
        return self._show(self.desk.tell({Key(question.key.kind) if is_for_all else question.key: typed}))

    def accept(self, questions: Sequence[Question]) -> Plan:
        """Take the suggestion for each of these, as one step."""
        return self._show(self.desk.tell({question.key: question.suggestion for question in questions}))

    def change(self, shown: Plan, game: int, typed: Sequence[str]) -> Plan:
        return self._show(self.desk.change(shown.entries[game], typed))

    def catch_up(self, game: Path) -> Plan:
        return self._show(self.desk.tell(options=Options(CatchUp(GameFile(game)))))

    def go_back(self) -> Plan:
        return self._show(self.desk.go_back())

    def save(self, shown: Plan) -> None:
        self.shown, self.kept = self.desk.save(shown)

    def _show(self, made: Plan) -> Plan:
        self.shown, self.version = made, self.version + 1
        return made


class Piles:
    """The latest few piles. One is worked on at a time, since reading a picture takes much memory."""

    def __init__(self) -> None:
        self._piles: dict[str, Pile] = {}
        self._working = Lock()

    def named(self, tag: str) -> Pile:
        if pile := self._piles.get(tag):
            return pile
        raise UnreadableError("Those files are no longer held. Unless their game was saved, send them again.")

    @contextmanager
    def working_on(self, tag: str | None, desk: Desk | None = None) -> Iterator[Pile]:
        """Hold the pile with this tag; with none, a new one."""
        with self._working:
            pile = self.named(tag) if tag else Pile(desk)
            yield pile
            self._piles = dict([*(self._piles | {pile.tag: pile}).items()][-_PILES_KEPT:])
