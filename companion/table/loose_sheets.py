"""Pairing files that each hold one player's sheet, in a folder of many games. In doubt, a sheet stays alone."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.record.people import person_key
from companion.sheets.check.which_game import games_among
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.read.find_dates import days_meant

#: Two sheets of one game may have been dated on different days of it.
_NEAR_DAYS = 3
_FILLER = re.compile(r"(?i)['\u2019]s\b|\b(?:mega|yahtzee|game|sheet|scores?|copy|of)\b")


class Loose(NamedTuple):
    found: Found
    #: Its file, from the folder that is being imported.
    place: Path

    @property
    def sheet(self) -> WrittenSheet:
        return self.found.sheets[0]

    @property
    def day(self) -> str:
        return self.sheet.day or day_in_path(self.place) or ""

    @property
    def words(self) -> tuple[str, ...]:
        """What the path says, apart from whose sheet it is."""
        name = _words(self.sheet.name)
        return tuple(
            word
            for word in _words(_FILLER.sub(" ", str(self.place.with_suffix(""))))
            if word not in (*name, "", f"{name[0]}s")
        )


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W\d_]+", person_key(text)) or [""]


def day_in_path(place: Path) -> str | None:
    """Find the date in a file's name, or else in the nearest folder's that has one."""
    for part in (place.stem, *reversed(place.parent.parts)):
        days = days_meant(re.sub(r"(?<!\d)(\d{4})[_ ]?(\d\d)[_ ]?(\d\d)(?!\d)", r"\1-\2-\3", part).replace("_", " "))
        if days:
            return days[0] if len(days) == 1 else days[0][:4]
        if (year := re.search(r"(?<!\d)(?:19[5-9]|20\d)\d(?!\d)", part)) and int(year[0]) <= date.today().year:
            return year[0]
    return None


def name_in_file_name(stem: str) -> str:
    """Take "Ann" from "2002-08-23 ann's sheet"."""
    name = " ".join(_FILLER.sub(" ", re.sub(r"[\d_.()#:]+|\B-|-\B|(?<=\d)-|-(?=\d)", " ", stem)).split()).strip("- ")
    return name.title() if name.islower() else name


def paired_up(sheets: Sequence[Loose]) -> list[Found]:
    """Join sheets by their files' names, then by their day, by their folder, and by days that lie close together."""
    games: list[Found] = []
    alone = list(sheets)
    for sort in (_by_name, _by_day, partial(_by_folder, sheets), _by_near_days):
        groups, alone = sort(alone), []
        for group in groups:
            for game in _games_of(group, is_sure=sort is _by_name):
                if len(game.sheets) > 1:
                    games.append(game)
                else:
                    alone.append(next(each for each in group if each.sheet is game.sheets[0]))
    return games + [each.found for each in alone]


def _games_of(group: Sequence[Loose], is_sure: bool) -> list[Found]:
    """Make a game of a group. If a player has two sheets in it, only names that match can vouch for a pairing."""
    players = [person_key(each.sheet.name) for each in group]
    if len(set(players)) < len(players):
        return games_among([each.found for each in group]) if is_sure else [each.found for each in group]
    if len({each.sheet.day[:4] for each in group if each.sheet.day}) > 1 or all(each.sheet.day for each in group):
        return games_among([each.found for each in group])
    return [Found([each.sheet for each in group], [problem for each in group for problem in each.found.problems])]


def _grouped(sheets: Sequence[Loose], key: Callable[[Loose], Hashable]) -> list[list[Loose]]:
    groups: dict[Hashable, list[Loose]] = {}
    for number, each in enumerate(sheets):
        groups.setdefault(key(each) or number, []).append(each)
    return list(groups.values())


def _by_name(sheets: Sequence[Loose]) -> list[list[Loose]]:
    return _grouped(sheets, lambda each: ("named", each.words))


def _by_day(sheets: Sequence[Loose]) -> list[list[Loose]]:
    return _grouped(sheets, lambda each: each.day if len(each.day) > len("2002") else None)


def _by_folder(everyone: Sequence[Loose], sheets: Sequence[Loose]) -> list[list[Loose]]:
    """Group the undated sheets of a folder that has one for each player, if their names hold the same numbers."""
    players = Counter((each.place.parent, person_key(each.sheet.name)) for each in everyone)
    crowded = {folder for (folder, _), number in players.items() if number > 1}

    def key(each: Loose) -> Hashable:
        is_open = not _ordinal(each) and each.place.parent not in crowded
        return (each.place.parent, each.day, *filter(str.isdigit, each.words)) if is_open else None

    return _grouped(sheets, key)


def _by_near_days(sheets: Sequence[Loose]) -> list[list[Loose]]:
    groups: list[list[Loose]] = []
    for each in sorted(sheets, key=_ordinal):
        if groups and _ordinal(groups[-1][-1]) and _ordinal(each) - _ordinal(groups[-1][-1]) <= _NEAR_DAYS:
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def _ordinal(loose: Loose) -> int:
    """Count the days up to a sheet's; 0 if that is not known."""
    return date.fromisoformat(loose.day).toordinal() if len(loose.day) > len("2002-08") else 0
