"""Whose each sheet is: as told, or by a guess that is borne out or asked about."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, cycle, zip_longest

from companion.files.names import for_people
from companion.record.people import find_person
from companion.rules.errors import Problem, Remedy, UnreadableError, quote
from companion.rules.names import checked_name, name_key
from companion.rules.words import count, listed
from companion.sheets.check.written_sheet import FILE_NAME, ORDER_OF_SHEETS
from companion.sheets.read.find.names import name_within
from companion.table.intake.grouping import Group
from companion.table.intake.pictures import name_crop, photo_of
from companion.table.intake.questions import Asker, Key, Question, Risk

NAME_EACH = Remedy("To say whose each sheet is, add {} for each, in order.", "player", ("NAME",))


def names_in_order(sheets: Group, players: Sequence[str], is_in_order: bool) -> Sequence[str]:
    """Say whose each sheet is by the players that were given. Photos that bear no name go round the players in turn."""
    photos = [photo for each in sheets if (photo := photo_of(each.sheet))]
    if len(players) > 1 and len(photos) == len(sheets) and all(each.is_nameless for each in _guessed(sheets)):
        files = {photo.file: photo for photo in photos}.values()
        are_read = [at not in photo.lost for photo in files for at in range(photo.in_file + len(photo.lost))]
        are_read = [True] * len(sheets) if len(players) == len(sheets) else are_read
        if sum(are_read) == len(sheets) and len(are_read) % len(players) == 0:
            return list(compress(cycle(players), are_read))
    return players if is_in_order else ()


def named(sheets: Group, players: Sequence[str], asker: Asker) -> tuple[Group, list[Problem]]:
    """Name the first sheets as `players` says, and the others by any answer, or else by the best guess."""
    if len(players) > len(sheets):
        found = f"{count(len(sheets), 'sheet')} ({listed(each.sheet.name for each in sheets)})"
        remedy = Remedy("Give {} once for each sheet.", "player")
        raise UnreadableError(f"There are {len(players)} names for {found}.", remedy=remedy)
    names = [checked_name(name) for name in players]
    notices = [
        Problem("notice", "renamed", f"The sheet that says {sheet.name} is taken as {name}'s, as given.", sheet.file)
        for (sheet, *_), name in zip(sheets, names, strict=False)
        if not sheet.name_guessed_from and name_key(sheet.name) in {*map(name_key, names)} - {name_key(name)}
    ]
    told = [name or asker.typed(Key("name", each.place)) for each, name in zip_longest(sheets, names)]
    guessed = _guessed(sheets)
    return [
        each.called(checked_name(name)) if name else each for each, name in zip(guessed, told, strict=True)
    ], notices


def _guessed(sheets: Group) -> Group:
    """Find the name in each file's name, where nothing else gives one."""
    in_file = Counter(each.document for each in sheets)
    on_day = Counter((each.document, each.sheet.day) for each in sheets)
    within = [
        name_within(for_people(each.document.path.stem))
        if each.sheet.name_guessed_from == FILE_NAME
        and (in_file[each.document] == 1 or (each.sheet.day and on_day[each.document, each.sheet.day] == 1))
        else ""
        for each in sheets
    ]
    is_shared = len(set(within)) == 1 < len(in_file)  # as in "cabin 1" and "cabin 2"
    guessed = []
    for number, (each, name) in enumerate(zip(sheets, within, strict=True), 1):
        source = each.sheet.name_guessed_from
        if name and not is_shared:
            each = each.called(name, source)
        elif source == ORDER_OF_SHEETS:
            each = each.called(f"Player {number}", source)._replace(is_nameless=True)
        elif source == FILE_NAME or (source and re.fullmatch(r"(?i)player ?\d", each.sheet.name)):
            each = each._replace(is_nameless=True)
        guessed.append(each)
    return guessed


def confirmed(game: Group, known: Sequence[str], asker: Asker, is_saving: bool) -> tuple[Group, list[Problem]]:
    """Ask about each guessed name that nothing bears out, and give a notice of the others.

    A name is borne out if it is a known player's, or if every sheet of the game has another from such a guess.
    """
    are_alike = len(game) > 1 and all(each.sheet.name_guessed_from and not each.is_nameless for each in game)
    sheets, notices = [], []
    for each in game:
        name, source = each.sheet.name, each.sheet.name_guessed_from
        guess = Problem("notice", "name-guessed", f"The name {quote(name)} is a guess, from {source}.", each.sheet.file)
        guess, spelt = guess._replace(remedy=NAME_EACH), find_person(name, known)
        is_the_files_too = source != FILE_NAME and name_key(name) == name_key(name_within(each.document.path.stem))
        if source and (spelt or are_alike or (is_the_files_too and not each.is_nameless)):
            notices.append(guess)
            if is_saving and source == FILE_NAME:
                each = each.called(spelt or (name.title() if name.islower() else name), source)
        elif source:
            suggestion = "" if each.is_nameless else name
            question = Question(
                Key("name", each.place), Risk.PLAYERS, guess, "Whose sheet is this?", name, "", suggestion
            )
            asker.ask(question._replace(crop=name_crop(each.sheet)))
        sheets.append(each)
    return sheets, notices
