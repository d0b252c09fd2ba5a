"""From written sheets to a verdict, for `check`, `import` and `enter` alike.

`read_file` finds the sheets in a file, and `judge` gives the verdict on one game's. `judge_files` does both.
To sort many files into games first, pass what `read_file` found to `games_among`, and each game to `judge_found`.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.record import folder
from companion.record.reader import Record
from companion.rules.errors import CompanionError, Problem, UnreadableError, has_error, quote
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.names import checked_names, name_key
from companion.rules.turn import Spot
from companion.rules.words import count, listed
from companion.sheets.check.audit import Audited, audit, problem_at
from companion.sheets.check.infer_game import Seating, Told, in_seat_order, seat
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.which_game import Dating, as_one_game, dating, missing_sheets
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.sheets.read.sources import read_sheets
from companion.table import photos
from companion.table.sheet_files import is_picture
from companion.table.turn_log import origin

Settings = Sequence[tuple[str, str]]


class Given(NamedTuple):
    """What we are told about the sheets, besides `--rule`. It wins over what they say."""

    #: The rules of an existing game that the sheets belong to.
    rules: HouseRules | None = None
    #: Names for the sheets, in the order in which they were found.
    players: Sequence[str] = ()
    encoding: str | None = None
    day: str | None = None
    #: An existing game that the sheets belong to. What it holds may settle a picture's doubts.
    game: Game | None = None


NOTHING_GIVEN = Given()


class Source(NamedTuple):
    """A kind of file that holds sheets."""

    is_mine: Callable[[bytes], bool]
    #: Takes the file's content and path, the rules, and the encoding if one was named.
    read: Callable[[bytes, Path, RulesInForce, str | None], Found]


#: The first to claim a file reads it. Spreadsheets come last, and name whatever format nobody reads.
SOURCES = (Source(is_picture, photos.read_picture), Source(lambda _: True, read_sheets))


class Judged(NamedTuple):
    sheets: list[Audited]
    rules: HouseRules
    problems: list[Problem]
    dating: Dating = Dating(None)
    #: Whether everything that may be a score was counted.
    is_all_counted: bool = True
    #: The notice, also among the problems, that a player's sheet is missing.
    missing: Problem | None = None
    #: What was judged, and how, so that it can be judged again once a doubt is answered.
    found: Found = Found([], [])
    settings: Settings = ()
    given: Given = NOTHING_GIVEN

    @property
    def pictures(self) -> list[photos.Pictured]:
        """The sheets that were read from pictures."""
        return photos.pictured([sheet.written for sheet in self.sheets])

    @property
    def is_sound(self) -> bool:
        """Whether the sheets can be made a game: every score is counted, and is a possible one."""
        return self.is_all_counted and all(sheet.is_sound for sheet in self.sheets)

    @property
    def names_winner(self) -> bool:
        return self.is_all_counted and not self.missing

    def seated(self, told: Told | None = None) -> Seating:
        return seat(self.sheets, self.rules, told or Told(None, {}, {}))


def _in_force(settings: Settings, given: Given) -> RulesInForce:
    return RulesInForce(given.rules or folder.default_rules(), settings, given.rules is not None)


def read_file(path: Path, data: bytes, settings: Settings = (), given: Given = NOTHING_GIVEN) -> Found:
    """Find the sheets in one file of any kind."""
    source = next(source for source in SOURCES if source.is_mine(data))
    return source.read(data, path, _in_force(settings, given), given.encoding)


def judge_files(files: Sequence[tuple[Path, bytes]], settings: Settings, given: Given = NOTHING_GIVEN) -> Judged:
    """Judge the files as the sheets of one game. The small print in one of them gives the rules for all."""
    tries: list[Found | CompanionError] = []
    for path, data in files:
        try:
            tries.append(read_file(path, data, settings, given))
        except CompanionError as error:
            tries.append(error)
    stated = _stated_rules([sheet for each in tries if isinstance(each, Found) for sheet in each.sheets])
    in_hand = _in_force(settings, given).given()
    is_reshaped = stated and not given.rules and stated.updated(settings).shape != in_hand.shape
    found = []
    for (path, data), each in zip(files, tries, strict=True):
        if is_reshaped and not (isinstance(each, Found) and _stated_rules(each.sheets)):
            each = read_file(path, data, settings, given._replace(rules=stated))
        if not isinstance(each, Found):
            raise each
        found.append(each)
    return judge_found(as_one_game(found), settings, given)


def _stated_rules(sheets: Sequence[WrittenSheet]) -> HouseRules | None:
    """The rules in the first small print, or else in the first printed page's code."""
    return next((sheet.stamp.rules for sheet in sheets if sheet.stamp), None) or photos.printed_rules(sheets)


