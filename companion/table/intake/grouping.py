"""Which sheets make one game. What is plain is taken, and the rest is asked."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import combinations, zip_longest
from typing import NamedTuple

from companion.files.days import Day
from companion.record.people import find_person, person_key
from companion.rules.errors import Problem, Remedy
from companion.rules.names import MAX_PLAYERS, name_key
from companion.rules.words import listed
from companion.sheets.cells import as_text
from companion.sheets.check.written_sheet import WrittenSheet
from companion.sheets.read.find.dates import day_in_names
from companion.sheets.read.find.names import FILLER
from companion.table.intake.documents import Document
from companion.table.intake.pictures import photo_of
from companion.table.intake.questions import YES_OR_NO, Asker, Key, Question, Risk

#: The days by which sheets' dates may differ if nothing else joins them, and if something does.
_NEAR, _LONGEST_GAME = 3, 14
#: Fewer cells than this may be the same on two sheets by chance.
TELLING_CELLS = 10


class Loose(NamedTuple):
    """A sheet, and where it was found."""

    sheet: WrittenSheet
    document: Document
    number: int
    #: Whether its name only stands in for one, as "Player 2" or "scan0012" does.
    is_nameless: bool = False
    #: Another picture of the same paper, which was passed over.
    twin: str = ""

    @property
    def place(self) -> tuple[str, int]:
        return self.document.name, self.number

    @property
    def source(self) -> str:
        photo = photo_of(self.sheet)
        return self.document.name + (f" (page {photo.page})" if photo and photo.page else "")

    @property
    def day_in_path(self) -> Day:
        return day_in_names([self.document.path.stem, *reversed(self.document.folders)])

    @property
    def days(self) -> tuple[Day, ...]:
        """Each day that it may be from. A written date outranks a file's name."""
        return self.sheet.days or tuple(filter(None, [self.day_in_path]))

    @property
    def label(self) -> tuple[str, ...]:
        """The words in its path and its tab's name, without the player's name."""
        text = " ".join((*self.document.folders, self.document.path.stem, self.sheet.tab or ""))
        name = _words(self.sheet.name)
        words = _words(FILLER.sub(" ", re.sub(r"(?i)\bsheet ?\d+$", "", text.replace("_", " "))))
        return tuple(word for word in words if word not in (*name, "", f"{name[0]}s"))

    def called(self, name: str, guessed_from: str = "") -> "Loose":
        return self._replace(sheet=self.sheet._replace(name=name, name_guessed_from=guessed_from), is_nameless=False)


Group = list[Loose]


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W\d_]+", person_key(text)) or [""]


def in_order_taken(sheets: Group) -> Group:
    """Put the photos of each folder in the order in which they were taken, where they say."""
    ordered = list(sheets)
    places: dict[Hashable, list[int]] = {}
    for number, each in enumerate(sheets):
        if each.document.folders and each.document.taken:
            places.setdefault(each.document.folders, []).append(number)
    for numbers in places.values():
        for number, other in zip(numbers, sorted(numbers, key=lambda at: sheets[at].document.taken), strict=True):
            ordered[number] = sheets[other]
    return ordered


def without_retakes(sheets: Group) -> tuple[Group, list[Problem]]:
    """Keep one picture of each piece of paper: the fullest and clearest."""
    kept: Group = []
    notices = []
    for each in sheets:
        photo = photo_of(each.sheet)
        for number, other in enumerate(kept if photo else ()):
            if photo and (first := photo_of(other.sheet)) and photo.is_same_paper(first):
                gain = photo.sheet.filled - len(photo.doubts) - first.sheet.filled + len(first.doubts)
                best, rest = (each, other) if gain > 0 and each.document.folders else (other, each)
                kept[number] = best._replace(twin=rest.source)
                message = f"This is the same sheet as {best.source}, and was passed over."
                notices += [Problem("notice", "passed-over", message, rest.source)] * bool(each.document.folders)
                break
        else:
            kept.append(each)
    return kept, notices


def without_copies(sheets: Group) -> tuple[Group, list[Problem]]:
    """Pass over a file whose one sheet is the same as another's."""
    in_file, seen = Counter(each.document for each in sheets), dict[object, Loose]()
    kept, notices = [], []
    for each in sheets:
        filled = sum(cell is not None for cell in each.sheet.contents)
        key = (person_key(each.sheet.name), each.sheet.day, *map(as_text, each.sheet.contents))
        may_be_copy = in_file[each.document] == 1 and not photo_of(each.sheet) and filled >= TELLING_CELLS
        if not may_be_copy or seen.setdefault(key, each) is each:
            kept.append(each)
        else:
            message = f"This is the same sheet as {seen[key].document.name}, and was passed over."
            notices.append(Problem("notice", "passed-over", message, each.document.name))
    return kept, notices


def games_among(sheets: Group, asker: Asker) -> list[Group]:
    """Sort sheets into games, by the strongest sign first. The games keep the order of their first sheets."""
    games, left = list[Group](), sheets
    for sort, most_days in (
        (partial(_by, lambda each: not each.document.folders), _LONGEST_GAME),
        (partial(_by, lambda each: each.document), _LONGEST_GAME),
        (partial(_by, _tab), _LONGEST_GAME),
        (partial(_by, lambda each: ("label", each.label)), 0),
        (_by_near_days, _LONGEST_GAME),
        (partial(_by, lambda each: len(each.days) == 1 and each.days[0] != each.days[0].year and each.days), 0),
        (partial(_by, lambda each: ("label", each.label)), _LONGEST_GAME),
        (_in_turn, _LONGEST_GAME),
        (partial(_alone_in_a_folder, sheets), 0),
    ):
        found = [game for game in sort(left) if _is_one_game(game, most_days, asker)]
        games, left = games + found, _without(left, found)
    for game in (game for group in _by(_batch, left) for game in _likely_games(group)):
        is_joined = _batch(game[0]) == "handed over" or len({each.label for each in game}) == 1
        if _may_be_one(game) and (is_joined or _days_apart(game) <= _NEAR) and _are_together(game, asker):
            games.append(game)
    order = {id(each): number for number, each in enumerate(sheets)}
    games += [[each] for each in _without(sheets, games)]
    return sorted(
        (sorted(game, key=lambda each: order[id(each)]) for game in games), key=lambda game: order[id(game[0])]
    )


