"""Having the players look at every pictured cell that nothing proves, before it is saved."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.record.notation import split_cell
from companion.rules.errors import CompanionError, Problem, Remedy, UnreadableError, quote
from companion.rules.names import name_key
from companion.rules.words import count
from companion.sheets.photo.doubts import Place
from companion.table.intake.entries import Entry
from companion.table.intake.notes import Notes
from companion.table.intake.pictures import Cell, Pictured, question_about_cell
from companion.table.intake.questions import Button, Key, Question, Risk

if TYPE_CHECKING:
    from companion.sheets.photo.look_over import Alike

_KIND = "look over"
_SAVE_UNSEEN = Remedy("Run this at a terminal to look them over, or add {} to save them unseen.", "yes")


@dataclass(frozen=True, kw_only=True)
class LookOver(Question):
    """Whether a sheet's unproved cells are what they were read as. Any that is not gets a question of its own."""

    picture: Pictured
    #: Where the sheet is among the files.
    place: Hashable
    is_of_game: bool = False

    def meaning(self, typed: str) -> bool:
        if name_key(typed) not in ("y", "yes"):
            raise UnreadableError("Choose a cell to put it right, or say that they are all right.")
        return True

    @property
    def is_about_pictures(self) -> bool:
        return True

    @property
    def buttons(self) -> list[Button]:
        return [Button("yes", "They are all right", is_suggested=True)]

    @property
    def refusal(self) -> CompanionError:
        return UnreadableError(f"{self.problem.message} Nothing was saved.", remedy=_SAVE_UNSEEN)

    @property
    def groups(self) -> "list[Alike]":
        from companion.sheets.photo.look_over import group_by_reading

        return group_by_reading(self.picture.photo, self.picture.photo.unproved)

    def question_about(self, typed: str) -> Cell:
        """Give the question about a cell, from its number in the picture or from its row and column."""
        from companion.sheets.photo.look_over import number_cells

        name, photo = self.picture
        numbers = number_cells(photo)
        words = name_key(typed).removeprefix(f"{name_key(name)} ").lstrip("# ")
        if words.isdecimal():
            cell = next((cell for cell, number in numbers.items() if str(number) == words), None)
        else:
            spot, rest = split_cell(words, photo.rules.shape)
            cell = next((cell for cell in numbers if (cell.line.row, cell.column) == spot and not rest), None)
        if not cell:
            raise UnreadableError(f"{quote(typed)} is no cell. Type the number after the # under its picture.")
        return question_about_cell(self.picture, self.place, cell)


def ask_to_look_over(entry: Entry, notes: Notes) -> None:
    """Ask about each sheet of a game that is to be saved, once its other questions have been answered."""
    if notes.questions or not (entry.judged and entry.action and entry.action.writes):
        return
    for picture in entry.pictures:
        place = entry.judged.places[picture.photo]
        readings = frozenset(_describe(cell, picture) for cell in picture.photo.unproved)
        if readings - _seen(place, notes):
            notes.ask(_question(picture, place, readings))


def _describe(cell: Place, picture: Pictured) -> str:
    return f"{cell.key} {cell.column} {picture.photo.values[cell]}"


def _seen(place: Hashable, notes: Notes) -> set[str]:
    """Give the readings that have been accepted. A later answer may leave more cells unproved, or change one."""
    abouts = (key.about for key in notes.answers if key.kind == _KIND)
    return {reading for about in abouts if isinstance(about, tuple) and about[0] == place for reading in about[1]}


def _question(picture: Pictured, place: Hashable, readings: frozenset[str]) -> LookOver:
    message = f"{picture.name}'s sheet has {count(len(readings), 'cell')} that no written total proves."
    return LookOver(
        key=Key(_KIND, (place, readings)),
        risk=Risk.SCORE,
        problem=Problem("notice", "unproved", message, picture.photo.file),
        words=f"Look over {picture.name}'s sheet",
        assumption="Nobody has looked them over.",
        suggestion="yes",
        picture=picture,
        place=place,
    )