def judge(written: Sequence[WrittenSheet], settings: Settings, given: Given = NOTHING_GIVEN) -> Judged:
    return judge_found(Found(list(written), []), settings, given)


def judge_found(found: Found, settings: Settings = (), given: Given = NOTHING_GIVEN) -> Judged:
    """Judge one game's sheets."""
    missing = photos.missing_pages(found.sheets) or missing_sheets(found.sheets)
    written, about_names = _named(found.sheets, given.players)
    rules, about_rules = _in_force(settings, given._replace(rules=given.rules or _stated_rules(written))).for_sheets(
        written
    )
    photos.check_rules(written, rules)
    sheets = in_seat_order([audit(photos.beside_game(sheet, given.game), rules) for sheet in written])
    dated = Dating(given.day) if given.day else dating(written)
    problems = [*found.problems, *filter(None, (missing, dated.doubt)), *dated.notices, *about_names, *about_rules]
    problems += [problem for sheet in sheets for problem in sheet.problems]
    problems += photos.doubt_notices(photos.pictured([sheet.written for sheet in sheets]))
    is_all_counted, named = not has_error(found.problems), found._replace(sheets=written)
    return Judged(sheets, rules, problems, dated, is_all_counted, missing, named, settings, given._replace(players=()))


def _named(sheets: list[WrittenSheet], players: Sequence[str]) -> tuple[list[WrittenSheet], list[Problem]]:
    """Give the first sheets these names, and say where any other name that is a guess came from."""
    if len(players) > len(sheets):
        found = f"{count(len(sheets), 'sheet')} ({listed(sheet.name for sheet in sheets)})"
        raise UnreadableError(f"--player gives {len(players)} names for {found}. Give one name for each sheet.")
    names = checked_names(players) if players else []
    notices = [
        Problem("notice", f"The sheet that says {sheet.name} is taken as {name}'s, as --player has it.", sheet.file)
        for sheet, name in zip(sheets, names, strict=False)
        if not sheet.name_guessed_from and name_key(sheet.name) in {*map(name_key, names)} - {name_key(name)}
    ]
    for sheet in sheets[len(names) :]:
        if sheet.name_guessed_from:
            message = f"The name {quote(sheet.name)} is a guess, from {sheet.name_guessed_from}."
            notices.append(
                Problem("notice", f"{message} If it is wrong, add --player NAME for each sheet.", sheet.file)
            )
    renamed = [sheet._replace(name=name, name_guessed_from="") for sheet, name in zip(sheets, names, strict=False)]
    return renamed + sheets[len(names) :], notices


def differences(sheets: Sequence[Audited], record: Record) -> Iterator[Problem]:
    """Each cell where a sheet and the typed game disagree, with the turn that wrote it."""
    game = record.game
    shape = game.shape
    if any((each.sheet.shape.rows, each.sheet.shape.columns) != (shape.rows, shape.columns) for each in sheets):
        raise UnreadableError("Under that --rule the sheets have other rows or columns than the game. Leave it out.")
    seats = {name_key(name): place for place, name in enumerate(game.names)}
    known = [name_key(each.written.name) in seats for each in sheets]
    if not all(known):
        if any(known) or len(sheets) != len(seats):
            stranger = quote(sheets[known.index(False)].written.name)
            raise UnreadableError(
                f"The sheet of {stranger} is for none of {listed(game.names)}; "
                "put the right name in its Name: cell, or add --player NAME for each sheet."
            )
        yield Problem(
            "notice", f"The sheets' names are not the game's, so they are taken in order as {listed(game.names)}."
        )
    for place, each in enumerate(sheets):
        own = seats.get(name_key(each.written.name), place)
        for spot in (Spot(row, column) for row in shape.rows for column in shape.columns):
            paper, typed = each.sheet.at(*spot), game.players[own].sheet.at(*spot)
            if paper == typed:
                continue
            message = f"{spot.label}: the sheet has {'no score' if paper is None else paper}, and the game has "
            message += f"{typed}, {origin(record, game.names[own], spot)}." if typed is not None else "an open cell."
            yield problem_at(each.written, each.written.rows[spot.row][spot.column - 1], message)