def _without(sheets: Group, games: Iterable[Group]) -> Group:
    taken = {id(each) for game in games for each in game}
    return [each for each in sheets if id(each) not in taken]


def _by(key: Callable[[Loose], Hashable], sheets: Group) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for each in filter(key, sheets):
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def _tab(each: Loose) -> Hashable:
    return each.document, each.sheet.tab


def _batch(each: Loose) -> Hashable:
    return each.document.folders or "handed over"


def _by_near_days(sheets: Group) -> list[Group]:
    groups: list[Group] = []
    for each in sorted((each for each in sheets if each.sheet.day.is_exact), key=lambda each: each.sheet.day):
        if groups and each.sheet.day.days_from(groups[-1][-1].sheet.day) <= _NEAR:
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def _runs(sheets: Group) -> list[Group]:
    """Part sheets wherever a name comes again."""
    runs: list[Group] = [[]]
    for each in sheets:
        if find_person(each.sheet.name, [other.sheet.name for other in runs[-1]]):
            runs.append([])
        runs[-1].append(each)
    return runs


def _in_turn(sheets: Group) -> list[Group]:
    """Find the games of a file, or of a batch of photos, in which the same players' sheets come round and round."""
    files = map(_runs, _by(lambda each: _batch(each) if _is_snapshot(each) else each.document, sheets))
    return [run for runs in files if len({frozenset(_people(run)) for run in runs}) == 1 for run in runs]


def _is_snapshot(each: Loose) -> bool:
    """Whether a sheet is from a picture, and nothing but its place in the order tells its game."""
    return bool(photo_of(each.sheet)) and not each.days and not each.sheet.name_guessed_from


def _alone_in_a_folder(everyone: Group, sheets: Group) -> list[Group]:
    """Find the folders that hold a sheet for each player and no more, with the same numbers in their names, if any."""
    folders = (group for group in _by(_batch, everyone) if not _without(group, [sheets]))
    return [
        group
        for group in folders
        if len({tuple(filter(str.isdigit, each.label)) for each in group if not each.is_nameless}) <= 1
    ]


def _likely_games(sheets: Group) -> list[Group]:
    """Guess at games by the order alone: as they come round, or else each player's first sheet, second, and so on."""
    if all(len(run) > 1 for run in _runs(sheets)):
        return _runs(sheets)
    by_player = _by(lambda each: person_key(each.sheet.name), sheets)
    return [[each for each in game if each] for game in zip_longest(*by_player)]


def _people(sheets: Group) -> list[str]:
    return [name_key(each.sheet.name) for each in sheets]


def _days_apart(sheets: Group) -> int:
    pairs = combinations([each.days for each in sheets if each.days], 2)
    return max((min(one.days_from(other) for one in ones for other in others) for ones, others in pairs), default=0)


def _may_be_one(sheets: Group) -> bool:
    sizes = {tuple(sorted((row.key, len(cells)) for row, cells in each.sheet.rows.items())) for each in sheets}
    is_given = all(not each.document.folders for each in sheets)  # whose other sizes are then an error
    return 1 < len(set(_people(sheets))) == len(sheets) <= MAX_PLAYERS and (len(sizes) == 1 or is_given)


def _falls_apart(sheets: Group, key: Callable[[Loose], Hashable]) -> bool:
    """Whether the sheets make several games of several players, by that sign."""
    parts = _by(key, sheets)
    return len(parts) > 1 and all(len(part) > 1 for part in parts) and sum(map(len, parts)) == len(sheets)


def _is_one_game(sheets: Group, most_days: int, asker: Asker) -> bool:
    if not _may_be_one(sheets) or (apart := _days_apart(sheets)) > most_days:
        return False
    is_in_parts = _falls_apart(sheets, lambda each: each.document) or _falls_apart(sheets, _tab)
    if _falls_apart(sheets, lambda each: each.days) and (apart > _NEAR or (apart and is_in_parts)):
        return False
    if is_in_parts and not all(each.sheet.days for each in sheets):
        return not sheets[0].document.folders and _are_together(sheets, asker)
    return is_in_parts or not _falls_apart(sheets, lambda each: each.label)


def together_key(sheets: Group) -> Key:
    return Key("together", frozenset(each.place for each in sheets))


def _are_together(sheets: Group, asker: Asker) -> bool:
    def described(each: Loose) -> str:
        facts = filter(None, (each.document.path.name, each.sheet.tab, *each.days[:1]))
        return f"{each.sheet.name} ({', '.join(facts)})"

    message = f"The sheets of {listed(map(described, sheets))} may be of one game, or of several."
    remedy = Remedy("If they are one game, add {}, and otherwise the same with no.", "one-game", ("yes",))
    problem, words = Problem("notice", "grouping", message, remedy=remedy), "Are they one game? (y/n)"
    question = Question(together_key(sheets), Risk.PLAYERS, problem, words, True, "They are taken as one.")
    return bool(asker.ask(question._replace(choices=YES_OR_NO)))
