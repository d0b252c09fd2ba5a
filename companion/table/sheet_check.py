"""From written sheets to a verdict, for `check`, `import` and `enter` alike."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.record import folder
from companion.record.reader import Record
from companion.rules.errors import Problem, UnreadableError, quote
from companion.rules.house import HouseRules
from companion.rules.names import name_key
from companion.rules.standard import COLUMNS, ROWS
from companion.rules.turn import Spot
from companion.rules.words import listed
from companion.sheets.check.audit import Audited, audit, house_rules, problem_at
from companion.sheets.check.infer_game import Seating, Told, in_seat_order, seat
from companion.sheets.check.written_sheet import WrittenSheet
from companion.sheets.read.sources import read_sheets
from companion.table.turn_log import origin


class Judged(NamedTuple):
    sheets: list[Audited]
    rules: HouseRules
    problems: list[Problem]

    @property
    def is_sound(self) -> bool:
        return all(sheet.is_sound for sheet in self.sheets)

    def seated(self, told: Told | None = None) -> Seating:
        return seat(self.sheets, self.rules, told or Told(None, {}, {}))


def judge(written: Sequence[WrittenSheet], settings: list[tuple[str, str]]) -> Judged:
    rules, notices = house_rules(written, folder.default_rules(), settings)
    sheets = in_seat_order([audit(sheet, rules) for sheet in written])
    return Judged(sheets, rules, notices + [problem for sheet in sheets for problem in sheet.problems])


def judge_files(files: Sequence[tuple[Path, bytes]], settings: list[tuple[str, str]]) -> Judged:
    found = [read_sheets(data, path) for path, data in files]
    judged = judge([sheet for sheets, _ in found for sheet in sheets], settings)
    return judged._replace(problems=[notice for _, notices in found for notice in notices] + judged.problems)


def differences(sheets: Sequence[Audited], record: Record) -> Iterator[Problem]:
    """Each cell where a sheet and the typed game disagree, with the turn that wrote it."""
    game = record.game
    seats = {name_key(name): place for place, name in enumerate(game.names)}
    known = [name_key(each.written.name) in seats for each in sheets]
    if not all(known):
        if any(known) or len(sheets) != len(seats):
            stranger = quote(sheets[known.index(False)].written.name)
            raise UnreadableError(
                f"The sheet of {stranger} is for none of {listed(game.names)}; put the right name in its Name: cell."
            )
        yield Problem(
            "notice", f"The sheets' names are not the game's, so they are taken in order as {listed(game.names)}."
        )
    for place, each in enumerate(sheets):
        own = seats.get(name_key(each.written.name), place)
        for spot in (Spot(row, column) for row in ROWS for column in COLUMNS):
            paper, typed = each.sheet.at(*spot), game.players[own].sheet.at(*spot)
            if paper == typed:
                continue
            message = f"{spot.label}: the sheet has {'no score' if paper is None else paper}, and the game has "
            message += f"{typed}, {origin(record, game.names[own], spot)}." if typed is not None else "an open cell."
            yield problem_at(each.written, each.written.rows[spot.row][spot.column - 1], message)
