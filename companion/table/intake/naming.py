"""The second step: whose each sheet is. A name is stated on it, given, borne out, or asked."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, cycle, zip_longest
from typing import TYPE_CHECKING

from companion.files.names import for_people
from companion.record.people import find_person, person_key
from companion.rules.errors import Problem, Remedy, UnreadableError, quote
from companion.rules.names import checked_name, name_key
from companion.rules.words import count, listed
from companion.sheets.check.written_sheet import FILE_NAME, ORDER_OF_SHEETS, TAB_NAME
from companion.sheets.read.find.names import name_within
from companion.table.intake.context import Context
from companion.table.intake.loose_sheets import Group, Loose
from companion.table.intake.matching import NAME_EACH
from companion.table.intake.notes import Notes
from companion.table.intake.pictures import name_crop, photo_of
from companion.table.intake.questions import Key, Name, Risk
from companion.table.intake.reading import Contents
from companion.table.intake.repeats import without_retakes

if TYPE_CHECKING:
    from companion.sheets.photo.photo_sheet import PhotoSheet

#: So few sheets can't be two games of several players, so a name that is given twice is a slip.
_SURELY_ONE_GAME = 3


def name_sheets(sheets: Group, contents: Contents, context: Context, notes: Notes) -> Group:
    if not sheets:
        return []
    if context.is_bulk:  # where the players that are given go round the photos, a retake must take no turn
        sheets = without_retakes(sheets, notes)
    sheets = _with_guesses_from_files(sheets)
    is_in_order = not context.is_bulk and not contents.results
    given = _names_by_photo(sheets, context.options.players) or (context.options.players if is_in_order else ())
    sheets = _with_names_given(sheets, given, notes)
    if not context.is_bulk:
        sheets = without_retakes(sheets, notes)
    if _is_of_the_only_player(sheets, context):
        return [sheets[0].called(context.known[0])]
    recurring = _recurring_guesses(sheets)
    return [_confirm(loose, sheets, recurring, context, notes.of_sheet(loose.place)) for loose in sheets]


def _is_of_the_only_player(sheets: Group, context: Context) -> bool:
    return bool(context.goal.game and len(context.known) == len(sheets) == 1 and sheets[0].sheet.name_guessed_from)


def _with_guesses_from_files(sheets: Group) -> Group:
    """Find the name in each file's name, where nothing else gives one."""
    in_file = Counter(loose.document for loose in sheets)
    on_day = Counter((loose.document, loose.sheet.day) for loose in sheets)

    def name_in_file(loose: Loose) -> str:
        is_alone = in_file[loose.document] == 1 or (loose.sheet.day and on_day[loose.document, loose.sheet.day] == 1)
        is_wanted = loose.sheet.name_guessed_from == FILE_NAME and is_alone
        return name_within(for_people(loose.document.path.stem)) if is_wanted else ""

    names = [*map(name_in_file, sheets)]
    if len({*names}) == 1 < len(in_file):  # as in "cabin 1" and "cabin 2"
        names = [""] * len(sheets)
    return [_with_guess(loose, name, number) for number, (loose, name) in enumerate(zip(sheets, names, strict=True), 1)]


def _with_guess(loose: Loose, name: str, number: int) -> Loose:
    source = loose.sheet.name_guessed_from
    if name:
        return loose.called(name, source)
    if source == ORDER_OF_SHEETS:
        return loose.called(f"Player {number}", source)._replace(is_nameless=True)
    is_placeholder = source == FILE_NAME or (source and re.fullmatch(r"(?i)player ?\d", loose.sheet.name))
    return loose._replace(is_nameless=bool(is_placeholder))


def _names_by_photo(sheets: Group, players: Sequence[str]) -> list[str]:
    """Have photos that bear no name go round the players in turn. A page that can't be read takes its turn too."""
    photos = [photo for loose in sheets if loose.is_nameless and (photo := photo_of(loose.sheet))]
    if len(players) < 2 or len(photos) != len(sheets):
        return []
    are_read = [True] * len(sheets) if len(players) == len(sheets) else _pages_read(photos)
    is_round = sum(are_read) == len(sheets) and len(are_read) % len(players) == 0
    return list(compress(cycle(players), are_read)) if is_round else []


