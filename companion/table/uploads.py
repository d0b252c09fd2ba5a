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
from companion.table.intake.desk import Desk
from companion.table.intake.documents import Document, documents_in_zip
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Key, Options, Question

FILE_BYTES = 40 * MEGABYTE
PILE_BYTES = 120 * MEGABYTE
MOST_FILES = 16
_PILES_KEPT = 3
TOO_BIG = f"That file is past the limit of {FILE_BYTES // MEGABYTE} MB. Take an ordinary photo, or scan at 300 dpi."


#: A screen shows the proof all along, so that is not offered.
_NOTHING_YET = {Key("proof"): "n"}


class Pile:
    """A desk as a page sees it: each plan that is shown has a version, and only the latest can be answered."""

    def __init__(self, desk: Desk | None = None) -> None:
        self.tag = secrets.token_hex(6)
        self.desk = desk or Desk([], Options(is_to_play=False), _NOTHING_YET)
        #: The plan that was last shown, and a count that tells it from those before.
        self.shown: Plan | None = None
        self.version = 0
        #: Once it is saved: where any replaced files are kept.
        self.kept: list[Path] | None = None

    @property
    def documents(self) -> list[Document]:
        return self.desk.documents

    def add(self, name: str, data: bytes) -> None:
        """Read one more file. Its name is only a label, and a camera gives every photo the same."""
        path = Path(sanitize_filename(PureWindowsPath(name).name[-100:]).strip(". ") or "photo")
        if path.suffix.lower() == ".zip":
            self.desk.documents = list(documents_in_zip(data, path))  # a backup comes by itself
            self.desk.start_over()
            self.version += 1
            return
        check_limit(len(data), FILE_BYTES if picture_format(data) else SHEET_BYTES, path.name, "bytes")
        if any(each.data == data for each in self.documents):
            return
        check_limit(len(self.documents) + 1, MOST_FILES, "The number of files", "at a time")
        check_limit(sum(len(each.data) for each in self.documents) + len(data), PILE_BYTES, "Their size", "bytes")
        names = (stem + path.suffix for stem in numbered(path.stem, " "))
        document = Document(next(each for each in names if all(each != old.name for old in self.documents)), data)
        document.read(self.desk.options.rules_in_force(), None)
        self.documents.append(document)
        self.version += 1

    def leave_out(self, name: str) -> None:
        """Drop a file, and the answers with it, since another may take its name."""
        self.desk.documents = [document for document in self.documents if document.name != name]
        self.desk.start_over()

    def plan(self) -> Plan:
        """Plan afresh, since the games may have changed; or give the plan as it was carried out."""
        if self.kept is not None and self.shown:
            return self.shown
        if self.desk.options.game:
            self.desk.options.game.reload()
        return self._show(self.desk.plan())

    def as_shown(self, version: str) -> Plan:
        """Give the plan that a screen is answering, unless it has been overtaken."""
        if self.shown is None or self.kept is not None or version != str(self.version):
            raise UnreadableError("That was meant for an earlier step, and was not taken. This is how it stands.")
        return self.shown

    def answer(self, question: Question, typed: str) -> Plan:
        if not typed.strip():
            raise UnreadableError("Choose an answer, or type one.")
        question.read(typed)
        return self._show(self.desk.tell({question.key: typed}))

    def accept(self, questions: Sequence[Question]) -> Plan:
        """Take the suggestion for each of these, as one step."""
        return self._show(self.desk.tell({question.key: question.suggestion for question in questions}))

    def use_rules(self, settings: Sequence[tuple[str, str]]) -> Plan:
        options = self.desk.options
        return self._show(self.desk.tell(options=options._replace(settings=(*options.settings, *settings))))

    def catch_up(self, game: Path) -> Plan:
        return self._show(self.desk.tell(options=Options("catch-up", game=GameFile(game))))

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
