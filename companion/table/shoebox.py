"""Many games at once: a table of results, or a folder with years of files."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES, SHEET_BYTES
from companion.files.reading import read_bytes
from companion.record import folder
from companion.record.copies import fullness
from companion.record.reader import is_record
from companion.record.recent import for_people
from companion.record.store import day_saved
from companion.rules.errors import CompanionError, Problem, UnreadableError
from companion.rules.house import HouseRules
from companion.rules.words import count
from companion.sheets.check.which_game import games_among
from companion.sheets.check.written_sheet import Found
from companion.sheets.read.results_table import Results, read_results
from companion.table import results
from companion.table.arrivals import Admitted, Arrival, Library, take_up_if_idle
from companion.table.importing import import_note
from companion.table.loose_sheets import Loose, day_in_path, name_in_file_name, paired_up
from companion.table.sheet_check import Given, Judged, Settings, judge_found, read_file
from companion.table.sheet_files import is_picture, read_sheet_bytes

MOST_FILES = 5_000
#: Where a name may come from that would make a new player of every file.
_NO_NAME = ("the file's name", "the order of the sheets")
#: What systems and this program leave in a folder unasked.
_LITTER = re.compile(r"(?i)\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx|recent(?:-spare)?\.txt|house-rules\.toml")


class Item(NamedTuple):
    """A game that was found."""

    arrival: Arrival
    #: Its files, or its row.
    source: str
    remarks: Sequence[str] = ()


class Shoebox(NamedTuple):
    items: list[Item]
    #: Each error is a file or a row that could not be used.
    problems: list[Problem]

    def refuse(self, file: object, reason: object) -> None:
        self.problems.append(Problem("error", str(reason).removeprefix(f"{file} can't be used: "), str(file)))


def files_and_totals(words: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Tell a word such as `Ben=3466` from the files that it follows."""
    totals = [word for word in words[1:] if re.fullmatch(r".+=[0-9,]+", str(word)) and not os.path.exists(word)]
    return [word for word in words if word not in totals], list(map(str, totals))