def _pages_read(photos: Sequence["PhotoSheet"]) -> list[bool]:
    files = {photo.file: photo for photo in photos}.values()
    return [page not in photo.lost for photo in files for page in range(photo.in_file + len(photo.lost))]


def _with_names_given(sheets: Group, players: Sequence[str], notes: Notes) -> Group:
    """Name each sheet as it was answered, and the first of the others as `players` says."""
    if len(players) > len(sheets):
        found = f"{count(len(sheets), 'sheet')} ({listed(loose.sheet.name for loose in sheets)})"
        remedy = Remedy("Give {} once for each sheet.", "player")
        raise UnreadableError(f"There are {len(players)} names for {found}.", remedy=remedy)
    named = []
    for loose, given in zip_longest(sheets, map(checked_name, players)):
        if given and _is_given_to_another(loose, given, players):
            message = f"The sheet that says {loose.sheet.name} is taken as {given}'s, as given."
            notes.add(Problem("notice", "renamed", message, loose.sheet.file))
        name = notes.typed(Key("name", loose.place)) or given
        named.append(loose.called(checked_name(name)) if name else loose)
    return named


def _is_given_to_another(loose: Loose, given: str, players: Sequence[str]) -> bool:
    others = {*map(name_key, players)} - {name_key(given)}
    return not loose.sheet.name_guessed_from and name_key(loose.sheet.name) in others


def _recurring_guesses(sheets: Group) -> set[str]:
    """Find the guesses that come round game after game, as in "Ann Aug", "Ben Aug", "Ann Sep" and "Ben Sep"."""
    guesses = (loose for loose in sheets if loose.sheet.name_guessed_from and not loose.is_nameless)
    times = Counter(person_key(loose.sheet.name) for loose in guesses)
    recurring = {key for key, number in times.items() if number > 1}
    return recurring if len(recurring) > 1 else set()


def _confirm(loose: Loose, sheets: Group, recurring: set[str], context: Context, notes: Notes) -> Loose:
    """Ask about a guessed name, unless something bears it out."""
    name, source = loose.sheet.name, loose.sheet.name_guessed_from
    if not source:
        return loose
    message = f"The name {quote(name)} is a guess, from {source}."
    guess = Problem("notice", "name-guessed", message, loose.sheet.file, remedy=NAME_EACH)
    known = find_person(name, context.known)
    as_written = name.title() if name.islower() and source == FILE_NAME else name
    if known or person_key(name) in recurring or _is_the_files_name_too(loose):
        notes.add(guess)
        return loose.called(known or as_written, source) if context.goal.saves and source == FILE_NAME else loose
    notes.ask(
        Name(
            key=Key("name", loose.place),
            risk=Risk.PLAYERS,
            problem=guess,
            words="Whose sheet is this?",
            usual=name,
            suggestion="" if loose.is_nameless else as_written,
            subject=loose.in_words,
            crop=name_crop(loose.sheet),
            likely=context.known,
            taken=_names_taken(sheets, context),
        )
    )
    return loose


def _is_the_files_name_too(loose: Loose) -> bool:
    is_from_within = not loose.is_nameless and loose.sheet.name_guessed_from != FILE_NAME
    return is_from_within and name_key(loose.sheet.name) == name_key(name_within(loose.document.path.stem))


def _names_taken(sheets: Group, context: Context) -> list[str]:
    """Give the names that no further sheet can have, if the sheets are surely of one game."""
    are_of_other_times = len({loose.days for loose in sheets if loose.days}) > 1 or _are_on_named_tabs(sheets)
    if context.is_bulk or len(sheets) > _SURELY_ONE_GAME or are_of_other_times:
        return []
    return [loose.sheet.name for loose in sheets if not loose.sheet.name_guessed_from]


def _are_on_named_tabs(sheets: Group) -> bool:
    """Whether tabs tell them apart, as "Ann Jan" and "Ann Feb" do."""
    return any(loose.sheet.name_guessed_from == TAB_NAME and not loose.is_nameless for loose in sheets)