def files_under(paths: Sequence[Path]) -> dict[Path, Path]:
    """Find every file, each with its path from the folder that was named."""
    found = dict(islice((each for path in paths for each in _walk(path)), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise UnreadableError(f"That is more than {MOST_FILES:,} files. Name the folder that holds only the games.")
    return found


def _walk(top: Path) -> Iterator[tuple[Path, Path]]:
    if not top.is_dir():
        yield top, Path(top.name)
        return
    name = Path(os.path.abspath(top)).name
    shut: list[OSError] = []
    for here, folders, files in os.walk(top, onerror=shut.append):
        folders[:] = sorted(each for each in folders if each != folder.DISCARDED and not _LITTER.fullmatch(each))
        for file in sorted((each for each in files if not _LITTER.fullmatch(each)), key=_in_counting_order):
            yield Path(here, file), Path(name, os.path.relpath(here, top), file)
    yield from ((Path(error.filename), Path(name)) for error in shut)


def _in_counting_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name.lower())


def read_tables(paths: Sequence[Path], settings: Settings, encoding: str | None) -> Shoebox | None:
    """Read tables of results; None if any of the files is something else."""
    box = Shoebox([], [])
    for path in paths:
        try:
            table = read_results(read_bytes(path, SHEET_BYTES), path, encoding)
        except UnreadableError:
            return None
        if table is None:
            return None
        _add_table(table, path, settings, box)
    return box


def _add_table(table: Results, path: Path, settings: Settings, box: Shoebox) -> None:
    usual = folder.default_rules().updated(settings)
    box.problems.extend(table.problems)
    for game in table.games:
        try:
            rules = HouseRules().updated([*game.settings, *settings]) if game.settings else usual
            arrival = results.result(game.day, game.totals, rules, import_note([path]))
            box.items.append(Item(arrival, f"{path.name}, {game.cell}"))
        except CompanionError as error:
            box.problems.append(Problem("error", error.message, game.file, None, game.cell))


def read_shoebox(files: Iterable[tuple[Path, Path]], settings: Settings, given: Given) -> Shoebox:
    """Sort files into games. One that can't be used is noted, and stops nothing. `given.day` dates the undated."""
    folder.default_rules().updated(settings)  # a bad --rule is no fault of any file
    box, games, loose, places = Shoebox([], []), [], [], {}
    for path, place in files:
        places[str(path)] = place
        try:
            found = _read_file(path, settings, given, box)
        except CompanionError as error:
            box.refuse(path, error)
            continue
        if found and len(found.sheets) == 1:
            loose.append(Loose(found, place))
        elif found:
            games += games_among([found])
    for game in (*games, *paired_up(loose)):
        paths = [Path(file) for file in dict.fromkeys(sheet.file or "" for sheet in game.sheets)]
        try:
            judged = judge_found(game, settings, given._replace(day=None))
            _add_sheets(judged, paths, given.day or day_in_path(places[str(paths[0])]), box)
        except CompanionError as error:
            box.refuse(" and ".join(map(str, paths)), error)
    box.items.sort(key=_fullest_first)
    return box


def _fullest_first(item: Item) -> tuple[int, int, int, bool, bool]:
    """Take the fullest copy of a game in first, so that the others are found to be here already."""
    _, players, cells, turns, is_put_right = fullness(item.arrival.summary)
    return -turns, -cells, -players if cells else 0, not is_put_right, item.arrival.day is None


def _read_file(path: Path, settings: Settings, given: Given, box: Shoebox) -> Found | None:
    """Give a file's sheets. A record, or a table's results, go straight into the box."""
    if not path.is_file():
        raise UnreadableError("it is no file that can be opened.")
    data = read_sheet_bytes(path)
    if is_picture(data):
        raise UnreadableError(
            "it is a picture or a PDF. Import it by itself, so that doubtful cells can be asked about."
        )
    if is_record(data):
        box.items.append(Item(record_arrival(path), path.name))
        return None
    try:
        found = read_file(path, data, settings, given._replace(day=None))
    except UnreadableError:
        if (table := read_tables([path], settings, given.encoding)) is None:
            raise
        box.items.extend(table.items)
        box.problems.extend(table.problems)
        return None
    if all(sheet.is_empty for sheet in found.sheets):
        raise UnreadableError("nothing is filled in.")
    if not any(sheet.name_guessed_from in _NO_NAME for sheet in found.sheets):
        return found
    if len(found.sheets) > 1 or not (name := name_in_file_name(for_people(path.stem))):
        raise UnreadableError("it does not say who played. Import it by itself, with --player NAME for each sheet.")
    return found._replace(sheets=[found.sheets[0]._replace(name=name)])


def is_record_file(path: Path) -> bool:
    return os.path.isfile(path) and is_record(read_sheet_bytes(path))


def record_arrival(path: Path) -> Arrival:
    return Arrival.of_record(path, read_bytes(path, RECORD_BYTES))


def _add_sheets(judged: Judged, paths: Sequence[Path], otherwise: str | None, box: Shoebox) -> None:
    errors = [problem for problem in judged.problems if problem.severity == "error"]
    if not judged.is_sound:
        first = f"{errors[0].cell}: " * bool(errors[0].cell) + errors[0].message
        raise UnreadableError(f"{first} For all that is wrong, run companion check on it.")
    written = judged.dating.day or ""
    day = otherwise if otherwise and otherwise.startswith(written) else written
    seating = judged.seated()
    guessed = [each.written.name for each in judged.sheets if each.written.name_guessed_from]
    remarks = [
        *(["no date, so it has its file's"] if not day else []),
        *(f"the name {name} is a guess" for name in guessed),
        *(["one sheet alone, so nobody's win"] if len(judged.sheets) == 1 else []),
        *([f"{count(len(errors), 'wrong sum')} put right"] if errors else []),
        *(["whose turn it is, or what is owed, is assumed"] if seating.assumed and not seating.game.is_over else []),
    ]
    arrival = Arrival.of_game(seating.game, day or day_saved(paths[0]), import_note(paths))
    source = " and ".join(path.name for path in paths)
    box.items.append(Item(arrival._replace(day=day or None), source, remarks))


def admit_all(items: Iterable[Item], is_trial: bool) -> list[Admitted]:
    """Take the games in one by one, each saved whole, so that a run that is cut short can be run again."""
    library = Library(is_trial)
    admitted = [library.admit(item.arrival) for item in items]
    if admitted and not is_trial:
        take_up_if_idle(max(admitted, key=lambda each: each.game.last_played))
    return admitted
